"""The files of a base model, through the Hugging Face cache."""

import hashlib
import re
from collections.abc import Sequence
from pathlib import Path

from claimsift import progress
from claimsift.errors import ModelError
from claimsift.messages import Message
from claimsift.runtime.cards import Base

FILES = ("config.json", "tokenizer.json", "model.safetensors")


def base_folder(base: Base, files: Sequence[str] = FILES) -> Path:
    """A folder that holds the files. Only what is missing or damaged is downloaded."""
    if base.revision is None:
        if missing := [name for name in files if not _at_hand(base, name)]:
            raise ModelError(
                f"The base model folder {base.name} lacks {', '.join(missing)}. "
                "Restore it, or name a Hugging Face model together with its revision."
            )
        return Path(base.name)
    paths = [_file(base, name) for name in files]
    return paths[0].parent


def _at_hand(base: Base, name: str) -> Path | None:
    if base.revision is None:
        return path if (path := Path(base.name, name)).is_file() else None
    from huggingface_hub import try_to_load_from_cache  # A built model loads without it.

    cached = try_to_load_from_cache(base.name, name, revision=base.revision)
    return Path(cached) if isinstance(cached, str) else None


def _file(base: Base, name: str) -> Path:
    from huggingface_hub import hf_hub_download

    if (cached := _at_hand(base, name)) and not _is_damaged(cached):
        return cached
    try:
        with progress.task(f"Downloading {name} of {base.name} (first run only)"):
            again = cached is not None
            path = Path(
                hf_hub_download(base.name, name, revision=base.revision, force_download=again)
            )
        if _is_damaged(path):
            raise ValueError("it does not match its checksum")
        return path
    # The hub lets the errors of whichever HTTP client it uses through, with no common base.
    except Exception as error:
        cause = (str(error).splitlines() or [type(error).__name__])[0]
        raise ModelError(
            Message("model_not_downloaded", file=name, model=base.name, cause=cause)
        ) from error


def _is_damaged(path: Path) -> bool:
    """Where it can make links, the cache links a large file to a blob named after its SHA-256."""
    if not (path.is_symlink() and re.fullmatch("[0-9a-f]{64}", digest := path.readlink().name)):
        return False
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest() != digest
