"""The default: each sentence goes to the shipped ranker for its language."""

import threading
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from claimsift.languages.detection import language_of
from claimsift.ranking.adapter import AdapterRanker
from claimsift.records.documents import Sentence
from claimsift.runtime.cards import read_card, shipped_folders, shipped_for
from claimsift.runtime.model import Model


class ShippedRankers:
    """Their scores can be compared, since 0.5 was placed on the same sentences for each."""

    def __init__(self, english: AdapterRanker | None = None) -> None:
        """`english` takes the place of the shipped English one."""
        self._loaded = {shipped_for("worthiness", frozenset({"en"})): english} if english else {}
        self._loading = threading.Lock()

    def score(
        self, sentences: Sequence[Sentence], heard: Sequence[Sentence] | None = None
    ) -> NDArray[np.floating]:
        places = defaultdict(list)
        for place, sentence in enumerate(sentences):
            places[_folder_for(sentence)].append(place)
        scores = np.empty(len(sentences))
        for folder, own in places.items():
            scores[own] = self._ranker(folder).score(
                [sentences[place] for place in own], heard or sentences
            )
        return scores

    def load(self) -> None:
        """Otherwise each is loaded at its first sentence."""
        for folder in shipped_folders("worthiness"):
            self._ranker(folder)

    def _ranker(self, folder: Path) -> AdapterRanker:
        with self._loading:
            if folder not in self._loaded:
                self._loaded[folder] = AdapterRanker(Model(read_card(folder)))
            return self._loaded[folder]


def _folder_for(sentence: Sentence) -> Path:
    """A sentence that a program made says "en" unless it was told, so the text is looked at too."""
    seen = language_of(sentence.text, sentence.language)
    return shipped_for("worthiness", frozenset({sentence.language, seen}))


@cache
def default_ranker() -> ShippedRankers:
    return ShippedRankers()
