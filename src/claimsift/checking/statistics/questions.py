"""The calculations that an assertion calls for."""

from dataclasses import dataclass, replace
from typing import Literal

from claimsift.checking.statistics.topics import Topic
from claimsift.checking.statistics.working import Unsettled
from claimsift.claims.figures import ordinal_of
from claimsift.claims.places import PEERS
from claimsift.languages.places import WORLD, is_country
from claimsift.languages.statistics import senses
from claimsift.languages.tokens import tokens_of
from claimsift.records.assertions import Assertion, Period, Quantity
from claimsift.records.spans import Span, year_of

Kind = Literal[
    "level",
    "once",
    "throughout",
    "total",
    "run",
    "change",
    "streak",
    "record",
    "comparison",
    "rank",
]


@dataclass(frozen=True, kw_only=True)
class Question:
    kind: Kind = "level"
    when: Span | None = None
    """None is now."""
    start: Span | None = None
    back: int = 0
    """In place of `start`: how many months before `when`."""
    figure: Quantity | None = None
    direction: int = 0
    rival: str | None = None
    """Another place, or the group that it is ranked in."""
    order: int | None = 1
    """None for "one of the highest"."""
    guessed: bool = False
    """Its time is left unsaid, so the table can bear it out but not oppose it."""
    undated: bool = False
    """It does not even say "now"."""
    from_a_peak: bool = False
    of_growth: bool = False
    lately: bool = False
    """It is a direction with no time, which the last few periods have to tell."""
    times_a_year: int = 1
    """For a flow that is given by the day, 365."""
    negated: bool = False
    average: bool = False
    at_end: bool = False
    fiscal: bool = False
    annualised: bool = False
    reached: bool = False
    peak: bool = False


def questions_of(
    topic: Topic, step: int, when: Span | None = None, start: Span | None = None
) -> list[Question]:
    """Return what must all hold for it to be right, or raise Unsettled.

    `step` is the months between the series' values. `when` and `start` are a person's choice.
    """
    assertion = topic.assertion
    if assertion.mode in ("promised", "asked"):
        raise Unsettled("forecast" if assertion.mode == "promised" else "asked")
    if assertion.parts.figure and not (assertion.figure or "rank" in assertion.parts.flags):
        raise Unsettled("unclear")
    first, *others = found = _asked(assertion, _timed(assertion, step, when, start))
    if assertion.mode != "denied":
        return found
    exact = first.figure and first.figure.hedge not in ("over", "under") and not first.reached
    if others or first.kind in ("record", "streak") or (exact and first.kind != "throughout"):
        raise Unsettled("unclear")
    return [replace(first, negated=True)]


def _timed(assertion: Assertion, step: int, when: Span | None, start: Span | None) -> Question:
    period, since, flags = assertion.period, assertion.since, assertion.parts.flags
    rates = senses("rates").within(tokens_of(assertion.figure.per if assertion.figure else ""))
    if period and period.kind in ("length", "ever") and not since:
        period, since = None, period
    # A time with no words was inferred, and one in several pieces may have been misread.
    guessed = bool(
        (period and not period.text) or (since and (not since.text or "," in since.text))
    )
    chosen, back = bool(when or start), 0
    from_a_peak = bool(since and senses("extremes").within(tokens_of(since.text)))
    if since and since.kind == "unknown" and (assertion.baseline or from_a_peak):
        since, guessed = None, True
    else:
        from_a_peak = False
    for time in (each for each in (period, since) if each and not chosen):
        if time.kind == "undated":
            raise Unsettled("no date")
        if time.kind == "unknown" or (time.part == "some" and time is period):
            raise Unsettled("no period")
    when = when or _span(period, step)
    if since and not start:
        counted_back = since.kind == "length" or (since.months and not when)
        start, back = (None, since.months) if counted_back else (_span(since, step), 0)
    if back % step and assertion.kind != "record":
        raise Unsettled("yearly" if step == 12 else "no period")
    in_a_term = period and period.kind == "term" and not chosen
    lasts = assertion.kind in ("change", "average", "streak") and not (assertion.baseline and since)
    if lasts and when and period and not (start or back) and when.months > max(step, 12):
        size = step if period.kind == "term" else 12
        start, when = Span(when.first, size), Span(when.end - size, size)
    elif in_a_term and when and when.months > step and "reached" not in flags:
        raise Unsettled("no period")
    return Question(
        when=when,
        start=start,
        back=back,
        guessed=guessed and not chosen,
        undated=not (period or chosen),
        from_a_peak=from_a_peak,
        times_a_year=int(rates[0].sense) if rates else 1,
        figure=assertion.figure,
        direction=assertion.sign,
        average=assertion.kind == "average",
        at_end=bool(period and period.part == "end"),
        fiscal=any(each.fiscal for each in (period, since) if each),
        annualised="annual" in flags,
        reached="reached" in flags,
        peak="peak" in flags and not (since and since.kind == "ever"),
    )


def _span(period: Period | None, step: int) -> Span | None:
    """Return a term of office in the series' own periods, from the last before it began."""
    if not (period and (span := period.span) and period.kind == "term"):
        return period.span if period else None
    if span.months == 1 and step == 12:
        return year_of((span.first - 6) // 12)
    first, end = (month // step * step for month in (span.first - step // 2, span.end))
    return Span(first, max(end - first, step))


def _asked(assertion: Assertion, base: Question) -> list[Question]:
    ranged, flags = bool(base.start or base.back), assertion.parts.flags
    at_one_time = replace(base, start=None, back=0)
    if assertion.baseline:
        start = base.start or (base.when and base.when.shifted(-(base.back or 12)))
        first = Question(figure=assertion.baseline, when=start, back=0 if start else base.back)
        if ranged:
            return [replace(first, fiscal=base.fiscal), at_one_time]
        once = replace(first, kind="once", when=base.when, guessed=True)
        return [once, replace(at_one_time, guessed=not base.when)]
    match assertion.kind:
        case "level" | "total" if not ranged or (base.direction and assertion.kind == "level"):
            if "past" in flags and not (base.when or base.peak):
                raise Unsettled("no period")
            return [at_one_time]
        case "average" if not ranged:
            if not base.when:
                raise Unsettled("no period")
            return [at_one_time]
        case "streak" if assertion.rank and base.figure:
            return [replace(base, kind="run")]
        case "total" if base.figure and base.figure.unit == "percent":
            return [replace(base, kind="throughout", average=True, guessed=True)]
        case "total" if base.figure:
            return [replace(base, kind="total")]
        case "average" | "streak" | "level" if base.figure:
            return [replace(base, kind="throughout")]
        case "change" | "streak" if base.direction or (base.figure and base.figure.unit == "times"):
            is_timed = bool(ranged or base.when or base.from_a_peak)
            if not is_timed and (base.figure or "past" in flags):
                raise Unsettled("no period")
            kind: Kind = "streak" if assertion.kind == "streak" else "change"
            guessed = base.guessed or not (is_timed or "ongoing" in flags)
            return [replace(base, kind=kind, lately=not is_timed, guessed=guessed)]
        case "record" if assertion.rank == 1 and base.direction and not assertion.against:
            ever = assertion.period and assertion.period.kind == "ever"
            if not (ranged or base.peak or assertion.since or ever):
                raise Unsettled("no period")
            # "Record growth" may be no more than praise.
            in_passing = base.undated and not (assertion.parts.since or base.figure)
            record = replace(base, kind="record", figure=None, guessed=base.guessed or in_passing)
            return [record, *[at_one_time] * bool(base.figure)]
        case "comparison" if assertion.against and assertion.against.key:
            return _among_places(assertion, base, assertion.against.key)
        case "comparison" if "rank" in flags and not assertion.parts.against:
            return _among_places(assertion, replace(base, guessed=True), WORLD)
    raise Unsettled("unclear")


def _among_places(assertion: Assertion, base: Question, rival: str) -> list[Question]:
    if "past" in assertion.parts.flags and not base.when:
        raise Unsettled("no period")
    if "rank" not in assertion.parts.flags:
        if not (base.direction or (base.figure and base.figure.unit == "times")):
            raise Unsettled("unclear")
        return [replace(base, kind="comparison", rival=rival)]
    if not base.direction or (assertion.parts.figure and not assertion.rank):
        raise Unsettled("unclear")
    group = PEERS if is_country(rival) else rival
    now = replace(base, kind="rank", rival=group, order=assertion.rank)
    if not (earlier := ordinal_of(assertion.parts.baseline)):
        return [now]
    if not base.start:
        raise Unsettled("no period")
    return [replace(now, when=base.start, start=None, order=earlier), replace(now, start=None)]
