"""What each column of a table is for."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from claimsift.languages.places import code_of
from claimsift.reading.statistics.blocks import Block
from claimsift.reading.statistics.cells import is_missing, is_number, is_one_of, label_in, when_in
from claimsift.reading.statistics.sheets import Cell

Role = Literal["period", "place", "code", "unit", "label", "value", "nothing"]

ROWS_SAMPLED = 400


class Column(NamedTuple):
    role: Role
    headings: tuple[Cell, ...]
    cells: list[Cell]
    """A sample of those that hold something."""


def columns_of(block: Block) -> list[Column]:
    rows = [row.cells for row in block.body if any(map(is_number, row.cells[1:]))]
    sample = rows[:: len(rows) // ROWS_SAMPLED + 1]
    columns: list[Column] = []
    for place, headings in enumerate(_headings(block.header)):
        cells = [row[place] for row in sample if place < len(row) and not is_missing(row[place])]
        columns.append(Column(_role(headings, cells, columns), headings, cells))
    return columns


def _headings(header: list[list[Cell]]) -> list[tuple[Cell, ...]]:
    """A merged heading is stored in its first cell alone. It covers those with a heading below."""
    width = max(map(len, header))
    stacks = [[row[at] if at < len(row) else "" for row in header] for at in range(width + 1)]
    for at in range(1, width):
        for level in range(len(header)):
            if label_in(stacks[at][level]):
                break
            if any(map(label_in, stacks[at][level:])) and not is_one_of(
                stacks[at - 1][level], "periods"
            ):
                stacks[at][level] = stacks[at - 1][level] if at > 1 else ""
    return [tuple(filter(label_in, stack)) for stack in stacks[:width]]


def _role(headings: tuple[Cell, ...], cells: list[Cell], earlier: Sequence[Column]) -> Role:
    def headed(kind: str) -> bool:
        return any(is_one_of(heading, kind) for heading in headings)

    def share(found: Sequence[object]) -> float:
        return sum(map(bool, found)) / max(len(cells), 1)

    roles = {column.role for column in earlier}
    dated = any(map(when_in, headings))
    periods, numbers = share([when_in(c) for c in cells]), share([is_number(c) for c in cells])
    if headed("passed_over"):
        return "nothing"
    if dated:
        return "value"
    if headed("periods") and (periods > 0.4 or numbers > 0.9):
        return "period"
    if periods > 0.6 and (numbers < 0.5 or not roles & {"period", "value"}):
        return "period"
    if headed("codes"):
        return "code"
    if headed("units"):
        return "unit"
    if numbers > 0.5 or not cells:
        return "value" if headings and earlier else "nothing"
    known = share([code_of(label_in(cell)) for cell in cells])
    if headed("places") or (known > 0.5 and "place" not in roles):
        return "place"
    # After the figures, a column that says the same in every row is a remark.
    return "label" if "value" not in roles or (headings and len(set(cells)) > 1) else "nothing"
