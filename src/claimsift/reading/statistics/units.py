"""The unit and the scale that a table's words give."""

import math
import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from claimsift.languages.statistics import listed, senses
from claimsift.languages.terms import folded
from claimsift.languages.tokens import Token, tokens_of

PER = re.compile(
    r"(?:per|for every|لكل) "
    r"(100 ?000|10 ?000|1 ?000|100 الف|100|million|thousand|مايه الف|الف|مليون)\b"
)
_BASES = {"million": 10**6, "مليون": 10**6, "thousand": 1000, "الف": 1000}
_NO_UNITS = re.compile(r"euro (?:area|zone)|\d ?m\b|\bm ?[0-4]\b|\bm[ /-]+(?:o[ -]+)?m\b")
_SHORT = r"(?:m|mn|bn|tn)\b"
_MONEY = r"(?:[$€£]|\b(?:USD|EUR|GBP))"
_SHORT_SCALE = re.compile(
    rf"(?P<meant>{_MONEY} ?(?i:{_SHORT})|\b(?i:{_SHORT}) ?{_MONEY}|(?:\(|, |\bin ){_SHORT}(?![.]))"
    rf"|\b(?i:{_SHORT})"
)
"""Away from a currency or a bracket, these are initials or states."""
_TIMES = re.compile(r"(?:^|[(\[,] ?|\bin |\bx ?|× ?)(10{1,2}|1(?: ?000)+)(?=$|[ )\]s])(?! ?\d)")
"""As in "(x 1,000)" and "100 million yuan"."""


class Unit(NamedTuple):
    name: str = ""
    scale: float | None = None


def base_of(per: re.Match[str]) -> int:
    digits = per[1].replace(" ", "")
    return int(digits) if digits.isdecimal() else _BASES.get(digits, 100_000)


@lru_cache(maxsize=10_000)
def unit_in(text: str, is_unit: bool = False) -> Unit:
    """With `is_unit`, the text is known to be one, as a cell under "Unit" is."""
    text = re.sub(r"(?<=per 100)k", "000", text.replace("_", " "))
    plain = folded(text if is_unit else _SHORT_SCALE.sub(r"\g<meant>", text))
    plain = _NO_UNITS.sub(" ", plain)
    if per := PER.search(plain):
        return Unit(f"per {base_of(per):,}")
    tokens = tokens_of(plain)
    units = [found.sense for found in senses("units").within(tokens)]
    if "percent" in units:
        return Unit("%")
    return Unit(next(iter(units), ""), _scale(plain, tokens))


def _scale(text: str, tokens: Sequence[Token]) -> float | None:
    """That of "cities over 1 million" is none, and that of "thousand million" is their product."""
    if text.strip("() ") in listed("table", "single_units"):
        return 1
    runs: list[list[float]] = []
    times, end = _TIMES.search(text), -1
    for sense, first, last in senses("scales").within(tokens):
        number = tokens[first - 1] if first and tokens[first - 1].word[0].isdigit() else None
        if first == end:
            runs[-1].append(float(sense))
        elif times and number and number.end == times.end(1) and sense != "1000":
            runs.append([float(times[1].replace(" ", "")), float(sense)])
        elif not number or re.fullmatch(r"(?:19|20)\d\d", number.word):
            runs.append([float(sense)])
        else:
            continue
        end = last
    if not runs and times and len(digits := times[1].replace(" ", "")) > 3:
        return float(digits)
    return max(map(math.prod, runs), default=None)
