"""What an assertion leaves to the rest of its sentence, or to who is speaking."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from claimsift.claims.offices import home_of, own_term
from claimsift.claims.periods import period_of
from claimsift.claims.places import place_of, places_in
from claimsift.claims.statements import Statement, Utterance
from claimsift.languages.places import name_of
from claimsift.languages.statistics import senses
from claimsift.languages.terms import terms
from claimsift.languages.tokens import tokens_of
from claimsift.records.assertions import Assertion, Place

_RATIO = re.compile(r"\b(1|one)\b(?: ?: ?|[a-z ]{0,30} (?:for every|to every|per|to) )(\d[\d,]+)")
_YEAR = re.compile(r"\b(?:19|20)\d\d\b")
_EVERY = re.compile(r"\b(?:every|each|per|كل) (\w+)")
_RANGE_END = re.compile(r" (?:to|and|إلى|و) ?(\d{4}(?:-\d\d)?)\b")
_YEAR_AFTER = re.compile(r"[^\d,.;]{0,40}\b(?:in|عام) (\d{4})\b")


def completed(assertions: Sequence[Assertion], claim: Statement) -> Iterator[Assertion]:
    """Yield each with its measure, place and times, as far as they can be told."""
    said, before = claim.said, None
    for each in assertions:
        if before and _is_its_base(before, each, said):
            continue
        if before and not each.measure:
            each = replace(each, measure=before.measure, group=each.group or before.group)
        before = each = replace(each, place=_place(each, said))
        if each.kind == "streak" and senses("means").within(tokens_of(each.topic)) and each.figure:
            each = replace(each, kind="average")
        each = _as_a_record_of(_as_a_run(_with_its_dates(each, said), assertions, said), assertions)
        yield _as_a_ratio(_by_the_day(_in_the_speakers_term(each, said), said), said)


def _place(assertion: Assertion, said: Utterance) -> Place | None:
    if assertion.place and (assertion.place.key or assertion.place.text):
        return assertion.place
    # At home, a place that is named only afterwards is more often a cause than the subject.
    named = places_in(said.text[: assertion.end] if said.place else said.text)
    named -= places_in(assertion.parts.against)
    if len(named) == 1:
        (key,) = named
        return Place(key=key, name=name_of(key, said.language) or key.title())
    leaders = (assertion.parts.period, assertion.parts.since, said.speaker or "")
    if not (named or assertion.place) and (home := home_of(leaders, said.today)):
        return place_of(name_of(home) or home, None, said.language)
    return assertion.place


def _with_its_dates(assertion: Assertion, said: Utterance) -> Assertion:
    """Return it with the times that the reader cut short, split in two or marked by mistake."""
    period, since = assertion.period, assertion.since
    if period and period.kind == "unknown" and len(period.text) < 4 and not terms(period.text):
        period = None
    years = _YEAR.findall(said.text[: assertion.parts.anchor])
    if not (period or since) and len(years) == 1:
        period = replace(period_of(years[0]), text="")
    if period and since and since.kind == "unknown":
        whole = period_of(f"{since.text} {period.text}", said.today)
        period, since = (None, whole) if whole.kind == "length" else (period, since)
    after = said.text.partition(since.text)[2] if since else ""
    if since and since.span and not period and (end := _RANGE_END.match(after)):
        period = period_of(end[1])
    elif since and since.kind == "unknown" and (year := _YEAR_AFTER.match(after)):
        since = period_of(year[1])
    return replace(assertion, period=period, since=since)


def _as_a_run(assertion: Assertion, others: Sequence[Assertion], said: Utterance) -> Assertion:
    """Return "the longest stretch below 4%" as a streak that ranks first."""
    if assertion.kind not in ("record", "streak"):
        return assertion
    bounded = (e for e in (assertion, *others) if e.figure and e.figure.hedge in ("over", "under"))
    bound = next(bounded, None)
    record = next((each for each in (assertion, *others) if each.kind == "record"), assertion)
    words = said.text[max(assertion.parts.anchor - 45, 0) : assertion.end + 40]
    is_a_run = senses("runs").within(tokens_of(words)) or (bound and bound.kind == "streak")
    has_a_length = assertion.period or assertion.since not in (None, record.since)
    is_plain = has_a_length or (record is assertion and assertion.since)
    if not is_a_run or (assertion.kind == "streak" and is_plain):
        return assertion
    figure = bound.figure if bound else None
    parts = bound.parts if bound else assertion.parts
    return replace(assertion, kind="streak", figure=figure, since=record.since, rank=1, parts=parts)


def _as_a_record_of(assertion: Assertion, others: Sequence[Assertion]) -> Assertion:
    """In "15 million new jobs, a record" it is the change that is one, and not the level."""
    alike = (each for each in others if each.topic == assertion.topic)
    of_a_change = any(e.kind in ("change", "streak") and not e.baseline for e in alike)
    if assertion.kind != "record" or not of_a_change or "pace" in assertion.parts.flags:
        return assertion
    return replace(assertion, rank=None)


def _in_the_speakers_term(assertion: Assertion, said: Utterance) -> Assertion:
    """Return "we have created 7 million jobs" as counted from the start of the speaker's term."""
    is_ours = assertion.actor and assertion.actor == said.speaker
    is_dated = assertion.period or assertion.since or assertion.baseline
    if assertion.kind != "change" or is_dated or not (is_ours and assertion.place):
        return assertion
    return replace(assertion, since=own_term(said.speaker, assertion.place.key, said.today))


def _by_the_day(assertion: Assertion, said: Utterance) -> Assertion:
    """Return "100 people died every day" with the last two words as its figure's."""
    figure, start = assertion.figure, assertion.parts.anchor
    found = _EVERY.search(said.text[start : assertion.end + 25].partition(", ")[0])
    if not (figure and found and not figure.per and senses("rates").within(tokens_of(found[1]))):
        return assertion
    period = assertion.period if assertion.period and assertion.period.kind != "unknown" else None
    return replace(assertion, figure=replace(figure, per=found[0]), period=period)


def _as_a_ratio(assertion: Assertion, said: Utterance) -> Assertion:
    """Return "one doctor for every 4,000 people" as so many per 100,000."""
    figure, start = assertion.figure, assertion.parts.anchor
    ratio = _RATIO.search(said.text[start : start + 70].lower())
    if not (figure and figure.value == 1 and ratio and assertion.kind == "level"):
        return assertion
    if not (people := float(ratio[2].replace(",", ""))):  # The clock's "1:00" is no ratio.
        return assertion
    value = 100_000 / people
    turned = replace(figure, value=value, step=value / 100, hedge="about", per="per 100,000")
    return replace(assertion, figure=turned)


def _is_its_base(first: Assertion, second: Assertion, said: Utterance) -> bool:
    """Return whether the second is only the 4,000 of the first's "one for every 4,000"."""
    ratio = _RATIO.match(said.text.lower(), first.parts.anchor)
    return bool(ratio and first.parts.anchor < second.parts.anchor < ratio.end())
