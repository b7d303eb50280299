"""One measure as a clause needs it: in its unit, as a level or as growth, for any of its places."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from claimsift.checking.statistics import changes, comparisons, levels, records
from claimsift.checking.statistics.assertions import Assertion
from claimsift.checking.statistics.concepts import (
    ECONOMY,
    GDP,
    GROWTH,
    NOMINAL,
    NUMBER,
    PRICES,
    RATE,
    REAL,
    SHARE,
    Subject,
)
from claimsift.checking.statistics.fitting import named_in
from claimsift.checking.statistics.marks import Mark
from claimsift.checking.statistics.spans import Span
from claimsift.checking.statistics.timelines import Timeline
from claimsift.checking.statistics.working import Outcome, Unsettled, Working
from claimsift.languages.statistics import listed
from claimsift.library.series import SeriesIndex
from claimsift.records.statistics import Series


@dataclass(frozen=True)
class View:
    index: SeriesIndex
    measure: int
    subject: Subject
    series: Series
    clause: list[Mark]
    today: Span | None
    trusted: bool = False
    """A person has said that it is the right series."""

    @property
    def unit(self) -> str:
        """A "rate" that has no unit and stays under 100 is in per cent."""
        rate = RATE in self.subject.allowed or GROWTH in self.subject.needed
        unit = self.series.measure.unit
        small = not unit and rate and all(abs(point.value) < 100 for point in self.series.points)
        return (
            "%"
            if small
            and self.subject.needed & {"unemployment", "employment", GROWTH, "interest", "poverty"}
            else unit
        )

    @property
    def is_rate(self) -> bool:
        return self.unit == "%" or self.unit.startswith("per")

    def work_out(self, assertion: Assertion) -> Working:
        timeline = self._timeline(self.series, assertion)
        if assertion.place not in (None, self.series.place_key):
            if not (found := self._others(assertion)(lambda key: key == assertion.place)):
                raise Unsettled("no rival")
            timeline = found[0]
        if not self.trusted:
            self._refuse_if_another_form(assertion)
        working = self._calculated(assertion, timeline)
        if assertion.negated and assertion.kind != "throughout":
            if assertion.kind == "level" and "reached" in assertion.cues and assertion.figure:
                under = replace(assertion.figure, hedge="under")
                return self.work_out(replace(assertion, figure=under, negated=False))
            working = replace(working, outcome=Outcome(-working.outcome)).noting("denied")
        unadjusted = self._is_nominal_gdp and assertion.kind in ("change", "record")
        return working.noting("nominal") if unadjusted else working

    def _calculated(self, assertion: Assertion, timeline: Timeline) -> Working:
        compounding = GROWTH in self.subject.needed and GROWTH not in named_in(self.clause)
        if compounding and assertion.kind not in ("change", "streak") and not self.trusted:
            raise Unsettled("other unit")
        match assertion.kind:
            case "level":
                return self._level(assertion, timeline)
            case "throughout":
                return levels.throughout(assertion, timeline)
            case "change":
                return changes.change(assertion, timeline, compounding)
            case "streak":
                return changes.streak(assertion, timeline, compounding)
            case "record":
                return records.record(assertion, timeline)
            case "comparison":
                return comparisons.comparison(assertion, timeline, self._others(assertion))
            case "rank":
                return comparisons.rank(assertion, timeline, self._others(assertion))

    def _level(self, assertion: Assertion, timeline: Timeline) -> Working:
        """Counts of people and sums of money are often in thousands or millions, unannounced."""
        figure, measure = assertion.figure, self.series.measure
        often = not self.subject.needed.isdisjoint(listed("words", "often_scaled"))
        if (
            figure
            and figure.value > 0
            and often
            and not (measure.scale or self.is_rate or timeline.is_growth)
        ):
            size = abs(timeline.readings(assertion.when).first.value) or 1
            power = round(math.log10(figure.value / size) / 3)
            if 1 <= power <= 3 and 1 / 4 < figure.value / size / 1000**power < 4:
                working = levels.level(assertion, timeline.scaled(1000**power))
                return working.noting("scale", scale=f"{1000**power:,}")
        return levels.level(assertion, timeline)

    def _timeline(self, series: Series, assertion: Assertion) -> Timeline:
        is_growth = GROWTH in self.subject.needed
        timeline = Timeline.of(series, self.unit, self.today, is_growth)
        if GROWTH in named_in(self.clause) and not is_growth:
            months = assertion.when.months if assertion.when else timeline.step
            # Inflation is on a year before, and a quarter's growth on the quarter before.
            back = 3 if months == 3 and PRICES not in self.subject.needed else 12
            return timeline.by(min(months, 12)).growth(back)
        bases = [mark.sense for mark in self.clause if mark.kind == "per"]
        if bases and self.unit.startswith("per"):
            own = int(self.unit.removeprefix("per ").replace(",", ""))
            return replace(timeline.scaled(bases[0] / own), unit=f"per {bases[0]:,}")
        return timeline

    def _others(self, assertion: Assertion) -> comparisons.Others:
        def others(wanted: Callable[[str], bool]) -> Sequence[Timeline]:
            found, keys = [], filter(wanted, self.index.places_of(self.measure))
            for series in self.index.series(self.measure, keys):
                if series.frequency == self.series.frequency:
                    try:
                        found.append(self._timeline(series, assertion))
                    except Unsettled:
                        continue
            return found

        return others

    @property
    def _is_real(self) -> bool:
        return REAL in self.subject.allowed or (
            GROWTH in self.subject.needed and NOMINAL not in self.subject.allowed
        )

    @property
    def _is_nominal_gdp(self) -> bool:
        return GDP in self.subject.needed and not self._is_real

    def _refuse_if_another_form(self, assertion: Assertion) -> None:
        named, allowed = named_in(self.clause), self.subject.allowed
        if assertion.cues & {"worse", "worst"} and named.isdisjoint(listed("words", "unwanted")):
            raise Unsettled("unclear")
        per = any(mark.kind == "per" for mark in self.clause) and not self.unit.startswith("per")
        is_rate = self.is_rate or (not self.unit and not allowed.isdisjoint({RATE, SHARE}))
        miscounted = (NUMBER in named and self.is_rate) or (RATE in named and not is_rate)
        if (
            per
            or self._is_count_against_rate(assertion)
            or (miscounted and GROWTH not in named | self.subject.needed)
        ):
            raise Unsettled("other unit")
        if NOMINAL in named and REAL in allowed:
            raise Unsettled("other unit")
        of_growth = self._is_nominal_gdp and NOMINAL not in named and self._is_of_growth(assertion)
        if of_growth or (REAL in named and not self._is_real):
            raise Unsettled("nominal")

    def _is_count_against_rate(self, assertion: Assertion) -> bool:
        """So many murders in all says nothing of the murders per 100,000 people."""
        figure = assertion.figure
        whole = figure is not None and not figure.unit and float(figure.value).is_integer()
        as_rate = RATE in named_in(self.clause) or any(mark.kind == "per" for mark in self.clause)
        return whole and self.unit.startswith("per") and not as_rate

    def _is_of_growth(self, assertion: Assertion) -> bool:
        """A rise of "the economy", or of GDP within a year, is meant in real terms."""
        start, end, figure = assertion.start, assertion.when or self.today, assertion.figure
        moved = assertion.kind in ("change", "streak") and (not figure or figure.unit == "percent")
        over_years = assertion.back > 12 or bool(
            start and (not end or end.first - start.first > 12)
        )
        named = named_in(self.clause)
        return GROWTH in named or (moved and (ECONOMY in named or not over_years))
