"""Stretches of time, counted in months."""

import re
from datetime import date
from functools import lru_cache
from typing import NamedTuple

_PERIOD = re.compile(r"(\d{4})(?:(/\d\d)|-Q([1-4])|-(0[1-9]|1[0-2])(?:-\d\d)?)?")
_APRIL = 3
"""Fiscal years begin in various months. This one only puts them in order among other periods."""


class Span(NamedTuple):
    first: int
    """From January of the year 0."""
    months: int

    @property
    def end(self) -> int:
        return self.first + self.months

    @property
    def is_fiscal(self) -> bool:
        return self.months == 12 and self.first % 12 == _APRIL

    def shifted(self, months: int) -> "Span":
        return Span(self.first + months, self.months)

    def holds(self, other: "Span") -> bool:
        return self.first <= other.first and other.end <= self.end

    def __str__(self) -> str:
        year, month = divmod(self.first, 12)
        if self.is_fiscal:
            return f"{year}/{(year + 1) % 100:02}"
        endings = {1: f"-{month + 1:02}", 3: f"-Q{month // 3 + 1}", 12: ""}
        return f"{year}{endings.get(self.months, f'–{(self.end - 1) // 12}')}"


def year_of(year: int) -> Span:
    return Span(12 * year, 12)


def fiscal_year_from(year: int) -> Span:
    return Span(12 * year + _APRIL, 12)


def month_of(day: date) -> Span:
    return Span(12 * day.year + day.month - 1, 1)


@lru_cache(maxsize=10_000)
def span_of(period: str) -> Span | None:
    """Of a period as a Point writes it. A day counts as its month."""
    if not (found := _PERIOD.fullmatch(period)):
        return None
    year, fiscal, quarter, month = found.groups()
    if quarter:
        return Span(12 * int(year) + 3 * int(quarter) - 3, 3)
    if month:
        return Span(12 * int(year) + int(month) - 1, 1)
    return fiscal_year_from(int(year)) if fiscal else year_of(int(year))
