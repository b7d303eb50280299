"""The default models against transformers on the same text, and the commands' peak memory.

    python benchmarks/speed.py DEBATE SOURCES

Needs the `lab` extra and the public data. Run it on an idle machine.
"""

import argparse
import os
import random
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import claimsift
from claimsift.lab.datasets.stance import perspectrum
from claimsift.lab.datasets.worthiness import events
from claimsift.runtime.cards import SHIPPED, read_card
from claimsift.runtime.download import base_folder
from claimsift.runtime.weights import merged_weights

SENTENCES, PAIRS, BATCH = 640, 640, 32
Result = TypeVar("Result")


def timed(work: Callable[[Any], Result], items: Sequence[Any]) -> tuple[float, Result]:
    """Items a second, after a warm-up that also loads the model."""
    work(items[:BATCH])
    started = time.perf_counter()
    result = work(items)
    return len(items) / (time.perf_counter() - started), result


def stock(network: Any, tokenizer: Any) -> Callable[[Sequence[Any]], list[int]]:
    import torch

    @torch.inference_mode()
    def labels(items: Sequence[Any]) -> list[int]:
        batches = (items[start : start + BATCH] for start in range(0, len(items), BATCH))
        encoded = (tokenizer(batch, padding=True, return_tensors="pt") for batch in batches)
        return torch.cat([network(**batch).logits for batch in encoded]).argmax(1).tolist()

    return labels


def compare_ranking() -> None:
    from transformers import AutoModelForSequenceClassification, AutoTokenizer

    name = "google-bert/bert-base-uncased"
    texts = [sentence.text for sentence in events("clef2018-test")[0].sentences[:SENTENCES]]
    bert = stock(
        AutoModelForSequenceClassification.from_pretrained(name),
        AutoTokenizer.from_pretrained(name),
    )
    ours, theirs = timed(claimsift.rank, texts)[0], timed(bert, texts)[0]
    print(f"ranking: {ours:.0f} sentences/s, bert-base {theirs:.1f}, {ours / theirs:.1f} times")


def compare_stance() -> None:
    import torch
    from transformers import AutoModelForSequenceClassification, PreTrainedTokenizerFast

    card = read_card(SHIPPED / "stance")
    base = base_folder(card.base)
    network = AutoModelForSequenceClassification.from_pretrained(base, dtype=torch.float32)
    weights = merged_weights(base, card.adapter)
    for name, parameter in network.named_parameters():
        ours = name.removeprefix("deberta.").replace("classifier.", "head.")
        parameter.data.copy_(torch.from_numpy(weights[ours]))
    tokenizer = PreTrainedTokenizerFast(
        tokenizer_file=str(base / "tokenizer.json"), pad_token="[PAD]"
    )
    test = perspectrum("test")
    pairs = [test[place][:2] for place in sorted(random.Random(0).sample(range(len(test)), PAIRS))]
    rate, stances = timed(claimsift.stance_pairs, pairs)
    theirs, labels = timed(stock(network, tokenizer), [pair[::-1] for pair in pairs])
    same = sum(s.stance == card.outputs[label] for s, label in zip(stances, labels, strict=True))
    print(
        f"stance: {rate:.0f} pairs/s, transformers {theirs:.1f}, {rate / theirs:.1f} times, "
        f"{same / PAIRS:.1%} the same labels"
    )


def whole_command(*arguments: str) -> None:
    started = time.perf_counter()
    program = [sys.executable, "-c", "from claimsift.cli import main; main()"]
    process = subprocess.Popen([*program, *arguments], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{arguments[0]} failed")
    megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024)
    print(f"{arguments[0]}: {time.perf_counter() - started:.1f} s, {megabytes:.0f} MB at the peak")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("debate")
    parser.add_argument("sources")
    options = parser.parse_args()
    # These come first, since a child's peak memory starts from its parent's.
    whole_command("rank", options.debate)
    whole_command("check", options.debate, "--sources", options.sources)
    compare_ranking()
    compare_stance()
