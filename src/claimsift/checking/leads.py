"""The candidates of all the libraries for each claim, in the order of a quick first score."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from sqlite3 import Row

from claimsift import progress
from claimsift.checking.context import Claim
from claimsift.checking.features import Features, Words, similarity_features, who_and_when
from claimsift.checking.relevance import Step, log_odds
from claimsift.languages.detection import can_share_words
from claimsift.library.collection import Collection
from claimsift.library.index import CANDIDATES, Candidate, Index

ACROSS_LANGUAGES, NOT_IN_ENGLISH, IN_ENGLISH = "across languages", "not in English", "in English"
WITH_ARTICLE, IN_ONE_LANGUAGE = "with article", "in one language"
TERMS_IN_AN_ARTICLE = 60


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
    libraries: Sequence[Collection], claims: Sequence[Claim], count: int = CANDIDATES
) -> Iterator[list[Lead]]:
    def lead(library: Collection, words: Words, candidate: Candidate) -> Lead:
        row, case = candidate.row, _case(words.claim, candidate)
        if case == IN_ENGLISH and candidate.body.count(" ") >= TERMS_IN_AN_ARTICLE:
            case = WITH_ARTICLE
        known = who_and_when(words.claim, row["speaker"], row["date"])
        return Lead(library, row, words, case, words.features(candidate) | known)

    indexes = {library: library.fact_checks for library in libraries}
    identity = ("claim", "url", "publisher", "rating", "speaker", "date")
    with progress.task("Looking for earlier fact-checks", len(claims)) as advance:
        for found in _leads(indexes, claims, count, lead):
            others = [lead for lead in found if not _is_its_own(lead)]
            yield _best_first(others, "fact-check search", identity)
            advance(1)


def sharpen(leads: Sequence[Lead]) -> None:
    """Score these fact-checks again. Their stored vectors only come close to the embedders'."""
    if not (rough := [lead for lead in leads if lead.case != NOT_IN_ENGLISH]):
        return
    queries, rows = [lead.words.claim.query for lead in rough], [lead.row for lead in rough]
    for lead, exact in zip(rough, rough[0].library.fact_checks.exact(queries, rows), strict=True):
        lead.features = lead.features | similarity_features(lead.words.claim, exact)
        lead.score = log_odds("fact-check search", lead.case, lead.features)


def passage_leads(
    libraries: Sequence[Collection], claims: Sequence[Claim], count: int = CANDIDATES
) -> Iterator[list[Lead]]:
    def lead(library: Collection, words: Words, candidate: Candidate) -> Lead:
        across = _case(words.claim, candidate) == ACROSS_LANGUAGES
        case = ACROSS_LANGUAGES if across else IN_ONE_LANGUAGE
        return Lead(library, candidate.row, words, case, words.features(candidate))

    indexes = {library: library.passages for library in libraries}
    with progress.task("Looking for passages", len(claims)) as advance:
        for found in _leads(indexes, claims, count, lead):
            yield _best_first(found, "passage search", ("text", "speaker", "source_date", "source"))
            advance(1)


def _leads(
    indexes: dict[Collection, Index],
    claims: Sequence[Claim],
    count: int,
    lead: Callable[[Collection, Words, Candidate], Lead],
) -> Iterator[list[Lead]]:
    queries = [claim.query for claim in claims]
    searches = (index.search(queries, count) for index in indexes.values())
    for claim, *shortlists in zip(claims, *searches, strict=True):
        yield [
            lead(library, words, candidate)
            for library, shortlist in zip(indexes, shortlists, strict=True)
            if shortlist.candidates
            for words in [Words(claim, shortlist)]
            for candidate in shortlist.candidates
        ]


def _best_first(leads: list[Lead], step: Step, identity: Sequence[str]) -> list[Lead]:
    """Of those that agree in the columns of `identity`, only the best."""
    for lead in leads:
        lead.score = log_odds(step, lead.case, lead.features)
    distinct: dict[tuple[str, ...], Lead] = {}
    for lead in sorted(leads, key=lambda lead: -lead.score):
        distinct.setdefault(tuple(lead.row[column] for column in identity), lead)
    return list(distinct.values())


def _is_its_own(lead: Lead) -> bool:
    own = lead.words.claim.own_check
    return own is not None and own == lead.row["id"]


def _case(claim: Claim, candidate: Candidate) -> str:
    if not can_share_words(claim.language, candidate.row["language"]):
        return ACROSS_LANGUAGES
    return IN_ENGLISH if can_share_words(claim.language, "en") else NOT_IN_ENGLISH
