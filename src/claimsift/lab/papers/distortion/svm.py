"""The baseline of Table 3: a linear SVM on the TF-IDF of undistorted words."""

from collections.abc import Sequence
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.svm import LinearSVC

from claimsift.lab.datasets.worthiness import Event
from claimsift.lab.papers.distortion.debates import rows
from claimsift.lab.papers.folders import read_json, saving, write_json
from claimsift.lab.papers.tfidf import restore_tfidf, save_tfidf
from claimsift.records.documents import Sentence


class WordSvm:
    system = "word-svm"

    def __init__(self) -> None:
        self.tfidf = TfidfVectorizer()

    def fit(self, debates: Sequence[Event]) -> Self:
        texts, labels = rows(debates)
        svm = LinearSVC(random_state=0).fit(self.tfidf.fit_transform(texts), labels)
        self.w, self.b = svm.coef_[0], float(svm.intercept_[0])
        return self

    def score(self, sentences: Sequence[Sentence]) -> NDArray[np.floating]:
        if not sentences:
            return np.zeros(0)
        x = self.tfidf.transform([sentence.text for sentence in sentences])
        return np.asarray(expit(x @ self.w + self.b))

    def save(self, folder: Path) -> None:
        with saving(folder, "worthiness", self.system) as partial:
            save_tfidf(partial, self.tfidf)
            write_json(partial / "hyperplane.json", {"w": self.w.tolist(), "b": self.b})

    @classmethod
    def load(cls, folder: Path) -> Self:
        ranker = cls()
        restore_tfidf(folder, ranker.tfidf)
        hyperplane = read_json(folder / "hyperplane.json")
        ranker.w, ranker.b = np.array(hyperplane["w"]), hyperplane["b"]
        return ranker
