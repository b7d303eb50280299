"""The years and months that a text speaks of."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from claimsift.languages import NUMBERS, TIMES
from claimsift.languages.tokens import Found, Phrases, Token, phrases, tokens_of
from claimsift.reading.dates import day_in

_MONTHS, _BEFORE_DATES = Phrases(TIMES.months), phrases(TIMES.before_dates)
_YEARS_BACK, _MONTHS_BACK = Phrases(TIMES.years_back), Phrases(TIMES.months_back)
_LATELY = phrases(TIMES.lately)
_CURRENCIES = Phrases(NUMBERS.currency_signs)
_MEASURES = phrases(word for word, _ in (*NUMBERS.units, *NUMBERS.scales))
_YEAR = re.compile(r"1[5-9]\d\d|20\d\d")
_DAY = re.compile(r"[0-3]?\d")
_IN_DIGITS = re.compile(r"\d\d?[/.-]\d\d?[/.-]\d{4}")


class Period(NamedTuple):
    year: int | None = None
    month: int | None = None
    last_year: int | None = None
    """Of a financial year such as 2024-25, or of a run of years."""

    def meets(self, other: "Period") -> bool:
        """Whether they may be the same. 2023-24 and 2024-25 are not, though both are in 2024."""
        if self.last_year and other.last_year:
            return self == other
        if self.month and other.month and self.month != other.month:
            return False
        if not (self.year and other.year):
            return True
        ours, theirs = self.last_year or self.year, other.last_year or other.year
        return self.year <= theirs and other.year <= ours


def periods_in(tokens: Sequence[Token], said: str | None) -> list[Found[Period]]:
    """With no date on which it was `said`, "last year" could be any."""
    found: list[Found[Period]] = []
    for place in range(len(tokens)):
        if not found or found[-1].last <= place:
            period = _month(tokens, place) or _year(tokens, place) or _relative(tokens, place, said)
            found += [period] if period else []
    return found


@lru_cache(maxsize=30_000)
def day_of(text: str | None) -> date | None:
    """Fact-checks are dated as their publishers please. A month or year stands for its middle."""
    with suppress(ValueError):
        return date.fromisoformat(text or "")
    if day := day_in(text or ""):
        return date.fromisoformat(day)
    if _IN_DIGITS.search(text or ""):  # It could be two days, months apart.
        return None
    periods = (found.sense for found in periods_in(tokens_of(text or ""), None))
    return next((date(p.year, p.month or 7, 15) for p in periods if p.year), None)


def are_apart(ours: Iterable[Period], theirs: Iterable[Period]) -> bool:
    """Whether each has a period that is none of the other's."""
    first, second = ([p for p in periods if p.year or p.month] for periods in (ours, theirs))
    return all(
        any(not any(map(period.meets, others)) for period in periods) and others
        for periods, others in ((first, second), (second, first))
    )


def is_tied_to_its_day(tokens: Sequence[Token]) -> bool:
    return any(kind.within(tokens) for kind in (_YEARS_BACK, _MONTHS_BACK, _LATELY))


def _year(tokens: Sequence[Token], place: int) -> Found[Period] | None:
    word, dash, second = _words(tokens, place, 3)
    measured = _CURRENCIES.before(tokens, place) or _MEASURES.at(tokens, place + 1)
    if not _YEAR.fullmatch(word) or (measured and not _BEFORE_DATES.before(tokens, place)):
        return None
    year = int(word)
    if dash in ("-", "–", "/") and re.fullmatch(r"\d\d|\d{4}", second):
        if len(second) == 2 and _words(tokens, place + 3, 1) == [dash] and 0 < int(second) <= 12:
            return Found(Period(year, int(second)), place, place + 5)
        last = int(second) if len(second) == 4 else year + (int(second) - year) % 100
        if 0 < abs(last - year) < 50:
            return Found(Period(min(year, last), None, max(year, last)), place, place + 3)
    return Found(Period(year), place, place + 1)


def _month(tokens: Sequence[Token], first: int) -> Found[Period] | None:
    """With the day before or after it, which is no figure, and the year."""
    place = _after_day(tokens, first)
    if not (month := _MONTHS.at(tokens, place)):
        return None
    last = month.last
    # Arabic often gives a month both of its names.
    while _words(tokens, last, 1) in (["/"], ["."]) and _MONTHS.at(tokens, last + 1):
        last += 2
    before_day = last + (_words(tokens, last, 1) == ["."])
    after_day = _after_day(tokens, before_day)
    if place == first and after_day > before_day and not _MEASURES.at(tokens, after_day):
        last = after_day
    year = _year(tokens, last + (_words(tokens, last, 1) in ([","], ["of"])))
    dated = year or place > first or last > month.last or _BEFORE_DATES.before(tokens, first)
    if tokens[place].word in TIMES.months_that_are_words and not dated:
        return None
    period = Period(year.sense.year if year else None, int(month.sense))
    return Found(period, first, year.last if year else last)


def _after_day(tokens: Sequence[Token], place: int) -> int:
    day, ending = _words(tokens, place, 2)
    return place + 1 + (ending in TIMES.after_days) if _DAY.fullmatch(day) else place


def _relative(tokens: Sequence[Token], place: int, said: str | None) -> Found[Period] | None:
    years, months = _YEARS_BACK.at(tokens, place), _MONTHS_BACK.at(tokens, place)
    if not (found := years or months):
        return None
    period = Period()
    if day := day_of(said):
        year, month = divmod(day.year * 12 + day.month - 1 - int(found.sense), 12)
        period = Period(day.year - int(found.sense)) if years else Period(year, month + 1)
    return Found(period, place, found.last)


def _words(tokens: Sequence[Token], first: int, count: int) -> list[str]:
    words = [token.word for token in tokens[first : first + count]]
    return words + [""] * (count - len(words))
