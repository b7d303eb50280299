"""Words and figures that the end of a line broke in two."""

import re
from collections import Counter

from claimsift.reading.drafts import Line

_BROKEN_WORD = re.compile(r"(?<![^\W\d_])([^\W\d_]{2,30})[-\xad]$")
_BROKEN_FIGURE = re.compile(r"(?:\d[-–/]|−)$")


def closed_up(lines: list[Line]) -> list[Line]:
    """Close up a word broken by the typesetter, unless the document shows it to be a compound."""
    whole = " ".join(_BROKEN_WORD.sub("", line.text.rstrip()) for line in lines).lower()
    words = Counter(re.findall(r"[^\W\d_]+(?:-[^\W\d_]+)?", whole))
    for at in range(len(lines) - 1):
        text = lines[at].text.rstrip()
        head, tail = _BROKEN_WORD.search(text), re.match(r"\s*([a-z]+)\S*", lines[at + 1].text)
        if _BROKEN_FIGURE.search(text[-2:]) and (
            rest := re.match(r"[$€£]?\d\S*", lines[at + 1].text)
        ):
            _move_up(lines, at, text, rest)
        elif head and tail:
            first, second = head[1].lower(), tail[1]
            both_words = len(first) > 2 and words[first] and words[second] > 1
            compound = words[f"{first}-{second}"] or (both_words and not words[first + second])
            _move_up(lines, at, text if compound else text[:-1], tail)
    return [line for line in lines if line.text or not line.page]


def _move_up(lines: list[Line], at: int, head: str, tail: re.Match[str]) -> None:
    lines[at] = lines[at]._replace(text=head + tail[0].lstrip())
    lines[at + 1] = lines[at + 1]._replace(text=lines[at + 1].text[tail.end() :].lstrip())
