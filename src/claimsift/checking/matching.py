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
from claimsift.checking.inquiry import Basis, Dossier, Inquiry
from claimsift.checking.leads import IN_ENGLISH, NOT_IN_ENGLISH, Lead, fact_check_leads, sharpen
from claimsift.checking.relevance import MATCH, cuts, log_odds, logistic
from claimsift.checking.sameness import is_ruled_out, particulars
from claimsift.checking.verifier import verify
from claimsift.claims.comparison import Comparison
from claimsift.claims.periods import day_of
from claimsift.claims.policies import differences
from claimsift.claims.reasons import why_another_claim, why_different
from claimsift.fingerprints import fingerprint
from claimsift.library.collection import Collection
from claimsift.library.shortlists import CANDIDATES
from claimsift.records.evidence import FactCheck

VERIFIED = 6
MATCHES_SHOWN, CHECKS_SHOWN = 3, 5
FARTHEST_BEHIND, CROWDED_FROM = 6, -2
MORE_SHARPENED, ROUGHNESS = 3, 1.0
"""So many more leads, with so much less than the least score, may be better than they look."""

_STORED = ("claim", "id", "title", "rating", "url", "speaker", "date", "publisher", "language")


@dataclass
class Candidate:
    claim: Claim
    number: int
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
    number: int


def find_fact_checks(inquiry: Inquiry) -> None:
    search(inquiry.libraries, inquiry.dossiers, VERIFIED, cuts().fact_check_verified)


def search(
    libraries: Sequence[Collection], dossiers: Sequence[Dossier], top: int, least: float
) -> None:
    """Enter what `closest` finds, and what that rests on."""
    found = _leads(libraries, [each.claim for each in dossiers], top, least)
    for dossier, leads in zip(dossiers, found, strict=True):
        last = [lead.score for lead in leads[top + MORE_SHARPENED - 1 :][:1]]
        rest_on(dossier, leads, min(*last or [least - ROUGHNESS], CROWDED_FROM))
    for dossier, checks in zip(dossiers, verified(found, top, least), strict=True):
        _enter(dossier, checks)


def closest(
    libraries: Sequence[Collection], claims: Sequence[Claim], top: int, least: float = -math.inf
) -> list[list[Verified]]:
    """For each claim the best first, of the `top` whose search score is at `least` this."""
    return verified(_leads(libraries, claims, top, least), top, least)


def rest_on(
    dossier: Dossier, leads: Sequence[Lead], floor: float, others: Iterable[int] = ()
) -> None:
    """Add to its basis these leads and other numbers, and any check from the `floor` up."""
    numbers, lowest, rarity = dossier.basis or Basis([], floor, "")
    dossier.basis = Basis(
        sorted({*numbers, *others, *(lead.row["number"] for lead in leads)}),
        min(lowest, floor),
        fingerprint(leads[0].words.rarity) if leads else rarity,
    )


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
    kept = [_counting(leads, top) for leads in found]
    sharpen([lead for leads in kept for lead in leads[:most] if lead.score >= least - ROUGHNESS])
    chosen = [
        [among_others(lead, leads) for lead in leads[:top] if lead.score >= least]
        for leads in (sorted(leads, key=lambda lead: -lead.score) for leads in kept)
    ]
    every = [lead for leads in chosen for lead in leads]
    checks = list(map(_check_of, every))
    pairs = comparisons([(lead.words.claim, c) for lead, c in zip(every, checks, strict=True)])
    read = map(_candidate, every, checks, verify(list(map(pair_of, every))), pairs, strict=True)
    return [list(islice(read, len(leads))) for leads in chosen]


def _leads(
    libraries: Sequence[Collection], claims: Sequence[Claim], top: int, least: float
) -> list[list[Lead]]:
    floor = min(least - ROUGHNESS, CROWDED_FROM)
    found = fact_check_leads(libraries, claims, max(top, CANDIDATES), floor)
    return [_counting(leads, top) for leads in found]


def _counting(leads: list[Lead], top: int) -> list[Lead]:
    """Return those that may be read closely, and the crowd behind them."""
    most = top + MORE_SHARPENED
    return leads[:most] + [lead for lead in leads[most:] if lead.score > CROWDED_FROM]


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


def among_others(lead: Lead, leads: list[Lead]) -> Lead:
    behind = min(leads[0].score - lead.score, FARTHEST_BEHIND)
    # In a wave of rumours on one event, each is like many others and the same as few.
    crowd = math.log1p(sum(other.score > CROWDED_FROM for other in leads if other is not lead))
    standing = {"search score": lead.score, "behind the best": behind, "crowd": crowd}
    return replace(lead, features=lead.features | standing)


def pair_of(lead: Lead) -> tuple[str, str]:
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
    odds = log_odds("same claim", lead.case, features)
    return Candidate(claim, lead.row["number"], check, pairs, features, odds)


def _weighed(candidate: Candidate) -> Verified:
    check, pairs = candidate.check, candidate.pairs
    relevance = logistic(candidate.odds)
    if is_ruled_out(candidate.claim, check, pairs):
        relevance *= 0.9 * MATCH
    is_same = relevance >= MATCH
    reason = why_different(pairs, check.differences) if is_same else why_another_claim(pairs)
    check = replace(check, relevance=relevance, reason=reason)
    return Verified(check, candidate.features, candidate.number)


def is_later(check: FactCheck, claim: Claim) -> bool:
    checked, said = day_of(check.date), day_of(claim.date)
    return bool(checked and said and checked > said)
