"""The stage that gives the evidence its stances, keeps the clearest and explains those."""

from collections import Counter
from dataclasses import replace
from itertools import islice

from claimsift.checking.context import Claim
from claimsift.checking.inquiry import Dossier, Inquiry
from claimsift.checking.sides import Side, sides
from claimsift.records.evidence import FactCheck, Passage
from claimsift.records.reports import JudgedPassage
from claimsift.stances.judging import explained
from claimsift.stances.phrases import chunks

PASSAGES_SHOWN = {"supports": 3, "opposes": 3, "neutral": 3, "quotes": 1}


def judge_evidence(inquiry: Inquiry) -> None:
    """Everything goes to the model in one batch, and so do the passages that take a side."""
    classifiers = inquiry.models.classifier
    matches: list[tuple[Claim, FactCheck | Passage]] = [
        (each.claim, match)
        for each in inquiry.dossiers
        for match in list[FactCheck | Passage]((*each.fact_checks, *each.relevant))
    ]
    found, shown = iter(sides(matches, classifiers)), []
    for each in inquiry.dossiers:
        each.fact_checks = tuple(with_side(check, next(found)) for check in each.fact_checks)
        shown.append(_clearest(each, list(islice(found, len(each.relevant)))))
    stances = (side.stance for kept in shown for _, side in kept)
    sided = [stance for stance in stances if stance.stance != "neutral" and not stance.phrases]
    explanation = dict(zip(sided, explained(sided, classifiers, chunks), strict=True))
    for each, kept in zip(inquiry.dossiers, shown, strict=True):
        each.passages = tuple(
            judged(passage, side._replace(stance=explanation.get(side.stance, side.stance)))
            for passage, side in kept
        )


def _clearest(dossier: Dossier, found: list[Side]) -> list[tuple[Passage, Side]]:
    counts: Counter[str] = Counter()
    kept = []
    for passage, side in zip(dossier.relevant, found, strict=True):
        kind = "quotes" if side.quotes else side.stance.stance
        counts[kind] += 1
        if counts[kind] <= PASSAGES_SHOWN[kind]:
            kept.append((passage, side))
    return kept


def with_side(check: FactCheck, side: Side) -> FactCheck:
    """A check never "says the same" beside a flag that its figures or direction differ."""
    stance = side.stance.stance
    if stance == "supports" and {"figures", "direction"} & {*check.differences}:
        stance = "neutral"
    return replace(check, stance=stance)


def judged(passage: Passage, side: Side) -> JudgedPassage:
    return JudgedPassage(
        **vars(replace(passage, differences=side.differences)),
        stance=side.stance.stance,
        probabilities=side.stance.probabilities,
        phrases=side.stance.phrases,
        quotes_claim=side.quotes,
    )
