"""Whether a measure is a stock, a flow, a rate or an index, from its table alone."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import cast

from claimsift.languages.statistics import meanings, spellings
from claimsift.languages.terms import terms
from claimsift.languages.tokens import Phrases, Token
from claimsift.reading.statistics.cells import spelling_of
from claimsift.records.statistics import YEARLY, Measure, MeasureKind, Series

_ANNUALISING = {"US", "CA", "JP", "MX", ""}
"""Where national accounts come at annual rates, and a table that names no place."""
_BASE_YEAR = re.compile(r"= ?100\b")
_PRICE_OR_PACE = re.compile(
    r"annuali[sz]ed|\bper (?:hour|day|week|month|year|gallon|lit|dozen|barrel|kwh|ton|pound)"
)
_PARTS_OF_A_YEAR = {"quarter": 4, "month": 12}
_ROUNDING = 0.01
_YEARS_COMPARED = 40


def stated_kind(word: str) -> MeasureKind | None:
    """Return the kind for an agency's own term, such as STOCK."""
    kind = meanings("table").get(spelling_of(word))
    return cast(MeasureKind, kind) if kind in ("stock", "flow", "rate", "index") else None


def kind_of(measure: Measure, series: Sequence[Series]) -> MeasureKind | None:
    """How the table's own years come from their parts counts for more than its words do."""
    by_words = kind_by_words(measure)
    if by_words not in ("rate", "index") and (ways := Counter(_ways_of_combining(series))):
        way, count = ways.most_common(1)[0]
        if way and count > ways.total() / 2:
            return "flow" if way == "sum" else "rate" if by_words == "flow" else "stock"
    within_years = any(each.frequency not in YEARLY for each in series)
    annualised = measure.unit.startswith("per") or (
        "often annualised" in _senses(f"{measure.title} {measure.name}", often=True)
        and {each.place_key for each in series} <= _ANNUALISING
    )
    return None if by_words == "flow" and within_years and annualised else by_words


def kind_by_words(measure: Measure) -> MeasureKind | None:
    """None where its words speak of both a stock and a flow, or of neither."""
    if measure.unit == "%":
        return "rate"
    for text in (measure.name, measure.title):
        said = _senses(text)
        if "index" in said or _BASE_YEAR.search(text):
            return "index"
        # So many per 100,000 people may be a month's, which add up.
        is_rate = "rate" in said and not measure.unit.startswith("per")
        if is_rate or _PRICE_OR_PACE.search(text.lower()):
            return "rate"
        if "unclear" in said:
            return None
        sure = {each.removeprefix("surely ") for each in said if each.startswith("surely")}
        if kinds := sure or said & {"stock", "flow"}:
            return cast(MeasureKind, kinds.pop()) if len(kinds) == 1 else None
    return None


def _senses(text: str, often: bool = False) -> set[str]:
    # What a figure is divided by says nothing of its kind, and nor does the year of its prices.
    words = terms(re.sub(r"\b(?:per|by)\b[^(),:]*|\d{4} prices", " ", text.replace("_", " ")))
    return {found.sense for found in _words(often).within([Token(word, 0, 0) for word in words])}


@cache
def _words(often: bool) -> Phrases[str]:
    return Phrases(
        ("_".join(terms(phrase.replace("_", " "))), key)
        for phrase, key in spellings("kinds")
        if (key == "often annualised") == often
    )


def _ways_of_combining(series: Sequence[Series]) -> Iterator[str | None]:
    """For each year that the table gives both whole and in parts."""
    whole = {each.place_key: each for each in series if each.frequency == "year"}
    for each in series:
        if (count := _PARTS_OF_A_YEAR.get(each.frequency)) and each.place_key in whole:
            parts = defaultdict(list)
            for point in each.points:
                parts[point.period[:4]].append(point.value)
            for year in whole[each.place_key].points[-_YEARS_COMPARED:]:
                if len(its := parts[year.period]) == count and year.value:
                    ways = {"sum": sum(its), "mean": sum(its) / count, "last": its[-1]}
                    close = (
                        w for w in ways if math.isclose(ways[w], year.value, rel_tol=_ROUNDING)
                    )
                    yield next(close, None)
