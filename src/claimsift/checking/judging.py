"""The stage that gives the evidence its stances, keeps the clearest and explains those."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice, pairwise

from claimsift.checking.inquiry import Inquiry
from claimsift.checking.relevance import cuts
from claimsift.languages import GRAMMAR
from claimsift.languages.rules import either
from claimsift.languages.terms import folded_words
from claimsift.records.claims import Stance
from claimsift.records.evidence import Passage
from claimsift.records.reports import JudgedPassage
from claimsift.stances.judging import explained, judge
from claimsift.stances.phrases import chunks

PASSAGES_SHOWN = {"supports": 3, "opposes": 3, "neutral": 2, "quotes": 1}

_REPORTED = re.compile(rf'["“«]|\b{either(GRAMMAR.reported_speech)}\b')


def judge_evidence(inquiry: Inquiry) -> None:
    """Everything goes to the model in one batch, and so do the passages that take a side."""
    classifiers = inquiry.models.classifier
    pairs = [
        (dossier.claim.text, text)
        for dossier in inquiry.dossiers
        for text in (*(c.claim for c in dossier.fact_checks), *(p.text for p in dossier.relevant))
    ]
    stances, shown = iter(judge(pairs, classifiers)), []
    for each in inquiry.dossiers:
        each.fact_checks = tuple(replace(c, stance=next(stances).stance) for c in each.fact_checks)
        shown.append(_clearest(each.relevant, list(islice(stances, len(each.relevant)))))
    sided = [stance for kept in shown for _, stance in kept if stance.stance != "neutral"]
    explanation = dict(zip(sided, explained(sided, classifiers, chunks), strict=True))
    for each, kept in zip(inquiry.dossiers, shown, strict=True):
        each.passages = tuple(judged(p, explanation.get(stance, stance)) for p, stance in kept)


def _clearest(passages: Sequence[Passage], stances: list[Stance]) -> list[tuple[Passage, Stance]]:
    counts: Counter[str] = Counter()
    kept = []
    for passage, stance in zip(passages, stances, strict=True):
        kind = "quotes" if _quotes(passage.text, stance.claim) else stance.stance
        counts[kind] += 1
        close_enough = kind != "neutral" or passage.relevance >= cuts().neutral_passage
        if close_enough and counts[kind] <= PASSAGES_SHOWN[kind]:
            kept.append((passage, stance))
    return kept


def judged(passage: Passage, stance: Stance) -> JudgedPassage:
    return JudgedPassage(
        **vars(passage),
        stance=stance.stance,
        probabilities=stance.probabilities,
        phrases=stance.phrases,
        quotes_claim=_quotes(passage.text, stance.claim),
    )


def _quotes(passage: str, claim: str) -> bool:
    """Whether it has most of the claim's pairs of neighbouring words, as somebody's speech."""
    wording = set(pairwise(folded_words(claim)))
    shared = wording & set(pairwise(folded_words(passage)))
    return len(shared) >= max(4, 0.6 * len(wording)) and _REPORTED.search(passage) is not None
