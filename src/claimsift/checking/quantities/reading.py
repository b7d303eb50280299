"""Reading the quantities in a text."""

from bisect import bisect
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

from claimsift.checking.quantities.figures import DIRECTIONS, FROM, TO, Figure, figures_in
from claimsift.checking.quantities.periods import Period, periods_in
from claimsift.checking.quantities.quantity import Quantity, Role
from claimsift.languages import NUMBERS, WRITING
from claimsift.languages.terms import terms
from claimsift.languages.tokens import Found, Token, phrases, tokens_of

WORDS_AROUND = 8

_BEFORE_CHANGE = phrases(NUMBERS.before_change)
_STOPS = frozenset(WRITING.stops + WRITING.semicolons)


@lru_cache(maxsize=10_000)
def quantities_in(text: str, said: str | None = None) -> tuple[Quantity, ...]:
    """`said` is the date that gives "last year" a meaning."""
    tokens = tokens_of(text)
    periods = periods_in(tokens, said)
    figures = figures_in(tokens, periods)
    return tuple(
        replace(
            _directed(tokens, figure),
            counted=_terms_around(text, tokens, figure),
            periods=its,
        )
        for figure, its in zip(figures, _periods_of(figures, periods, tokens), strict=True)
    )


def equivalents(quantities: Sequence[Quantity]) -> list[Quantity]:
    """What they also say: doubling is a rise of 100%, and so is going from 4 to 8."""
    derived = []
    for start, end in pairwise(quantities):
        if {start.role, end.role} == {"from", "to"} and start.unit == end.unit:
            span = replace(end, start=start.start, periods=(*start.periods, *end.periods))
            old, new = (start.value, end.value) if end.role == "to" else (end.value, start.value)
            way = 1 if new > old else -1
            change = replace(span, role="change", direction=way, hedge="about")
            unit = "points" if end.unit == "percent" else end.unit
            derived.append(replace(change, value=abs(new - old), unit=unit))
            if old > 0:
                derived.append(replace(change, value=new / old, step=0.01, unit="times"))
    for each in (*quantities, *tuple(derived)):
        if each.unit == "times":
            change = replace(each, role="change", direction=1 if each.value > 1 else -1)
            derived.append(replace(change, value=100 * abs(each.value - 1), unit="percent", step=1))
        elif each.unit == "percent" and each.role == "change":
            ratio = 1 + each.direction * each.value / 100
            derived.append(replace(each, value=ratio, unit="times", step=0.01))
    return derived


def direction_of(text: str) -> int:
    """Up or down, if it speaks of one of them only."""
    ways = {found.sense for found in DIRECTIONS.within(tokens_of(text))}
    return ("up" in ways) - ("down" in ways)


def _directed(tokens: Sequence[Token], figure: Figure) -> Quantity:
    quantity, first, last = figure.quantity, figure.first, figure.last
    quantity = replace(quantity, start=tokens[first].start, end=tokens[last - 1].end)
    if quantity.unit == "times":
        return quantity
    clause = _clause(tokens, figure)
    earlier = DIRECTIONS.within(tokens[clause.start : first])
    following, led = DIRECTIONS.at(tokens, last), _BEFORE_CHANGE.before(tokens, first)
    nearest = earlier[-1] if earlier else None
    way = nearest
    role: Role = "level"
    if FROM.before(tokens, first) and (nearest or TO.within(tokens[last : clause.stop])):
        role = "from"
    elif TO.before(tokens, first) and (nearest or FROM.within(tokens[clause.start : clause.stop])):
        role = "to"
    elif following and not (led and nearest):
        role, way = "change", following
    elif nearest and (led or clause.start + nearest.last == first):
        role = "change"
    direction = 0 if role == "level" or not way else 1 if way.sense == "up" else -1
    return replace(quantity, role=role, direction=direction)


def _clause(tokens: Sequence[Token], figure: Figure) -> range:
    """The words near it in its own sentence."""
    start, stop = figure.first, figure.last
    while start > max(figure.first - WORDS_AROUND, 0) and tokens[start - 1].word not in _STOPS:
        start -= 1
    while stop < min(figure.last + WORDS_AROUND, len(tokens)) and tokens[stop].word not in _STOPS:
        stop += 1
    return range(start, stop)


def _terms_around(text: str, tokens: Sequence[Token], figure: Figure) -> frozenset[str]:
    clause = _clause(tokens, figure)
    before = text[tokens[clause.start].start : tokens[figure.first].start]
    after = text[tokens[figure.last - 1].end : tokens[clause.stop - 1].end]
    return frozenset(term for term in terms(f"{before} {after}") if not term[0].isdecimal())


def _periods_of(
    figures: list[Figure], periods: list[Found[Period]], tokens: Sequence[Token]
) -> list[tuple[Period, ...]]:
    """As many of each go together in order. Otherwise a figure has those of its sentence."""
    if len(figures) == len(periods):
        return [(period.sense,) for period in periods]
    stops = [place for place, token in enumerate(tokens) if token.word in _STOPS]
    return [
        tuple(p.sense for p in periods if bisect(stops, p.first) == bisect(stops, figure.first))
        for figure in figures
    ]
