"""A Whisper checkpoint in the layout of transformers, written as an 8-bit CTranslate2 model.

CTranslate2's own converter needs torch and transformers, which the `speech` extra does without.
"""

import json
import shutil
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import WhisperSpec
from safetensors.numpy import load_file
from tokenizers import Tokenizer

Weights = dict[str, np.ndarray[Any, Any]]


def convert(source: Path, target: Path) -> None:
    config = json.loads((source / "config.json").read_bytes())
    generation = json.loads((source / "generation_config.json").read_bytes())
    weights = load_file(source / "model.safetensors")
    spec = WhisperSpec(
        config["encoder_layers"],
        config["encoder_attention_heads"],
        config["decoder_layers"],
        config["decoder_attention_heads"],
    )

    for conv in ("conv1", "conv2"):
        _dense(getattr(spec.encoder, conv), weights, f"model.encoder.{conv}")
    _stack(spec.encoder, weights, "model.encoder")
    _stack(spec.decoder, weights, "model.decoder")
    # Whisper's output layer is its table of tokens.
    table = weights["model.decoder.embed_tokens.weight"]
    spec.decoder.embeddings.weight = spec.decoder.projection.weight = table

    tokenizer = Tokenizer.from_file(str(source / "tokenizer.json"))
    spec.register_vocabulary([tokenizer.id_to_token(token) for token in range(len(table))])
    spec.config.suppress_ids = generation["suppress_tokens"]
    spec.config.suppress_ids_begin = generation["begin_suppress_tokens"]
    spec.config.alignment_heads = generation["alignment_heads"]
    spec.config.lang_ids = sorted(generation["lang_to_id"].values())

    spec.validate()
    spec.optimize(quantization="int8")
    spec.save(str(target))
    shutil.copyfile(source / "tokenizer.json", target / "tokenizer.json")


def _stack(spec: Any, weights: Weights, path: str) -> None:
    spec.position_encodings.encodings = weights[f"{path}.embed_positions.weight"]
    _norm(spec.layer_norm, weights, f"{path}.layer_norm")
    for number, layer in enumerate(spec.layer):
        at = f"{path}.layers.{number}"
        _attention(layer.self_attention, weights, f"{at}.self_attn", ["qkv"])
        if f"{at}.encoder_attn.q_proj.weight" in weights:
            _attention(layer.attention, weights, f"{at}.encoder_attn", ["q", "kv"])
        _norm(layer.ffn.layer_norm, weights, f"{at}.final_layer_norm")
        _dense(layer.ffn.linear_0, weights, f"{at}.fc1")
        _dense(layer.ffn.linear_1, weights, f"{at}.fc2")


def _attention(spec: Any, weights: Weights, path: str, fused: list[str]) -> None:
    """Projections that read the same input are stored as one matrix."""
    _norm(spec.layer_norm, weights, f"{path}_layer_norm")
    for linear, letters in zip(spec.linear, fused, strict=False):
        _dense(linear, weights, *(f"{path}.{letter}_proj" for letter in letters))
    _dense(spec.linear[-1], weights, f"{path}.out_proj")


def _dense(spec: Any, weights: Weights, *paths: str) -> None:
    matrices = [weights[f"{path}.weight"] for path in paths]
    spec.weight = np.concatenate(matrices)
    # Whisper's keys have no bias.
    spec.bias = np.concatenate(
        [
            weights.get(f"{path}.bias", np.zeros(len(matrix), matrix.dtype))
            for path, matrix in zip(paths, matrices, strict=True)
        ]
    )


def _norm(spec: Any, weights: Weights, path: str) -> None:
    spec.gamma, spec.beta = weights[f"{path}.weight"], weights[f"{path}.bias"]
