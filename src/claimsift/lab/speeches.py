"""Real speeches through the Checker, in libraries that are mostly near misses."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple
from unittest.mock import patch

import numpy as np

from claimsift.checking.checker import SIDES, Checker
from claimsift.checking.inquiry import Dossier, Stage
from claimsift.checking.models import Models
from claimsift.checking.selection import report_of
from claimsift.checking.term_index import TermIndex
from claimsift.lab.datasets import assignments, repeats
from claimsift.lab.datasets.assignments import Labelled, key_of
from claimsift.lab.datasets.model_labelled import SAME, STANCE_OF, UNRELATED
from claimsift.lab.datasets.transcripts import is_same_day
from claimsift.lab.libraries import assignment_library
from claimsift.lab.metrics import percent
from claimsift.library.collection import Collection
from claimsift.library.index import Rows
from claimsift.library.shortlists import Query, Shortlist

Figures = dict[str, dict[str, float]]
WITH_A_SIDE = {label for label, stance in STANCE_OF.items() if stance != "neutral"}


class Shown(NamedTuple):
    """What a report has for a labelled sentence."""

    labelled: Labelled
    dossier: Dossier
    labels: dict[str, str]
    """By the text of passages."""

    def label_of(self, text: str) -> str | None:
        return assignments.label_of(text, self.labels)

    @property
    def shows_evidence(self) -> bool:
        """Whether a passage that does take a side is shown, with or without it."""
        return any(self.label_of(each.text) in WITH_A_SIDE for each in self.dossier.passages)

    @property
    def sides(self) -> list[tuple[str, bool]]:
        """Each side that is shown, with whether it is right. One with no label is wrong."""
        return [
            (each.stance, each.stance == STANCE_OF.get(self.label_of(each.text) or ""))
            for each in self.dossier.passages
            if each.stance != "neutral"
        ]


def examined(
    name: str, split: str, models: Models, stages: Sequence[Stage] = SIDES
) -> Iterator[Shown]:
    labelled = assignments.labelled(f"passages/{name}", split)
    term_index = TermIndex(assignments.document(assignments.speech_of(name)))
    with assignment_library(name) as library:
        for kind in dict.fromkeys(each.kind for each in labelled):
            its = [each for each in labelled if each.kind == kind]
            claims = {each.sentence.index: each.claim for each in its}
            sentences = [each.sentence for each in its]
            found = Checker(models, [library]).examine(term_index, sentences, stages, claims=claims)
            for each, dossier in zip(its, found, strict=True):
                yield Shown(each, dossier, assignments.by_text(name, each))


def side_figures(split: str, models: Models) -> Figures:
    names = assignments.assignments(split)
    shown = [each for name in names for each in examined(name, split, models)]
    said = [each for each in shown if each.labelled.kind == "said"]
    parts = {
        "claims as said": said,
        "the Arabic ones": [each for each in said if each.dossier.claim.language == "ar"],
        "changed copies": [each for each in shown if each.labelled.kind == "changed"],
        "near-miss copies": [each for each in shown if each.labelled.kind == "near miss"],
        "claims and all copies": shown,
    }
    return {f"{name}, {split}": _of_passages(part) for name, part in parts.items()}


def _of_passages(shown: Sequence[Shown]) -> dict[str, float]:
    sides = [side for each in shown for side in each.sides]
    opposing = [right for side, right in sides if side == "opposes"]
    settled = [each for each in shown if WITH_A_SIDE & {*each.labels.values()}]
    labels = [each.label_of(passage.text) for each in shown for passage in each.dossier.passages]
    return {
        "claims": len(shown),
        "sides": len(sides),
        "% right": percent([right for _, right in sides]),
        "opposing": len(opposing),
        "% that oppose": percent(opposing),
        "claims with evidence": len(settled),
        "% shown it": percent([each.shows_evidence for each in settled]),
        "% shown its side": percent([any(right for _, right in each.sides) for each in settled]),
        "passages": len(labels),
        "% useful": percent([label not in (None, UNRELATED) for label in labels]),
        "% not labelled": percent([label is None for label in labels]),
    }


def checks_shown(library: Collection, split: str) -> Iterator[tuple[str, Dossier]]:
    """Yield each speech's sentences that a report has fact-checks for."""
    checker = Checker(libraries=[library])
    for speech in repeats.speeches(split):
        document = assignments.document(speech)
        term_index = TermIndex(document)
        report = report_of(term_index, checker.rank(document), None)
        with only_before(library, document.date or ""):
            claims, others = checker.gather(term_index, report)
        yield from ((speech, each) for each in (*claims, *others))


def repeat_figures(library: Collection, split: str) -> Figures:
    """A wording that a speech has several times counts once. A check with no label is wrong."""
    labels = {(e.speech, key_of(e.sentence.text)): e.labels for e in repeats.sentences(split)}
    shown = {
        key: [labels.get(key, {}).get(check.id or "") for check in each.fact_checks]
        for speech, each in reversed(list(checks_shown(library, split)))
        for key in [(speech, key_of(each.sentence.text))]
    }
    caught = [SAME in shown.get(key, ()) for key, its in labels.items() if SAME in its.values()]
    checks = [label for its in shown.values() for label in its]
    return {
        f"rated claims said again, {split}": {
            "sentences": len(caught),
            "% caught": percent(caught),
            "checks shown": len(checks),
            "% the same claim": percent([label == SAME for label in checks]),
            "% useful": percent([label not in (None, UNRELATED) for label in checks]),
            "% not labelled": percent([label is None for label in checks]),
        }
    }


@contextmanager
def only_before(library: Collection, day: str) -> Iterator[None]:
    """Meanwhile, search puts forward no check of that day or after."""
    search = library.fact_checks.search

    def earlier(
        queries: Sequence[Query], take: Callable[..., object], count: int, rough: bool
    ) -> object:
        def take_earlier(position: int, found: Shortlist, rows: Rows) -> object:
            dates = [each or "" for each in found.snapshot.origins.dates.of(found.numbers)]
            kept = np.array([each < day and not is_same_day(day, each) for each in dates])
            return take(position, found.only(kept), rows)

        return search(queries, take_earlier, count, rough=rough)

    with patch.object(library.fact_checks, "search", earlier):
        yield
