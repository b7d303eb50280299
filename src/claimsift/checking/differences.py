"""The details in which two claims that look alike may differ: figures, dates and negation."""

import re
from functools import lru_cache
from typing import NamedTuple

from claimsift.languages import GRAMMAR, NUMBERS
from claimsift.languages.rules import either
from claimsift.languages.terms import DIGITS, folded, folded_set, folded_words

_NUMBERS, _SCALES, _SHORT_SCALES, _MULTIPLES, _MONTHS = (
    {folded(word): value for word, value in values}
    for values in (
        *(NUMBERS.cardinals, NUMBERS.scales, NUMBERS.short_scales),
        *(NUMBERS.multiples, NUMBERS.months),
    )
)
_NEGATIONS, _BEFORE_DATES = folded_set(GRAMMAR.negations), folded_set(NUMBERS.before_dates)
_NOT_DENYING = re.compile(either(GRAMMAR.not_denying))
_YEAR = re.compile(r"(?<![$€£\d,.])\b(?:1[89]|20)\d\d\b(?![,.]\d)")


class Details(NamedTuple):
    figures: set[float]
    years: set[int]
    months: set[float]
    negated: bool


def differences(first: str, second: str) -> tuple[str, ...]:
    """A figure or date differs when each text has one that the other lacks."""
    a, b = details(first), details(second)
    found = {
        "figures": bool(a.figures - b.figures and b.figures - a.figures),
        "dates": bool(a.years - b.years and b.years - a.years)
        or bool(a.months - b.months and b.months - a.months),
        "negation": a.negated != b.negated,
    }
    return tuple(name for name, differs in found.items() if differs)


@lru_cache(maxsize=10_000)
def details(text: str) -> Details:
    words = folded_words(_NOT_DENYING.sub(" ", text.lower()))
    # Folding drops the comma that tells 2,000 from the year 2000.
    years = {int(year) for year in _YEAR.findall(text.translate(DIGITS))}
    months = {
        _MONTHS[word]
        for before, word, after in zip(["", *words], words, [*words[1:], ""], strict=False)
        if word in _MONTHS
        and (
            word not in NUMBERS.months_that_are_words
            or before in _BEFORE_DATES
            or after.isdecimal()
        )
    }
    negated = any(word in _NEGATIONS or word.endswith("n't") for word in words)
    multiples = {_MULTIPLES[word] for word in words if word in _MULTIPLES}
    return Details((_figures(words) - years) | multiples, years, months, negated)


def _figures(words: list[str]) -> set[float]:
    """The value of each run of number words, so that "2.5 million" equals "2,500,000"."""
    figures: set[float] = set()
    total, part, previous = 0.0, 0.0, ""
    for word in [*words, ""]:
        if word[1:] in _NUMBERS and word[0] in NUMBERS.joined_to_numbers:
            word = word[1:]
        digits = word[:1].isdecimal()
        scale = _SCALES.get(word) or (previous[:1].isdecimal() and _SHORT_SCALES.get(word))
        if scale == 100:
            part = (part or 1) * 100
        elif scale:
            total, part = total + (part or 1) * scale, 0
        elif word in _NUMBERS and not previous[:1].isdecimal():
            part += _NUMBERS[word]
        elif word not in NUMBERS.joining_numbers or previous not in _SCALES:
            # "One" alone is more often a pronoun than a figure.
            if previous[:1].isdecimal() or total + part > 1:
                figures.add(round(total + part, 6))
            total, part = 0, float(word) if digits else _NUMBERS.get(word, 0)
        previous = word
    return figures
