"""A model ready to run. It is built on first use."""

import hashlib
import logging
import os
import platform
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError

from claimsift import progress
from claimsift.errors import ModelError
from claimsift.runtime import hardware, vocabulary
from claimsift.runtime.built import BuiltModel
from claimsift.runtime.cache import cache_folder
from claimsift.runtime.cards import Card
from claimsift.runtime.engine import Engine
from claimsift.runtime.tokens import Ids, Tokens

BUILD = 1
"""Raise this when a change to the graphs should make users' machines build them again."""

log = logging.getLogger(__name__)
# A multilingual tokenizer takes more memory than its model, so models with the same one share it.
_tokens: dict[bytes, Tokens] = {}


class Model:
    def __init__(self, card: Card) -> None:
        self.card = card = _at_chosen_precision(card)
        built(card).load(self._open)
        if hardware.provider() != hardware.CPU and not self._engine.on_gpu:
            cause = "ONNX Runtime could not start the GPU. Check its driver, or give --device cpu."
            if hardware.insists_on_gpu():
                raise ModelError(cause)
            log.warning(cause)

    def run(self, texts: Sequence[Sequence[Ids]], description: str) -> list[NDArray[np.float32]]:
        """For each text, the outputs of its windows. Equal windows are computed once."""
        places: dict[tuple[int, ...], int] = {}
        rows = [[places.setdefault(tuple(ids), len(places)) for ids in text] for text in texts]
        with progress.task(description, len(places)) as advance:
            outputs = self._engine.run([list(ids) for ids in places], advance)
        return [np.array([outputs[row] for row in text]) for text in rows]

    def _open(self, folder: Path) -> None:
        (graph,) = folder.glob("*.onnx")
        self.precision = graph.stem
        if (key := vocabulary.digest_of(folder)) not in _tokens:
            _tokens[key] = Tokens(folder)
        self.tokens = _tokens[key]
        self._engine = Engine(graph, hardware.provider())


def built(card: Card) -> BuiltModel:
    card = _at_chosen_precision(card)
    return BuiltModel(card.name, built_folder(card), partial(_build, card))


def built_folder(card: Card) -> Path:
    """Named after everything that shapes the build, so a changed adapter is never run stale."""
    card = _at_chosen_precision(card)
    recipe = (BUILD, card.base, card.window, card.precision, platform.machine(), *card.layers)
    digest = hashlib.sha256(repr(recipe).encode())
    try:
        digest.update(card.adapter.read_bytes() if card.adapter else b"")
    except OSError as error:
        raise ModelError(
            f"Cannot read {card.adapter} ({error.strerror}). Copy or train the model again."
        ) from error
    return cache_folder() / "models" / f"{card.task}-{digest.hexdigest()[:16]}"


def _at_chosen_precision(card: Card) -> Card:
    """The 8-bit operators run only on a processor."""
    asked = os.environ.get("CLAIMSIFT_EXACT", "") not in ("", "0")
    exact = asked or hardware.provider() != hardware.CPU
    return replace(card, precision="exact") if exact else card


def _build(card: Card, folder: Path) -> None:
    from claimsift.runtime.build import build  # Only a first run pays for importing onnx.

    try:
        build(card, folder)
    except (SafetensorError, KeyError, ValueError) as error:
        raise ModelError(
            f"The weights of {card.folder} are damaged or do not fit its base {card.base.name} "
            f"({error}). Copy or train the model again; if that does not help, delete the base "
            "from the Hugging Face cache so that it is downloaded afresh."
        ) from error
