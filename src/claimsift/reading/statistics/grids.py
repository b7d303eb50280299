"""A sheet that was laid out for people, with titles, merged cells and sections, as tables."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise, zip_longest

from claimsift.languages.places import code_of
from claimsift.reading.statistics import headers
from claimsift.reading.statistics.blocks import PERIODS, Block, Row, blocks_in
from claimsift.reading.statistics.cells import (
    Cell,
    is_number,
    key_in,
    label_in,
    purpose_of,
)
from claimsift.reading.statistics.columns import assign_roles, holds_numbers, purpose
from claimsift.reading.statistics.periods import when_in
from claimsift.reading.statistics.sheets import Sheet
from claimsift.reading.statistics.table import Column, Table

_LONGEST_SECTION = 120
_MERGED = ("period", "place", "label", "group")


def tables_in(sheet: Sheet) -> Iterator[Table]:
    preamble = headers.Preamble()
    for block in blocks_in(sheet):
        own, header = headers.split(block)
        # A table without a title of its own is under that of the one above.
        said = {part: text for part, text in vars(own).items() if text}
        preamble = own if own.titles else replace(preamble, **said)
        rows, sections = _rows_and_sections(block)
        grid = list(zip_longest(*(row.cells for row in rows), fillvalue=""))
        columns = [
            Column(role="value" if holds_numbers(cells) else "label", cells=cells, prefix=prefix)
            for at, cells in enumerate(grid)
            for prefix in [sheet.prefix(at)]
        ]
        headers.headed(header, columns)
        for part in _side_by_side([each for each in columns if any(c != "" for c in each.cells)]):
            yield Table(
                file=sheet.file,
                sheet=sheet.name,
                columns=_arranged(part, sections),
                rows=[row.line for row in rows],
                semicolons=sheet.delimiter == ";",
                **vars(preamble),
            )


def _rows_and_sections(block: Block) -> tuple[list[Row], list[tuple[Cell, ...]]]:
    """Return the rows of several cells, and for each the lone cells that last stood above it."""
    rows, sections, lone = [], [], list[Cell]()
    current: tuple[Cell, ...] = ()
    for row in block.body:
        if len(row.cells) - row.cells.count("") == 1:
            cell = row.cells[at := row.filled[0]]
            if at not in block.figures or not is_number(cell):
                lone += [cell] * _may_name_a_section(cell)
                continue
        if lone:
            # Fewer names than before are the innermost ones.
            current, lone = (*current[: -len(lone)], *lone)[-3:], []
        rows.append(row)
        sections.append(current)
    while len(rows) > 1 and _is_a_footnote(rows[-1], block):
        del rows[-1], sections[-1]
    return rows, sections


def _may_name_a_section(cell: Cell) -> bool:
    is_a_note = key_in(str(cell).partition(":")[0])
    return not is_a_note and purpose_of(cell) != "place" and len(str(cell)) <= _LONGEST_SECTION


def _is_a_footnote(row: Row, block: Block) -> bool:
    """Its mark may be a number."""
    mark, *others = row.filled
    figures = [mark] * (mark in block.figures) + others
    return not any(is_number(row.cells[at]) for at in figures)


def _side_by_side(columns: list[Column]) -> list[list[Column]]:
    """Another table begins where the first column's heading comes again."""
    starts = [
        at
        for at, column in enumerate(columns)
        if not at or (purpose(column) not in (None, "value") and _same(column, columns[0]))
    ]
    return [columns[a:b] for a, b in zip(starts, [*starts[1:], None], strict=False)]


def _same(first: Column, second: Column) -> bool:
    return first.headings[-1:] == second.headings[-1:] and not first.when


def _arranged(columns: list[Column], sections: list[tuple[Cell, ...]]) -> list[Column]:
    _fill_merged([column for column in columns if _may_be_merged(column)])
    columns = [*_of_sections(sections, columns), *columns]
    assign_roles(columns)
    values = [column for column in columns if column.role == "value"]
    seen = set()
    for column in (column for column in values if column.headings and not column.when):
        if (heading := (column.headings, column.units)) in seen:
            column.headings += (f"(column {column.prefix.rpartition('!')[2]})",)
        seen.add(heading)
    for before, column in pairwise(columns):
        if column.role == "flag" and before.role == "value" and len(values) > 1:
            before.flags, column.role = column.cells, "nothing"
    return columns


def _may_be_merged(column: Column) -> bool:
    said = purpose(column)
    if column.role == "value":
        return said in PERIODS and not column.when
    return said is None or said in (*_MERGED, *PERIODS)


def _fill_merged(stubs: list[Column]) -> None:
    """A merged label is stored in its first row alone. It covers those with a label beside it."""
    begun: set[int] = set()
    for at, column in enumerate(stubs):
        cells = list(column.cells)
        is_year = purpose(column) in ("period", "fiscal year")
        for row in (row for row, cell in enumerate(cells) if cell == "" and row):
            if (is_year or row not in begun) and any(c.cells[row] != "" for c in stubs[at + 1 :]):
                cells[row] = cells[row - 1]
        if at + 1 < len(stubs):
            begun.update(row for row, cell in enumerate(column.cells) if cell != "")
        column.cells = cells


def _of_sections(sections: list[tuple[Cell, ...]], columns: list[Column]) -> Iterator[Column]:
    """A place or a period alone on its line only lacks figures, unless the rows under it recur."""
    stubs = [column.cells for column in columns if _may_be_merged(column)]
    labels = list(zip(*stubs, strict=True)) if any(sections) else []
    recur = len(set(labels)) < len(labels)
    first = next(iter(columns))
    of_places = purpose(first) == "place" or any(code_of(label_in(c)) for c in first.cells[:20])
    for cells in zip_longest(*sections, fillvalue=""):
        names = {cell for cell in cells if cell != ""}
        if all(map(when_in, names)):
            if not any((when := when_in(cell)) and when.year for cell in first.cells[:20]):
                yield Column(role="label", cells=cells)
        elif recur or not of_places:
            yield Column(role="label", cells=["" if when_in(cell) else cell for cell in cells])
