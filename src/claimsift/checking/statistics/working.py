"""A calculation with its outcome, and choosing among the ways of reading one claim."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import NamedTuple

from claimsift.claims import tolerances
from claimsift.records.assertions import Quantity
from claimsift.records.spans import Span
from claimsift.records.statistics import Point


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

    def noting(self, key: str, **fields: object) -> Working:
        return replace(self, notes=(*self.notes, Sentence(key, fields)))

    def opened(self) -> Working:
        return replace(self, outcome=Outcome.OPEN)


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
    return Outcome(tolerances.borne_out(figure, found))


def exceeds(difference: float, size: float, margin: float = 0.002) -> Outcome:
    """Whether a difference has the claimed sign. A hair's breadth decides nothing."""
    if abs(difference) <= margin * abs(size) and difference:
        return Outcome.OPEN
    return Outcome.SUPPORTS if difference > 0 else Outcome.OPPOSES
