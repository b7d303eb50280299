"""Running heads, page numbers and lists of contents."""

import re
from collections import Counter
from itertools import pairwise

from claimsift.languages import DOCUMENTS
from claimsift.languages.rules import either
from claimsift.reading.pdf import tables
from claimsift.reading.pdf.geometry import Page, Row, text_of
from claimsift.reading.sentences import ends_sentence

_PAGE, _OF = either(DOCUMENTS.page), either(DOCUMENTS.page_of)
_PAGE_NUMBER = re.compile(
    rf"[-–\s]*(?:{_PAGE} )?(?:\d{{1,4}}|[ivx]{{1,6}})(?: ?{_OF} ?\d{{1,4}})?[-–\s]*", re.I
)
_NUMBER = re.compile(r"(?<![\d.,])\d{1,5}(?![.,]?\d)")
_MARGIN = 4
"""Rows at the top and at the bottom of a page in which running heads are looked for."""

_Key = tuple[str, int | None]


def removed(pages: list[Page], body_size: float) -> list[Page]:
    places: dict[_Key, Counter[int]] = {}
    for page in pages:
        middle = (page.top + page.bottom) / 2
        # A line that is said twice on one page counts once.
        found = {
            (key, row[0].base < middle): _height(row, page)
            for row in page.rows[:_MARGIN][::-1] + page.rows[_MARGIN:][-_MARGIN:]
            for key in _keys(row, page)
        }
        for (key, _), height in found.items():
            places.setdefault(key, Counter())[height] += 1
    # A speaker's label or "Yes." can happen to top many pages, but is found further down too.
    inner = Counter(text_of(row) for page in pages for row in page.rows[_MARGIN:-_MARGIN])

    def is_furniture(rows: list[Row], at: int, page: Page) -> bool:
        row, text = rows[at], text_of(rows[at])
        size = row[0].size
        gaps = [abs(b[0].base - a[0].base) for a, b in pairwise(rows[at : at + 3])]
        apart = not gaps or gaps[0] > max(1.7 * body_size, 1.25 * min(gaps[1:], default=0))
        if _PAGE_NUMBER.fullmatch(text) and (apart or text.strip("-– ") == str(page.number)):
            return True
        if row[0].is_note and len(row) == 1:
            return False
        outermost = min(row[0].base - page.top, page.bottom - row[0].base)
        if size < 0.95 * body_size and outermost < 0.04 * (page.bottom - page.top):
            return True
        if not apart and tables.are_near(rows[at : at + 4]):
            return False
        height = _height(row, page)
        for key in _keys(row, page):
            count = sum(places.get(key, Counter())[height + off] for off in (-1, 0, 1))
            often = count >= max(2, 0.4 * len(pages)) or (apart and count >= 3)
            if often and count > 2 * inner[text] and (key[0] or apart):
                return True
        return False

    def peeled(rows: list[Row], page: Page) -> list[Row]:
        reach = min(_MARGIN, len(rows) - 1)
        at = next((at for at in range(reach) if not is_furniture(rows, at, page)), max(reach, 0))
        return rows[at:]

    kept = []
    for page in pages:
        rows = peeled(peeled(page.rows[::-1], page)[::-1], page)
        if len(pages) > 1 and len(rows) == 1 and is_furniture(rows, 0, page):
            rows = rows if ends_sentence(text_of(rows[0])) else []
        kept.append(page._replace(rows=_without_contents(rows, len(pages))))
    return kept


def _height(row: Row, page: Page) -> int:
    return round((row[0].base - page.top) / 8)


def _keys(row: Row, page: Page) -> set[_Key]:
    """What a running head keeps from page to page: its words, or its number less the page's."""
    text = text_of(row)
    keys: set[_Key] = {(text, None)}
    if len(text) > 300 or (ends_sentence(text) and len(row) == 1):
        return keys
    for number in _NUMBER.finditer(text):
        offset = int(number[0]) - page.number
        keys.add((f"{text[: number.start()]}#{text[number.end() :]}", offset))
        # The name of a chapter changes, but the page's number stays at one end.
        if number.end() == len(text) or (number.start() == 0 and not ends_sentence(text)):
            keys.add(("", offset))
    return keys


def _without_contents(rows: list[Row], pages: int) -> list[Row]:
    entries = [row for row in rows if row[-1].is_led and re.fullmatch(r"\d{1,4}", row[-1].text)]
    numbers = [int(row[-1].text) for row in entries]
    if len(numbers) < 3 or numbers != sorted(numbers) or numbers[-1] > pages:
        return rows
    listed = set(map(id, entries))
    return [row for row in rows if id(row) not in listed]
