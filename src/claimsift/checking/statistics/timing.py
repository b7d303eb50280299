"""Which of a clause's times it is about, and which it measures from."""

from typing import NamedTuple

from claimsift.checking.statistics.clauses import COMPARATIVES, lead_of
from claimsift.checking.statistics.marks import Mark
from claimsift.checking.statistics.times import Time
from claimsift.checking.statistics.working import Unsettled
from claimsift.records.spans import Span

_STARTING = ("since", "from", "than", "between")
_AFTER_SINCE = 6


class Timing(NamedTuple):
    named: tuple[Span | None, ...] = ()
    """All but the start, in order. None is now."""
    start: Span | None = None
    back: int = 0
    """In place of `start`: how many months earlier."""

    @property
    def when(self) -> Span | None:
        if self.start and self.back and not self.named:
            return self.start.shifted(self.back)
        return self.named[-1] if self.named else None


def timing_of(clause: list[Mark], when: Span | None, start: Span | None) -> Timing:
    """`when` and `start` are a person's, and go before the clause's own."""
    try:
        own = _own(clause)
    except Unsettled:
        if not (when or start):
            raise
        own = Timing()
    return Timing((when,) if when else own.named, start or own.start, 0 if start else own.back)


def _own(clause: list[Mark]) -> Timing:
    starts: list[Time] = []
    others: list[Time] = []
    back = 0
    leading = (*_STARTING, *(() if any(m.is_cue("than") for m in clause) else COMPARATIVES))
    for place, mark in enumerate(clause):
        following = clause[place : place + _AFTER_SINCE]
        if mark.is_cue("since") and not any(
            m.kind == "time" or m.is_cue("ever") for m in following
        ):
            raise Unsettled("no period")
        if mark.kind != "time":
            continue
        if mark.sense.kind == "unknown":
            raise Unsettled("no date")
        if mark.sense.kind in ("length", "earlier"):
            back = mark.sense.months
        elif mark.sense.span and (lead := lead_of(clause, place)) and lead.is_cue(*leading):
            starts.append(mark.sense)
        else:
            others.append(mark.sense)
    if len(starts) > 1:
        raise Unsettled("unclear")
    # "A decade ago, in January 2015" names one time twice.
    named = [time for time in dict.fromkeys(others) if not time.months] or others
    return Timing(tuple(time.span for time in named), starts[0].span if starts else None, back)
