"""A change between two times: by so much, or only up or down."""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

from claimsift.checking.statistics.levels import figure_for
from claimsift.checking.statistics.questions import Question
from claimsift.checking.statistics.stretches import stretches
from claimsift.checking.statistics.timelines import Timeline
from claimsift.checking.statistics.working import (
    Amount,
    Outcome,
    Sentence,
    Unsettled,
    Value,
    Working,
    against,
    exceeds,
    settled,
)
from claimsift.claims.tolerances import roughly
from claimsift.records.assertions import Quantity
from claimsift.records.spans import Span

Pair = tuple[Value, Value]
HAIRS_BREADTH = {"change": 0.0005, "versus": 0.02}
"""Two places are counted apart, so it takes more to tell which is ahead."""
PEAK_WITHIN = 5 * 12


def change(question: Question, timeline: Timeline, compounding: bool = False) -> Working:
    """With `compounding`, the series holds the changes of what the claim speaks of."""
    work = _compounded if compounding else between
    (first, *equal), doubtful = _pairs(question, timeline, compounding)
    readings = [each for pair in (first, *equal) for each in work(question, timeline, *pair)]
    doubts: list[Working] = []
    for pair in doubtful:
        with suppress(Unsettled):
            doubts += work(question, timeline, *pair)
    working = settled(readings[0], readings[1:], doubts)
    if working.outcome is Outcome.SUPPORTS:
        bare = replace(question, figure=None, direction=_way_of(question))
        for pair in _neighbours(question, timeline, first, doubtful, compounding):
            if (other := next(work(bare, timeline, *pair))).outcome is Outcome.OPPOSES:
                if question.lately and timeline.step < 12:
                    return replace(working, notes=(Sentence("longer"), other.sentence))
                # A figure stays true, but a bare "has fallen" says no more than its start does.
                working = working if question.figure or question.when else working.opened()
                reason = "turns on" if question.lately else "cherry-picked"
                return replace(working, notes=(Sentence(reason), other.sentence))
        if question.lately and question.guessed and timeline.step == 12:
            return working.opened().noting("no period")
    return working


def _way_of(question: Question) -> int:
    figure = question.figure
    return question.direction or (-1 if figure and figure.value < 1 else 1)


def _neighbours(
    question: Question, timeline: Timeline, pair: Pair, doubtful: list[Pair], compounding: bool
) -> list[Pair]:
    """Return the same change from the next starts, and up to the latest figure of that day."""
    old, new = pair
    if compounding or old.span.first > new.span.first:
        return []
    latest = timeline.by(new.span.months).values[-1] if timeline.today else new
    others = [
        each for each in doubtful if each[1] == new and each[0].span.months == old.span.months
    ]
    has_a_start = question.start or question.back or question.lately
    return [*(others if has_a_start else ()), *[(old, latest)] * (latest.span.end > new.span.end)]


def _pairs(
    question: Question, timeline: Timeline, compounding: bool
) -> tuple[list[Pair], list[Pair]]:
    """The readings that may bear it out, and those that only leave it open."""
    if timeline.daily and timeline.way == "sum":
        timeline = replace(timeline, daily=())
    end, other_ends, parts = timeline.readings(question.when)
    ends, later = [end, *other_ends], [part for part in parts if part.settles_nothing]

    def back(months: int, values: list[Value]) -> list[Pair]:
        if compounding:
            return [(Value(v.span.shifted(-months), 0, ()), v) for v in values]
        return [(old, v) for v in values if (old := timeline.at(v.span.shifted(-months)))]

    if question.from_a_peak and not compounding:
        before = timeline.within(Span(end.span.first - PEAK_WITHIN, PEAK_WITHIN)) or [end]
        peak = min(before, key=lambda value: question.direction * value.value)
        return [(peak, each) for each in ends], []
    if question.lately and not compounding:
        shortest, longer = (3, 12) if timeline.step < 12 and timeline.way != "sum" else (12, 60)
        pairs = back(max(shortest, timeline.step), ends[:1])
        if not pairs:
            raise timeline.lacking(end.span.shifted(-shortest))
        return pairs, [*back(shortest, ends[1:]), *back(12, later), *back(longer, ends)]
    if question.start:
        start = (
            Value(question.start, 0, ()) if compounding else timeline.readings(question.start).first
        )
        if timeline.way == "sum" and not compounding and start.span.months != end.span.months:
            # A year of a flow is only comparable with another twelve months.
            if not (ends := [each for each in ends if each.span.months == start.span.months]):
                raise Unsettled("unclear")
            end = ends[0]
        if question.when and start.span.first > end.span.first:
            return [(start, end)], []
        if start.span.first >= end.span.first:
            raise timeline.lacking(Span(start.span.end, 1))
        months = max(start.span.months, timeline.step)
        near = [start.span.shifted(by) for by in (-months, months)]
        others = [Value(s, 0, ()) if compounding else timeline.at(s) for s in near]
        inside = [] if compounding or timeline.way == "sum" else timeline.parts(start.span)
        doubtful = [
            (old, end) for old in (*others, *inside) if old and old.span.first < end.span.first
        ]
        doubtful += ((start, part) for part in later)
        return [(start, each) for each in ends if start.span.first < each.span.first], doubtful
    if question.back:
        equal = back(question.back, ends)
        doubtful = [
            p for by in (-12, 12) if question.back >= 60 for p in back(question.back + by, [end])
        ]
        doubtful += back(question.back, later)
    else:
        # A month or a quarter is set against the one before it, or the same one a year before.
        steps = dict.fromkeys((12,) if compounding or not question.when else (end.span.months, 12))
        equal = [
            pair for months in steps if months >= end.span.months for pair in back(months, ends)
        ]
        doubtful = (
            back(12, list(parts[-1:])) if question.when else back(min(3 * timeline.step, 12), ends)
        )
        doubtful += back(12, later)
        if question.when and question.when.months < 12:
            equal, doubtful = equal[:1], [*equal[1:], *doubtful]
    if not equal:
        raise timeline.lacking(end.span.shifted(-(question.back or 12)))
    return equal, doubtful


def between(
    question: Question, timeline: Timeline, old: Value, new: Value, key: str = "change"
) -> Iterator[Working]:
    """Each way in which the claim's figure may be meant. "Down 2%" is often said of points."""
    figure, difference, unit = question.figure, new.value - old.value, timeline.unit
    amounts = {"points" if unit == "%" else unit: difference}
    if old.value > 0:
        amounts |= {"% change": timeline.change(old, new), "times": new.value / old.value}
    compared = ["points" if unit == "%" or "times" not in amounts else "% change"]
    if figure and figure.unit == "percent":
        is_share = figure.hedge and figure.value >= 20
        compared = ["points", "% change"] if unit == "%" and not is_share else ["% change"]
        compared.sort(key=lambda name: name == "points" and figure.value > old.value)
    elif figure:
        compared = [figure.unit if figure.unit in ("times", "points") else unit]
        if compared == [unit]:
            figure_for(question, timeline)
    if not (compared := [name for name in compared if name in amounts] or [unit] * (not figure)):
        raise Unsettled("other unit")
    for name in compared:
        fields = {
            "old": Amount(old.value, unit),
            "start": old.period,
            "value": Amount(new.value, unit),
        }
        found = Amount(amounts[name], name, name != "times")
        outcome = (
            _outcome(question, found.value)
            if figure
            else exceeds(question.direction * difference, old.value, HAIRS_BREADTH[key])
        )
        yield Working(
            outcome=outcome,
            sentence=Sentence(
                f"{key} times" if name == "times" else key,
                fields | {"period": new.period, "change": found},
            ),
            values=(old, new),
            claimed=_signed(figure, question.direction) if figure else None,
            found=found.value,
            compared=name,
            signed=found.signed,
            hedge=_hedge(figure),
        )


def _compounded(
    question: Question, timeline: Timeline, old: Value, new: Value
) -> Iterator[Working]:
    if (months := new.span.end - old.span.end) % 12:
        raise Unsettled("no value", period=old.span)
    spans = [new.span.shifted(-back) for back in range(months - 12, -1, -12)]
    if lacking := [span for span in spans if not timeline.at(span)]:
        raise timeline.lacking(lacking[0])
    rates = [value for span in spans if (value := timeline.at(span))]
    ratio, figure = math.prod(1 + rate.value / 100 for rate in rates), question.figure
    if figure and figure.unit not in ("percent", "times"):
        raise Unsettled("other unit")
    found = (
        Amount(ratio, "times")
        if figure and figure.unit == "times"
        else Amount(100 * (ratio - 1), "% change", True)
    )
    fields = {
        "start": old.period,
        "period": new.period,
        "change": found,
        "value": Amount(new.value, "%"),
    }
    yield Working(
        outcome=_outcome(question, found.value)
        if figure
        else exceeds(question.direction * found.value, 1, 0.05),
        sentence=Sentence("compounded" if len(rates) > 1 else "level", fields),
        values=tuple(rates),
        claimed=_signed(figure, question.direction) if figure else None,
        found=found.value,
        compared=found.unit,
        signed=found.signed,
        hedge=_hedge(figure),
    )


def _outcome(question: Question, found: float) -> Outcome:
    figure, direction = question.figure or Quantity(value=0), question.direction
    if figure.unit != "times":
        sized = found * (direction or 1) * (-1 if figure.value < 0 else 1)
        return (
            against(replace(figure, value=abs(figure.value)), sized)
            if sized > 0
            else Outcome.OPPOSES
        )
    if figure.value > 1 and direction < 0:
        raise Unsettled("unclear")
    # To cut by more than half is to leave less than half.
    if figure.value < 1 and question.kind != "comparison":
        if figure.hedge in (None, "about"):
            return Outcome(roughly((1 - found) / (1 - figure.value)))
        return against(replace(figure, value=1 - figure.value, unit="", step=0.1), 1 - found)
    return against(figure, found)


def _hedge(figure: Quantity | None) -> str | None:
    """ "Doubled" is read as "about", which the speaker did not say."""
    return figure.hedge if figure and (figure.unit, figure.hedge) != ("times", "about") else None


def _signed(figure: Quantity, direction: int) -> float:
    return figure.value if figure.unit == "times" else (direction or 1) * abs(figure.value)


def streak(question: Question, timeline: Timeline, compounding: bool = False) -> Working:
    """Such as "up every year since 2015" or "down for six months in a row"."""
    if question.figure or not (question.start or question.back):
        raise Unsettled("unclear")
    yearly = (question.start.months if question.start else question.back) % 12 == 0
    timeline = timeline.by(12 if yearly else 1)
    values = stretches(question, timeline)[0]
    if not compounding:
        if not (before := timeline.at(values[0].span.shifted(-timeline.step))):
            raise timeline.lacking(values[0].span.shifted(-timeline.step))
        values = [before, *values]
    moves = (
        [v.value for v in values]
        if compounding
        else [b.value - a.value for a, b in pairwise(values)]
    )
    held = sum(question.direction * move > 0 for move in moves)
    fields = {
        "held": held,
        "count": len(moves),
        "start": values[0].period,
        "period": values[-1].period,
    }
    return Working(
        outcome=Outcome.SUPPORTS if held == len(moves) else Outcome.OPPOSES,
        sentence=Sentence("rises" if question.direction > 0 else "falls", fields),
        values=tuple(values),
        claimed=len(moves),
        found=held,
        compared="periods",
    )
