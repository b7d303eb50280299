"""How far earlier fact-checks raise a sentence: what was checked once tends to be checked again.

This is the text distortion paper's ranking by the nearest neighbour, with a library's checks as
the labelled examples.
"""

from collections.abc import Sequence
from datetime import date
from functools import lru_cache
from sqlite3 import Row
from typing import NamedTuple

import numpy as np

from claimsift import progress
from claimsift.checking.context import Claim
from claimsift.checking.features import RECENT_DAYS
from claimsift.checking.relevance import card
from claimsift.claims.periods import day_of
from claimsift.languages.terms import terms
from claimsift.library.collection import Collection
from claimsift.library.index import Floats, Origins
from claimsift.reading.speakers import surname_of
from claimsift.records.claims import EarlierCheck, Standing

LEAST_SCORE = 0.02
"""Under this a sentence claims nothing, whatever it is near."""
NAMED_FROM = 1.0
"""The lift from which the check is given as the reason."""


class Weights(NamedTuple):
    """A lift is `lift` times what the nearness has over `least`."""

    lift: float
    least: float
    age: float
    """What a check's nearness loses with the logarithm of its age."""
    same_speaker: float
    """What it gains if the speakers have one surname."""
    not_in_english: float
    """What it loses where only the multilingual embedder reads both, which finds all closer."""


class Near(NamedTuple):
    nearness: float
    check: EarlierCheck


def shipped_weights() -> Weights:
    return Weights(**card()["ranking"])


def standings(
    libraries: Sequence[Collection], claims: Sequence[Claim], scores: Sequence[float]
) -> list[Standing]:
    weights, found = shipped_weights(), [Standing()] * len(claims)
    asked = [at for at, score in enumerate(scores) if score >= LEAST_SCORE]
    for at, near in zip(
        asked, nearest(libraries, [claims[at] for at in asked], weights), strict=True
    ):
        if near and (lift := weights.lift * (near.nearness - weights.least)) > 0:
            found[at] = Standing(lift=lift, raised_by=near.check if lift >= NAMED_FROM else None)
    return found


def nearest(
    libraries: Sequence[Collection], claims: Sequence[Claim], weights: Weights
) -> list[Near | None]:
    """Return each claim's nearest check from before its day. One with no date counts as earlier."""
    found: list[Near | None] = [None] * len(claims)
    for library in (each for each in libraries if each.size().fact_checks):
        best = library.fact_checks.best([each.text for each in claims], _Weigher(claims, weights))
        with progress.task("Ranking with earlier fact-checks", len(claims)) as advance:
            for at, its in enumerate(best):
                least = known.nearness if (known := found[at]) else -np.inf
                if its and its[1] > least and not _lacks_a_shared_word(claims[at], its[0]):
                    found[at] = Near(its[1], _check_of(its[0]))
                advance(1)
    return found


class _Weigher:
    def __init__(self, claims: Sequence[Claim], weights: Weights) -> None:
        self._claims, self._weights = claims, weights
        self._ages: tuple[Origins, str | None, Floats] | None = None

    def __call__(self, position: int, similarities: Floats, origins: Origins) -> Floats:
        claim, weights = self._claims[position], self._weights
        if not (self._ages and self._ages[0] is origins and self._ages[1] == claim.date):
            self._ages = origins, claim.date, _losses(origins, day_of(claim.date), weights.age)
        in_english = origins.in_english & (claim.language == "en")
        close = np.where(in_english, similarities.mean(0), similarities[0] - weights.not_in_english)
        close[origins.by_surname.get(surname_of(claim.speaker or ""), [])] += weights.same_speaker
        if claim.own_check in origins.by_id:
            close[origins.by_id[claim.own_check]] = -np.inf
        return np.asarray(close - self._ages[2], np.float32)


def _lacks_a_shared_word(claim: Claim, check: Row) -> bool:
    """The multilingual embedder gives some unrelated Arabic texts nearly the same vector."""
    needs_one = claim.language == check["language"] != "en"
    return needs_one and {*terms(claim.text)}.isdisjoint(check["head"].split())


def _losses(origins: Origins, said: date | None, weight: float) -> Floats:
    """Return what each check loses by its age. With no day, ages count from the newest check."""
    days = np.array(list(map(_ordinal, origins.dates)))
    today = said.toordinal() if said else np.nan_to_num(days).max() + 1
    ages = np.nan_to_num(today - days, nan=RECENT_DAYS)
    losses = np.where(ages > 0, weight * np.log1p(np.abs(ages) / RECENT_DAYS), np.inf)
    return np.asarray(losses[origins.dated], np.float32)


@lru_cache(maxsize=20_000)
def _ordinal(text: str | None) -> float:
    return day.toordinal() if (day := day_of(text)) else np.nan


def _check_of(row: Row) -> EarlierCheck:
    return EarlierCheck(**{name: row[name] for name in EarlierCheck.__dataclass_fields__})
