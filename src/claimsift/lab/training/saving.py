"""The folder of a model in training. Its card comes last, and marks it as whole."""

from pathlib import Path
from typing import Any

import torch
import transformers
from safetensors.torch import save_file

from claimsift.errors import InputError
from claimsift.runtime.cards import ADAPTER, CARD, write_card

CHECKPOINT = "checkpoint.safetensors"


def prepare(folder: Path) -> None:
    if (folder / CARD).exists():
        raise InputError(f"{folder} already holds a model. Choose another folder, or delete it.")
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(
            f"Cannot make the folder {folder} ({error.strerror}). Choose another --output."
        ) from error
    transformers.logging.disable_progress_bar()


def save_adapter(folder: Path, tensors: dict[str, torch.Tensor]) -> None:
    """The head stays at 32 bits, since the calibration was folded into it."""
    stored = {
        name: tensor.detach().cpu().to(torch.float32 if "head" in name else torch.float16)
        for name, tensor in tensors.items()
    }
    save_file(stored, folder / ADAPTER)


def finish(folder: Path, card: dict[str, Any]) -> None:
    write_card(folder, card)
    (folder / CHECKPOINT).unlink()
