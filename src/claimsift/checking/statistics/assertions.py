"""What a clause asserts of its measure."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Literal

from claimsift.checking.quantities.quantity import Quantity
from claimsift.checking.statistics.clauses import (
    COMPARATIVES,
    DIRECTIONS,
    SUPERLATIVES,
    is_about_pace,
)
from claimsift.checking.statistics.marks import Mark
from claimsift.checking.statistics.timing import Timing, timing_of
from claimsift.checking.statistics.whose import own_place, rivals_in
from claimsift.checking.statistics.working import Unsettled
from claimsift.languages.places import WORLD
from claimsift.records.spans import Span, year_of

Kind = Literal["level", "throughout", "change", "streak", "record", "comparison", "rank"]
Role = Literal["level", "from", "change"]

STATES = "states"
"""As a rival: the other places of its table."""
PEAKS = frozenset({"peak", "trough"})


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
    """The clause is right only if all are. Raises Unsettled unless every part is understood.

    `when` and `start` take the place of the clause's own times.
    """
    cues = frozenset(mark.sense for mark in clause if mark.kind == "cue")
    if cues & {"future", "vague"}:
        raise Unsettled("forecast" if "future" in cues else "unclear")
    first, *others = found = _Reading(clause, cues, timing_of(clause, when, start)).assertions()
    # The "not" of "not this high since 1981" belongs to the record.
    in_an_idiom = any(" " in mark.written for mark in clause if mark.is_cue("most", "least"))
    if "not" not in cues or in_an_idiom:
        return found
    exact = first.figure and first.figure.hedge not in ("over", "under") and "reached" not in cues
    # In "5 million are not in work" it belongs to the measure.
    before = takewhile(lambda mark: not mark.is_cue("not"), clause)
    if (
        others
        or exact
        or any(mark.kind == "figure" for mark in before)
        or first.kind in ("record", "streak", "throughout")
    ):
        raise Unsettled("unclear")
    return [replace(first, negated=True)]


class _Reading:
    def __init__(self, clause: list[Mark], cues: frozenset[str], timing: Timing) -> None:
        self.clause, self.cues, self.timing = clause, cues, timing
        self.figures = [
            (self._role(at), self._bounded(at)) for at, m in enumerate(clause) if m.kind == "figure"
        ]
        self.at_one_time = Assertion(kind="level", when=timing.when, cues=cues)
        self.over_time = replace(self.at_one_time, start=timing.start, back=timing.back)

    def assertions(self) -> list[Assertion]:
        levels = [(role, figure) for role, figure in self.figures if role != "change"]
        changes = [figure for role, figure in self.figures if role == "change"]
        rivals = [self.clause[at].sense for at in rivals_in(self.clause)]
        if len(changes) > 1 or len(set(rivals)) > 1:
            raise Unsettled("unclear")
        figure = next(iter(changes), None)
        if extreme := self._extreme():
            if figure and not is_about_pace(self.clause):
                raise Unsettled("unclear")
            if figure:
                levels.append(("level", replace(figure, value=self._pace() * figure.value)))
            return [extreme, *self._levels(levels)]
        if rivals and (figure or self._way(COMPARATIVES)):
            way = self._way(COMPARATIVES) * self._pace()
            return [
                replace(
                    self.at_one_time,
                    kind="comparison",
                    rival=rivals[0],
                    direction=way,
                    figure=figure,
                )
            ]
        if levels and not figure:
            return self._levels(levels)
        return [self._change(figure), *self._levels(levels)]

    def _role(self, place: int) -> Role:
        figure: Quantity = self.clause[place].sense
        before = [m for m in self.clause[:place] if m.kind != "plain"][-1:]
        after = [m for m in self.clause[place + 1 :] if m.kind not in ("plain", "concept")][:1]
        if figure.unit in ("times", "points") or any(m.is_cue(*COMPARATIVES) for m in after):
            return "change"
        if any(mark.is_cue("from") for mark in before):
            return "from"
        if any(mark.is_cue("to", "at", "reached", "than", *COMPARATIVES) for mark in before):
            return "level"
        led = figure.unit == "percent" or any(
            m.is_cue("by", *DIRECTIONS) for m in (*before, *after)
        )
        return "change" if led and self._way(DIRECTIONS) else "level"

    def _bounded(self, place: int) -> Quantity:
        """Both "topped 5%" and "higher than 5%" are "over 5%"."""
        figure: Quantity = self.clause[place].sense
        before = [m for m in self.clause[:place] if m.kind != "plain" and not m.is_cue("than")]
        # An Arabic verb comes before its subject.
        for mark in (*before[-1:], *(m for m in before[:2] if not m.written.isascii())):
            if mark.is_cue(*COMPARATIVES) and not figure.hedge and figure.unit != "times":
                return replace(figure, hedge="over" if COMPARATIVES[mark.sense] > 0 else "under")
        return figure

    def _way(self, cues: dict[str, int]) -> int:
        if len(ways := {cues[cue] for cue in self.cues & cues.keys()}) > 1:
            raise Unsettled("unclear")
        return sum(ways)

    def _pace(self) -> int:
        """The fastest fall is the lowest growth."""
        return -1 if is_about_pace(self.clause) and self._way(DIRECTIONS) < 0 else 1

    def _extreme(self) -> Assertion | None:
        """A record in time, or a rank among places."""
        cues, timing = self.cues, self.timing
        direction, compared = self._way(SUPERLATIVES), self._way(COMPARATIVES)
        never = "never" in cues and not self.figures
        unmatched = compared and (never or cues & {"ever", STATES})
        orders = [int(mark.sense) for mark in self.clause if mark.kind == "order"]
        if not (
            direction or unmatched or orders or ("ever" in cues and not cues & {"never", "not"})
        ):
            return None
        if timing.back and not direction:
            raise Unsettled("unclear")
        direction = direction * self._pace() or compared or self._way(DIRECTIONS) or 1
        own = own_place(self.clause)
        groups = [m.sense for m in self.clause if m.kind == "place" and m.sense != own]
        is_a_part = own and (own.startswith("US-") or not own.isupper())
        if STATES in cues or (is_a_part and (groups == ["US"] or "our_country" in cues)):
            groups = [STATES]
        if orders and not (self._way(SUPERLATIVES) or groups):
            raise Unsettled("unclear")
        dated = never or timing.start or timing.back or cues & {"ever", *PEAKS}
        if bool(dated) == bool(groups or orders) or len(groups) > 1:
            raise Unsettled("unclear")
        if dated:
            return replace(self.over_time, kind="record", direction=direction)
        group, order = next(iter(groups), WORLD), max(orders, default=1)
        return replace(self.at_one_time, kind="rank", direction=direction, rival=group, order=order)

    def _levels(self, levels: Sequence[tuple[Role, Quantity]]) -> list[Assertion]:
        """As many figures as times, or as places, go together in order."""
        base, timing, figures = self.at_one_time, self.timing, [figure for _, figure in levels]
        places = list(dict.fromkeys(m.sense for m in self.clause if m.kind == "place"))
        if not levels:
            return []
        if len(figures) == len(timing.named) > 1:
            return [
                replace(base, figure=f, when=w) for f, w in zip(figures, timing.named, strict=True)
            ]
        if len(figures) == len(places) > 1:
            return [replace(base, figure=f, place=p) for f, p in zip(figures, places, strict=True)]
        earlier, later = (
            [f for role, f in levels if (role == "from") == first] for first in (True, False)
        )
        extreme = bool(self.cues & {*SUPERLATIVES, "ever"})
        if len(later) != 1 or (not extreme and max(len(timing.named), len(places)) > 1):
            raise Unsettled("unclear")
        if not earlier:
            return [self._level(later[0], extreme)]
        start = timing.start or (timing.when and timing.when.shifted(-(timing.back or 12)))
        if not (start or timing.back):
            raise Unsettled("no period")
        first = replace(base, figure=earlier[0], when=start, back=0 if start else timing.back)
        return [first, replace(base, figure=later[0])]

    def _level(self, figure: Quantity, extreme: bool) -> Assertion:
        cues, ranged = self.cues, bool(self.timing.start or self.timing.back)
        lasting = "always" in cues or (
            ranged and not self._way(DIRECTIONS) and "reached" not in cues
        )
        if "never" in cues or (lasting and not extreme):
            return replace(
                self.over_time, kind="throughout", figure=figure, negated="never" in cues
            )
        # "Was" or "under Smith" puts it in the past, and both together outweigh a "now".
        bygone = len(cues & {"past", "event"}) > bool(self.timing.named)
        if bygone and not (self.timing.when or ranged or cues & PEAKS):
            raise Unsettled("no period")
        return replace(self.at_one_time, figure=figure)

    def _change(self, figure: Quantity | None) -> Assertion:
        direction = self._way(DIRECTIONS) or self._way(COMPARATIVES)
        (named, start, back), when = self.timing, self.timing.when
        if len(named) == 2 and not start:
            start, when = named
        elif when and when.months > 12 and not start:
            start, when = year_of(when.first // 12), year_of((when.end - 1) // 12)
        is_multiple = figure and figure.unit == "times"
        if (
            not (direction or is_multiple)
            or len({*named, start}) > 2
            or self.cues & {"never", "average"}
        ):
            raise Unsettled("unclear")
        going_on = self.cues & {"rising", "falling"} and not figure and "event" not in self.cues
        if not (start or back or when or going_on):
            raise Unsettled("no period")
        kind: Kind = "streak" if "always" in self.cues else "change"
        return replace(
            self.over_time, kind=kind, when=when, start=start, figure=figure, direction=direction
        )
