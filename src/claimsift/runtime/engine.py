"""Running a built graph on token ids."""

import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from claimsift.progress import Advance
from claimsift.runtime.tokens import Ids

WORDS = "words.npy"
TOKENS_IN_A_BATCH = 384
"""Few enough for a layer's activations to stay in a core's own cache."""


class Engine:
    def __init__(self, graph: Path) -> None:
        options = onnxruntime.SessionOptions()
        # Cores work on whole batches side by side, which scales better than sharing each operator.
        options.intra_op_num_threads = 1
        options.log_severity_level = 4
        self._session = onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])
        self._words = np.load(graph.with_name(WORDS), mmap_mode="r")

    def run(self, inputs: Sequence[Ids], advance: Advance | None = None) -> NDArray[np.float32]:
        """One row of output for each input, in order."""
        batches = list(by_length(inputs))
        rows: dict[int, NDArray[np.float32]] = {}
        with ThreadPoolExecutor(cores()) as pool:
            outputs = pool.map(lambda batch: self.outputs([inputs[i] for i in batch])[0], batches)
            try:
                for batch, output in zip(batches, outputs, strict=True):
                    rows.update(zip(batch, output, strict=True))
                    if advance:
                        advance(len(batch))
            finally:
                pool.shutdown(cancel_futures=True)
        return np.array([rows[index] for index in range(len(inputs))], np.float32)

    def outputs(self, batch: Sequence[Ids]) -> list[NDArray[Any]]:
        """Every output of the graph for one batch."""
        lengths = np.array([len(ids) for ids in batch])
        mask = np.arange(lengths.max()) < lengths[:, None]
        ids = np.zeros(mask.shape, np.int64)
        ids[mask] = np.concatenate(batch)
        feed = {"words": self._words[ids].astype(np.float32), "mask": mask.astype(np.float32)}
        return list(self._session.run(None, feed))


def by_length(inputs: Sequence[Ids]) -> Iterator[list[int]]:
    """Batches of indices, longest inputs first, with at most a quarter of any row as padding."""
    batch: list[int] = []
    longest = 0
    for index in sorted(range(len(inputs)), key=lambda index: -len(inputs[index])):
        full = (len(batch) + 1) * longest > TOKENS_IN_A_BATCH
        if batch and (full or len(inputs[index]) < 0.75 * longest):
            yield batch
            batch = []
        if not batch:
            longest = len(inputs[index])
        batch.append(index)
    if batch:
        yield batch


def cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
