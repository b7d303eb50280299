"""Check-worthiness."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from claimsift.records.documents import Sentence


class Ranker(Protocol):
    def score(self, sentences: Sequence[Sentence]) -> NDArray[np.floating]:
        """Score the sentences of one document, given in order, from 0 to 1."""
        ...
