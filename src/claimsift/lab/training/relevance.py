"""Fitting the weights in the relevance model's card. They depend on the embedder and the ranker."""

import json
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from sklearn.linear_model import LogisticRegression

from claimsift import progress
from claimsift.checking import relevance
from claimsift.checking.matching import FACT_CHECKS_SHOWN
from claimsift.checking.relevance import Floats, background, ranking_score
from claimsift.lab.datasets import politifact
from claimsift.lab.matching import unchecked_sentences
from claimsift.library.collection import Collection
from claimsift.library.index import queries
from claimsift.runtime.cards import card_fields

FALSE_MATCHES = 0.035
"""The share of unchecked development sentences that may be shown a match."""


class Searched(NamedTuple):
    features: Floats
    right: NDArray[np.bool_]
    worthiness: float


def fit_relevance(library: Collection, path: Path) -> dict[str, dict[str, float]]:
    checked, checked_dev = (_searched(library, politifact.queries(s)) for s in ("train", "dev"))
    unchecked, unchecked_dev = (
        _searched(library, [politifact.Query("", t, frozenset()) for t in unchecked_sentences(s)])
        for s in ("train", "dev")
    )
    findable = [query for query in checked if query.right.any()]
    cases, figures = {}, {}
    for name, count in relevance.CASES.items():
        ranking = _ranking_weights(findable + unchecked, count)
        right, wrong = _best(findable, ranking), _best(unchecked, ranking)
        crowded, lowest = np.quantile(right[:, 1], (0.97, 0.1)).tolist()
        rows = np.maximum(np.concatenate([right, wrong]), (-np.inf, lowest, -np.inf))
        weights = LogisticRegression().fit(rows, np.arange(len(rows)) < len(right)).coef_[0]
        wrong_dev, right_dev = (
            np.maximum(_best(part, ranking), (-np.inf, lowest, -np.inf)) @ weights
            for part in (unchecked_dev, [query for query in checked_dev if query.right.any()])
        )
        cut = np.quantile(wrong_dev, 1 - FALSE_MATCHES)
        cases[name] = {
            "ranking": ranking.round(4).tolist(),
            "matching": np.append(weights, -cut).round(4).tolist(),
            "lowest_background": [round(crowded, 4), round(lowest, 4)],
        }
        shown = 100 * np.sum(right_dev >= cut) / len(checked_dev)
        figures[f"dev, {name}"] = {"% shown a right one": round(float(shown), 1)}
    path.write_text(json.dumps(card_fields(relevance.FOLDER) | cases, indent=2) + "\n")
    return figures


def _searched(library: Collection, asked: list[politifact.Query]) -> list[Searched]:
    texts, searched = [query.text for query in asked], []
    prepared = queries(texts)
    with progress.task("Searching", len(asked)) as advance:
        for known, query, worth in zip(
            asked, prepared, relevance.worthiness_of(texts), strict=True
        ):
            found = library.fact_checks.search(query)
            right = np.array([each.row["id"] in known.matches for each in found.candidates])
            searched.append(Searched(relevance.features(query, found), right, worth))
            advance(1)
    return searched


def _ranking_weights(searches: list[Searched], count: int) -> Floats:
    """A softmax over each query's candidates and "none of them", which has the score 0."""
    rows = np.concatenate([search.features[:, :count] for search in searches])
    mean, spread = rows.mean(0), rows.std(0)
    rows = np.column_stack([(rows - mean) / spread, np.ones(len(rows))])
    right = np.concatenate([search.right for search in searches])
    query = np.repeat(np.arange(len(searches)), [len(search.right) for search in searches])
    none_is_right = np.bincount(query, right) == 0
    penalised = np.append(np.ones(count), 0)

    def loss_and_gradient(weights: Floats) -> tuple[float, Floats]:
        odds = np.exp(rows @ weights)
        total = np.bincount(query, odds) + 1
        wanted = np.bincount(query, odds * right) + none_is_right
        gradient = rows.T @ (odds / total[query] - odds * right / wanted[query])
        loss = np.log(total / wanted).sum() + penalised @ weights**2
        return float(loss), gradient + 2 * penalised * weights

    fitted = minimize(loss_and_gradient, np.zeros(count + 1), jac=True).x
    weights = fitted[:-1] / spread
    return np.append(weights, fitted[-1] - weights @ mean)


def _best(searches: list[Searched], ranking: Floats) -> Floats:
    """Score, background and worthiness of each query's best candidate, or best right one.

    A query whose right candidates rank too low to be shown is left out.
    """
    rows = []
    for search in searches:
        scores = ranking_score(search.features, ranking)
        top = np.argsort(-scores)[:FACT_CHECKS_SHOWN]
        for place in (top[search.right[top]] if search.right.any() else top)[:1]:
            rows.append((scores[place], background(scores), search.worthiness))
    return np.array(rows)
