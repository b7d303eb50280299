"""What a series has to be about, for each of a claim's assertions."""

from collections import Counter
from typing import NamedTuple

from claimsift.checking.statistics.completing import completed
from claimsift.checking.statistics.grading import query_of
from claimsift.checking.statistics.subjects import ECONOMY, GDP, GROWTH, Basis
from claimsift.claims.concepts import concepts_in, kinds, technical
from claimsift.claims.places import places_in
from claimsift.claims.statements import Statement, Utterance
from claimsift.languages.places import WORLD, key_of
from claimsift.languages.terms import folded
from claimsift.reading.statistics.units import PER, base_of
from claimsift.records.assertions import Assertion, Quantity

MOST_TOPICS = 4


class Topic(NamedTuple):
    """One assertion, with what a series has to be about."""

    assertion: Assertion
    said: Utterance
    named: frozenset[str]
    basis: Basis
    per: int | None = None
    """The N of "per N"."""
    has_a_twin: bool = False
    """The sentence gives another figure for it, so one of them counts something else."""

    @property
    def query(self) -> str:
        return query_of(self.assertion.topic, self.said.text)

    @property
    def words(self) -> str:
        return self.said.text[self.assertion.start : self.assertion.end]

    @property
    def other_places(self) -> frozenset[str]:
        """Those that the sentence names, but for a rival."""
        return places_in(self.said.text) - places_in(self.assertion.parts.against)

    @property
    def home(self) -> str:
        return key_of(self.said.place) if self.said.place else ""


def topics_of(claim: Statement) -> list[Topic]:
    """Return those with a quantity, or else the first thing that it states."""
    counted = [each for each in claim.assertions if each.kind != "other"]
    stated = [each for each in claim.assertions if each.mode in ("stated", "denied")]
    whole = list(completed(counted or stated[:1], claim))
    kept = list(dict.fromkeys(each.topic for each in whole))[:MOST_TOPICS]
    figures = Counter(frame for frame, _ in {(_frame(e), e.figure) for e in whole if e.figure})
    return [
        topic_of(each, claim.said)._replace(has_a_twin=figures[_frame(each)] > 1)
        for each in whole
        if each.topic in kept
    ]


def topic_of(assertion: Assertion, said: Utterance) -> Topic:
    """Return it. Growth alone is the economy's."""
    figure = assertion.figure or Quantity(value=0)
    in_percent = figure.unit == "percent" and assertion.gives_a_level
    named = concepts_in(assertion.topic)
    named |= concepts_in(f"percent {figure.per}") & (kinds("parts") | kinds("forms"))
    if in_percent and GDP in named and len(named & kinds("measures") - {GDP, ECONOMY, GROWTH}):
        named = named - {GDP, ECONOMY} | {"of gdp"}
    named |= {GROWTH} if "pace" in assertion.parts.flags else set()
    named |= {GDP} if named - kinds("forms") - technical() == {GROWTH} else set()
    per = PER.search(folded(f"{figure.per} {assertion.topic} {_after(assertion, said)}"))
    basis: Basis = "per head" if per or "per head" in named else ""
    if "of gdp" in named:
        basis = "of gdp"
    elif in_percent and _is_of_the_world(assertion, said):
        basis = "of the world"
    return Topic(assertion, said, named, basis, base_of(per) if per else None)


def _frame(each: Assertion) -> tuple[object, ...]:
    unit = each.figure and each.figure.unit
    return each.topic, each.gives_a_level, unit, each.place, each.period, each.since


def _after(assertion: Assertion, said: Utterance) -> str:
    """Return the few words after a count, where "for every 100,000 people" may stand."""
    is_a_count = assertion.figure and not assertion.figure.unit
    return " ".join(said.text[assertion.parts.anchor :].split()[:8]) if is_a_count else ""


def _is_of_the_world(assertion: Assertion, said: Utterance) -> bool:
    """Return whether the world follows the figure, and the claim names another place."""
    after = said.text[assertion.parts.anchor : assertion.end]
    is_elsewhere = bool(assertion.place and assertion.place.text and assertion.place.key != WORLD)
    return is_elsewhere and WORLD in places_in(f"{after}, {assertion.topic}")
