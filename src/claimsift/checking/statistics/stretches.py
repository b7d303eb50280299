"""What holds over a stretch of time: a mean, a sum, a bound, or the longest run within one."""

from dataclasses import replace
from itertools import groupby

from claimsift.checking.statistics.levels import at_level, figure_for, size_of
from claimsift.checking.statistics.questions import Question
from claimsift.checking.statistics.timelines import Timeline, Way, combined
from claimsift.checking.statistics.working import (
    Amount,
    Outcome,
    Sentence,
    Unsettled,
    Value,
    Working,
    settled,
)
from claimsift.records.spans import Span

ROUNDED_YEARS = 0.9
"""A record of 37 years may be called one of 40."""


def throughout(question: Question, timeline: Timeline) -> Working:
    """Such as "below 4% since 2018", "never above 20% in 2023" or "averaged 2% over ten years"."""
    if timeline.series.measure.kind == "flow" and timeline.step < 12 and not timeline.daily:
        raise Unsettled("unclear")
    first, *others = (
        _mean(question, timeline, its) if question.average else _bound(question, timeline, its)
        for its in stretches(question, timeline)
    )
    return settled(first, others)


def total(question: Question, timeline: Timeline) -> Working:
    """Such as "has spent $3 billion since 2015"."""
    if timeline.series.measure.kind != "flow" or timeline.unit.startswith("per"):
        raise Unsettled("unclear")
    first, *others = (
        at_level(figure_for(question, timeline), _joined(its, "sum"), timeline)
        for its in stretches(question, timeline)
    )
    return settled(first, others)


def run(question: Question, timeline: Timeline) -> Working:
    """Such as "the longest stretch below 4% in 50 years"."""
    figure, now = figure_for(question, timeline), timeline.readings(question.when).first
    way = 1 if figure.hedge == "over" else -1
    known = (value for value in timeline.values if value.span.end <= now.span.end)
    grouped = groupby(known, lambda value: way * (value.value - figure.value) > 0)
    *earlier, latest = [list(its) for holds, its in grouped if holds] or [[]]
    if not latest or now.span.end - latest[-1].span.end > timeline.step:
        raise Unsettled("no period")
    first = question.start.end if question.start else timeline.values[0].span.first
    first = now.span.end - round(ROUNDED_YEARS * question.back) if question.back else first
    as_long = [each for each in earlier if len(each) >= len(latest)]
    beaten = bool(as_long) and as_long[-1][-1].span.end > first
    if not beaten and timeline.values[0].span.first > first:
        raise Unsettled("starts after", period=timeline.values[0].span)
    fields = {"bound": Amount(figure.value, timeline.unit), **_run(latest)}
    working = Working(
        outcome=Outcome.OPPOSES if beaten else Outcome.SUPPORTS,
        sentence=Sentence(f"run {figure.hedge}", fields),
        values=(latest[0], latest[-1]),
    )
    if as_long:
        return working.noting("longer run", **_run(as_long[-1]))
    return working.noting("no longer run", start=timeline.values[0].period)


def stretches(question: Question, timeline: Timeline) -> list[list[Value]]:
    """Return the values after its start, and then as others may count them.

    They may take in the start itself, or end at another of the latest figures.
    """
    latest, equal, _ = timeline.readings(question.when)
    ends = [latest.span, *(each.span for each in equal if each.span.months == timeline.step)]
    if timeline.daily and not question.when:
        ends = [timeline.values[-1].span]
    first = ends[0].first if question.when else timeline.values[0].span.first
    if question.back:
        spans = [Span(end.end - question.back, question.back) for end in ends]
    else:
        firsts = (question.start.end, question.start.first) if question.start else (first,)
        spans = [Span(each, ends[0].end - each) for each in firsts]
    if spans[0].first < timeline.values[0].span.first:
        raise timeline.lacking(Span(spans[0].first, 1))
    if not (found := list(filter(None, map(timeline.within, spans)))):
        raise Unsettled("too short")
    if len(found[0]) < spans[0].months // timeline.step - 1:
        raise Unsettled("too short")
    return found


def _mean(question: Question, timeline: Timeline, values: list[Value]) -> Working:
    return at_level(figure_for(question, timeline), _joined(values, "mean"), timeline)


def _bound(question: Question, timeline: Timeline, values: list[Value]) -> Working:
    figure, whole = figure_for(question, timeline), _joined(values, "mean").span
    if question.negated:
        figure = replace(figure, hedge="over" if figure.hedge == "under" else "under")
    if figure.hedge not in ("over", "under"):
        if (mean := _mean(question, timeline, values)).outcome is Outcome.SUPPORTS:
            return mean
        raise Unsettled("unclear")
    finest = timeline.parts(
        Span(whole.first, whole.months + bool(timeline.daily and not question.when))
    )
    worst = (max if figure.hedge == "under" else min)(finest or values, key=size_of)
    working = at_level(figure, worst, timeline)
    fields = {"first": values[0].period, "last": values[-1].period, **working.sentence.fields}
    key = "at most" if figure.hedge == "under" else "at least"
    return replace(working, sentence=Sentence(key, fields))


def _joined(values: list[Value], way: Way) -> Value:
    whole = Span(values[0].span.first, values[-1].span.end - values[0].span.first)
    return combined(whole, values, way)


def _run(values: list[Value]) -> dict[str, object]:
    return {"count": len(values), "start": values[0].period, "period": values[-1].period}
