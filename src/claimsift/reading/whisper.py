"""The JSON of Whisper, WhisperX, whisper.cpp, whisper-timestamped and transformers."""

import json
import math
from collections.abc import Iterable, Mapping
from typing import Any

from claimsift.errors import InputError
from claimsift.reading import cues
from claimsift.reading.cues import Cue
from claimsift.reading.drafts import Draft, Piece

Segment = Mapping[str, Any]

_LISTS = ("segments", "transcription", "chunks")


def segments_in(text: str) -> list[Any] | None:
    """The segments, or None if this is some other JSON, or not valid."""
    try:
        whole = json.loads(text)
    except (ValueError, RecursionError):
        return None
    if isinstance(whole, dict):
        return next((whole[key] for key in _LISTS if isinstance(whole.get(key), list)), None)
    first = whole[0] if isinstance(whole, list) and whole else None
    timed = isinstance(first, dict) and "text" in first and _times(first)[0] is not None
    return whole if timed else None


def read(segments: list[Any], name: str) -> Draft:
    for number, segment in enumerate(segments, 1):
        if not isinstance(segment, dict) or not isinstance(segment.get("text"), str):
            raise InputError(f"{name}: segment {number} has no text. Export the transcript again.")
    return from_segments(segments)


def from_segments(segments: Iterable[Segment]) -> Draft:
    return Draft(cues.paragraphs(Cue(_pieces(each), _speaker(each)) for each in segments))


def _speaker(segment: Segment) -> str | None:
    return None if segment.get("speaker") in (None, "") else str(segment["speaker"])


def _times(item: Segment) -> tuple[float | None, float | None]:
    if isinstance(offsets := item.get("offsets"), dict):
        return _number(offsets.get("from"), 1000), _number(offsets.get("to"), 1000)
    if isinstance(pair := item.get("timestamp"), list) and len(pair) == 2:
        return _number(pair[0]), _number(pair[1])
    start, end = _number(item.get("start")), _number(item.get("end"))
    if end is None and start is not None and (duration := _number(item.get("duration"))):
        end = round(start + duration, 3)
    return start, end


def _number(value: object, per_second: int = 1) -> float | None:
    try:
        number = float(str(value))
    except ValueError:
        return None
    return round(number / per_second, 3) if math.isfinite(number) else None


def _pieces(segment: Segment) -> list[Piece]:
    """The segment's own words, timed one by one if its list of words still spells them."""
    text: str = segment["text"]
    start, end = _times(segment)
    listed = segment.get("words")
    words = [word for word in listed if isinstance(word, dict)] if isinstance(listed, list) else []
    spellings = ["".join(str(word.get("word", word.get("text"))).split()) for word in words]
    if "".join(spellings) != "".join(text.split()):
        return [Piece(text, start, end)]

    times_of_letters = []
    reached = start
    for word, spelling in zip(words, spellings, strict=True):
        # WhisperX leaves numbers untimed.
        begins, ends = _times(word)
        times_of_letters += [(reached if begins is None else begins, ends or end)] * len(spelling)
        reached = ends or reached
    pieces = []
    at = 0
    for token in text.split():
        pieces.append(
            Piece(token, times_of_letters[at][0], times_of_letters[at + len(token) - 1][1])
        )
        at += len(token)
    return pieces
