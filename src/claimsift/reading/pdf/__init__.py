"""The text layer of a PDF, read from the size and position of its letters.

textlayer ─ words ─▶ runs ─▶ furniture goes ─▶ columns ─▶ tables and paragraphs ─▶ lines
"""

import re

from claimsift.errors import InputError
from claimsift.languages import arabic
from claimsift.messages import Message
from claimsift.reading import transcripts
from claimsift.reading.drafts import Draft
from claimsift.reading.pdf import furniture, hyphens, paragraphs, runs, textlayer, titles
from claimsift.reading.pdf.geometry import Page, usual_size

_LETTER = re.compile(r"[^\W\d_]")
_CREATED = re.compile(r"(?:D:)?(\d{4})(\d\d)(\d\d)")


def read(content: bytes, name: str) -> Draft:
    with textlayer.opened(content, name) as document:
        stated_title, count = textlayer.metadata(document, "Title"), len(document)
        created = _CREATED.match(textlayer.metadata(document, "CreationDate"))
        pages = [runs.page_of(sheet) for sheet in textlayer.sheets(document, name)]
    written = {page.number for page in pages if _LETTER.search(page.text)}
    if not written:
        raise InputError(Message("pdf_without_text", name=name))
    warnings = _doubts(pages, [number for number in range(1, count + 1) if number not in written])

    body_size = usual_size(run for page in pages for row in page.rows for run in row)
    title = titles.printed(pages, body_size, stated_title)
    lines = paragraphs.lines(furniture.removed(pages, body_size), body_size)
    draft = transcripts.read(hyphens.closed_up(lines), title)
    draft.title = draft.title or titles.if_real(stated_title)
    draft.published = created and "-".join(created.groups())
    draft.warnings += warnings
    return draft


def _doubts(pages: list[Page], blank: list[int]) -> list[str]:
    doubts: list[str] = []
    words = [word for page in pages for word in arabic.words_in(page.text)]
    if len(words) >= 3:
        state = "came out reversed" if arabic.are_reversed(words) else "may have faults"
        doubts.append(Message("pdf_arabic", state=state))
    if unknown := [page.number for page in pages if textlayer.UNKNOWN in page.text]:
        doubts.append(Message("pdf_unknown_signs", pages=_listed(unknown), sign=textlayer.UNKNOWN))
    if blank:
        doubts.append(Message("pdf_blank_pages", pages=_listed(blank)))
    return doubts


def _listed(numbers: list[int]) -> str:
    return ", ".join(map(str, numbers[:10])) + (" and more" if len(numbers) > 10 else "")
