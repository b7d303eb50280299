"""Turning the words of a time into a Period."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from functools import lru_cache
from typing import Any, Literal

from claimsift.claims.numbers import number_at
from claimsift.languages import TIMES
from claimsift.languages.statistics import senses
from claimsift.languages.tokens import Found, Phrases, Token, tokens_of
from claimsift.reading.dates import day_in
from claimsift.records.assertions import Period
from claimsift.records.spans import Span, fiscal_year_from, month_of, year_of

_MONTHS = Phrases(TIMES.months)
_YEAR = re.compile(r"1[5-9]\d\d|20\d\d")
_IN_DIGITS = re.compile(r"\d\d?[/.-]\d\d?[/.-]\d{4}|\d{4}[/.-]\d\d?[/.-]\d\d?")
_MONTHS_IN = {"quarter": 3, "half": 6}


@lru_cache(maxsize=30_000)
def day_of(text: str | None) -> date | None:
    """Return the day of a date as publishers write it. A month or year stands for its middle."""
    with suppress(ValueError):
        return date.fromisoformat(f"{text}-15" if len(text or "") == 7 else text or "")
    if day := day_in(text or ""):
        return date.fromisoformat(day)
    span = period_of(text or "").span
    if not span:
        return None
    year, month = divmod(span.first + min(span.months, 12) // 2, 12)
    return date(year, month + 1, 15)


@lru_cache(maxsize=10_000)
def period_of(words: str, today: Span | None = None, ahead: bool = False) -> Period:
    """Return the time in some words, said in the month `today`.

    "In March" is the latest March, or with `ahead` the next one.
    """
    if in_digits := _IN_DIGITS.search(words):
        day = day_in(in_digits[0])
        return dated(month_of(date.fromisoformat(day)), words) if day else _unknown(words)
    time = _Time(words, today, ahead)
    period = time.length() or time.named() or time.plain() or _unknown(words)
    part: Literal["whole", "end", "some"]
    part = "some" if time.has_other_words() else "end" if "end" in time.cues else "whole"
    return replace(period, text=words, fiscal="fiscal" in time.cues, part=part)


def completed(words: str, text: str) -> str:
    """Return a time with the year or unit that follows it, if it was marked without."""
    last = words.rpartition(", ")[2]
    rest = text.partition(last)[2] if last else ""
    if not rest.startswith(" ") or not (after := tokens_of(rest[:30])):
        return words
    ending = tokens_of(last)[-1:]
    dates = _YEAR.fullmatch(after[0].word) and _MONTHS.within(ending)
    counts = senses("lengths").at(after, 0) and number_at(ending, 0)
    return words + rest[: after[0].end] if dates or counts else words


def names_a_month_alone(words: str) -> bool:
    tokens = tokens_of(words)
    return bool(_MONTHS.within(tokens)) and not senses("years_back").within(tokens)


def dated(span: Span, words: str = "") -> Period:
    first, last = Span(span.first, 1), Span(span.end - 1, 1)
    return Period(kind="dated", first=str(first), last=str(last), dates=str(span), text=words)


def _unknown(words: str) -> Period:
    return Period(kind="unknown", text=words)


class _Time:
    """The words of one time, each of which is used once."""

    def __init__(self, words: str, today: Span | None, ahead: bool) -> None:
        self.tokens: Sequence[Token] = tokens_of(words)
        self.today, self.ahead, self.used = today, ahead, set[int]()
        self.cues = {found.sense for found in senses("times").within(self.tokens)}

    def length(self) -> Period | None:
        """Return "in 40 years", "half a century" or "قبل عشر سنوات"."""
        unit, whole = self._find("lengths"), self._find("durations")
        relative = self._find("years_back") or self._find("months_back")
        # "The last year" is a length, and "last year" is not.
        if (relative and not (whole and whole.first < relative.first)) or (
            self.cues & _MONTHS_IN.keys() and self._find("ordinals")
        ):
            return None
        numbers = filter(None, (number_at(self.tokens, at) for at in range(len(self.tokens))))
        number = next(numbers, None)
        # "The last three months of 2008" are a part of that year.
        of_a_year = unit and int(unit.sense) < 12 and self._years()
        if number and unit and number.value < 1000 and not (self._find(_MONTHS) or of_a_year):
            months = round(number.value * int(unit.sense))
            self.used.update(range(number.first, number.last), range(unit.first, unit.last))
        elif whole and not number:
            months = int(self._use(whole))
        else:
            return None
        if "ago" not in self.cues:
            return Period(kind="length", months=months)
        then = self.today and self.today.shifted(-months)
        span = then and (then if months % 12 else year_of(then.first // 12))
        return replace(dated(span) if span else Period(kind="undated"), months=months)

    def named(self) -> Period | None:
        """Return a year or years, or a month, quarter or half of one."""
        years, back = self._years(), self._find("years_back")
        if back and not years:
            number = int(self._use(back))
            if not self.today:
                return Period(kind="undated")
            years = year_of(self.today.first // 12 - number)
        if not (part := self._part_of_a_year()):
            return years and dated(years)
        if years:
            return dated(
                part.shifted(years.first) if years.months == 12 and not years.is_fiscal else years
            )
        if not self.today:
            return Period(kind="undated")
        latest = part.shifted((self.today.first - part.first) // 12 * 12)
        return dated(latest.shifted(12 * (self.ahead and not latest.holds(self.today))))

    def plain(self) -> Period | None:
        """Return "last month", "last quarter", "ever" or "now"."""
        if back := self._find("months_back"):
            number = int(self._use(back))
            if not (self.today and number):
                return Period(kind="undated" if number else "now")
            months = min(number, 3)
            return dated(Span(self.today.first // months * months - number, months))
        return next((Period(kind=cue) for cue in ("ever", "now") if cue in self.cues), None)

    def has_other_words(self) -> bool:
        """Return whether any word is left that may narrow the time, as "early" or "before" does."""
        known = (*senses("times").within(self.tokens), *senses("offices").within(self.tokens))
        for found in known:
            if found.sense not in _MONTHS_IN:
                self._use(found)
        left = (token for at, token in enumerate(self.tokens) if at not in self.used)
        return any(token.word.isalpha() and len(token.word) > 2 for token in left)

    def _years(self) -> Span | None:
        words = [token.word for token in self.tokens] + ["", ""]
        if named := self._find("years"):
            return year_of(int(self._use(named)))
        if "fiscal" in self.cues and not any(map(_YEAR.fullmatch, words)):
            words = [f"20{word}" if re.fullmatch(r"\d\d", word) else word for word in words]
        found = [at for at, word in enumerate(words) if _YEAR.fullmatch(word)]
        if not found:
            return None
        first, last, after = int(words[found[0]]), int(words[found[-1]]), words[found[0] + 1]
        joined = after in ("-", "–", "/")
        if joined and re.fullmatch(r"\d\d", short := words[found[0] + 2]):
            last = first + (int(short) - first) % 100
        elif after == "s" and first % 10 == 0:
            last = first + 9
        first, last = sorted((first, last))
        if joined and last == first + 1:
            return fiscal_year_from(first)
        return Span(12 * first, 12 * (last - first + 1))

    def _part_of_a_year(self) -> Span | None:
        """Return it as it lies in the year 0."""
        if months := [int(self._use(found)) - 1 for found in _MONTHS.within(self.tokens)]:
            return Span(min(months), max(months) - min(months) + 1)
        for found in senses("times").within(self.tokens):
            ordinal, digit = self._find("ordinals"), number_at(self.tokens, found.last)
            if found.sense in _MONTHS_IN and (ordinal or (digit and digit.value in (1, 2, 3, 4))):
                size = _MONTHS_IN[self._use(found)]
                number = int(self._use(ordinal)) if ordinal else int(digit.value if digit else 1)
                return Span(min(size * number, 12) - size, size)
        return None

    def _find(self, names: str | Phrases[Any]) -> Found[Any] | None:
        phrases = senses(names) if isinstance(names, str) else names
        return next(iter(phrases.within(self.tokens)), None)

    def _use(self, found: Found[Any]) -> str:
        self.used.update(range(found.first, found.last))
        return str(found.sense)
