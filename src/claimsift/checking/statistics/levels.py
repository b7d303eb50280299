"""A level at one time, or all through a stretch of it."""

import math
from dataclasses import replace
from functools import partial

from claimsift.checking.quantities.quantity import Quantity
from claimsift.checking.statistics.assertions import PEAKS, Assertion
from claimsift.checking.statistics.spans import Span
from claimsift.checking.statistics.timelines import Timeline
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

FARTHEST = 30
"""An amount that is so many times off is most likely of something else."""
WITHIN_A_YEAR = 0.35
"""How far a rate may stray in some month from its means for the years around."""


def level(assertion: Assertion, timeline: Timeline) -> Working:
    figure = figure_for(assertion, timeline)
    if assertion.cues & PEAKS and not assertion.when:
        extreme = (max if "peak" in assertion.cues else min)(timeline.values, key=_size)
        if (working := _of(figure, extreme, timeline)).outcome is not Outcome.SUPPORTS:
            raise Unsettled("no period")
        return working
    when = assertion.when
    if assertion.back and not when:
        when = timeline.readings(None).first.span.shifted(-assertion.back)
    first, equal, doubtful = timeline.readings(when)
    if assertion.cues & {"reached", "up", "down", "most", "least", *PEAKS} and when:
        equal, doubtful = (*equal, *doubtful), ()
    elif "average" in assertion.cues and when:
        doubtful = ()
    worked = partial(_of, figure, timeline=timeline)
    working = settled(worked(first), map(worked, equal), map(worked, doubtful))
    if working.outcome is Outcome.OPPOSES:
        _refuse_if_unsafe(assertion, figure, timeline, [first, *equal])
    return working


def _refuse_if_unsafe(
    assertion: Assertion, figure: Quantity, timeline: Timeline, near: list[Value]
) -> None:
    sizes = [abs(value.value) for value in near]
    known = timeline.unit == "%" or timeline.unit.startswith("per")
    if not known and not 1 / FARTHEST < abs(figure.value) / (sizes[0] or 1) < FARTHEST:
        raise Unsettled("far off")
    running = timeline.today and (assertion.when is None or assertion.when.holds(timeline.today))
    in_a_month = running or (assertion.cues & {"reached", "peak"} and figure.value > max(sizes))
    if timeline.step == 12 and timeline.unit == "%" and in_a_month:
        covered = not running or any(v.span.holds(timeline.today or v.span) for v in near)
        low, high = min(sizes) * (1 - WITHIN_A_YEAR), max(sizes) * (1 + WITHIN_A_YEAR)
        if low <= figure.value <= high or (timeline.is_growth and not covered):
            raise Unsettled("yearly")


def throughout(assertion: Assertion, timeline: Timeline) -> Working:
    """Such as "below 4% since 2018", "never above 20% in 2023" or "averaged 2% over ten years"."""
    figure = figure_for(assertion, timeline)
    values = stretch(assertion, timeline)
    fields = {"first": values[0].span, "last": values[-1].span}
    if "average" in assertion.cues:
        mean = math.fsum(map(_size, values)) / len(values)
        whole = Span(values[0].span.first, values[-1].span.end - values[0].span.first)
        points = tuple(point for value in values for point in value.points)
        return settled(_of(figure, Value(whole, mean, points, "mean"), timeline))
    if assertion.negated:
        hedge = "over" if figure.hedge == "under" else "under"
        figure = replace(figure, hedge=hedge)
    if figure.hedge not in ("over", "under"):
        raise Unsettled("unclear")
    worst = (max if figure.hedge == "under" else min)(values, key=_size)
    key = "at most" if figure.hedge == "under" else "at least"
    working = _of(figure, worst, timeline)
    return settled(replace(working, sentence=Sentence(key, {**fields, **working.sentence.fields})))


def stretch(assertion: Assertion, timeline: Timeline) -> list[Value]:
    """The values after its start, or those of its one period."""
    last = timeline.readings(assertion.when).first.span
    first = last.first if assertion.when else timeline.values[0].span.first
    if assertion.start or assertion.back:
        first = assertion.start.end if assertion.start else last.end - assertion.back
    if first < timeline.values[0].span.first:
        raise timeline.lacking(Span(first, 1))
    if not (values := timeline.within(Span(first, last.end - first))):
        raise Unsettled("too short")
    return values


def figure_for(assertion: Assertion, timeline: Timeline) -> Quantity:
    """Raises unless it is in the series' unit. Money may lack its currency on either side."""
    if not (figure := assertion.figure):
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


def _of(figure: Quantity, value: Value, timeline: Timeline) -> Working:
    amount = Amount(value.value, timeline.unit)
    return Working(
        outcome=against(figure, value.value),
        sentence=Sentence(value.how or "level", {"value": amount, "period": value.span}),
        values=(value,),
        claimed=figure.value,
        found=value.value,
        compared=timeline.unit,
        hedge=figure.hedge,
    )


def _size(value: Value) -> float:
    return value.value
