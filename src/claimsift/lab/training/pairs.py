"""An example for the verifier, and the search for those that are hard."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer

UNKNOWN = -1.0


class Example(NamedTuple):
    """With a target from 0 to 1 for each of the verifier's outputs."""

    claim: str
    candidate: str
    same_claim: float = UNKNOWN
    same_subject: float = UNKNOWN
    evidence: float = UNKNOWN


def closest_by_words(claims: Sequence[str], texts: Sequence[str], count: int) -> list[list[int]]:
    words = TfidfVectorizer(stop_words="english", sublinear_tf=True)
    index = words.fit_transform(texts).T.tocsr()
    rows = (claim @ index for claim in words.transform(claims))
    return [row.indices[np.argsort(-row.data, kind="stable")[:count]].tolist() for row in rows]
