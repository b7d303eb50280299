"""The measures that only the papers' tables use."""

from collections.abc import Sequence
from fractions import Fraction
from math import comb

import numpy as np
from numpy.typing import ArrayLike
from scipy import stats

from claimsift.lab.metrics import ranked_labels


def discordant(first_right: ArrayLike, second_right: ArrayLike) -> tuple[int, int]:
    """How many items only the first system gets right, and how many only the second."""
    first, second = np.asarray(first_right, dtype=bool), np.asarray(second_right, dtype=bool)
    return int(np.sum(first & ~second)), int(np.sum(second & ~first))


def mcnemar(only_first: int, only_second: int) -> float:
    """The exact two-sided p-value of McNemar's test."""
    total = only_first + only_second
    tail = sum(comb(total, count) for count in range(min(only_first, only_second) + 1))
    return min(1.0, float(Fraction(2 * tail, 2**total)))


def interval_of_mean(values: Sequence[float]) -> tuple[float, float]:
    """Student's 95% interval for the mean of two or more independent values."""
    reach = stats.t.ppf(0.975, len(values) - 1) * stats.sem(values)
    return float(np.mean(values) - reach), float(np.mean(values) + reach)


def precision_at(labels: ArrayLike, scores: ArrayLike, k: int) -> float:
    return float(ranked_labels(labels, scores)[:k].sum() / k)


def r_precision(labels: ArrayLike, scores: ArrayLike) -> float:
    positives = int(np.count_nonzero(labels))
    return precision_at(labels, scores, positives) if positives else 0.0


def reciprocal_rank(labels: ArrayLike, scores: ArrayLike) -> float:
    ranked = ranked_labels(labels, scores)
    return float(1 / (ranked.argmax() + 1)) if ranked.any() else 0.0


def random_reciprocal_rank(labels: ArrayLike) -> float:
    """The exact mean of the reciprocal rank over every order of the sentences."""
    count, positives = np.size(labels), int(np.count_nonzero(labels))
    if not positives:
        return 0.0
    ranks = range(1, count - positives + 2)
    return sum(comb(count - r, positives - 1) / comb(count, positives) / r for r in ranks)
