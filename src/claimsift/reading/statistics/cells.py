"""What one cell holds: a number, a period or a label, without its footnote marks."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from claimsift.languages import TIMES, WRITING
from claimsift.languages.statistics import listed, senses
from claimsift.languages.terms import DIGITS, folded
from claimsift.languages.tokens import Phrases, tokens_of
from claimsift.reading.dates import day_in
from claimsift.reading.statistics.sheets import Cell

_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁽⁾ᵃᵇᶜᵈᵉᵖʳ*†‡"
_NOTE = rf"\s*(?:[{_RAISED}]+|\[[^\]]{{1,20}}\]|\(\s*(?:\d\d?|[a-zA-Z]|\*+)\s*\))"
_NUMBER = re.compile(
    rf"(?P<open>\()?(?P<sign>[-−–+])?[$€£₹]?\s?(?P<digits>\d[\d,.\s'’]*(?<=\d)|[.,]\d+)"
    rf"(?P<power>[eE][-+]?\d{{1,2}})?(?P<minus>-)?\s*(?P<percent>[{WRITING.percent_signs}])?"
    rf"(?(open)\))(?:{_NOTE}|\s+[a-z]{{1,3}}|[bepr])*"
)
_MISSING = re.compile(r"[-–—.…:*xX_\s]*|: ?[a-z]{1,2}|\[[a-z]{1,3}\]|#?n[./]?a\.?|nan|null", re.I)
_COMMA_DECIDES = re.compile(r",(?:\d\d?|\d{4,})$|\.\d{3}[.,]\d|^0,|\s\d{3},")
_POINT_DECIDES = re.compile(r"\.(?:\d\d?|\d{4,})$|,\d{3}[.,]\d|^0\.")
_MARKS = re.compile(
    rf"(?:{_NOTE})+|(?:(?<=[a-z{WRITING.caseless_letters}]{{3}})|(?<=\)))\d\d?(?:\s*,\s*\d\d?)*(?!\S)"
)
_YEAR = r"(?P<year>1[6-9]\d\d|20\d\d|2100)"
_PART = r"(?:q(?P<quarter>[1-4])|m?(?P<month>0?[1-9]|1[0-2]))"
_PERIODS = [
    re.compile(pattern)
    for pattern in (
        rf"(?:yr? ?)?{_YEAR}(?:\.0|\d|\s?[a-zم])?",
        rf"{_YEAR}(?:[-/ :]+|(?=[qm])){_PART}",
        rf"{_PART}[-/ ]+{_YEAR}",
        r"q(?P<quarter>[1-4])|m(?P<month>0?[1-9]|1[0-2])",
    )
]
_FISCAL = re.compile(r"(?:fy ?)?(\d{4}) ?[-–/] ?(\d\d|\d{4})")
_MONTHS = Phrases(TIMES.months)
_SHORT_MONTHS = {name[:3]: int(number) for name, number in TIMES.months if name.isascii()}


class When(NamedTuple):
    """All or part of a period. A year may stand in one cell and its quarter in another."""

    year: int | None = None
    quarter: int | None = None
    month: int | None = None
    day: int | None = None
    fiscal: bool = False


def is_number(cell: Cell) -> bool:
    return isinstance(cell, float) or _parts(cell) is not None


def is_missing(cell: Cell) -> bool:
    return isinstance(cell, str) and _MISSING.fullmatch(cell.strip()) is not None


def is_percent(cell: Cell) -> bool:
    return isinstance(cell, str) and bool((parts := _parts(cell)) and parts["percent"])


def has_decimal_commas(cells: Iterable[Cell]) -> bool:
    """A table has one way of writing numbers. 1,234 alone is taken for thousands."""
    written = (parts["digits"] for c in cells if isinstance(c, str) and (parts := _parts(c)))
    votes = (bool(_COMMA_DECIDES.search(w)) - bool(_POINT_DECIDES.search(w)) for w in written)
    return sum(votes) > 0


def number_in(cell: Cell, decimal_commas: bool) -> float | None:
    if isinstance(cell, float):
        return cell
    if not (parts := _parts(cell)):
        return None
    grouping, decimal = ".," if decimal_commas else ",."
    whole, _, fraction = re.sub(r"[\s'’]", grouping, parts["digits"]).partition(decimal)
    first, *groups = whole.split(grouping)
    if (groups and len(groups[-1]) != 3) or (fraction and not fraction.isdecimal()):
        return None
    value = float(f"{first}{''.join(groups)}.{fraction}0{parts['power'] or ''}")
    negative = parts["open"] or parts["minus"] or (parts["sign"] or "+") != "+"
    return -value if negative else value


@lru_cache(maxsize=1000)
def _parts(cell: str) -> re.Match[str] | None:
    plain = cell.translate(DIGITS).strip(" \t\u00a0\u200e\u200f\u061c")
    return _NUMBER.fullmatch(plain) if len(plain) < 40 else None


@lru_cache(maxsize=10_000)
def label_in(cell: Cell) -> str:
    text = f"{cell:g}" if isinstance(cell, float) else cell
    return " ".join(_MARKS.sub("", text).split())


@lru_cache(maxsize=10_000)
def is_one_of(cell: Cell, kind: str) -> bool:
    """Whether it is all of a heading that the vocabulary lists under this kind."""
    return "_".join(re.findall(r"[^\W_]+", folded(label_in(cell)))) in listed("table", kind)


@lru_cache(maxsize=50_000)
def when_in(cell: Cell) -> When | None:
    text = folded(label_in(cell)).strip("() ")
    if not text or len(text) > 30:
        return None
    if fiscal := _FISCAL.fullmatch(text):
        first, second = sorted((int(fiscal[1]), int(fiscal[2])), reverse=len(fiscal[2]) == 2)
        # 2011-12 is left as a month here, and its neighbours decide.
        if (second - first) % 100 == 1 and not ("-" in text and 0 < second <= 12):
            return When(first, fiscal=True)
    for pattern in _PERIODS:
        if found := pattern.fullmatch(text):
            return When(**{k: int(v) for k, v in found.groupdict().items() if v})  # type: ignore[arg-type]
    if day := day_in(text):
        year, month, number = map(int, day.split("-"))
        return When(year, None, month, number)
    return _in_words(text)


def _in_words(text: str) -> When | None:
    """Such as "2024 JAN", "March" or "الربع الأول 2023"."""
    tokens, when, place = [t for t in tokens_of(text) if t.word.isalnum()], When(), 0
    quarterly = any(token.word in listed("times", "quarter") for token in tokens)
    while place < len(tokens):
        word, found = tokens[place].word, _MONTHS.at(tokens, place)
        if (found or word in _SHORT_MONTHS) and not when.month:
            when = when._replace(month=int(found.sense) if found else _SHORT_MONTHS[word])
        elif quarterly and (found := senses("ordinals").at(tokens, place)):  # type: ignore[assignment]
            when = when._replace(quarter=int(found.sense))
        elif re.fullmatch(_YEAR, word) and not when.year:
            when = when._replace(year=int(word))
        elif word not in listed("table", "periods") and word not in TIMES.before_dates:
            return None
        place = found.last if found else place + 1
    return when if any(when) else None
