"""LangFeat: a random forest over lexicon counts and sentiment scores."""

from collections import Counter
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
FEWEST_USES = 5
"""A lexicon's word has a feature of its own if this many training perspectives use it."""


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
    """Of the perspective: a count for each list and each of `words`, polarity and subjectivity.

    Given the claim's too, the trees learn the few training claims by heart and do worse on dev.
    """

    def __init__(self, lists: lexicons.Lexicons, words: Sequence[str]) -> None:
        self.lists, self.words = lists, words
        self._lexicons = [Lexicon(entries) for entries in lists.values()]

    def __call__(self, pairs: Sequence[tuple[str, str]]) -> NDArray[np.float32]:
        return np.array([self._describe(perspective) for _, perspective in pairs], np.float32)

    def _describe(self, text: str) -> list[float]:
        tokens = lower_tokens(text)
        counts = [len(list(lexicon.matches(tokens))) for lexicon in self._lexicons]
        uses = Counter(tokens)
        return [*counts, *(uses.get(word, 0) for word in self.words), *sentiment(text)]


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
            write_json(partial / "words.json", self.features.words)
            save_file(self.forest._asdict(), partial / "forest.safetensors")

    @classmethod
    def load(cls, folder: Path) -> Self:
        forest = Forest(**load_file(folder / "forest.safetensors"))
        lists, words = (read_json(folder / f"{name}.json") for name in ("lexicons", "words"))
        return cls(Features(lists, words), forest)


def candidates(train: Sequence[Pair], trees: int, seed: int) -> list[LangFeat]:
    """One system for each of LEAF_SIZES, to choose from on the development data."""
    lists = word_lists()
    uses = Counter(word for pair in train for word in set(lower_tokens(pair.perspective)))
    words = {word for entries in lists.values() for word in entries if uses[word] >= FEWEST_USES}
    features = Features(lists, sorted(words))
    X = features([(pair.claim, pair.perspective) for pair in train])
    y = [STANCES.index(pair.stance) for pair in train]
    forests = (
        RandomForestClassifier(trees, min_samples_leaf=size, random_state=seed).fit(X, y)
        for size in LEAF_SIZES
    )
    return [LangFeat(features, Forest.of(forest)) for forest in forests]
