"""What its row and column say of each figure of a table."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import repeat
from typing import NamedTuple

from claimsift.languages import places
from claimsift.languages.statistics import listed
from claimsift.languages.terms import folded
from claimsift.languages.tokens import tokens_of
from claimsift.reading.statistics import cells
from claimsift.reading.statistics.cells import Cell, is_total, label_in, purpose_of
from claimsift.reading.statistics.columns import CODE, purpose
from claimsift.reading.statistics.periods import When, together, when_in, whens_in
from claimsift.reading.statistics.problems import Problems
from claimsift.reading.statistics.table import Column, Table
from claimsift.reading.statistics.units import unit_in

_YEAR = re.compile(r"(?<![\d/–-])(?:19|20)\d\d(?![\d/–=-]| =)")
_KEYED = re.compile(r"(\w+)(?: \(.*\))?: (.+)")
_LONGEST_STRAY = 40
"""Longer text among the figures is a note."""


class About(NamedTuple):
    """What a row, a column or both say of their figures."""

    names: tuple[str, ...] = ()
    groups: tuple[str, ...] = ()
    units: tuple[str, ...] = ()
    place: str = ""
    code: str = ""
    scale: float | None = None
    kind: str = ""


_Parts = tuple[When, ...] | None
Observation = tuple[When, float, str]
"""With the name of its cell."""
Values = dict[About, list[Observation]]


def values_of(table: Table, problems: Problems) -> Values:
    """Every cell of a column of values is in here, is a mark for none, or is in `problems`."""
    valued = table.having("value")
    notation = cells.notation_of((c for column in valued for c in column.cells), table.semicolons)
    if notation.doubted:
        problems.doubt_notation(notation)
    abouts, of_rows = _abouts_of_rows(table)
    positions: dict[_Parts, int] = {}
    whens = [positions.setdefault(parts, len(positions)) for parts in _whens_of_rows(table)]
    distinct, last_actual = tuple(positions), _last_actual_years(table)
    values: Values = defaultdict(list)
    for column in table.having("unheaded"):
        for line, cell in zip(table.rows, column.cells, strict=True):
            if cells.is_number(cell):
                problems.leave("no heading", f"{column.prefix}{line}", cell)
    for column in valued:
        its, whole = _of_column(column), _periods_under(column, distinct)
        both = [_both(about, its) for about in abouts]
        found: list[list[Observation]] = [[] for _ in abouts]
        flags = column.flags or repeat("")
        rows = zip(table.rows, column.cells, of_rows, whens, last_actual, flags, strict=False)
        for line, cell, about, parts, last, flag in rows:
            if cell == "" or cell == table.missing:
                continue
            figure, when = cells.figure_in(cell, notation.decimal_commas), whole[parts]
            name = f"{column.prefix}{line}"
            if figure is None:
                if when and not cells.is_missing(cell) and len(str(cell)) <= _LONGEST_STRAY:
                    problems.leave("no number", name, cell)
            elif when is None:
                problems.leave("no period", *_instead_of_a_period(table, line, name, cell))
            else:
                value, is_percent, is_forecast = figure
                later = last and (when.year or 0) > last
                if is_forecast or later or (flag and cells.flags_forecast(flag)):
                    when = when._replace(projected=True)
                into = values[_in_percent(both[about])] if is_percent else found[about]
                into.append((when, value, name))
        for about_both, observations in zip(both, found, strict=True):
            if observations:
                values[about_both] += observations
    return values


def _instead_of_a_period(table: Table, line: int, name: str, cell: Cell) -> tuple[str, Cell]:
    """Return the cell that should date a figure, or else the figure's own."""
    for column in table.having("period")[:1]:
        written = column.cells[bisect_left(table.rows, line)]
        if column.prefix and written != "" and not when_in(written):
            return f"{column.prefix}{line}", written
    return name, cell


def _periods_under(column: Column, rows: tuple[_Parts, ...]) -> Sequence[When | None]:
    """Return the whole period of each of the rows' distinct parts."""
    projected = any(map(cells.speaks_of_projections, column.headings))
    return _whole_periods(rows, (*column.when, When(projected=projected)))


@lru_cache(maxsize=4)
def _whole_periods(rows: tuple[_Parts, ...], column: tuple[When, ...]) -> list[When | None]:
    return [None if parts is None else together((*parts, *column)) for parts in rows]


def _in_percent(about: About) -> About:
    return about._replace(units=("%", *about.units))


def _both(row: About, column: About) -> About:
    return row._replace(
        names=tuple(dict.fromkeys((*row.names, *column.names))),
        units=row.units + column.units,
        place=row.place or column.place,
        kind=row.kind or column.kind,
    )


def _of_column(column: Column) -> About:
    labels = [each for each in column.headings if not _is_a_status(each)]
    place = next((label for label in labels if places.code_of(label)), "")
    units = [label for label in labels if _is_only_a_unit(label)]
    names = _telling(label for label in labels if label not in (place, *units))
    return About(names, (), (*units, *column.units), place, kind=column.kind)


def _is_a_status(label: str) -> bool:
    """As "Actual" and "Projections" are, over the years that they cover."""
    one_word = label.strip("()").isalpha()
    passed = cells.spelling_of(label) in listed("table", "statuses")
    return passed or (one_word and cells.speaks_of_projections(label))


def _is_only_a_unit(label: str) -> bool:
    return len(tokens_of(label.strip("()[] "))) == 1 and any(unit_in(label))


def _whens_of_rows(table: Table) -> list[_Parts]:
    """None for a row with something other than a period where one should be."""
    dated, flags = table.having("period"), table.having("flag", "label")
    parts: list[Sequence[When | None]] = [_whens_down(column, len(dated)) for column in dated]
    for column in flags:
        is_forecast = cells.flags_forecast if column.role == "flag" else cells.speaks_of_projections
        if marked := {cell for cell in set(column.cells) if is_forecast(cell)}:
            parts.append([When(projected=cell in marked) for cell in column.cells])
    if not dated and not any(column.when for column in table.columns):
        years = set(_YEAR.findall(" ".join(table.titles)))
        parts += [[When(int(years.pop()))] * len(table.rows)] if len(years) == 1 else []
    rows = zip(*parts, strict=True) if parts else repeat((), len(table.rows))
    return [None if None in row else row for row in rows]


def _whens_down(column: Column, columns: int) -> list[When | None]:
    read = whens_in(set(column.cells) - {""}, purpose(column)) | {"": When()}
    whens = [read[cell] for cell in column.cells]
    if columns == 1 and len({bool(when.year) for when in read.values() if when and any(when)}) > 1:
        # As in "2023 Jan", "Feb", "Mar". A row that is out of order has a year that was not given.
        for at, when in enumerate(whens[1:], 1):
            above = whens[at - 1]
            if above and when and when.month and not when.year and when.month > (above.month or 0):
                whens[at] = when._replace(year=above.year)
    return whens


def _last_actual_years(table: Table) -> Iterable[int | None]:
    for column in table.having("last actual"):
        read = whens_in(set(column.cells), None)
        return [(when := read[cell]) and when.year for cell in column.cells]
    return repeat(None)


def _abouts_of_rows(table: Table) -> tuple[list[About], list[int]]:
    """Return what the rows say, and for each row the position of its own among those."""
    roles = "place", "label", "group", "code", "unit", "scale", "power", "kind"
    columns = [c for c in table.having(*roles) if c.role != "code" or _is_of_places(c)]  # type: ignore[arg-type]
    # Of a continent and a country, the finest comes last and is the row's place.
    columns.sort(key=lambda column: len(set(column.cells)) if column.role == "place" else 0)
    rows = zip(*(c.cells for c in columns), strict=True) if columns else repeat((), len(table.rows))
    positions: dict[tuple[Cell, ...], int] = {}
    of_rows = [positions.setdefault(row, len(positions)) for row in rows]
    units = {label_in(cell) for column in table.having("unit") for cell in set(column.cells)}
    told_apart = len({unit_in(unit, True) for unit in units - {""}}) < len(units - {""})
    spellings: dict[str, str] = {}

    def respelt(name: str) -> str:
        """A label may be typed with other capitals, or with a full stop."""
        return spellings.setdefault(folded(name).rstrip("."), name)

    abouts = (_of_row(columns, row, table.labels, told_apart) for row in positions)
    return [each._replace(names=tuple(map(respelt, each.names))) for each in abouts], of_rows


def _is_of_places(column: Column) -> bool:
    """Whether its codes are those of ISO for countries, as other letters may seem to be."""
    written = {label_in(cell) for cell in column.cells} - {""}
    three = [code for code in written if len(code.removeprefix("OWID_")) == 3]
    return sum(bool(places.code_of("", code)) for code in three) > len(written) / 2


def _of_row(columns: list[Column], row: tuple[Cell, ...], shared: list[str], apart: bool) -> About:
    """With `apart`, some of the table's units differ in nothing but their words."""
    by_role = defaultdict(list)
    for column, cell in zip(columns, row, strict=True):
        keyed = _KEYED.fullmatch(label := label_in(cell))
        if keyed and purpose_of(keyed[1]) == "group":
            # As the ILO writes them: "Sex: Total" and "Age (Youth, adults): 15+".
            by_role["group"].append(f"{keyed[1]} " * keyed[2][0].isdigit() + keyed[2])
        elif label:
            numbered = column.role == "group" and column.headings and cells.is_number(cell)
            by_role[column.role].append(f"{column.headings[-1]} {label}" if numbered else label)
    names = [name for name in (*shared, *by_role["label"]) if not _is_a_status(name)]
    named = [place for place in by_role["place"] if not is_total(place)]
    if not by_role["place"] and (place := next(filter(places.code_of, names), None)):
        names, named = [name for name in names if name != place], [place]
    words = named[-1].split() if named else []
    while words and is_total(words[-1]):
        words.pop()
    units = by_role["unit"]
    names += (f"({unit})" for unit in units if apart or len(tokens_of(unit)) > 1)
    powers = (10.0 ** int(p) for p in by_role["power"] if re.fullmatch(r"-?\d\d?", p))
    scales = (unit_in(scale, True).scale for scale in by_role["scale"])
    return About(
        names=_telling(names),
        groups=_telling(by_role["group"]),
        units=tuple(units),
        place=" ".join(words),
        code="".join(by_role["code"][:1]),
        scale=next(filter(None, (*powers, *scales)), None),
        kind="".join(by_role["kind"][:1]),
    )


def _telling(labels: Iterable[str]) -> tuple[str, ...]:
    said = (label if CODE.fullmatch(label) else label.replace("_", " ") for label in labels)
    return tuple(
        each for each in said if each and purpose_of(each) != "value" and not is_total(each)
    )
