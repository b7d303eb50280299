"""The files of a base model, through the Hugging Face cache."""

from pathlib import Path

from huggingface_hub import hf_hub_download, try_to_load_from_cache

from claimsift import progress
from claimsift.errors import ModelError
from claimsift.runtime.cards import Base

FILES = ("config.json", "tokenizer.json", "model.safetensors")


def base_folder(base: Base) -> Path:
    """A folder that holds FILES. Only what is missing is downloaded."""
    if base.revision is None:
        if missing := [name for name in FILES if not Path(base.name, name).is_file()]:
            raise ModelError(
                f"The base model folder {base.name} lacks {', '.join(missing)}. "
                "Restore it, or name a Hugging Face model together with its revision."
            )
        return Path(base.name)
    paths = [_file(base, name) for name in FILES]
    return paths[0].parent


def _file(base: Base, name: str) -> Path:
    cached = try_to_load_from_cache(base.name, name, revision=base.revision)
    if isinstance(cached, str):
        return Path(cached)
    try:
        with progress.task(f"Downloading {name} of {base.name} (first run only)"):
            return Path(hf_hub_download(base.name, name, revision=base.revision))
    # The hub lets the errors of whichever HTTP client it uses through, with no common base.
    except Exception as error:
        cause = (str(error).splitlines() or [type(error).__name__])[0]
        raise ModelError(
            f"Could not download {name} of {base.name} from Hugging Face ({cause}). "
            "The first run needs a network connection and free disk space: run "
            "`claimsift models fetch` once while online, and claimsift works offline after that."
        ) from error
