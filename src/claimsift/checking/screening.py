"""The stage that looks for fact-checks of a whole document's sentences, few of which have one.

A rough search and the verifier pass a few in a hundred on to the close search. The same rough
search tells whether a changed library could give a sentence other matches.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from claimsift.checking import matching
from claimsift.checking.context import Claim
from claimsift.checking.inquiry import Basis, Dossier, Inquiry
from claimsift.checking.leads import (
    IN_ENGLISH,
    NOT_IN_ENGLISH,
    fact_check_leads,
    fact_checks_among,
)
from claimsift.checking.relevance import card, cuts, log_odds
from claimsift.checking.sameness import length_of
from claimsift.checking.verifier import verify
from claimsift.fingerprints import fingerprint
from claimsift.languages.terms import terms
from claimsift.library.collection import Collection
from claimsift.library.index import Rows
from claimsift.library.shortlists import Shortlist

SCREENED, VERIFIED = 2, 3
"""How many leads the verifier reads for a sentence, before and after it has passed."""
ROUGHNESS = 1.5
"""How far the rough search may score a check below the close one."""


class Gate(NamedTuple):
    search_score: float
    """The least at which the verifier reads a lead."""
    odds: float
    """The least log-odds of being the same claim, before the reader is asked."""


def screen_for_fact_checks(inquiry: Inquiry) -> None:
    """Only a match is entered. Of the halves of a sentence, the first stands for all."""
    by_language = defaultdict(list)
    for each in inquiry.dossiers:
        if each.sentence.index == each.claim.halves[0] and terms(each.claim.text):
            by_language[IN_ENGLISH if each.claim.language == "en" else NOT_IN_ENGLISH].append(each)
    passed = [
        dossier
        for language, its in by_language.items()
        for dossier in _passing(inquiry.libraries, its, Gate(**card()["screening"][language]))
    ]
    matching.search(inquiry.libraries, passed, VERIFIED, cuts().fact_check_verified_elsewhere)
    for dossier in passed:
        if not dossier.fact_checks:
            dossier.closest_checks = dossier.related_checks = ()


def may_be_altered(
    library: Collection, cases: Sequence[tuple[Claim, Basis | None]], changed: Sequence[int]
) -> list[bool]:
    """Return whether each claim might have other fact-checks, now that these have changed."""
    asked, numbers = [(claim, basis) for claim, basis in cases if basis], set(changed)

    def take(position: int, shortlist: Shortlist, rows: Rows) -> bool:
        claim, basis = asked[position]
        if basis.rarity and basis.rarity != fingerprint(shortlist.rarity):
            return True
        return bool(fact_checks_among(library, claim, basis.floor - ROUGHNESS, shortlist, rows))

    queries = [claim.query for claim, _ in asked]
    rivalled = library.fact_checks.search(queries, take, among=changed, rough=True)
    return [
        bool(basis and (next(rivalled) or not numbers.isdisjoint(basis.numbers)))
        for _, basis in cases
    ]


def _passing(
    libraries: Sequence[Collection], dossiers: Sequence[Dossier], gate: Gate
) -> Iterator[Dossier]:
    claims, read = [each.claim for each in dossiers], []
    found = fact_check_leads(libraries, claims, least=gate.search_score, rough=True)
    for dossier, leads in zip(dossiers, found, strict=True):
        matching.rest_on(dossier, leads, gate.search_score + ROUGHNESS)
        read.append([matching.among_others(lead, leads) for lead in leads[:SCREENED]])
    verdicts = iter(verify([matching.pair_of(lead) for leads in read for lead in leads]))
    for dossier, leads in zip(dossiers, read, strict=True):
        odds = [
            log_odds("same claim", lead.case, defaultdict(float, known | length_of(dossier.claim)))
            for lead, verdict in zip(leads, islice(verdicts, len(leads)), strict=True)
            for known in [lead.features | verdict]
        ]
        if odds and max(odds) >= gate.odds:
            yield dossier
