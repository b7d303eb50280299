"""The forms that a speaker's label or a time can take on a line."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from claimsift.languages import WRITING
from claimsift.reading import names
from claimsift.reading.names import Name
from claimsift.reading.times import CLOCK, seconds


class Layout(Enum):
    TIMED = auto()
    """A name with a time, in a form that prose never takes."""
    COLON = auto()
    INLINE = auto()
    """A name and a colon after other text."""
    CUT_IN = auto()
    """One word in capitals and a colon, in the middle of a sentence."""
    QUESTION = auto()
    LOOSE = auto()
    """No colon: a name alone on its line, before a tab, or before a full stop as in hearings."""
    TYPED = auto()
    """A name in small letters and a colon, as in a chat."""
    TIME = auto()
    """A time with no name, which continues the speaker."""


class Label(NamedTuple):
    line: int
    start: int
    end: int
    layout: Layout
    name: Name | None = None
    time: float | None = None


_NAME = r"(?P<name>[^\W\d_][^:\t]{0,120}?)"
_TIME = rf"(?P<time>{CLOCK})(?: ?[-–] ?{CLOCK})?"
_BRACKETED_TIME = rf"[(\[] ?{_TIME} ?[)\]]"
_LEAD = r"\s{0,40}(?:>>+ ?|[-–•] )?"
_TIMED = [
    re.compile(_LEAD + pattern)
    for pattern in (
        rf"{_NAME} ?:\s{{0,4}}{_BRACKETED_TIME}:?",
        rf"{_NAME}\s{{0,4}}{_BRACKETED_TIME} ?(?::|\s*$)",
        rf"{_NAME}(?:\s{{2,8}}|\t| [-–|•] ){_TIME}\s*$",
        rf"\[(?P<name>[^\]]{{1,60}})\] {_TIME}\s*$",
    )
]
_HALF_TIMED = [
    re.compile(_LEAD + pattern)
    for pattern in (rf"{_NAME}:? {_TIME}\s*$", rf"[(\[]?{_TIME}[)\]]?\s{{1,4}}{_NAME}\s*$")
]
_BARE_TIME = re.compile(rf"\s{{0,40}}(?:{_BRACKETED_TIME}:?)")
_LONE_TIME = re.compile(rf"\s{{0,40}}{_TIME}(?:\s*$|(?<=:\d\d:\d\d)\s|\t)")
_COLON = re.compile(
    rf"{_LEAD}(?:[(\[]?{_TIME}[)\]]?\s{{1,4}}(?:[-–] )?)?{_NAME}\s?:(?!//|(?<=\d:)\d)"
)
_QUESTION = re.compile(r"\s{0,40}(?:(?P<name>Q)(?:\.?\s+(?![a-z&])|\s{2,})|(?P<a>A)(?:\.\s|\s\s))")
_LOOSE = [
    re.compile(pattern)
    for pattern in (
        r"\s{0,40}(?P<name>(?:(?:Mr|Mrs|Ms|Dr)\.|Senator|Chair\w*|Secretary|General|Judge|The"
        r"|(?:Vice )?President|Governor|Prime Minister)"
        r"(?: [A-Z][\w'’-]+){1,2})(?: of [A-Z]\w+(?: [A-Z]\w+)?)?(?: \[\w+\])?\.\s+(?=\S)",
        rf"(?:{_TIME}\t)?{_NAME}\t+(?=\S)",
        r"\s{0,40}(?P<name>[^\W\d_][^:\t]{1,40}(?<![.,\s]))\s*$",
    )
]
_TYPED = re.compile(r"(?P<name>[a-z][\w.]{1,20}(?: [a-z]{1,20})?): ")
_INLINE_COLON = re.compile(r":(?=\s|$)")
_SENTENCE_GAP = re.compile(rf"(?:[{WRITING.stops}…)\]—–-][\"”’]?\s+|[—–])(?=[^\W\d_])")
_CAPITALS = re.compile(r"(?<!\S)[A-Z][A-Z'’-]+$")
_LONGEST_LABEL = 120


def candidates_on(at: int, text: str) -> Iterator[Label]:
    """Whatever looks like a label on line number `at`, in order. Some may overlap."""
    if not text.strip():
        return
    yield from _at_line_start(at, text)
    for colon in _INLINE_COLON.finditer(text):
        reach = max(0, colon.start() - _LONGEST_LABEL)
        starts = [gap.end() for gap in _SENTENCE_GAP.finditer(text, reach, colon.start())]
        for start in starts[-5:]:
            if name := names.plausible(text[start : colon.start()]):
                time = _BARE_TIME.match(text, colon.end())
                end = time.end() if time else colon.end()
                yield Label(at, start, end, Layout.INLINE, name, _time(time))
                break
        else:
            word = _CAPITALS.search(text, max(1, colon.start() - 30), colon.start())
            if word and (name := names.plausible(word[0])):
                yield Label(at, word.start(), colon.end(), Layout.CUT_IN, name)


def _at_line_start(at: int, text: str) -> Iterator[Label]:
    def label(match: re.Match[str], layout: Layout, name: Name | None) -> Label:
        return Label(at, 0, match.end(), layout, name, _time(match))

    if ":" in text[: _LONGEST_LABEL + 60]:
        for pattern in _TIMED:
            if (match := pattern.match(text)) and (name := names.displayed(match["name"])):
                yield label(match, Layout.TIMED, name)
                return
        for layout, pattern in (*((Layout.LOOSE, p) for p in _HALF_TIMED), (Layout.COLON, _COLON)):
            if (match := pattern.match(text)) and (name := names.plausible(match["name"])):
                yield label(match, layout, name)
        if match := _TYPED.match(text):
            yield label(match, Layout.TYPED, names.parts(match["name"]))
    if match := _QUESTION.match(text):
        yield label(match, Layout.QUESTION, names.parts(match["name"] or match["a"]))
    for pattern in _LOOSE:
        if (match := pattern.match(text)) and (name := names.plausible(match["name"])):
            yield label(match, Layout.LOOSE, name)
    if match := _BARE_TIME.match(text) or _LONE_TIME.match(text):
        yield label(match, Layout.TIME, None)


def _time(match: re.Match[str] | None) -> float | None:
    clock = match.groupdict().get("time") if match else None
    return seconds(clock) if clock else None
