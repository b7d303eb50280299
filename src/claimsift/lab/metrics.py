"""Measures of rankings and of labels."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from claimsift.stances import STANCES

RESAMPLES = 1000
CALIBRATION_BINS = 10
READ_BY_AN_EDITOR = 40


def ranked_labels(labels: ArrayLike, scores: ArrayLike) -> NDArray[np.bool_]:
    """The labels from best score to worst. Ties stay in input order, as in the CLEF scorer."""
    order = np.argsort(-np.asarray(scores, dtype=float), kind="stable")
    return np.asarray(labels, dtype=np.bool_).take(order)


def average_precision(labels: ArrayLike, scores: ArrayLike) -> float:
    ranks = np.flatnonzero(ranked_labels(labels, scores)) + 1
    return float(np.mean(np.arange(1, len(ranks) + 1) / ranks)) if len(ranks) else 0.0


def average_precision_at(depth: int, hits: Sequence[bool], relevant: int) -> float:
    """As trec_eval's map_cut: `hits` is in rank order, and all `relevant` items count below."""
    ranks = np.flatnonzero(hits[:depth]) + 1
    return float(np.sum(np.arange(1, len(ranks) + 1) / ranks) / relevant)


def mean_average_precision(labels: Sequence[ArrayLike], scores: Sequence[ArrayLike]) -> float:
    """Average precision of each file, then the mean."""
    return float(np.mean([average_precision(*file) for file in zip(labels, scores, strict=True)]))


def share_in_top(depth: int, labels: ArrayLike, scores: ArrayLike) -> float:
    """Of the positives, those among the `depth` best scores."""
    in_order = ranked_labels(labels, scores)
    return int(in_order[:depth].sum()) / max(int(in_order.sum()), 1)


def random_average_precision(labels: ArrayLike) -> float:
    """The exact mean of average precision over every order of the sentences."""
    count, positives = np.size(labels), np.count_nonzero(labels)
    if positives == 0 or count == 1:
        return float(positives)
    others = (positives - 1) / (count - 1)
    return float(others + (1 - others) * np.mean(1 / np.arange(1, count + 1)))


class ClassScores(NamedTuple):
    precision: float
    recall: float
    f1: float


def class_scores(truth: ArrayLike, predicted: ArrayLike, label: object) -> ClassScores:
    actual, called = np.asarray(truth) == label, np.asarray(predicted) == label
    hits, actuals, calls = int(np.sum(actual & called)), int(actual.sum()), int(called.sum())
    if not hits:
        return ClassScores(0.0, 0.0, 0.0)
    return ClassScores(hits / calls, hits / actuals, 2 * hits / (calls + actuals))


def macro_f1(truth: ArrayLike, predicted: ArrayLike, labels: Sequence[object]) -> float:
    return float(np.mean([class_scores(truth, predicted, label).f1 for label in labels]))


def calibration_error(confidences: ArrayLike, right: ArrayLike) -> float:
    """Expected calibration error: the gap between confidence and accuracy, in equal-width bins."""
    sure = np.asarray(confidences, dtype=float)
    bins = np.minimum(sure * CALIBRATION_BINS, CALIBRATION_BINS - 1).astype(int)
    return float(np.abs(np.bincount(bins, sure - np.asarray(right))).sum() / len(sure))


def interval(
    measure: Callable[[list[NDArray[np.int64]]], float], sizes: Sequence[int]
) -> tuple[float, float]:
    """A 95% bootstrap interval. `measure` is given the places drawn from each group, in order."""
    rng = np.random.default_rng(0)
    values = [
        measure([np.sort(rng.integers(size, size=size)) for size in sizes])
        for _ in range(RESAMPLES)
    ]
    low, high = np.percentile(values, (2.5, 97.5))
    return float(low), float(high)


def stance_figures(truth: Sequence[str], scores: NDArray[np.floating]) -> dict[str, float]:
    """Percentages, from a column of scores for each of STANCES.

    The two-way figures are over the pairs that truly support or oppose, and set the neutral
    column aside. The three-way figure is given where all three stances occur.
    """
    actual, stances = np.asarray(truth), np.asarray(STANCES)
    called, sided = stances[scores.argmax(1)], actual != "neutral"
    figures = {}
    if sided.any():
        side = stances[scores[sided, :2].argmax(1)]
        figures["two-way macro-F1"] = macro_f1(actual[sided], side, STANCES[:2])
        figures["two-way accuracy"] = float(np.mean(side == actual[sided]))
    if len(set(truth)) == len(STANCES):
        figures["three-way macro-F1"] = macro_f1(actual, called, STANCES)
    figures["called neutral"] = float(np.mean(called == "neutral"))
    return {name: round(100 * value, 1) for name, value in figures.items()}


def percent(flags: Sequence[bool]) -> float:
    return round(100 * sum(flags) / max(len(flags), 1), 1)
