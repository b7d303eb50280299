"""Rows into paragraphs, which carry on past footnotes, captions and tables to the next column."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from claimsift.languages import WRITING
from claimsift.reading.drafts import BLANK, Line
from claimsift.reading.pdf import columns, key_figures, tables
from claimsift.reading.pdf.geometry import Page, Row, usual_size
from claimsift.reading.sentences import ends_sentence
from claimsift.reading.wrapping import BULLET

_CAPTION = re.compile(
    r"(?i:fig(?:ure|\.)|table|chart|graph|box|exhibit|map|(?:ال)?(?:شكل|جدول))"
    r" \(?[A-Z]?[\d.-]*\d\)?"
    r"(?:[.:]| [-–—|]| (?=[A-Z])|$)|(?:Sources?|Notes?|المصدر):"
)
_NOTE_NUMBER = re.compile(r"(\d{1,3}|[*†‡])[.)]?\s+")
_ITEM_NUMBER = re.compile(r"^\d{1,2}(?:\.\d{1,2})*\.\s+(?=[^\W\da-z])")
_FIGURE = re.compile(r"[-−+(]?[$€£]?\d")
_SMALL_WORD = re.compile(r" [a-z]{1,2}$")
_LARGER, _SAME_SIZE = 1.15, 0.04


@dataclass(slots=True)
class _Paragraph:
    lines: list[Line]
    size: float = 0
    aside: bool = True
    """A footnote, caption or table, which never carries on what came before."""
    indented: bool = False
    full: bool = False
    """Its last line reaches the far edge of the column."""


def lines(pages: list[Page], body_size: float) -> list[Line]:
    kept: list[_Paragraph] = []
    unfinished: dict[int, _Paragraph] = {}
    for page in pages:
        marks = {mark for row in page.rows for run in row for mark in run.marks}
        rows, figures = key_figures.taken_out(page.rows, body_size)
        for column in columns.of(rows):
            for at, part in enumerate(_parts(column, page.number, body_size, marks)):
                size = round(part.size)
                before = unfinished.get(size)
                is_body = abs(part.size - body_size) < _SAME_SIZE * body_size
                interrupted = before is not None and (at == 0 or before is not kept[-1])
                if before and interrupted and _resumes(before, part, is_body, at == 0):
                    before.lines += part.lines
                    before.full = part.full
                    continue
                kept.append(part)
                if part.lines[0].heading:
                    for paragraph in unfinished.values():
                        paragraph.full = False
                elif not (part.aside and is_body):
                    unfinished[size] = part
        kept += (_Paragraph([Line(text, page.number)]) for text in figures)
    return [line for paragraph in kept for line in (*_as_one(_unnumbered(paragraph.lines)), BLANK)]


def _unnumbered(lines: list[Line]) -> list[Line]:
    """The number of a section or of an item in a list would be a sentence of its own."""
    return [lines[0]._replace(text=_ITEM_NUMBER.sub("", lines[0].text)), *lines[1:]]


def _as_one(lines: list[Line]) -> list[Line]:
    """A heading or caption is wanted whole, to stand as the title or before a table's rows."""
    if (
        len(lines) <= 4
        and (lines[0].heading or _CAPTION.match(lines[0].text))
        and BLANK not in lines
    ):
        return [lines[0]._replace(text=" ".join(line.text for line in lines))]
    return lines


def _resumes(before: _Paragraph, part: _Paragraph, is_body: bool, tops_column: bool) -> bool:
    last, first = before.lines[-1], part.lines[0]
    if part.aside or first.heading or (first.page or 0) - (last.page or 0) > 2:
        return False
    if first.text[0].islower():
        return before.full or not ends_sentence(last.text)
    runs_on = not ends_sentence(last.text) or (tops_column and not part.indented)
    return is_body and ((before.full and runs_on) or _runs_into_figure(before, first.text))


def _runs_into_figure(held: _Paragraph, text: str) -> bool:
    """Prose does not stop without a full stop, however short its line."""
    before = held.lines[-1].text
    is_prose = len(held.lines) > 1 or _SMALL_WORD.search(before[-4:]) is not None
    unfinished = is_prose and not ends_sentence(before) and before[-1] != ":"
    return unfinished and not held.aside and _FIGURE.match(text) is not None


def _parts(rows: list[Row], page: int, body_size: float, marks: set[str]) -> Iterator[_Paragraph]:
    ends = sorted(row[-1].end for row in rows)
    edge = ends[-1 - len(ends) // 10]
    done = 0
    for start, end, table in tables.found(rows, page):
        yield from _prose(rows[done:start], page, edge, body_size, marks)
        yield _Paragraph(table)
        done = end
    yield from _prose(rows[done:], page, edge, body_size, marks)


def _prose(
    rows: list[Row], page: int, edge: float, body_size: float, marks: set[str]
) -> Iterator[_Paragraph]:
    drops = sorted((b[0].base - a[0].base) / usual_size(b) for a, b in pairwise(rows))
    leading = min(max(drops[len(drops) // 3], 1.1), 2.6) if len(drops) > 2 else 2
    margin = min((row[0].start for row in rows), default=0)
    held: _Paragraph | None = None
    for at, row in enumerate(rows):
        text, size = _text(row), usual_size(row)
        number = _NOTE_NUMBER.match(text) if size < (1 - _SAME_SIZE) * body_size else None
        is_note = row[0].is_note and len(text) > 1
        if number and number[1] in marks and not text[number.end() :][:1].islower():
            text, is_note = text[number.end() :], True
        if held and not is_note and _carries_on(held, rows[at - 1], row, leading):
            held.lines.append(Line(text, page))
        else:
            if held:
                yield _titled(held, body_size)
            aside = is_note or _CAPTION.match(text) is not None
            indented = row[0].start - margin > 0.7 * size or BULLET.match(text) is not None
            held = _Paragraph([Line(text, page)], size, aside, indented)
        following = rows[at + 1][0].text.split()[0] if at + 1 < len(rows) else "x" * 8
        room = edge - row[-1].end - 0.55 * size * (len(following) + 1)
        long_enough = len(text) > 20 or size > _LARGER * body_size or len(rows) > 10
        # A heading is often broken early, to balance its lines.
        slack = 0 if ends_sentence(text) else 0.6 if size > _LARGER * body_size else 0.2
        held.full = long_enough and room < slack * (edge - margin)
    if held:
        yield _titled(held, body_size)


def _carries_on(held: _Paragraph, above: Row, row: Row, leading: float) -> bool:
    before, text, size = held.lines[-1].text, _text(row), usual_size(row)
    drop = (row[0].base - above[0].base) / size
    ended = ends_sentence(before)
    runs_on = not ended and (text[0].islower() or before[-1] in WRITING.commas)
    # A line that is mostly an address or a formula may be set a little smaller.
    wrapped = (runs_on or (held.full and not ended)) and drop * size < 1.1 * leading * held.size
    tolerance = 0.25 if wrapped else _SAME_SIZE
    if abs(size - held.size) > tolerance * size:
        return False
    if BULLET.match(text) and (ended or before[-1] in ":;" or not text[0].isdigit()):
        return False
    if drop > 1.25 * leading:
        return runs_on and drop < 2.2 * leading and not held.aside and not _CAPTION.match(text)
    if ended and (row[0].start - above[0].start > 0.7 * size or _CAPTION.match(text)):
        return False
    centred = abs(row[0].start + row[-1].end - above[0].start - above[-1].end) < size
    return (
        runs_on
        or held.full
        or _runs_into_figure(held, text)
        or (centred and not ended and len(before) > 20)
    )


def _titled(paragraph: _Paragraph, body_size: float) -> _Paragraph:
    lines = paragraph.lines
    if paragraph.size >= _LARGER * body_size and len(lines) <= 4 and lines[-1].text[-1] != ".":
        paragraph.lines = [line._replace(heading=True) for line in lines]
    return paragraph


def _text(row: Row) -> str:
    """Wide gaps are kept, as one may be all that parts a speaker's name from the speech."""
    parts = [row[0].text]
    for at, (before, run) in enumerate(pairwise(row)):
        is_tab = at == 0 and run.start - before.end > 2 * run.size and len(before.text) < 50
        parts += ["\t" if is_tab else "  ", run.text]
    return "".join(parts)
