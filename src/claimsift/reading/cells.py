"""A table's cells, which may span rows and columns, as lines with a tab between the columns."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from claimsift.reading import grids
from claimsift.reading.drafts import BLANK, Line

_WIDEST = 100
"""Spans are cut here, so that a small file cannot ask for a huge table."""
_MOST_HEADER_ROWS = 5


class Cell(NamedTuple):
    text: str
    across: int = 1
    down: int = 1


def lines(rows: Sequence[Sequence[Cell]], page: int | None = None) -> list[Line] | None:
    """One line of headings and one line a row, or None if this is no table of figures."""
    grid = [row for row in _spread(rows) if any(row)]
    width = max(map(len, grid), default=0)
    if not 1 < width <= _WIDEST:
        return None
    grid = [row + [""] * (width - len(row)) for row in grid]
    # A title is often typed in a first row that spans the table.
    titles = [grid.pop(0)[0]] if len(grid) > 2 and _is_one_cell(grid[0]) else []
    depth = next((at for at, row in enumerate(grid) if not grids.may_head(row)), 1)
    depth = depth if depth <= _MOST_HEADER_ROWS else 1
    while depth > 1 and not _is_subheading(grid[depth - 2], grid[depth - 1]):
        depth -= 1
    if not grids.holds_figures(grid[depth:]):
        return None
    header = [" ".join(filter(None, dict.fromkeys(c))) for c in zip(*grid[:depth], strict=True)]
    body = [[row[0]] + [""] * (width - 1) if _is_one_cell(row) else row for row in grid[depth:]]
    texts = [*titles, *("\t".join(row) for row in (header, *body) if row)]
    return [*(line for text in texts for line in (Line(text, page), BLANK)), BLANK]


def _spread(rows: Sequence[Sequence[Cell]]) -> Iterator[list[str]]:
    hanging: dict[int, tuple[str, int]] = {}
    for at, cells in enumerate(rows):
        row = {column: text for column, (text, end) in hanging.items() if at < end}
        column = 0
        for cell in cells:
            text = " ".join(cell.text.split())
            while column in row:
                column += 1
            for _ in range(max(1, min(cell.across, _WIDEST - column))):
                row[column] = text
                if cell.down > 1 and column < _WIDEST:
                    hanging[column] = text, at + cell.down
                column += 1
                # Repeating a long text would let the table outgrow the file.
                text = text if len(text) <= grids.LONGEST_CELL else ""
        hanging = {c: held for c, held in hanging.items() if len(held[0]) <= grids.LONGEST_CELL}
        yield [row.get(column, "") for column in range(max(row, default=-1) + 1)]


def _is_one_cell(row: list[str]) -> bool:
    return bool(row[0]) and set(row) <= {row[0], ""} and not grids.is_figure(row[0])


def _is_subheading(above: list[str], row: list[str]) -> bool:
    """A row with a label of its own under a complete header is data, though it has no figure."""
    if _is_one_cell(row):
        return False
    return row[0] in ("", above[0]) or "" in above or len(set(above)) < len(above)
