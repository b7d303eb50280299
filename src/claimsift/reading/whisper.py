"""The JSON of Whisper, WhisperX, whisper.cpp, whisper-timestamped and transformers."""

import math
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from typing import Any

from claimsift.errors import InputError
from claimsift.messages import Message
from claimsift.reading import cues
from claimsift.reading.cues import Cue
from claimsift.reading.drafts import Draft, Piece

Segment = Mapping[str, Any]

_LISTS = ("segments", "transcription", "chunks", "utterances")


def segments_in(whole: Any) -> list[Any] | None:
    """The segments, or None if this is some other JSON."""
    if isinstance(whole, dict):
        return next((whole[key] for key in _LISTS if isinstance(whole.get(key), list)), None)
    first = whole[0] if isinstance(whole, list) and whole else None
    timed = isinstance(first, dict) and "text" in first and _times(first)[0] is not None
    return whole if timed else None


def read(segments: list[Any], name: str) -> Draft:
    for number, segment in enumerate(segments, 1):
        if not isinstance(segment, dict) or not isinstance(segment.get("text"), str):
            raise InputError(Message("segment_without_text", name=name, number=number))
    return from_segments(segments)


def from_segments(segments: Iterable[Segment]) -> Draft:
    spoken = [each for each in segments if each["text"].strip()]
    spaced = [each["text"][0].isspace() for each in spoken]
    tokens = cues.are_tokens(spaced, sum(len(each["text"].split()) for each in spoken))
    return Draft(cues.paragraphs(_cues(spoken, tokens)))


def _cues(segments: list[Segment], tokens: bool) -> Iterator[Cue]:
    new_turn = False
    for segment in segments:
        joined = False if segment["text"][0].isspace() else tokens or None
        for speaker, words in groupby(_words(segment), key=lambda word: word[0]):
            yield Cue([piece for _, piece in words], speaker, new_turn, joined)
            new_turn = joined = False
        # whisper.cpp can hear a change of speaker without knowing who speaks.
        new_turn = segment.get("speaker_turn_next") is True


def _speaker(item: Segment, otherwise: str | None = None) -> str | None:
    speaker = item.get("speaker", item.get("speaker_id"))
    if speaker in (None, ""):
        return otherwise
    return None if speaker == "?" else str(speaker)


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


def _words(segment: Segment) -> list[tuple[str | None, Piece]]:
    """The segment's text, with each word's speaker and times if its list of words spells it."""
    text: str = segment["text"]
    speaker = _speaker(segment)
    start, end = _times(segment)
    listed = segment.get("words")
    words = [word for word in listed if isinstance(word, dict)] if isinstance(listed, list) else []
    spellings = ["".join(str(word.get("word", word.get("text"))).split()) for word in words]
    if "".join(spellings) != "".join(text.split()):
        return [(speaker, Piece(text.strip(), start, end))]

    letters = []
    reached = start
    for word, spelling in zip(words, spellings, strict=True):
        # WhisperX leaves numbers untimed.
        begins, ends = _times(word)
        speaker = _speaker(word, speaker)
        letters += [(speaker, reached if begins is None else begins, ends or end)] * len(spelling)
        reached = ends or reached
    pieces = []
    at = 0
    for token in text.split():
        speaker, begins, _ = letters[at]
        pieces.append((speaker, Piece(token, begins, letters[at + len(token) - 1][2])))
        at += len(token)
    return pieces
