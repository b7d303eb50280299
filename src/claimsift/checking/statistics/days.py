"""Series by the day, by the week, or by the day of each change."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date, timedelta
from itertools import pairwise

from claimsift.checking.statistics.working import Value
from claimsift.records.spans import Span, last_day_of, month_of, span_of
from claimsift.records.statistics import Series

LONGEST_GAP = {"change": 1, "day": 5, "week": 7}
"""In days, between values of a month that is whole. Five bridge Easter."""


def values_of(series: Series) -> list[tuple[date, Value]]:
    """Return each value with its last day. That of a change stands for each day that it held."""
    dated = [
        (last_day_of(point.period), Value(span, point.value, (point,)))
        for point in series.points
        if (span := span_of(point.period))
    ]
    if series.frequency != "change":
        return dated
    ends = [*(day for day, _ in dated[1:]), _first_day(month_of(dated[-1][0]).shifted(1))]
    return [
        (day, value._replace(span=month_of(day)))
        for (start, value), end in zip(dated, ends, strict=True)
        for day in map(date.fromordinal, range(start.toordinal(), end.toordinal()))
    ]


def whole_months(series: Series, days: Sequence[date], is_flow: bool) -> set[Span]:
    """A level needs values at both ends of the series' months, and a flow all through them."""
    by_month = defaultdict(list)
    for day in days:
        by_month[month_of(day)].append(day)
    whole = set()
    for month, its in by_month.items():
        edged = [_first_day(month) - timedelta(1), *its, _first_day(month.shifted(1))]
        gaps = [(later - earlier).days for earlier, later in pairwise(edged)]
        outer = [gaps[0] * (its[0] == days[0]), gaps[-1] * (its[-1] == days[-1])]
        if max(gaps if is_flow else outer) <= LONGEST_GAP[series.frequency]:
            whole.add(month)
    return whole


def _first_day(month: Span) -> date:
    return date(month.first // 12, month.first % 12 + 1, 1)
