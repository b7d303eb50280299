"""A table's vectors in memory, at eight bits a number."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]

_BLOCK = 256
"""Vectors are widened to 32 bits this many at a time, which stays within a core's cache."""


class Vectors:
    def __init__(self, rows: Iterable[Sequence[Any]], views: int) -> None:
        """Each row is a number and the vectors of all views. The numbers rise."""
        self._blocks: list[NDArray[np.int8]] = []
        numbers, squares, rest = [], [], iter(rows)
        while block := list(islice(rest, _BLOCK)):
            its_numbers, stored = zip(*block, strict=True)
            numbers.append(np.array(its_numbers, np.int64))
            levels = np.frombuffer(b"".join(stored), np.int8).reshape(len(block), views, -1)
            self._blocks.append(np.ascontiguousarray(levels.swapaxes(0, 1)))
            widened = self._blocks[-1].astype(np.float32)
            squares.append(np.vecdot(widened, widened))
        self.numbers: NDArray[np.int64] = np.concatenate([np.zeros(0, np.int64), *numbers])
        self._norms: Floats = np.sqrt(np.hstack(squares or [[]]))

    def cosines(self, queries: Floats) -> Floats:
        """From [query, alone or in context, view, width] to the same with rows for the width."""
        if not (self._blocks and queries.size):
            return np.zeros((*queries.shape[:3], 0), np.float32)
        columns = queries.reshape(-1, *queries.shape[2:]).transpose(1, 2, 0)
        products = np.hstack([levels.astype(np.float32) @ columns for levels in self._blocks])
        cosines = np.divide(products.transpose(2, 0, 1), self._norms, dtype=np.float32)
        return np.reshape(cosines, (*queries.shape[:3], -1))

    def places(self, numbers: Iterable[int]) -> dict[int, int]:
        """Of those that are here."""
        wanted = np.fromiter(numbers, np.int64)
        places = np.searchsorted(self.numbers, wanted)
        here = places < len(self.numbers)
        here[here] = self.numbers[places[here]] == wanted[here]
        return dict(zip(wanted[here].tolist(), places[here].tolist(), strict=True))


def packed(vectors: Floats) -> list[bytes]:
    """Only the direction matters, so the scale is not kept."""
    levels = np.rint(vectors * (127 / np.abs(vectors).max(-1, keepdims=True))).astype(np.int8)
    return [row.tobytes() for row in levels]


def highest(values: Floats, count: int) -> NDArray[np.intp]:
    count = min(count, len(values))
    return np.argpartition(-values, count - 1)[:count] if count else np.zeros(0, np.intp)
