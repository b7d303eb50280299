"""Where each table of a sheet begins and ends.

A figure may look like a year, so a row of such numbers is judged by the columns that it is in.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from claimsift.reading.statistics.cells import (
    Cell,
    digits_in,
    is_missing,
    is_number,
    key_in,
    purpose_of,
)
from claimsift.reading.statistics.periods import is_a_date, when_in
from claimsift.reading.statistics.sheets import Sheet

PERIODS = ("period", "fiscal year", "quarter", "month", "week", "day", "change")
"""The purposes of a column of periods."""
MOST_HEADER_ROWS = 12
_ROWS_LOOKED_AT = 30


class Row(NamedTuple):
    line: int
    cells: list[Cell]

    @property
    def filled(self) -> list[int]:
        return [at for at, cell in enumerate(self.cells) if cell != ""]

    @property
    def key(self) -> str | None:
        """What the row tells, if it is a key with its values, as "Release date" is at the ONS."""
        first, *others = (cell for cell in self.cells if cell != "")
        if not (key := key_in(first)):
            return None
        # A header may open with a column called Unit or Source.
        years = {when for cell in others if (when := when_in(cell)) and when.year and not when.day}
        telling = len(years) + sum(map(_names_a_column, set(others)))
        return None if len(set(others)) > 1 and telling > len(others) / 20 else key

    def at(self, column: int) -> Cell:
        return self.cells[column] if column < len(self.cells) else ""


class Block(NamedTuple):
    """One table. A sheet may hold several, one under the other."""

    above: list[Row]
    """Titles and headings."""
    body: list[Row]
    """With the notes under it."""
    figures: frozenset[int]
    """The columns in which its first rows have numbers."""


def blocks_in(sheet: Sheet) -> Iterator[Block]:
    rows = [
        Row(line, cells) for line, cells in enumerate(sheet.rows, 1) if cells.count("") < len(cells)
    ]
    start = 0
    while (first := _first_figures(rows, start)) is not None:
        sample = [row for row in rows[first : first + _ROWS_LOOKED_AT] if _numbers(row)]
        header = _headers(rows[max(start, first - MOST_HEADER_ROWS) : first])
        dated = _period_columns(header, sample)
        figures = frozenset(at for row in sample for at in _numbers(row)) - dated
        end = _end(rows, first, header, dated, figures)
        # The first rows may have no figures, or may be the names of sections.
        while header and first - 1 > start and not _heads(rows[first - 1], dated, figures):
            first -= 1
        yield Block(rows[start:first], rows[first:end], figures)
        start = end


def _numbers(row: Row) -> list[int]:
    return [at for at, cell in enumerate(row.cells) if cell != "" and is_number(cell)]


def _names_a_column(cell: Cell) -> bool:
    return purpose_of(cell) in ("place", "label", "group", *PERIODS)


def _headers(above: Sequence[Row]) -> list[Row]:
    """Those that may head a column of figures, as a title in the first column does not."""
    return [row for row in above if row.filled[-1] > 0 and row.key != "nothing"]


def _first_figures(rows: list[Row], start: int) -> int | None:
    for at in range(start, len(rows)):
        row = rows[at]
        if not (numbers := _numbers(row)) or len(row.filled) < 2 or row.key:
            continue
        header = _headers(rows[max(start, at - MOST_HEADER_ROWS) : at])
        below = rows[at + 1 : at + _ROWS_LOOKED_AT]
        # A long header may have a number that is no year, such as that of a column.
        are_years = sum(bool(when_in(row.cells[n])) for n in numbers) >= 0.8 * len(numbers)
        if not header:
            # A table may have no headings at all, if its periods run down from its first row.
            if not are_years and _period_columns([], [row, *below]):
                return at
        elif not _counts_columns(row, numbers) and (
            not are_years or _only_looks_like_years(row, numbers, header, below)
        ):
            return at
    return None


def _counts_columns(row: Row, numbers: list[int]) -> bool:
    """Whether it numbers the columns, or the quarters or months under each year."""
    written = [digits_in(row.cells[at]) for at in numbers]
    if (
        len(written) < 3 + bool(numbers[0])
        or written[0] != "1"
        or not all(map(str.isdecimal, written))
    ):
        return False
    stub = row.cells[: numbers[0]]
    unlabelled = all(cell == "" or _names_a_column(cell) for cell in stub)
    return unlabelled and all(b in (a + 1, 1) and a != b for a, b in pairwise(map(int, written)))


def _only_looks_like_years(
    row: Row, numbers: list[int], header: list[Row], below: list[Row]
) -> bool:
    """Whether its columns have their headings already, and the table has its periods."""
    headings = {at: [each.at(at) for each in header if each.at(at) != ""] for at in numbers}
    if any((when := when_in(cell)) and when.year for its in headings.values() for cell in its):
        return True
    # GEO is a heading, and under one it is Georgia.
    has_periods = any(purpose_of(cell) in PERIODS for cell in header[-1].cells)
    if any(map(_names_a_column, row.cells)) and not has_periods:
        return False
    below = [each for each in below if _numbers(each) and len(each.filled) > 1]
    unlabelled = below and row.filled[0] > below[0].filled[0]
    headed = all(its or at == row.filled[0] for at, its in headings.items())
    return headed and not unlabelled and bool(_period_columns(header, [row, *below]))


def _period_columns(header: list[Row], sample: list[Row]) -> frozenset[int]:
    """Those in which the periods run down, as far as the first rows show."""
    if any((when := when_in(c)) and when.year for row in header[-3:] for c in row.cells[1:]):
        # With years as headings, what looks like a year under them is a figure.
        return frozenset()
    named, unnamed = set(), []
    for at in sample[0].filled:
        written = [cell for row in sample if (cell := row.at(at)) != ""]
        dates = sum(map(is_a_date, written))
        if any(purpose_of(row.at(at)) in PERIODS for row in header[-3:]):
            named |= {at} if dates > len(written) / 3 or not all(map(is_number, written)) else set()
        elif is_a_date(written[0]) and dates > 0.6 * len(written):
            unnamed.append(at)
    return frozenset(named or unnamed[:1])


def _heads(row: Row, dated: frozenset[int], figures: frozenset[int]) -> bool:
    if row.key or any(is_a_date(row.at(at)) for at in dated):
        return bool(row.key)
    first, *others = row.filled
    if others:
        return any(not is_missing(row.at(at)) for at in figures | dated)
    return first > max(figures, default=0) or (first > 0 and figures == {first})


def _end(
    rows: list[Row], first: int, header: list[Row], dated: frozenset[int], figures: frozenset[int]
) -> int:
    """Return the position of the next table's first title or heading."""
    last, telling = first, min(dated) if dated else max(figures, default=0)
    for at in range(first + 1, len(rows)):
        row, apart = rows[at], rows[at].line > rows[last].line + 1
        cell = row.at(telling)
        is_plain = when_in(cell) if dated else is_number(cell) and not _is_year(cell)
        if is_plain and not apart:
            last = at
        elif _is_another_header(row, (header or [Row(0, [])])[-1], dated, figures, apart):
            # Blank lines part the notes under one table from the title of the next.
            gaps = (n for n in range(last + 1, at + 1) if rows[n].line > rows[n - 1].line + 1)
            return next(gaps, last + 1)
        elif len(row.filled) > 1 and _numbers(row):
            last = at
    return len(rows)


def _is_year(cell: Cell) -> bool:
    return str(cell)[:1] in "12١٢" and when_in(cell) is not None


def _is_another_header(
    row: Row, header: Row, dated: frozenset[int], figures: frozenset[int], apart: bool
) -> bool:
    """`apart` is whether a blank line or a title parts it from the last figures."""
    numbers = _numbers(row)
    if len(row.filled) < 2 or not all(_is_year(row.cells[at]) for at in numbers):
        return False
    written = [row.cells[at] for at in row.filled if at in figures or at > max(figures, default=0)]
    if not (written := [cell for cell in written if not is_missing(cell)]) or row.key:
        return False
    is_dated = any(is_a_date(row.at(at)) for at in dated)
    named = any(map(_names_a_column, row.cells))
    if not numbers:
        periods = sum(map(is_a_date, written)) > len(written) / 2
        undated = bool(dated) and apart and row.at(min(dated)) == ""
        return not is_dated and (named or periods or undated)
    years = [when.year or 0 for at in numbers if (when := when_in(row.cells[at]))]
    in_a_run = {b - a for a, b in pairwise(years)} in ({1}, {-1})
    if is_dated:
        return apart and named and in_a_run
    stub = {*row.filled, *header.filled} - figures - {*numbers}
    same_stub = all(row.at(at) == header.at(at) for at in stub)
    same_years = all(row.cells[at] == header.at(at) for at in numbers)
    if not apart:
        return same_stub and same_years
    return (
        same_stub
        or (named and (in_a_run or len(years) == 1))
        or (in_a_run and (bool(dated) or len(years) > 3))
    )
