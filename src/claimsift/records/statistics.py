"""Series from tables, and what they say of a claim."""

from dataclasses import dataclass
from typing import Literal

from claimsift.records.claims import StanceName

Frequency = Literal["year", "fiscal year", "quarter", "month", "day"]


@dataclass(frozen=True, slots=True)
class Point:
    period: str
    """Such as 2024, 2023/24, 2024-Q3, 2024-07 or 2024-07-15."""
    value: float
    """In whole units: a table's thousands or millions are multiplied out."""
    cell: str


@dataclass(frozen=True, kw_only=True)
class Measure:
    """What a table counts, in its own words."""

    title: str
    name: str
    """The headings and labels of its values. Empty if the title says it all."""
    unit: str
    """"%", a currency, "per 100,000", or empty."""
    scale: float | None = None
    """What the cells were multiplied by, if the table said."""


@dataclass(frozen=True, kw_only=True)
class Series:
    measure: Measure
    place: str | None
    place_key: str
    """An ISO 3166 code, or the folded name of any other place."""
    frequency: Frequency
    points: tuple[Point, ...]
    source: str = ""
    key: str = ""
    """It stays the same when the table is added again with new values."""
    url: str | None = None


@dataclass(frozen=True, kw_only=True)
class Understood:
    """How one measure of a table was read."""

    series: str
    unit: str
    scale: float | None
    places: int
    place: str | None
    """The first of them."""
    frequency: Frequency
    first: str
    last: str


@dataclass(frozen=True, kw_only=True)
class SeriesFound:
    key: str
    series: str
    source: str
    place: str | None
    unit: str
    frequency: Frequency
    first: str
    last: str


@dataclass(frozen=True, kw_only=True)
class Statistic:
    text: str
    """The calculation, and what to beware of."""
    source: str
    series: str
    place: str | None
    unit: str
    points: tuple[Point, ...]
    """The values that the calculation used."""
    claimed: float | None
    found: float | None
    stance: StanceName
    """The table's. It is neutral where no calculation is safe."""
    compared: str = ""
    """What `claimed` and `found` are in: `unit`, "% change", "points", "times", "years",
    "periods" or "rank"."""
    claimed_as_text: str = ""
    found_as_text: str = ""
    chart: tuple[Point, ...] = ()
    """The series around those values."""
    key: str = ""
    language: str = "en"
    chosen: bool = False
    """A person chose the series or the periods."""
    url: str | None = None
    """Where the table was fetched from."""


@dataclass(frozen=True, kw_only=True)
class Choice:
    """The series and periods that a person wants a claim worked out with."""

    series: str
    """Its key."""
    period: str | None = None
    start: str | None = None
    """For a change or a record, the period that it is measured from."""
