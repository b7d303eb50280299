"""A series as values in time, and those that a claim's time may mean."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import fmean
from typing import NamedTuple

from claimsift.checking.statistics.spans import Span, fiscal_year_from, span_of, year_of
from claimsift.checking.statistics.working import Unsettled, Value
from claimsift.records.statistics import Point, Series

LONGEST_LAG = {1: 4, 3: 7, 12: 20}
"""By the length of a period: how many months after its end it can still be the latest figure."""
YEARS_WITHOUT_A_DATE = 10


class Readings(NamedTuple):
    first: Value
    equal: tuple[Value, ...] = ()
    doubtful: tuple[Value, ...] = ()


@dataclass(frozen=True)
class Timeline:
    series: Series
    unit: str
    values: tuple[Value, ...]
    today: Span | None
    """The month in which the claim was made."""
    is_growth: bool = False
    """Whether its values are changes on a year before."""

    @classmethod
    def of(cls, series: Series, unit: str, today: Span | None, is_growth: bool) -> "Timeline":
        grouped: dict[Span | None, list[Point]] = defaultdict(list)
        for point in series.points:
            grouped[span_of(point.period)].append(point)
        values = tuple(
            Value(span, fmean(p.value for p in its), tuple(its), "mean" * (len(its) > 1))
            for span, its in grouped.items()
            if span
        )
        return cls(series, unit, values, today, is_growth)

    @property
    def step(self) -> int:
        return self.values[0].span.months

    def at(self, span: Span) -> Value | None:
        """A longer period is the mean of its parts, if none is missing."""
        if span.months <= self.step:
            return self._by_span.get(span)
        parts = self.within(span)
        if len(parts) * self.step != span.months:
            return None
        points = tuple(point for part in parts for point in part.points)
        return Value(span, fmean(part.value for part in parts), points, "mean")

    def within(self, span: Span) -> list[Value]:
        return [value for value in self.values if span.holds(value.span)]

    def by(self, months: int) -> "Timeline":
        """In whole quarters or years."""
        if months <= self.step:
            return self
        spans = dict.fromkeys(Span(v.span.first // months * months, months) for v in self.values)
        return self._with(filter(None, map(self.at, spans)))

    def growth(self, months: int = 12) -> "Timeline":
        """In per cent, on so many months before."""
        changes = (
            Value(v.span, 100 * (v.value / old.value - 1), (*old.points, *v.points))
            for v in self.values
            if (old := self.at(v.span.shifted(-months))) and old.value > 0
        )
        return replace(self._with(changes), unit="%", is_growth=True)

    def scaled(self, factor: float) -> "Timeline":
        return self._with(value._replace(value=value.value * factor) for value in self.values)

    def readings(self, when: Span | None) -> Readings:
        if when is None or (self.today and when.holds(self.today) and when.months > self.step):
            return self._lately()
        if self.today and when.first > self.today.first:
            raise Unsettled("forecast")
        if when.months == self.step == 12 and when.is_fiscal != self.values[0].span.is_fiscal:
            year = when.first // 12
            spans = (
                map(year_of, (year, year + 1))
                if when.is_fiscal
                else map(fiscal_year_from, (year, year - 1))
            )
            if found := list(filter(None, map(self.at, spans))):
                return Readings(found[0], (), tuple(found[1:]))
        if not (value := self.at(when)):
            raise self.lacking(when)
        parts = tuple(self.within(when)) if when.months > self.step else ()
        summed = value._replace(value=value.value * len(parts), how="sum")
        # What was last month's figure when the claim was made may be for the month before.
        recent = self.today and when.months == 1 and when.end == self.today.first
        earlier = filter(None, [self.at(when.shifted(-1))] if recent else [])
        return Readings(value, (summed,) if parts and self.unit != "%" else (), (*parts, *earlier))

    def lacking(self, when: Span) -> Unsettled:
        first, last = self.values[0].span, self.values[-1].span
        if when.end > last.end:
            return Unsettled("ends before", period=last)
        return (
            Unsettled("starts after", period=first)
            if when.first < first.first
            else Unsettled("no value", period=when)
        )

    def _lately(self) -> Readings:
        if not self.today:
            recent = self.values[-1 - 12 * YEARS_WITHOUT_A_DATE // self.step : -1]
            return Readings(self.values[-1], (), recent[::-1])
        ended = [value for value in self.values if value.span.end <= self.today.first]
        if not ended or self.today.first - ended[-1].span.end > LONGEST_LAG[self.step]:
            raise self.lacking(self.today)
        running = [value for value in self.values if value.span.holds(self.today)]
        unpublished = self.today.first - ended[-1].span.end < 2
        earlier = ended[-3:-1][::-1] if self.step < 12 or unpublished else []
        return Readings(ended[-1], (*earlier[:1], *running), tuple(earlier[1:]))

    def _with(self, values: Iterable[Value]) -> "Timeline":
        if not (kept := tuple(values)):
            raise Unsettled("too short")
        return replace(self, values=kept)

    @cached_property
    def _by_span(self) -> dict[Span, Value]:
        return {value.span: value for value in self.values}
