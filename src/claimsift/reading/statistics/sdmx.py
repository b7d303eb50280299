"""SDMX-CSV, as Eurostat, the OECD and central banks publish it, and Eurostat's TSV."""

import re
from collections.abc import Sequence
from itertools import zip_longest
from typing import cast

from claimsift.languages.statistics import meanings
from claimsift.languages.terms import folded
from claimsift.reading.statistics.cells import Cell, purpose_of
from claimsift.reading.statistics.columns import tell_rows_apart
from claimsift.reading.statistics.periods import when_in
from claimsift.reading.statistics.sheets import Sheet
from claimsift.reading.statistics.table import Column, Role, Table

_HEADER_WITHIN = 10
_CORNER = re.compile(r"\w+(?:,\w+)+\\\w+|\w+\\time\w*", re.IGNORECASE)
_CODE_AND_NAME = re.compile(r"([\w@$.-]+): ?(.*)", re.DOTALL)
_OPENING = ("dataflow", "structure", "structure_id", "structure_name", "action", "series_key")
_OF_THE_MESSAGE = (*_OPENING, "key", "freq")
_TITLES = ("structure_name", "title")
_ATTRIBUTES = ("unit", "power", "flag")
_NO_BREAKDOWN = ("_z", "_t", "total")


def table_in(sheet: Sheet) -> Table | None:
    """Return None unless the sheet is in one of these formats."""
    top = enumerate(sheet.rows[:_HEADER_WITHIN], 1)
    if not (first := next((line for line, row in top if _is_header(row)), None)):
        return None
    lines = [line for line, row in enumerate(sheet.rows, 1) if line >= first and any(row)]
    header = [str(cell) for cell in sheet.rows[first - 1]]
    if len(lines) < 2:
        return None
    grid = list(zip_longest(header, *(sheet.rows[line - 1] for line in lines[1:]), fillvalue=""))
    table = Table(file=sheet.file, sheet=sheet.name, columns=[], rows=lines[1:])
    if _CORNER.fullmatch(header[0]):
        _from_tsv(table, grid, sheet)
    else:
        _from_csv(table, [cells[1:] for cells in grid], header, sheet)
    tell_rows_apart(table.columns)
    return table


def _is_header(row: list[Cell]) -> bool:
    is_tsv = row and _CORNER.fullmatch(str(row[0]))
    return bool(is_tsv) or {"time_period", "obs_value"} <= set(map(_name_in, row))


def _name_in(heading: Cell) -> str:
    return str(heading).partition(":")[0].lower().replace(" ", "_")


def dimension(name: str, codes: Sequence[Cell], labels: Sequence[Cell] = ()) -> Column:
    """Return the column of a dimension, with words in place of the codes that are known."""
    name = name.lower()
    said = "unit" if name.startswith("unit_m") and name != "unit_mult" else purpose_of(name)
    role = cast(Role, said if said in ("period", "place", "group", *_ATTRIBUTES) else "label")
    if role in ("period", "power", "flag"):
        return Column(role=role, cells=codes, headings=(name,))
    known = meanings("codes", "unit" if role == "unit" else name)
    pairs = list(zip(codes, labels or codes, strict=True))
    shared = role == "label" and len(set(codes)) == 1

    def written(code: str, label: str) -> str:
        meaning = known.get(plain := folded(code).rstrip("."), "")
        if plain in _NO_BREAKDOWN or (meaning and role != "unit"):
            return meaning
        if label != code or " " in code:
            return label or code
        # A code that all the rows share tells none apart, and goes in brackets.
        is_opaque = shared and code.isupper()
        return meaning or (f"({code})" if is_opaque else code)

    words = {pair: written(*map(str, pair)) for pair in set(pairs)}
    return Column(role=role, cells=[words[pair] for pair in pairs], headings=(name,))


def _from_csv(table: Table, grid: list[tuple[Cell, ...]], header: list[str], sheet: Sheet) -> None:
    """The dimensions come before the value and its attributes after. Names may be beside codes."""
    names = list(map(_name_in, header))
    value, paired_from = names.index("obs_value"), len(names)
    if "structure_name" in names:
        paired_from = next(at for at, name in enumerate(names) if name not in _OPENING)
    for at, (name, cells) in enumerate(zip(names, grid, strict=False)):
        if at > paired_from and (at - paired_from) % 2:
            continue
        paired = paired_from <= at < len(grid) - 1
        codes, labels = (cells, grid[at + 1]) if paired else _apart(cells)
        if at == value:
            table.columns.append(Column(role="value", cells=cells, prefix=sheet.prefix(at)))
        elif name in _TITLES and len(titles := {*map(str, cells)} - {""}) == 1:
            table.titles = [*titles]
        elif name == "title":
            table.columns.append(Column(role="label", cells=cells, headings=("series",)))
        elif name == "dataflow" and labels[0] != codes[0]:
            table.titles = [str(labels[0])]
        elif name not in _OF_THE_MESSAGE and purpose_of(name) != "nothing":
            column = dimension(name, codes, labels)
            if purpose_of(name) == "code" or (at > value and column.role not in _ATTRIBUTES):
                column.role = column.role if column.role == "period" else "code"
            table.columns.append(column)
    table.semicolons = sheet.delimiter == ";"


def _apart(cells: Sequence[Cell]) -> tuple[Sequence[Cell], Sequence[Cell]]:
    """Return the codes and the names of cells such as "AT: Austria"."""
    found = {
        cell: re.fullmatch(r"(.*\)): (.*)", str(cell)) or _CODE_AND_NAME.fullmatch(str(cell))
        for cell in set(cells) - {""}
    }
    parts = {cell: each.groups() for cell, each in found.items() if each}
    if len(parts) < len(found) or any(each[0].endswith(")") for each in found.values() if each):
        return cells, cells
    codes, labels = ([parts.get(cell, ("", ""))[at] for cell in cells] for at in (0, 1))
    return codes, labels


def _from_tsv(table: Table, grid: list[tuple[Cell, ...]], sheet: Sheet) -> None:
    """The first column holds all the codes, and its heading ends in the dimension across."""
    down, _, across = str(grid[0][0]).partition("\\")
    codes = zip_longest(*(str(cell).split(",") for cell in grid[0][1:]), fillvalue="")
    for name, cells in zip(down.split(","), codes, strict=False):
        if name.lower() not in _OF_THE_MESSAGE:
            table.columns.append(dimension(name, cells))
    headings = dimension(across, [cells[0] for cells in grid[1:]])
    for at, (heading, figures) in enumerate(zip(headings.cells, grid[1:], strict=True), 1):
        column = Column(role="value", cells=figures[1:], prefix=sheet.prefix(at))
        if headings.role == "period":
            column.when = tuple(filter(None, [when_in(heading)]))
        else:
            column.headings = (str(heading),)
        table.columns.append(column)
