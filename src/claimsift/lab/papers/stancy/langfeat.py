"""LangFeat: a random forest over lexicon counts and sentiment scores."""

from collections.abc import Sequence
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file, save_file
from sklearn.ensemble import RandomForestClassifier
from textblob.en import sentiment

from claimsift.lab.datasets import lexicons
from claimsift.lab.datasets.stance import Pair
from claimsift.lab.papers.folders import read_json, saving, write_json
from claimsift.lab.papers.stancy.forest import Forest
from claimsift.lab.papers.words import Lexicon, lower_tokens
from claimsift.stances import STANCES

TREES = 300
LEAF_SIZES = (1, 5, 20)


def word_lists() -> lexicons.Lexicons:
    cues = lexicons.linguistic_cues()
    sources = {
        "nrc": lexicons.nrc_emotions(),
        "opinion": lexicons.opinion_words(),
        "mpqa": lexicons.mpqa(),
        "recasens": {name: cues[name] for name in ("hedges", "bias")},
    }
    return {f"{source} {name}": lists[name] for source, lists in sources.items() for name in lists}


class Features:
    """For the claim and then the perspective: a count for each list, polarity and subjectivity."""

    def __init__(self, lists: lexicons.Lexicons) -> None:
        self.lists = lists
        self._lexicons = [Lexicon(entries) for entries in lists.values()]

    def __call__(self, pairs: Sequence[tuple[str, str]]) -> NDArray[np.float32]:
        known = {text: self._describe(text) for text in {text for pair in pairs for text in pair}}
        return np.array([known[claim] + known[other] for claim, other in pairs], np.float32)

    def _describe(self, text: str) -> list[float]:
        tokens = lower_tokens(text)
        counts = [len(list(lexicon.matches(tokens))) for lexicon in self._lexicons]
        return [*counts, *sentiment(text)]


class LangFeat:
    system = "langfeat"

    def __init__(self, features: Features, forest: Forest) -> None:
        self.features, self.forest = features, forest

    def probabilities(self, pairs: Sequence[tuple[str, str]]) -> NDArray[np.floating]:
        result = np.zeros((len(pairs), len(STANCES)))
        if pairs:
            result[:, :2] = self.forest.probabilities(self.features(pairs))
        return result

    def save(self, folder: Path) -> None:
        with saving(folder, "stance", self.system) as partial:
            write_json(partial / "lexicons.json", self.features.lists)
            save_file(self.forest._asdict(), partial / "forest.safetensors")

    @classmethod
    def load(cls, folder: Path) -> Self:
        forest = Forest(**load_file(folder / "forest.safetensors"))
        return cls(Features(read_json(folder / "lexicons.json")), forest)


def candidates(train: Sequence[Pair], trees: int, seed: int) -> list[LangFeat]:
    """One system for each of LEAF_SIZES, to choose from on the development data."""
    features = Features(word_lists())
    X = features([(pair.claim, pair.perspective) for pair in train])
    y = [STANCES.index(pair.stance) for pair in train]
    forests = (
        RandomForestClassifier(trees, min_samples_leaf=size, random_state=seed).fit(X, y)
        for size in LEAF_SIZES
    )
    return [LangFeat(features, Forest.of(forest)) for forest in forests]
