"""A calculation with its outcome, and choosing among the ways of reading one claim."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import NamedTuple

from claimsift.checking.quantities.quantity import Quantity
from claimsift.records.spans import Span
from claimsift.records.statistics import Point

REVISED, CLOSE = 0.015, 0.05
"""Tables are revised. A figure that is off by this share agrees, or at least is not opposed."""
CLOSE_IN_POINTS = 0.25
COARSEST = 0.15
"""1.5 rounds to 2, but does not bear it out."""
MULTIPLE_AGREES, MULTIPLE_CLOSE = (0.92, 1.28), (0.85, 1.38)
"""Of "doubled", as shares of 2."""


class Unsettled(Exception):
    """No calculation is safe. The reason is a key of the wording."""

    def __init__(self, reason: str, **fields: object) -> None:
        self.reason, self.fields = reason, fields


class Outcome(IntEnum):
    OPPOSES, OPEN, SUPPORTS = -1, 0, 1


class Value(NamedTuple):
    span: Span
    value: float
    points: tuple[Point, ...]
    """The cells that it is, or that it was worked out from."""
    how: str = ""
    """"mean", "sum" or "last", if it stands for several."""
    settles_nothing: bool = False
    """It is a projection, or its period had not ended."""

    @property
    def period(self) -> str:
        """As the table has it, if it is one of its cells."""
        return self.points[0].period if len(self.points) == 1 and not self.how else str(self.span)


class Amount(NamedTuple):
    """A number to be written with its unit."""

    value: float
    unit: str
    signed: bool = False


class Sentence(NamedTuple):
    key: str
    fields: Mapping[str, object] = {}


@dataclass(frozen=True, kw_only=True)
class Working:
    outcome: Outcome
    sentence: Sentence
    values: tuple[Value, ...]
    claimed: float | None = None
    found: float | None = None
    compared: str = ""
    signed: bool = False
    hedge: str | None = None
    notes: tuple[Sentence, ...] = ()

    def noting(self, key: str, **fields: object) -> "Working":
        return replace(self, notes=(*self.notes, Sentence(key, fields)))


def settled(
    first: Working, equal: Iterable[Working] = (), doubtful: Iterable[Working] = ()
) -> Working:
    """Any `equal` reading may bear the claim out. A `doubtful` one only keeps it from opposing."""
    best = max((first, *equal), key=lambda working: working.outcome)
    if best.outcome is Outcome.OPEN and not best.notes:
        return best.noting("close")
    if best.outcome is Outcome.OPPOSES:
        for other in doubtful:
            if other.outcome is Outcome.SUPPORTS:
                later = [v.period for v in other.values if v.settles_nothing]
                caveats = [Sentence("settles nothing", {"period": period}) for period in later]
                notes = (*best.notes, Sentence("turns on"), other.sentence, *caveats)
                return replace(
                    best, outcome=Outcome.OPEN, notes=notes, values=(*best.values, *other.values)
                )
    return best


def against(figure: Quantity, found: float) -> Outcome:
    """Whether a careful person could put the table's value as the claim does."""
    if figure.unit == "times" and figure.hedge in (None, "about"):
        return roughly(
            (found / figure.value) ** (1 if figure.value > 1 else -1) if found > 0 else 0
        )
    low, high = figure.bounds
    off, size = max(low - found, found - high, 0), abs(figure.value)
    distance = min(abs(found - end) for end in (figure.value, figure.highest or figure.value))
    if not (off or figure.hedge or figure.highest) and distance > COARSEST * size:
        return Outcome.OPEN
    is_round = size >= 10 and float(f"{size:.1g}") == size
    if not off or (
        distance <= (CLOSE if is_round else REVISED) * size
        and figure.hedge not in ("over", "under")
    ):
        return Outcome.SUPPORTS
    in_points = figure.unit in ("percent", "points") and distance <= min(CLOSE_IN_POINTS, size / 8)
    near = distance <= CLOSE * size or in_points or off <= REVISED * size
    return Outcome.OPEN if near else Outcome.OPPOSES


def roughly(share: float) -> Outcome:
    """For "doubled" or "halved", of which this share came about."""
    return Outcome(sum(low <= share <= high for low, high in (MULTIPLE_AGREES, MULTIPLE_CLOSE)) - 1)


def exceeds(difference: float, size: float, margin: float = 0.002) -> Outcome:
    """Whether a difference has the claimed sign. A hair's breadth decides nothing."""
    if abs(difference) <= margin * abs(size) and difference:
        return Outcome.OPEN
    return Outcome.SUPPORTS if difference > 0 else Outcome.OPPOSES
