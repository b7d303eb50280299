"""A series as values in time, and those that a claim's time may mean."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from itertools import pairwise
from typing import Literal, NamedTuple

from claimsift.checking.statistics import days
from claimsift.checking.statistics.working import Unsettled, Value
from claimsift.languages import fiscal_years
from claimsift.records.spans import Span, month_of, span_of, year_of
from claimsift.records.statistics import DAILY, Series

Way = Literal["sum", "mean", "last", "highest", "lowest"]
"""How the parts of a period give its value."""

LONGEST_LAG = {1: 4, 3: 7, 6: 10, 12: 20}
"""By the length of a period: how many months after its end it can still be the latest figure."""
OLDEST_YEAR = 5 * 12
"""A yearly figure this old still says something of now, if the series moves little."""
PUBLISHED_WITHIN = 9
"""The months that a year's figure may take to come out."""
YEARS_WITHOUT_A_DATE = 10


class Readings(NamedTuple):
    first: Value
    equal: tuple[Value, ...] = ()
    doubtful: tuple[Value, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Timeline:
    series: Series
    unit: str
    way: Way
    given: tuple[Value, ...]
    """Months or longer periods, also those that settle nothing."""
    daily: tuple[Value, ...] = ()
    """The days or weeks that had passed, each with the span of its month."""
    today: Span | None
    """The month in which the claim was made."""
    known_until: Span | None
    """That month, or else the present one. With None, every value counts."""
    is_growth: bool = False
    """Whether its values are changes on a year before."""
    annualised: bool = False
    """Whether a change is put as that of a whole year at the same pace."""

    @classmethod
    def of(cls, series: Series, unit: str, day: date | None, way: Way) -> Timeline:
        until, daily = day or date.today(), list[Value]()
        if series.frequency in DAILY:
            dated = days.values_of(series)
            months: dict[Span, list[Value]] = defaultdict(list)
            for _, value in dated:
                months[value.span].append(value)
            whole = days.whole_months(series, [last for last, _ in dated], way == "sum")
            given = [combined(span, months[span], way) for span in months if span in whole]
            passed = (value for last, value in dated if last <= until)
            daily = [value for value in passed if value.period not in series.projected]
        else:
            start = fiscal_years.first_month(series.place_key)
            spans = ((span_of(point.period, start), point) for point in series.points)
            given = [Value(span, point.value, (point,)) for span, point in spans if span]
        if not given:
            raise Unsettled("too short")
        return cls(
            series=series,
            unit=unit,
            way=way,
            given=tuple(given),
            daily=tuple(daily),
            today=month_of(day) if day else None,
            known_until=month_of(until),
        )

    @cached_property
    def values(self) -> tuple[Value, ...]:
        """Those that can settle a claim: no projection, and no period that had not ended."""
        if not (until := self.known_until):
            return self.given
        ended = (value for value in self.given if value.span.end <= until.first)
        if not (values := tuple(value for value in ended if not self._is_projected(value))):
            raise self._why_it_settles_nothing(self.given[0])
        return values

    @property
    def step(self) -> int:
        return self.given[0].span.months

    @property
    def drift(self) -> float | None:
        """Return how far it may have moved since its last value, or None if that is recent."""
        lag = self.today.first - self.values[-1].span.end if self.today else 0
        return None if self.daily or lag <= LONGEST_LAG[self.step] else lag * self.pace

    @property
    def pace(self) -> float:
        """Return the most that it has lately moved in a month, on average over a period."""
        paces = [
            abs(new.value - old.value) / (new.span.end - old.span.end)
            for old, new in pairwise(self.values[-YEARS_WITHOUT_A_DATE:])
        ]
        return max(paces) if len(paces) > 1 else math.inf

    def moved(self, by: float) -> Timeline:
        """Return it with so much added to its last value."""
        *others, last = self.values
        return self._with([*others, last._replace(value=last.value + by)])

    def at(self, span: Span) -> Value | None:
        """A longer period is made of its parts, if none is missing."""
        if span.months <= self.step:
            return self._by_span.get(span)
        firsts = range(span.first, span.end, self.step)
        parts = [part for first in firsts if (part := self._by_span.get(Span(first, self.step)))]
        return combined(span, parts, self.way) if len(parts) * self.step == span.months else None

    def within(self, span: Span) -> list[Value]:
        return [value for value in self.values if span.holds(value.span)]

    def parts(self, span: Span) -> list[Value]:
        """Return the table's finest values in a period, unless that is one of its own."""
        if self.daily:
            return [value for value in self.daily if span.holds(value.span)]
        return self.within(span) if span.months > self.step else []

    def moves(self, span: Span, direction: int) -> list[Value]:
        """Return those of its parts to which the series rose, or fell."""
        pairs = pairwise(self.daily or self.values)
        return [b for a, b in pairs if span.holds(b.span) and direction * (b.value - a.value) > 0]

    def by(self, months: int) -> Timeline:
        """In whole quarters or years."""
        if months <= self.step:
            return self
        spans = dict.fromkeys(Span(v.span.first // months * months, months) for v in self.given)
        return self._with(filter(None, map(replace(self, known_until=None).at, spans)))

    def growth(self, months: int = 12) -> Timeline:
        """In per cent, on so many months before."""
        every = replace(self, known_until=None)
        changes = (
            Value(v.span, self.change(old, v), (*old.points, *v.points))
            for v in self.given
            if (old := every.at(v.span.shifted(-months))) and old.value > 0
        )
        return replace(self._with(changes), unit="%", is_growth=True, way="mean")

    def change(self, old: Value, new: Value) -> float:
        """Return it in per cent."""
        ratio, months = new.value / old.value, new.span.end - old.span.end
        return 100 * (
            (ratio ** (12 / months) if self.annualised and months and ratio > 0 else ratio) - 1
        )

    def mapped(self, convert: Callable[[float], float]) -> Timeline:
        given, daily = (
            tuple(value._replace(value=convert(value.value)) for value in values)
            for values in (self.given, self.daily)
        )
        return replace(self, given=given, daily=daily)

    def readings(self, when: Span | None) -> Readings:
        if when is None:
            return self._lately()
        if self.today and when.first > self.today.first:
            raise Unsettled("forecast")
        if when.months == self.step == 12 and not any(v.span == when for v in self.given):
            if self.today and when.is_fiscal and when.holds(self.today):
                raise Unsettled("not ended", period=when)
            return self._overlapping(when)
        if self.today and when.holds(self.today) and (when.months > self.step or self.daily):
            if self.way == "sum":
                raise Unsettled("not ended", period=when)
            first, equal, doubtful = self._lately()
            return Readings(first, equal, (*doubtful, *self.parts(when)))
        if not (value := self.at(when)):
            raise self.lacking(when)
        # What was last month's figure when the claim was made may be for the month before.
        recent = self.today and when.months == 1 and when.end == self.today.first
        earlier = filter(None, [self.at(when.shifted(-1))] if recent else [])
        # A quarter of a flow is no reading of its year, but weekly figures are quoted as they are.
        parts = self.parts(when) if self.way != "sum" or self.daily else []
        return Readings(value, (), (*parts, *earlier))

    def recent(self, months: int) -> list[Value]:
        """Return the values of so many months before the claim, the latest first."""
        return self.within(Span(self.today.first - months, months))[::-1] if self.today else []

    def lacking(self, when: Span) -> Unsettled:
        first, last = self.values[0].span, self.values[-1].span
        for value in self.given:
            overlaps = value.span.first < when.end and when.first < value.span.end
            if overlaps and value.span not in self._by_span and when.months >= self.step:
                return self._why_it_settles_nothing(value)
        if when.end > last.end:
            later = next((value for value in self.given if value.span.end > last.end), None)
            if later and self._is_projected(later):
                return self._why_it_settles_nothing(later)
            return (
                Unsettled("ends before", period=last)
                if not later
                else Unsettled("no value", period=when)
            )
        if when.first < first.first:
            return Unsettled("starts after", period=first)
        return Unsettled("no value", period=when)

    def _why_it_settles_nothing(self, value: Value) -> Unsettled:
        reason = "projection" if self._is_projected(value) else "not ended"
        return Unsettled(reason, period=value.period)

    def _is_projected(self, value: Value) -> bool:
        projected = self.series.projected
        return bool(projected) and any(point.period in projected for point in value.points)

    def _overlapping(self, when: Span) -> Readings:
        """For a calendar year in a table of fiscal years, or the reverse: that with most of it."""
        offset = (self.given[-1].span.first - when.first) % 12
        most, rest = when.shifted(offset), when.shifted(offset - 12)
        most, rest = (rest, most) if offset >= 6 else (most, rest)
        if not (value := self.at(most)):
            raise self.lacking(most)
        return Readings(value, (), tuple(filter(None, [self.at(rest)] if offset else [])))

    def _lately(self) -> Readings:
        if not self.today:
            latest = self.daily[-1] if self.daily else self.values[-1]
            recent = self.values[-1 - 12 * YEARS_WITHOUT_A_DATE // self.step : -1]
            return Readings(latest, self._latest_years(), recent[::-1])
        if self.daily and self.today.first - self.daily[-1].span.first <= 1:
            since = Span(self.today.first - 1, 2)
            return Readings(self.daily[-1], self._latest_years(), tuple(self.parts(since)[::-1]))
        latest, lag = self.values[-1], self.today.first - self.values[-1].span.end
        if self.daily or lag > (OLDEST_YEAR if self.step == 12 else LONGEST_LAG[self.step]):
            raise self.lacking(self.today)
        earlier = self.values[-3:-1][::-1] if self.step < 12 or lag < PUBLISHED_WITHIN else ()
        # What came after settles nothing, but if it agrees the claim may well be about it.
        later = [
            v
            for v in self.given
            if latest.span.end < v.span.end and v.span.first <= self.today.first
        ]
        doubts = (value._replace(settles_nothing=True) for value in later)
        return Readings(latest, (*earlier[:1], *self._latest_years()), (*earlier[1:], *doubts))

    def _latest_years(self) -> tuple[Value, ...]:
        """A flow with no period may be meant by the year."""
        if self.way != "sum" or self.step == 12:
            return ()
        end = self.values[-1].span.end
        spans = dict.fromkeys((Span(end - 12, 12), year_of(end // 12 - 1)))
        return tuple(filter(None, map(self.at, spans)))

    def _with(self, values: Iterable[Value]) -> Timeline:
        if not (kept := tuple(values)):
            raise Unsettled("too short")
        return replace(self, given=kept, daily=())

    @cached_property
    def _by_span(self) -> dict[Span, Value]:
        return {value.span: value for value in self.values}


def combined(span: Span, parts: Sequence[Value], way: Way) -> Value:
    if way == "last":
        return parts[-1]._replace(span=span, how=way)
    if way in ("highest", "lowest"):
        extreme = (max if way == "highest" else min)(parts, key=lambda part: part.value)
        return extreme._replace(span=span)
    total = math.fsum(part.value for part in parts)
    points = tuple(dict.fromkeys(point for part in parts for point in part.points))
    return Value(span, total if way == "sum" else total / len(parts), points, way)
