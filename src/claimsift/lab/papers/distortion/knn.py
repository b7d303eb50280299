"""Section 5: TF-IDF of the distorted text, nearest neighbours, and ranking by their distance."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.feature_extraction.text import TfidfVectorizer

from claimsift.lab.datasets.worthiness import Event
from claimsift.lab.papers.distortion.debates import rows
from claimsift.lab.papers.distortion.entities import Recogniser
from claimsift.lab.papers.distortion.transformer import Distortion
from claimsift.lab.papers.folders import read_json, saving, write_json
from claimsift.lab.papers.tfidf import restore_tfidf, save_tfidf
from claimsift.records.documents import Sentence

Grams = Literal["char", "word"]
FARTHEST = np.sqrt(2)
"""The distance between two TF-IDF vectors that share nothing."""


class DistortionKnn:
    system = "distortion-knn"

    def __init__(self, distortion: Distortion, grams: Grams, K: int) -> None:
        self.distortion, self.grams, self.K = distortion, grams, K
        if grams == "char":
            self.tfidf = TfidfVectorizer(analyzer="char", ngram_range=(4, 4))
        else:
            # The usual pattern would drop the masks, which are words here.
            self.tfidf = TfidfVectorizer(token_pattern=r"\S+")

    def fit(self, debates: Sequence[Event]) -> Self:
        texts, labels = rows(debates)
        self.distortion.fit(texts)
        distorted = [
            text for debate in debates for text in self.distortion.transform(rows([debate])[0])
        ]
        self.vectors = self.tfidf.fit_transform(distorted)
        self.signs = np.where(labels, 1, -1)
        return self

    def neighbours(self, sentences: Sequence[Sentence]) -> tuple[NDArray[Any], NDArray[Any]]:
        """The distance and the sign of the K nearest. Of equally near ones, the first is taken."""
        queries = self.tfidf.transform(self.distortion.transform([s.text for s in sentences]))
        cosines = np.empty((len(sentences), self.K))
        nearest = np.empty(cosines.shape, int)
        for start in range(0, len(sentences), 1000):
            block = slice(start, start + 1000)
            similar = (queries[block] @ self.vectors.T).toarray().round(12)
            for k in range(self.K):
                nearest[block, k], cosines[block, k] = similar.argmax(1), similar.max(1)
                similar[np.arange(len(similar)), nearest[block, k]] = -1
        # By way of the cosine, so that a text too short for any n-gram is far from everything.
        return np.sqrt(2 - 2 * cosines.clip(0, 1)), self.signs[nearest]

    def score(self, sentences: Sequence[Sentence]) -> NDArray[np.floating]:
        return worthiness(*self.neighbours(sentences)) if sentences else np.zeros(0)

    def save(self, folder: Path) -> None:
        distortion = self.distortion.get_params()
        recogniser, cues = distortion.pop("NE"), distortion.pop("LC")
        settings = {"grams": self.grams, "K": self.K, "entities": bool(recogniser), **distortion}
        with saving(folder, "worthiness", self.system, **settings) as partial:
            write_json(
                partial / "words.json", {"ranked": self.distortion.words_, "cues": list(cues)}
            )
            write_json(partial / "signs.json", self.signs.tolist())
            save_tfidf(partial, self.tfidf)
            sparse.save_npz(partial / "vectors.npz", self.vectors)
            if recogniser:
                recogniser.save(partial / "recogniser")

    @classmethod
    def load(cls, folder: Path, grams: Grams, K: int, entities: bool, **distortion: Any) -> Self:
        words = read_json(folder / "words.json")
        NE = Recogniser.load(folder / "recogniser") if entities else None
        ranker = cls(
            Distortion(LC=words["cues"], NE=NE, **distortion).with_vocabulary(words["ranked"]),
            grams,
            K,
        )
        restore_tfidf(folder, ranker.tfidf)
        ranker.vectors = sparse.load_npz(folder / "vectors.npz")
        ranker.signs = np.array(read_json(folder / "signs.json"))
        return ranker


def worthiness(distances: NDArray[Any], signs: NDArray[Any]) -> NDArray[np.floating]:
    """Scale a file's distances to 0..1, take them from 1, and sign them by the neighbour's class.

    The paper describes K = 1; more neighbours are averaged. Its range of -1..1 is moved to 0..1.
    """
    spread = np.ptp(distances)
    scaled = (distances - distances.min()) / spread if spread else distances / FARTHEST
    return np.asarray((1 + (signs * (1 - scaled)).mean(axis=1)) / 2)
