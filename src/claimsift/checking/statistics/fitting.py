"""Whether a measure is the very one that a clause speaks of."""

from typing import NamedTuple

from claimsift.checking.statistics.clauses import (
    COMPARATIVES,
    DIRECTIONS,
    concepts_in,
    is_about_pace,
)
from claimsift.checking.statistics.concepts import ECONOMY, GDP, GROWTH, Subject, kinds
from claimsift.checking.statistics.marks import Mark
from claimsift.checking.statistics.whose import own_place, says_we

MOST_WORDS_BETWEEN = 1
"""Unknown ones, between the measure and what is said of it."""
_BASES = {"workforce", "population"}


class Fit(NamedTuple):
    missing: frozenset[str]
    """What the measure has and the clause lacks."""
    narrower: str | None
    """A word of the clause that the measure does not account for."""


def named_in(clause: list[Mark]) -> frozenset[str]:
    """Its concepts, and the stems of its other words. Growth alone is the economy's."""
    concepts = concepts_in(clause) | ({GROWTH} if is_about_pace(clause) else set())
    if concepts - kinds("forms") == {GROWTH}:
        concepts |= {GDP}
    return concepts | {
        mark.sense for mark in clause if mark.kind in ("word", "plain") and mark.sense
    }


def fit_of(clause: list[Mark], subject: Subject) -> Fit | None:
    """None if they have no subject in common. Growth is worked out from a level, and back."""
    named, needed = named_in(clause), subject.needed - {GROWTH}
    heads = needed - kinds("parts") or needed
    known = heads & kinds("measures")
    if not (heads and heads <= named) and not (known & named):
        return None
    allowed = subject.needed | subject.allowed | kinds("forms") | {GROWTH, ECONOMY}
    return Fit(needed - named, _narrowing(clause, needed, allowed))


def _narrowing(clause: list[Mark], needed: frozenset[str], allowed: frozenset[str]) -> str | None:
    def is_foreign(mark: Mark) -> bool:
        return mark.kind == "word" and mark.sense not in allowed

    def is_ours(mark: Mark) -> bool:
        senses = mark.sense if mark.kind == "concept" else {mark.sense}
        return mark.kind in ("concept", "word", "plain") and bool((needed | {GROWTH}) & senses)

    for place, mark in enumerate(clause):
        is_base = (
            mark.kind == "concept"
            and mark.sense <= _BASES
            and any(m.is_cue("of", "from") for m in clause[max(place - 3, 0) : place])
        )
        if mark.kind == "concept" and not mark.sense <= allowed and not is_base:
            return mark.written
    marks = [
        m
        for m in clause
        if not (m.kind == "concept" and m.sense <= kinds("forms")) and m.written != "-"
    ]
    ours = [place for place, mark in enumerate(marks) if is_ours(mark)]
    said = [
        at
        for at, m in enumerate(marks)
        if m.kind == "figure" or m.is_cue(*DIRECTIONS, *COMPARATIVES)
    ]
    placed = own_place(clause) is not None
    for place, mark in enumerate(marks):
        if is_foreign(mark) and (
            _touches(marks, place, ours)
            or _is_a_setting(marks, place)
            or (not placed and _may_be_a_place(marks, place))
        ):
            return mark.written
    gaps = (marks[min(a, b) : max(a, b)] for a in ours for b in said)
    between = min(([m for m in gap if is_foreign(m)] for gap in gaps), key=len, default=[])
    return between[0].written if len(between) > MOST_WORDS_BETWEEN else None


def _touches(marks: list[Mark], place: int, ours: list[int]) -> bool:
    """As in "youth unemployment", "inflation target" and "5,000 homes". A verb narrows nothing."""
    word = marks[place].written.lower()
    is_verb = word.endswith("ed") or (
        not word.isascii()
        and not any(m.kind != "plain" for m in marks[:place] if not m.is_cue("break", "and", "not"))
    )
    before = marks[place - 1] if place else marks[place]
    counted = before.kind == "figure" and ours[:1] != [place + 1] and word.isascii()
    return not is_verb and (
        place + 1 in ours
        or place - 1 in ours
        or counted
        or (before.kind == "place" and word[0].isascii() and marks[place].written[0].isupper())
    )


def _is_a_setting(marks: list[Mark], place: int) -> bool:
    """As in "in Chicago", "among nurses" and "of voters", but not "in the depths of the crisis"."""
    before = [mark for mark in marks[:place] if mark.kind != "plain" and not mark.is_cue("we")]
    if (
        any(mark.is_cue("event") for mark in marks[place : place + 5])
        and marks[place].written.islower()
    ):
        return False
    of_a_share = (
        len(before) > 1
        and before[-2].kind in ("figure", "concept")
        and before[-1].is_cue("of", "from")
    )
    return of_a_share or any(mark.is_cue("within", "between") for mark in before[-1:])


def _may_be_a_place(marks: list[Mark], place: int) -> bool:
    """A name that is not "under" somebody. Arabic has no capitals, so any word may be one."""
    if any(mark.is_cue("event") for mark in marks[max(place - 3, 0) : place]):
        return False
    if (word := marks[place].written).isascii():
        return word[0].isupper()
    return place > 0 and not says_we(marks)
