"""Turning the words of a figure into a Quantity."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from claimsift.claims.numbers import FRACTIONS, Number, number_at
from claimsift.languages import NUMBERS
from claimsift.languages.statistics import senses
from claimsift.languages.tokens import Found, Phrases, Token, phrases, tokens_of
from claimsift.records.assertions import Quantity

_UNITS, _SIGNS = Phrases(NUMBERS.units), Phrases(NUMBERS.currency_signs)
_HEDGES: Phrases[Any] = Phrases(NUMBERS.hedges)
_MULTIPLES, _MINUS = Phrases(NUMBERS.multiples), phrases(NUMBERS.minus)
_OUT_OF, _RANGING = phrases(NUMBERS.out_of), phrases(NUMBERS.ranging)
_SPACED = re.compile(r"(?<![\d.,])\d{1,3}(?:\s\d{3})+(?!\d)")
_DASHES = ("-", "−", "–")


@lru_cache(maxsize=10_000)
def quantity_of(words: str, like: str = "") -> Quantity | None:
    """Return the figure in some words, or None for one as vague as "millions".

    It borrows a missing unit and scale from `like`, as 2 does in "from 2 to 3 million".
    """
    tokens = tokens_of(_SPACED.sub(lambda found: re.sub(r"\s", ",", found[0]), words))
    found = _amount(tokens, tokens_of(like)) or _multiple(tokens)
    if not found:
        return None
    quantity, first, last = found
    before, after = _HEDGES.within(tokens[:first]), _HEDGES.at(tokens, last)
    hedge = before[-1] if before else after
    rest = tokens[after.last if after else last :]
    return replace(
        quantity,
        hedge=hedge.sense if hedge else quantity.hedge,
        per=words[rest[0].start :].strip(" ,.-()") if rest else "",
        text=words,
    )


def hedged(figure: Quantity | None, before: str, reached: bool) -> Quantity | None:
    """Return it with the hedge that ends the words before it, as "topped" does.

    An Arabic verb comes before its subject, so with `reached` it may be further off.
    """
    if not figure or figure.hedge:
        return figure
    tokens = tokens_of(before[-80:])
    further = _HEDGES.within(tokens) if reached and not before.isascii() else []
    hedge = _HEDGES.before(tokens, len(tokens)) or next(reversed(further), None)
    return replace(figure, hedge=hedge.sense) if hedge else figure


def ordinal_of(words: str) -> int | None:
    """Return the position in "48th", "second" or "number one". "Top ten" has none."""
    tokens = tokens_of(words)
    if named := senses("ordinals").within(tokens):
        tens = _first_number(tokens[: named[0].first])
        return int(named[0].sense) + (int(tens.value) if tens and tens.value % 10 == 0 else 0)
    number = _first_number(tokens)
    return int(number.value) if number and not senses("among").within(tokens) else None


def _amount(tokens: Sequence[Token], like: Sequence[Token]) -> Found[Quantity] | None:
    number = _first_number(tokens)
    if (share := _share(tokens, number)) or not number:
        return share
    unit, last = _unit(tokens, number)
    other, highest = _first_number(like), None
    ranges = _RANGING.at(tokens, last) or (last < len(tokens) and tokens[last].word in _DASHES)
    if ranges and (upper := _first_number(tokens, last + 1)) and upper.first <= last + 2:
        other, like, highest, last = upper, tokens, upper.value, _unit(tokens, upper)[1]
    scale = other.scale if other and number.scale == 1 and number.value < 1000 else 1
    if other and number.value * scale > 50 * other.value:
        scale = 1
    value = number.value * scale * (-1 if _is_negative(tokens, number.first) else 1)
    unit = unit or (_unit(like, other)[0] if other else "")
    quantity = Quantity(value=value, step=number.step * scale, unit=unit)
    if highest is not None:
        quantity = replace(quantity, value=min(value, highest), highest=max(value, highest))
    return Found(_times(value) if unit == "times" else quantity, number.first, last)


def _first_number(tokens: Sequence[Token], start: int = 0) -> Number | None:
    return next(filter(None, (number_at(tokens, at) for at in range(start, len(tokens)))), None)


def _unit(tokens: Sequence[Token], number: Number) -> tuple[str, int]:
    """Return the unit before or after a number, and the position after both."""
    hyphen = number.last < len(tokens) and tokens[number.last].word == "-"
    after = _UNITS.at(tokens, number.last + hyphen)
    found = _SIGNS.before(tokens, number.first) or after or _UNITS.before(tokens, number.first)
    return found.sense if found else "", after.last if after else number.last


def _multiple(tokens: Sequence[Token]) -> Found[Quantity] | None:
    found = next(iter(_MULTIPLES.within(tokens)), None)
    if not found or any(token.word == "-" for token in tokens[found.last :]):  # Double-digit.
        return None
    return Found(_times(found.sense), found.first, found.last)


def _times(value: float) -> Quantity:
    return Quantity(value=value, step=0.1, unit="times", hedge="about")


def _share(tokens: Sequence[Token], number: Number | None) -> Found[Quantity] | None:
    """Return "two thirds", "half" or "one in five" in per cent."""
    part = next(iter(FRACTIONS.within(tokens)), None)
    out_of = number and _OUT_OF.at(tokens, number.last)
    whole = out_of and number_at(tokens, out_of.last)
    if number and whole and number.value < whole.value <= 100:
        value, first, last = number.value / whole.value, number.first, whole.last
    elif part and not number and not _MULTIPLES.within(tokens):
        value, first, last = part
    elif part and number and 0 <= part.first - number.last <= 1 and number.value < 10:
        value, first, last = number.value * part.sense, number.first, part.last
    else:
        return None
    return Found(Quantity(value=round(100 * value), unit="percent", hedge="about"), first, last)


def _is_negative(tokens: Sequence[Token], first: int) -> bool:
    first = sign.first if (sign := _SIGNS.before(tokens, first)) else first
    dash = first > 0 and tokens[first - 1].word in _DASHES
    return bool(_MINUS.before(tokens, first)) or (
        dash and tokens[first - 1].end == tokens[first].start
    )
