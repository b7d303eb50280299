"""Fitting the weights that give a passage its side, on claims that no model has seen."""

from collections.abc import Iterator

from claimsift.checking import sides
from claimsift.checking.asking import cases_of
from claimsift.checking.checker import read_claims
from claimsift.checking.comparing import read
from claimsift.checking.context import Claim
from claimsift.checking.models import Models
from claimsift.checking.relevance import card
from claimsift.checking.retrieval import find_passages
from claimsift.checking.verifier import SAME_CLAIM
from claimsift.lab.datasets import assignments, model_labelled
from claimsift.lab.datasets.model_labelled import STANCE_OF
from claimsift.lab.speeches import examined
from claimsift.lab.training.linear import Row, logistic_weights, shifted
from claimsift.languages.detection import language_of
from claimsift.records.evidence import Passage

LENIENCE = {"supports": -0.6, "opposes": -1.3}
"""Added to the log-odds. Chosen on the development parts."""

_BOTH = (
    *(SAME_CLAIM, "supports, plain", "figures agree", "figures far apart"),
    *("time between quantities", "the claim is narrower", "the text is narrower"),
    "one is a forecast",
)
FEATURES = {
    "supports": (*_BOTH, "supports, alone", "its figure is unanswered", "names differ"),
    "opposes": (
        *(*_BOTH, "opposes, plain", "opposes, alone", "opposes, with no figures to compare"),
        *("figures conflict", "figures conflict for one measure", "contrary"),
    ),
}

Judged = tuple[Claim, Passage, str]


def fit_sides() -> None:
    judged = [*speech_pairs(), *other_pairs()]
    cases = cases_of([(claim, passage) for claim, passage, _ in judged])
    kept = [
        (case, label)
        for case, (*_, label) in zip(cases, judged, strict=True)
        if sides.allowed(case)
    ]
    found = sides.features([case for case, _ in kept], Models().classifier)
    for side in sides.SIDES:
        rows = [
            Row(features, STANCE_OF[label] == side)
            for (case, label), features in zip(kept, found, strict=True)
            if side in sides.allowed(case)
        ]
        weights = logistic_weights(rows, FEATURES[side])
        card()["weights"]["side"][side] = shifted(weights, LENIENCE[side])


def speech_pairs() -> Iterator[Judged]:
    """Yield the labelled passages that search finds relevant."""
    for name in assignments.assignments("dev"):
        for each in examined(name, "dev", Models(), (read_claims, find_passages)):
            for passage in each.dossier.relevant:
                if label := each.label_of(passage.text):
                    yield each.dossier.claim, passage, label


def other_pairs() -> list[Judged]:
    """Return AVeriTeC's, whose evidence is often indirect, and the written ones."""
    found = [
        (
            Claim(each.claim.claim, speaker=each.claim.speaker, date=each.claim.date),
            each.text,
            each.label,
        )
        for each in model_labelled.averitec_passages("dev")
        if each.own
    ]
    found += (
        (Claim(claim, language_of(claim)), text, label)
        for name in ("en", "ar", "debunks-en", "debunks-ar")
        for claim, passages in model_labelled.written("dev", name)
        for label, text in passages
    )
    return [
        (claim, Passage(text=text, source="", language=language_of(text)), label)
        for claim, (_, text, label) in zip(read([each[0] for each in found]), found, strict=True)
    ]
