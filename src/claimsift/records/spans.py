"""Stretches of time, counted in months."""

import re
from contextlib import suppress
from datetime import date
from functools import lru_cache
from typing import NamedTuple

_PERIOD = re.compile(
    r"(?P<year>\d{4})(?:(?P<fiscal>/\d\d)|-Q(?P<quarter>[1-4])|-W(?P<week>\d\d)"
    r"|-(?P<month>0[1-9]|1[0-2])(?:-\d\d|/(?P<last>\d{4}-(?:0[1-9]|1[0-2])))?)?"
)
_APRIL = 4
"""Where a fiscal year's first month is unknown, this puts it in order among other periods."""


class Span(NamedTuple):
    first: int
    """From January of the year 0."""
    months: int

    @property
    def end(self) -> int:
        return self.first + self.months

    @property
    def is_fiscal(self) -> bool:
        return self.months == 12 and self.first % 12 > 0

    def shifted(self, months: int) -> Span:
        return Span(self.first + months, self.months)

    def holds(self, other: Span) -> bool:
        return self.first <= other.first and other.end <= self.end

    def __str__(self) -> str:
        year, month = divmod(self.first, 12)
        if (self.months % 12 and self.months not in (1, 3)) or month % min(self.months or 1, 12):
            return f"{Span(self.first, 1)}/{Span(self.end - 1, 1)}"
        endings = {1: f"-{month + 1:02}", 3: f"-Q{month // 3 + 1}", 12: ""}
        return f"{year}{endings.get(self.months, f'–{(self.end - 1) // 12}')}"


def year_of(year: int) -> Span:
    return Span(12 * year, 12)


def fiscal_year_from(year: int, month: int | None = None) -> Span:
    return Span(12 * year + (month or _APRIL) - 1, 12)


def month_of(day: date) -> Span:
    return Span(12 * day.year + day.month - 1, 1)


def last_day_of(period: str) -> date:
    """Of a day or a week."""
    return date.fromisoformat(f"{period}-7" if "W" in period else period)


@lru_cache(maxsize=50_000)
def span_of(period: str, fiscal_start: int | None = None) -> Span | None:
    """Of a period as a Point writes it. A day or a week counts as the month that it ends in."""
    if not (found := _PERIOD.fullmatch(period)):
        return None
    year = int(found["year"])
    if found["quarter"]:
        return Span(12 * year + 3 * int(found["quarter"]) - 3, 3)
    if found["week"]:
        with suppress(ValueError):
            return month_of(last_day_of(period))
        return None
    if found["month"]:
        first, last = 12 * year + int(found["month"]) - 1, span_of(found["last"] or "")
        return Span(first, max(last.end - first, 1) if last else 1)
    if found["fiscal"]:
        return fiscal_year_from(year, None if fiscal_start == 1 else fiscal_start)
    return year_of(year)
