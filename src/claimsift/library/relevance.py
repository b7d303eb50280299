"""How well a stored text answers a query, on a scale that does not depend on the library's size."""

import json
from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from claimsift.library.index import Candidate, Found, Query

WEIGHTS = Path(__file__).with_name("relevance.json")
MATCH = 0.5
PASSAGE_CUT = 0.45
PASSAGE_CUT_ACROSS_LANGUAGES = 0.6
FEATURES = (
    "similarity",
    "query words in the claim",
    "claim words in the query",
    "query pairs in the claim",
    "weight of words in the claim",
    "query words in the article",
    "query pairs in the article",
    "query triples in the article",
    "weight of words in the article",
    "article length",
    "figures in the claim",
    "figures in the article",
)


def of_passages(query: Query, found: Found) -> list[float]:
    """Meaning and shared words count alike. Across languages there is only meaning to go by."""
    scores = []
    for candidate, row in zip(found.candidates, features(query, found), strict=True):
        similarity, words = row[0], row[FEATURES.index("query words in the claim")]
        margin = (similarity + words) / 2 - PASSAGE_CUT
        if _across_languages(query, candidate):
            margin = similarity - PASSAGE_CUT_ACROSS_LANGUAGES
        scores.append(_logistic(12 * margin))
    return scores


def of_fact_checks(query, found):
    return [0.0]*len(found.candidates)


def _across_languages(query: Query, candidate: Candidate) -> bool:
    return (query.language == "ar") != bool(candidate.row["language"] == "ar")


def _logistic(logit: float) -> float:
    return float(1 / (1 + np.exp(-logit)))


def features(query: Query, found: Found) -> NDArray[np.float64]:
    """A row of FEATURES for each candidate. Rare words count for more than common ones."""
    return np.array([_features(query, found.rarity, each) for each in found.candidates])


def _features(query: Query, rarity: dict[str, float], candidate: Candidate) -> list[float]:
    head = f" {candidate.head} "
    whole = f"{head}| {candidate.body} "
    total = sum(rarity.values()) or 1
    pairs = [f" {a} {b} " for a, b in pairwise(query.terms)]
    triples = [f"{pair}{c} " for pair, c in zip(pairs, query.terms[2:], strict=False)]
    figures = [f" {term} " for term in rarity if term[0].isdecimal()]
    in_head = {term: weight for term, weight in rarity.items() if f" {term} " in head}
    counts = [(whole.count(f" {term} "), weight) for term, weight in rarity.items()]
    return [
        candidate.similarity,
        sum(in_head.values()) / total,
        len(in_head) / max(len(set(head.split())), 1),
        _share(pairs, head),
        np.log1p(sum(in_head.values())),
        sum(weight for count, weight in counts if count) / total,
        _share(pairs, whole),
        _share(triples, whole),
        np.log1p(sum(weight * count / (count + 1.5) for count, weight in counts)),
        np.log1p(len(whole) / 1000),
        _share(figures, head),
        _share(figures, whole),
    ]


def _share(parts: list[str], text: str) -> float:
    """One is added below, so that a single hit in a very short query proves little."""
    return sum(part in text for part in parts) / (len(parts) + 1)
