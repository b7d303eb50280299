"""Recordings, transcribed on this machine by Whisper. Needs the `speech` extra."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any, BinaryIO

import faster_whisper

from claimsift import progress
from claimsift.errors import InputError, ModelError
from claimsift.reading import whisper
from claimsift.reading.drafts import Draft
from claimsift.reading.options import ReadOptions
from claimsift.reading.speech import audio, models


def read(file: BinaryIO, name: str, options: ReadOptions) -> Draft:
    with audio.opened(file, name) as recording:
        model = _load(options.speech_model or models.DEFAULT)
        if options.language and options.language not in model.supported_languages:
            raise InputError(
                f"{name}: the speech model does not know the language '{options.language}'. "
                "Give a code such as en or ar, or leave it out."
            )
        draft = whisper.from_segments(_segments(model, recording, name, options.language))
    if not draft.paragraphs:
        raise InputError(f"{name}: no speech was heard in it. Check that it plays with sound.")
    draft.warnings.append(
        "transcribed automatically. Listen to the recording before quoting a name or a figure."
    )
    return draft


@lru_cache(maxsize=1)
def _load(model: str) -> Any:
    folder = models.folder(model)
    try:
        return faster_whisper.WhisperModel(str(folder), device="cpu", compute_type="int8")
    except (RuntimeError, ValueError) as error:
        raise ModelError(
            f"The speech model in {folder} cannot be loaded ({error}). Delete or replace it."
        ) from error


def _segments(
    model: Any, recording: audio.Recording, name: str, language: str | None
) -> Iterator[whisper.Segment]:
    done = 0
    with progress.task(f"Transcribing {name}", recording.seconds) as advance:
        for offset, samples in recording.stretches():
            segments, _ = model.transcribe(
                samples,
                language=language,
                word_timestamps=True,
                # Whisper invents text in silence, and once it has, repeats what it was shown.
                vad_filter=True,
                condition_on_previous_text=False,
            )
            for segment in segments:
                words = [
                    {"word": word.word, "start": offset + word.start, "end": offset + word.end}
                    for word in segment.words
                ]
                start, end = offset + segment.start, offset + segment.end
                yield {"text": segment.text, "start": start, "end": end, "words": words}
                advance(int(end) - done)
                done = int(end)
