"""Whether a perspective supports a claim, opposes it or does neither."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from claimsift.records.claims import StanceName

STANCES: tuple[StanceName, ...] = ("supports", "opposes", "neutral")


class StanceClassifier(Protocol):
    def probabilities(self, pairs: Sequence[tuple[str, str]]) -> NDArray[np.floating]:
        """One row for each (claim, perspective), with a column for each of STANCES."""
        ...
