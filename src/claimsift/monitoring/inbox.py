"""Digests and histories of one library, for the desk, the command line and Python."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path

from claimsift import progress
from claimsift.checking.checker import MATCHING, SCREENING, Checker
from claimsift.checking.models import Models
from claimsift.checking.selection import USUAL_TOP
from claimsift.library.collection import Collection
from claimsift.monitoring import histories, rated, sayings
from claimsift.monitoring.comparing import Comparer
from claimsift.monitoring.digests import digest_of, with_statistics
from claimsift.monitoring.scope import Scope
from claimsift.newsroom.refusals import Missing
from claimsift.newsroom.research import Research
from claimsift.newsroom.store import DeskFile, findings, transcripts
from claimsift.records.digests import Digest, History

MATCHED_AT_ONCE, SCREENED_AT_ONCE = 4, 16

Step = tuple[Callable[[], object], int]
"""Some work, and how many sentences it searches."""


class Inbox:
    def __init__(self, file: DeskFile, checker: Checker, research: Research) -> None:
        self._file, self._checker, self._research = file, checker, research
        self.comparer = Comparer(file)

    def digest(self, scope: Scope, top: int = USUAL_TOP) -> Digest:
        cache_key, searched = self._research.cache_key(), self._checker.searched()
        followed = self._checker.followed()
        digest = digest_of(self._file, self.comparer, scope, cache_key, searched, followed, top)
        return with_statistics(digest, self._research)

    def history_of_sentence(self, transcript: int, position: int, number: int | None) -> History:
        """`number` is the sentence's id, which finds it wherever it has moved since."""
        at = transcript, position
        return histories.of_sentence(self._research, self._file, self.comparer, at, number)

    def history_of_text(self, text: str) -> History:
        return histories.of_text(
            self._checker, self._file, self.comparer, self._research.cache_key(), text
        )

    def unsearched(self, scope: Scope) -> dict[sayings.Covered, int]:
        """How many sentences are left of each transcript that has any, the newest first."""
        if not self._checker.searched().fact_checks:
            return {}
        cache_key, left = self._research.cache_key(), {}
        with self._file.reading() as db:
            covered = sayings.covered(db, scope)
        for each in covered:
            if scope.has_source(each.source, each.title):
                with self._file.reading() as db:
                    left[each] = rated.unsearched(db, each, cache_key)
        return {each: count for each, count in left.items() if count}

    def steps(self, transcript: int) -> Iterator[Step]:
        """What is left of searching it for fact-checks. Take each before asking for the next.

        As in a report, the best claims get the full search and the rest are screened. What
        matched in the library as it was comes first, so that an update hides it only briefly.
        """
        cache_key, updater = self._research.cache_key(), self._research.standings
        for some in updater.batches(transcript):
            yield partial(updater.update, transcript, some), 0
        with self._file.reading() as db:
            searched = findings.progress(db, transcript, cache_key)
            matched = {*rated.matched(db, transcript)}
            best = {*transcripts.claims(db, transcript)[:USUAL_TOP]}
        claims, others = map(set, self._research.unsearched(transcript, searched))
        left, best = claims | others, claims & best
        for turn in (left & matched, left - matched):
            for positions, stages, size in (
                (sorted(turn & best), MATCHING, MATCHED_AT_ONCE),
                (sorted(turn & claims - best), SCREENING, MATCHED_AT_ONCE),
                (sorted(turn - claims), SCREENING, SCREENED_AT_ONCE),
            ):
                for at in range(0, len(positions), size):
                    some = positions[at : at + size]
                    yield partial(self._research.match, transcript, some, stages), len(some)
        with self._file.reading() as db:
            unjudged = rated.unjudged(db, transcript, cache_key)
        for position in unjudged:
            yield partial(self._research.finding, transcript, position), 0

    def search(self, scope: Scope) -> None:
        """Each step is kept, so a search that is stopped goes on from there."""
        left = self.unsearched(scope)
        with progress.task("Looking for rated claims", sum(left.values())) as advance:
            for transcript in left:
                # It may be deleted, or have its sentences joined, meanwhile.
                with suppress(Missing):
                    for step, sentences in self.steps(transcript.id):
                        step()
                        advance(sentences)


@contextmanager
def inbox_of(library: Path) -> Iterator[Inbox]:
    """With no desk around it."""
    with Collection(library, create=False) as collection, closing(DeskFile(library)) as file:
        checker = Checker(Models(), [collection])
        inbox = Inbox(file, checker, Research(file, checker))
        yield inbox
        inbox.comparer.save()
