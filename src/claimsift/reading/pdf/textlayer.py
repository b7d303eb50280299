"""The words of each page with their places and sizes, from PDFium."""

import ctypes
import math
import re
import threading
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

import pypdfium2
from pypdfium2 import raw

from claimsift import progress
from claimsift.errors import InputError
from claimsift.languages import arabic
from claimsift.messages import Message
from claimsift.reading import kinds, limits, symbols
from claimsift.reading.pdf.direction import TATWEEL, is_right_to_left
from claimsift.reading.pdf.geometry import Sheet, Word
from claimsift.reading.pdf.ink import Ink

UNKNOWN = "\ufffd"

# PDFium allows one call at a time, even for different files, and the desk reads in threads.
_LOCK = threading.Lock()
_GLYPH_FORMS = re.compile(f"[\ufb00-\ufb06{arabic.GLYPH_FORMS}]")
# Arabic's vowel marks have no place of their own on the line.
_FLOATING = re.compile("[\u064b-\u065f\u0670\u200b-\u200f]")
_HYPHEN_AT_LINE_END = 2
_LONGEST_STAMP = 200
"""Less text than this at right angles to the rest is a stamp in the margin or a chart's axis."""


@contextmanager
def opened(content: bytes, name: str) -> Iterator[Any]:
    try:
        with _LOCK, closing(pypdfium2.PdfDocument(content)) as document:
            if (count := len(document)) > limits.PAGES:
                raise InputError(
                    Message("too_many_pages", name=name, count=count, limit=limits.PAGES)
                )
            yield document
    except pypdfium2.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise kinds.encrypted(name) from error
        raise kinds.damaged(name, kinds.Kind.PDF, error) from error


def metadata(document: Any, name: str) -> str:
    try:
        return str(document.get_metadata_value(name))
    except UnicodeDecodeError:
        return ""


def sheets(document: Any, name: str) -> Iterator[Sheet]:
    size = 0
    with progress.task(f"Reading {name}", len(document)) as advance:
        for number in range(1, len(document) + 1):
            with closing(document[number - 1]) as page:
                letters = page.get_textpage()
                size += letters.count_chars()
                limits.check_size(name, size, limits.TEXT_BYTES, "its text")
                found, frame = _words(letters.raw, Ink(page, letters.raw)), page.get_bbox()
            lengths = {turn: sum(len(word.text) for word in found[turn]) for turn in found}
            for rank, turn in enumerate(sorted(lengths, key=lambda turn: -lengths[turn])):
                if rank == 0 or lengths[turn] > _LONGEST_STAMP:
                    edges = [_upright(x, y, turn)[1] for x, y in (frame[:2], frame[2:])]
                    yield Sheet(number, found[turn], min(edges), max(edges))
            advance(1)


def _upright(x: float, y: float, turn: int) -> tuple[float, float]:
    return ((x, -y), (y, x), (-x, y), (-y, -x))[turn]


def _words(letters: Any, ink: Ink) -> dict[int, list[Word]]:
    """By the quarter turns of their text. PDFium's order is trusted only inside a Latin word."""
    found: dict[int, list[Word]] = defaultdict(list)
    x, y, box = ctypes.c_double(), ctypes.c_double(), raw.FS_RECTF()
    word: Word | None = None
    turn: int | None = 0
    spaced, size, origin = False, 0.0, None
    for at in range(raw.FPDFText_CountChars(letters)):
        text = _letter(letters, at)
        if not text.strip():
            spaced = spaced or text not in "\r\n"
            continue
        raw.FPDFText_GetCharOrigin(letters, at, x, y)
        raw.FPDFText_GetLooseCharBox(letters, at, box)
        left, base = _upright(x.value, y.value, turn or 0)
        alone = is_right_to_left(text)
        if word and alone and origin == (x.value, y.value):
            word.text = _ligature(word.text, text)
        elif (
            word
            and not (spaced or alone or is_right_to_left(word.text[-1]))
            and abs(base - word.base) < 0.05 * size
            and word.left <= left < word.right + 0.2 * size
        ):
            if ink.is_struck(x.value, box.right, y.value, size):
                continue
            word.text += text
        else:
            size, turn = _type(letters, at)
            word = None
            if turn is None or size < 1 or ink.is_hidden(at, x.value, y.value):
                continue
            if ink.is_struck(x.value, box.right, y.value, size):
                continue
            left, base = _upright(x.value, y.value, turn)
            word = Word(text, left, left, base, size, spaced)
            found[turn].append(word)
        word.right = max(word.right, (box.right, box.top, -box.left, -box.bottom)[turn or 0])
        spaced, origin = False, (x.value, y.value)
    return found


def _letter(letters: Any, at: int) -> str:
    code = raw.FPDFText_GetUnicode(letters, at)
    if 0x20 <= code < 0x7F:
        return chr(code)
    if code == _HYPHEN_AT_LINE_END and raw.FPDFText_IsHyphen(letters, at):
        return "-"
    if code in symbols.PRIVATE:
        font = ctypes.create_string_buffer(256)
        raw.FPDFText_GetFontInfo(letters, at, font, len(font), None)
        sign = symbols.decoded(chr(code), font.value.decode(errors="replace"))
        return "•" if sign == chr(code) else sign
    if code > 0x10FFFF or (unicodedata.category(chr(code)) == "Cc" and code not in b"\t\r\n"):
        return UNKNOWN
    text = chr(code)
    if _GLYPH_FORMS.match(text):
        # The forms of vowel marks come apart into a mark and a tatweel or a space.
        text = unicodedata.normalize("NFKC", text).replace(TATWEEL, "")
    text = _FLOATING.sub("", text)
    return text[::-1] if is_right_to_left(text) else text


def _ligature(letters: str, letter: str) -> str:
    """Letters that share one shape, from left to right. Nothing joins on after an alef."""
    return letter + letters if letter in "اأإآ" and letters == "ل" else letters + letter


def _type(letters: Any, at: int) -> tuple[float, int | None]:
    """A letter's size as printed and its quarter turns, or None if it slants like a watermark."""
    matrix = raw.FS_MATRIX()
    raw.FPDFText_GetMatrix(letters, at, matrix)
    stated = raw.FPDFText_GetFontSize(letters, at)
    width = math.hypot(matrix.a, matrix.b)
    size = abs(stated * (matrix.a * matrix.d - matrix.b * matrix.c)) / (width or 1)
    if not math.isfinite(size):
        return 0, None
    turns = math.atan2(matrix.b * stated, matrix.a * stated) / (math.pi / 2)
    return round(size, 1), round(turns) % 4 if abs(turns - round(turns)) < 0.1 else None
