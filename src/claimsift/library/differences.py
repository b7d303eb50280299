"""The details in which two claims that look alike may differ: figures, dates and negation."""

import re
from typing import NamedTuple

from claimsift.library.terms import DIGITS, folded, folded_words


def _valued(spellings: str, values: list[int]) -> dict[str, int]:
    """Spellings of one value are joined by a slash."""
    pairs = zip(folded(spellings).split(), values, strict=True)
    return {word: value for words, value in pairs for word in words.split("/")}


_NUMBERS = _valued(
    """one/واحد/أحد two/اثنان/اثنين/اثنا/اثني three/ثلاث/ثلاثة four/أربع/أربعة five/خمس/خمسة
    six/ست/ستة seven/سبع/سبعة eight/ثماني/ثمانية nine/تسع/تسعة ten/عشر/عشرة eleven twelve thirteen
    fourteen fifteen sixteen seventeen eighteen nineteen twenty/عشرون/عشرين thirty/ثلاثون/ثلاثين
    forty/أربعون/أربعين fifty/خمسون/خمسين sixty/ستون/ستين seventy/سبعون/سبعين
    eighty/ثمانون/ثمانين ninety/تسعون/تسعين مئتان/مئتين/مائتين ثلاثمئة/ثلاثمائة أربعمئة/أربعمائة
    خمسمئة/خمسمائة ستمئة/ستمائة سبعمئة/سبعمائة ثمانمئة/ثمانمائة تسعمئة/تسعمائة ألفان/ألفين
    مليونان/مليونين/مليوني ملياران/مليارين/ملياري""",
    [*range(1, 20), *range(20, 100, 10), *range(200, 1000, 100), 2000, 2 * 10**6, 2 * 10**9],
)
_SCALES = _valued(
    """hundred/مئة/مائة thousand/ألف/ألفا/آلاف million/مليون/مليونا/ملايين
    billion/مليار/مليارا/مليارات/بليون trillion/تريليون/تريليونات""",
    [100, 10**3, 10**6, 10**9, 10**12],
)
_MULTIPLES = {
    **_valued("double/doubled/doubling/twice/تضاعف/تضاعفت triple/tripled/tripling", [2, 3]),
    **{"quadrupled": 4, "halved": 0.5},
}
_SHORT_SCALES = {"k": 10**3, "m": 10**6, "b": 10**9, "bn": 10**9, "tn": 10**12}
_MONTHS = _valued(
    """january/يناير february/فبراير/شباط march/مارس/آذار april/أبريل/نيسان may/مايو/أيار
    june/يونيو/حزيران july/يوليو/تموز august/أغسطس september/سبتمبر/أيلول october/أكتوبر
    november/نوفمبر december/ديسمبر""",
    list(range(1, 13)),
)
_NEGATIONS = frozenset(
    folded_words(
        """not no never none nobody nothing neither cannot
        لا لم لن ليس ليست لسنا لست ولا ولم ولن وليس فلا فلم فلن"""
    )
)
_NOT_DENYING = re.compile(r"^\W*no\s*,|\bnot (?:only|just)\b|\bor not\b|\bno\. ?\d|\bno doubt\b")
_YEAR = re.compile(r"(?<![$€£\d,.])\b(?:1[89]|20)\d\d\b(?![,.]\d)")
_YEAR_AFTER = frozenset(folded_words("in since by from until of year عام سنة العام منذ في"))


class Details(NamedTuple):
    figures: set[float]
    years: set[int]
    months: set[int]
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


def details(text: str) -> Details:
    words = folded_words(_NOT_DENYING.sub(" ", text.lower()))
    # Folding drops the comma that tells 2,000 from the year 2000.
    years = {int(year) for year in _YEAR.findall(text.translate(DIGITS))}
    months = {
        _MONTHS[word]
        for before, word, after in zip(["", *words], words, [*words[1:], ""], strict=False)
        if word in _MONTHS
        and (word not in ("may", "march") or before in _YEAR_AFTER or after.isdecimal())
    }
    negated = any(word in _NEGATIONS or word.endswith("n't") for word in words)
    multiples = {_MULTIPLES[word] for word in words if word in _MULTIPLES}
    return Details((_figures(words) - years) | multiples, years, months, negated)


def _figures(words: list[str]) -> set[float]:
    """The value of each run of number words, so that "2.5 million" equals "2,500,000"."""
    figures: set[float] = set()
    total, part, previous = 0.0, 0.0, ""
    for word in [*words, ""]:
        if word[1:] in _NUMBERS and word[0] in "وب":
            word = word[1:]
        digits = word[:1].isdecimal()
        scale = _SCALES.get(word) or (previous[:1].isdecimal() and _SHORT_SCALES.get(word))
        if scale == 100:
            part = (part or 1) * 100
        elif scale:
            total, part = total + (part or 1) * scale, 0
        elif word in _NUMBERS and not previous[:1].isdecimal():
            part += _NUMBERS[word]
        elif word != "and" or previous not in _SCALES:
            # "One" alone is more often a pronoun than a figure.
            if previous[:1].isdecimal() or total + part > 1:
                figures.add(round(total + part, 6))
            total, part = 0, float(word) if digits else _NUMBERS.get(word, 0)
        previous = word
    return figures
