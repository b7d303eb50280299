"""Running a built graph on token ids."""

import mmap
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, cast

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from claimsift.progress import Advance
from claimsift.runtime import hardware
from claimsift.runtime.tokens import Ids

WORDS = "words.npy"
TOKENS_IN_A_BATCH = 384
"""Few enough for a layer's activations to stay in a core's own cache."""
TOKENS_IN_A_GPU_BATCH = 8192


class Engine:
    def __init__(self, graph: Path, provider: str = hardware.CPU) -> None:
        options = onnxruntime.SessionOptions()
        # Cores work on whole batches side by side, which scales better than sharing each operator.
        options.intra_op_num_threads = 1
        options.log_severity_level = 4
        providers = list(dict.fromkeys([provider, hardware.CPU]))
        self._session = onnxruntime.InferenceSession(graph, options, providers)
        # ONNX Runtime goes on with the processor if the GPU or its libraries are missing.
        self.on_gpu = self._session.get_providers()[0] != hardware.CPU
        self._words = np.load(graph.with_name(WORDS), mmap_mode="r")

    def run(
        self, inputs: Sequence[Ids], advance: Advance | None = None
    ) -> list[NDArray[np.float32]]:
        """Return each input's output, in order. A tagger's has rows for the padding too."""
        room = TOKENS_IN_A_GPU_BATCH if self.on_gpu else TOKENS_IN_A_BATCH
        batches = list(by_length(inputs, room))
        rows: dict[int, NDArray[np.float32]] = {}
        with ThreadPoolExecutor(1 if self.on_gpu else hardware.threads()) as pool:
            outputs = pool.map(lambda batch: self.outputs([inputs[i] for i in batch])[0], batches)
            try:
                for batch, output in zip(batches, outputs, strict=True):
                    rows.update(zip(batch, output, strict=True))
                    if advance:
                        advance(len(batch))
            finally:
                pool.shutdown(cancel_futures=True)
        # The system maps far more of the table than the few rows read, and would keep it mapped.
        if hasattr(mmap, "MADV_DONTNEED"):
            cast(mmap.mmap, self._words.base).madvise(mmap.MADV_DONTNEED)
        return [rows[index] for index in range(len(inputs))]

    def outputs(self, batch: Sequence[Ids]) -> list[NDArray[Any]]:
        """Every output of the graph for one batch."""
        lengths = np.array([len(ids) for ids in batch])
        mask = np.arange(lengths.max()) < lengths[:, None]
        ids = np.zeros(mask.shape, np.int64)
        ids[mask] = np.concatenate(batch)
        feed = {"words": self._words[ids].astype(np.float32), "mask": mask.astype(np.float32)}
        return list(self._session.run(None, feed))


def by_length(inputs: Sequence[Ids], room: int = TOKENS_IN_A_BATCH) -> Iterator[list[int]]:
    """Batches of indices, longest inputs first, with at most a quarter of any row as padding."""
    batch: list[int] = []
    longest = 0
    for index in sorted(range(len(inputs)), key=lambda index: -len(inputs[index])):
        full = (len(batch) + 1) * longest > room
        if batch and (full or len(inputs[index]) < 0.75 * longest):
            yield batch
            batch = []
        if not batch:
            longest = len(inputs[index])
        batch.append(index)
    if batch:
        yield batch
