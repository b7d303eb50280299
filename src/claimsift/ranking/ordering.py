"""From scores to ranks."""

from collections.abc import Sequence
from dataclasses import fields

import numpy as np
from numpy.typing import ArrayLike, NDArray

from claimsift.records.claims import RankedSentence, Standing, lifted
from claimsift.records.documents import Sentence

_FIELDS = [field.name for field in fields(Sentence)]


def ranked(
    sentences: Sequence[Sentence], scores: ArrayLike, standings: Sequence[Standing] = ()
) -> list[RankedSentence]:
    """Best first. Equal ones stay in the order in which they were spoken.

    A check is given as the reason for a place only if the score alone would give a worse one.
    """
    given = np.asarray(scores, float).tolist()
    standings = standings or [Standing()] * len(sentences)
    by_score = _best_first(given).argsort().tolist()
    order = _best_first([lifted(x, its.lift) for x, its in zip(given, standings, strict=True)])
    return [
        RankedSentence(
            **{name: getattr(sentences[at], name) for name in _FIELDS},
            score=given[at],
            rank=position + 1,
            lift=standings[at].lift,
            raised_by=standings[at].raised_by if position < by_score[at] else None,
            subject=standings[at].subject,
        )
        for position, at in enumerate(order.tolist())
    ]


def _best_first(values: Sequence[float]) -> NDArray[np.intp]:
    return np.argsort(np.negative(values), kind="stable")
