"""Timed stretches of speech, from captions or a recogniser, joined into paragraphs."""

from collections.abc import Iterable
from typing import NamedTuple

from claimsift.reading.directions import without_directions
from claimsift.reading.drafts import Paragraph, Piece
from claimsift.reading.sentences import ends_sentence

_PARAGRAPH_PAUSE = 2.0
_HOPELESS_PAUSE = 10.0
"""Seconds after which even an unfinished sentence is taken to be over."""
_PARAGRAPH_CHARACTERS = 700


class Cue(NamedTuple):
    pieces: list[Piece]
    """The whole cue, or its words where each has a time."""
    speaker: str | None = None
    new_turn: bool = False
    """Somebody else speaks, though the captions may not say who."""


def paragraphs(cues: Iterable[Cue]) -> list[Paragraph]:
    found: list[Paragraph] = []
    latest: dict[str | None, Paragraph] = {}
    size = 0
    for cue in cues:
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
