"""The default stance models, and any other that `claimsift train` writes."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from claimsift.runtime.model import Model
from claimsift.stances import STANCES


class AdapterClassifier:
    def __init__(self, model: Model) -> None:
        self._model = model
        self._columns = [model.card.outputs.index(stance) for stance in STANCES]

    def probabilities(self, pairs: Sequence[tuple[str, str]]) -> NDArray[np.floating]:
        """A perspective longer than the model's window is judged by its least neutral window."""
        windows = self._model.tokens.paired(pairs, self._model.card.window)
        judged = np.empty((len(pairs), len(STANCES)))
        for pair, logits in enumerate(self._model.run(windows, "Judging stances")):
            odds = np.exp(logits - logits.max(1, keepdims=True), dtype=float)[:, self._columns]
            rows = odds / odds.sum(1, keepdims=True)
            judged[pair] = rows[rows[:, STANCES.index("neutral")].argmin()]
        return judged
