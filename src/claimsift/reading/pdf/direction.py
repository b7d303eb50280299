"""From the order in which letters stand on a line to the order in which they are read."""

import re

from claimsift.languages import WRITING

TATWEEL = "\u0640"
"""It stretches a word, and so takes up room without being read."""

_RIGHT = "\u05d0-\u05ea\u0621-\u064a\u066e-\u06d3"
_LEFT = "A-Za-z\xc0-\xd6\xd8-\xf6\xf8-\u052f"
RIGHT_LETTER, LEFT_LETTER = re.compile(f"[{_RIGHT}]"), re.compile(f"[{_LEFT}]")
# A sign that stands to the left of its digits was set as part of the number.
_NUMBER = (
    rf"(?:(?<![^\s(])[-−+])?[$€£]?\d+(?:[.,٫٬:/]\d+)*(?:[{WRITING.percent_signs}](?![-–]?\d))?"
)
_LATIN = rf"\d*[{_LEFT}](?:[^{_RIGHT}،؛()]*[{_LEFT}\d])?"
_READ_FROM_THE_LEFT = re.compile(f"{_LATIN}|{_NUMBER}")
_READ_FROM_THE_RIGHT = re.compile(f"[{_RIGHT}](?:[^{_LEFT}]*[{_RIGHT}])?")
_PAIRS = {bracket: pair for pair in ("()", "[]", "«»") for bracket in pair}
_BRACKET = re.compile(r"[()\[\]«»]")


def is_right_to_left(text: str) -> bool:
    return not text.isascii() and RIGHT_LETTER.match(text) is not None


def reading_order(shown: str, on_right_to_left_page: bool) -> list[int] | None:
    """The places in `shown` in the order in which they are read, or None if that is as they are."""
    right = len(RIGHT_LETTER.findall(shown))
    if not right and (not on_right_to_left_page or LEFT_LETTER.search(shown)):
        return None
    # Arabic writes no short vowels, so its letters count for more.
    if on_right_to_left_page or 1.5 * right > len(LEFT_LETTER.findall(shown)):
        return _from_the_right(shown, 0, len(shown))
    order = list(range(len(shown)))
    for phrase in _READ_FROM_THE_RIGHT.finditer(shown):
        order[phrase.start() : phrase.end()] = _from_the_right(shown, *phrase.span())
    return order


def _from_the_right(shown: str, start: int, end: int) -> list[int]:
    order = list(range(end - 1, start - 1, -1))
    for part in _READ_FROM_THE_LEFT.finditer(shown, start, end):
        order[end - part.end() : end - part.start()] = range(*part.span())
    return order


def with_brackets_facing(text: str) -> str:
    """Some programs store the bracket that is meant and others the one that is seen."""

    def facing(bracket: re.Match[str]) -> str:
        before, after = (text[at : at + 1] for at in (bracket.start() - 1, bracket.end()))
        opens = after.isalnum() or (not before.strip() and bool(after.strip()))
        return _PAIRS[bracket[0]][not opens]

    return _BRACKET.sub(facing, text)
