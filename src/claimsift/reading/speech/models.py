"""Whisper models: OpenAI's own weights at a pinned revision, converted once into the cache."""

import shutil
from pathlib import Path

from filelock import FileLock
from huggingface_hub import hf_hub_download

from claimsift import progress
from claimsift.errors import ModelError
from claimsift.runtime.cache import cache_folder

DEFAULT = "small"
REVISIONS = {
    "tiny": "169d4a4341b33bc18d8881c4b69c2e104e1cc0af",
    "base": "e37978b90ca9030d5170a5c07aadb050351a65bb",
    "small": "973afd24965f72e36ca33b3055d56a652f456b4d",
}
_FILES = ["config.json", "generation_config.json", "tokenizer.json", "model.safetensors"]


def folder(model: str) -> Path:
    """A folder that faster-whisper loads with no network."""
    if model not in REVISIONS:
        if all(Path(model, file).is_file() for file in ("model.bin", "tokenizer.json")):
            return Path(model)
        raise ModelError(
            f"'{model}' is not a speech model. Choose {', '.join(REVISIONS)}, "
            "or the folder of a faster-whisper model, with model.bin and tokenizer.json in it."
        )
    target = cache_folder() / "speech" / f"whisper-{model}-{REVISIONS[model][:12]}"
    if not target.is_dir():
        try:
            _build(model, target)
        except OSError as error:
            raise ModelError(
                f"Could not write the speech model to {target} ({error}). "
                "Free some disk space, or set CLAIMSIFT_CACHE to another folder."
            ) from error
    return target


def _build(model: str, target: Path) -> None:
    from claimsift.reading.speech.conversion import convert

    target.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(target.with_suffix(".lock")):
        if target.is_dir():
            return
        source = _download(model)
        unfinished = target.with_suffix(".unfinished")
        shutil.rmtree(unfinished, ignore_errors=True)
        unfinished.mkdir()
        with progress.task(f"Building the speech model {model} (first run only)"):
            convert(source, unfinished)
        unfinished.rename(target)


def _download(model: str) -> Path:
    repository = f"openai/whisper-{model}"
    try:
        with progress.task(f"Downloading {repository} (first run only)"):
            paths = [hf_hub_download(repository, f, revision=REVISIONS[model]) for f in _FILES]
    # The hub's errors have no common base.
    except Exception as error:
        raise ModelError(
            f"Could not download {repository} from Hugging Face ({type(error).__name__}). "
            "The first recording needs a network connection, or a folder as --speech-model."
        ) from error
    return Path(paths[0]).parent
