"""Finding the figures in a text, each with its unit and hedge."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from claimsift.checking.quantities.numbers import FRACTIONS, Number, is_digits, number_at
from claimsift.checking.quantities.periods import Period
from claimsift.checking.quantities.quantity import Quantity
from claimsift.languages import NUMBERS, TIMES
from claimsift.languages.tokens import Found, Phrases, Token, phrases

UNITS, _SIGNS = Phrases(NUMBERS.units), Phrases(NUMBERS.currency_signs)
HEDGES, _HEDGES_AFTER = Phrases(NUMBERS.hedges), Phrases(NUMBERS.hedges_after)
_MULTIPLES, _AFTER_SHARES = Phrases(NUMBERS.multiples), phrases(NUMBERS.after_shares)
FROM, TO = phrases(NUMBERS.starting_at), phrases(NUMBERS.ending_at)
_BETWEEN, _AND = phrases(NUMBERS.ranging_from), phrases(NUMBERS.joining_numbers)
_MINUS, _OUT_OF = phrases(NUMBERS.minus), phrases(NUMBERS.out_of)
DIRECTIONS, _BY = Phrases(NUMBERS.directions), phrases(NUMBERS.before_shares)
_DASHES = ("-", "−", "–")


class Figure(NamedTuple):
    """A quantity with the places of its tokens."""

    quantity: Quantity
    first: int
    last: int
    scale: float = 1


def figures_in(tokens: Sequence[Token], periods: list[Found[Period]]) -> list[Figure]:
    return _linked(tokens, list(_figures(tokens, periods)))


def _figures(tokens: Sequence[Token], periods: list[Found[Period]]) -> Iterator[Figure]:
    dated = {place for period in periods for place in range(period.first, period.last)}
    place = 0
    while place < len(tokens):
        figure = None if place in dated else _figure_at(tokens, place, dated)
        if figure:
            yield _hedged(tokens, figure)
        place = figure.last if figure else place + 1


def _figure_at(tokens: Sequence[Token], place: int, dated: set[int]) -> Figure | None:
    if multiple := _MULTIPLES.at(tokens, place):
        # In "تضاعف ثلاث مرات" the number says how often.
        ahead = (number_at(tokens, at) for at in range(multiple.last, multiple.last + 4))
        if any(n and (unit := UNITS.at(tokens, n.last)) and unit.sense == "times" for n in ahead):
            return None
        return Figure(_times(multiple.sense), place, multiple.last)
    number = number_at(tokens, place)
    if share := _share(tokens, place, number):
        return share
    if not number or _is_part_of_a_name(tokens, number):
        return None
    sign, unit = (
        _SIGNS.before(tokens, place),
        UNITS.at(tokens, number.last + _hyphen(tokens, number)),
    )
    in_words = not is_digits(tokens[place])
    # "One" alone is more often a pronoun than a figure.
    if in_words and number.value <= 1 and not unit:
        return None
    first, last = sign.first if sign else place, unit.last if unit else number.last
    quantity = Quantity(value=number.value, step=number.step)
    if measure := sign or unit:
        quantity = replace(quantity, unit=measure.sense)
    if quantity.unit == "times":
        quantity = _times(number.value)
    if _MINUS.before(tokens, first) or (_is_minus(tokens, first) and first - 1 not in dated):
        quantity, first = replace(quantity, value=-quantity.value), first - 1
    return Figure(quantity, first, last, number.scale)


def _times(value: float) -> Quantity:
    way = 1 if value > 1 else -1
    return Quantity(
        value=value, step=0.1, unit="times", role="change", direction=way, hedge="about"
    )


def _share(tokens: Sequence[Token], place: int, number: Number | None) -> Figure | None:
    """ "Two thirds of", "half of" or "one in five"."""
    value, last = 0.0, place
    if (
        part := FRACTIONS.at(tokens, number.last + _hyphen(tokens, number) if number else place)
    ) and _is_a_share(tokens, place, part):
        ordinal = not number and _is_ordinal(tokens, part)
        value, last = 0 if ordinal else (number.value if number else 1) * part.sense, part.last
    elif number and (out_of := _OUT_OF.at(tokens, number.last)):
        whole = number_at(tokens, out_of.last) if out_of.last < len(tokens) else None
        if whole and number.value < whole.value <= 100 and not UNITS.at(tokens, whole.last):
            value, last = number.value / whole.value, whole.last
    share = Quantity(value=round(100 * value), unit="percent", hedge="about")
    return Figure(share, place, last) if 0 < value < 1 else None


def _is_a_share(tokens: Sequence[Token], first: int, part: Found[float]) -> bool:
    """In English "a third" is one before "of", after "by" or beside a rise or a fall."""
    lead = first - (first > 0 and tokens[first - 1].word in NUMBERS.articles)
    lead = hedge.first if (hedge := HEDGES.before(tokens, lead)) else lead
    moved = DIRECTIONS.at(tokens, part.last) or DIRECTIONS.before(tokens, lead)
    led = lead < first and _BY.before(tokens, lead)
    bare = lead == first and part.first > first and _BY.before(tokens, first)
    said = _AFTER_SHARES.at(tokens, part.last) or ((lead < first or part.first > first) and moved)
    return bool(said or led or bare or not tokens[part.first].word.isascii())


def _is_ordinal(tokens: Sequence[Token], part: Found[float]) -> bool:
    """As in "the first half of" and "الربع الأول"."""
    around = tokens[max(part.first - 1, 0) : part.last + 1]
    is_one = around[0].word in NUMBERS.articles
    return not is_one and any(token.word in TIMES.parts_of_periods for token in around)


def _is_part_of_a_name(tokens: Sequence[Token], number: Number) -> bool:
    """COVID-19, G20, the 74th, 9/11 and 10:30 are no quantities."""

    def joined(left: int) -> bool:
        return 0 <= left < len(tokens) - 1 and tokens[left].end == tokens[left + 1].start

    def is_latin(place: int) -> bool:
        return tokens[place].word.isascii() and tokens[place].word.isalpha()

    first, last = number.first, number.last
    if not is_digits(tokens[first]) or _SIGNS.before(tokens, first):
        return False
    if joined(first - 1):
        linked = joined(first - 2) and tokens[first - 1].word
        if is_latin(first - 1) or (linked == "-" and is_latin(first - 2)):
            return True
        if linked in ("/", ":") and is_digits(tokens[first - 2]):
            return True
    if joined(last - 1) and not UNITS.at(tokens, last):
        divided = joined(last) and tokens[last].word in "/:" and is_digits(tokens[last + 1])
        return divided or tokens[last].word in (*TIMES.after_days, "s", "g", "d")
    return False


def _is_minus(tokens: Sequence[Token], place: int) -> bool:
    """A dash that touches the number and not what comes before."""
    if not place or tokens[place - 1].word not in _DASHES:
        return False
    free = (
        place < 2
        or tokens[place - 2].end < tokens[place - 1].start
        or tokens[place - 2].word == "("
    )
    return free and tokens[place - 1].end == tokens[place].start


def _hyphen(tokens: Sequence[Token], number: Number) -> bool:
    return number.last < len(tokens) and tokens[number.last].word == "-"


def _hedged(tokens: Sequence[Token], figure: Figure) -> Figure:
    article = figure.first > 0 and tokens[figure.first - 1].word in NUMBERS.articles
    first = figure.first - (article and not is_digits(tokens[figure.first]))
    before, after = HEDGES.before(tokens, first), _HEDGES_AFTER.at(tokens, figure.last)
    hedge = before or after
    return figure._replace(
        quantity=replace(figure.quantity, hedge=hedge.sense) if hedge else figure.quantity,
        first=before.first if before else first,
        last=after.last if after and not before else figure.last,
    )


def _linked(tokens: Sequence[Token], figures: list[Figure]) -> list[Figure]:
    """Ranges become one figure. In "from 9 to 6 percent" the first takes the second's unit."""
    linked: list[Figure] = []
    for figure in figures:
        earlier = linked[-1] if linked and linked[-1].last + 1 == figure.first else None
        link = tokens[figure.first - 1].word in _DASHES or TO.before(tokens, figure.first)
        between = earlier and _BETWEEN.before(tokens, earlier.first)
        if earlier and (link or (between and _AND.before(tokens, figure.first))):
            low, high = earlier.quantity, figure.quantity
            scale = figure.scale if earlier.scale == 1 and low.value < 1000 else 1
            unit = low.unit or high.unit
            low = replace(low, value=low.value * scale, step=low.step * scale, unit=unit)
            if not FROM.before(tokens, earlier.first) and low.value < high.value:
                linked[-1] = Figure(replace(low, highest=high.value), earlier.first, figure.last)
                continue
            linked[-1] = earlier._replace(quantity=low)
            figure = figure._replace(quantity=replace(high, unit=high.unit or unit))
        linked.append(figure)
    return linked
