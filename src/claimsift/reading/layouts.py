"""The forms that a speaker's label or a time can take on a line."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from claimsift.languages import WRITING
from claimsift.reading import names, official, panels
from claimsift.reading.names import Name
from claimsift.reading.times import CLOCK, seconds


class Layout(Enum):
    TIMED = auto()
    """A name with a time, in a form that prose never takes."""
    RECORD = auto()
    """One of the forms of official records."""
    TURN = auto()
    """The >> of captions, with or without a name."""
    UNSURE = auto()
    """The transcriber does not know who speaks, or doubts it."""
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
        rf"{_BRACKETED_TIME} - {_NAME}\s*$",
        r"\((?P<name>speaker \d+)\)",
        r"\[(?P<name>SPEAKER_\d+)\]:",
    )
]
_TRINT = re.compile(rf"{_LEAD}{_NAME} \[(?=\d\d:\d\d:){_TIME}\]\s(?=\s*(?P<next>\S))")
_NOBODY = r"(?i:unknown|unidentified|inaudible|unintelligible|indiscernible|crosstalk|off-mi)"
_UNSURE = re.compile(
    rf"(?:^\s{{0,40}}|(?<=[{WRITING.stops}]\s))(?:\(speaker \?\)|(?:[(\[]{_NOBODY}[^()\[\]]{{0,30}}"
    r"[)\]]|[(\[]?\?{1,5}[)\]]?|[(\[]?(?P<name>[^\W\d_][^:?()\[\]]{0,40}?) ?[(\[]?\?[)\]]?) ?:)"
)
_TURN = re.compile(r"(?<!>)>>+(?: ?(?P<name>[^\W\d_][^:>]{0,60}):(?=\s|$))?")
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
        r"(?: [A-Z][\w'’-]+){1,2}(?: of [A-Z]\w+(?: [A-Z]\w+)?)?)(?: \[\w+\])?\.\s+(?=\S)",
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
    if text.strip():
        found = (*_at_line_start(at, text), *_changes(at, text), *_inside(at, text))
        # A doubt about a name outweighs the name.
        yield from sorted(found, key=lambda on: (on.start, on.layout is not Layout.UNSURE))


def _changes(at: int, text: str) -> Iterator[Label]:
    """The marks that somebody else speaks."""
    for turn in _TURN.finditer(text):
        # Some captions are all in small letters.
        if turn["name"] and names.plausible(turn["name"].title()):
            name = names.parts(names.without_role(turn["name"]))
            yield Label(at, turn.start(), turn.end(), Layout.TURN, name)
        else:
            end = turn.start("name") if turn["name"] else turn.end()
            yield Label(at, turn.start(), end, Layout.TURN, names.UNKNOWN)
    if any(mark in text for mark in ("?:", "):", "]:", "?)")):
        for unsure in _UNSURE.finditer(text):
            if unsure["name"] is None or names.plausible(unsure["name"]):
                yield Label(at, unsure.start(), unsure.end(), Layout.UNSURE, names.UNKNOWN)


def _inside(at: int, text: str) -> Iterator[Label]:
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

    if record := official.label_in(text):
        yield Label(at, 0, record[1], Layout.RECORD, record[0])
    if ":" in text[: _LONGEST_LABEL + 60] or text.lstrip().startswith("(speaker"):
        for pattern in _TIMED:
            if (match := pattern.match(text)) and (name := names.displayed(match["name"])):
                yield label(match, Layout.TIMED, name)
                return
        if (
            (match := _TRINT.match(text))
            and (name := names.plausible(match["name"]))
            # Other tools put a time after whichever word it falls on.
            and (name.role or len(name.words) > 1 or not match["next"].islower())
        ):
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
    elif run_in := panels.time_in(text):
        yield Label(at, 0, run_in[1], Layout.TIME, None, run_in[0])


def _time(match: re.Match[str] | None) -> float | None:
    clock = match.groupdict().get("time") if match else None
    return seconds(clock) if clock else None
