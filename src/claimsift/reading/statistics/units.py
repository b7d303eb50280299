"""The unit and the scale that a table's words give."""

import re
from functools import lru_cache
from typing import NamedTuple

from claimsift.languages.statistics import senses
from claimsift.languages.terms import folded
from claimsift.languages.tokens import tokens_of

PER = re.compile(
    r"(?:per|for every|لكل) "
    r"(100 ?000|10 ?000|1 ?000|100 الف|100|million|thousand|مايه الف|الف|مليون)\b"
)
_BASES = {"million": 10**6, "مليون": 10**6, "thousand": 1000, "الف": 1000}
_NO_UNITS = re.compile(r"euro (?:area|zone)|\d ?m\b")


class Unit(NamedTuple):
    name: str = ""
    scale: float | None = None


def base_of(per: re.Match[str]) -> int:
    digits = per[1].replace(" ", "")
    return int(digits) if digits.isdecimal() else _BASES.get(digits, 100_000)


@lru_cache(maxsize=10_000)
def unit_in(text: str) -> Unit:
    plain = _NO_UNITS.sub(" ", folded(text.replace("_", " ")))
    if per := PER.search(plain):
        return Unit(f"per {base_of(per):,}")
    tokens = tokens_of(plain)
    units = [found.sense for found in senses("units").within(tokens)]
    if "percent" in units:
        return Unit("%")
    scales = [float(found.sense) for found in senses("scales").within(tokens)]
    return Unit(next(iter(units), ""), max(scales, default=None))
