"""A value's period, from the parts of it that its row and column give."""

from collections.abc import Collection, Iterable

from claimsift.reading.statistics.cells import When
from claimsift.records.statistics import Frequency


def together(parts: Iterable[When]) -> When | None:
    whole = When()
    for part in parts:
        whole = When(*(ours or theirs for ours, theirs in zip(whole, part, strict=True)))  # type: ignore[arg-type]
    return whole if whole.year else None


def named(periods: Collection[When]) -> dict[When, tuple[Frequency, str]]:
    """FRED dates a year or a quarter by its first day, so the other dates have to tell."""
    days = [when for when in periods if when.day]
    months = {when.month or 0 for when in days}
    monthly = len({(when.year, when.month) for when in days}) == len(days)
    of_days: Frequency = "month" if monthly else "day"
    if monthly and len(days) > 1 and (months <= {1} or months <= {12}):
        of_days = "year"
    elif monthly and len(days) > 2 and len({month % 3 for month in months}) == 1 < len(months):
        of_days = "quarter"
    others = [when for when in periods if when.month and not when.day]
    fiscal = len(others) + any(when.fiscal for when in periods) > 1 and all(
        ((when.year or 0) + 1) % 100 == when.month for when in others
    )
    return {
        when: _named(when, of_days if when.day else _frequency(when, fiscal)) for when in periods
    }


def _frequency(when: When, months_are_years: bool) -> Frequency:
    if when.fiscal or (when.month and months_are_years):
        return "fiscal year"
    return "month" if when.month else "quarter" if when.quarter else "year"


def _named(when: When, frequency: Frequency) -> tuple[Frequency, str]:
    year, month = when.year or 0, when.month or 1
    endings = {
        "year": "",
        "fiscal year": f"/{(year + 1) % 100:02}",
        "quarter": f"-Q{when.quarter or (month + 2) // 3}",
        "month": f"-{month:02}",
        "day": f"-{month:02}-{when.day or 1:02}",
    }
    return frequency, f"{year}{endings[frequency]}"
