"""A claim's assertions as a table has to meet them: whole, and each with its measure and place."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from claimsift.checking.statistics.grading import query_of
from claimsift.checking.statistics.subjects import ECONOMY, GDP, GROWTH, Basis
from claimsift.claims.concepts import concepts_in, kinds, technical
from claimsift.claims.offices import home_of, own_term
from claimsift.claims.places import place_of, places_in
from claimsift.claims.statements import Statement, Utterance
from claimsift.languages.places import WORLD, key_of, name_of
from claimsift.languages.statistics import senses
from claimsift.languages.terms import folded
from claimsift.languages.tokens import tokens_of
from claimsift.reading.statistics.units import PER, base_of
from claimsift.records.assertions import Assertion, Place, Quantity

MOST_TOPICS = 4
_RATIO = re.compile(r"\b(1|one)\b(?: ?: ?|[a-z ]{0,30} (?:for every|to every|per|to) )(\d[\d,]+)")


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
    whole = list(_completed(counted or stated[:1], claim))
    kept = list(dict.fromkeys(each.topic for each in whole))[:MOST_TOPICS]
    figures = Counter(_frame(each) for each in whole if each.figure)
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
    per = PER.search(folded(f"{figure.per} {assertion.topic}"))
    basis: Basis = "per head" if per or "per head" in named else ""
    if "of gdp" in named:
        basis = "of gdp"
    elif in_percent and WORLD in places_in(f"{figure.per}, {assertion.topic}"):
        basis = "of the world"
    return Topic(assertion, said, named, basis, base_of(per) if per else None)


def _frame(each: Assertion) -> tuple[object, ...]:
    unit = each.figure and each.figure.unit
    return each.topic, each.gives_a_level, unit, each.place, each.period, each.since


def _completed(assertions: Sequence[Assertion], claim: Statement) -> Iterator[Assertion]:
    """Yield each with what it leaves to the rest of the sentence, or to who is speaking."""
    said, before = claim.said, None
    for each in assertions:
        if before and not each.measure:
            each = replace(each, measure=before.measure, group=each.group or before.group)
        before = each = replace(each, place=_place(each, said))
        yield _as_a_ratio(_in_the_speakers_term(_as_a_run(each, assertions, said), said), said)


def _place(assertion: Assertion, said: Utterance) -> Place | None:
    if assertion.place and (assertion.place.key or assertion.place.text):
        return assertion.place
    named = places_in(said.text) - places_in(assertion.parts.against)
    if len(named) == 1:
        (key,) = named
        return Place(key=key, name=name_of(key, said.language) or key)
    leaders = (assertion.parts.period, assertion.parts.since, said.speaker or "")
    if not (named or assertion.place) and (home := home_of(leaders, said.today)):
        return place_of(name_of(home) or home, None, said.language)
    return assertion.place


def _as_a_run(assertion: Assertion, others: Sequence[Assertion], said: Utterance) -> Assertion:
    """Return "the longest stretch below 4%" as a streak that ranks first."""
    words = said.text[max(assertion.parts.anchor - 45, 0) : assertion.end + 40]
    if assertion.kind not in ("record", "streak") or not senses("runs").within(tokens_of(words)):
        return assertion
    figures = (each.figure for each in (assertion, *others))
    bound = next((f for f in figures if f and f.hedge in ("over", "under")), None)
    if assertion.kind == "streak" and (assertion.since or assertion.period):
        has_a_record = any(each.kind == "record" for each in others)
        if has_a_record or not bound:
            return assertion
    return replace(assertion, kind="streak", figure=bound, rank=1)


def _in_the_speakers_term(assertion: Assertion, said: Utterance) -> Assertion:
    """Return "we have created 7 million jobs" as counted from the start of the speaker's term."""
    is_ours = assertion.actor and assertion.actor == said.speaker
    is_dated = assertion.period or assertion.since or assertion.baseline
    if assertion.kind != "change" or is_dated or not (is_ours and assertion.place):
        return assertion
    return replace(assertion, since=own_term(said.speaker, assertion.place.key, said.today))


def _as_a_ratio(assertion: Assertion, said: Utterance) -> Assertion:
    """Return "one doctor for every 4,000 people" as so many per 100,000."""
    figure, start = assertion.figure, assertion.parts.anchor
    ratio = _RATIO.search(said.text[start : start + 70].lower())
    if not (figure and figure.value == 1 and ratio and assertion.kind == "level"):
        return assertion
    value = 100_000 / float(ratio[2].replace(",", ""))
    turned = replace(figure, value=value, step=value / 100, hedge="about", per="per 100,000")
    return replace(assertion, figure=turned)
