"""The stage that works each claim out with the library's series."""

from collections.abc import Iterator, Sequence

from claimsift.checking.context import Claim
from claimsift.checking.inquiry import Inquiry
from claimsift.checking.quantities.periods import day_of
from claimsift.checking.statistics.choosing import Answer, Setting, answer_to, redone
from claimsift.checking.statistics.clauses import clauses_of, says_something
from claimsift.checking.statistics.concepts import subject_of
from claimsift.checking.statistics.fitting import fit_of
from claimsift.checking.statistics.marks import Mark, marks_in
from claimsift.checking.statistics.views import View
from claimsift.checking.statistics.whose import says_we
from claimsift.checking.statistics.writing import statistic_of
from claimsift.languages.places import key_of
from claimsift.library.series import SeriesIndex
from claimsift.records.spans import span_of
from claimsift.records.statistics import Choice

CLAUSES_WORKED_OUT = 3
LONGEST_CLAIM = 1000
"""In characters. A row of a table can be a whole speech."""


def find_statistics(inquiry: Inquiry) -> None:
    indexes = [library.series for library in inquiry.libraries if not library.series.is_empty()]
    named = inquiry.wording.document.place
    for dossier in inquiry.dossiers if indexes else ():
        answers = _answers(dossier.claim, key_of(named) if named else None, indexes, dossier.choice)
        found = (statistic_of(each, dossier.claim.language) for each in answers)
        dossier.statistics = tuple(dict.fromkeys(found))


def _answers(
    claim: Claim, place: str | None, indexes: Sequence[SeriesIndex], choice: Choice | None
) -> Iterator[Answer]:
    names, day = [index.places() for index in indexes], day_of(claim.date)
    marks = marks_in(claim.text[:LONGEST_CLAIM], claim.date, names)
    clauses = [_carried_on(each, marks) for each in clauses_of(marks) if says_something(each)]
    around = [*marks_in(" ".join(claim.before[-1:]), claim.date, names), *marks]
    others = {mark.sense for mark in around if mark.kind == "place"} - {place}
    compared = {mark.sense for clause in clauses for mark in clause if mark.kind == "place"}
    setting = Setting(day, place, bool(others - compared))
    if choice and (chosen := _chosen(clauses or [marks], setting, indexes, choice)):
        yield chosen
        return
    for clause in clauses[:CLAUSES_WORKED_OUT]:
        if answer := answer_to(clause, setting, indexes):
            yield answer


def _carried_on(clause: list[Mark], marks: list[Mark]) -> list[Mark]:
    """With the sentence's one time if it has none, and likewise with a place named before it."""
    opening = next(place for place, mark in enumerate(marks) if mark is clause[0])
    places = {mark.sense: mark for mark in marks[:opening] if mark.kind == "place"}
    times = {
        mark.sense: mark for mark in marks if mark.kind == "time" and mark.sense.kind != "length"
    }
    ranged = any(mark.is_cue("since", "from", "between") for mark in marks)
    placed = says_we(clause) or any(mark.kind == "place" for mark in clause)
    timed = ranged or any(mark.kind == "time" for mark in clause)
    carried = (
        each for each, has in ((places, placed), (times, timed)) if len(each) == 1 and not has
    )
    return [*(mark for each in carried for mark in each.values()), *clause]


def _chosen(
    clauses: list[list[Mark]], setting: Setting, indexes: Sequence[SeriesIndex], choice: Choice
) -> Answer | None:
    for index in indexes:
        if found := index.by_key(choice.series):
            number, series = found
            subject = subject_of(series.measure)
            clause = next((each for each in clauses if fit_of(each, subject)), clauses[0])
            view = View(index, number, subject, series, clause, setting.day)
            return redone(view, span_of(choice.period or ""), span_of(choice.start or ""))
    return None
