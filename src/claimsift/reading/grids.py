"""Tables of figures inside a document. Each row gets its headings, so that it can be read alone."""

import re
from collections.abc import Sequence
from itertools import groupby

from claimsift.languages import WRITING
from claimsift.reading.drafts import BLANK, Line
from claimsift.reading.sentences import ends_sentence

_FIGURE = re.compile(
    rf"[-−+(]?[$€£₹]?[-−]?\d[\d,.٫٬]*(?: ?(?:[{WRITING.percent_signs}]|bn|[km]))?\)?\*?", re.I
)
_GAP = re.compile(r"[-–—.]*|n/?a", re.I)
_YEAR = re.compile(r"(?:19|20)\d\d(?:[-–/]\d\d(?:\d\d)?)?")
_LONGEST_CELL, _LONGEST_CAPTION = 80, 150


def with_headings(lines: Sequence[Line]) -> list[Line]:
    filled = [at for at, line in enumerate(lines) if line.text.strip()]
    changed = list(lines)
    done = 0
    for width, run in groupby(filled, lambda at: _width(lines[at])):
        places = list(run)
        above = filled[max(done - 2, 0) : done]
        done += len(places)
        if not width:
            continue
        # A row of years is a row of figures too, and heads the others.
        if _is_of_years(_cells(lines[places[0]])):
            above.append(places.pop(0))
        if not (places and above) or (header := _header(lines[above[-1]], width)) is None:
            continue
        if len(places) < 2 and "\t" not in lines[places[0]].text:
            continue
        caption = _caption(lines[above[-2]]) if len(above) > 1 else ""
        changed[above[-1]] = BLANK
        for at in places:
            text = caption + _row(header, _cells(lines[at]))
            changed[at] = Line(text, lines[at].page, row=True)
    return changed


def _cells(line: Line) -> list[str]:
    """A PDF keeps no cells, so there the figures that end a line are taken for them."""
    if "\t" in line.text:
        return [cell.strip() for cell in line.text.split("\t")]
    words = line.text.split() if line.page and not ends_sentence(line.text) else []
    label = len(words)
    while label > 1 and _FIGURE.fullmatch(words[label - 1]):
        label -= 1
    return [" ".join(words[:label]), *words[label:]]


def _width(line: Line) -> int:
    """Its number of cells, if it is a row of figures."""
    first, *rest = _cells(line)
    figures = sum(_FIGURE.fullmatch(cell) is not None for cell in rest)
    words = sum(not (_FIGURE.fullmatch(cell) or _GAP.fullmatch(cell)) for cell in rest)
    short = all(len(cell) <= _LONGEST_CELL and not ends_sentence(cell) for cell in rest)
    return (len(rest) + 1) * (figures >= max(words, 1) and short and len(first) <= _LONGEST_CELL)


def _is_of_years(cells: list[str]) -> bool:
    return all(_YEAR.fullmatch(cell) or not _FIGURE.fullmatch(cell) for cell in cells[1:])


def _header(line: Line, width: int) -> list[str] | None:
    """A heading for each column, or the whole line as one where the columns cannot be told."""
    if line.heading or ends_sentence(line.text) or len(line.text) > width * _LONGEST_CELL:
        return None
    if "\t" in line.text or not line.page:
        return cells if len(cells := _cells(line)) == width else None
    words = line.text.split()
    for cells in (_cells(line), re.split(r"\s{2,}", line.text.strip()), words, ["", *words]):
        if len(cells) == width and (len(words) <= width or not _repeats_a_word(words, cells)):
            return cells
    return [" ".join(words)]


def _repeats_a_word(words: list[str], cells: list[str]) -> bool:
    """ "Town Rent 2022 Rent 2023" ends in a figure, but that is not all of the last heading."""
    return cells[0] != words[0] and any(map(_FIGURE.fullmatch, cells[0].split()))


def _caption(line: Line) -> str:
    text = line.text.strip()
    is_one = len(text) <= _LONGEST_CAPTION and not ends_sentence(text) and not _width(line)
    return f"{text.rstrip(':')} – " if is_one and "\t" not in text else ""


def _row(header: list[str], cells: list[str]) -> str:
    if len(header) != len(cells):
        return f"{header[0]}: {' '.join(cells)}"
    named = zip(header, cells, strict=True)
    return "; ".join(f"{name}: {cell}" if name else cell for name, cell in named if cell)
