"""Tables of figures inside a document. Each row gets its headings, so that it can be read alone."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from claimsift.languages import DOCUMENTS, WRITING
from claimsift.reading.drafts import BLANK, Line
from claimsift.reading.sentences import ends_sentence

LONGEST_CELL = 120

_NUMBER = (
    r"[-−–+]?(?:[A-Z]{0,3}[$€£₹¥] ?)?[-−–]?[.٫]?\d(?:[\d⁰-⁹¹²³¼-¾]|[,.٫٬/](?=\d)| (?=\d{3}\b))*"
)
_FIGURE = re.compile(
    rf"[(<>≤≥~≈±]? ?{_NUMBER}(?: ?[-–] ?{_NUMBER})?"
    rf" ?(?:[{WRITING.percent_signs}$€£]|[^\W\d]{{1,10}})?"
    r"\)?(?: ?\([^()]{1,15}\))?[*†‡]{0,3}"
)
_YEAR = re.compile(
    r"(?:19|20|١٩|٢٠)\d\d(?: ?[-–/] ?\d\d(?:\d\d)?)?(?: ?[^\W\d]{1,10})?(?: ?\(.+\))?\**"
)
_BAND = re.compile(r"\d+ ?[-–] ?\d+|\d+\+|\d+(?:st|nd|rd|th)\b.*")
_LONGEST_CAPTION = 150


def is_figure(cell: str) -> bool:
    return len(cell) < 40 and _FIGURE.fullmatch(cell) is not None


def may_head(cells: Sequence[str]) -> bool:
    """Years and bands such as 18–24 are figures too, but they head columns."""
    is_turn = len(cells) == 2 and cells[0].endswith(":")
    return not is_turn and all(
        len(cell) <= LONGEST_CELL
        and (not is_figure(cell) or _YEAR.fullmatch(cell) or _BAND.fullmatch(cell))
        and not _is_sentence(cell)
        for cell in cells[1:]
    )


def holds_figures(rows: Sequence[Sequence[str]]) -> bool:
    """Whether a column besides the first is mostly figures."""
    columns = list(zip(*rows, strict=True))[1:]
    filled = ([cell for cell in column if any(map(str.isalnum, cell))] for column in columns)
    return any(cells and 2 * sum(map(is_figure, cells)) >= len(cells) for cells in filled)


def with_headings(lines: Sequence[Line]) -> list[Line]:
    filled = [at for at, line in enumerate(lines) if line.text.strip()]
    changed = list(lines)
    above: int | None = None
    for tabs, run in groupby(filled, lambda at: lines[at].text.count("\t")):
        places = list(run)
        if tabs:
            for table in _tables(places, lines):
                caption = _caption(lines[above]) if above is not None else ""
                named = _named([lines[at] for at in table], caption)
                for at, line in zip(table, named, strict=True):
                    changed[at] = line
                if above is not None and caption and named[-1].row:
                    changed[above] = lines[above]._replace(text=caption.removesuffix(" – "))
                above = None
        else:
            above = places[-1]
    return changed


def _tables(places: list[int], lines: Sequence[Line]) -> Iterator[list[int]]:
    """More blank lines than there are between rows start another table, with its own headings."""
    start = 0
    for at in range(2, len(places)):
        line, before = lines[places[at]], lines[places[at - 1]]
        # On a new page a table may go on without repeating its headings.
        if line.page != before.page and not may_head(_cells(line)):
            continue
        if places[at] - places[at - 1] > places[at - 1] - places[at - 2] and at - start > 1:
            yield places[start:at]
            start = at
    yield places[start:]


def _named(table: list[Line], caption: str) -> list[Line]:
    header, *rows = map(_cells, table)
    if not holds_figures(rows) or _heads_a_transcript(header):
        return table
    if not may_head(header):
        if any(ends_sentence(cell) for row in (header, *rows) for cell in row[1:]):
            return table
        return [_row(line, caption, _pair(_cells(line))) for line in table]
    section, named = "", [BLANK]
    for at, (line, cells) in enumerate(zip(table[1:], rows, strict=True), 1):
        if cells == header:
            named.append(BLANK)
        elif not any(cells[1:]) and at < len(rows) and _caption(Line(cells[0])):
            section = _caption(Line(cells[0]))
            named.append(BLANK)
        else:
            pairs = zip(header, cells, strict=True) if any(cells[1:]) else [("", cells[0])]
            text = "; ".join(f"{name}: {cell}" if name else cell for name, cell in pairs if cell)
            named.append(_row(line, caption + section, text))
    return named


def _row(line: Line, caption: str, text: str) -> Line:
    return Line(caption + text, line.page, row=True)


def _pair(cells: list[str]) -> str:
    """With no headings, marks between the cells still keep 12 and 400 from reading as 12 400."""
    first, *rest = filter(None, cells)
    return f"{first.rstrip(':')}: {'; '.join(rest)}" if rest else first


def _cells(line: Line) -> list[str]:
    return [cell.strip() for cell in line.text.split("\t")]


def _is_sentence(cell: str) -> bool:
    return ends_sentence(cell) and len(cell.split()) > 3


def _heads_a_transcript(header: list[str]) -> bool:
    names = {cell.lower() for cell in header}
    return bool(names & set(DOCUMENTS.speaker_columns) and names & set(DOCUMENTS.text_columns))


def _caption(line: Line) -> str:
    # "Table 2. Rents" would end a sentence, and part the row from its caption.
    text = re.sub(
        r"^(\w+ [\w.]*\d)\. (.+?)\.?$", r"\1: \2", line.text.strip()[: 2 * _LONGEST_CAPTION]
    )
    is_one = 0 < len(text) <= _LONGEST_CAPTION and not ends_sentence(text)
    return f"{text.rstrip(':')} – " if is_one else ""
