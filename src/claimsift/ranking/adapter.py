"""A shipped ranker, or any other that `claimsift train` writes."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from claimsift.ranking.hosts import Hosts
from claimsift.records.documents import Sentence
from claimsift.runtime.cards import SHIPPED, card_fields
from claimsift.runtime.model import Model


class AdapterRanker:
    def __init__(self, model: Model) -> None:
        self._model = model
        # A card without these numbers takes those of the shipped ranker.
        self._hosts = Hosts(**(model.card.hosts or card_fields(SHIPPED / "ranker")["hosts"]))

    def score(
        self, sentences: Sequence[Sentence], heard: Sequence[Sentence] | None = None
    ) -> NDArray[np.floating]:
        """A sentence longer than the model's window gets the score of its best window.

        Hosts are known by all that has been `heard`, which is these sentences unless given.
        """
        texts = [sentence.text for sentence in sentences]
        windows = self._model.tokens.single(texts, self._model.card.window)
        logits = np.array([rows.max() for rows in self._model.run(windows, "Ranking")], float)
        penalties = self._hosts.penalties(heard or sentences)
        logits -= [penalties.get(sentence.speaker, 0) for sentence in sentences]
        scores: NDArray[np.floating] = 1 / (1 + np.exp(-logits))
        return scores
