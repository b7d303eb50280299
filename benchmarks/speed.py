"""claimsift and its peers in turn on the same text: ratios, agreement and peak memory.

    python benchmarks/speed.py DEBATE LIBRARY

Needs the `lab` extra, the public data and built models. Run it on an idle machine. OpenVINO joins
the peers if it is installed; `pip install --no-deps openvino` leaves out its telemetry.
"""

import argparse
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np

import claimsift
from claimsift.lab.datasets.stance import perspectrum
from claimsift.lab.datasets.worthiness import events
from claimsift.runtime import hardware
from claimsift.runtime.cards import SHIPPED, Card, read_card
from claimsift.runtime.download import base_folder
from claimsift.runtime.graph import MICROSOFT, Graph
from claimsift.runtime.tokens import Tokens

SENTENCES, PAIRS, WARM_UP = 640, 640, 32
CLAIMSIFT = "from claimsift.cli import main; main()"
STOCK = "import json, sys, peers; peers.stock(sys.argv[1])(json.load(open(sys.argv[2])))"
BERT = "google-bert/bert-base-uncased"


def timed[Result](work: Callable[[Any], Result], items: Sequence[Any]) -> tuple[float, Result]:
    """Items a second, after a warm-up that also loads the model."""
    work(items[:WARM_UP])
    started = time.perf_counter()
    result = work(items)
    return len(items) / (time.perf_counter() - started), result


def process(program: str, *arguments: object, runs: int = 1) -> tuple[float, float]:
    """The median seconds, and the peak megabytes."""
    command, seconds = [sys.executable, "-c", program, *map(str, arguments)], []
    for _ in range(runs):
        started = time.perf_counter()
        child = subprocess.Popen(command, stdout=subprocess.DEVNULL, cwd=Path(__file__).parent)
        _, status, usage = os.wait4(child.pid, 0)
        seconds.append(time.perf_counter() - started)
        if status:
            sys.exit(f"{command[2:]} failed")
    unit = 1 if sys.platform == "darwin" else 1024
    return statistics.median(seconds), usage.ru_maxrss * unit / 1e6


def against_stock(model: object, items: Sequence[Any], *command: object) -> float:
    """The seconds of a command, beside a process that runs the items through transformers."""
    ours, memory = process(CLAIMSIFT, *command, runs=3)
    with tempfile.NamedTemporaryFile("w") as file:
        print(json.dumps(items), file=file, flush=True)
        stock, theirs = process(STOCK, model, file.name)
    print(f"{command[0]}: {ours:.1f} s, {memory:.0f} MB")
    print(f"  transformers, fp32: {stock:.1f} s, {theirs:.0f} MB, {stock / ours:.1f} times")
    return ours


def some_pairs() -> list[tuple[str, str]]:
    test = perspectrum("test")
    return [test[place][:2] for place in sorted(random.Random(0).sample(range(len(test)), PAIRS))]


def compare_processes(debate: Path, library: Path) -> None:
    bare, helping = process("pass", runs=9)[0], process(CLAIMSIFT, "--help", runs=9)[0]
    print(f"--help: {helping:.2f} s, {helping / bare:.1f} times `python -c pass`")
    texts = [sentence.text for sentence in claimsift.read(debate).sentences]
    rank = against_stock(BERT, texts, "rank", debate)
    pairs, base = some_pairs(), read_card(SHIPPED / "stance").base.name
    with tempfile.NamedTemporaryFile("w", suffix=".jsonl") as file:
        rows = (json.dumps({"claim": claim, "perspective": text}) for claim, text in pairs)
        print(*rows, sep="\n", file=file, flush=True)
        against_stock(base, [pair[::-1] for pair in pairs], "stance", "--pairs", file.name)
    check, memory = process(CLAIMSIFT, "check", debate, "--library", library, "--top", 25)
    print(f"check: {check:.1f} s, {memory:.0f} MB, {check / rank:.1f} times rank")


def multiply_rate() -> float:
    """Operations a second of one large 8-bit product on every core, with the models' kernel."""
    import onnxruntime

    size, graph, one = 1024, Graph(), np.array(1, np.float32)
    levels = graph.op("QuantizeLinear", "rows", one, np.array(128, np.uint8))
    weights = np.ones((size, 4 * size), np.int8)
    product = graph.op("MatMulIntegerToFloat", levels, weights, one, one, domain=MICROSOFT)
    options, feed = onnxruntime.SessionOptions(), {"rows": np.ones((384, size), np.float32)}
    options.intra_op_num_threads = 1
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(hardware.threads()) as pool:
        graph.save(Path(folder, "product.onnx"), {"rows": 2}, [product])
        session = onnxruntime.InferenceSession(Path(folder, "product.onnx"), options)
        rate, _ = timed(
            lambda turns: list(pool.map(lambda _: len(session.run(None, feed)), turns)), range(200)
        )
    return rate * 2 * 384 * weights.size


def share_of_peak(card: Card, items: Sequence[Any], rate: float) -> str:
    """Counts only the dense layers' products for real tokens, as if nothing else took time."""
    base = base_folder(card.base)
    config, tokens = json.loads((base / "config.json").read_bytes()), Tokens(base)
    width, layers = config["hidden_size"], len(card.layers) or config["num_hidden_layers"]
    after_attention = width * width + 2 * width * config["intermediate_size"]
    weights = layers * (3 * width * width + after_attention)
    if card.task == "stance":
        texts, weights = tokens.paired(items, card.window), weights - after_attention
    else:
        texts = tokens.single(items, card.window)
    count = sum(map(len, {tuple(window) for text in texts for window in text}))
    done, peak = 2 * weights * count * rate / len(items), multiply_rate()
    return f"{done / 1e9:.0f} of {peak / 1e9:.0f} billion operations a second, {done / peak:.0%}"


def compare_ranking() -> None:
    import peers

    texts = [sentence.text for sentence in events("clef2018-test")[0].sentences[:SENTENCES]]
    ours = timed(claimsift.rank, texts)[0]
    share = share_of_peak(read_card(SHIPPED / "ranker-english"), texts, ours)
    print(f"ranking: {ours:.0f} sentences/s; {share}")
    theirs = timed(peers.stock(BERT), texts)[0]
    print(f"  bert-base: {theirs:.1f} sentences/s, {ours / theirs:.1f} times")


def compare_stance() -> None:
    import peers

    card, pairs = read_card(SHIPPED / "stance"), some_pairs()
    ours, stances = timed(claimsift.stance_pairs, pairs)
    print(f"stance: {ours:.0f} pairs/s; {share_of_peak(card, pairs, ours)}")
    for name, labeller in peers.of_stance(card):
        theirs, labels = timed(labeller, [pair[::-1] for pair in pairs])
        same = np.mean([s.stance == card.outputs[n] for s, n in zip(stances, labels, strict=True)])
        print(f"  {name}: {theirs:.1f} pairs/s, {ours / theirs:.1f} times, {same:.1%} the same")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("debate", type=Path)
    parser.add_argument("library", type=Path)
    options = parser.parse_args()
    # These come first, since a child's peak memory starts from its parent's.
    compare_processes(options.debate.resolve(), options.library.resolve())
    compare_ranking()
    compare_stance()
