"""Turning a card into a folder that the engine can run."""

import json
import logging
import shutil
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from claimsift import progress
from claimsift.runtime import probes
from claimsift.runtime.cards import Card
from claimsift.runtime.download import base_folder
from claimsift.runtime.encoders import INPUTS, OUTPUT, write_encoder
from claimsift.runtime.engine import WORDS, Engine
from claimsift.runtime.graph import Array, Graph
from claimsift.runtime.tokens import Tokens
from claimsift.runtime.vocabulary import FULL, write_light_tokenizer
from claimsift.runtime.weights import WORD_TABLE, merged_weights

LARGEST_ERROR = 0.1
"""How far 8-bit outputs may lie from the exact ones, as a share of how much those vary."""

log = logging.getLogger(__name__)


def build(card: Card, folder: Path) -> str:
    """Write the model into an empty folder and return the precision that it ended up with."""
    base = base_folder(card.base)
    with progress.task(f"Building the {card.name} model (first run only)"):
        config = json.loads((base / "config.json").read_bytes())
        weights = merged_weights(base, card.adapter, card.layers)
        config["num_hidden_layers"] = len(card.layers) or config["num_hidden_layers"]
        np.save(folder / WORDS, weights.pop(WORD_TABLE))
        shutil.copyfile(base / FULL, folder / FULL)
        write_light_tokenizer(folder)

        def write(name: str, peaks: Mapping[str, Array] | None = None) -> list[str]:
            graph = Graph(peaks)
            write_encoder(graph, config, weights, card.window, card.task != "reading")
            watched = graph.dense_inputs if name == "watched" else []
            graph.save(folder / f"{name}.onnx", INPUTS, [OUTPUT, *watched])
            return watched

        if card.precision == "int8":
            tokens = Tokens(folder)
            if card.task == "stance":
                windows = tokens.paired(probes.PAIRS, card.window)
            elif card.task in ("verification", "grading"):
                windows = tokens.joined(probes.PAIRS, card.window)
            else:
                windows = tokens.single(probes.TEXTS, card.window)
            inputs = [text[0] for text in windows]
            layers = write("watched")
            exact, *activations = Engine(folder / "watched.onnx").outputs(inputs)
            _remove(folder, "watched")
            peaks = [np.abs(rows).max(0) for rows in activations]
            write("int8", dict(zip(layers, peaks, strict=True)))
            rough, *_ = Engine(folder / "int8.onnx").outputs(inputs)
            if exact.ndim == 3:
                tokens_only = np.arange(exact.shape[1]) < np.array([*map(len, inputs)])[:, None]
                exact, rough = exact[tokens_only], rough[tokens_only]
            error = np.linalg.norm(rough - exact) / np.linalg.norm(exact - exact.mean(0))
            if error <= LARGEST_ERROR:
                return "int8"
            _remove(folder, "int8")
            log.warning(
                "8-bit arithmetic changes the results of the %s model on this processor, "
                "so the slower, exact arithmetic is used.",
                card.name,
            )
        write("exact")
        return "exact"


def _remove(folder: Path, graph: str) -> None:
    for path in folder.glob(f"{graph}.*"):
        path.unlink()
