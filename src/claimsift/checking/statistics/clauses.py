"""Cutting a claim into clauses, each with its own subject and what is said of it."""

from collections.abc import Iterator
from itertools import pairwise

from claimsift.checking.statistics.concepts import kinds
from claimsift.checking.statistics.marks import Mark

DIRECTIONS = {"up": 1, "rising": 1, "down": -1, "falling": -1}
COMPARATIVES = {"more": 1, "overtook": 1, "worse": 1, "faster": 1, "less": -1, "slower": -1}
SUPERLATIVES = {
    **{"most": 1, "peak": 1, "worst": 1, "fastest": 1, "steepest": 1},
    **{"least": -1, "trough": -1, "slowest": -1},
}
_LINKS = ("at", "by", "of", "within", "past", "reached", "average", "end", "fiscal", "annualised")
_SAYING = (*DIRECTIONS, *COMPARATIVES, *SUPERLATIVES, "ever")


def clauses_of(marks: list[Mark]) -> list[list[Mark]]:
    """A piece that cannot stand alone joins a neighbour, or is left out if it adds nothing."""
    clauses: list[list[Mark]] = []
    waiting: list[Mark] = []
    for piece in _pieces(marks):
        if _has_subject(piece) and says_something(piece):
            if clauses and _has_subject(waiting):
                clauses[-1] += waiting
                waiting = []
            clauses.append([*waiting, *piece])
            waiting = []
        elif _matters(piece):
            (clauses[-1] if clauses else waiting).extend(piece)
    if waiting and not clauses:
        clauses.append(waiting)
    return clauses


def says_something(marks: list[Mark]) -> bool:
    return any(mark.kind in ("figure", "order") or mark.is_cue(*_SAYING) for mark in marks)


def concepts_in(marks: list[Mark]) -> frozenset[str]:
    return frozenset().union(*(mark.sense for mark in marks if mark.kind == "concept"))


def lead_of(clause: list[Mark], place: int) -> Mark | None:
    """The nearest mark before it that is no filler."""
    passed = (m for m in reversed(clause[:place]) if m.kind != "plain" and not m.is_cue(*_LINKS))
    return next(passed, None)


def is_about_pace(clause: list[Mark]) -> bool:
    """As "grew faster than" and "the biggest fall" are. "Fell to its lowest" is not."""
    if any(mark.is_cue("faster", "slower", "fastest", "slowest", "steepest") for mark in clause):
        return True
    leads = (lead_of(clause, at) for at, mark in enumerate(clause) if mark.is_cue("up", "down"))
    return any(lead and lead.is_cue("most", "least", "worst") for lead in leads)


def _pieces(marks: list[Mark]) -> Iterator[list[Mark]]:
    """A piece keeps the comma or the conjunction that opens it."""
    cuts, between = [0], False
    for place, mark in enumerate(marks):
        if mark.is_cue("break") or (mark.is_cue("and") and not between):
            cuts.append(place)
        between = mark.is_cue("between") or (between and not mark.is_cue("and", "break"))
    return (marks[start:end] for start, end in pairwise([*cuts, len(marks)]))


def _has_subject(piece: list[Mark]) -> bool:
    return bool(concepts_in(piece) - kinds("forms")) or any(m.kind == "word" for m in piece)


def _matters(piece: list[Mark]) -> bool:
    """ "Let me be clear" does not. "In Chicago", "last year" and "if" do."""
    opening = [mark for mark in piece if not mark.is_cue("break", "and")][:1]
    if any(mark.is_cue("within", "event", "since", "future", "vague") for mark in opening):
        return True
    if any(mark.kind == "word" for mark in piece):
        return bool(concepts_in(piece) & kinds("parts"))
    return any(m.kind != "plain" and not m.is_cue("break", "and", "past") for m in piece)
