"""Whisper models: OpenAI's own weights at a pinned revision, converted once into the cache."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from claimsift import progress
from claimsift.errors import ModelError
from claimsift.messages import Message
from claimsift.runtime.built import BuiltModel
from claimsift.runtime.cache import cache_folder
from claimsift.runtime.cards import Base
from claimsift.runtime.download import FILES, base_folder

DEFAULT = "small"
REVISIONS = {
    "tiny": "169d4a4341b33bc18d8881c4b69c2e104e1cc0af",
    "base": "e37978b90ca9030d5170a5c07aadb050351a65bb",
    "small": "973afd24965f72e36ca33b3055d56a652f456b4d",
}
_FILES = (*FILES, "generation_config.json")


def load[Loaded](model: str, read: Callable[[Path], Loaded]) -> Loaded:
    """`read` is given a folder that faster-whisper loads with no network."""
    if model in REVISIONS:
        return _built(model).load(read)
    if not all(Path(model, file).is_file() for file in ("model.bin", "tokenizer.json")):
        raise ModelError(Message("unknown_speech_model", model=model, sizes=", ".join(REVISIONS)))
    try:
        return read(Path(model))
    except (RuntimeError, ValueError) as error:
        raise ModelError(Message("speech_model_damaged", folder=model, error=error)) from error


def _built(size: str) -> BuiltModel:
    base = Base(f"openai/whisper-{size}", REVISIONS[size])
    folder = cache_folder() / "speech" / f"whisper-{size}-{REVISIONS[size][:12]}"
    return BuiltModel(f"{size} speech", folder, partial(_build, base))


def _build(base: Base, folder: Path) -> None:
    from claimsift.reading.speech.conversion import convert

    try:
        source = base_folder(base, _FILES)
    except ModelError as error:
        raise ModelError(Message("speech_model_missing", error=error)) from error
    with progress.task(f"Building {base.name} (first run only)"):
        convert(source, folder)
