"""Finding the speaker labels and times in the lines of a transcript.

Many things look like a label on their own, so candidates are gathered first and then judged by
what the rest of the document does.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from claimsift.reading import names
from claimsift.reading.names import Name
from claimsift.reading.sentences import ends_sentence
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
        r"\s{0,40}(?P<name>(?:(?:Mr|Mrs|Ms|Dr)\.|Senator|Chair\w*|Secretary|General|Judge|The)"
        r"(?: [A-Z][\w'’-]+){1,2})(?: of [A-Z]\w+(?: [A-Z]\w+)?)?(?: \[\w+\])?\.\s+(?=\S)",
        rf"(?:{_TIME}\t)?{_NAME}\t+(?=\S)",
        r"\s{0,40}(?P<name>[^\W\d_][^:\t]{1,40}(?<![.,\s]))\s*$",
    )
]
_TYPED = re.compile(r"(?P<name>[a-z][\w.]{1,20}(?: [a-z]{1,20})?): ")
_INLINE_COLON = re.compile(r":(?=\s|$)")
_SENTENCE_GAP = re.compile(r"(?:[.!?؟…)\]—–-][\"”’]?\s+|[—–])(?=[^\W\d_])")
_CAPITALS = re.compile(r"(?<!\S)[A-Z][A-Z'’-]+$")
_SMALL_WORD = re.compile(r"\b[a-z]{2,}\b")
_LONGEST_LABEL = 120


def find(lines: Sequence[str], continued: Sequence[bool]) -> list[Label]:
    """The labels in order. `continued` marks lines that carry on the one before."""
    candidates = [label for at, text in enumerate(lines) for label in _candidates(at, text)]
    speakers = _speakers(candidates, lines, continued)
    chosen: list[Label] = []
    for label in candidates:
        if chosen and (label.line, label.start) < (chosen[-1].line, chosen[-1].end):
            continue
        if label.name is None or (label.layout, label.name.written) in speakers:
            mid_sentence = continued[label.line] and not _may_end_turn(lines[label.line - 1])
            if not (mid_sentence and _could_be_prose(label, speakers)):
                chosen.append(label)
    if not any(label.name for label in chosen) and len(chosen) < 2:
        return []
    return chosen


def _may_end_turn(line: str) -> bool:
    return ends_sentence(line) or line.rstrip().endswith(("-", "–", "—", ")", "]"))


def _could_be_prose(label: Label, speakers: dict[tuple[Layout, str], int]) -> bool:
    """Whether a label at the start of a wrapped line may be the rest of a sentence."""
    if (
        label.name is None
        or label.start > 0
        or label.time is not None
        or label.layout is Layout.TYPED
    ):
        return False
    if label.layout is Layout.LOOSE:
        return True
    return not label.name.capitals and speakers[label.layout, label.name.written] == 0


def _candidates(at: int, text: str) -> Iterator[Label]:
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


def _speakers(
    candidates: list[Label], lines: Sequence[str], continued: Sequence[bool]
) -> dict[tuple[Layout, str], int]:
    """The names accepted in each layout, with how often each opens a paragraph."""
    uses: dict[Layout, Counter[Name]] = {layout: Counter() for layout in Layout}
    opening: Counter[str] = Counter()
    for label in candidates:
        if label.name:
            uses[label.layout][label.name] += 1
            fresh = not continued[label.line] or _may_end_turn(lines[label.line - 1])
            opening[label.name.written] += fresh
    timed, colon, inline = uses[Layout.TIMED], uses[Layout.COLON], uses[Layout.INLINE]

    if timed.total() > colon.total():
        at_start = {name for name in colon if name in timed}
    else:
        at_start = _colon_speakers(candidates, colon, inline, lines, continued)
    known = {*timed, *at_start}
    capitals = 2 * sum(colon[name] for name in at_start if name.capitals) > colon.total()
    # "NATO: that is the issue" goes on in small letters, where a new turn would not.
    opens_sentence = {
        label.name
        for label in candidates
        if lines[label.line][label.end : label.end + 4].lstrip()[:1].isupper()
    }
    run_together = inline.total() > colon.total() + timed.total()
    within = {
        name
        for name, count in inline.items()
        if name in known
        or (capitals and name.capitals and (count > 1 or name in opens_sentence))
        or (known and run_together and (count > 1 or len(name.words) > 1) and not capitals)
    }

    questions = {name.written: count for name, count in uses[Layout.QUESTION].items()}
    asked = questions.get("Q", 0)
    answered = asked and 2 * questions.get("A", 0) >= asked
    asking = {"Q", "A"} if answered else {"Q"} if known or asked > 1 else set()
    accepted = {
        Layout.TIMED: {name.written for name in timed},
        Layout.COLON: {name.written for name in at_start},
        Layout.INLINE: {name.written for name in within},
        Layout.CUT_IN: {name.written for name in known},
        Layout.QUESTION: asking,
    }
    typed = {name.written: count for name, count in uses[Layout.TYPED].items() if count > 1}
    if typed and sum(typed.values()) + colon.total() >= 0.6 * sum(map(bool, lines)):
        accepted[Layout.TYPED] = set(typed)
    if uses[Layout.LOOSE].total() > 3 * sum(timed[name] + colon[name] for name in known):
        accepted[Layout.LOOSE] = _loose_speakers(candidates, lines)
    return {(layout, name): opening[name] for layout, group in accepted.items() for name in group}


def _colon_speakers(
    candidates: list[Label],
    colon: Counter[Name],
    inline: Counter[Name],
    lines: Sequence[str],
    continued: Sequence[bool],
) -> set[Name]:
    labels = [label for label in candidates if label.layout is Layout.COLON and label.name]
    if not labels:
        return set()
    everything = "\n".join(lines)
    ordinary = set(_SMALL_WORD.findall(everything[:200_000]))
    paragraphs = sum(
        bool(text.strip()) and not on for text, on in zip(lines, continued, strict=True)
    )
    if _only_quotes_an_exchange(labels, lines, paragraphs):
        return set()

    def is_word(name: Name) -> bool:
        return not (name.role or name.titled) and all(word in ordinary for word in name.words)

    # "10:30 Budget:" is an agenda unless the name comes back.
    on_agenda = {label.name for label in labels if label.time is not None}
    on_agenda -= {label.name for label in labels if _is_stamp(lines[label.line])}
    opens = sum(bool(text.strip()) for text in lines[: labels[0].line]) == 0
    dense = 2 * len(labels) >= paragraphs
    turns = colon + inline
    sure = {
        name
        for name in colon
        if (turns[name] > 1 and (name.capitals or turns[name] > 2 or not is_word(name)))
        or (name not in on_agenda and _speaks_for_itself(name, opens or dense or len(colon) > 1))
    }
    if not sure:
        # Names seen once each could be the topics of a list, but then prose would lead up to them.
        introduced = any(map(ends_sentence, lines[: labels[0].line]))
        alone = labels[0].name
        whole_speech = (
            alone and len(alone.words) > 1 and labels[0].end == len(lines[labels[0].line])
        )
        if introduced or not ((dense and (len(colon) > 1 or opens)) or (opens and whole_speech)):
            return set()
    capitals = 2 * sum(colon[name] for name in sure if name.capitals) > colon.total()
    mentioned = Counter(word for name in colon for word in {*name.words[:1], *name.words[-1:]})
    rest = {
        name
        for name in colon
        if name not in on_agenda
        and name.capitals == capitals
        and not (is_word(name) and not name.capitals)
        and (dense or len(name.words) > 1 or name.capitals or mentioned[name.words[0]] > 1)
    }
    if capitals:
        surnames = {name.words[-1:] for name in sure if name.capitals}
        sure = {n for n in sure if n.capitals or (colon[n] > 2 and n.words[-1:] not in surnames)}
    return sure | rest


def _only_quotes_an_exchange(labels: list[Label], lines: Sequence[str], paragraphs: int) -> bool:
    """In an article the writer's own text follows the last label, and would be given to it."""
    above = lines[: labels[0].line]
    lead, size = sum(map(len, above)), sum(map(len, lines))
    if lead > max(1500, size / 4) and len(labels) < max(8, paragraphs / 4):
        return True
    if lead < 100 or not any(map(ends_sentence, above)) or 2 * len(labels) >= paragraphs:
        return False
    # An editor's note above a speech looks much the same, but is short and has a formal label.
    if lead < 1000 and labels[0].name and labels[0].name.capitals and not labels[0].name.role:
        return False
    return len(labels) < 30 and sum(map(len, lines[labels[-1].line + 1 :])) > size / 5


def _speaks_for_itself(name: Name, among_labels: bool) -> bool:
    return (name.capitals or name.titled or name.role) and among_labels


def _is_stamp(line: str) -> bool:
    return re.match(r"\s*(?:[(\[]|\d+:\d\d:\d\d|00?:)", line) is not None


def _loose_speakers(candidates: list[Label], lines: Sequence[str]) -> set[str]:
    """Without colons, only a conversation shows that names are labels: people take turns."""
    labels = [label for label in candidates if label.layout is Layout.LOOSE and label.name]
    timed = [label.name.written for label in labels if label.name and label.time is not None]
    if len(timed) > 1 and len(set(timed)) < len(timed):
        return set(timed)
    counts = Counter(label.name for label in labels if label.name)
    regulars = {name for name, count in counts.items() if count > 1}
    turns = sum(counts[name] for name in regulars)
    early = sum(map(len, lines[: labels[0].line])) < max(1500, 0.5 * sum(map(len, lines)))
    if len(regulars) < 2 or turns < 0.6 * len(labels) or not early:
        return set()
    spoken = sum(any(map(ends_sentence, lines[at.line : at.line + 12])) for at in labels)
    if spoken < 0.8 * len(labels) or (turns < 6 and not any(n.titled for n in regulars)):
        return set()
    return {name.written for name in counts if name in regulars or name.titled or name.role}
