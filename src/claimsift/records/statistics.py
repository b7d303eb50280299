"""Series from tables, and what they say of a claim."""

from dataclasses import dataclass
from typing import Literal

from claimsift.records.claims import StanceName

Frequency = Literal[
    "change",
    "day",
    "week",
    "month",
    "quarter",
    "three months",
    "half year",
    "twelve months",
    "fiscal year",
    "year",
]
"""From fine to coarse. A value of a series by "change" holds from its day until the next one."""
DAILY: tuple[Frequency, ...] = ("change", "day", "week")
YEARLY: tuple[Frequency, ...] = ("twelve months", "fiscal year", "year")

MeasureKind = Literal["stock", "flow", "rate", "index"]
"""It decides how periods combine. A flow adds up, and a rate or an index is averaged. A stock is
its last value or its mean. A price, and a flow at an annual rate, count as rates."""


@dataclass(frozen=True, slots=True)
class Point:
    period: str
    """Such as 2024, 2023/24, 2024-Q3, 2024-07, 2024-W28, 2024-07-15 or 2024-07/2024-09."""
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
    kind: MeasureKind | None = None

    @property
    def label(self) -> str:
        """Its name, after its title if the name is only an aside."""
        return f"{self.title} {self.name}".strip() if self.name[:1] in "(" else self.name

    @property
    def described(self) -> str:
        """All its words, its own before its table's."""
        return self.label if self.name[:1] in "(" else f"{self.name} – {self.title}".strip(" –")


@dataclass(frozen=True, kw_only=True)
class MeasureCorrection:
    """What a person says of a measure. With None, a part stays as it was read."""

    kind: MeasureKind | None = None
    unit: str | None = None
    scale: float | None = None
    projected_from: str | None = None
    """The first period that is a projection, or "none"."""


@dataclass(frozen=True, kw_only=True)
class Series:
    measure: Measure
    place: str | None
    place_key: str
    """An ISO 3166 code, or the folded name of any other place."""
    frequency: Frequency
    points: tuple[Point, ...]
    projected: frozenset[str] = frozenset()
    """The periods whose values are projections."""
    outdated: bool = False
    """Its table was read by a version that could lose rows, and has not been added again."""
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
    kind: MeasureKind | None = None
    projected_from: str | None = None
    number: int = 0
    """Of the measure in its table, from 1."""
    correction: MeasureCorrection | None = None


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
    about: str = ""
    """The claim's words that it is about, if the claim has several results."""
    compared: str = ""
    """What `claimed` and `found` are in: `unit`, "% change", "points", "times", "years",
    "periods" or "rank"."""
    claimed_as_text: str = ""
    found_as_text: str = ""
    chart: tuple[Point, ...] = ()
    """The series around those values."""
    projected: tuple[str, ...] = ()
    """The periods of the chart whose values are projections."""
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
