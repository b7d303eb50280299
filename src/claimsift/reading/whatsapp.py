"""A chat as WhatsApp exports it on Android or an iPhone."""

import re
from contextlib import suppress
from datetime import date

from claimsift.reading.drafts import Draft, Paragraph, Piece

_MARKS = dict.fromkeys(map(ord, "\u200e\u200f\u202a\u202b\u202c\u2066\u2067\u2068\u2069"))
_WHEN = (
    r"(\d{1,4})[./-](\d\d?)[./-](\d{1,4})[,،]?\s{1,3}\d\d?[:.]\d\d(?:[:.]\d\d)?"
    r"(?:\s?(?:[AaPp]\.?\s?[Mm]\.?|[صم]))?"
)
_MESSAGE = re.compile(rf"\[?{_WHEN}(?:\]\s|\s[-–]\s)(?:~?\s?(?P<name>[^:]{{1,60}}):(?:\s|$))?")
_NOT_SAID = re.compile(
    r"<[^<>\d]{1,40}>|<attached: [^<>]*>|\S+ \(file attached\)|null"
    r"|(?:image|video|audio|sticker|GIF|document|Contact card) omitted"
    r"|(?:This message was deleted|You deleted this message)\.?"
    r"|Messages and calls are end-to-end encrypted.*|Missed (?:voice|video) call.*"
)
_EDITED = "<This message was edited>"


def recognises(text: str) -> bool:
    lines = [line for line in text[:5000].translate(_MARKS).split("\n") if line.strip()]
    heads = [_MESSAGE.match(line) for line in lines]
    named = sum(bool(head and head["name"]) for head in heads)
    # People paste a chat under a note of their own.
    return named > 0 and (any(heads[:3]) or 2 * named >= len(lines))


def read(text: str) -> Draft:
    lines = text.split("\n")
    heads = [_MESSAGE.match(line.translate(_MARKS)) for line in lines]
    days = _days({head.group(1, 2, 3) for head in heads if head})
    paragraphs = []
    speaker, day, notice = None, None, False
    for line, head in zip(lines, heads, strict=True):
        said = line.translate(_MARKS)
        if head:
            speaker, day, said = head["name"], days.get(head.group(1, 2, 3)), said[head.end() :]
            # An iPhone puts a direction mark before the app's own notices.
            notice = speaker is None or line.partition(": ")[2].startswith("\u200e")
        said = said.strip().removesuffix(_EDITED)
        if not notice and not _NOT_SAID.fullmatch(said):
            paragraphs.append(Paragraph([Piece(said)], speaker and speaker.strip(), date=day))
    return Draft(paragraphs, continuous=False)


def _days(written: set[tuple[str, ...]]) -> dict[tuple[str, ...], str]:
    """The phone's settings choose the order, which only a day past the 12th gives away."""
    readings = []
    for order in [(0, 1, 2)] if any(len(w[0]) == 4 for w in written) else [(2, 1, 0), (2, 0, 1)]:
        with suppress(ValueError):
            readings.append({parts: _day(*(int(parts[at]) for at in order)) for parts in written})
    return readings[0] if readings and readings[0] == readings[-1] else {}


def _day(year: int, month: int, day: int) -> str:
    return date(year + 2000 * (year < 100), month, day).isoformat()
