"""Linear weights over named features."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit

from claimsift.checking.features import Features
from claimsift.checking.relevance import CONSTANT

Floats = NDArray[np.float64]

PENALTY = 1.0
"""On the square of each weight, with the features scaled to a spread of 1."""


class Row(NamedTuple):
    features: Features
    target: float


def ranking_weights(searches: Sequence[Sequence[Row]], names: Sequence[str]) -> Features:
    """A softmax over each search's candidates and "none of them", which has the score 0."""
    rows = [row for search in searches for row in search]
    right = np.array([row.target > 0.5 for row in rows])
    search = np.repeat(np.arange(len(searches)), [len(each) for each in searches])
    none_is_right = np.bincount(search, right, len(searches)) == 0

    def loss(scores: Floats) -> tuple[float, Floats]:
        odds = np.exp(scores.clip(-50, 50))
        total = np.bincount(search, odds, len(searches)) + 1
        wanted = np.bincount(search, odds * right, len(searches)) + none_is_right
        return np.log(total / wanted).sum(), odds / total[search] - odds * right / wanted[search]

    return _fitted(rows, names, loss)


def logistic_weights(rows: Sequence[Row], names: Sequence[str]) -> Features:
    targets = np.array([row.target for row in rows], float)

    def loss(scores: Floats) -> tuple[float, Floats]:
        return (np.logaddexp(0, scores) - targets * scores).sum(), expit(scores) - targets

    return _fitted(rows, names, loss)


def shifted(weights: Features, by: float) -> Features:
    return weights | {CONSTANT: round(weights[CONSTANT] + by, 3)}


def _fitted(
    rows: Sequence[Row], names: Sequence[str], loss: Callable[[Floats], tuple[float, Floats]]
) -> Features:
    """`loss` gives its value and its gradient for the rows' scores."""
    table = np.array([[row.features.get(name, 0) for name in names] for row in rows], float)
    mean, spread = table.mean(0), table.std(0) + 1e-6
    table = np.column_stack([(table - mean) / spread, np.ones(len(table))])
    penalty = np.append(np.full(len(names), PENALTY), 0)

    def total(weights: Floats) -> tuple[float, Floats]:
        value, gradient = loss(table @ weights)
        return value + penalty @ weights**2, table.T @ gradient + 2 * penalty * weights

    fitted = minimize(total, np.zeros(len(names) + 1), jac=True, method="L-BFGS-B").x
    weights = fitted[:-1] / spread
    values = np.append(weights, fitted[-1] - weights @ mean).round(3).tolist()
    return dict(zip((*names, CONSTANT), values, strict=True))
