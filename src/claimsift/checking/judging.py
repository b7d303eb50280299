"""The stage that gives the evidence its stances, keeps the clearest and explains those."""

from collections import Counter
from dataclasses import replace
from itertools import islice

from claimsift.checking.context import Claim
from claimsift.checking.inquiry import Dossier, Inquiry
from claimsift.checking.sides import Side, sides
from claimsift.records.claims import Stance
from claimsift.records.evidence import FactCheck, Passage
from claimsift.records.reports import JudgedPassage
from claimsift.stances.judging import explained
from claimsift.stances.phrases import chunks

PASSAGES_SHOWN = {"supports": 3, "opposes": 3, "neutral": 3, "quotes": 1}


def judge_evidence(inquiry: Inquiry) -> None:
    """Everything goes to the model in one batch."""
    matches: list[tuple[Claim, FactCheck | Passage]] = [
        (each.claim, match)
        for each in inquiry.dossiers
        for match in list[FactCheck | Passage]((*each.fact_checks, *each.relevant))
    ]
    found = iter(sides(matches, inquiry.models.classifier))
    for each in inquiry.dossiers:
        each.fact_checks = tuple(with_side(check, next(found)) for check in each.fact_checks)
        kept = _clearest(each, list(islice(found, len(each.relevant))))
        each.passages = tuple(judged(passage, side) for passage, side in kept)


def explain_sides(inquiry: Inquiry) -> None:
    """Mark the phrases that decided each side, where no figure did."""
    stances = {
        (id(each), passage): Stance(
            claim=each.claim.phrased,
            perspective=passage.text,
            stance=passage.stance,
            probabilities=passage.probabilities,
        )
        for each in inquiry.dossiers
        for passage in each.passages
        if passage.stance != "neutral" and not passage.phrases
    }
    found = explained(list(stances.values()), inquiry.models.classifier, chunks)
    phrases = {key: stance.phrases for key, stance in zip(stances, found, strict=True)}
    for each in inquiry.dossiers:
        each.passages = tuple(
            replace(passage, phrases=phrases.get((id(each), passage), passage.phrases))
            for passage in each.passages
        )


def _clearest(dossier: Dossier, found: list[Side]) -> list[tuple[Passage, Side]]:
    counts: Counter[str] = Counter()
    kept = []
    for passage, side in zip(dossier.relevant, found, strict=True):
        kind = "quotes" if side.quotes else side.stance
        counts[kind] += 1
        if counts[kind] <= PASSAGES_SHOWN[kind]:
            kept.append((passage, side))
    return kept


def with_side(check: FactCheck, side: Side) -> FactCheck:
    """A check never "says the same" beside a flag that its figures or direction differ."""
    stance = side.stance
    if stance == "supports" and {"figures", "direction"} & {*check.differences}:
        stance = "neutral"
    return replace(check, stance=stance)


def judged(passage: Passage, side: Side) -> JudgedPassage:
    return JudgedPassage(
        **vars(replace(passage, differences=side.differences, reason=side.reason)),
        stance=side.stance,
        probabilities=side.probabilities,
        phrases=side.phrases,
        quotes_claim=side.quotes,
    )
