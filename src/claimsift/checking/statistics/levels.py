"""A level at one time."""

from functools import partial

from claimsift.checking.statistics.questions import Question
from claimsift.checking.statistics.timelines import Readings, Timeline
from claimsift.checking.statistics.working import (
    Amount,
    Outcome,
    Sentence,
    Unsettled,
    Value,
    Working,
    against,
    settled,
)
from claimsift.records.assertions import Quantity
from claimsift.records.spans import Span

WITHIN_A_YEAR = 0.35
"""How far a rate may stray in some month from its means for the years around, if it moves much."""
STILL_QUOTED = 36
"""In months. A figure with no time at all may be as old as this."""
LONGEST_AGO = 30 * 12


def level(question: Question, timeline: Timeline) -> Working:
    figure = figure_for(question, timeline)
    if question.peak and not question.when:
        extreme = (min if question.direction < 0 else max)(timeline.values, key=size_of)
        if (working := at_level(figure, extreme, timeline)).outcome is not Outcome.SUPPORTS:
            raise Unsettled("no period")
        return working
    when = question.when
    if question.back and not when:
        when = timeline.readings(None).first.span.shifted(-question.back)
    first, equal, doubtful = _readings(question, timeline, when)
    if question.undated and not when:
        doubtful = (*doubtful, *timeline.recent(STILL_QUOTED))
    worked = partial(at_level, figure, timeline=timeline)
    working = settled(worked(first), map(worked, equal), map(worked, doubtful))
    if timeline.way == "sum" and not when and figure.hedge in ("over", "under"):
        # A month of a flow may be under a figure that its year is over.
        if any(worked(each).outcome != working.outcome for each in (first, *equal)):
            raise Unsettled("no period")
    elif working.outcome is Outcome.OPPOSES:
        _refuse_if_unsafe(question, figure, timeline, [first, *equal])
    return working


def _readings(question: Question, timeline: Timeline, when: Span | None) -> Readings:
    """A level that was "reached" or "cut to" in a period may be that of any of its parts."""
    readings, direction = timeline.readings(when), question.direction
    if not when or (timeline.today and when.holds(timeline.today)):
        return readings
    first, equal, doubtful = readings
    if not (direction or question.reached or question.peak):
        return Readings(first, equal) if question.average or question.at_end else readings
    if timeline.way == "sum" and not timeline.daily:
        return Readings(first, equal, (*doubtful, *timeline.parts(when)))
    if question.peak or question.reached or not (direction and timeline.daily):
        return Readings(first, (*equal, *doubtful)) if timeline.parts(when) else readings
    if not (moves := timeline.moves(when, direction)):
        raise Unsettled("no move", period=when)
    others = [first] if timeline.way == "sum" else []
    return Readings(moves[-1], (*moves[:-1], *others))


def _refuse_if_unsafe(
    question: Question, figure: Quantity, timeline: Timeline, near: list[Value]
) -> None:
    when = question.when
    if timeline.series.measure.kind == "flow":
        if ((question.average or question.annualised) and timeline.step < 12) or (
            when and when.months > 12
        ):
            raise Unsettled("unclear")
        if timeline.series.frequency == "week" and when and when.months < 12:
            raise Unsettled("weeks")
    elif question.at_end and timeline.step == 12 and timeline.series.measure.kind != "stock":
        raise Unsettled("yearly")
    sizes, running = [abs(value.value) for value in near], timeline.today and when is None
    in_a_month = running or ((question.reached or question.peak) and figure.value > max(sizes))
    passed = figure.value < min(sizes) if question.direction >= 0 else figure.value > max(sizes)
    if question.reached and passed and not (figure.hedge or question.peak):
        raise Unsettled("passed")
    if timeline.step == 12 and timeline.unit == "%" and in_a_month:
        stray = min(WITHIN_A_YEAR * max(sizes), 2 * 12 * timeline.pace)
        low, high = min(sizes) - stray, max(sizes) + stray
        if low <= figure.value <= high or (timeline.is_growth and running):
            raise Unsettled("yearly")


def once(question: Question, timeline: Timeline) -> Working:
    """Such as the 37 of "from 37 to 20", which has no date: the latest earlier value like it."""
    figure, end = figure_for(question, timeline), timeline.readings(question.when).first.span
    earlier = (v for v in timeline.values[::-1] if 0 < end.first - v.span.first <= LONGEST_AGO)
    for working in (at_level(figure, value, timeline) for value in earlier):
        if working.outcome is Outcome.SUPPORTS:
            return working
    raise Unsettled("no period")


def figure_for(question: Question, timeline: Timeline) -> Quantity:
    """Raises unless it is in the series' unit. Money may lack its currency on either side."""
    if not (figure := question.figure):
        raise Unsettled("unclear")
    unit = "%" if figure.unit == "percent" else figure.unit
    money = "%" not in (unit, timeline.unit) and not timeline.unit.startswith("per")
    if (
        unit != timeline.unit
        and not (money and "" in (unit, timeline.unit))
        and not (not unit and timeline.unit.startswith("per"))
    ):
        raise Unsettled("other unit")
    return figure


def at_level(figure: Quantity, value: Value, timeline: Timeline) -> Working:
    amount = Amount(value.value, timeline.unit)
    return Working(
        outcome=against(figure, value.value),
        sentence=Sentence(value.how or "level", {"value": amount, "period": value.period}),
        values=(value,),
        claimed=figure.value,
        found=value.value,
        compared=timeline.unit,
        hedge=figure.hedge,
    )


def size_of(value: Value) -> float:
    return value.value
