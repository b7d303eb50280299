"""Tables of figures, found from the gaps that run down between their columns."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise

from claimsift.reading import cells, grids
from claimsift.reading.drafts import Line
from claimsift.reading.pdf.geometry import Row, Run, is_prose
from claimsift.reading.sentences import ends_sentence

_Extent = tuple[float, float]

_ROW_GAP = 3.2
"""In font sizes, the furthest that one baseline of a table lies from the next."""
_MOST_HEADER_ROWS, _MOST_LABEL_ROWS = 5, 3
_CURRENCY = re.compile(r"[$€£¥]")


def are_near(rows: list[Row]) -> bool:
    """Whether the first row is a row of a table that the others carry on."""
    return len(rows[0]) > 1 and any(map(_has_figures, rows[1:]))


def found(rows: list[Row], page: int) -> Iterator[tuple[int, int, list[Line]]]:
    """Each table's first row, the row after its last, and its lines."""
    done = at = 0
    while at < len(rows):
        if not _has_figures(rows[at]):
            at += 1
            continue
        first, end = at, _end(rows, at)
        while first < end - 1 and _heads(rows[first], rows[first + 1 : min(end, first + 4)]):
            first += 1
        body = [_with_currency(row) for row in rows[first:end]]
        columns = _columns([row for row in body if _has_figures(row)])
        start = _start(rows, first, done, columns) if len(columns) > 1 else first
        # Two spaces after a speaker's label make no column.
        spoken = len(columns) == 2 and columns[1][0] - columns[0][1] < 1.5 * rows[at][0].size
        if len(columns) > 1 and end - start > 1 and not (spoken and end - first < 3):
            grid = _header(rows[start:first], columns) + _body(body, columns)
            if lines := cells.lines([list(map(cells.Cell, row)) for row in grid], page):
                yield start, end, lines
                done = end
        at = end


def _has_figures(row: Row) -> bool:
    """The wide spaces of a justified line may set a figure apart too, but they are all alike."""
    figures = sum(grids.is_figure(run.text) for run in row[1:])
    if not figures:
        return False
    gaps = [after.start - run.end for run, after in pairwise(row)]
    justified = max(gaps) - min(gaps) < 0.15 * row[0].size and max(gaps) < 3 * row[0].size
    return not (justified and len(row) > 2 and 2 * figures < len(row))


def _heads(row: Row, below: list[Row]) -> bool:
    def may_head(row: Row) -> bool:
        return grids.may_head(["", *(run.text for run in row[1:])])

    return may_head(row) and not all(map(may_head, below))


def _close(above: Row, below: Row) -> bool:
    return below[0].base - above[0].base < _ROW_GAP * below[0].size


def _end(rows: list[Row], first: int) -> int:
    last = first
    for at in range(first + 1, len(rows)):
        row = rows[at]
        if at - last > _MOST_LABEL_ROWS + 1 or not _close(rows[at - 1], row):
            break
        if _has_figures(row):
            last = at
        elif _interrupts(rows, at, rows[last]):
            break
    # The last row's label may be wrapped too.
    after = rows[last + 1] if last + 1 < len(rows) else None
    if after and len(after) == 1 and len(rows[last]) > 1 and not ends_sentence(after[0].text):
        drop = (after[0].base - rows[last][0].base) / after[0].size
        inside = after[0].end < rows[last][1].start or drop < 0.9
        last += inside and (drop < 0.9 or (drop < 1.4 and after[0].text[0].islower()))
    return last + 1


def _interrupts(rows: list[Row], at: int, last: Row) -> bool:
    """Whether a row with no figures is prose, or after a wider gap heads another table."""
    first, *rest = rows[at]
    if not rest:
        return (
            ends_sentence(first.text) or first.end > last[-1].start > first.start + 8 * first.size
        )
    if at < 2 or grids.may_head([run.text for run in last]):
        return False
    above = rows[at - 1][0].base
    return first.base - above > 1.3 * (above - rows[at - 2][0].base)


def _start(rows: list[Row], first: int, floor: int, columns: list[_Extent]) -> int:
    start = first
    while start > max(floor, first - _MOST_HEADER_ROWS) and _close(rows[start - 1], rows[start]):
        row = rows[start - 1]
        over_figures = row[-1].start > columns[0][1]
        # A label on a line of its own is a section's, or the corner's between two rows of headings.
        between = start > floor + 1 and len(rows[start - 2]) > 1 and row[0].end < columns[1][0]
        titled = len(row) == 1 and is_prose(row[0]) and len(rows[start]) >= len(columns) - 1
        if (
            not (over_figures or between)
            or titled
            or (is_prose(row[-1]) and ends_sentence(row[-1].text))
        ):
            break
        start -= 1
    return start


def _with_currency(row: Row) -> Row:
    """Accounts set the sign at the far side of its cell."""
    joined: Row = []
    for run in row:
        if joined and _CURRENCY.fullmatch(joined[-1].text):
            run = run._replace(text=joined.pop().text + run.text)
        joined.append(run)
    return joined


def _columns(rows: list[Row]) -> list[_Extent]:
    """From the fullest rows first, as a cell of another row may span two columns."""
    most = max(map(len, rows), default=0)
    columns = _merged([(run.start, run.end) for row in rows if len(row) == most for run in row])
    others = [(run.start, run.end) for row in rows for run in row if len(_under(run, columns)) < 2]
    return _merged(others + columns)


def _merged(extents: list[_Extent]) -> list[_Extent]:
    merged: list[_Extent] = []
    for start, end in sorted(extents):
        if merged and start < merged[-1][1]:
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        else:
            merged.append((start, end))
    return merged


def _under(run: Run, columns: list[_Extent]) -> range:
    first = bisect_left(columns, run.start, key=lambda column: column[1])
    return range(first, bisect_left(columns, run.end, key=lambda column: column[0]))


def _nearest(run: Run, columns: list[_Extent]) -> int:
    under = _under(run, columns)
    beside = [at for at in (under.start - 1, under.start) if 0 <= at < len(columns)]
    return (
        under[0]
        if under
        else min(beside, key=lambda at: max(columns[at][0] - run.end, run.start - columns[at][1]))
    )


def _placed(row: Row, columns: list[_Extent]) -> list[str]:
    # Headings are often set to the left over figures that are set to the right.
    if len(row) == len(columns):
        return [run.text for run in row]
    texts = [""] * len(columns)
    for run in row:
        at = _nearest(run, columns)
        texts[at] = f"{texts[at]} {run.text}".strip()
    return texts


def _header(rows: list[Row], columns: list[_Extent]) -> list[list[str]]:
    """One row of headings, and after it any label of a section that was among them."""
    sections = []
    while rows and len(rows[-1]) == 1 and rows[-1][0].start < columns[0][1] and len(rows) > 1:
        if rows[-1][0].base - rows[-2][0].base < rows[-1][0].size:
            break
        sections.append([rows[-1][0].text])
        rows = rows[:-1]
    names = [""] * len(columns)
    for row in reversed(rows):
        above = _spanning(row, columns, names)
        names = [f"{top} {name}".strip() for top, name in zip(above, names, strict=True)]
    return [names, *reversed(sections)] if rows else []


def _spanning(row: Row, columns: list[_Extent], below: list[str]) -> list[str]:
    """A heading over several columns is known by headings that repeat below it, or by its place."""
    corner = [run for run in row[:1] if run.start < columns[0][1]]
    groups, named = row[len(corner) :], [at for at in range(1, len(below)) if below[at]]
    texts = [corner[0].text if corner else "", *[""] * (len(columns) - 1)]
    repeats = [at for at in named if below[at] == below[named[0]]]
    if len(groups) > 1 and len(repeats) == len(groups) < len(named):
        period = repeats[1] - repeats[0]
        for run, start in zip(groups, repeats, strict=True):
            for at in range(start, min(start + period, len(texts))):
                texts[at] = run.text
        return texts
    if not named or len(row) == len(columns):
        return _placed(row, columns)
    for run in groups:
        under = _under(run, columns)
        around = range(max(under.start - 1, 0), min(under.start + 1, len(columns)))
        middle = (columns[around[0]][0] + columns[around[-1]][1] - run.start - run.end) / 2
        centred = not under and abs(middle) < 1.5 * run.size
        for at in around if centred else under or [_nearest(run, columns)]:
            texts[at] = f"{texts[at]} {run.text}".strip()
    return texts


def _body(rows: list[Row], columns: list[_Extent]) -> list[list[str]]:
    """A line with no figures is a wrapped part of the nearer row, or else a row of its own."""
    grid = [_placed(row, columns) for row in rows]
    owners = list(range(len(rows)))
    for at, row in enumerate(rows):
        if _has_figures(row) or at == 0 or len(row) == len(columns):
            continue
        up = row[0].base - rows[at - 1][0].base
        down = rows[at + 1][0].base - row[0].base if at + 1 < len(rows) else 2 * up
        following = grid[at + 1][0] if at + 1 < len(rows) else "-"
        nearer_below = down < min(0.85 * up, 1.4 * row[0].size)
        if not following or following[0].islower() or nearer_below:
            owners[at] = at + 1 if down <= 1.15 * up else owners[at - 1]
        elif up < min(0.85 * down, 1.4 * row[0].size) or row[0].text[0].islower():
            owners[at] = owners[at - 1]
    for at in range(len(rows) - 2, -1, -1):
        owners[at] = max(owners[at], owners[owners[at]]) if owners[at] > at else owners[at]
    merged: dict[int, list[str]] = {}
    for owner, texts in zip(owners, grid, strict=True):
        held = merged.get(owner, [""] * len(columns))
        merged[owner] = [f"{a} {b}".strip() for a, b in zip(held, texts, strict=True)]
    return list(merged.values())
