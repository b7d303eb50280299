"""How well a stored text answers a query, from 0 to 1."""

from functools import cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from claimsift.languages.detection import can_share_words
from claimsift.library.index import Candidate, Query, Shortlist
from claimsift.ranking.adapter import default_ranker
from claimsift.records.documents import Sentence
from claimsift.runtime.cards import SHIPPED, card_fields

Floats = NDArray[np.floating]

MATCH = 0.5
"""The relevance from which a text counts as a match."""
BACKGROUND_RANK = 10
SIZES = (100, 19_250)

FOLDER = SHIPPED / "relevance"
FEATURES = (
    "similarity",
    "figures in the claim",
    "similarity in English",
    "query words in the claim",
    "claim words in the query",
    "query pairs in the claim",
    "weight of words in the claim",
    "query words in the article",
    "query pairs in the article",
    "query triples in the article",
    "weight of words in the article",
    "figures in the article",
    "article length",
)
CASES = {"other language": 2, "claim alone": 7, "with article": len(FEATURES)}
"""What a fact-check has to go by, and how many of FEATURES, from the first, apply to it."""
TERMS_IN_AN_ARTICLE = 60


class Cuts(NamedTuple):
    lowest_worthiness: float
    highest_worthiness: float
    passage: float
    passage_across_languages: float
    passage_slope: float
    neutral_passage: float
    """A passage that takes no side has to be closer to be worth reading."""
    repeat: float
    """The least similarity in meaning."""
    repeat_across_languages: float
    repeat_shared_words: float
    """The least share of the longer sentence's words that the other must have too."""


@cache
def cuts() -> Cuts:
    return Cuts(**card_fields(FOLDER)["cuts"])


class Case(NamedTuple):
    ranking: Floats
    """A weight for each feature, then a constant."""
    matching: Floats
    """Weights of the score, the background and the query's check-worthiness, then a constant."""
    lowest_background: list[float]
    """At each of SIZES. In a small library everything stands out, which proves nothing, so there
    the background is taken to be that of a crowded subject."""

    def match(self, score: float, crowd: float, worthiness: float, size: int) -> float:
        lowest = np.interp(np.log(size), np.log(SIZES), self.lowest_background)
        return _logistic(self.matching @ (score, max(crowd, lowest), worthiness, 1))


def of_fact_checks(query: Query, shortlist: Shortlist) -> list[float]:
    """A match scores well, stands out from the other candidates, and answers a real claim."""
    if not shortlist.candidates:
        return []
    cases = [_cases()[_case_of(query, candidate)] for candidate in shortlist.candidates]
    rows = zip(cases, features(query, shortlist), strict=True)
    scores = np.array([ranking_score(row, case.ranking) for case, row in rows])
    crowd, worthiness = background(scores), worthiness_of([query.text])[0]
    return [
        case.match(score, crowd, worthiness, shortlist.searched)
        for case, score in zip(cases, scores, strict=True)
    ]


def of_passages(query: Query, shortlist: Shortlist) -> list[float]:
    """Meaning and shared words count alike. Across languages there is only meaning to go by."""
    scores = []
    for candidate, row in zip(shortlist.candidates, features(query, shortlist), strict=True):
        words = row[FEATURES.index("query words in the article")]
        margin = (candidate.similarities[0] + words) / 2 - cuts().passage
        if _across_languages(query, candidate):
            margin = candidate.similarities[0] - cuts().passage_across_languages
        scores.append(_logistic(cuts().passage_slope * margin))
    return scores


def ranking_score(rows: Floats, weights: Floats) -> Floats:
    scores: Floats = rows[..., : len(weights) - 1] @ weights[:-1] + weights[-1]
    return scores


def background(scores: Floats) -> float:
    return float(np.sort(scores)[-BACKGROUND_RANK]) if len(scores) >= BACKGROUND_RANK else -np.inf


def worthiness_of(texts: list[str]) -> Floats:
    """Log-odds, bounded so that a few typed keywords can still find a match."""
    scores = default_ranker().score([Sentence(index=0, text=text) for text in texts])
    bounded = np.clip(scores, cuts().lowest_worthiness, cuts().highest_worthiness)
    log_odds: Floats = np.log(bounded / (1 - bounded))
    return log_odds


def features(query: Query, shortlist: Shortlist) -> Floats:
    """A row of FEATURES for each candidate. Rare words count for more than common ones.

    For a passage, read "passage" for claim and "passage and title" for article.
    """
    return np.array([_features(query, shortlist.rarity, each) for each in shortlist.candidates])


def _features(query: Query, rarity: dict[str, float], candidate: Candidate) -> list[float]:
    head = f" {candidate.head} "
    whole = f"{head}| {candidate.body} "
    total = sum(rarity.values()) or 1
    pairs = [f" {a} {b} " for a, b in pairwise(query.terms)]
    triples = [f"{pair}{c} " for pair, c in zip(pairs, query.terms[2:], strict=False)]
    figures = [f" {term} " for term in rarity if term[0].isdecimal()]
    in_head = [weight for term, weight in rarity.items() if f" {term} " in head]
    counts = [(whole.count(f" {term} "), weight) for term, weight in rarity.items()]
    return [
        candidate.similarities[0],
        _share(figures, head),
        candidate.similarities[-1 if query.language == "en" else 0],
        sum(in_head) / total,
        len(in_head) / max(len(set(head.split())), 1),
        _share(pairs, head),
        np.log1p(sum(in_head)),
        sum(weight for count, weight in counts if count) / total,
        _share(pairs, whole),
        _share(triples, whole),
        np.log1p(sum(weight * count / (count + 1.5) for count, weight in counts)),
        _share(figures, whole),
        np.log1p(len(whole) / 1000),
    ]


def _share(parts: list[str], text: str) -> float:
    """One is added below, so that a single hit in a very short query proves little."""
    return sum(part in text for part in parts) / (len(parts) + 1)


def _case_of(query: Query, candidate: Candidate) -> str:
    if _across_languages(query, candidate):
        return "other language"
    return "with article" if candidate.body.count(" ") >= TERMS_IN_AN_ARTICLE else "claim alone"


def _across_languages(query: Query, candidate: Candidate) -> bool:
    return not can_share_words(query.language, candidate.row["language"])


@cache
def _cases() -> dict[str, Case]:
    return {
        name: Case(np.array(case["ranking"]), np.array(case["matching"]), case["lowest_background"])
        for name, case in card_fields(FOLDER).items()
        if name in CASES
    }


def _logistic(logit: float | Floats) -> float:
    return float(1 / (1 + np.exp(-logit)))
