"""Choosing what to show beside a claim."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice, pairwise
from typing import NamedTuple, TypeVar

from claimsift.languages import GRAMMAR
from claimsift.languages.rules import either
from claimsift.languages.terms import folded_words
from claimsift.library.adding import key_of
from claimsift.library.index import Query
from claimsift.library.relevance import MATCH
from claimsift.library.repeats import repeating
from claimsift.library.search import PassageHit, Search, queries
from claimsift.records.claims import Stance
from claimsift.records.documents import Document
from claimsift.records.evidence import FactCheck, Passage, Repeat
from claimsift.records.reports import CheckedClaim, JudgedPassage
from claimsift.stances.judging import Classifiers, explained, judge
from claimsift.stances.phrases import chunks

FACT_CHECKS_SHOWN = 3
PASSAGES_CONSIDERED = 40
PASSAGES_JUDGED = 8
PASSAGES_SHOWN = {"supports": 3, "opposes": 3, "neutral": 2, "quotes": 1}
RELEVANCE_IF_NEUTRAL = 0.7
"""A passage that takes no side has to be closer to be worth reading."""

_REPORTED = re.compile(rf'["“«]|\b{either(GRAMMAR.reported_speech)}\b')

Hit = TypeVar("Hit", FactCheck, Passage)


class Findings(NamedTuple):
    claim: CheckedClaim
    fact_checks: list[FactCheck]
    passages: list[Passage]
    repeats: list[Repeat]


class Finder:
    def __init__(
        self, document: Document, searches: Sequence[Search], stored_as: str | None = None
    ) -> None:
        """`stored_as` is the document's key in a library, where its name is not a path."""
        self._document, self._searches = document, searches
        self._own_key = stored_as or key_of(document.name)

    def find(self, claim: CheckedClaim) -> Findings:
        (query,) = queries([claim.text])
        hits = [hit for s in self._searches for hit in s.passages(query, PASSAGES_CONSIDERED)]
        # A document that is also in the library is no evidence for itself.
        hits = [hit for hit in hits if hit.path != self._own_key]
        spoken = [hit for hit in hits if hit.spoken]
        said = [(hit.sentence, hit.passage.language) for hit in spoken]
        again = [spoken[place] for place in repeating(query, said)]
        # Nor is a speaker who says it twice.
        echoes = [hit for hit in again if _same_person(hit.passage.speaker, claim.speaker)]
        return Findings(
            claim,
            earlier_checks(query, self._searches),
            _apart(_matches([hit.passage for hit in hits if hit not in echoes])),
            [*self._said_again(claim, query), *map(_repeat, again)],
        )

    def _said_again(self, claim: CheckedClaim, query: Query) -> list[Repeat]:
        others = [
            other
            for other in self._document.sentences
            if other.index != claim.index and other.language == claim.language
        ]
        places = repeating(query, [(s.text, s.language) for s in others])
        name = self._document.name
        return [
            Repeat(text=s.text, source=name, speaker=s.speaker, start=s.start, index=s.index)
            for s in (others[place] for place in places)
        ]


def earlier_checks(query: Query, searches: Sequence[Search]) -> list[FactCheck]:
    checks = [check for s in searches for check in s.fact_checks(query, FACT_CHECKS_SHOWN)]
    return _matches(checks)[:FACT_CHECKS_SHOWN]


def with_stances(findings: list[Findings], classifiers: Classifiers) -> tuple[CheckedClaim, ...]:
    """Judge everything found in one batch, then explain the passages that take a side."""
    pairs = [
        (found.claim.text, text)
        for found in findings
        for text in (*(c.claim for c in found.fact_checks), *(p.text for p in found.passages))
    ]
    stances = iter(judge(pairs, classifiers))
    checks, shown = [], []
    for found in findings:
        checks.append(tuple(replace(c, stance=next(stances).stance) for c in found.fact_checks))
        shown.append(_clearest(found.passages, list(islice(stances, len(found.passages)))))
    sided = [stance for each in shown for _, stance in each if stance.stance != "neutral"]
    explanation = dict(zip(sided, explained(sided, classifiers, chunks), strict=True))
    return tuple(
        replace(
            found.claim,
            fact_checks=fact_checks,
            passages=tuple(_judged(p, explanation.get(stance, stance)) for p, stance in passages),
            repeats=tuple(found.repeats),
        )
        for found, fact_checks, passages in zip(findings, checks, shown, strict=True)
    )


def _matches(hits: Sequence[Hit]) -> list[Hit]:
    distinct = {replace(hit, source="", relevance=0): hit for hit in hits if hit.relevance >= MATCH}
    return sorted(distinct.values(), key=lambda hit: -hit.relevance)


def _apart(passages: list[Passage]) -> list[Passage]:
    """The best few, leaving out one that holds a better one or is held by it."""
    kept: list[Passage] = []
    for passage in passages:
        if not any(passage.text in other.text or other.text in passage.text for other in kept):
            kept.append(passage)
    return kept[:PASSAGES_JUDGED]


def _clearest(passages: list[Passage], stances: list[Stance]) -> list[tuple[Passage, Stance]]:
    counts: Counter[str] = Counter()
    kept = []
    for passage, stance in zip(passages, stances, strict=True):
        kind = "quotes" if _quotes(passage.text, stance.claim) else stance.stance
        counts[kind] += 1
        close_enough = kind != "neutral" or passage.relevance >= RELEVANCE_IF_NEUTRAL
        if close_enough and counts[kind] <= PASSAGES_SHOWN[kind]:
            kept.append((passage, stance))
    return kept


def _judged(passage: Passage, stance: Stance) -> JudgedPassage:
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


def _same_person(first: str | None, second: str | None) -> bool:
    """Transcripts differ in titles and first names. An unnamed speaker may be anyone."""
    return not (first and second) or folded_words(first)[-1:] == folded_words(second)[-1:]


def _repeat(hit: PassageHit) -> Repeat:
    passage = hit.passage
    return Repeat(
        text=hit.sentence,
        source=passage.source,
        speaker=passage.speaker,
        start=passage.start,
        date=passage.date,
    )
