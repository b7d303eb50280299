"""The details in which two texts that look alike may differ."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from claimsift.checking.quantities.periods import Period, are_apart, periods_in
from claimsift.checking.quantities.quantity import Quantity
from claimsift.checking.quantities.reading import direction_of, equivalents, quantities_in
from claimsift.checking.who_and_where import places_differ
from claimsift.languages import GRAMMAR
from claimsift.languages.rules import either
from claimsift.languages.terms import folded_set, folded_words
from claimsift.languages.tokens import tokens_of

DIFFERENCES = ("figures", "dates", "negation", "direction", "places")
OF_THE_SETTING = ("dates", "places")

_NEGATIONS = folded_set(GRAMMAR.negations)
_NOT_DENYING = re.compile(either(GRAMMAR.not_denying))


class Details(NamedTuple):
    quantities: Sequence[Quantity]
    implied: Sequence[Quantity]
    """Those, and the other ways of putting them."""
    periods: Sequence[Period]
    direction: int
    negated: bool

    def forms_of(self, quantity: Quantity) -> list[Quantity]:
        return [q for q in self.implied if (q.start, q.end) == (quantity.start, quantity.end)]

    def unmatched_in(self, other: "Details") -> list[Quantity]:
        """Its quantities that the other text does not have."""
        return [
            quantity
            for quantity in self.quantities
            if not any(
                form.agrees_with(theirs) or theirs.agrees_with(form)
                for form in self.forms_of(quantity)
                for theirs in other.implied
            )
        ]


def differences(
    first: str, second: str, first_said: str | None = None, second_said: str | None = None
) -> tuple[str, ...]:
    """A figure or date differs when each text has one that the other lacks."""
    a, b = details(first, first_said), details(second, second_said)
    found = {
        "figures": bool(a.unmatched_in(b) and b.unmatched_in(a)),
        "dates": are_apart(a.periods, b.periods),
        "negation": a.negated != b.negated,
        "direction": a.direction * b.direction < 0,
        "places": places_differ(first, second),
    }
    return tuple(filter(found.get, DIFFERENCES))


@lru_cache(maxsize=10_000)
def details(text: str, said: str | None = None) -> Details:
    words = folded_words(_NOT_DENYING.sub(" ", text.lower()))
    quantities = quantities_in(text, said)
    return Details(
        quantities=quantities,
        implied=(*quantities, *equivalents(quantities)),
        periods=[found.sense for found in periods_in(tokens_of(text), said)],
        direction=direction_of(text),
        negated=any(word in _NEGATIONS or word.endswith("n't") for word in words),
    )
