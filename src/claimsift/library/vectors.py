"""A table's vectors in memory, at eight bits a number."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]

_BLOCK = 1024
"""Vectors are widened to 32 bits this many at a time, which stays within a core's cache."""
_GROUP = 32


class Vectors:
    def __init__(self, rows: Iterable[Sequence[Any]], views: int) -> None:
        """Each row is a number and the vectors of all views. The numbers rise."""
        numbers, stored = [], bytearray()
        for number, vector in rows:
            numbers.append(number)
            stored += vector
        self.numbers: NDArray[np.intp] = np.array(numbers, np.intp)
        width = len(stored) // max(len(numbers) * views, 1)
        self._levels = np.frombuffer(stored, np.int8).reshape(len(numbers), views, width)
        self._norms = np.empty((views, len(numbers)), np.float32)
        for some in self._blocks():
            widened = self._levels[some].astype(np.float32)
            self._norms[:, some] = np.sqrt(np.vecdot(widened, widened)).T

    def cosines(self, queries: Floats, view: int = 0) -> Floats:
        """Return the cosines of some unit vectors with one view, as [query, record]."""
        cosines = np.empty((len(queries), len(self.numbers)), np.float32)
        for some in self._blocks():
            products = queries @ self._levels[some, view].astype(np.float32).T
            np.divide(products, self._norms[view, some], out=cosines[:, some])
        return cosines

    def of(self, numbers: NDArray[np.intp]) -> Floats:
        """Return the unit vectors of records that it has, as [view, record, width]."""
        positions = self.numbers.searchsorted(numbers)
        return np.asarray(self._levels[positions].swapaxes(0, 1) / self._norms[:, positions, None])

    def positions(self, numbers: NDArray[np.intp]) -> NDArray[np.intp]:
        """Return the position of each record's vector, or -1 if it has none."""
        if not len(self.numbers):
            return np.full(len(numbers), -1)
        positions = self.numbers.searchsorted(numbers)
        return np.where(self.numbers.take(positions, mode="clip") == numbers, positions, -1)

    def _blocks(self) -> Iterator[slice]:
        return (slice(first, first + _BLOCK) for first in range(0, len(self.numbers), _BLOCK))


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
