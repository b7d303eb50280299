"""A figure with its meaning, and whether two of them agree."""

import math
from dataclasses import dataclass, replace
from typing import Literal

from claimsift.checking.quantities.periods import Period

Role = Literal["level", "change", "from", "to"]

ROUNDED, ROUGH, ROUGH_BUT_PRECISE, NEARLY = 0.02, 0.1, 0.03, 0.15
"""How far off a round figure may be, as a share: plain, and after "about" or "nearly"."""
_NOT_MONEY = ("percent", "points", "times")


@dataclass(frozen=True, kw_only=True)
class Quantity:
    value: float
    step: float = 1
    """The worth of its last written digit."""
    highest: float | None = None
    """Of a range, whose lower end is `value`."""
    unit: str = ""
    """"percent", "points", "times", a currency, or nothing for a count."""
    counted: frozenset[str] = frozenset()
    """The terms around it."""
    periods: tuple[Period, ...] = ()
    direction: int = 0
    hedge: str | None = None
    role: Role = "level"
    start: int = 0
    end: int = 0
    """Where its words are in the text, with the hedge and the unit."""

    @property
    def bounds(self) -> tuple[float, float]:
        """The exact values that could be put this way."""
        size = abs(self.value)
        roundness = _roundness(size, self.step)
        slack = max(min(self.step / 2, size / 4), min(roundness / 2, ROUNDED * size))
        rough = max(slack, size * (ROUGH if size < 100 * roundness else ROUGH_BUT_PRECISE))
        below, above = {
            None: (slack, slack),
            "about": (rough, rough),
            "nearly": (max(slack, NEARLY * size), slack),
            "over": (0, math.inf),
            "under": (math.inf, 0),
        }[self.hedge]
        return self.value - below - 1e-9, (self.highest or self.value) + above + 1e-9

    def is_like(self, other: "Quantity") -> bool:
        """Whether their units and roles allow them to be compared."""
        units, roles = {self.unit, other.unit}, {self.role, other.role} - {"level"}
        money = len(units - {""}) == 1 and units.isdisjoint(_NOT_MONEY)
        return (len(units) == 1 or money) and len(roles) < 2

    def agrees_with(self, other: "Quantity") -> bool:
        """Whether the other bears this one out. "Over 100" does not bear out 5,000."""
        if not self.is_like(other) or _go_apart(self, other):
            return False
        ours, theirs = _sizes(self, other)
        (low, high), (their_low, their_high) = ours.bounds, theirs.bounds
        reach = ROUGH * abs(theirs.value)
        if theirs.hedge in ("over", "under"):
            their_low = max(their_low, theirs.value - reach)
            their_high = min(their_high, theirs.value + reach)
        return low <= theirs.value <= high or their_low <= ours.value <= their_high

    def conflicts_with(self, other: "Quantity") -> bool:
        """Whether both cannot be right, if they measure the same thing."""
        if not self.is_like(other) or self.agrees_with(other):
            return False
        ours, theirs = _sizes(self, other)
        unbounded = theirs.hedge in ("over", "under")
        overlap = ours.bounds[0] <= theirs.bounds[1] and theirs.bounds[0] <= ours.bounds[1]
        return _go_apart(self, other) or not (unbounded and overlap)


def _roundness(size: float, step: float) -> float:
    """The worth of its last digit that is not zero."""
    while 0 < step < size and round(size / step) % 10 == 0:
        step *= 10
    return step


def _go_apart(first: Quantity, second: Quantity) -> bool:
    ours, theirs = (
        -1 if each.value < 0 else each.direction * (each.role == "change")
        for each in (first, second)
    )
    return ours * theirs < 0


def _sizes(first: Quantity, second: Quantity) -> tuple[Quantity, Quantity]:
    """A fall of 3% is a change of -3%."""
    if any(each.role == "change" and each.direction < 0 for each in (first, second)):
        return _unsigned(first), _unsigned(second)
    return first, second


def _unsigned(quantity: Quantity) -> Quantity:
    return replace(quantity, value=abs(quantity.value))
