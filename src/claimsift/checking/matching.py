"""The stages that find earlier fact-checks."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple

from claimsift.checking.asking import Case
from claimsift.checking.comparing import comparisons
from claimsift.checking.context import Claim, phrased
from claimsift.checking.entailment import entailments
from claimsift.checking.features import Features
from claimsift.checking.inquiry import Dossier, Inquiry
from claimsift.checking.leads import IN_ENGLISH, NOT_IN_ENGLISH, Lead, fact_check_leads, sharpen
from claimsift.checking.relevance import MATCH, cuts, log_odds, logistic
from claimsift.checking.sameness import is_ruled_out, particulars
from claimsift.checking.verifier import verify
from claimsift.claims.comparison import Comparison
from claimsift.claims.periods import day_of
from claimsift.claims.policies import differences
from claimsift.claims.reasons import why_another_claim, why_different
from claimsift.languages.terms import terms
from claimsift.library.collection import Collection
from claimsift.library.shortlists import CANDIDATES
from claimsift.records.evidence import FactCheck

VERIFIED, VERIFIED_ELSEWHERE = 6, 3
MATCHES_SHOWN, CHECKS_SHOWN = 3, 5
FARTHEST_BEHIND, CROWDED_FROM = 6, -2
MORE_SHARPENED, ROUGHNESS = 3, 1.0
"""So many more leads, with so much less than the least score, may be better than they look."""

_STORED = ("claim", "id", "title", "rating", "url", "speaker", "date", "publisher", "language")


@dataclass
class Candidate:
    claim: Claim
    check: FactCheck
    pairs: list[Comparison]
    features: Features
    odds: float
    """The log-odds that they are the same claim."""

    @property
    def case(self) -> Case:
        return Case(self.claim, self.check, self.pairs)

    @property
    def language(self) -> str:
        return IN_ENGLISH if self.claim.language == self.check.language == "en" else NOT_IN_ENGLISH


class Verified(NamedTuple):
    check: FactCheck
    features: Features


def find_fact_checks(inquiry: Inquiry) -> None:
    found = closest(inquiry.libraries, inquiry.claims, VERIFIED, cuts().fact_check_verified)
    for dossier, checks in zip(inquiry.dossiers, found, strict=True):
        _enter(dossier, checks)


def screen_for_fact_checks(inquiry: Inquiry) -> None:
    """For a whole document. Only strong leads are read, and only a match is entered.

    Of the halves of a sentence, the first stands for all.
    """
    first_halves = (
        each for each in inquiry.dossiers if each.sentence.index == each.claim.halves[0]
    )
    passed = [each for each in first_halves if terms(each.claim.text)]
    least = cuts().fact_check_verified_elsewhere
    found = closest(inquiry.libraries, [each.claim for each in passed], VERIFIED_ELSEWHERE, least)
    for dossier, checks in zip(passed, found, strict=True):
        _enter(dossier, checks if any(each.check.relevance >= MATCH for each in checks) else [])


def closest(
    libraries: Sequence[Collection], claims: Sequence[Claim], top: int, least: float = -math.inf
) -> list[list[Verified]]:
    """For each claim the best first, of the `top` whose search score is at `least` this."""
    floor = min(least - ROUGHNESS, CROWDED_FROM)
    return verified(fact_check_leads(libraries, claims, max(top, CANDIDATES), floor), top, least)


def verified(found: Iterable[list[Lead]], top: int, least: float) -> list[list[Verified]]:
    candidates = read_closely(found, top, least)
    every = [each for its in candidates for each in its]
    close = [each for each in every if each.odds >= cuts().entailment_asked]
    for each, features in zip(close, entailments([c.case for c in close]), strict=True):
        each.odds = log_odds("entailment", each.language, features | {"odds so far": each.odds})
    return [
        sorted(map(_weighed, its), key=lambda each: -each.check.relevance) for its in candidates
    ]


def read_closely(found: Iterable[list[Lead]], top: int, least: float) -> list[list[Candidate]]:
    """All that the verifier is to read goes to it in one batch."""
    most = top + MORE_SHARPENED
    kept = [leads[:most] + [x for x in leads[most:] if x.score > CROWDED_FROM] for leads in found]
    sharpen([lead for leads in kept for lead in leads[:most] if lead.score >= least - ROUGHNESS])
    chosen = [
        [_standing(lead, leads) for lead in leads[:top] if lead.score >= least]
        for leads in (sorted(leads, key=lambda lead: -lead.score) for leads in kept)
    ]
    every = [lead for leads in chosen for lead in leads]
    checks = list(map(_check_of, every))
    pairs = comparisons([(lead.words.claim, c) for lead, c in zip(every, checks, strict=True)])
    read = map(_candidate, every, checks, verify(list(map(_pair, every))), pairs)
    return [list(islice(read, len(leads))) for leads in chosen]


def _enter(dossier: Dossier, found: list[Verified]) -> None:
    dossier.closest_checks = [each.check for each in found]
    matches = [check for check in dossier.closest_checks if check.relevance >= MATCH]
    dossier.fact_checks = tuple(matches[:MATCHES_SHOWN])
    related = [
        each.check
        for each in found
        if each.check.relevance < MATCH
        and (each.check.relevance >= MATCH / 2 or log_odds("related", "any", each.features) >= 0)
    ]
    dossier.related_checks = tuple(related[: CHECKS_SHOWN - len(dossier.fact_checks)])


def _standing(lead: Lead, leads: list[Lead]) -> Lead:
    behind = min(leads[0].score - lead.score, FARTHEST_BEHIND)
    # In a wave of rumours on one event, each is like many others and the same as few.
    crowd = math.log1p(sum(other.score > CROWDED_FROM for other in leads if other is not lead))
    standing = {"search score": lead.score, "behind the best": behind, "crowd": crowd}
    return replace(lead, features=lead.features | standing)


def _pair(lead: Lead) -> tuple[str, str]:
    claim, title = lead.row["claim"], lead.row["title"]
    return lead.words.claim.phrased, phrased(
        claim, lead.row["speaker"], title if title != claim else None
    )


def _check_of(lead: Lead) -> FactCheck:
    return FactCheck(**{name: lead.row[name] for name in _STORED}, source=lead.row["name"])


def _candidate(
    lead: Lead, check: FactCheck, verdict: Features, pairs: list[Comparison]
) -> Candidate:
    claim = lead.words.claim
    check = replace(check, differences=differences(pairs), later=is_later(check, claim))
    features = lead.features | verdict | particulars(claim, check, pairs)
    return Candidate(claim, check, pairs, features, log_odds("same claim", lead.case, features))


def _weighed(candidate: Candidate) -> Verified:
    check, pairs = candidate.check, candidate.pairs
    relevance = logistic(candidate.odds)
    if is_ruled_out(candidate.claim, check, pairs):
        relevance *= 0.9 * MATCH
    is_same = relevance >= MATCH
    reason = why_different(pairs, check.differences) if is_same else why_another_claim(pairs)
    return Verified(replace(check, relevance=relevance, reason=reason), candidate.features)


def is_later(check: FactCheck, claim: Claim) -> bool:
    checked, said = day_of(check.date), day_of(claim.date)
    return bool(checked and said and checked > said)
