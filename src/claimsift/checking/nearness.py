"""How far earlier fact-checks raise a sentence: what was checked once tends to be checked again.

This is the text distortion paper's ranking by the nearest neighbour, with a library's checks as
the labelled examples.
"""

import math
from collections.abc import Iterator, Sequence
from sqlite3 import Row
from typing import NamedTuple

import numpy as np

from claimsift import progress
from claimsift.checking.context import Claim
from claimsift.checking.features import RECENT_DAYS, ordinal_of
from claimsift.checking.relevance import card, cuts
from claimsift.languages.terms import terms
from claimsift.library.collection import Collection
from claimsift.library.index import Rows
from claimsift.library.postings import Numbers
from claimsift.library.shortlists import Query
from claimsift.library.snapshot import Origins, Snapshot
from claimsift.library.vectors import Floats
from claimsift.records.claims import EarlierCheck, Standing

LEAST_SCORE = 0.02
"""Under this a sentence claims nothing, whatever it is near."""
NAMED_FROM = 1.0
"""The lift from which the check is given as the reason."""
ROUGHNESS = 0.1
"""How far a rough search may find a check less near than it is."""
DAYS_IN_A_STEP = 30
_OFFSETS_KEPT = 16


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
    number: int
    check: EarlierCheck | None
    """None if it is near by the embedder's mistake."""
    roughly: int | None = None
    """The number of the check that a rough search found nearest."""


def shipped_weights() -> Weights:
    return Weights(**card()["ranking"])


def standings(
    libraries: Sequence[Collection], claims: Sequence[Claim], scores: Sequence[float]
) -> list[Standing]:
    asked = [at for at, score in enumerate(scores) if score >= LEAST_SCORE]
    found = dict(zip(asked, nearest(libraries, [claims[at] for at in asked]), strict=True))
    return [standing_by(found.get(at)) for at in range(len(claims))]


def standing_by(near: Near | None) -> Standing:
    weights = shipped_weights()
    if not (near and near.check and (lift := weights.lift * (near.nearness - weights.least)) > 0):
        return Standing()
    return Standing(lift=lift, raised_by=near.check if lift >= NAMED_FROM else None)


def nearest(
    libraries: Sequence[Collection], claims: Sequence[Claim], weights: Weights | None = None
) -> list[Near | None]:
    """Return each claim's nearest check from before its day. One with no date counts as earlier.

    None if a rough search, at a tenth of the cost, finds nothing near enough to raise it.
    """
    found: list[Near | None] = [None] * len(claims)
    for library in (each for each in libraries if each.size().fact_checks):
        with progress.task("Ranking with earlier fact-checks", len(claims)) as advance:
            rough = {}
            for at, near in enumerate(_search(library, claims, weights, rough=True)):
                if near and near.nearness >= _least(claims[at]):
                    rough[at] = near.number
                advance(1)
            close = _search(library, [claims[at] for at in rough], weights)
            for at, near in zip(rough, close, strict=True):
                if near and not ((known := found[at]) and _strength(known) >= _strength(near)):
                    found[at] = near._replace(roughly=rough[at])
    return found


def may_be_overtaken(
    library: Collection, cases: Sequence[tuple[Claim, float | None]], changed: Sequence[int]
) -> list[bool]:
    """Return whether one of these checks might be nearer to each claim than its nearest was."""
    rivals = _search(library, [claim for claim, _ in cases], None, changed, rough=True)
    return [
        bool(rival and rival.nearness >= (_least(claim) if old is None else old - ROUGHNESS))
        for (claim, old), rival in zip(cases, rivals, strict=True)
    ]


def day_after_all(dates: Sequence[str | None]) -> int:
    """Return the day from which ages count for a claim that has none. It moves in steps, so that
    a library that gains checks daily seldom changes it."""
    newest = max((day for day in map(ordinal_of, dates) if not math.isnan(day)), default=0)
    return int(newest // DAYS_IN_A_STEP + 1) * DAYS_IN_A_STEP


class _Weigher:
    def __init__(self, claims: Sequence[Claim], weights: Weights) -> None:
        self._claims, self._weights = claims, weights
        self._numbers: Numbers | None = None
        self._offsets: dict[object, tuple[Floats, Floats]] = {}

    def __call__(
        self,
        position: int,
        similarities: Sequence[Floats],
        numbers: Numbers,
        snapshot: Snapshot,
        rows: Rows,
    ) -> Near | None:
        claim = self._claims[position]
        if numbers is not self._numbers or len(self._offsets) > _OFFSETS_KEPT:
            self._numbers, self._offsets = numbers, {}
        if (key := (claim.date, claim.speaker, claim.language)) not in self._offsets:
            self._offsets[key] = self._offsets_for(claim, numbers, snapshot.origins)
        share_of_english, offsets = self._offsets[key]
        shared, english = similarities
        close = shared + share_of_english * (english - shared) + offsets
        while close[best := close.argmax()] > -np.inf:
            (row,) = rows(numbers[best : best + 1])
            if not (claim.own_check and claim.own_check == row["id"]):
                check = None if _lacks_a_shared_word(claim, row) else _check_of(row)
                return Near(float(close[best]), row["number"], check)
            close[best] = -np.inf
        return None

    def _offsets_for(
        self, claim: Claim, numbers: Numbers, origins: Origins
    ) -> tuple[Floats, Floats]:
        """Return how much the English embedder counts for each check, and what else it gains."""
        weights, dates, languages = self._weights, origins.dates, origins.languages
        both = np.array([each == claim.language == "en" for each in languages.values])
        in_english = both[languages.codes[numbers]]
        said, days = ordinal_of(claim.date), np.array(list(map(ordinal_of, dates.values)))
        today = day_after_all(dates.values) if math.isnan(said) else said
        ages = np.nan_to_num(today - days, nan=RECENT_DAYS)
        losses = np.where(ages > 0, weights.age * np.log1p(np.abs(ages) / RECENT_DAYS), np.inf)
        offsets = -losses[dates.codes[numbers]] - weights.not_in_english * ~in_english
        offsets += weights.same_speaker * np.isin(numbers, origins.spoken_by(claim.speaker))
        return np.asarray(in_english / 2, np.float32), offsets.astype(np.float32)


def _search(
    library: Collection,
    claims: Sequence[Claim],
    weights: Weights | None,
    among: Sequence[int] | None = None,
    rough: bool = False,
) -> Iterator[Near | None]:
    queries = [Query(each.text, each.language) for each in claims]
    weigher = _Weigher(claims, weights or shipped_weights())
    return library.fact_checks.compare(queries, weigher, among, rough)


def _least(claim: Claim) -> float:
    """In other languages the rough search has the embedder's own vector."""
    return cuts().roughly_near if claim.language == "en" else shipped_weights().least


def _strength(near: Near) -> tuple[bool, float]:
    return near.check is not None, near.nearness


def _lacks_a_shared_word(claim: Claim, check: Row) -> bool:
    """The multilingual embedder gives some unrelated Arabic texts nearly the same vector."""
    needs_one = claim.language == check["language"] != "en"
    return needs_one and {*terms(claim.text)}.isdisjoint(check["head"].split())


def _check_of(row: Row) -> EarlierCheck:
    return EarlierCheck(**{name: row[name] for name in EarlierCheck.__dataclass_fields__})
