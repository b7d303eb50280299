"""SRT, WebVTT and SBV captions, and the same cues as Teams writes them in a Word document."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from claimsift.messages import Message
from claimsift.reading import cues, names, rolling, speakers
from claimsift.reading.cue_text import TAG, TIME, VOICE, WORD_TIME, Shown, escaped, plain, untagged
from claimsift.reading.cues import Cue
from claimsift.reading.drafts import Draft, Piece
from claimsift.reading.layouts import Label, Layout, candidates_on
from claimsift.reading.times import seconds

_TIMING = re.compile(
    rf"[\s\u200e\u200f]{{0,9}}\[?({TIME})(?:[ \t\f]*-{{1,2}}>[ \t\f]*|,(?=\d:\d\d:))({TIME})"
)
_UNPADDED = re.compile(r"\d+:(?:\d:\d+|\d+:\d)\.")
_NOT_A_CUE = re.compile(r"(?:NOTE|STYLE|REGION)(?:\s|$)")
_HEADER = re.compile(r"\ufeff?WEBVTT(?:\s|$)|X-TIMESTAMP-MAP=")
_BREAK = re.compile(r"<br ?/?>|\\N", re.IGNORECASE)
_HEARD_SPEAKER = re.compile(r"^\s*\((?:(speaker \d+)|speaker \?)\)", re.MULTILINE)
# A dash that touches a figure is a minus sign.
_NEW_TURN = re.compile(r"\s*(?:>>+|[-–](?!-|[A-Z]{0,2}[$£€¥₹]\.?\d|[.,]?\d))\s*")
_LABEL = re.compile(r"\s*(?:\[(?P<bracketed>[^\[\]]{1,60})\]:|(?P<name>[^:]{1,100}):(?=\s|$))")


def recognises(text: str) -> bool:
    head = text[:5000]
    timings = [timing for line in head.split("\n")[:40] if (timing := _TIMING.match(line))]
    # An agenda has "10:30 --> 11:00" too, but neither seconds nor fractions.
    precise = any(re.search(r"[.,]|:.*:", timing[1]) for timing in timings)
    return precise or head.lstrip().startswith("WEBVTT")


def read(text: str) -> Draft:
    shown, unreadable = _parse(_BREAK.sub(" ", text).split("\n"))
    draft = from_shown(shown)
    if unreadable:
        draft.warnings.append(
            Message("unreadable_times", line=unreadable[0], count=len(unreadable))
        )
    return draft


def from_shown(shown: list[Shown]) -> Draft:
    voiced = any("<v" in line for cue in shown for line in cue.lines)
    shown = rolling.without_highlights(shown)
    if _names_have_own_line(shown):
        for cue in shown:
            if len(cue.lines) > 1:
                cue.lines[0] = f"<v {_unbracketed(cue.lines[0])}>"
    else:
        rolling.drop_repeats(shown)
    spoken = list(_attributed(shown))
    warnings: list[str] = []
    # Voice tags come from accounts, so two that differ are two people.
    if not voiced:
        people, warnings = speakers.identify([cue.speaker or "" for cue in spoken])
        spoken = [
            cue._replace(speaker=who or None) for cue, who in zip(spoken, people, strict=True)
        ]
    words = sum(len(piece.text.split()) for cue in spoken for piece in cue.pieces)
    return Draft(cues.paragraphs(spoken), warnings=warnings, words=words)


class Arriving:
    """Reads a file that is still being written, a line at a time, whether or not it is captions."""

    def __init__(self) -> None:
        self.begun = False
        """Whether it has turned out to be captions."""
        self._cue: Shown | None = None
        self._before: list[str] = []
        self._rolled: list[str] = []
        self._number: str | None = None
        self._at_start = True
        self._highlighted: set[str] = set()

    def read(self, line: str) -> Iterator[Cue | str]:
        """What the line adds to the speech. Until there are captions, that is the line itself."""
        number, self._number = self._number, None
        if timing := _TIMING.match(line):
            yield from self._close()
            unpadded = _UNPADDED.match(timing[1]) is not None
            self._cue = Shown(_seconds(timing[1], unpadded), _seconds(timing[2], unpadded), [])
            self.begun = True
            if line.startswith("]", timing.end()):
                yield from self._text(line[timing.end() + 1 :])
            return
        if number:
            yield from self._text(number)
        self.begun |= self._at_start and line.strip().startswith("WEBVTT")
        if line.strip().isdigit() and (self.begun or self._at_start):
            self._number = line  # A cue's number, if a timing follows.
        else:
            yield from self._text(line)
        self._at_start &= not line.strip()

    def _text(self, line: str) -> Iterator[Cue | str]:
        if not self.begun:
            yield line
        elif self._cue and line.strip() and not _HEADER.match(line):
            shown_again = self._is_highlighted_again(line)
            opening = not self._cue.lines
            rolls = len(self._rolled) == len(self._cue.lines) and not WORD_TIME.search(line)
            self._cue.lines.append(plain(line))
            if shown_again:
                return
            if rolls and plain(line) in self._before:
                self._rolled.append(line)
            else:
                words = plain(line).split()
                size = rolling.overlap(" ".join(self._before).split(), words) if opening else 0
                # With no rest of the file to judge by, a shorter overlap may have been said twice.
                if size > 2 and "<" not in line:
                    line = escaped(" ".join(words[size:]))
                yield from self._spoken(line, self._cue)
        # YouTube opens a cue with a line that holds one space.
        elif self._cue and (not line or self._cue.lines):
            yield from self._close()

    def _is_highlighted_again(self, line: str) -> bool:
        marked = rolling.is_highlighted(line)
        again = plain(line) in self._before and bool(marked or self._highlighted)
        if not again or line in self._highlighted:
            again, self._highlighted = False, set()
        if marked:
            self._highlighted.add(line)
        return again

    def _close(self) -> Iterator[Cue]:
        if cue := self._cue:
            # A cue brings at least one new line, unless it is the blink between two others.
            if cue.lines and len(self._rolled) == len(cue.lines) and cue.end - cue.start > 0.1:
                yield from self._spoken(self._rolled[-1], cue)
            self._cue, self._before, self._rolled = None, cue.lines, []

    def _spoken(self, line: str, cue: Shown) -> Iterator[Cue]:
        for voice, lines, new_turn in _turns([line.strip()]):
            yield Cue(_pieces(" ".join(lines), cue), plain(voice or "") or None, new_turn)


def _parse(lines: list[str]) -> tuple[list[Shown], list[int]]:
    timings = [_TIMING.match(line) for line in lines] + [None]
    # Teams writes 0:0:2.90 for 2 seconds and 90 milliseconds.
    unpadded = any(_UNPADDED.match(timing[1]) for timing in timings if timing)
    shown: list[Shown] = []
    unreadable = []
    comment = numbered = False
    for at, line in enumerate(lines):
        after_gap = at == 0 or not lines[at - 1].strip()
        if timing := timings[at]:
            shown.append(Shown(_seconds(timing[1], unpadded), _seconds(timing[2], unpadded), []))
            comment = False
            # Whisper prints the text after the times: "[00:01.000 --> 00:02.000] Hello."
            if line.startswith("]", timing.end()):
                shown[-1].lines.append(line[timing.end() + 1 :].strip())
                shown[-1].spaced = line.startswith("   ", timing.end() + 1)
        elif _HEADER.match(line):
            # The segments of a stream each have a header, and are often simply joined.
            comment = True
        elif not line.strip():
            comment = False
        elif "-->" in line and line.lstrip()[0].isdigit():
            unreadable.append(at + 1)
        elif timings[at + 1] or "-->" in "".join(lines[at + 1 : at + 2]):
            numbered = numbered or not shown
            is_identifier = (after_gap and not (at > 1 and timings[at - 2])) or (
                line.strip().isdigit() and numbered
            )
            if shown and not (is_identifier or (after_gap and numbered)):
                shown[-1].lines.append(line.strip())
        elif comment or (after_gap and _NOT_A_CUE.match(line)):
            comment = True
        elif shown:
            shown[-1].spaced |= line[0] == " "
            shown[-1].lines.append(line.strip())
    return shown, unreadable


def _seconds(clock: str, unpadded: bool) -> float:
    whole, _, fraction = clock.partition(".")
    return seconds(f"{whole}.{fraction:0>3}" if unpadded and fraction else clock)


def _unbracketed(line: str) -> str:
    """Google Meet puts the name in brackets."""
    return line[1:-1] if line.startswith("(") and line.endswith(")") else line


def _names_have_own_line(shown: list[Shown]) -> bool:
    firsts = [_unbracketed(cue.lines[0]) for cue in shown if len(cue.lines) > 1]
    if len(firsts) < 0.7 * len(shown) or any(":" in line or "<" in line for line in firsts):
        return False
    named = [line for line in firsts if names.plausible(line)]
    recurring = len(set(firsts)) <= max(len(firsts) - 1, 1) * 0.75 or (
        all(line.isascii() and " " in line and not line.isupper() for line in named)
    )
    return bool(named) and len(named) >= 0.6 * len(firsts) and recurring


def _labels(shown: list[Shown]) -> dict[str, str]:
    """The text before a colon that names a speaker, with the name in it."""
    counts: Counter[str] = Counter()
    announced = set()
    for line in (plain(line) for cue in shown for line in cue.lines if "<v" not in line):
        turn = _NEW_TURN.match(line)
        if match := _LABEL.match(line, turn.end() if turn else 0):
            counts[label := match["name"] or match["bracketed"]] += 1
            if turn:
                announced.add(label)
    # Zoom labels every cue, with whatever people typed as their name.
    everywhere = counts.total() >= 0.6 * len(shown)
    found = {}
    for label, count in counts.items():
        name = names.displayed(label) if everywhere else names.plausible(label)
        if name and (everywhere or count > 1 or label in announced or name.capitals or name.titled):
            found[label] = name.written
    return found


def _attributed(shown: list[Shown]) -> Iterator[Cue]:
    labels = _labels(shown)
    texts = [cue for cue in shown if cue.lines]
    words = sum(len(line.split()) for cue in texts for line in cue.lines)
    tokens = cues.are_tokens([cue.spaced for cue in texts], words)
    speaker = None
    for cue in shown:
        voiced = False
        for voice, lines, new_turn in _turns(cue.lines):
            if voice is not None:
                speaker, voiced = plain(voice) or None, True
            elif (match := _LABEL.match(lines[0])) and (
                name := labels.get(plain(match["name"] or match["bracketed"]))
            ):
                speaker, new_turn, lines[0] = name, False, lines[0][match.end() :]
            elif unsure := _unsure(lines[0]):
                speaker, new_turn, lines[0] = None, True, lines[0][unsure.end :]
            elif new_turn:
                speaker = None
            joined = False if cue.spaced else tokens or None
            yield Cue(_pieces(" ".join(lines), cue), speaker, new_turn, joined)
        if voiced:
            speaker = None


def _unsure(line: str) -> Label | None:
    first = next(candidates_on(0, line), None) if ":" in line else None
    return first if first and first.layout is Layout.UNSURE and first.start == 0 else None


def _turns(lines: list[str]) -> Iterator[tuple[str | None, list[str], bool]]:
    """Cut a cue wherever another voice may begin."""
    parts = VOICE.split(_HEARD_SPEAKER.sub(r"<v \1>", "\n".join(lines)))
    for voice, text in zip(parts[1::2], parts[2::2], strict=True):
        if voice is parts[1] and plain(parts[0]):
            yield None, [parts[0]], False
        yield voice, [text], False
    if len(parts) > 1:
        return
    held: list[str] = []
    new_turn = False
    for line in lines:
        bare = TAG.sub(lambda tag: tag[0] if WORD_TIME.match(tag[0]) else "", line)
        for part in re.split(r"(?<!>)(?=>>)", bare.replace("&gt;&gt;", ">>")):
            turn = _NEW_TURN.match(part)
            if held and (turn or _LABEL.match(part)):
                yield None, held, new_turn
                held = []
            if part.strip():
                new_turn = bool(turn) if not held else new_turn
                held.append(part[turn.end() :] if turn else part)
    if held:
        yield None, held, new_turn


def _pieces(text: str, cue: Shown) -> list[Piece]:
    parts = WORD_TIME.split(text)
    times = [cue.start, *map(seconds, parts[1::2]), cue.end]
    pieces: list[Piece] = []
    glued = False
    for part, (start, end) in zip(parts[::2], pairwise(times), strict=True):
        words = untagged(part)
        # Karaoke times can fall inside a word.
        if pieces and glued and not words[:1].isspace():
            pieces[-1] = Piece(pieces[-1].text + words.rstrip(), pieces[-1].start, end)
        elif words.strip():
            pieces.append(Piece(words.strip(), start, end))
        glued = not words[-1:].isspace() if words else glued
    return pieces
