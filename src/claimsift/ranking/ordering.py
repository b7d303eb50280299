"""From scores to ranks."""

from collections.abc import Sequence
from dataclasses import fields

import numpy as np
from numpy.typing import ArrayLike

from claimsift.records.claims import RankedSentence, Standing, lifted
from claimsift.records.documents import Sentence

_FIELDS, _STANDING = ([field.name for field in fields(each)] for each in (Sentence, Standing))


def ranked(
    sentences: Sequence[Sentence], scores: ArrayLike, standings: Sequence[Standing] = ()
) -> list[RankedSentence]:
    """Best first. Equal ones stay in the order in which they were spoken."""
    given, standings = (
        np.asarray(scores, float).tolist(),
        standings or [Standing()] * len(sentences),
    )
    priorities = [lifted(score, its.lift) for score, its in zip(given, standings, strict=True)]
    return [
        RankedSentence(
            **{name: getattr(sentences[at], name) for name in _FIELDS},
            **{name: getattr(standings[at], name) for name in _STANDING},
            score=given[at],
            rank=rank,
        )
        for rank, at in enumerate(np.argsort(np.negative(priorities), kind="stable").tolist(), 1)
    ]
