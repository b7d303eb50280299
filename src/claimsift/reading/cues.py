"""Timed stretches of speech, from captions or a recogniser, joined into paragraphs."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from claimsift.reading.directions import without_directions
from claimsift.reading.drafts import Paragraph, Piece
from claimsift.reading.sentences import ends_sentence

_PARAGRAPH_PAUSE = 2.0
_HOPELESS_PAUSE = 10.0
"""Seconds after which even an unfinished sentence is taken to be over."""
_PARAGRAPH_CHARACTERS = 700
_LONGEST_WORD = 100
_REST_OF_FIGURE = re.compile(r"\d (?:[.,:]\d|%)\S*")


class Cue(NamedTuple):
    pieces: list[Piece]
    """The whole cue, or its words where each has a time."""
    speaker: str | None = None
    new_turn: bool = False
    """Somebody else speaks, though the captions may not say who."""
    joined: bool | None = None
    """Whether it carries on the last word of the cue before, where the file shows that."""


def paragraphs(cues: Iterable[Cue]) -> list[Paragraph]:
    found: list[Paragraph] = []
    latest: dict[str | None, Paragraph] = {}
    size = 0
    for cue in _whole_words(cues):
        if not (pieces := _spoken(cue.pieces)):
            continue
        own = latest.get(cue.speaker)
        if own is None or cue.new_turn or not _carries_on(own, found[-1], pieces[0], size):
            own = latest[cue.speaker] = Paragraph([], cue.speaker)
            found.append(own)
            size = 0
        own.pieces += pieces
        size += sum(len(piece.text) + 1 for piece in pieces)
    return found


def _whole_words(cues: Iterable[Cue]) -> Iterator[Cue]:
    """A recogniser that times each token cuts 4.5% into three."""
    held: Cue | None = None
    for cue in (cue for cue in cues if cue.pieces):
        if held and cue.speaker == held.speaker and not cue.new_turn:
            last, first = held.pieces[-1], cue.pieces[0]
            figure = _REST_OF_FIGURE.fullmatch(f"{last.text[-1:]} {first.text}")
            likely = cue.joined is None and figure and " " not in last.text
            if len(last.text) < _LONGEST_WORD and (cue.joined or likely):
                whole = Piece(last.text + first.text, last.start, first.end or last.end)
                held.pieces[-1:] = [whole, *cue.pieces[1:]]
                continue
        if held:
            yield held
        held = cue
    if held:
        yield held


def are_tokens(spaced: list[bool], words: int) -> bool:
    """Whether cues hold a token each, and only those that open with a space begin a word."""
    return words <= 1.1 * len(spaced) and 4 * sum(spaced) >= len(spaced)


def _spoken(pieces: list[Piece]) -> list[Piece]:
    """Drop the directions, which may spread over several timed words."""
    whole = " ".join(piece.text for piece in pieces)
    kept = without_directions(whole, spoken=True)
    if kept == whole or not pieces:
        return [piece for piece in pieces if piece.text.strip()]
    return [Piece(kept, pieces[0].start, pieces[-1].end)] if kept.strip() else []


def _carries_on(own: Paragraph, previous: Paragraph, piece: Piece, size: int) -> bool:
    last = own.pieces[-1]
    start, stopped = piece.start or 0.0, last.end or piece.start or 0.0
    finished = ends_sentence(last.text)
    if own is not previous:
        # Somebody talked over this speaker, who never stopped.
        talked_over = (previous.pieces[0].start or 0.0) < stopped
        return not finished and talked_over and start - stopped < 0.5
    if finished:
        return start - stopped < _PARAGRAPH_PAUSE and size < _PARAGRAPH_CHARACTERS
    return start - stopped < _HOPELESS_PAUSE
