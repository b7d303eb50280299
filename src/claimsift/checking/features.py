"""What a claim and its candidates have in common, as named numbers. Rare words count for more.

All the candidates of a claim are worked out together, as arrays.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from claimsift.checking.context import Claim
from claimsift.claims.periods import day_of
from claimsift.library.shortlists import Shortlist
from claimsift.library.vectors import Floats
from claimsift.reading.speakers import is_same_person

Features = dict[str, float]
Arrays = dict[str, NDArray[Any]]
"""Each feature of several candidates."""

RECENT_DAYS = 180
"""All checks within this are equally recent. A check of this very speech gets no advantage."""
USUAL_DAYS = 1000
SUREST = 5
"""In log-odds. A model that is surer is no more often right."""
RUNS = ("pairs in the head", "pairs in the body", "triples in the body")
"""Counts do not tell the order of words, so the arrays hold the most that these can be."""


class Words:
    """A claim's terms, ready to be looked for in its candidates."""

    def __init__(self, claim: Claim, shortlist: Shortlist) -> None:
        self.claim, self.query, self.rarity = claim, shortlist.query, shortlist.rarity
        self.own = {term: self.rarity[term] for term in self.query.own}

    def features(self, shortlist: Shortlist) -> Arrays:
        rows = {term: row for row, term in enumerate(self.own)}
        in_order = [rows[term] for term in self.query.own]
        figures = [row for term, row in rows.items() if term[0].isdecimal()]
        own, around = slice(len(rows)), slice(len(rows), -1)
        weights, sizes = np.array([*self.rarity.values(), 0]), shortlist.sizes
        total, times = weights[own].sum() or 1, shortlist.counts.sum(0, np.float64)
        head, whole = shortlist.counts[0] > 0, times > 0
        in_head = weights[own] @ head[own]
        context = np.log1p(weights[around] @ head[around])
        head_pairs, pairs = _both(head[in_order]), _both(whole[in_order])
        return similarity_features(self.claim, shortlist.similarities) | {
            "figures in the head": _share(head[figures]),
            "share of words in the head": in_head / total,
            "weight of words in the head": np.log1p(in_head),
            "share of the head": head[own].sum(0) / np.maximum(sizes["distinct"], 1),
            "pairs in the head": _share(head_pairs),
            "context in the head": context,
            "context in the head, if it leans": context * self.claim.leans,
            "speaker in the head": head[-1],
            "length of the head": np.log1p(sizes["distinct"]),
            "share of words in the body": weights[own] @ whole[own] / total,
            "weight of words in the body": np.log1p(weights[own] @ (times / (times + 1.5))[own]),
            "pairs in the body": _share(pairs),
            "triples in the body": _share(_both(pairs)),
            "figures in the body": _share(whole[figures]),
            "context in the body": (weights[around] @ whole[around] + 2)
            / (weights[around].sum() + 6),
            "length of the body": np.log1p((sizes["characters"] + 5) / 1000),
        }

    def runs(self, head: str, body: str) -> Features:
        """Return the true values of RUNS, from a candidate's terms in their order."""
        pairs = [f" {first} {second} " for first, second in pairwise(self.query.own)]
        whole = f" {head} | {body} "
        found = list(map(whole.__contains__, pairs))
        triples = [
            first and second and f"{pair}{third} " in whole
            for (first, second), pair, third in zip(
                pairwise(found), pairs, self.query.own[2:], strict=False
            )
        ]
        runs = list(map(f" {head} ".__contains__, pairs)), found, triples
        return {name: sum(its) / (len(its) + 1) for name, its in zip(RUNS, runs, strict=True)}

    def weight_in(self, words: set[str]) -> float:
        return sum(weight for term, weight in self.own.items() if term in words)


def one_by_one(features: Mapping[str, NDArray[Any]], positions: NDArray[Any]) -> Iterator[Features]:
    for values in np.array(list(features.values()), np.float64).T[positions].tolist():
        yield dict(zip(features, values, strict=True))


def similarity_features(claim: Claim, similarities: Floats) -> Arrays:
    (alone, in_context), view = similarities, -1 if claim.language == "en" else 0
    return {
        "similarity": alone[0],
        "similarity in context": in_context[0],
        "similarity in English": alone[view],
        "similarity in English in context": in_context[view],
    }


def who_and_when(
    claim: Claim, speakers: Sequence[str | None], days: Sequence[str | None]
) -> Arrays:
    same = np.array([_same_person(claim.speaker, each) for each in speakers])
    apart = np.abs(np.array(list(map(ordinal_of, days))) - ordinal_of(claim.date))
    ages = np.log(np.maximum(apart, RECENT_DAYS) / USUAL_DAYS)
    return {
        "same speaker": same == 1,
        "another speaker": same == 0,
        "no speaker to go by": np.isnan(same),
        "age": np.where(np.isnan(ages), 0, ages),
    }


def log_odds_of(probability: float) -> float:
    return min(max(math.log((probability + 1e-6) / (1 - probability + 1e-6)), -SUREST), SUREST)


def days_between(first: str | None, second: str | None) -> int | None:
    ours, theirs = day_of(first), day_of(second)
    return abs((ours - theirs).days) if ours and theirs else None


@lru_cache(maxsize=20_000)
def ordinal_of(text: str | None) -> float:
    return day.toordinal() if (day := day_of(text)) else math.nan


@lru_cache(maxsize=50_000)
def _same_person(first: str | None, second: str | None) -> float:
    return is_same_person(first, second) if first and second else math.nan


def _both(found: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Return whether each row and the next were found."""
    return found[:-1] & found[1:]


def _share(found: NDArray[np.bool_]) -> NDArray[np.float64]:
    """One is added below, so that a single hit in a very short claim proves little."""
    return np.asarray(found.sum(0) / (len(found) + 1))
