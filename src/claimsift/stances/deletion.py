"""Correcting an explanation by deleting its heaviest phrases.

Adding phrases in reading order credits the one that completes the evidence, which tends to be a
late one. Deleting a phrase shows whether the stance depends on it.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from claimsift.records.claims import Phrase, Stance
from claimsift.stances import STANCES, StanceClassifier

PHRASES_DELETED = 4
SHARE_OF_DELETION = 0.75
"""Below 1, because in a text that says a thing twice no single deletion matters."""


def without(perspective: str, phrase: Phrase) -> str:
    return " ".join((perspective[: phrase.start] + perspective[phrase.end :]).split())


def reweighed(classifier: StanceClassifier, stances: Sequence[Stance]) -> list[Stance]:
    """The heaviest phrases share their weight out again, so the sum of weights stays the same."""
    deleted = [s.phrases[:PHRASES_DELETED] if len(s.phrases) > 1 else () for s in stances]
    shortened = [
        (stance.claim, without(stance.perspective, phrase))
        for stance, phrases in zip(stances, deleted, strict=True)
        for phrase in phrases
    ]
    rows = iter(classifier.probabilities(shortened) if shortened else ())
    results = []
    for stance, phrases in zip(stances, deleted, strict=True):
        whole, column = getattr(stance.probabilities, stance.stance), STANCES.index(stance.stance)
        falls = [whole - float(row[column]) for row in islice(rows, len(phrases))]
        weighed = (*_shared_out(phrases, falls), *stance.phrases[len(phrases) :])
        results.append(replace(stance, phrases=tuple(sorted(weighed, key=lambda p: -p.weight))))
    return results


def _shared_out(phrases: Sequence[Phrase], falls: Sequence[float]) -> Sequence[Phrase]:
    credit = {
        phrase: max(SHARE_OF_DELETION * fall + (1 - SHARE_OF_DELETION) * phrase.weight, 0)
        for phrase, fall in zip(phrases, falls, strict=True)
    }
    # A phrase that pulls away from the stance by both accounts keeps its negative weight.
    sharing = [phrase for phrase in phrases if phrase.weight > 0 or credit[phrase] > 0]
    pool, total = sum(phrase.weight for phrase in sharing), sum(credit.values())
    if pool <= 0 or total == 0:
        return phrases
    return [replace(p, weight=pool * credit[p] / total) if p in sharing else p for p in phrases]
