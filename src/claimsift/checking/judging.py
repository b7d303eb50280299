"""The stage that gives the evidence its stances, keeps the clearest and explains those."""

import re
from collections import Counter
from dataclasses import replace
from itertools import islice, pairwise

from claimsift.checking.context import Claim
from claimsift.checking.inquiry import Dossier, Inquiry
from claimsift.checking.sides import Against, Side, sides
from claimsift.languages import GRAMMAR
from claimsift.languages.rules import either
from claimsift.languages.terms import folded_words
from claimsift.records.evidence import FactCheck, Passage
from claimsift.records.reports import JudgedPassage
from claimsift.stances.judging import explained
from claimsift.stances.phrases import chunks

PASSAGES_SHOWN = {"supports": 3, "opposes": 3, "neutral": 3, "quotes": 1}

_REPORTED = re.compile(rf'["“«]|\b{either(GRAMMAR.reported_speech)}\b')


def judge_evidence(inquiry: Inquiry) -> None:
    """Everything goes to the model in one batch, and so do the passages that take a side."""
    classifiers = inquiry.models.classifier
    cases = [
        Against(dossier.claim, text, date)
        for dossier in inquiry.dossiers
        for text, date in (
            *((check.claim, check.date) for check in dossier.fact_checks),
            *((passage.text, passage.date) for passage in dossier.relevant),
        )
    ]
    found, shown = iter(sides(cases, classifiers)), []
    for each in inquiry.dossiers:
        each.fact_checks = tuple(with_side(check, next(found)) for check in each.fact_checks)
        shown.append(_clearest(each, list(islice(found, len(each.relevant)))))
    stances = (side.stance for kept in shown for _, side in kept)
    sided = [stance for stance in stances if stance.stance != "neutral" and not stance.phrases]
    explanation = dict(zip(sided, explained(sided, classifiers, chunks), strict=True))
    for each, kept in zip(inquiry.dossiers, shown, strict=True):
        each.passages = tuple(
            judged(each.claim, passage, Side(explanation.get(stance, stance), differing))
            for passage, (stance, differing) in kept
        )


def _clearest(dossier: Dossier, found: list[Side]) -> list[tuple[Passage, Side]]:
    counts: Counter[str] = Counter()
    kept = []
    for passage, side in zip(dossier.relevant, found, strict=True):
        kind = "quotes" if _quotes(passage.text, dossier.claim.text) else side.stance.stance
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


def judged(claim: Claim, passage: Passage, side: Side) -> JudgedPassage:
    return JudgedPassage(
        **vars(replace(passage, differences=side.differences)),
        stance=side.stance.stance,
        probabilities=side.stance.probabilities,
        phrases=side.stance.phrases,
        quotes_claim=_quotes(passage.text, claim.text),
    )


def _quotes(passage: str, claim: str) -> bool:
    """Whether it has most of the claim's pairs of neighbouring words, as somebody's speech."""
    wording = set(pairwise(folded_words(claim)))
    shared = wording & set(pairwise(folded_words(passage)))
    return len(shared) >= max(4, 0.6 * len(wording)) and _REPORTED.search(passage) is not None
