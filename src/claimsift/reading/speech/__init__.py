"""Recordings, transcribed on this machine by Whisper. Needs the `speech` extra."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any, BinaryIO

import ctranslate2
import faster_whisper

from claimsift import progress
from claimsift.errors import InputError
from claimsift.languages.detection import language_name
from claimsift.messages import Message
from claimsift.reading import whisper
from claimsift.reading.drafts import Draft
from claimsift.reading.options import ReadOptions
from claimsift.reading.speech import audio, models
from claimsift.runtime import hardware

_DECODING = {
    "word_timestamps": True,
    # Whisper invents text in silence, and once it has, repeats what it was shown.
    "vad_filter": True,
    "condition_on_previous_text": False,
    # The default goes on to 1.0, which is slow on hard audio and gives mostly invention.
    "temperature": (0.0, 0.2, 0.4),
}
_SURE = 0.5
_LEAN_TO_ENGLISH = 10
"""Whisper was trained mostly on English, and rates it high on any speech it does not recognise."""


def read(file: BinaryIO, name: str, options: ReadOptions) -> Draft:
    warnings: list[str] = [Message("transcribed")]
    with audio.opened(file, name) as recording:
        model = _load(options.speech_model or models.DEFAULT)
        if options.language and options.language not in model.supported_languages:
            raise InputError(
                Message("unknown_spoken_language", name=name, language=options.language)
            )
        draft = whisper.from_segments(_segments(model, recording, options.language, warnings))
    if not draft.paragraphs:
        raise InputError(Message("no_speech", name=name))
    draft.warnings += dict.fromkeys(warnings)
    return draft


@lru_cache(maxsize=1)
def _load(model: str) -> Any:
    ctranslate2.set_random_seed(0)
    settings = {"device": "cpu", "compute_type": "int8", "cpu_threads": hardware.threads()}
    return models.load(model, lambda folder: faster_whisper.WhisperModel(str(folder), **settings))


def _segments(
    model: Any, recording: audio.Recording, language: str | None, warnings: list[str]
) -> Iterator[whisper.Segment]:
    done = 0
    with progress.task(f"Transcribing {recording.name}", recording.seconds) as advance:
        for offset, samples in recording.stretches():
            segments, heard = model.transcribe(samples, language=language, **_DECODING)
            if not heard.duration_after_vad:
                continue
            if heard.language_probability < _SURE:
                odds = dict(heard.all_language_probs)
                guess = "ar" if odds["ar"] * _LEAN_TO_ENGLISH > odds["en"] else "en"
                warnings.append(Message("spoken_language_unsure", language=language_name(guess)))
                segments, _ = model.transcribe(samples, language=guess, **_DECODING)
            for segment in segments:
                words = [
                    {"word": word.word, "start": offset + word.start, "end": offset + word.end}
                    for word in segment.words
                ]
                start, end = offset + segment.start, offset + segment.end
                yield {"text": segment.text, "start": start, "end": end, "words": words}
                advance(int(end) - done)
                done = int(end)
