"""The text layer of a PDF, read from the size and position of its letters.

textlayer ─ words ─▶ runs ─▶ furniture goes ─▶ columns ─▶ tables and paragraphs ─▶ lines
"""

import re

from claimsift.errors import InputError
from claimsift.languages import arabic
from claimsift.reading import transcripts
from claimsift.reading.drafts import Draft
from claimsift.reading.pdf import furniture, hyphens, paragraphs, runs, textlayer, titles
from claimsift.reading.pdf.geometry import Page, usual_size

_LETTER = re.compile(r"[^\W\d_]")


def read(content: bytes, name: str) -> Draft:
    with textlayer.opened(content, name) as document:
        stated_title, count = textlayer.title(document), len(document)
        pages = [runs.page_of(sheet) for sheet in textlayer.sheets(document, name)]
    written = {page.number for page in pages if _LETTER.search(page.text)}
    if not written:
        raise InputError(
            f"{name}: this PDF has no text, so it is probably a scan. "
            "Run OCR on it first, for instance with OCRmyPDF."
        )
    warnings = _doubts(pages, [number for number in range(1, count + 1) if number not in written])

    body_size = usual_size(run for page in pages for row in page.rows for run in row)
    title = titles.printed(pages, body_size, stated_title)
    lines = paragraphs.lines(furniture.removed(pages, body_size), body_size)
    draft = transcripts.read(hyphens.closed_up(lines), title)
    draft.title = draft.title or titles.if_real(stated_title)
    draft.warnings += warnings
    return draft


def _doubts(pages: list[Page], blank: list[int]) -> list[str]:
    doubts = []
    words = [word for page in pages for word in arabic.words_in(page.text)]
    if len(words) >= 3:
        state = "came out reversed" if arabic.are_reversed(words) else "may have faults"
        doubts.append(
            f"the Arabic in this PDF {state}, as it is pieced together from the places of its "
            "letters. Compare it with the page, or use the DOCX or web version."
        )
    if unknown := [page.number for page in pages if textlayer.UNKNOWN in page.text]:
        doubts.append(
            f"a font on page {_listed(unknown)} does not say what some of its signs are. They are "
            f"shown as {textlayer.UNKNOWN}; compare any figure beside one with the page."
        )
    if blank:
        doubts.append(
            f"no text on page {_listed(blank)}. If that is a scan, run OCR on the file first."
        )
    return doubts


def _listed(numbers: list[int]) -> str:
    return ", ".join(map(str, numbers[:10])) + (" and more" if len(numbers) > 10 else "")
