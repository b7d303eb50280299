"""The frequency of a series, and its periods as a Point writes them."""

from collections.abc import Collection
from datetime import date
from itertools import pairwise

from claimsift.languages import fiscal_years
from claimsift.reading.statistics.periods import When
from claimsift.records.statistics import Frequency

Named = tuple[Frequency, str]
_BY_LENGTH: dict[int, Frequency] = {3: "three months", 6: "half year", 12: "twelve months"}


def named(periods: Collection[When], place: str, of_changes: bool) -> dict[When, Named]:
    """FRED dates a year or a quarter by its first day, so the other periods have to tell."""
    days = {date(w.year or 0, w.month or 0, w.day) for w in periods if w.day}
    months = [when for when in periods if when.months == 1 and not (when.day or when.week)]
    of_days = "change" if of_changes else _frequency_of_days(sorted(days))
    of_months: Frequency = "month"
    if _are_quarters({(when.year, when.month or 0) for when in months}):
        of_months = "quarter"
    elif len(months) + any(when.fiscal for when in periods) > 1 and all(
        ((when.year or 0) + 1) % 100 == when.month for when in months
    ):
        of_months = "fiscal year"
    rolling = {when.months for when in periods if ((when.month or 1) - 1) % (when.months or 1)}

    def frequency(when: When) -> Frequency:
        if when.day or when.week:
            return of_days if when.day else "week"
        if when.fiscal:
            is_calendar = when.fiscal == "named" and fiscal_years.first_month(place) == 1
            return "year" if is_calendar else "fiscal year"
        if when.months in rolling or when.months == 6:
            return _BY_LENGTH[when.months or 0]
        return of_months if when.months == 1 else "quarter" if when.months == 3 else "year"

    return {when: (its := frequency(when), _written(when, its, place)) for when in periods}


def _frequency_of_days(days: list[date]) -> Frequency:
    months = {(day.year, day.month) for day in days}
    numbers = {day.day for day in days}
    # The first or last working day of a month moves a little.
    regular = len(numbers) == 1 or max(numbers, default=0) <= 4 or min(numbers) >= 26
    if len(months) < len(days) or not regular:
        weekly = len(days) > 2 and all((b - a).days % 7 == 0 for a, b in pairwise(days))
        return "week" if weekly else "day"
    if len(days) > 1 and len({day.month for day in days}) == 1:
        at_end = min(numbers) >= 26
        if days[0].month == 12 or (days[0].month in (1, 7) and not at_end):
            return "year"
        return "twelve months" if at_end else "month"
    return "quarter" if _are_quarters(months) else "month"


def _are_quarters(months: Collection[tuple[int | None, int]]) -> bool:
    """Quarters go by their first or their last month. A survey in May and August is monthly."""
    numbers = {month for _, month in months}
    return len(months) > 2 and len(numbers) > 2 and {each % 3 for each in numbers} in ({0}, {1})


def _written(when: When, frequency: Frequency, place: str) -> str:
    year, month = when.year or 0, when.month or 1
    match frequency:
        case "year":
            return str(year)
        case "fiscal year":
            year = fiscal_years.first_year(year, place) if when.fiscal == "named" else year
            return f"{year}/{(year + 1) % 100:02}"
        case "quarter":
            return f"{year}-Q{(month + 2) // 3}"
        case "month":
            return f"{year}-{month:02}"
        case "week" | "day" | "change":
            return f"{year}-{month:02}-{when.day:02}" if when.day else f"{year}-W{when.week:02}"
    months = 12 if when.day else when.months or 1
    first = 12 * year + month - (12 if when.day else 1)
    return "/".join(f"{each // 12}-{each % 12 + 1:02}" for each in (first, first + months - 1))
