"""The whole job: rank a document, then find and judge the evidence for its best claims."""

from collections.abc import Sequence
from dataclasses import replace

from claimsift import progress
from claimsift.evidence import Finder, with_stances
from claimsift.library.search import Search
from claimsift.ranking import Ranker
from claimsift.ranking.ordering import ranked
from claimsift.records.claims import RankedSentence
from claimsift.records.documents import Document
from claimsift.records.reports import CheckedClaim, Report, Searched
from claimsift.stances.judging import Classifiers

USUAL_TOP = 25
FEWEST_CLAIMS = 3
LOWEST_SCORE = 0.25


def check(
    document: Document,
    ranker: Ranker,
    classifiers: Classifiers,
    searches: Sequence[Search],
    top: int | None,
) -> Report:
    report = ranking_report(document, ranked(document.sentences, ranker), top)
    finder, findings = Finder(document, searches), []
    with progress.task("Looking for evidence", len(report.claims)) as advance:
        for claim in report.claims:
            findings.append(finder.find(claim))
            advance(1)
    sizes = [search.size() for search in searches]
    searched = Searched(
        sources=sum(size.sources for size in sizes),
        passages=sum(size.passages for size in sizes),
        fact_checks=sum(size.fact_checks for size in sizes),
    )
    return replace(report, claims=with_stances(findings, classifiers), searched=searched)


def ranking_report(document: Document, ranking: list[RankedSentence], top: int | None) -> Report:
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
