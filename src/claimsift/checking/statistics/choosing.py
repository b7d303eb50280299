"""Which of the library's series a clause is about, and which of their answers to give."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from typing import NamedTuple, get_args

from claimsift.checking.statistics.assertions import Assertion, assertions_of
from claimsift.checking.statistics.concepts import OF_GDP, RATE, REAL, kinds, subject_of, words_for
from claimsift.checking.statistics.fitting import Fit, fit_of, named_in
from claimsift.checking.statistics.marks import Mark
from claimsift.checking.statistics.views import View
from claimsift.checking.statistics.whose import own_place
from claimsift.checking.statistics.working import Outcome, Unsettled, Working
from claimsift.languages.places import is_country, keys_for
from claimsift.languages.statistics import listed
from claimsift.library.series import SeriesIndex
from claimsift.records.spans import Span
from claimsift.records.statistics import Frequency

VIEWS_TRIED = 8
_FINEST_FIRST = get_args(Frequency)


class Setting(NamedTuple):
    day: date | None
    place: str | None
    """The key of the document's place."""
    moved: bool = False
    """Whether the words around it speak of another place."""


class Answer(NamedTuple):
    view: View
    result: list[Working] | Unsettled

    @property
    def outcome(self) -> Outcome:
        if isinstance(self.result, Unsettled):
            return Outcome.OPEN
        return min(working.outcome for working in self.result)


def answer_to(
    clause: list[Mark], setting: Setting, indexes: Sequence[SeriesIndex]
) -> Answer | None:
    found = sorted(_views(clause, setting, indexes), key=lambda each: _preference(*each))
    if not found:
        return None
    exact = [view for view, objection in found if objection is None][:VIEWS_TRIED]
    if not exact:
        return Answer(found[0][0], found[0][1] or Unsettled("unclear"))
    try:
        assertions = assertions_of(clause)
    except Unsettled as unsettled:
        return Answer(exact[0], unsettled)
    return _best([worked_out(view, assertions) for view in exact], assertions)


def worked_out(view: View, assertions: list[Assertion]) -> Answer:
    try:
        return Answer(view, list(map(view.work_out, assertions)))
    except Unsettled as unsettled:
        return Answer(view, unsettled)


def _best(answers: list[Answer], assertions: list[Assertion]) -> Answer:
    """A count and its rate may both be meant of a change. Places compare in one of them only."""
    worked = [each for each in answers if not isinstance(each.result, Unsettled)]
    if not worked:
        return min(answers, key=lambda each: getattr(each.result, "reason", "") == "other unit")
    first = worked[0]
    if assertions[0].kind != "change" or not assertions[0].figure:
        worked = [each for each in worked if each.view.is_rate == first.view.is_rate]
    # A finer table sees what a yearly one hides.
    source = first.view.series.source
    worked = [
        e
        for e in worked
        if e.view.series.source == source or e.view.series.frequency == first.view.series.frequency
    ]
    best = max(worked, key=lambda each: each.outcome)
    for other in worked:
        elsewhere = other.view.series.source != best.view.series.source
        if elsewhere and other.outcome == -best.outcome != 0 and isinstance(best.result, list):
            noted = best.result[-1].noting("other table", source=other.view.series.source)
            return best._replace(result=[*best.result[:-1], noted])
    return best


def _views(
    clause: list[Mark], setting: Setting, indexes: Sequence[SeriesIndex]
) -> Iterator[tuple[View, Unsettled | None]]:
    """Each with the reason why it cannot settle the clause, if there is one."""
    named = own_place(clause)
    place = named or setting.place or ""
    words = words_for(named_in(clause) - kinds("forms"))
    for index in indexes:
        for number, measure in index.measures(words, [place]).items():
            if fit := fit_of(clause, subject := subject_of(measure)):
                series = index.series(number, keys_for(place))
                if (
                    not series
                    and len(keys := index.places_of(number)) == 1
                    and not (place and keys[0])
                ):
                    series = index.series(number, keys)
                for each in series:
                    view = View(index, number, subject, each, clause, setting.day)
                    yield view, _objection(view, fit, named, setting)


def _objection(view: View, fit: Fit, named: str | None, setting: Setting) -> Unsettled | None:
    if fit.narrower:
        return Unsettled("narrower", words=fit.narrower)
    # Places are mostly compared by shares of GDP, so those may bear a comparison out.
    if fit.missing - ({OF_GDP} if view.compares_places else set()):
        return Unsettled("other measure")
    key, cues = view.series.place_key, {m.sense for m in view.clause if m.kind == "cue"}
    if named and not key and named != setting.place:
        return Unsettled("no place")
    if named:
        return None
    country = is_country(key or setting.place or "")
    other_kind = ("our_town" in cues and country) or (
        cues & {"our_country", "our_town"} == {"our_country"} and key and not country
    )
    return Unsettled("which place") if other_kind or setting.moved or "elsewhere" in cues else None


def _preference(view: View, objection: Unsettled | None) -> tuple[object, ...]:
    """A share before a count, a count before a rate per head, and a fine table before a coarse."""
    named, lengths = named_in(view.clause), []
    with suppress(Unsettled):
        lengths = [each.when.months for each in assertions_of(view.clause) if each.when]
    own_length = lengths[:1] == [12] and view.series.frequency == "year" and view.unit != "%"
    counted = any(
        (mark.kind == "figure" and not mark.sense.unit)
        or mark.written.lower() in listed("words", "counting")
        for mark in view.clause
    )
    return (
        objection is not None,
        bool(objection and objection.reason == "other measure"),
        -len(view.subject.needed & named),
        (view.unit == "%") == counted,
        view.unit.startswith("per") != (RATE in named),
        (REAL in view.subject.allowed) != any(m.is_cue("up", "down") for m in view.clause),
        not own_length,
        _FINEST_FIRST.index(view.series.frequency),
    )


def redone(view: View, period: Span | None, start: Span | None) -> Answer:
    """With a person's series and periods, which answer for what the claim leaves unsaid."""
    view = replace(view, trusted=True)
    try:
        return worked_out(view, assertions_of(view.clause, period, start))
    except Unsettled as unsettled:
        return Answer(view, unsettled)
