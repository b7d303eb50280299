"""In what form a table gives its measure: as growth, in real terms, per head or as a share."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from claimsift.claims.concepts import concepts_in, kinds, technical
from claimsift.records.statistics import Measure

GDP, ECONOMY, GROWTH, PRICES, DEFICIT = "gdp", "economy", "growth", "prices", "deficit"
REAL, NOMINAL, RATE, NUMBER, SHARE = "real", "nominal", "rate", "number", "share"

Basis = Literal["", "per head", "of gdp", "of the world", "share"]
"""What a total is divided by. "Per head" includes per 1,000 people, and "share" is any other."""

_BRACKETS = re.compile(r"\(.*?\)")


class Subject(NamedTuple):
    name: str
    named: frozenset[str]
    """The concepts in its own name, and in its table's title if it leans on that."""
    mentioned: frozenset[str]
    """Those anywhere in either."""
    unit: str
    basis: Basis

    @property
    def is_growth(self) -> bool:
        return GROWTH in self.named and self.unit == "%"

    @property
    def is_rate(self) -> bool:
        return self.unit == "%" or self.unit.startswith("per")

    @property
    def is_gdp(self) -> bool:
        return GDP in self.named and self.basis != "of gdp"

    @property
    def is_real(self) -> bool:
        return REAL in self.mentioned or (self.is_growth and NOMINAL not in self.mentioned)


@lru_cache(maxsize=10_000)
def subject_of(measure: Measure) -> Subject:
    """A heading such as "Women" leans on its title. One such as "Robbery" stands alone."""
    own, general = (telling(words) for words in (measure.name, measure.title))
    alone = bool(own - kinds("parts") - {GROWTH}) or (bool(own) and not general)
    named = concepts_in(measure.name) | (frozenset() if alone else concepts_in(measure.title))
    whole = measure.label if measure.name[:1] in "(" else f"{measure.title} – {measure.name}"
    mentioned, unit = concepts_in(measure.described), measure.unit
    if not (unit or measure.scale) and GROWTH in named and measure.kind == "rate":
        unit = "%"
    basis: Basis = "of gdp" if "of gdp" in mentioned else "share" if unit == "%" else ""
    if "per head" in named or unit.startswith("per"):
        basis = "per head"
    elif GROWTH in named and basis == "share":
        basis = ""
    return Subject(measure.name if alone else whole.strip(" –"), named, mentioned, unit, basis)


def telling(name: str) -> frozenset[str]:
    """Return the concepts outside brackets that tell a measure from others."""
    return concepts_in(_BRACKETS.sub(" ", name)) - kinds("forms") - technical() - {ECONOMY}
