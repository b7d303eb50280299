"""The form that every format is read into: columns, each with a role."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from claimsift.reading.statistics.cells import Cell
from claimsift.reading.statistics.periods import When

Role = Literal[
    "value", "period", "place", "label", "group", "code", "unit", "scale", "power", "kind", "flag",
    "last actual", "unheaded", "nothing",
]  # fmt: skip
"""A group, such as a sex or an age, narrows what a label names. A scale is in words, and a power
is one of ten. "Last actual" is the year after which a row's values are projections."""


@dataclass(kw_only=True)
class Column:
    role: Role
    cells: Sequence[Cell]
    headings: tuple[str, ...] = ()
    """From the top, without those that are periods."""
    prefix: str = ""
    """With a row's number, it names a cell."""
    when: tuple[When, ...] = ()
    units: tuple[str, ...] = ()
    kind: str = ""
    """The table's own word for a stock or a flow."""
    flags: Sequence[Cell] = ()
    """Those of a column of values that has its own."""


@dataclass(kw_only=True)
class Table:
    file: str
    columns: list[Column]
    rows: Sequence[int]
    """The number of each."""
    sheet: str = ""
    titles: list[str] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)
    """What is said above the table of all its figures, such as "Women"."""
    units: list[str] = field(default_factory=list)
    place: str = ""
    missing: str = ""
    """A number that stands for no value, such as -999."""
    semicolons: bool = False

    def having(self, *roles: Role) -> list[Column]:
        return [column for column in self.columns if column.role in roles]
