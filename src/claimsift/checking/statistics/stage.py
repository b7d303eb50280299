"""The stage that works each claim out with the library's series."""

from collections.abc import Sequence

from claimsift.checking.comparing import statements_of
from claimsift.checking.inquiry import Inquiry
from claimsift.checking.statistics.choosing import Answer, answers_to, worked_out
from claimsift.checking.statistics.deriving import stored
from claimsift.checking.statistics.fitting import Fit, Fitter
from claimsift.checking.statistics.grading import graded
from claimsift.checking.statistics.topics import Topic, topic_of, topics_of
from claimsift.checking.statistics.views import View
from claimsift.checking.statistics.writing import statistics_of
from claimsift.claims.statements import Statement
from claimsift.library.series import SeriesIndex
from claimsift.records.assertions import Assertion
from claimsift.records.spans import span_of
from claimsift.records.statistics import Choice


def find_statistics(inquiry: Inquiry) -> None:
    indexes = [library.series for library in inquiry.libraries if not library.series.is_empty()]
    if not indexes:
        return
    claims = statements_of(inquiry.claims)
    topics = list(map(topics_of, claims))
    answers = iter(_answers([each for its in topics for each in its], indexes))
    for dossier, claim, its in zip(inquiry.dossiers, claims, topics, strict=True):
        found = [each for _ in its for each in next(answers)]
        chosen = _chosen(its, claim, indexes, dossier.choice) if dossier.choice else []
        dossier.statistics = statistics_of(chosen or found, dossier.claim.language)


def _answers(topics: Sequence[Topic], indexes: Sequence[SeriesIndex]) -> list[list[Answer]]:
    found: list[list[tuple[Topic, Fit, Fitter]]] = [[] for _ in topics]
    for fitter in map(Fitter, indexes):
        placed = list(map(fitter.placed, topics))
        for its, topic, fits in zip(found, placed, fitter.fits(placed), strict=True):
            its += ((topic, fit, fitter) for fit in fits)
    return list(map(answers_to, found))


def _chosen(
    topics: list[Topic], claim: Statement, indexes: Sequence[SeriesIndex], choice: Choice
) -> list[Answer]:
    """Return the answers with a person's series and periods, which stand for what is unsaid."""
    topics = topics or [topic_of(Assertion(), claim.said)]
    for index in indexes:
        if found := index.by_key(choice.series):
            number, series = found
            grades = graded([(each.query, series.measure.described) for each in topics])
            meant = topics[grades.index(min(grades, key=lambda each: each.unrelated))].query
            figures = stored(index, number, series.measure)
            when, start = span_of(choice.period or ""), span_of(choice.start or "")
            views = (View(figures, series, each, True) for each in topics if each.query == meant)
            return [worked_out(view, 1, when, start) for view in views]
    return []
