"""Reading a period, or a part of one, from a cell or from a whole column."""

import re
from collections.abc import Collection
from contextlib import suppress
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from claimsift.errors import InputError
from claimsift.languages import TIMES
from claimsift.languages.statistics import meanings, senses
from claimsift.languages.terms import folded
from claimsift.languages.tokens import Phrases, Token
from claimsift.messages import Message
from claimsift.reading.statistics import cells
from claimsift.reading.statistics.cells import Cell

_YEAR = r"(?:1[6-9]\d\d|20\d\d|2100)"
_CENTURY_TURNS = 40
"""Of a year in two digits: 39 is 2039, and 40 is 1940."""
_TIME_OF_DAY = re.compile(r"[t ]\d\d?:\d\d.*")
_MONTHS = Phrases([*TIMES.months, *((name[:3], n) for name, n in TIMES.months if name.isascii())])
_ROMAN = {"i": 1, "ii": 2, "iii": 3, "iv": 4}
_EITHER_ORDER = re.compile(r"(\d\d?)[-/.](\d\d?)[-/.](\d{4}|\d\d)(?: .*)?")
_RUN_TOGETHER = {
    "month": re.compile(rf"(?P<year>{_YEAR})[ ]?(?P<part>\d\d)(?P<day>\d\d)?"),
    "quarter": re.compile(rf"(?P<year>{_YEAR})[.]?(?P<part>[1-4])"),
}


class UnclearDates(InputError):
    """Nothing in a column says whether the day or the month comes first."""


class When(NamedTuple):
    """All or part of a period. A year may stand in one cell and its quarter in another."""

    year: int | None = None
    month: int | None = None
    """Its first."""
    months: int | None = None
    day: int | None = None
    week: int | None = None
    fiscal: str = ""
    """"first" if `year` is the first of its two, and "named" if it is that of "FY2023"."""
    projected: bool = False


@lru_cache(maxsize=50_000)
def when_in(cell: Cell) -> When | None:
    """Return the period in a cell, whatever its neighbours are. Of numbers, only a year is one."""
    if not cells.is_number(cell):
        when = _in_words(str(cell))
    else:
        year = re.fullmatch(rf"({_YEAR})(?:\.0)?", cells.digits_in(cell))
        when = When(int(year[1])) if year else None
    return when and when._replace(projected=cells.flags_forecast(cell))


def whens_in(distinct: Collection[Cell], purpose: str | None) -> dict[Cell, When | None]:
    """Read the cells of a column, or of a row of headings, that is known to hold periods."""
    found = {cell: when_in(cell) for cell in distinct}
    wholes = [c for c in distinct if not found[c] and re.fullmatch("A+", _shape_of(str(c))[0])]
    found |= dict.fromkeys(wholes, When(month=1, months=12))
    found |= _dates([cell for cell in distinct if not found[cell]], len(distinct))
    numbers = {c: digits for c in distinct if not found[c] and (digits := cells.digits_in(c))}
    small = {
        cell: int(digits) for cell, digits in numbers.items() if re.fullmatch(r"\d\d?", digits)
    }
    if len(small) > len(distinct) / 4:
        unit = purpose if purpose in ("month", "week", "day") else None
        unit = unit or ("quarter" if max(small.values()) <= 4 else "month")
        found |= {cell: _numbered(unit, number) for cell, number in small.items()}
    found |= _run_together({c: d for c, d in numbers.items() if c not in small}, len(distinct))
    if purpose == "week":
        weeks = {cell: re.fullmatch(rf"({_YEAR})-?(\d\d)", str(cell)) for cell in distinct}
        found |= {c: When(int(its[1]), week=int(its[2])) for c, its in weeks.items() if its}
    if purpose == "fiscal year":
        years = {c: w for c, w in found.items() if w and w.year and not (w.month or w.fiscal)}
        found |= {cell: when._replace(fiscal="named") for cell, when in years.items()}
    return found


def is_a_date(cell: Cell) -> bool:
    """Also 03/04/2024, which only its neighbours can settle."""
    return bool(when_in(cell) or _EITHER_ORDER.fullmatch(folded(str(cell))))


def together(parts: Collection[When]) -> When | None:
    """Join the parts that a value's row and column give. The finest decides the length."""
    whole = When()
    for part in sorted(parts, key=lambda part: (not part.week, part.months or 13)):
        whole = When(*(ours or theirs for ours, theirs in zip(whole, part, strict=True)))  # type: ignore[arg-type]
    if any(part.day and part.year for part in parts):  # A date needs no fiscal year beside it.
        whole = whole._replace(fiscal="")
    if not whole.year or (whole.fiscal and (whole.week or (whole.months or 12) < 12)):
        return None
    try:
        if whole.week and not whole.day:
            date.fromisocalendar(whole.year, whole.week, 1)
        elif whole.day:
            date(whole.year, whole.month or 0, whole.day)
    except ValueError:
        return None
    return whole


def _numbered(unit: str, number: int) -> When | None:
    """The Bureau of Labor Statistics puts the year after its last month, quarter or half."""
    if unit in ("week", "day"):
        return When(week=number) if unit == "week" else When(day=number)
    months = {"month": 1, "quarter": 3, "half": 6}[unit]
    if number == 12 // months + 1:
        return When(month=1, months=12)
    return (
        When(month=(number - 1) * months + 1, months=months) if 0 < number * months <= 12 else None
    )


def _run_together(numbers: dict[Cell, str], among: int) -> dict[Cell, When | None]:
    """202403 and 20241 are a month and a quarter if most are so. One 20241 has a footnote."""
    for unit, pattern in _RUN_TOGETHER.items():
        found = {
            cell: parts for cell, text in numbers.items() if (parts := pattern.fullmatch(text))
        }
        if len(found) > among / 2:
            return {
                cell: together(
                    [When(int(its["year"]), day=int(its.groupdict().get("day") or 0) or None), part]
                )
                for cell, its in found.items()
                if (part := _numbered(unit, int(its["part"])))
            }
    plain = {cell: re.sub(r"(?<=^\d)\D", "", text) for cell, text in numbers.items()}
    return {
        c: When(int(t[:4])) for c, t in plain.items() if re.fullmatch(rf"{_YEAR}\d?|1\d{{3}}", t)
    }


def _dates(written: list[Cell], among: int) -> dict[Cell, When | None]:
    """A column has one order of day and month: that which all its dates allow."""
    parts = {
        cell: (int(found[1]), int(found[2]), _full_year(int(found[3])))
        for cell in written
        if (found := _EITHER_ORDER.fullmatch(folded(str(cell))))
    }
    day_first = {cell: _day(year, month, day) for cell, (day, month, year) in parts.items()}
    month_first = {cell: _day(year, month, day) for cell, (month, day, year) in parts.items()}

    def sense(order: dict[Cell, When | None]) -> tuple[int, bool]:
        firsts = len(order) > 2 and all(when and when.day == 1 for when in order.values())
        return sum(map(bool, order.values())), firsts

    if day_first != month_first and sense(day_first) == sense(month_first):
        if len(parts) <= among / 2:
            return {cell: when for cell, when in day_first.items() if when == month_first[cell]}
        cell = min(str(cell) for cell in parts if day_first[cell] != month_first[cell])
        raise UnclearDates(Message("ambiguous_date", date=cell))
    return max(day_first, month_first, key=sense)


def _day(year: int, month: int, day: int) -> When | None:
    with suppress(ValueError):
        return When(date(year, month, day).year, month, 1, day)
    return None


def _full_year(year: int) -> int:
    return year if year > 99 else year + (2000 if year < _CENTURY_TURNS else 1900)


def _in_words(cell: str) -> When | None:
    """By its shape: "Jan to Mar 1971" is MMY, and "الربع الأول 2023" is QNY."""
    text = _TIME_OF_DAY.sub("", folded(cells.label_in(re.sub(r"(?<=[a-z])(?=\d)", " ", cell))))
    shape, numbers = _shape_of(text) if len(text) <= 50 else ("", [])
    if shape == "N" and re.fullmatch(r"m ?\d\d?|[iv]+", text):
        return _numbered("month" if text[0] == "m" else "quarter", numbers[0])
    ending, fiscal = "E" in shape or shape[:2] == "AM", "F" in shape
    shape = re.sub("[AEF]", "", shape)
    if lettered := re.search("[QHW]", shape):
        return _lettered(lettered[0], shape.replace(lettered[0], "", 1), numbers)
    return _unlettered(shape, numbers, text, ending, fiscal)


def _shape_of(text: str) -> tuple[str, list[int]]:
    """Y is a year, N a small number and M a month. The other letters are the vocabulary's."""
    words = [Token(word, 0, 0) for word in re.findall(r"\d+|[^\W\d_]+", folded(text))]
    shape, numbers, at = "", [], 0
    while at < len(words):
        word, month = words[at].word, _MONTHS.at(words, at)
        if month:
            letter, number = "M", int(month.sense)
        elif word.isdecimal():
            letter = "N" if len(word) <= 2 else "Y" if re.fullmatch(_YEAR, word) else "?"
            number = int(word)
        elif (ordinal := senses("ordinals").at(words[at : at + 1], 0)) or word in _ROMAN:
            letter, number = "N", int(ordinal.sense) if ordinal else _ROMAN[word]
        else:
            is_flag = shape[-1:] == "Y" and at == len(words) - 1 and len(word) == 1
            passed = is_flag or cells.speaks_of_projections(word)
            letter, number = "_" if passed else meanings("periods").get(word, "?"), 0
        shape += letter.strip("_")
        numbers += [number] * (letter in "YNM")
        at = month.last if month else at + 1
    return ("", []) if "?" in shape else (shape, numbers)


def _lettered(letter: str, shape: str, numbers: list[int]) -> When | None:
    """A quarter, a half or a week, in any order with its year."""
    year = numbers.pop(shape.index("Y")) if "Y" in shape else None
    shape = shape.replace("Y", "", 1)
    if not year and shape in ("NN", "MN"):
        year, shape = (
            _full_year(numbers.pop(0 if numbers[0] > 4 and shape == "NN" else 1)),
            shape[0],
        )
    if letter == "Q" and shape == "M":
        return _ending(year, numbers[0], 3)
    unit = {"Q": "quarter", "H": "half", "W": "week"}[letter]
    part = _numbered(unit, numbers[0]) if shape == "N" else None
    return part and part._replace(year=year)


def _unlettered(shape: str, n: list[int], text: str, ending: bool, fiscal: bool) -> When | None:
    match shape:
        case "Y" | "N" if fiscal:
            return When(_full_year(n[0]), fiscal="named")
        case "Y":
            return When(n[0])
        case "YY" if abs(n[0] - n[1]) == 1:
            return When(min(n), fiscal="first")
        # 2011-12 is left as a month here, and its neighbours decide.
        case "YN" if (n[1] - n[0]) % 100 == 1 and (fiscal or "/" in text or not 0 < n[1] <= 12):
            return When(n[0], fiscal="first")
        case "YN" | "NY" if re.fullmatch(r"[\d\Wm]+", text) and min(n) <= 12 + ("m" in text):
            part = _numbered("month", min(n))
            return part and part._replace(year=max(n))
        case "M":
            return When(month=n[0], months=1)
        case "MY" | "MN" | "YM" | "NM":
            year, month = n[::-1] if shape[0] == "M" else n
            return _ending(_full_year(year), month, 12 if ending else 1)
        case "NLMY":
            return _ending(n[2], n[1], n[0])
        case "MM" | "MMY" | "MMN" | "YMM" | "MYMY" | "YNYN":
            if shape == "YNYN":
                shape = "YMYM"
            first, last = (n[at] for at, letter in enumerate(shape) if letter == "M")
            years = [_full_year(n[at]) for at, letter in enumerate(shape) if letter != "M"]
            between = 12 * (years[-1] - years[0]) if len(years) > 1 else 12 * (first > last)
            return _ending(years[-1] if years else None, last, between + last - first + 1)
        case "YNN" | "YMN":
            return _day(*n)
        case "NMY" | "NMN":
            return _day(_full_year(n[2]), n[1], n[0])
        case "MNY":
            return _day(n[2], n[0], n[1])
    return None


def _ending(year: int | None, month: int, months: int) -> When | None:
    back, first = divmod(month - months, 12)
    if months not in (1, 3, 6, 12) or month > 12 or (back and not year):
        return None
    return When(year and year + back, first + 1, months)
