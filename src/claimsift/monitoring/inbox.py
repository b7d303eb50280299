"""Digests and histories of one library, for the desk, the command line and Python."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from claimsift import progress
from claimsift.checking.checker import Checker
from claimsift.checking.models import Models
from claimsift.checking.selection import USUAL_TOP
from claimsift.library.collection import Collection
from claimsift.monitoring import histories, rated, sayings
from claimsift.monitoring.comparing import Comparer
from claimsift.monitoring.digests import digest_of, with_statistics
from claimsift.monitoring.scope import Scope
from claimsift.newsroom.planning import FOR_A_DIGEST, WHEN_WAITED_FOR, Planner
from claimsift.newsroom.refusals import Missing
from claimsift.newsroom.research import Research
from claimsift.newsroom.store import DeskFile
from claimsift.records.digests import Digest, History


class Inbox:
    def __init__(self, file: DeskFile, checker: Checker, research: Research) -> None:
        self._file, self._checker, self._research = file, checker, research
        self.comparer = Comparer(file)

    def digest(self, scope: Scope, top: int = USUAL_TOP) -> Digest:
        searched, followed = self._checker.searched(), self._checker.followed()
        digest = digest_of(self._file, self.comparer, scope, self._models, searched, followed, top)
        return with_statistics(digest, self._research)

    def history_of_sentence(self, transcript: int, position: int, number: int | None) -> History:
        """`number` is the sentence's id, which finds it wherever it has moved since."""
        at = transcript, position
        return histories.of_sentence(
            self._research, self._file, self.comparer, self._models, at, number
        )

    def history_of_text(self, text: str) -> History:
        return histories.of_text(self._checker, self._file, self.comparer, self._models, text)

    def unsearched(self, scope: Scope) -> dict[sayings.Covered, int]:
        """How many sentences are left of each transcript that has any, the newest first."""
        if not self._checker.searched().fact_checks:
            return {}
        left = {}
        with self._file.reading() as db:
            covered = sayings.covered(db, scope)
        for each in covered:
            if scope.has_source(each.source, each.title):
                with self._file.reading() as db:
                    left[each] = rated.unsearched(db, each, self._models)
        return {each: count for each, count in left.items() if count}

    def search(self, scope: Scope) -> None:
        """Each step is kept, so a search that is stopped goes on from there."""
        left, planner = self.unsearched(scope), Planner(self._file, self._checker, self._research)
        with progress.task("Looking for rated claims", sum(left.values())) as advance:
            for transcript, sentences in left.items():
                # It may be deleted, or have its sentences joined, meanwhile.
                with suppress(Missing):
                    for step in planner.steps(transcript.id, FOR_A_DIGEST, WHEN_WAITED_FOR):
                        step.take()
                advance(sentences)

    @property
    def _models(self) -> str:
        return self._checker.models.evidence_fingerprint


@contextmanager
def inbox_of(library: Path) -> Iterator[Inbox]:
    """With no desk around it."""
    with Collection(library, create=False) as collection, closing(DeskFile(library)) as file:
        checker = Checker(Models(), [collection])
        inbox = Inbox(file, checker, Research(file, checker))
        yield inbox
        inbox.comparer.save()
