"""The default ranker, and any other that `claimsift train` writes."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from claimsift.ranking.hosts import host_likeness
from claimsift.records.documents import Sentence
from claimsift.runtime.cards import SHIPPED, read_card
from claimsift.runtime.model import Model

HOST_PENALTY = 2.0
"""In log-odds. Hosts state many facts, and fact-checkers pick few of them."""


class AdapterRanker:
    def __init__(self, model: Model) -> None:
        self._model = model

    def score(self, sentences: Sequence[Sentence]) -> NDArray[np.floating]:
        """A sentence longer than the model's window gets the score of its best window."""
        texts = [sentence.text for sentence in sentences]
        windows = self._model.tokens.single(texts, self._model.card.window)
        logits = np.array([rows.max() for rows in self._model.run(windows, "Ranking")], float)
        logits -= HOST_PENALTY * host_likeness(sentences)
        scores: NDArray[np.floating] = 1 / (1 + np.exp(-logits))
        return scores


@cache
def default_ranker() -> AdapterRanker:
    return AdapterRanker(Model(read_card(SHIPPED / "ranker")))
