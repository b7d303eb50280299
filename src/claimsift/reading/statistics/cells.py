"""What one cell holds: a number or a label, without its footnote marks."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from claimsift.languages import WRITING
from claimsift.languages.statistics import listed, meanings
from claimsift.languages.terms import DIGITS, folded

Cell = str | float
"""A workbook's numbers stay numbers, so that no decimal comma is looked for in them."""

_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁽⁾ᵃᵇᶜᵈᵉᶠᵖʳ*†‡"
_NOTE = (
    rf"\s*(?:[{_RAISED}]+|\[(?:(?i:notes?|yr)[^\]]{{0,15}}|[\d, ]{{1,9}}(?<!000)|[a-zA-Z]{{1,2}})\]"
    r"|\(\s*(?:\d\d?|[a-zA-Z]|\*+)\s*\))"
)
# Not "bn", "k" or "m": a cell with a scale is better left unread than read as a thousandth.
_FLAG = (
    r"\s*(?!bn|feb|sep|dec)(?:[bcdefnprsuz]{1,4}|[BCDEFPR])\b"
    r"|\s*[(\[](?i:est|pro|fore|prel|rev)[a-z.]{0,9}[)\]]"
)
_NUMBER = re.compile(
    r"(?!\(\d\)$)(?P<open>\()?(?P<sign>[-−–+])?[$€£₹]?\s?"
    r"(?P<digits>\d[\d,.\s'’]*(?<=\d)|[.,]\d+)(?P<power>[eE][-+]?\d{1,2})?(?P<minus>-)?\s*"
    rf"(?P<percent>[{WRITING.percent_signs}])?(?(open)\))(?:{_NOTE}|{_FLAG})*+"
)
_PLAIN = re.compile(r"-?[0-9]{1,30}(?:\.[0-9]+)?")
_MISSING = re.compile(
    r"[-–—.…:*xX_\s]*|(?::|\.\.) ?[a-z@]{1,3}|[\[(][a-z]{1,3}[\])]|#?n[./]?[adp]\.?|nan|null|none"
    r"|no data|#[a-z/0]+[!?]",
    re.IGNORECASE,
)
_COMMA_DECIDES = re.compile(r",(?:\d\d?|\d{4,})$|\.\d{3}[.,]\d|^(?:0|\d{4,}),|[ ']\d{3},", re.M)
_POINT_DECIDES = re.compile(r"\.(?:\d\d?|\d{4,})$|,\d{3}[.,]\d|^(?:0|\d{4,})\.", re.MULTILINE)
_THREE_DIGITS = re.compile(r"^\d{3}$", re.MULTILINE)
_MARKS = re.compile(
    rf"(?:{_NOTE})+|(?:(?<=[a-z{WRITING.caseless_letters}]{{3}})|(?<=\)))\d\d?(?:\s*,\s*\d\d?)*(?!\S)"
)
_FORECAST_FLAG = re.compile(r"\b(?:[bde]{0,3}f[pu]{0,2}|F|BE)\b|ᶠ")
_WORD = re.compile(r"[^\W_]+")


Figure = tuple[float, bool, bool]
"""A value, whether it has a per cent sign, and whether it is flagged as a forecast."""


class Notation(NamedTuple):
    """A table has one way of writing numbers."""

    decimal_commas: bool
    doubted: str = ""
    """A cell that could be read the other way, if none of the others settles it."""


def is_number(cell: Cell) -> bool:
    return isinstance(cell, float) or bool(_PLAIN.fullmatch(cell) or _parts(cell))


def is_missing(cell: Cell) -> bool:
    return isinstance(cell, str) and _MISSING.fullmatch(cell) is not None


def digits_in(cell: Cell) -> str:
    """Return a number as it is written, without its flags, or "" unless it is a bare one."""
    if isinstance(cell, float):
        return label_in(cell) if cell >= 0 else ""
    parts = _parts(cell)
    bare = parts and not (parts.start("digits") or parts["minus"] or parts["percent"])
    return parts["digits"] if parts and bare else ""


def notation_of(cells: Iterable[Cell], semicolons: bool) -> Notation:
    """1,234 alone is thousands. Between semicolons it is a decimal, unless 987 stands near it."""
    texts = [cell for cell in cells if isinstance(cell, str)]
    if not semicolons and not re.search(r"[,٫٬]|\.\d{3}\.", "\n".join(texts)):
        return Notation(False)
    written = "\n".join(parts["digits"] for text in texts if (parts := _parts(text)))
    votes = len(_COMMA_DECIDES.findall(written)) - len(_POINT_DECIDES.findall(written))
    if votes or not semicolons or not (doubted := re.search(r"\d+([.,])\d+", written)):
        return Notation(votes > 0)
    return Notation((doubted[1] == ",") != bool(_THREE_DIGITS.search(written)), doubted[0])


def figure_in(cell: Cell, decimal_commas: bool) -> Figure | None:
    if isinstance(cell, float) or (not decimal_commas and _PLAIN.fullmatch(cell)):
        return float(cell), False, False
    if not (parts := _parts(cell)):
        return None
    grouping, decimal = ".," if decimal_commas else ",."
    whole, _, fraction = re.sub(r"[\s'’]", grouping, parts["digits"]).partition(decimal)
    first, *groups = whole.split(grouping)
    if (groups and len(groups[-1]) != 3) or (fraction and not fraction.isdecimal()):
        return None
    value = float(f"{first}{''.join(groups)}.{fraction}0{parts['power'] or ''}")
    negative = parts["open"] or parts["minus"] or (parts["sign"] or "+") != "+"
    return -value if negative else value, bool(parts["percent"]), flags_forecast(cell)


@lru_cache(maxsize=1000)
def flags_forecast(cell: Cell) -> bool:
    """Whether a flag, or what follows a figure, is "f", India's "BE" or such a word."""
    flags = re.sub(r"\d", " ", str(cell))
    return bool(_FORECAST_FLAG.search(flags)) or speaks_of_projections(flags)


@lru_cache(maxsize=10_000)
def speaks_of_projections(cell: Cell) -> bool:
    return not listed("table", "projections").isdisjoint(_WORD.findall(folded(str(cell))))


@lru_cache(maxsize=1000)
def _parts(cell: str) -> re.Match[str] | None:
    plain = cell.translate(DIGITS).strip(" \t\u00a0\u200e\u200f\u061c")
    return _NUMBER.fullmatch(plain) if len(plain) < 40 else None


@lru_cache(maxsize=10_000)
def label_in(cell: Cell) -> str:
    text = f"{cell:.15g}" if isinstance(cell, float) else cell
    return " ".join(_MARKS.sub("", text).split())


@lru_cache(maxsize=10_000)
def spelling_of(cell: Cell) -> str:
    """Return its words as the vocabulary writes a phrase."""
    return "_".join(_WORD.findall(folded(label_in(cell))))


def key_in(cell: Cell) -> str | None:
    """Return what the vocabulary says that a row which opens with this cell tells."""
    return meanings("keys").get(spelling_of(cell))


def is_total(cell: Cell) -> bool:
    return spelling_of(cell) in listed("table", "totals")


@lru_cache(maxsize=10_000)
def purpose_of(heading: Cell) -> str | None:
    """Return what the vocabulary says that a column with this heading is for."""
    spelling = spelling_of(heading)
    bare = re.sub(r"_(?:names?|labels?)$", "", spelling)
    if re.search(r"(?:^|_)(?:year|quarter|month|day|line)_number$|^notes?_", spelling):
        return "code" if spelling.endswith("_number") else "nothing"
    ending = spelling.rpartition("_")[2] if not re.search(r"%|to.date", str(heading), re.I) else ""
    return meanings("columns").get(bare) or meanings("column_endings").get(ending)
