"""When two figures agree, whether the second is from a passage, a fact-check or a table."""

import math
from enum import IntEnum

from claimsift.records.assertions import Quantity

ROUNDED, ROUGH, ROUGH_BUT_PRECISE, NEARLY = 0.02, 0.1, 0.03, 0.15
"""How far off a round figure may be, as a share: plain, and after "about" or "nearly"."""
REVISED, CLOSE = 0.015, 0.05
"""Figures are revised. One that is off by this share agrees, or at least does not conflict."""
CLOSE_IN_POINTS = 0.25
COARSEST = 0.15
"""1.5 rounds to 2, but does not bear it out."""
MULTIPLE_AGREES, MULTIPLE_CLOSE = (0.92, 1.28), (0.85, 1.38)
"""Of "doubled", as shares of 2."""


class Likeness(IntEnum):
    DIFFERENT, UNKNOWN, SAME = -1, 0, 1


def bounds(figure: Quantity) -> tuple[float, float]:
    """Return the least and the greatest exact value that could be put this way."""
    size = abs(figure.value)
    roundness = _roundness(size, figure.step)
    slack = max(min(figure.step / 2, size / 4), min(roundness / 2, ROUNDED * size))
    rough = max(slack, size * (ROUGH if size < 100 * roundness else ROUGH_BUT_PRECISE))
    below, above = {
        None: (slack, slack),
        "about": (rough, rough),
        "nearly": (max(slack, NEARLY * size), slack),
        "over": (0, math.inf),
        "under": (math.inf, 0),
    }[figure.hedge]
    return figure.value - below - 1e-9, (figure.highest or figure.value) + above + 1e-9


def borne_out(figure: Quantity, found: float) -> Likeness:
    """Return whether a careful person could put an exact value as the figure does."""
    if figure.unit == "times" and figure.hedge in (None, "about"):
        share = found / figure.value if figure.value > 0 < found else 0
        return roughly(share ** (1 if figure.value > 1 or not share else -1))
    low, high = bounds(figure)
    off, size = max(low - found, found - high, 0), abs(figure.value)
    distance = min(abs(found - end) for end in (figure.value, figure.highest or figure.value))
    if not (off or figure.hedge or figure.highest) and distance > COARSEST * size:
        return Likeness.UNKNOWN
    is_round = size >= 10 and float(f"{size:.1g}") == size
    near = distance <= (CLOSE if is_round else REVISED) * size
    if not off or (near and figure.hedge not in ("over", "under")):
        return Likeness.SAME
    in_points = figure.unit in ("percent", "points") and distance <= min(CLOSE_IN_POINTS, size / 8)
    close = distance <= CLOSE * size or in_points or off <= REVISED * size
    return Likeness.UNKNOWN if close else Likeness.DIFFERENT


def borne_out_by(figure: Quantity, other: Quantity) -> Likeness:
    """Return the same for a figure that has a rounding or a hedge of its own."""
    if is_restated(figure, other):
        return Likeness.SAME
    exact, (low, high) = borne_out(figure, other.value), bounds(other)
    if {figure.hedge, other.hedge} == {"over", "under"} and exact is Likeness.SAME:
        return Likeness.DIFFERENT if figure.value == other.value else Likeness.UNKNOWN
    overlap = min(high, bounds(figure)[1]) - max(low, bounds(figure)[0]) > 1e-6
    return Likeness.UNKNOWN if exact is Likeness.DIFFERENT and overlap else exact


def is_restated(first: Quantity, second: Quantity) -> bool:
    """Return whether they are one figure, of which one may be the other rounded.

    "Nearly 5 million" bears out "over 3.5 million", and does not restate it.
    """
    if {first.hedge, second.hedge} in ({"over", "under"}, {"over", "nearly"}):
        return first.value != second.value and _rounds(first, second) and _rounds(second, first)
    return _rounds(first, second) or _rounds(second, first)


def roughly(share: float) -> Likeness:
    """Return it for "doubled" or "halved", of which this share came about."""
    return Likeness(
        sum(low <= share <= high for low, high in (MULTIPLE_AGREES, MULTIPLE_CLOSE)) - 1
    )


def _rounds(rough: Quantity, other: Quantity) -> bool:
    low, high = bounds(rough)
    reach = (NEARLY if rough.hedge == "nearly" else ROUGH) * abs(rough.value) + 1e-9
    near = rough.value - reach <= other.value <= (rough.highest or rough.value) + reach
    return near and low <= other.value <= high


def _roundness(size: float, step: float) -> float:
    """Return the worth of its last digit that is not zero."""
    while 0 < step < size and round(size / step) % 10 == 0:
        step *= 10
    return step
