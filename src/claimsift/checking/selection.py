"""Choosing what to show: the claims of a document, and the best of what a search gave."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TypeVar

from claimsift.checking.relevance import MATCH
from claimsift.library.index import Candidate
from claimsift.records.claims import RankedSentence
from claimsift.records.documents import Document
from claimsift.records.evidence import FactCheck, Passage
from claimsift.records.reports import CheckedClaim, Report, Searched

USUAL_TOP = 25
FEWEST_CLAIMS = 3
LOWEST_SCORE = 0.25

Hit = TypeVar("Hit", FactCheck, Passage)


def report_of(document: Document, ranking: list[RankedSentence], top: int | None) -> Report:
    """A report with its claims chosen and no evidence yet."""
    best = ranking[:top] if top else _worth_a_look(ranking)
    return Report(
        name=document.name,
        title=document.title,
        language=document.language,
        claims=tuple(CheckedClaim(**vars(sentence)) for sentence in best),
        sentences=tuple(sorted(ranking, key=lambda sentence: sentence.index)),
        searched=Searched(),
        warnings=document.warnings,
    )


def _worth_a_look(sentences: list[RankedSentence]) -> list[RankedSentence]:
    """A short text should not have its greetings listed as claims."""
    return [s for s in sentences[:USUAL_TOP] if s.score >= LOWEST_SCORE or s.rank <= FEWEST_CLAIMS]


def best_first(
    scored: Iterable[tuple[Candidate, float]], identity: Sequence[str]
) -> list[tuple[Candidate, float]]:
    """Of the candidates that agree in the columns of `identity`, only the best."""
    distinct: dict[tuple[str, ...], tuple[Candidate, float]] = {}
    for candidate, score in sorted(scored, key=lambda each: -each[1]):
        distinct.setdefault(tuple(candidate.row[key] for key in identity), (candidate, score))
    return list(distinct.values())


def matches(hits: Sequence[Hit]) -> list[Hit]:
    """The best first, and once only if several libraries have it."""
    distinct = {replace(hit, source="", relevance=0): hit for hit in hits if hit.relevance >= MATCH}
    return sorted(distinct.values(), key=lambda hit: -hit.relevance)
