"""The value of a number, in digits or in words."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from claimsift.languages import NUMBERS
from claimsift.languages.tokens import Phrases, Token, phrases

_CARDINALS, _SCALES = Phrases(NUMBERS.cardinals), Phrases(NUMBERS.scales)
_SHORT_SCALES, FRACTIONS = Phrases(NUMBERS.short_scales), Phrases(NUMBERS.fractions)
_VAGUE, _AND = phrases(NUMBERS.vague_scales), phrases(NUMBERS.joining_numbers)
_MOST_DIGITS = 24
_DIGITS = re.compile(r"[\d,]*\.?\d+")


class Number(NamedTuple):
    value: float
    step: float
    """The worth of its last written digit."""
    first: int
    last: int
    """The position after its last token."""
    scale: float = 1


def is_digits(token: Token) -> bool:
    return len(token.word) <= _MOST_DIGITS and _DIGITS.fullmatch(token.word) is not None


def number_at(tokens: Sequence[Token], first: int) -> Number | None:
    """Such as "2.5 million", "two hundred and five", "2 lakh crore" or "a million and a half"."""
    total, group, step, scale, position = 0.0, 0.0, 1.0, 1.0, first
    if _VAGUE.at(tokens, first):
        return None
    while position < len(tokens):
        # A part that follows "and" or a hyphen is taken only if it carries the number on.
        linked = position > first and (_AND.at(tokens, position) or tokens[position].word == "-")
        at = min(position + bool(linked), len(tokens) - 1)
        added = position > first and bool(_AND.at(tokens, position) or _opens_with_and(tokens[at]))
        if position > first and not linked and (part := _written_share(tokens, at)):
            group, step, at = group + part, 0.1, at + 2
        elif is_digits(tokens[at]):
            value, its_step = _of_digits(tokens[at].word)
            if position > first and not (added and not group and _goes_under(tokens, at, scale)):
                break
            group, step = value, its_step
        elif cardinal := _CARDINALS.at(tokens, at):
            in_words = position == first or not is_digits(tokens[position - 1])
            if not (in_words and _fits(cardinal.sense, group, total and scale)):
                break
            group, step = group + cardinal.sense, 1
        elif (size := _scale_at(tokens, at, position > first)) and not added:
            if size == 100:
                group, step = (group or 1) * 100, step * 100
            elif size > scale and total:
                total, group, step, scale = (total + group) * size, 0, step * size, scale * size
            else:
                total, group, step, scale = total + (group or 1) * size, 0, step * size, size
        elif (share := _share_at(tokens, at)) and (added or _scales_a_share(tokens, share, first)):
            at = share.last - 1 + (not added and _is_article(tokens, share.last))
            if total and not group:
                total, step = total + share.value * scale, scale / 10
                at += _scale_at(tokens, at + 1, False) == scale  # A million and half the million.
            else:
                group, step = group + share.value, 0.1
        else:
            break
        position = at + 1
    return (
        Number(round(total + group, 9), step, first, position, scale) if position > first else None
    )


def _of_digits(word: str) -> tuple[float, float]:
    whole, comma, rest = word.rpartition(",")
    plain = f"{whole}.{rest}" if comma and len(rest) < 3 else word.replace(",", "")
    return float(plain), 10.0 ** -len(plain.partition(".")[2])


def _written_share(tokens: Sequence[Token], position: int) -> float:
    """Return the half of "7 1/2", or 0."""
    words = [token.word for token in tokens[position - 1 : position + 3]]
    if len(words) < 4 or words[2] != "/" or not all(words[at].isdecimal() for at in (0, 1, 3)):
        return 0
    is_a_share = len(words[1]) == 1 and words[1] < words[3] in ("2", "3", "4")
    return int(words[1]) / int(words[3]) if is_a_share else 0


def _fits(value: float, group: float, scale: float) -> bool:
    """Whether its digits are still free: twenty-five, or five and twenty as Arabic has it."""
    if not group:
        return not scale or value < scale
    tens_after_units = value < 100 and value % 10 == 0 and group % 100 < 10
    return tens_after_units or (group >= 20 and group % (10 if value < 10 else 100) == 0 < value)


def _goes_under(tokens: Sequence[Token], position: int, scale: float) -> bool:
    """As the 200 does in "a million and 200 thousand"."""
    return 0 < _scale_at(tokens, position + 1, True) < scale


def _scale_at(tokens: Sequence[Token], position: int, after_number: bool) -> float:
    short = after_number and is_digits(tokens[position - 1]) and _SHORT_SCALES.at(tokens, position)
    found = _SCALES.at(tokens, position) or short
    return found.sense if found else 0


def _share_at(tokens: Sequence[Token], position: int) -> Number | None:
    found = FRACTIONS.at(tokens, position + _is_article(tokens, position))
    return Number(found.sense, 0.1, position, found.last) if found else None


def _scales_a_share(tokens: Sequence[Token], share: Number, first: int) -> bool:
    """As in "half a million"."""
    after = share.last + _is_article(tokens, share.last)
    return share.first == first and bool(_SCALES.at(tokens, after))


def _is_article(tokens: Sequence[Token], position: int) -> bool:
    return position < len(tokens) and tokens[position].word in NUMBERS.articles


def _opens_with_and(token: Token) -> bool:
    return not token.word.isascii() and token.word[:1] in NUMBERS.joining_numbers
