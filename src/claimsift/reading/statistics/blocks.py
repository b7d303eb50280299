"""Telling a sheet's titles, headings and rows of figures apart."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from claimsift.reading.statistics.cells import is_missing, is_number, is_one_of, label_in, when_in
from claimsift.reading.statistics.sheets import Cell, Row, Sheet

MOST_HEADER_ROWS = 3
LONGEST_TITLE = 250
_WIDEST_STEP = 50
"""In years, between neighbouring headings."""


class Block(NamedTuple):
    """One table. A sheet may hold several, one under the other."""

    sheet: Sheet
    titles: list[str]
    header: list[list[Cell]]
    body: list[Row]
    """A row without figures heads those under it."""


def blocks_in(sheet: Sheet) -> Iterator[Block]:
    above: list[Row] = []
    block: Block | None = None
    for row, following in pairwise([*sheet.rows, Row(0, [])]):
        if _is_one(row, "passed_over") or not _filled(row.cells):
            continue
        if not _has_figures(row, following, inside=bool(block and not above)):
            above.append(row)
            continue
        if block and not any(_is_heading(each) and not _fits(each, row) for each in above):
            block.body.extend(above)
        elif any(map(_is_heading, above)):
            if block:
                yield block
            block = _headed(sheet, above, block.titles if block else [])
        if block:
            block.body.append(row)
            above = []
    if block:
        yield block


def _filled(cells: Sequence[Cell]) -> list[Cell]:
    return [cell for cell in cells if isinstance(cell, float) or cell.strip()]


def _is_one(row: Row, kind: str) -> bool:
    """Whether it is a key with its values, as "Release date" is above the ONS's tables."""
    first, *others = _filled(row.cells) or [""]
    if not is_one_of(first, kind):
        return False
    is_header = any(when_in(c) or is_one_of(c, "periods") for c in others[1:])
    return not is_header or _alike(others)


def _alike(cells: list[Cell]) -> bool:
    return len(set(cells)) == 1


def _has_figures(row: Row, following: Row, inside: bool) -> bool:
    """Years side by side are headings. So is one alone, unless more stand under it."""
    places = [place for place, cell in enumerate(row.cells) if is_number(cell)]
    if not places or _is_one(row, "units"):
        return False
    years = [when and when.year for place in places for when in [when_in(row.cells[place])]]
    if not all(years):
        return len(_filled(row.cells)) > 1
    if len(years) > 1:
        steps = [(b or 0) - (a or 0) for a, b in pairwise(years)]
        return inside and (places[0] == 0 or max(map(abs, steps)) > _WIDEST_STEP)
    below = following.cells[places[0]] if places[0] < len(following.cells) else ""
    return inside or (bool(when_in(below)) and is_number(below))


def _is_heading(row: Row) -> bool:
    """Not a title, a note, the name of a section or a row whose figures are all missing."""
    written = [cell for cell in row.cells[1:] if not is_missing(cell)]
    return bool(written) and len(written) == len(_filled(row.cells[1:]))


def _fits(row: Row, figures: Row) -> bool:
    """Whether it is like a row of figures: with a period in the same place, or with only gaps."""
    pairs = list(zip(row.cells, figures.cells, strict=False))
    periods = [bool(when_in(theirs)) for ours, theirs in pairs if when_in(ours)]
    beside = (ours for ours, theirs in pairs if is_number(theirs) and not when_in(theirs))
    return all(periods) if periods else all(map(is_missing, beside))


def _headed(sheet: Sheet, above: list[Row], earlier_titles: list[str]) -> Block:
    last = max(place for place, row in enumerate(above) if _is_heading(row))
    if keyed := [row for row in above if _is_one(row, "titles") and _is_heading(row)]:
        units = [row for row in above if _is_one(row, "units")]
        if all(_is_one(row, "titles") or row in units for row in above if _is_heading(row)):
            return Block(sheet, [], [["", *row.cells[1:]] for row in (*keyed, *units)], [])
    first = last
    while (
        first > max(last - MOST_HEADER_ROWS + 1, 0)
        and above[first - 1].line + 1 == above[first].line
        and _is_heading(above[first - 1])
        and (len(_filled(above[first - 1].cells)) > 1 or not _filled(above[first - 1].cells[:1]))
    ):
        first -= 1
    titles = [title for row in above[:first] if (title := _title(row))]
    header = [row.cells for row in above[first : last + 1]]
    return Block(sheet, titles or earlier_titles, header, above[last + 1 :])


def _title(row: Row) -> str:
    """Of a key and its value, the value."""
    cells = _filled(row.cells)
    text = label_in(cells[-1]) if len(cells) <= 2 else ""
    opening, _, rest = text.partition(" ")
    if is_one_of(opening, "captions"):
        text = rest.lstrip("0123456789٠١٢٣٤٥٦٧٨٩.:-–—() ")
    noted = is_one_of(text.partition(":")[0], "passed_over") or len(text) > LONGEST_TITLE
    return "" if noted else text
