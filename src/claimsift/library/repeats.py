"""Sentences that make the same claim."""

from collections.abc import Sequence

from claimsift.languages.terms import terms
from claimsift.library.differences import differences
from claimsift.library.index import Query
from claimsift.runtime.embedder import shared_embedder

SAME_WITH_SHARED_WORDS = 0.75
SAME_ACROSS_LANGUAGES = 0.85
"""Least similarity in meaning."""
SHARED_WORDS = 0.5
"""Least share of the longer sentence's words that the other must have too."""


def repeating(claim: Query, others: Sequence[tuple[str, str]]) -> list[int]:
    """Which of the (text, language) pairs say what the claim says, with the same details."""
    words = set(claim.terms)
    least: dict[int, float] = {}
    for place, (text, language) in enumerate(others):
        if (language == "ar") != (claim.language == "ar"):
            least[place] = SAME_ACROSS_LANGUAGES
        elif _shared(words, set(terms(text))) >= SHARED_WORDS:
            least[place] = SAME_WITH_SHARED_WORDS
    places = [place for place in least if not differences(claim.text, others[place][0])]
    if not places:
        return []
    similarities = shared_embedder().embed([others[place][0] for place in places]) @ claim.vector
    return [p for p, similar in zip(places, similarities, strict=True) if similar >= least[p]]


def _shared(first: set[str], second: set[str]) -> float:
    both = len(first & second)
    return both / max(len(first), len(second)) if both >= 2 else 0
