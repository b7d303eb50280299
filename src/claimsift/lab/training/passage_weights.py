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
from claimsift.checking.verifier import EVIDENCE, SAME_CLAIM
from claimsift.checking.windows import passage_of
from claimsift.lab.datasets import assignments
from claimsift.lab.datasets.model_labelled import UNRELATED
from claimsift.lab.evidence import Pool, table_of
from claimsift.lab.libraries import owner_of
from claimsift.lab.training.linear import Row, logistic_weights, ranking_weights
from claimsift.library.collection import Collection
from claimsift.records.evidence import Passage

SHARE_VARIED = 0.3
"""Of the claims, which are asked again without their own sources, and again with those alone."""

_ACROSS = ("similarity", "similarity in context", "figures in the head", "length of the head")
_WORDS = (
    *("share of words in the head", "weight of words in the head", "share of the head"),
    *("pairs in the head", "context in the head", "share of words in the body"),
)
SEARCH = {IN_ONE_LANGUAGE: (*_ACROSS, *_WORDS), ACROSS_LANGUAGES: _ACROSS}
_VERIFIED = (
    *(EVIDENCE, "search score", "best of its source", "second of its source", "stands out"),
    *("behind the best of its source", "spoken", SAME_CLAIM),
)
RELEVANCE = {
    IN_ONE_LANGUAGE: (*_VERIFIED, "share of words in the window", "share of words in the head"),
    ACROSS_LANGUAGES: _VERIFIED,
}


class Search(NamedTuple):
    is_right: Callable[[Passage], bool]
    leads: list[Lead]


def fit_passages(pools: list[tuple[Pool, Collection]], desks: list[tuple[str, Collection]]) -> None:
    searches = [search for pool, library in pools for search in pool_searches(pool, library)]
    searches += [search for name, library in desks for search in speech_searches(name, library)]
    fit_search(searches)
    for case, names in RELEVANCE.items():
        card()["weights"]["evidence"][case] = logistic_weights(
            relevance_rows(searches, case), names
        )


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


def speech_searches(assignment: str, library: Collection) -> Iterator[Search]:
    labelled = assignments.labelled(f"passages/{assignment}", "dev")
    found = passage_leads([library], [each.claim for each in labelled])
    for each, leads in zip(labelled, found, strict=True):
        yield Search(partial(_is_useful, assignments.by_text(assignment, each)), leads)


def _is_useful(labels: dict[str, str], passage: Passage) -> bool:
    """A lead may be part of the passage that was labelled."""
    around = (label for text, label in labels.items() if passage.text in text)
    return (assignments.label_of(passage.text, labels) or next(around, UNRELATED)) != UNRELATED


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
