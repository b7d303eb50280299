"""The fitted weights that turn what a claim and a candidate share into a relevance."""

import math
from collections.abc import Container
from functools import cache
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from claimsift.checking.features import Arrays, Features
from claimsift.runtime.cards import SHIPPED, card_fields

MATCH = 0.5
"""The relevance from which a text counts as a match."""
FOLDER = SHIPPED / "relevance"
CONSTANT = "constant"

Step = Literal[
    "fact-check search",
    "same claim",
    "entailment",
    "related",
    "passage search",
    "evidence",
    "side",
]
Weights = dict[str, dict[str, Features]]
"""For each step and case, the weight of each feature that it goes by."""


class Cuts(NamedTuple):
    fact_check_verified: float
    """The least search score at which the verifier reads a candidate."""
    fact_check_verified_elsewhere: float
    """The same for the sentences that are not among a report's claims."""
    entailment_asked: float
    """The least log-odds of being the same claim at which the stance model reads a candidate."""
    roughly_near: float
    """The least nearness by a rough search at which an English sentence's lift is worked out."""
    passage_verified: float
    usual_rival: float
    """In a small library everything stands out, which proves nothing. So the best passage of
    the other sources is taken to be at least this strong."""
    best_passage: float
    """Like the next, added to a passage's log-odds."""
    standing_out: float
    spoken: float
    """Likewise. A transcript touches on every subject, and is seldom evidence."""
    closest: float
    """The least relevance of a passage that is worth reading."""
    repeat: float
    """The least similarity in meaning."""
    repeat_across_languages: float
    repeat_shared_words: float
    """The least share of the longer sentence's words that the other must have too."""


@cache
def card() -> dict[str, Any]:
    return card_fields(FOLDER)


def cuts() -> Cuts:
    return Cuts(**card()["cuts"])


def log_odds(step: Step, case: str, features: Features) -> float:
    weights: Features = card()["weights"][step][case]
    return sum(w if name == CONSTANT else w * features[name] for name, w in weights.items())


def highest_log_odds(
    step: Step, case: str, features: Arrays, uncertain: Container[str]
) -> NDArray[np.float64]:
    """Return the most that they can be, if the `uncertain` features may be anything down to 0."""
    weights: Features = card()["weights"][step][case]
    names = [n for n, w in weights.items() if n != CONSTANT and (w > 0 or n not in uncertain)]
    products = np.dot([weights[name] for name in names], [features[name] for name in names])
    return np.asarray(products + weights[CONSTANT])


def logistic(log_odds: float) -> float:
    return (1 + math.tanh(log_odds / 2)) / 2
