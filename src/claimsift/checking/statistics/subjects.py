"""What a table's measure is about."""

import re
from functools import lru_cache
from typing import NamedTuple

from claimsift.claims.concepts import concepts_in, kinds, technical
from claimsift.records.statistics import Measure

GDP, ECONOMY, GROWTH, PRICES = "gdp", "economy", "growth", "prices"
REAL, NOMINAL, RATE, NUMBER, SHARE = "real", "nominal", "rate", "number", "share"
OF_GDP = "of gdp"

_BRACKETS = re.compile(r"\(.*?\)")
_BREAKDOWN = re.compile(r"\s(?:by|حسب|بحسب|وفق)\s.*")
_AGES = re.compile(
    r"(?:\bage[ds]? |\by)?(?<![\d.,$-])(\d\d?)(?: ?(?:-|–|to|t) ?(\d\d))?\b"
    r"(?: ?\+| y(?:ea)?rs?\b| (?:and|or) over)?",
    re.IGNORECASE,
)
_OF_THE_POPULATION = re.compile(r"(?:%|percent\w*) of (?:the )?(?:total )?population\)", re.I)


class Subject(NamedTuple):
    """Of a measure. A word that the vocabulary lacks stands for itself, by its stem."""

    needed: frozenset[str]
    """A claim has to name all of these."""
    allowed: frozenset[str]
    """It may also name these."""
    name: str


@lru_cache(maxsize=10_000)
def subject_of(measure: Measure) -> Subject:
    """A heading such as "Women" leans on its title. One such as "Robbery" stands alone."""
    own, own_asides = _telling(measure.name)
    general, general_asides = _telling(_BREAKDOWN.sub("", measure.title))
    alone = bool(own - kinds("parts") - {GROWTH}) or (bool(own) and not general)
    needed = own | (general & kinds("parts") if alone else general)
    allowed = (
        own | own_asides | general_asides | (general - kinds("measures") if alone else general)
    )
    if alone and own.isdisjoint(kinds("measures")):
        allowed |= general
    allowed |= {"per head"} if measure.unit.startswith("per") else set()
    if measure.scale or (measure.unit not in ("", "%")):
        # "Millions of dollars at an annual rate" are no growth.
        needed, allowed = needed - {GROWTH}, allowed - {GROWTH}
    if "unemployment" in needed and _OF_THE_POPULATION.search(measure.name):
        needed.add("population")
    whole = measure.label if measure.name[:1] in "(" else f"{measure.title} – {measure.name}"
    name = measure.name if alone else whole.strip(" –")
    return Subject(frozenset(needed), frozenset(allowed), name)


def _telling(name: str) -> tuple[set[str], set[str]]:
    """What says which measure it is, and the rest. In brackets only a narrowing does."""
    outside, inside = (
        concepts_in(_BRACKETS.sub(" ", name)),
        concepts_in(" ".join(_BRACKETS.findall(name))),
    )
    narrowing = inside & (kinds("parts") | {GROWTH}) | _ages(name)
    telling = (outside - kinds("forms") - technical() - {ECONOMY}) | narrowing
    return {*telling}, {*(outside | inside) - telling}


def _ages(name: str) -> set[str]:
    """Any ages but those of all adults narrow a measure, and no claim's word names most."""
    stated = [each for each in _AGES.finditer(name) if each[2] or each[0] != each[1]]
    ranges = {(int(each[1]), int(each[2] or 99)) for each in stated}
    return {
        "youth" if first in (15, 16) and last in (24, 25) else f"ages {first} to {last}"
        for first, last in ranges
        if first < last and not (first in (15, 16) and last >= 64)
    }
