"""Which of a clause's places it is about, and which it is compared with."""

from claimsift.checking.statistics.clauses import COMPARATIVES, SUPERLATIVES
from claimsift.checking.statistics.marks import Mark
from claimsift.languages.places import GROUPS, WORLD


def own_place(clause: list[Mark]) -> str | None:
    """None if it names none but those that it is compared with or ranked among."""
    rivals = rivals_in(clause)
    named = [m.sense for at, m in enumerate(clause) if m.kind == "place" and at not in rivals]
    single = [key for key in named if key != WORLD and key not in GROUPS]
    ranked_among = says_we(clause) and any(mark.is_cue(*SUPERLATIVES) for mark in clause)
    return next(iter(single or ([] if ranked_among else named)), None)


def says_we(marks: list[Mark]) -> bool:
    return any(mark.is_cue("we", "our_country", "our_town") for mark in marks)


def rivals_in(clause: list[Mark]) -> list[int]:
    """Where the places are that follow "than", "overtook" or "twice"."""
    opening = ("than", "overtook") if any(m.is_cue("than") for m in clause) else COMPARATIVES
    comparing = (
        place
        for place, mark in enumerate(clause)
        if mark.is_cue(*opening) or (mark.kind == "figure" and mark.sense.unit == "times")
    )
    first = next(comparing, len(clause))
    places = [place for place, mark in enumerate(clause) if mark.kind == "place"]
    after = [place for place in places if place > first]
    if after and after == places and not says_we(clause[:first]):
        # Arabic puts its verb first, and "doubled in France" names no rival.
        verb_first = not any(mark.kind == "concept" for mark in clause[:first])
        apart = any(mark.kind in ("time", "figure") for mark in clause[first : after[0]])
        return after[1:] if verb_first or apart else after
    return after if len({clause[place].sense for place in places}) > 1 or len(places) == 1 else []
