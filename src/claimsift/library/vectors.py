"""A table's vectors in memory, at eight bits a number."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]

_BLOCK = 512
"""Vectors are widened to 32 bits this many at a time, which stays within a core's cache."""
_GROUP = 32


class Vectors:
    def __init__(self, rows: Iterable[Sequence[Any]], views: int) -> None:
        """Each row is a number and the vectors of all views. The numbers rise."""
        self._blocks: list[NDArray[np.int8]] = []
        numbers, squares, rest = [], [], iter(rows)
        while block := list(islice(rest, _BLOCK)):
            its_numbers, stored = zip(*block, strict=True)
            numbers.append(np.array(its_numbers, np.intp))
            levels = np.frombuffer(b"".join(stored), np.int8).reshape(len(block), views, -1)
            self._blocks.append(levels.swapaxes(0, 1))
            widened = self._blocks[-1].astype(np.float32)
            squares.append(np.vecdot(widened, widened))
        self.numbers: NDArray[np.intp] = np.concatenate([np.zeros(0, np.intp), *numbers])
        self._norms: Floats = np.sqrt(np.hstack(squares or [np.zeros((views, 0), np.float32)]))

    def cosines(self, queries: Floats) -> Floats:
        """From [..., view, width] to the same with rows for the width."""
        *shape, views, width = queries.shape
        by_view = np.ascontiguousarray(queries.reshape(-1, views, width).swapaxes(0, 1))
        cosines = np.empty((*by_view.shape[:2], len(self.numbers)), np.float32)
        for first, block in zip(range(0, len(self.numbers), _BLOCK), self._blocks, strict=True):
            for view, levels in enumerate(block):
                products = by_view[view] @ levels.astype(np.float32).T
                rows = slice(first, first + _BLOCK)
                np.divide(products, self._norms[view, rows], out=cosines[view, :, rows])
        return np.moveaxis(cosines.reshape(views, *shape, len(self.numbers)), 0, -2)

    def positions(self, numbers: NDArray[np.intp]) -> NDArray[np.intp]:
        """Return the position of each record's vector, or -1 if it has none."""
        if not len(self.numbers):
            return np.full(len(numbers), -1)
        positions = self.numbers.searchsorted(numbers)
        return np.where(self.numbers.take(positions, mode="clip") == numbers, positions, -1)


def packed(vectors: Floats) -> list[bytes]:
    """Only the direction matters, so the scale is not kept."""
    levels = np.rint(vectors * (127 / np.abs(vectors).max(-1, keepdims=True))).astype(np.int8)
    return [row.tobytes() for row in levels]


def highest(values: Floats, count: int) -> NDArray[np.intp]:
    """Return the positions of the `count` highest values. Of equal ones, the first."""
    if len(values) <= count or not count:
        return np.arange(min(len(values), count))
    # The peaks of some groups give a floor at a fraction of the cost of ordering all the values.
    width = len(values) // _GROUP
    peaks = values[: width * _GROUP].reshape(_GROUP, -1).max(0) if width >= count else values
    leading = np.flatnonzero(values >= np.partition(peaks, -count)[-count])
    return leading[np.argsort(-values[leading], kind="stable")[:count]]
