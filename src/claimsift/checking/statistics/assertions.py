"""What a clause asserts of its measure."""

from dataclasses import dataclass, replace
from typing import Literal

from claimsift.checking.quantities.quantity import Quantity
from claimsift.checking.statistics.clauses import COMPARATIVES, DIRECTIONS, SUPERLATIVES
from claimsift.checking.statistics.marks import Mark
from claimsift.checking.statistics.spans import Span, year_of
from claimsift.checking.statistics.times import Time
from claimsift.checking.statistics.working import Unsettled
from claimsift.languages.places import GROUPS, WORLD

Kind = Literal["level", "throughout", "change", "streak", "record", "comparison", "rank"]

OURS, STATES = "ours", "states"
"""In place of a place's key: the document's place, and the other places of its table."""
_STARTING = ("since", "from", "than", "between")
_LINKS = ("at", "by", "of", "within", "past", "reached", "average")


@dataclass(frozen=True, kw_only=True)
class Assertion:
    kind: Kind
    when: Span | None = None
    """None is now."""
    start: Span | None = None
    back: int = 0
    """In place of `start`: how many months before `when`."""
    figure: Quantity | None = None
    direction: int = 0
    place: str | None = None
    """None is the clause's own."""
    rival: str | None = None
    """Another place, or the group that it is ranked in."""
    order: int = 1
    cues: frozenset[str] = frozenset()
    negated: bool = False


def assertions_of(
    clause: list[Mark], when: Span | None = None, start: Span | None = None
) -> list[Assertion]:
    """They are right only if all are. Raises Unsettled unless every part is understood.

    `when` and `start` take the place of the clause's own times.
    """
    cues = frozenset(mark.sense for mark in clause if mark.kind == "cue")
    if "future" in cues:
        raise Unsettled("forecast")
    if "vague" in cues:
        raise Unsettled("unclear")
    reading = _Reading(clause, cues, when, start)
    found = reading.assertions()
    if "not" in cues and not reading.denial_used:
        figure = found[0].figure
        exact = figure and figure.hedge not in ("over", "under") and "reached" not in cues
        if len(found) > 1 or exact or found[0].kind in ("record", "streak", "throughout"):
            raise Unsettled("unclear")
        return [replace(found[0], negated=True)]
    return found


def own_place(clause: list[Mark]) -> str | None:
    """The place that it is about, if it names one."""
    rivals = _rivals(clause)
    named = [m.sense for at, m in enumerate(clause) if m.kind == "place" and at not in rivals]
    ranked = any(mark.is_cue(*SUPERLATIVES) for mark in clause)
    alone = [key for key in named if key != WORLD and key not in GROUPS]
    return next(
        iter(alone or ([] if ranked and len(named) == 1 and _has_we(clause) else named)), None
    )


def _has_we(clause: list[Mark]) -> bool:
    return any(mark.is_cue("we", "our_country", "our_town") for mark in clause)


def _lead(clause: list[Mark], place: int) -> Mark | None:
    """The nearest mark before it that is no filler."""
    passed = (m for m in reversed(clause[:place]) if m.kind != "plain" and not m.is_cue(*_LINKS))
    return next(passed, None)


def _rivals(clause: list[Mark]) -> list[int]:
    """The places that follow "than", "overtook" or "twice"."""
    opening = (
        at
        for at, mark in enumerate(clause)
        if mark.is_cue("than", "overtook")
        or (mark.kind == "figure" and mark.sense.unit == "times")
        or (mark.is_cue(*COMPARATIVES) and not any(m.is_cue("than") for m in clause))
    )
    first = next(opening, len(clause))
    places = [at for at, mark in enumerate(clause) if mark.kind == "place"]
    after = [at for at in places if at > first]
    # Arabic puts its verb first, and "doubled in France" names no rival.
    if len(after) == len(places) and after and not _has_we(clause[:first]):
        opens = not any(mark.kind == "concept" for mark in clause[:first])
        is_multiple = clause[first].kind == "figure"
        timed = (lead := clause[first + 1 : after[0]]) and any(
            m.kind in ("time", "figure") for m in lead
        )
        return after[1:] if opens or is_multiple or timed else after
    return after if len({clause[at].sense for at in places}) > 1 or len(places) == 1 else []


class _Reading:
    def __init__(
        self, clause: list[Mark], cues: frozenset[str], when: Span | None, start: Span | None
    ) -> None:
        self.clause, self.cues, self.denial_used = clause, cues, False
        self.place = own_place(clause)
        try:
            self._read_times()
        except Unsettled:
            if not (when or start):
                raise
            self.times, self.start, self.when, self.back = [], None, None, 0
        if when or start:
            self.when, self.timed = when or self.when, True
            self.start, self.back = start or self.start, 0 if start else self.back
            self.times = [self.when] if self.when else []
        self.figures = [
            (self._role(at), self._bounded(at)) for at, m in enumerate(clause) if m.kind == "figure"
        ]
        self.base = Assertion(kind="level", when=self.when, cues=cues)

    def assertions(self) -> list[Assertion]:
        levels = [(role, figure) for role, figure in self.figures if role != "change"]
        changes = [figure for role, figure in self.figures if role == "change"]
        rivals = [self.clause[at].sense for at in _rivals(self.clause)]
        if len(changes) > 1 or len(set(rivals)) > 1:
            raise Unsettled("unclear")
        figure = next(iter(changes), None)
        if extreme := self._extreme(rivals):
            pace = [("level", replace(f, value=self._way() * f.value)) for f in changes]
            return [extreme, *self._levels([*levels, *pace])]
        if rivals and (figure or self._sense(COMPARATIVES)):
            direction = self._sense(COMPARATIVES)
            return [
                replace(
                    self.base,
                    kind="comparison",
                    rival=rivals[0],
                    direction=direction,
                    figure=figure,
                )
            ]
        if levels and not figure:
            return self._levels(levels)
        change = self._change(figure)
        return [change, *(self._levels(levels) if levels else [])]

    def _read_times(self) -> None:
        starts: list[Time] = []
        others: list[Time] = []
        self.back = 0
        for at, mark in enumerate(self.clause):
            lead = _lead(self.clause, at)
            if mark.is_cue("since") and not any(
                m.kind == "time" or m.is_cue("ever") for m in self.clause[at : at + 6]
            ):
                raise Unsettled("no period")
            if mark.kind != "time":
                continue
            if mark.sense.kind == "unknown":
                raise Unsettled("no date")
            if mark.sense.kind in ("length", "earlier"):
                self.back = mark.sense.months
            else:
                leading = (*_STARTING, *(() if "than" in self.cues else COMPARATIVES))
                is_start = mark.sense.span and lead and lead.is_cue(*leading)
                (starts if is_start else others).append(mark.sense)
        # "A decade ago, in January 2015" names one time twice.
        named = [time for time in dict.fromkeys(others) if not time.months] or others
        self.times = [time.span for time in named]
        self.start = next((time.span for time in starts), None)
        self.when = self.times[-1] if self.times else None
        self.timed = bool(self.times or starts or self.back)
        if len(starts) > 1:
            raise Unsettled("unclear")
        if self.start and self.back and not self.times:
            self.when = self.start.shifted(self.back)

    def _role(self, place: int) -> str:
        figure: Quantity = self.clause[place].sense
        before = [m for m in self.clause[:place] if m.kind != "plain"][-1:]
        after = [m for m in self.clause[place + 1 :] if m.kind not in ("plain", "concept")][:1]
        moves = bool(self._sense(DIRECTIONS))
        if figure.unit in ("times", "points") or any(m.is_cue(*COMPARATIVES) for m in after):
            return "change"
        if any(mark.is_cue("from") for mark in before):
            return "from"
        if any(mark.is_cue("to", "at", "reached", "than", *COMPARATIVES) for mark in before):
            return "level"
        return (
            "change"
            if moves
            and (
                figure.unit == "percent"
                or any(m.is_cue("by", *DIRECTIONS) for m in (*before, *after))
            )
            else "level"
        )

    def _bounded(self, place: int) -> Quantity:
        """ "Topped 5%" and "higher than 5%" are "over 5%"."""
        figure: Quantity = self.clause[place].sense
        before = [m for m in self.clause[:place] if m.kind != "plain" and not m.is_cue("than")]
        # An Arabic verb comes before its subject.
        for mark in (*before[-1:], *(m for m in before[:2] if not m.written.isascii())):
            if mark.is_cue(*COMPARATIVES) and not figure.hedge and figure.unit != "times":
                return replace(figure, hedge="over" if COMPARATIVES[mark.sense] > 0 else "under")
        return figure

    def _sense(self, cues: dict[str, int]) -> int:
        ways = {cues[cue] for cue in self.cues & cues.keys()}
        if len(ways) > 1:
            raise Unsettled("unclear")
        return sum(ways)

    def _way(self) -> int:
        return self._sense(DIRECTIONS) or 1

    def _extreme(self, rivals: list[str]) -> Assertion | None:
        """A record in time, or a rank among places."""
        direction, compared = self._sense(SUPERLATIVES), self._sense(COMPARATIVES)
        never = "never" in self.cues and not self.figures
        unmatched = compared and (never or self.cues & {"ever", STATES})
        if self.back and "ever" in self.cues and not direction:
            raise Unsettled("unclear")
        if not (
            direction or unmatched or ("ever" in self.cues and not self.cues & {"never", "not"})
        ):
            return None
        if is_about_pace(self.clause):
            direction *= self._way()
        direction = direction or compared or self._sense(DIRECTIONS) or 1
        self.denial_used = bool(unmatched) or any(
            " " in m.written for m in self.clause if m.is_cue("most", "least")
        )
        places = [m.sense for m in self.clause if m.kind == "place" and m.sense != self.place]
        ours = self.place and (self.place.startswith("US-") or not self.place.isupper())
        if STATES in self.cues or (ours and (places == ["US"] or "our_country" in self.cues)):
            places = [STATES]
        orders = [int(mark.sense) for mark in self.clause if mark.kind == "order"]
        dated = never or self.start or self.back or self.cues & {"ever", "peak", "trough"}
        if dated and not places and not orders:
            return replace(
                self.base, kind="record", direction=direction, start=self.start, back=self.back
            )
        if dated or len(places) > 1 or not (places or orders):
            raise Unsettled("unclear")
        group = next(iter(places), WORLD)
        return replace(
            self.base, kind="rank", direction=direction, rival=group, order=max(orders, default=1)
        )

    def _levels(self, levels: list[tuple[str, Quantity]]) -> list[Assertion]:
        figures = [figure for _, figure in levels]
        places = list(dict.fromkeys(m.sense for m in self.clause if m.kind == "place"))
        if len(figures) == len(self.times) > 1:
            return [
                replace(self.base, figure=f, when=w)
                for f, w in zip(figures, self.times, strict=True)
            ]
        if len(figures) == len(places) > 1:
            return [
                replace(self.base, figure=f, place=p) for f, p in zip(figures, places, strict=True)
            ]
        if not levels:
            return []
        earlier = [figure for role, figure in levels if role == "from"]
        extreme = self.cues & {*SUPERLATIVES, "ever"}
        if (len(self.times) > 1 and not (self.start or extreme)) or len(levels) - len(earlier) != 1:
            raise Unsettled("unclear")
        (figure,) = (figure for role, figure in levels if role != "from")
        if earlier:
            start = self.start or (self.when and self.when.shifted(-(self.back or 12)))
            if not (start or self.back):
                raise Unsettled("no period")
            first = replace(
                self.base, figure=earlier[0], when=start, back=0 if start else self.back
            )
            return [first, replace(self.base, figure=figure)]
        if len(places) > 1 and not extreme:
            raise Unsettled("unclear")
        if "never" in self.cues or (not extreme and self._is_lasting(figure)):
            self.denial_used = "never" in self.cues
            return [
                replace(
                    self.base,
                    kind="throughout",
                    figure=figure,
                    start=self.start,
                    back=self.back,
                    negated="never" in self.cues,
                )
            ]
        bygone = self.cues & {"past", "event"}
        undated = not (self.when or self.start or self.back) and len(bygone) > self.timed
        if undated and not self.cues & {"peak", "trough"}:
            raise Unsettled("no period")
        return [replace(self.base, figure=figure)]

    def _is_lasting(self, figure: Quantity) -> bool:
        moved = self._sense(DIRECTIONS) or "reached" in self.cues
        return "always" in self.cues or bool((self.start or self.back) and not moved)

    def _change(self, figure: Quantity | None) -> Assertion:
        direction = self._sense(DIRECTIONS) or self._sense(COMPARATIVES)
        start, when = self.start, self.when
        if len(self.times) == 2 and not start:
            start, when = self.times
        elif when and when.months > 12 and not start:
            start, when = year_of(when.first // 12), year_of((when.end - 1) // 12)
        if (
            not (direction or (figure and figure.unit == "times"))
            or len(self.times) > 2
            or self.cues & {"never", "average"}
        ):
            raise Unsettled("unclear")
        going_on = self.cues & {"rising", "falling"} and not figure
        if not (start or self.back or when or (going_on and "event" not in self.cues)):
            raise Unsettled("no period")
        kind: Kind = "streak" if "always" in self.cues else "change"
        return replace(
            self.base,
            kind=kind,
            when=when,
            start=start,
            back=self.back,
            figure=figure,
            direction=direction,
        )


def is_about_pace(clause: list[Mark]) -> bool:
    """As "grew faster than" and "the biggest fall" are. "Fell to its lowest" is not."""
    if any(mark.is_cue("faster", "slower", "fastest", "slowest", "steepest") for mark in clause):
        return True
    leads = (_lead(clause, at) for at, mark in enumerate(clause) if mark.is_cue("up", "down"))
    return any(lead and lead.is_cue("most", "least", "worst") for lead in leads)
