"""One measure as a clause needs it: in its unit, as a level or as growth, for any of its places."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property, partial

from claimsift.checking.statistics import changes, comparisons, levels, records, ways
from claimsift.checking.statistics.assertions import Assertion
from claimsift.checking.statistics.concepts import (
    ECONOMY,
    GDP,
    GROWTH,
    NOMINAL,
    NUMBER,
    OF_GDP,
    PRICES,
    RATE,
    REAL,
    SHARE,
    Subject,
)
from claimsift.checking.statistics.fitting import named_in
from claimsift.checking.statistics.marks import Mark
from claimsift.checking.statistics.timelines import Timeline, Way
from claimsift.checking.statistics.whose import rivals_in
from claimsift.checking.statistics.working import Outcome, Unsettled, Working, settled
from claimsift.languages.statistics import listed, senses
from claimsift.languages.tokens import tokens_of
from claimsift.library.series import SeriesIndex
from claimsift.records.spans import Span, month_of
from claimsift.records.statistics import Series

FARTHEST = 30
"""An amount that is so many times off is in another scale, or of something else."""


@dataclass(frozen=True)
class View:
    index: SeriesIndex
    measure: int
    subject: Subject
    series: Series
    clause: list[Mark]
    day: date | None
    trusted: bool = False
    """A person has said that it is the right series."""

    @property
    def today(self) -> Span | None:
        return month_of(self.day) if self.day else None

    @cached_property
    def unit(self) -> str:
        """A "rate" that has no unit and stays under 100 is in per cent."""
        rate = RATE in self.subject.allowed or self.subject.needed & {GROWTH, "participation"}
        unit = self.series.measure.unit
        small = not unit and rate and all(abs(point.value) < 100 for point in self.series.points)
        return (
            "%"
            if small
            and self.subject.needed
            & {"unemployment", "employment", "participation", GROWTH, "interest", "poverty"}
            else unit
        )

    @property
    def is_rate(self) -> bool:
        return self.unit == "%" or self.unit.startswith("per")

    @property
    def compares_places(self) -> bool:
        return bool(rivals_in(self.clause)) and all(mark.kind != "figure" for mark in self.clause)

    def work_out(self, assertion: Assertion) -> Working:
        if not self.trusted:
            self._refuse_if_another_form(assertion)
        if self.series.outdated and assertion.kind in ("record", "rank"):
            raise Unsettled("not whole")
        dated = ways.in_fiscal_years(assertion, self.series)
        kind = "rate" if self.unit == "%" else self.series.measure.kind
        working = ways.by_its_kind(dated, self.series, kind, partial(self._at_its_pace, dated))
        self._refuse_if_far_off(assertion, working)
        across_years = dated.when and dated.when.is_fiscal and self.series.frequency == "year"
        if across_years and working.outcome is Outcome.OPPOSES:
            raise Unsettled("other year")
        if OF_GDP in self.subject.needed - named_in(self.clause) and not self.trusted:
            if working.outcome is not Outcome.SUPPORTS or assertion.negated:
                raise Unsettled("other measure")
            working = working.noting("of gdp")
        if assertion.negated and assertion.kind != "throughout":
            if assertion.kind == "level" and "reached" in assertion.cues and assertion.figure:
                under = replace(assertion.figure, hedge="under")
                return self.work_out(replace(assertion, figure=under, negated=False))
            working = replace(working, outcome=Outcome(-working.outcome)).noting("denied")
        unadjusted = self._is_nominal_gdp and assertion.kind in ("change", "record")
        return working.noting("nominal") if unadjusted else working

    def _at_its_pace(self, assertion: Assertion, way: Way) -> Working:
        """A quarter's growth is at an annual rate in America, and elsewhere if it says so."""
        work, bases = partial(self._calculated, assertion, way), self._bases
        is_rate_of_growth, when = GROWTH in self.subject.needed, assertion.when
        if "period before" in bases and is_rate_of_growth and self.series.frequency != "year":
            if assertion.start or assertion.back or (when and when.months > 3):
                raise Unsettled("period before")
            if self.series.frequency != "quarter" and work().outcome is not Outcome.SUPPORTS:
                raise Unsettled("period before")
        quarterly = self.series.frequency == "quarter" and not (assertion.start or assertion.back)
        of_a_quarter = quarterly and (not when or when.months == 3) and GDP in self.subject.needed
        convertible = not is_rate_of_growth or (bases == {"period before"} and quarterly)
        if not (convertible and (of_a_quarter or "annualised" in assertion.cues)):
            return work()
        plain, annualised = work(), work(annualised=True)
        if annualised.found == plain.found and annualised.sentence == plain.sentence:
            return plain
        annualised = annualised.noting("annualised")
        if "annualised" in assertion.cues:
            return annualised
        if self.series.place_key == "US":
            return settled(annualised, [plain])
        working = settled(plain, doubtful=[annualised])
        return working.noting("annualised") if working.outcome != plain.outcome else working

    def _calculated(self, assertion: Assertion, way: Way, annualised: bool = False) -> Working:
        compounding = GROWTH in self.subject.needed and GROWTH not in named_in(self.clause)
        if compounding and assertion.kind not in ("change", "streak") and not self.trusted:
            raise Unsettled("other unit")
        timeline_of = partial(self._timeline, assertion, way, annualised)
        timeline, others = timeline_of(self.series), partial(self._others, timeline_of)
        if assertion.place not in (None, self.series.place_key):
            if not (found := others(lambda key: key == assertion.place)):
                raise Unsettled("no rival")
            timeline = found[0]
        match assertion.kind:
            case "level":
                return levels.level(assertion, timeline)
            case "throughout":
                return levels.throughout(assertion, timeline)
            case "change":
                return changes.change(assertion, timeline, compounding)
            case "streak":
                return changes.streak(assertion, timeline, compounding)
            case "record":
                return records.record(assertion, timeline)
            case "comparison":
                return comparisons.comparison(assertion, timeline, others)
            case "rank":
                return comparisons.rank(assertion, timeline, others)

    def _timeline(
        self, assertion: Assertion, way: Way, annualised: bool, series: Series
    ) -> Timeline:
        timeline = Timeline.of(series, self.unit, self.day, way)
        if GROWTH in self.subject.needed:
            timeline = replace(timeline, is_growth=True)
            return timeline.mapped(_four_times_over) if annualised else timeline
        timeline = replace(timeline, annualised=annualised)
        if GROWTH in named_in(self.clause):
            months = assertion.when.months if assertion.when else timeline.step
            # Inflation is on a year before, and a quarter's growth on the quarter before.
            back = 3 if months == 3 and PRICES not in self.subject.needed else 12
            return timeline.by(min(months, 12)).growth(back)
        bases = [mark.sense for mark in self.clause if mark.kind == "per"]
        if bases and self.unit.startswith("per"):
            factor = bases[0] / int(self.unit.removeprefix("per ").replace(",", ""))
            return replace(timeline.mapped(lambda v: v * factor), unit=f"per {bases[0]:,}")
        return timeline

    def _others(
        self, timeline_of: Callable[[Series], Timeline], wanted: Callable[[str], bool]
    ) -> Sequence[Timeline]:
        found, keys = [], filter(wanted, self.index.places_of(self.measure))
        for series in self.index.series(self.measure, keys):
            with suppress(Unsettled):
                if (
                    series.frequency == self.series.frequency
                    and (its := timeline_of(series)).values
                ):
                    found.append(its)
        return found

    def _refuse_if_far_off(self, assertion: Assertion, working: Working) -> None:
        if (
            self.is_rate
            or working.compared != self.unit
            or None in (working.claimed, working.found)
        ):
            return
        claimed, found = abs(working.claimed or 0), abs(working.found or 0)
        unscaled = self.series.measure.scale is None and self.series.measure.kind != "index"
        if unscaled and claimed > FARTHEST * found:
            raise Unsettled("no scale")
        near = found / FARTHEST < claimed < found * FARTHEST
        if assertion.kind == "level" and claimed != found and not near:
            raise Unsettled("far off")

    @cached_property
    def _bases(self) -> set[str]:
        """What the table says that its changes are measured on."""
        words = tokens_of(f"{self.series.measure.title} {self.series.measure.name}")
        return {found.sense for found in senses("bases").within(words)}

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


def _four_times_over(change: float) -> float:
    """Return a quarter's change in per cent at an annual rate."""
    return 100 * ((1 + change / 100) ** 4 - 1)
