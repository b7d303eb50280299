"""The highest or lowest in some years, since some year or ever, and peaks."""

from dataclasses import replace

from claimsift.checking.statistics.questions import Question
from claimsift.checking.statistics.stretches import ROUNDED_YEARS
from claimsift.checking.statistics.timelines import Timeline
from claimsift.checking.statistics.working import (
    Amount,
    Outcome,
    Sentence,
    Unsettled,
    Value,
    Working,
    settled,
)

TIE = 0.01
SHORTEST_HISTORY = 20 * 12
AROUND_A_PEAK = 5 * 12


def record(question: Question, timeline: Timeline) -> Working:
    when, peak = question.when, question.peak
    if peak and not (when or question.start or question.back):
        raise Unsettled("no period")
    work = _peak if peak and not (question.start or question.back) else _unmatched
    first, equal, parts = timeline.readings(when)
    readings = [first, *equal]
    if when and first.how and parts:
        readings.insert(0, max(parts, key=lambda value: question.direction * value.value))
    workings = [work(question, timeline.by(value.span.months), value) for value in readings]
    if question.undated and timeline.step < 12:
        parts = (*parts, *timeline.recent(12))
    doubtful = (work(question, timeline, v) for v in parts if not (when or timeline.daily))
    return settled(workings[0], workings[1:], doubtful)


def _unmatched(question: Question, timeline: Timeline, now: Value) -> Working:
    way = question.direction
    earlier = [v for v in timeline.values if v.span.end <= now.span.first]
    if not earlier:
        raise Unsettled("too short")
    first, loosely = earlier[0].span.first, earlier[0].span.first
    if question.start:
        first, loosely = question.start.end, question.start.end + 12
    elif question.back:
        first = now.span.end - round(ROUNDED_YEARS * question.back)
        first, loosely = (
            min(first + 11, now.span.first - timeline.step),
            now.span.end - round(0.75 * question.back),
        )
    beyond = [v for v in earlier if way * (v.value - now.value) > 0]
    against = [v for v in beyond if v.span.first >= first and not _is_part_of(v, now)]
    clear = [
        v
        for v in against
        if v.span.first >= loosely and abs(v.value - now.value) > TIE * abs(now.value)
    ]
    short = earlier[0].span.first > first or (
        not (question.start or question.back) and now.span.first - first < SHORTEST_HISTORY
    )
    if short and not clear:
        raise Unsettled("starts after", period=earlier[0].span)
    other = max(clear, key=lambda v: way * v.value) if clear else (beyond or earlier[:1])[-1]
    key = "beaten" if clear else "last beaten" if beyond else "never beaten"
    outcome = Outcome.OPPOSES if clear else Outcome.OPEN if against else Outcome.SUPPORTS
    working = _working(outcome, key, question, timeline, now, other)
    years = (now.span.first - (beyond[-1] if beyond else other).span.first) / 12
    claimed = question.back / 12 or (
        question.start and (now.span.first - question.start.first) / 12
    )
    working = replace(working, values=(other, now) if beyond else (now,))
    return (
        replace(working, claimed=claimed, found=round(years, 1), compared="years")
        if claimed
        else working
    )


def _is_part_of(earlier: Value, now: Value) -> bool:
    """A record is often reached over a few months, which do not count against it."""
    is_recent = now.span.months < 12 and earlier.span.end >= now.span.first - 6
    return is_recent and abs(earlier.value - now.value) <= 0.05 * abs(now.value)


def _peak(question: Question, timeline: Timeline, top: Value) -> Working:
    """A rate has a peak in every cycle. Anything else has peaked only if it stays under."""
    way, known = question.direction, timeline.values
    near = [v for v in known if abs(v.span.first - top.span.first) <= AROUND_A_PEAK]
    if len(near) < 3:
        raise Unsettled("too short")
    best, best_near = (max((top, *its), key=lambda v: way * v.value) for its in (known, near))
    tied = abs(best_near.value - top.value) <= TIE * abs(top.value)
    if way * (best_near.value - top.value) > 0:
        return _working(
            Outcome.OPEN if tied else Outcome.OPPOSES, "beaten", question, timeline, top, best_near
        )
    if best.value == top.value:
        return replace(
            _working(Outcome.SUPPORTS, "never beaten", question, timeline, top, known[0]),
            values=(top,),
        )
    outcome = Outcome.SUPPORTS if timeline.unit == "%" else Outcome.OPEN
    return _working(outcome, "beaten", question, timeline, top, best).noting(
        "local peak", start=near[0].span, period=near[-1].span
    )


def _working(
    outcome: Outcome, key: str, question: Question, timeline: Timeline, ours: Value, other: Value
) -> Working:
    fields = {
        **{"value": Amount(ours.value, timeline.unit), "period": ours.period},
        **{"old": Amount(other.value, timeline.unit), "start": other.period},
    }
    sentence = Sentence(f"{key} {'high' if question.direction > 0 else 'low'}", fields)
    return Working(
        outcome=outcome,
        sentence=sentence,
        values=(other, ours),
        found=ours.value,
        compared=timeline.unit,
    )
