"""The text layer of a PDF, without its running heads, page numbers and line numbers."""

import io
import logging
import re
import unicodedata
from collections import Counter
from itertools import pairwise

import pypdf

from claimsift import progress
from claimsift.errors import InputError
from claimsift.languages import DOCUMENTS, arabic
from claimsift.languages.rules import either
from claimsift.reading import kinds, limits, transcripts
from claimsift.reading.drafts import Draft, Line
from claimsift.reading.sentences import ends_sentence

# pypdf logs each flaw that it repairs, which Python would otherwise print.
logging.getLogger("pypdf").addHandler(logging.NullHandler())

_GLYPH_FORMS = re.compile(f"[\ufb00-\ufb06{arabic.GLYPH_FORMS}]+")
_PAGE, _OF = either(DOCUMENTS.page), either(DOCUMENTS.page_of)
_PAGE_NUMBER = re.compile(rf"[-–\s]*(?:{_PAGE} )?\d{{1,4}}(?: ?{_OF} ?\d{{1,4}})?[-–\s]*", re.I)
_LINE_NUMBER = re.compile(r"\s*(\d\d?)(?:\s+|$)")
_BROKEN_WORD = re.compile(r"(?<![^\W\d_])([^\W\d_]{2,30})[-\xad]$")
_MARGIN = 2
"""Lines at the top and at the bottom of a page in which running heads are looked for."""


def read(content: bytes, name: str) -> Draft:
    texts, title = _extract(content, name)
    blank = [number for number, text in enumerate(texts, 1) if not re.search(r"[^\W\d_]", text)]
    if len(blank) == len(texts):
        raise InputError(
            f"{name}: this PDF has no text, so it is probably a scan. "
            "Run OCR on it first, for instance with OCRmyPDF."
        )
    warnings = _arabic_warning("\n".join(texts))
    if blank:
        listed = ", ".join(map(str, blank[:10])) + (" and more" if len(blank) > 10 else "")
        warnings.append(f"no text on page {listed}. If that is a scan, run OCR on the file first.")

    pages = _without_furniture([[ln for ln in text.split("\n") if ln.strip()] for text in texts])
    lines = [
        Line(line, number)
        for number, page in enumerate(pages, 1)
        for line in _without_line_numbers(page)
    ]
    draft = transcripts.read(_dehyphenated(lines))
    draft.title = draft.title or title
    draft.warnings += warnings
    return draft


def _extract(content: bytes, name: str) -> tuple[list[str], str | None]:
    texts = []
    size = 0
    try:
        reader = pypdf.PdfReader(io.BytesIO(content))
        # A PDF that only forbids printing or copying opens with the empty password.
        if reader.is_encrypted and not reader.decrypt(""):
            raise kinds.encrypted(name)
        if (count := len(reader.pages)) > limits.PAGES:
            raise InputError(
                f"{name}: it has {count:,} pages; the limit is {limits.PAGES:,}. Split it."
            )
        with progress.task(f"Reading {name}", count) as advance:
            for page in reader.pages:
                texts.append(_GLYPH_FORMS.sub(_as_letters, page.extract_text()))
                size += len(texts[-1])
                limits.check_size(name, size, limits.TEXT_BYTES, "its text")
                advance(1)
        title = reader.metadata.title if reader.metadata else None
    except InputError:
        raise
    # On a damaged file pypdf raises KeyError, TypeError and others besides its own errors.
    except Exception as error:
        raise kinds.damaged(name, kinds.Kind.PDF, error) from error
    return texts, str(title) if isinstance(title, str) else None


def _as_letters(forms: re.Match[str]) -> str:
    return unicodedata.normalize("NFKC", forms[0])


def _arabic_warning(text: str) -> list[str]:
    words = arabic.words_in(text)
    if len(words) < 3:
        return []
    state = "came out reversed" if arabic.are_reversed(words) else "may be out of order"
    return [
        f"the Arabic in this PDF {state}, as PDFs store letters and digits by their position. "
        "Compare it with the page, figures above all, or use the DOCX or web version."
    ]


def _without_furniture(pages: list[list[str]]) -> list[list[str]]:
    def shape(line: str) -> str:
        return line.strip() if ends_sentence(line) else re.sub(r"\d+", "0", line.strip())

    margins = Counter(s for page in pages for s in {*map(shape, page[:_MARGIN] + page[-_MARGIN:])})
    # A speaker's label can happen to top many pages, but it is found further down too.
    inner = {shape(line) for page in pages for line in page[_MARGIN:-_MARGIN]}
    running = {text for text, count in margins.items() if count >= max(2, 0.4 * len(pages))} - inner

    def is_furniture(page: list[str], at: int) -> bool:
        if _MARGIN <= at < len(page) - _MARGIN:
            return False
        is_number = at in (0, len(page) - 1) and _PAGE_NUMBER.fullmatch(page[at]) is not None
        return is_number or (shape(page[at]) in running and len(page) > _MARGIN)

    return [[line for at, line in enumerate(page) if not is_furniture(page, at)] for page in pages]


def _without_line_numbers(page: list[str]) -> list[str]:
    """Courts and legislatures number every line."""
    matches = [_LINE_NUMBER.match(line) for line in page]
    numbers = [int(match[1]) for match in matches if match]
    if sum(b == a + 1 for a, b in pairwise(numbers)) < max(4, 0.7 * len(page)):
        return page
    rest = (line[m.end() :] if m else line for line, m in zip(page, matches, strict=True))
    return [line for line in rest if line.strip()]


def _dehyphenated(lines: list[Line]) -> list[Line]:
    """Close up a word broken by the typesetter, unless the document shows it to be a compound."""
    whole = " ".join(_BROKEN_WORD.sub("", line.text.rstrip()) for line in lines).lower()
    words = Counter(re.findall(r"[^\W\d_]+(?:-[^\W\d_]+)?", whole))
    for at in range(len(lines) - 1):
        text = lines[at].text.rstrip()
        head, tail = _BROKEN_WORD.search(text), re.match(r"\s*([a-z]+)\S*", lines[at + 1].text)
        if head and tail:
            first, second = head[1].lower(), tail[1]
            both_words = len(first) > 2 and words[first] and words[second] > 1
            compound = words[f"{first}-{second}"] or (both_words and not words[first + second])
            joined = (text if compound else text[:-1]) + tail[0].lstrip()
            lines[at] = lines[at]._replace(text=joined)
            lines[at + 1] = lines[at + 1]._replace(text=lines[at + 1].text[tail.end() :].lstrip())
    return [line for line in lines if line.text]
