"""The calculations that an assertion calls for."""

from dataclasses import dataclass, replace
from typing import Literal

from claimsift.checking.statistics.working import Unsettled
from claimsift.claims.places import PEERS
from claimsift.languages.places import is_country
from claimsift.records.assertions import Assertion, Period, Quantity
from claimsift.records.spans import Span, year_of

Kind = Literal["level", "throughout", "change", "streak", "record", "comparison", "rank"]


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
    order: int = 1
    negated: bool = False
    average: bool = False
    at_end: bool = False
    fiscal: bool = False
    annualised: bool = False
    reached: bool = False
    peak: bool = False


def questions_of(
    assertion: Assertion, step: int, when: Span | None = None, start: Span | None = None
) -> list[Question]:
    """Return what must all hold for it to be right, or raise Unsettled.

    `step` is the months between the series' values. `when` and `start` are a person's choice.
    """
    if assertion.mode in ("promised", "asked"):
        raise Unsettled("forecast" if assertion.mode == "promised" else "asked")
    if assertion.parts.figure and not (assertion.figure or assertion.rank):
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
    if period and period.kind in ("length", "ever") and not since:
        period, since = None, period
    chosen, back = bool(when or start), 0
    for time in (each for each in (period, since) if each and not chosen):
        if time.kind == "undated":
            raise Unsettled("no date")
        if time.kind == "unknown" or (time.part == "some" and time is period):
            raise Unsettled("no period")
    when = when or _span(period, step)
    if since and not start:
        counted_back = since.kind == "length" or (since.months and not when)
        start, back = (None, since.months) if counted_back else (_span(since, step), 0)
    in_a_term = period and period.kind == "term" and not chosen
    lasts = assertion.kind in ("change", "average", "streak") and not assertion.baseline
    if lasts and when and period and not (start or back) and when.months > max(step, 12):
        size = step if period.kind == "term" else 12
        start, when = Span(when.first, size), Span(when.end - size, size)
    elif in_a_term and when and when.months > step and "reached" not in flags:
        raise Unsettled("no period")
    return Question(
        when=when,
        start=start,
        back=back,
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
        if not (start or base.back):
            raise Unsettled("no period")
        first = Question(figure=assertion.baseline, when=start, back=0 if start else base.back)
        return [replace(first, fiscal=base.fiscal), at_one_time]
    match assertion.kind:
        case "level" | "total" if not ranged or (base.direction and assertion.kind == "level"):
            if "past" in flags and not (base.when or base.peak):
                raise Unsettled("no period")
            return [at_one_time]
        case "average" if not ranged:
            if not base.when:
                raise Unsettled("no period")
            return [at_one_time]
        case "average" | "streak" | "level" if base.figure:
            return [replace(base, kind="throughout")]
        case "change" | "streak" if base.direction or (base.figure and base.figure.unit == "times"):
            if not (ranged or base.when or ("ongoing" in flags and not base.figure)):
                raise Unsettled("no period")
            return [replace(base, kind="streak" if assertion.kind == "streak" else "change")]
        case "record" if assertion.rank == 1 and base.direction:
            if not (
                ranged
                or base.peak
                or assertion.since
                or (assertion.period and assertion.period.kind == "ever")
            ):
                raise Unsettled("no period")
            return [replace(base, kind="record", figure=None), *[at_one_time] * bool(base.figure)]
        case "comparison" if assertion.against and assertion.against.key:
            return [_among_places(assertion, base, assertion.against.key)]
    raise Unsettled("unclear")


def _among_places(assertion: Assertion, base: Question, rival: str) -> Question:
    if "past" in assertion.parts.flags and not base.when:
        raise Unsettled("no period")
    if "rank" not in assertion.parts.flags:
        if not (base.direction or (base.figure and base.figure.unit == "times")):
            raise Unsettled("unclear")
        return replace(base, kind="comparison", rival=rival)
    if not (assertion.rank and base.direction):
        raise Unsettled("unclear")
    return replace(
        base, kind="rank", rival=PEERS if is_country(rival) else rival, order=assertion.rank
    )
