"""A text with who said it, when and where, and turning its Parts into Assertions."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from claimsift.claims.concepts import concepts_in
from claimsift.claims.figures import hedged, ordinal_of, quantity_of
from claimsift.claims.offices import term_in
from claimsift.claims.periods import day_of, names_a_month_alone, period_of
from claimsift.claims.places import place_of, places_in
from claimsift.languages.places import WORLD, key_of
from claimsift.languages.statistics import senses
from claimsift.languages.terms import is_first_person
from claimsift.languages.tokens import tokens_of
from claimsift.records.assertions import Assertion, Parts, Period, Place
from claimsift.records.spans import Span, month_of


class Utterance(NamedTuple):
    text: str
    language: str = "en"
    speaker: str | None = None
    date: str | None = None
    place: str | None = None
    """What "we" and "this country" mean."""
    context: str = ""
    """The sentence before it, or its title."""

    @property
    def today(self) -> Span | None:
        day = day_of(self.date)
        return month_of(day) if day else None


class Statement(NamedTuple):
    """An utterance that has been read."""

    said: Utterance
    assertions: tuple[Assertion, ...]


def merged(assertions: Sequence[Assertion]) -> tuple[Assertion, ...]:
    """Join a verb of multiplying with its count, which Arabic puts after the subject."""
    found: list[Assertion] = []
    for each in assertions:
        if found and _is_the_count_of(found[-1], each):
            found[-1] = replace(found[-1], figure=each.figure, end=max(found[-1].end, each.end))
        else:
            found.append(each)
    return tuple(found)


def _is_the_count_of(verb: Assertion, count: Assertion) -> bool:
    same = ("mode", "measure", "group", "place", "period", "since")
    multiples = all(each.figure and each.figure.unit == "times" for each in (verb, count))
    return multiples and all(getattr(verb, part) == getattr(count, part) for part in same)


def resolved(parts: Parts, said: Utterance) -> Assertion:
    """Return the assertion with the numbers, dates and places that its words stand for."""
    place, is_rank = _place(parts, said), "rank" in parts.flags
    period = _period(parts.period, said, place, said.today, parts.mode == "promised")
    baseline = quantity_of(parts.baseline, parts.figure) if parts.kind == "level" else None
    figure = hedged(quantity_of(parts.figure), said.text[: parts.anchor], "reached" in parts.flags)
    return Assertion(
        start=parts.start,
        end=parts.end,
        mode=parts.mode,
        kind="change" if baseline and parts.direction else parts.kind,
        measure=_measure(parts, said.text),
        group=parts.group or None,
        actor=_actor(parts, said),
        place=place,
        period=period,
        since=_since(parts, said, place, period),
        figure=None if is_rank else figure,
        baseline=baseline,
        direction=parts.direction,
        against=place_of(parts.against, said.place, said.language, True) if parts.against else None,
        rank=_rank(parts, said.text) if is_rank or parts.kind == "record" else None,
        parts=parts,
    )


def _measure(parts: Parts, text: str) -> str | None:
    """Return it with a "rate of" or "number of" that leads it, which tables tell apart."""
    starts = [text.find(words, parts.start) for words in (parts.measure, parts.group) if words]
    before = text[: max(min(starts, default=0), 0)].split()
    lead = " ".join(before[-2:] if before[-1:] == ["of"] else before[-1:])
    is_form = parts.measure and concepts_in(lead) in ({"rate"}, {"number"})
    return f"{lead} {parts.measure}" if is_form else parts.measure or None


def _actor(parts: Parts, said: Utterance) -> str | None:
    """Return the speaker for "I", "we" and "my government"."""
    if not parts.actor:
        return None
    owner = said.text[: max(said.text.find(parts.actor, parts.start), 0)].split()[-1:]
    is_office = owner and senses("offices").within(tokens_of(parts.actor))
    ours = is_first_person(parts.actor) or (is_office and is_first_person(owner[0]))
    return said.speaker if ours and said.speaker else parts.actor


def _place(parts: Parts, said: Utterance) -> Place | None:
    """Return the place that it names, or else the speaker's, unless the talk is of another."""
    if parts.place:
        return place_of(parts.place, said.place, said.language)
    if not said.place:
        return None
    home = key_of(said.place)
    own = ", ".join((parts.group, parts.against, parts.measure, parts.figure, parts.baseline))
    others = places_in(f"{said.context} {said.text}") - places_in(own) - {home, WORLD}
    is_clear = not others or is_first_person(said.text)
    return Place(key=home, name=said.place) if is_clear else Place(key=None)


def _since(
    parts: Parts, said: Utterance, place: Place | None, period: Period | None
) -> Period | None:
    """In "from March to June 2020" the start takes its year from the end. A "record" is ever."""
    if parts.kind == "record" and not parts.since and period_of(parts.predicate).kind == "ever":
        return period_of(parts.predicate)
    end = period.span if period and names_a_month_alone(parts.since) else None
    return _period(parts.since, said, place, Span(end.first, 1) if end else said.today)


def _period(
    words: str, said: Utterance, place: Place | None, today: Span | None, ahead: bool = False
) -> Period | None:
    if not words:
        return None
    period = period_of(words, today, ahead)
    if period.kind in ("unknown", "length"):
        homes = filter(None, (said.place and key_of(said.place), place.key if place else None))
        terms = (term_in(words, said.speaker, home, said.today) for home in [*homes] or [""])
        return next(filter(None, terms), period)
    # "Under Obama, in 2015" is all of 2015.
    stretches = (period_of(each, today, ahead) for each in words.split(", "))
    whole = (each for each in stretches if each.span == period.span and each.part != "some")
    return replace(next(whole, period), text=words) if period.span else period


def _rank(parts: Parts, text: str) -> int | None:
    """Return None for "one of the highest"."""
    if parts.figure and "rank" in parts.flags:
        return ordinal_of(parts.figure)
    before = tokens_of(text[: parts.anchor])[-4 if parts.predicate.isascii() else -1 :]
    if senses("among").within(before):
        return None
    return int(found[-1].sense) if (found := senses("ordinals").within(before[-2:])) else 1
