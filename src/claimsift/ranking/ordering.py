"""From scores to ranks."""

from collections.abc import Sequence
from dataclasses import fields

import numpy as np
from numpy.typing import ArrayLike

from claimsift.records.claims import RankedSentence
from claimsift.records.documents import Sentence

_FIELDS = [field.name for field in fields(Sentence)]


def ranked(sentences: Sequence[Sentence], scores: ArrayLike) -> list[RankedSentence]:
    """Best first. Equal scores stay in the order in which they were spoken."""
    given = np.asarray(scores, float)
    return [
        RankedSentence(
            **{name: getattr(sentences[place], name) for name in _FIELDS},
            score=float(given[place]),
            rank=rank,
        )
        for rank, place in enumerate(np.argsort(-given, kind="stable").tolist(), start=1)
    ]
