"""From scores to ranks."""

from collections.abc import Sequence

import numpy as np

from claimsift.ranking import Ranker
from claimsift.records.claims import RankedSentence
from claimsift.records.documents import Sentence


def ranked(sentences: Sequence[Sentence], ranker: Ranker) -> list[RankedSentence]:
    """Best first. Equal scores stay in the order in which they were spoken."""
    scores = ranker.score(sentences) if sentences else np.empty(0)
    return [
        RankedSentence(**{**vars(sentences[index]), "score": float(scores[index]), "rank": rank})
        for rank, index in enumerate(np.argsort(-scores, kind="stable").tolist(), start=1)
    ]
