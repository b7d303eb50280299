"""What an editor acts on first: rated claims that were said again, and claims that are opposed."""

from collections import defaultdict

from claimsift.records.evidence import FactCheck
from claimsift.records.reports import CheckedClaim, JudgedPassage, Report
from claimsift.records.statistics import Statistic


def further_matches(report: Report) -> list[CheckedClaim]:
    """Return its `checked_before`, without those that a reader has met as another's repeat."""
    met: dict[int | None, set[str]] = defaultdict(set)
    further = []
    for position, claim in enumerate((*report.claims, *report.checked_before)):
        checks = {check.claim for check in claim.fact_checks}
        if position >= len(report.claims):
            if checks <= met[claim.index]:
                continue
            further.append(claim)
        for repeat in claim.repeats:
            met[repeat.index] |= checks
    return further


def rated_before(claim: CheckedClaim) -> list[FactCheck]:
    """Return the checks whose rating could have been quoted on the day."""
    return [check for check in claim.fact_checks if not check.later and check.stance != "opposes"]


def against(claim: CheckedClaim) -> list[Statistic | JudgedPassage]:
    passages = (each for each in claim.passages if not each.quotes_claim)
    found: list[Statistic | JudgedPassage] = [*claim.statistics, *passages]
    return [each for each in found if each.stance == "opposes"]


def said_again(report: Report) -> list[CheckedClaim]:
    """Return the sentences with an earlier rating. Those of one check follow each other."""
    groups: dict[str, list[CheckedClaim]] = {}
    for claim in sorted((*report.claims, *further_matches(report)), key=lambda each: each.rank):
        if checks := [check.claim for check in rated_before(claim)]:
            groups.setdefault(next(filter(groups.get, checks), checks[0]), []).append(claim)
    return [claim for group in groups.values() for claim in group]


def opposed(report: Report) -> list[CheckedClaim]:
    return list(filter(against, report.claims))
