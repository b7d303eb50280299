"""The stock ways to run a transformer, for speed.py to compare claimsift with."""

import tempfile
from collections.abc import Callable, Iterator, Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np
import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer, PreTrainedTokenizerFast

from claimsift.runtime.cards import Card
from claimsift.runtime.download import base_folder
from claimsift.runtime.weights import merged_weights

BATCH = 32
INPUTS = ["input_ids", "attention_mask"]

Labeller = Callable[[Sequence[Any]], list[int]]


def batched(logits: Callable[[dict], Any], tokenizer: Any, sort: bool) -> Labeller:
    def labels(items: Sequence[Any]) -> list[int]:
        lengths = [len(ids) * sort for ids in tokenizer(list(items))["input_ids"]]
        order, found = np.argsort(lengths, kind="stable"), np.zeros(len(items), int)
        for start in range(0, len(items), BATCH):
            places = order[start : start + BATCH]
            encoded = tokenizer([items[at] for at in places], padding=True, return_tensors="np")
            found[places] = logits({name: encoded[name] for name in INPUTS}).argmax(1)
        return found.tolist()

    return labels


def in_torch(network: Any) -> Callable[[dict], Any]:
    @torch.inference_mode()
    def logits(batch: dict) -> Any:
        tensors = {name: torch.from_numpy(values) for name, values in batch.items()}
        return network(**tensors).logits.float().numpy()

    return logits


def stock(model: str) -> Labeller:
    network = AutoModelForSequenceClassification.from_pretrained(model, dtype=torch.float32)
    return batched(in_torch(network), AutoTokenizer.from_pretrained(model), sort=False)


def of_stance(card: Card) -> Iterator[tuple[str, Labeller]]:
    """The same weights in each. The first is the reference for agreement."""
    import onnxruntime

    base = base_folder(card.base)
    network = AutoModelForSequenceClassification.from_pretrained(base, dtype=torch.float32)
    weights = merged_weights(base, card.adapter)
    for name, parameter in network.named_parameters():
        ours = name.removeprefix("deberta.").replace("classifier.", "head.")
        parameter.data.copy_(torch.from_numpy(weights[ours]))
    tokenizer = PreTrainedTokenizerFast(
        tokenizer_file=str(base / "tokenizer.json"), pad_token="[PAD]"
    )
    yield "transformers, fp32", batched(in_torch(network), tokenizer, sort=False)
    yield "transformers, fp32, sorted", batched(in_torch(network), tokenizer, sort=True)
    with tempfile.TemporaryDirectory() as folder:
        path, example = Path(folder, "stock.onnx"), torch.ones(2, 9, dtype=torch.int64)
        axes = {name: {0: "batch", 1: "length"} for name in INPUTS}
        torch.onnx.export(
            network, (example, example), path, input_names=INPUTS, dynamic_axes=axes, dynamo=False
        )
        session = onnxruntime.InferenceSession(path)
        yield "ONNX export, sorted", batched(lambda b: session.run(None, b)[0], tokenizer, True)
        if find_spec("openvino"):
            import openvino

            compiled = openvino.Core().compile_model(path, "CPU")
            yield "OpenVINO, sorted", batched(lambda b: compiled(b)[0], tokenizer, sort=True)
    # Without instructions for it, bfloat16 is emulated and far slower than the rest.
    if torch.ops.mkldnn._is_mkldnn_bf16_supported():
        yield "transformers, bf16, sorted", batched(in_torch(network.bfloat16()), tokenizer, True)
