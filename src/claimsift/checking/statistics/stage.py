"""The stage that works each claim out with the library's series."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from claimsift.checking.comparing import statements_of
from claimsift.checking.inquiry import Inquiry
from claimsift.checking.statistics.choosing import Answer, answer_to, worked_out
from claimsift.checking.statistics.fitting import fit_of, topic_of
from claimsift.checking.statistics.subjects import subject_of
from claimsift.checking.statistics.views import View
from claimsift.checking.statistics.writing import statistic_of
from claimsift.claims.periods import day_of
from claimsift.claims.statements import Statement
from claimsift.library.series import SeriesIndex
from claimsift.records.assertions import Assertion
from claimsift.records.spans import span_of
from claimsift.records.statistics import Choice

TOPICS_WORKED_OUT = 3


def find_statistics(inquiry: Inquiry) -> None:
    indexes = [library.series for library in inquiry.libraries if not library.series.is_empty()]
    if indexes:
        for dossier, claim in zip(inquiry.dossiers, statements_of(inquiry.claims), strict=True):
            answers = _answers(claim, indexes, dossier.choice)
            found = (statistic_of(each, dossier.claim.language) for each in answers)
            dossier.statistics = tuple(dict.fromkeys(found))


def _answers(
    claim: Statement, indexes: Sequence[SeriesIndex], choice: Choice | None
) -> Iterator[Answer]:
    """Yield one for each topic and place, which supports the claim only if it does all of them."""
    by_topic: dict[object, list[Assertion]] = defaultdict(list)
    for each in claim.assertions:
        if each.kind != "other":
            by_topic[topic_of(each).named, each.place].append(each)
    groups = list(by_topic.values())
    if choice and (chosen := _chosen(groups or [[Assertion()]], claim, indexes, choice)):
        yield chosen
        return
    for assertions in groups[:TOPICS_WORKED_OUT]:
        if answer := answer_to(assertions, claim.said, indexes):
            yield answer


def _chosen(
    groups: list[list[Assertion]], claim: Statement, indexes: Sequence[SeriesIndex], choice: Choice
) -> Answer | None:
    """Return the answer with a person's series and periods, which stand for what is left unsaid."""
    for index in indexes:
        if found := index.by_key(choice.series):
            number, series = found
            subject = subject_of(series.measure)
            its = next((each for each in groups if fit_of(topic_of(each[0]), subject)), groups[0])
            day = day_of(claim.said.date)
            view = View(index, number, subject, series, topic_of(its[0]), day, trusted=True)
            return worked_out(view, its, span_of(choice.period or ""), span_of(choice.start or ""))
    return None
