"""The stages that find earlier fact-checks."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import fields, replace
from itertools import islice
from typing import NamedTuple

from claimsift import progress
from claimsift.checking.comparing import comparisons
from claimsift.checking.context import Claim, phrased
from claimsift.checking.features import Features, screening_features
from claimsift.checking.inquiry import Dossier, Inquiry
from claimsift.checking.leads import Lead, fact_check_leads, sharpen
from claimsift.checking.relevance import MATCH, cuts, log_odds, logistic
from claimsift.checking.sameness import is_ruled_out, particulars
from claimsift.checking.verifier import SAME_SUBJECT, verify
from claimsift.claims.comparison import Comparison
from claimsift.claims.policies import differences
from claimsift.languages.terms import terms
from claimsift.library.collection import Collection
from claimsift.library.index import CANDIDATES
from claimsift.records.evidence import FactCheck

VERIFIED, VERIFIED_ELSEWHERE = 6, 2
MATCHES_SHOWN, CHECKS_SHOWN = 3, 5
FARTHEST_BEHIND, CROWDED_FROM = 6, -2
MORE_SHARPENED, ROUGHNESS = 3, 1.0
"""So many more leads, with so much less than the least score, may be better than they look."""
SCREENED_FROM = 500
"""Among fewer checks, the full search is quick enough for every sentence."""

_STORED = {f.name for f in fields(FactCheck)} - {"source", "relevance", "differences", "stance"}


class Verified(NamedTuple):
    check: FactCheck
    case: str
    features: Features


def find_fact_checks(inquiry: Inquiry) -> None:
    found = closest(inquiry.libraries, inquiry.claims, VERIFIED, cuts().fact_check_verified)
    for dossier, checks in zip(inquiry.dossiers, found, strict=True):
        _enter(dossier, checks)


def screen_for_fact_checks(inquiry: Inquiry) -> None:
    """For a whole document. Only what is near some check in meaning gets the full search.

    Of the halves of a sentence, the first stands for all.
    """
    first_halves = (
        each for each in inquiry.dossiers if each.sentence.index == each.claim.halves[0]
    )
    worded = [each for each in first_halves if terms(each.claim.text)]
    queries, near = [each.claim.query for each in worded], set()
    with progress.task("Screening every sentence", len(worded) * len(inquiry.libraries)) as advance:
        for library in inquiry.libraries:
            small = library.size().fact_checks < SCREENED_FROM
            for position, nearest in enumerate(library.fact_checks.nearest(queries)):
                features = screening_features(worded[position].claim, nearest)
                if nearest.any() and (small or log_odds("screening", "any", features) >= 0):
                    near.add(position)
                advance(1)
    passed = [worded[position] for position in sorted(near)]
    least = cuts().fact_check_verified_elsewhere
    found = closest(inquiry.libraries, [each.claim for each in passed], VERIFIED_ELSEWHERE, least)
    for dossier, checks in zip(passed, found, strict=True):
        # Among a thousand sentences, some are a near miss by chance.
        sure = any(each.check.relevance >= cuts().match_elsewhere for each in checks)
        _enter(dossier, checks if sure else [])


def closest(
    libraries: Sequence[Collection], claims: Sequence[Claim], top: int, least: float = -math.inf
) -> list[list[Verified]]:
    """For each claim the best first, of the `top` whose search score is at `least` this."""
    return verified(fact_check_leads(libraries, claims, max(top, CANDIDATES)), top, least)


def verified(found: Iterable[list[Lead]], top: int, least: float) -> list[list[Verified]]:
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
    weighed = map(_weighed, every, checks, verify(list(map(_pair, every))), pairs)
    return [
        sorted(islice(weighed, len(leads)), key=lambda each: -each.check.relevance)
        for leads in chosen
    ]


def _enter(dossier: Dossier, found: list[Verified]) -> None:
    dossier.closest_checks = [each.check for each in found]
    matches = [check for check in dossier.closest_checks if check.relevance >= MATCH]
    dossier.fact_checks = tuple(matches[:MATCHES_SHOWN])
    related = [
        each.check
        for each in found
        if each.check.relevance < MATCH
        and (each.features[SAME_SUBJECT] >= cuts().related or each.check.relevance >= MATCH / 2)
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


def _weighed(lead: Lead, check: FactCheck, verdict: Features, pairs: list[Comparison]) -> Verified:
    claim, check = lead.words.claim, replace(check, differences=differences(pairs))
    features = lead.features | verdict | particulars(claim, check, pairs)
    relevance = logistic(log_odds("same claim", lead.case, features))
    if is_ruled_out(claim, check, pairs):
        relevance *= 0.9 * MATCH
    return Verified(replace(check, relevance=relevance), lead.case, features)
