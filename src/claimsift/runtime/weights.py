"""The weights of a base with its adapter merged in."""

import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file

Weights = dict[str, NDArray[np.floating]]
WORD_TABLE = "embeddings.word_embeddings.weight"
_LAYER = "encoder.layer."


def merged_weights(base: Path, adapter: Path | None, layers: Sequence[int] = ()) -> Weights:
    """An adapter holds `LAYER.A` and `LAYER.B`, which add BA to a layer, and the `head`."""
    weights: Weights = {}
    for name, tensor in load_file(base / "model.safetensors").items():
        name = re.sub(r"^(?:deberta|roberta|bert)\.", "", name).replace("classifier.", "head.")
        weights[name] = tensor.astype(np.float16 if name == WORD_TABLE else np.float32)
    weights = _only(layers, weights) if layers else weights
    learned = load_file(adapter) if adapter else {}
    for name, tensor in learned.items():
        layer, _, part = name.rpartition(".")
        if part == "A":
            update = learned[f"{layer}.B"].astype(np.float32) @ tensor.astype(np.float32)
            weights[f"{layer}.weight"] += update
        elif part != "B":
            weights[name] = tensor.astype(np.float32)
    return weights


def _only(layers: Sequence[int], weights: Weights) -> Weights:
    """The layers that are kept are numbered again from 0, as they are in the adapter."""
    kept = {name: tensor for name, tensor in weights.items() if not name.startswith(_LAYER)}
    for new, old in enumerate(layers):
        for name, tensor in weights.items():
            if name.startswith(prefix := f"{_LAYER}{old}."):
                kept[f"{_LAYER}{new}.{name.removeprefix(prefix)}"] = tensor
    return kept
