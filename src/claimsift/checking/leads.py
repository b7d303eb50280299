"""The candidates of all the libraries for each claim, in the order of a quick first score."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from sqlite3 import Row

import numpy as np

from claimsift import progress
from claimsift.checking.context import Claim
from claimsift.checking.features import (
    RUNS,
    Features,
    Words,
    one_by_one,
    similarity_features,
    who_and_when,
)
from claimsift.checking.relevance import highest_log_odds, log_odds
from claimsift.languages.detection import can_share_words
from claimsift.library.collection import Collection
from claimsift.library.index import Rows
from claimsift.library.shortlists import CANDIDATES, Shortlist

ACROSS_LANGUAGES, NOT_IN_ENGLISH, IN_ENGLISH = "across languages", "not in English", "in English"
WITH_ARTICLE, IN_ONE_LANGUAGE = "with article", "in one language"
TERMS_IN_AN_ARTICLE = 61


@dataclass
class Lead:
    library: Collection
    row: Row
    words: Words
    case: str
    """What there is to go by. Each case has weights of its own."""
    features: Features
    score: float = 0


def fact_check_leads(
    libraries: Sequence[Collection],
    claims: Sequence[Claim],
    count: int = CANDIDATES,
    least: float = -math.inf,
    rough: bool = False,
) -> Iterator[list[Lead]]:
    """Yield each claim's leads from that score up. A `rough` search overrates English ones."""

    def search(library: Collection) -> Iterator[list[Lead] | None]:
        def take(position: int, shortlist: Shortlist, rows: Rows) -> list[Lead]:
            return fact_checks_among(library, claims[position], least, shortlist, rows)

        return library.fact_checks.search(
            [claim.query for claim in claims], take, count, rough=rough
        )

    identity = ("claim", "url", "publisher", "rating", "speaker", "date")
    return _best_first("Looking for earlier fact-checks", libraries, claims, search, identity)


def fact_checks_among(
    library: Collection, claim: Claim, least: float, shortlist: Shortlist, rows: Rows
) -> list[Lead]:
    """Return the leads from that score up. Only those that may reach it are read from the file."""
    words, origins, numbers = Words(claim, shortlist), shortlist.snapshot.origins, shortlist.numbers
    features = words.features(shortlist)
    features |= who_and_when(claim, origins.speakers.of(numbers), origins.dates.of(numbers))
    languages = origins.languages.of(numbers)
    by_language = {each: _case(claim, each or "") for each in set(languages)}
    cases = np.array(list(map(by_language.__getitem__, languages)), object)
    cases[(cases == IN_ENGLISH) & (shortlist.sizes["body"] >= TERMS_IN_AN_ARTICLE)] = WITH_ARTICLE
    hopeful = np.zeros(len(numbers), bool)
    for case in set(cases):
        highest = highest_log_odds("fact-check search", case, features, RUNS)
        hopeful |= (cases == case) & (highest >= least)
    leads = []
    for row, case, rough in zip(
        rows(numbers[hopeful]), cases[hopeful], one_by_one(features, hopeful), strict=True
    ):
        its = rough | words.runs(row["head"], row["body"])
        score = log_odds("fact-check search", case, its)
        if score >= least and not (claim.own_check and claim.own_check == row["id"]):
            leads.append(Lead(library, row, words, case, its, score))
    return leads


def sharpen(leads: Sequence[Lead]) -> None:
    """Score these fact-checks again. Their stored vectors only come close to the embedders'."""
    if not (rough := [lead for lead in leads if lead.case != NOT_IN_ENGLISH]):
        return
    queries, rows = [lead.words.query for lead in rough], [lead.row for lead in rough]
    for lead, exact in zip(rough, rough[0].library.fact_checks.exact(queries, rows), strict=True):
        similarities = similarity_features(lead.words.claim, exact)
        lead.features = lead.features | {name: float(its) for name, its in similarities.items()}
        lead.score = log_odds("fact-check search", lead.case, lead.features)


def passage_leads(
    libraries: Sequence[Collection], claims: Sequence[Claim], count: int = CANDIDATES
) -> Iterator[list[Lead]]:
    def take(library: Collection, position: int, shortlist: Shortlist, rows: Rows) -> list[Lead]:
        words, leads = Words(claims[position], shortlist), []
        every = one_by_one(words.features(shortlist), np.arange(len(shortlist.numbers)))
        for row, rough in zip(rows(shortlist.numbers), every, strict=True):
            across = _case(words.claim, row["language"]) == ACROSS_LANGUAGES
            case = ACROSS_LANGUAGES if across else IN_ONE_LANGUAGE
            its = rough | words.runs(row["head"], row["body"])
            leads.append(
                Lead(library, row, words, case, its, log_odds("passage search", case, its))
            )
        return leads

    def search(library: Collection) -> Iterator[list[Lead] | None]:
        return library.passages.search([c.query for c in claims], partial(take, library), count)

    identity = ("text", "speaker", "source_date", "source")
    return _best_first("Looking for passages", libraries, claims, search, identity)


def _best_first(
    task: str,
    libraries: Sequence[Collection],
    claims: Sequence[Claim],
    search: Callable[[Collection], Iterator[list[Lead] | None]],
    identity: Sequence[str],
) -> Iterator[list[Lead]]:
    """Of the leads that agree in the columns of `identity`, only the best is kept."""
    with progress.task(task, len(claims)) as advance:
        for _, *found in zip(claims, *map(search, libraries), strict=True):
            leads = (lead for its in found for lead in its or ())
            distinct: dict[tuple[str, ...], Lead] = {}
            for lead in sorted(leads, key=lambda lead: -lead.score):
                distinct.setdefault(tuple(lead.row[column] for column in identity), lead)
            yield list(distinct.values())
            advance(1)


def _case(claim: Claim, language: str) -> str:
    if not can_share_words(claim.language, language):
        return ACROSS_LANGUAGES
    return IN_ENGLISH if can_share_words(claim.language, "en") else NOT_IN_ENGLISH
