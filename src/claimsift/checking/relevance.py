"""The fitted weights that turn what a claim and a candidate share into a relevance."""

import math
from functools import cache
from typing import Any, Literal, NamedTuple

from claimsift.checking.features import Features
from claimsift.runtime.cards import SHIPPED, card_fields

MATCH = 0.5
"""The relevance from which a text counts as a match."""
FOLDER = SHIPPED / "relevance"
CONSTANT = "constant"

Step = Literal[
    "screening",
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


def logistic(log_odds: float) -> float:
    return (1 + math.tanh(log_odds / 2)) / 2
