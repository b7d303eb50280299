"""A fact-check as it comes out of a file."""

import html
import re
from collections.abc import Sequence
from html.entities import html5
from typing import NamedTuple

Fields = dict[str, str | None]
FIELDS = ("claim", "id", "title", "rating", "url", "speaker", "date", "publisher", "text")

_ENTITY = re.compile(r"&(#\d{1,7};|#[xX][\da-fA-F]{1,6};)|&(\w{1,32};)")


class Record(NamedTuple):
    place: str
    fields: Fields
    problem: str | None = None


class Found(NamedTuple):
    records: list[Record]
    warnings: Sequence[str] = ()


def cleaned(record: Record) -> Record:
    fields = {field: _plain(record.fields.get(field)) for field in FIELDS}
    problem = record.problem or (None if fields["claim"] else "it has no claim")
    return Record(record.place, fields, problem)


def _plain(text: str | None) -> str | None:
    # JSON can spell half of a surrogate pair, which SQLite cannot store.
    return (text or "").encode(errors="replace").decode().strip() or None


def unescaped(text: str) -> str:
    """Whole entities only: `html.unescape` alone finds "&sect" in "?id=5&section=world"."""
    return _ENTITY.sub(lambda m: html.unescape(m[0]) if m[1] else html5.get(m[2], m[0]), text)


def on_its_scale(value: str | None, best: str | None, worst: str | None) -> str | None:
    """Publishers that use no numbers fill these in with -1 or 0."""
    number, top, bottom = map(_number, (value, best, worst))
    if number is None:
        return value
    if (number < 0 and number < (bottom or 0)) or (top is not None and (top <= 0 or top == bottom)):
        return None
    if number == bottom and number < 0 and top is None:
        return None
    return f"{value} of {best}" if best else value


def _number(text: str | None) -> float | None:
    try:
        return float(text or "")
    except ValueError:
        return None
