"""What a sentence asserts."""

from dataclasses import dataclass
from typing import Literal

from claimsift.records.spans import Span, span_of

Mode = Literal["stated", "promised", "reported", "denied", "asked"]
Kind = Literal["level", "change", "record", "comparison", "average", "total", "streak", "other"]
Direction = Literal["up", "down"]
Hedge = Literal["about", "nearly", "over", "under"]
Flag = Literal["rank", "past", "ongoing", "reached", "peak", "pace", "annual"]


@dataclass(frozen=True, kw_only=True)
class Parts:
    """An assertion in the sentence's own words, as a model or a person marks it."""

    start: int = 0
    end: int = 0
    anchor: int = 0
    """Where its figure begins, or else its predicate."""
    mode: Mode = "stated"
    kind: Kind = "other"
    direction: Direction | None = None
    flags: tuple[Flag, ...] = ()
    figure: str = ""
    predicate: str = ""
    baseline: str = ""
    measure: str = ""
    group: str = ""
    actor: str = ""
    place: str = ""
    period: str = ""
    since: str = ""
    against: str = ""
    confidence: float = 1.0
    """The model's probability for the least sure of its mode, kind and direction."""


@dataclass(frozen=True, kw_only=True)
class Quantity:
    value: float
    highest: float | None = None
    """Of a range, whose lower end is `value`."""
    unit: str = ""
    """"percent", "points", "times", a currency, or nothing for a count."""
    per: str = ""
    """The words that follow the unit, such as "a year", "of GDP" or "tonnes"."""
    hedge: Hedge | None = None
    step: float = 1
    """The worth of its last written digit."""
    text: str = ""


@dataclass(frozen=True, kw_only=True)
class Period:
    kind: Literal["dated", "term", "now", "length", "ever", "undated", "unknown"]
    """A "term" is one of office. "Last year" is "undated" without the day of speaking."""
    first: str | None = None
    last: str | None = None
    """Its first and last month, as YYYY-MM."""
    dates: str = ""
    """The same in short, such as 2024, 2024-Q3 or 2017-01/2021-01."""
    months: int = 0
    """Of a length, such as "in 40 years"."""
    part: Literal["whole", "end", "some"] = "whole"
    """How much of those months is meant."""
    fiscal: bool = False
    text: str = ""

    @property
    def span(self) -> Span | None:
        first, last = span_of(self.first or ""), span_of(self.last or "")
        return first and last and Span(first.first, last.end - first.first)


@dataclass(frozen=True, kw_only=True)
class Place:
    key: str | None
    """An ISO 3166 code, a group such as "G7", or a folded name. None if it is not clear which."""
    name: str = ""
    text: str = ""
    """Empty if the sentence does not name it."""


@dataclass(frozen=True, kw_only=True)
class Assertion:
    """One thing that a sentence says, with its words turned into numbers, dates and places."""

    start: int = 0
    end: int = 0
    mode: Mode = "stated"
    kind: Kind = "other"
    measure: str | None = None
    group: str | None = None
    """The words that narrow the measure."""
    actor: str | None = None
    """Whose doing it is. "I" and "we" are the speaker, if that is known."""
    place: Place | None = None
    period: Period | None = None
    since: Period | None = None
    figure: Quantity | None = None
    """The size of a change, unless it has a `baseline`: then the level that it ends at."""
    baseline: Quantity | None = None
    direction: Direction | None = None
    against: Place | None = None
    rank: int | None = None
    """Of a comparison with all its peers."""
    parts: Parts = Parts()
    """The words that it was read from."""

    @property
    def span(self) -> Span | None:
        return self.period.span if self.period else None

    @property
    def topic(self) -> str:
        """Its group and its measure, as they were said."""
        return " ".join(filter(None, (self.group, self.measure)))

    @property
    def sign(self) -> int:
        return (self.direction == "up") - (self.direction == "down")

    @property
    def gives_a_level(self) -> bool:
        """Whether its figure is an amount, and not a difference or a ratio."""
        return self.kind not in ("change", "comparison") or self.baseline is not None
