"""Fitting the weights for passages, on claims that the verifier has not seen."""

import random
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from claimsift.checking import retrieval
from claimsift.checking.context import in_context
from claimsift.checking.leads import ACROSS_LANGUAGES, IN_ONE_LANGUAGE, Lead, passage_leads
from claimsift.checking.relevance import card, cuts, log_odds
from claimsift.checking.verifier import EVIDENCE
from claimsift.checking.windows import passage_of
from claimsift.lab.evidence import Pool, table_of
from claimsift.lab.libraries import owner_of
from claimsift.lab.training.linear import Row, logistic_weights, ranking_weights, shifted
from claimsift.library.collection import Collection
from claimsift.records.evidence import Passage

SHARE_VARIED = 0.3
"""Of the claims, which are asked again without their own sources, and again with those alone."""
LENIENCE = {IN_ONE_LANGUAGE: -0.6, ACROSS_LANGUAGES: 0.0}
"""Added to the log-odds of being evidence. Chosen on the development parts."""

_ACROSS = ("similarity", "similarity in context", "figures in the head", "length of the head")
_WORDS = (
    *("share of words in the head", "weight of words in the head", "share of the head"),
    *("pairs in the head", "context in the head", "share of words in the body"),
)
SEARCH = {IN_ONE_LANGUAGE: (*_ACROSS, *_WORDS), ACROSS_LANGUAGES: _ACROSS}
_VERIFIED = (
    *(EVIDENCE, "search score", "best of its source", "second of its source", "stands out"),
    "behind the best of its source",
)
RELEVANCE = {
    IN_ONE_LANGUAGE: (*_VERIFIED, "share of words in the window"),
    ACROSS_LANGUAGES: _VERIFIED,
}


class Search(NamedTuple):
    is_right: Callable[[Passage], bool]
    leads: list[Lead]


def fit_passages(pools: list[tuple[Pool, Collection]]) -> None:
    searches = [search for pool, library in pools for search in pool_searches(pool, library)]
    fit_search(searches)
    for case, names in RELEVANCE.items():
        weights = logistic_weights(relevance_rows(searches, case), names)
        card()["weights"]["evidence"][case] = shifted(weights, LENIENCE[case])


def pool_searches(pool: Pool, library: Collection) -> Iterator[Search]:
    table, rng = table_of([pool.claims[at] for at in pool.asked]), random.Random(0)
    found = passage_leads([library], [in_context(row, table) for row in table.sentences])
    for place, leads in zip(pool.asked, found, strict=True):
        is_right = partial(pool.is_right, place, pool.claims[place])
        yield Search(is_right, leads)
        if rng.random() < SHARE_VARIED:
            for own in (False, True):
                kept = [lead for lead in leads if (owner_of(lead.row["name"]) == place) == own]
                yield Search(is_right, kept)


def fit_search(searches: list[Search]) -> None:
    rows = [
        [Row(lead.features, search.is_right(passage_of(lead))) for lead in search.leads]
        for search in searches
    ]
    for case, names in SEARCH.items():
        card()["weights"]["passage search"][case] = ranking_weights(rows, names)


def relevance_rows(searches: list[Search], case: str) -> list[Row]:
    found = retrieval.verified(
        (ordered(search.leads, case) for search in searches), retrieval.VERIFIED
    )
    return [
        Row(features, search.is_right(passage))
        for search, its in zip(searches, found, strict=True)
        for passage, _, features in its
    ]


def ordered(leads: list[Lead], case: str) -> list[Lead]:
    """As they would be with only so much to go by."""
    scored = (
        replace(lead, case=case, score=log_odds("passage search", case, lead.features))
        for lead in leads
    )
    strong = (lead for lead in scored if lead.score >= cuts().passage_verified)
    return sorted(strong, key=lambda lead: -lead.score)
