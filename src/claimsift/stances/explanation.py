"""Which phrases decided a stance (STANCY, Popat et al. 2019, section 4.1)."""

from collections.abc import Callable, Sequence
from itertools import islice

import numpy as np

from claimsift.records.claims import Phrase
from claimsift.stances import STANCES, StanceClassifier
from claimsift.stances.phrases import Span, chunks

Units = Callable[[str], list[Span]]
MOST_UNITS = 64
"""The work grows with units times length, so neighbours are merged beyond this many."""


def explain(
    classifier: StanceClassifier,
    pairs: Sequence[tuple[str, str]],
    stances: Sequence[str],
    units: Units = chunks,
) -> list[tuple[Phrase, ...]]:
    """Add one phrase at a time to an empty perspective and record how the probability moves.

    A weight is signed: the paper's delta is its absolute value. Largest weights come first.
    """
    spans = [_at_most(units(perspective), MOST_UNITS) for _, perspective in pairs]
    prefixes = [
        (claim, perspective[:end])
        for (claim, perspective), phrases in zip(pairs, spans, strict=True)
        # The last prefix is the whole perspective, with its closing punctuation.
        for end in (0, *(end for _, end in phrases[:-1]), len(perspective))
    ]
    rows = iter(classifier.probabilities(prefixes) if prefixes else ())
    explanations = []
    for (_, perspective), stance, phrases in zip(pairs, stances, spans, strict=True):
        path = [row[STANCES.index(stance)] for row in islice(rows, max(len(phrases), 1) + 1)]
        weighed = (
            Phrase(text=perspective[start:end], start=start, end=end, weight=float(weight))
            for (start, end), weight in zip(phrases, np.diff(path), strict=False)
        )
        explanations.append(tuple(sorted(weighed, key=lambda phrase: -phrase.weight)))
    return explanations


def deciding(phrases: Sequence[Phrase]) -> list[Phrase]:
    """The few phrases worth marking, in reading order."""
    strong = [p for p in phrases[:3] if p.weight >= max(0.05, phrases[0].weight / 3)]
    return sorted(strong, key=lambda phrase: phrase.start)


def _at_most(spans: list[Span], limit: int) -> list[Span]:
    size = max(-(-len(spans) // limit), 1)
    groups = (spans[first : first + size] for first in range(0, len(spans), size))
    return [(group[0][0], group[-1][1]) for group in groups]
