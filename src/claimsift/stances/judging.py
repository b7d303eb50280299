"""Pairs to Stance records, each by the model for its languages."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import Literal

from claimsift.languages.detection import language_of
from claimsift.records.claims import Probabilities, Stance
from claimsift.stances import STANCES, StanceClassifier
from claimsift.stances.deletion import reweighed
from claimsift.stances.explanation import Units, explain

Classifiers = Callable[[frozenset[str]], StanceClassifier]
"""Gives the model for a pair in these languages. One that no pair needs is never loaded."""
Method = Literal["deletion", "stancy"]
"""STANCY's weights corrected by deletion, or as they are."""


def judge(pairs: Sequence[tuple[str, str]], classifiers: Classifiers) -> list[Stance]:
    judged: dict[int, Stance] = {}
    for classifier, places in _by_model(pairs, classifiers):
        rows = classifier.probabilities([pairs[place] for place in places])
        for place, row in zip(places, rows, strict=True):
            judged[place] = Stance(
                claim=pairs[place][0],
                perspective=pairs[place][1],
                stance=STANCES[row.argmax()],
                probabilities=Probabilities(**dict(zip(STANCES, row.tolist(), strict=True))),
            )
    return [judged[place] for place in range(len(pairs))]


def explained(
    stances: Sequence[Stance], classifiers: Classifiers, units: Units, method: Method = "deletion"
) -> list[Stance]:
    pairs = [(stance.claim, stance.perspective) for stance in stances]
    results: dict[int, Stance] = {}
    for classifier, places in _by_model(pairs, classifiers):
        group = [pairs[place] for place in places]
        explanations = explain(classifier, group, [stances[p].stance for p in places], units)
        weighed = [
            replace(stances[place], phrases=phrases)
            for place, phrases in zip(places, explanations, strict=True)
        ]
        if method == "deletion":
            weighed = reweighed(classifier, weighed)
        results.update(zip(places, weighed, strict=True))
    return [results[place] for place in range(len(pairs))]


def _by_model(
    pairs: Sequence[tuple[str, str]], classifiers: Classifiers
) -> Iterator[tuple[StanceClassifier, list[int]]]:
    chosen = cache(classifiers)
    groups: dict[int, tuple[StanceClassifier, list[int]]] = {}
    for place, pair in enumerate(pairs):
        classifier = chosen(frozenset(map(language_of, pair)))
        groups.setdefault(id(classifier), (classifier, []))[1].append(place)
    return iter(groups.values())
