"""The times that a claim speaks of."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from claimsift.checking.quantities.figures import HEDGES, UNITS
from claimsift.checking.quantities.numbers import is_digits, number_at
from claimsift.checking.quantities.periods import Period, day_of, periods_in
from claimsift.languages import NUMBERS, TIMES
from claimsift.languages.statistics import listed, senses
from claimsift.languages.tokens import Found, Token
from claimsift.records.spans import Span, fiscal_year_from, month_of, year_of

_Found = Found["Time"] | None


class Time(NamedTuple):
    kind: Literal["span", "now", "length", "earlier", "unknown"]
    """ "unknown" is one such as "last year", with no date to count from."""
    span: Span | None = None
    months: int = 0
    """Of a length, or how much earlier than the claim's other time."""


def times_among(tokens: Sequence[Token], said: str | None) -> Iterator[Found[Time]]:
    day, periods = day_of(said), periods_in(tokens, said)
    today = month_of(day) if day else None
    starting, place = {found.first: found for found in periods}, 0
    years = [found.sense.year for found in periods if found.sense.year]
    while place < len(tokens):
        found = (
            _quarter(tokens, place, starting, today)
            or _length(tokens, place, today)
            or _named(tokens, place, today)
            or _period(tokens, place, starting, years, today)
        )
        yield from [found] if found else []
        place = found.last if found else place + 1


def _period(
    tokens: Sequence[Token],
    place: int,
    starting: dict[int, Found[Period]],
    years: list[int],
    today: Span | None,
) -> _Found:
    # In "over 1900 murders" it is no year.
    counts = HEDGES.before(tokens, place) and _word(tokens, place + 1).isalpha()
    if not (found := starting.get(place)) or (
        counts and is_digits(tokens[place]) and found.last == place + 1
    ):
        return None
    (year, month, last_year), last = found.sense, found.last
    if month and not year:
        # "in March of last year", or with the year of "between March and June 2020".
        if beside := _year_after(tokens, last, starting):
            year, last = beside.sense.year, beside.last
        elif years:
            year = years[0] if len(set(years)) == 1 else None
        elif today:
            year = (today.first - month + 1) // 12
    if not year:
        return Found(Time("unknown"), place, last)
    span = Span(12 * year + month - 1, 1) if month else year_of(year)
    if last_year:
        span = (
            fiscal_year_from(year)
            if last_year == year + 1
            else Span(12 * year, 12 * (last_year - year + 1))
        )
    elif _word(tokens, last) == "s" and year % 10 == 0:
        span, last = Span(12 * year, 120), last + 1
    return Found(Time("now") if span == today else Time("span", span), place, last)


def _year_after(
    tokens: Sequence[Token], place: int, starting: dict[int, Found[Period]]
) -> Found[Period] | None:
    links = (*TIMES.before_dates, *NUMBERS.starting_at, ",", "لعام")
    while place not in starting and _word(tokens, place) in links:
        place += 1
    found = starting.get(place)
    return found if found and found.sense.year and not found.sense.month else None


def _quarter(
    tokens: Sequence[Token], place: int, starting: dict[int, Found[Period]], today: Span | None
) -> _Found:
    words, number, last = listed("times", "quarter"), 0, place + 2
    ordinal, next_ordinal = (senses("ordinals").at(tokens, at) for at in (place, place + 1))
    if tokens[place].word == "q" and _word(tokens, place + 1) in ("1", "2", "3", "4"):
        number = int(tokens[place + 1].word)
    elif ordinal and _word(tokens, ordinal.last) in words:
        number, last = int(ordinal.sense), ordinal.last + 1
    elif tokens[place].word in words and next_ordinal:
        number = int(next_ordinal.sense)
    elif senses("times").at(tokens, place) and _word(tokens, place + 1) in words:
        number = 4 * bool(_year_after(tokens, last, starting))
    if not 1 <= number <= 4:
        return None
    if year := _year_after(tokens, last, starting):
        return Found(
            Time("span", Span(12 * (year.sense.year or 0) + 3 * number - 3, 3)), place, year.last
        )
    if not today:
        return Found(Time("unknown"), place, last)
    first = (today.first - 3 * number) // 12 * 12 + 3 * number - 3
    return Found(Time("span", Span(first, 3)), place, last)


def _length(tokens: Sequence[Token], first: int, today: Span | None) -> _Found:
    """Such as "40 years", "half a century", "a decade ago" or "قبل عشر سنوات"."""
    cue = senses("times").at(tokens, first)
    ago = bool(cue and cue.sense == "ago" and not tokens[first].word.isascii())
    if not (length := _months(tokens, first + ago)):
        return None
    months, _, last = length
    after = senses("times").at(tokens, last)
    if after and after.sense == "earlier":
        return Found(Time("earlier", None, months), first, after.last)
    if not (ago or (after and after.sense == "ago")):
        return Found(Time("length", None, months), first, last)
    then = today and today.shifted(-months)
    span = then and (year_of(then.first // 12) if months % 12 == 0 else then)
    return Found(Time("span" if span else "unknown", span, months), first, last + (not ago))


def _months(tokens: Sequence[Token], first: int) -> Found[int] | None:
    if first >= len(tokens):
        return None
    word, count, place = tokens[first].word, 1.0, first
    if whole := senses("durations").at(tokens, first):
        return Found(int(whole.sense), first, whole.last)
    # Arabic may name the unit first, as in "السنوات العشر الأخيرة".
    if (unit := senses("lengths").at(tokens, first)) and _is_followed(tokens, first + 2):
        number = number_at(tokens, first + 1)
        return number and Found(round(number.value * int(unit.sense)), first, number.last)
    if (
        (number := number_at(tokens, first))
        and number.value < 200
        and not UNITS.at(tokens, first - 1)
    ):
        count, place = number.value, number.last
    elif word == "half":
        count, place = 0.5, first + 1 + (_word(tokens, first + 1) in NUMBERS.articles)
    elif word in ("a", "past") or (word == "last" and _word(tokens, first + 1) == "decade"):
        place += 1
    else:
        return None
    place += _word(tokens, place) == "-"
    streak = senses("cues").at(tokens, place)
    unit = senses("lengths").at(tokens, place + bool(streak and streak.sense == "always"))
    # "78 years" is a life expectancy and "5% a year" a rate, unless a word makes a time of them.
    if not unit or not (_is_led(tokens, first) or _is_followed(tokens, unit.last)):
        return None
    return Found(round(count * int(unit.sense)), first, place if streak else unit.last)


def _is_led(tokens: Sequence[Token], first: int) -> bool:
    hedge = HEDGES.before(tokens, first)
    lead = (hedge.first if hedge else first) - 1
    lead -= _word(tokens, lead) in listed("words", "unspoken")
    words = (_word(tokens, place) for place in (first, first - 1, lead))
    return not listed("words", "before_lengths").isdisjoint(words)


def _is_followed(tokens: Sequence[Token], last: int) -> bool:
    cue, time = senses("cues").at(tokens, last), senses("times").at(tokens, last)
    return bool((time and time.sense != "now") or (cue and cue.sense in ("high", "low", "always")))


def _named(tokens: Sequence[Token], place: int, today: Span | None) -> _Found:
    if year := senses("years").at(tokens, place):
        return Found(Time("span", year_of(int(year.sense))), place, year.last)
    if not (found := senses("times").at(tokens, place)):
        return None
    last_quarter = today and Span(today.first // 3 * 3 - 3, 3)
    times = {
        "now": Time("now"),
        "year_before": Time("earlier", None, 12),
        "last_quarter": Time("span" if today else "unknown", last_quarter),
    }
    return Found(times[found.sense], place, found.last) if found.sense in times else None


def _word(tokens: Sequence[Token], place: int) -> str:
    return tokens[place].word if 0 <= place < len(tokens) else ""
