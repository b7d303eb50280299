"""A page as columns in reading order. What spans the columns is a column of its own."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise

from claimsift.reading import grids
from claimsift.reading.pdf.geometry import Row, is_prose, rows_of
from claimsift.reading.sentences import ends_sentence

_MOST_COLUMNS = 5


def of(rows: list[Row], depth: int = _MOST_COLUMNS) -> list[list[Row]]:
    for gutter in _gutters(rows) if depth > 1 else []:
        parts: list[list[Row]] = [[]]
        for band in _bands(rows, gutter):
            first = rows_of(run for row in band for run in row if run.start < gutter)
            second = rows_of(run for row in band for run in row if run.start >= gutter)
            if _are_columns(first, second, gutter):
                parts += [first, second, []]
            else:
                parts[-1] += band
        if len(parts) > 1:
            return [column for part in parts if part for column in of(part, depth - 1)]
    return [rows] if rows else []


def _gutters(rows: list[Row]) -> list[float]:
    """Just before the places, away from the margin, where most lines of prose begin."""
    prose = [run for row in rows for run in row if is_prose(run)]
    margin = min((run.start + 8 * run.size for run in prose), default=0)
    starts = Counter(round(run.start) for run in prose if run.start > margin)
    return sorted(start - 3.0 for start, _ in starts.most_common(_MOST_COLUMNS))


def _bands(rows: list[Row], gutter: float) -> Iterator[list[Row]]:
    spanning = [any(run.start < gutter < run.end for run in row) for row in rows]
    cells = [len(row) > 2 and row[0].start < gutter < row[-1].end for row in rows]
    for at, (above, row) in enumerate(pairwise(rows), 1):
        # The last line of a title or abstract may stop short of the gutter.
        wrapped = len(above) == len(row) == 1 and not ends_sentence(above[0].text)
        close = row[0].size == above[0].size > (row[0].base - above[0].base) / 1.6
        spanning[at] |= wrapped and close and above[0].start < gutter < above[0].end
    for at, row in enumerate(rows):
        # The gutter may happen to fall between two columns of a wide table.
        if cells[at] and not any(map(is_prose, row[1:])) and grids.is_figure(row[-1].text):
            spanning[at] |= not is_prose(row[0]) or row[0].end < gutter - 4 * row[0].size
    for at in range(len(rows) - 2, -1, -1):
        # Its headings go with it, as does a caption or heading that stands apart above it.
        row = rows[at]
        apart = at > 0 and row[0].base - rows[at - 1][0].base > 1.8 * row[0].size
        close = rows[at + 1][0].base - row[0].base < 2.5 * row[0].size
        heads = (cells[at] and not any(map(is_prose, row))) or (apart and close and len(row) == 1)
        spanning[at] |= spanning[at + 1] and heads
    for _, band in groupby(zip(rows, spanning, strict=True), lambda pair: pair[1]):
        yield [row for row, _ in band]


def _are_columns(first: list[Row], second: list[Row], gutter: float) -> bool:
    """Labels beside speech and the cells of a table do not fill their side as prose does."""
    if not second or any(run.end > gutter for row in first for run in row):
        return False
    margin = min((row[0].start for row in first), default=gutter)
    filled = sum(
        is_prose(row[0]) and row[-1].end - margin > 0.7 * (gutter - margin) for row in first
    )
    prose = sum(any(map(is_prose, row)) for row in second)
    figures = sum(len(row) > 1 and grids.is_figure(row[-1].text) for row in second)
    starts_with_prose = sum(is_prose(row[0]) and len(row) == 1 for row in second)
    return filled >= max(2, 0.25 * len(first)) and prose >= 1 and figures <= 8 * starts_with_prose
