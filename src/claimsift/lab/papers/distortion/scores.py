"""The measures of CheckThat! 2018, each the mean over the files."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from claimsift.lab.datasets.worthiness import Event
from claimsift.lab.metrics import average_precision, random_average_precision
from claimsift.lab.papers import measures

CUTS = (1, 3, 5, 10, 20, 50)
MEASURES = ("MAP", "R-precision", "Reciprocal rank", *(f"P@{k}" for k in CUTS))


def clef_measures(events: Sequence[Event], scores: Sequence[ArrayLike]) -> dict[str, float]:
    return _means(
        [
            [
                average_precision(event.labels, file),
                measures.r_precision(event.labels, file),
                measures.reciprocal_rank(event.labels, file),
                *(measures.precision_at(event.labels, file, k) for k in CUTS),
            ]
            for event, file in zip(events, scores, strict=True)
        ]
    )


def baselines(events: Sequence[Event]) -> dict[str, dict[str, float]]:
    """The longest sentence first, and the exact expectation of a random order."""
    lengths = [[len(sentence.text) for sentence in event.sentences] for event in events]
    random = [
        [
            random_average_precision(labels),
            sum(labels) / len(labels),
            measures.random_reciprocal_rank(labels),
            *(sum(labels) / max(len(labels), k) for k in CUTS),
        ]
        for labels in (event.labels for event in events)
    ]
    return {"length": clef_measures(events, lengths), "random": _means(random)}


def _means(files: list[list[float]]) -> dict[str, float]:
    return dict(zip(MEASURES, np.mean(files, axis=0).round(4).tolist(), strict=True))
