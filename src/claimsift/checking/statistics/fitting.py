"""Whether a measure is the very one that an assertion speaks of."""

from typing import NamedTuple

from claimsift.checking.statistics.subjects import ECONOMY, GDP, GROWTH, OF_GDP, Subject
from claimsift.claims.concepts import concepts_in, kinds, technical
from claimsift.languages.terms import folded
from claimsift.reading.statistics.units import PER, base_of
from claimsift.records.assertions import Assertion

_BASES = {"workforce", "population"}
"""What a share is of, which narrows nothing."""


class Topic(NamedTuple):
    """What a series has to be about."""

    named: frozenset[str]
    words: tuple[str, ...]
    """Its group and its measure, as they were said."""
    per: int | None = None
    """The N of "per N"."""


class Fit(NamedTuple):
    missing: frozenset[str]
    """What the measure has and the claim lacks."""
    narrower: str | None
    """The claim's words that the measure does not account for."""


def topic_of(assertion: Assertion) -> Topic:
    """Return it. Growth alone is the economy's."""
    words = tuple(filter(None, (assertion.group, assertion.measure)))
    basis = assertion.figure.per if assertion.figure else ""
    named = frozenset().union(*map(concepts_in, words))
    of_basis = concepts_in(f"percent {basis}") if basis else named & {OF_GDP}
    named |= of_basis & (kinds("parts") | kinds("forms"))
    if (
        assertion.figure
        and assertion.figure.unit == "percent"
        and GDP in concepts_in(assertion.group or "")
    ):
        named = named - {GDP, ECONOMY} | {OF_GDP}
    named |= {GROWTH} if "pace" in assertion.parts.flags else set()
    named |= {GDP} if named - kinds("forms") - technical() == {GROWTH} else set()
    per = PER.search(folded(" ".join((basis, *words))))
    return Topic(named, words, base_of(per) if per else None)


def fit_of(topic: Topic, subject: Subject) -> Fit | None:
    """Return None if they share no subject. Growth is worked out from a level, and back."""
    named, needed = topic.named, subject.needed - {GROWTH}
    heads = needed - kinds("parts") or needed
    if not (heads and heads <= named) and not (heads & kinds("measures") & named):
        return None
    allowed = subject.needed | subject.allowed | kinds("forms") | technical() | {GROWTH, ECONOMY}
    beyond = named - allowed - _BASES
    narrower = (words for words in topic.words if beyond & concepts_in(words))
    return Fit(needed - named, next(narrower, ", ".join(beyond) or None))
