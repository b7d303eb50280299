"""One measure as a claim needs it: in its unit, as a level or as growth, for any of its places."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property, partial

from claimsift.checking.statistics import changes, comparisons, levels, records, ways
from claimsift.checking.statistics.fitting import Topic
from claimsift.checking.statistics.questions import Question
from claimsift.checking.statistics.subjects import (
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
from claimsift.checking.statistics.timelines import Timeline, Way
from claimsift.checking.statistics.working import Outcome, Unsettled, Working, settled
from claimsift.languages.statistics import senses
from claimsift.languages.tokens import tokens_of
from claimsift.library.series import SeriesIndex
from claimsift.records.spans import Span, month_of
from claimsift.records.statistics import YEARLY, Series

FARTHEST = 30
"""An amount that is so many times off is in another scale, or of something else."""


@dataclass(frozen=True)
class View:
    index: SeriesIndex
    measure: int
    subject: Subject
    series: Series
    topic: Topic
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
    def step(self) -> int:
        """The months between its values, or 1 for finer ones."""
        frequency = self.series.frequency
        return 12 if frequency in YEARLY else {"quarter": 3, "half year": 6}.get(frequency, 1)

    def work_out(self, question: Question) -> Working:
        if not self.trusted:
            self._refuse_if_another_form(question)
        if self.series.outdated and question.kind in ("record", "rank"):
            raise Unsettled("not whole")
        dated = ways.in_fiscal_years(question, self.series)
        kind = "rate" if self.unit == "%" else self.series.measure.kind
        working = ways.by_its_kind(dated, self.series, kind, partial(self._at_its_pace, dated))
        self._refuse_if_far_off(question, working)
        if working.outcome is Outcome.OPPOSES and self._may_be_a_level(question):
            raise Unsettled("unclear")
        across_years = dated.when and dated.when.is_fiscal and self.series.frequency == "year"
        if across_years and working.outcome is Outcome.OPPOSES:
            raise Unsettled("other year")
        if OF_GDP in self.subject.needed - self.topic.named and not self.trusted:
            if working.outcome is not Outcome.SUPPORTS or question.negated:
                raise Unsettled("other measure")
            working = working.noting("of gdp")
        if question.negated and question.kind != "throughout":
            if question.kind == "level" and question.reached and question.figure:
                under = replace(question.figure, hedge="under")
                return self.work_out(replace(question, figure=under, negated=False))
            working = replace(working, outcome=Outcome(-working.outcome)).noting("denied")
        unadjusted = self._is_nominal_gdp and question.kind in ("change", "record")
        return working.noting("nominal") if unadjusted else working

    def _may_be_a_level(self, question: Question) -> bool:
        """Return whether "added 400 homes" may be a year's homes, and not its rise on the last."""
        if question.kind != "change" or not question.figure or self.is_rate:
            return False
        with suppress(Unsettled):
            level = replace(question, kind="level", start=None, back=0, direction=0)
            return self.work_out(level).outcome is Outcome.SUPPORTS
        return False

    def _at_its_pace(self, question: Question, way: Way) -> Working:
        """A quarter's growth is at an annual rate in America, and elsewhere if it says so."""
        work, bases = partial(self._calculated, question, way), self._bases
        is_rate_of_growth, when = GROWTH in self.subject.needed, question.when
        if "period before" in bases and is_rate_of_growth and self.series.frequency != "year":
            if question.start or question.back or (when and when.months > 3):
                raise Unsettled("period before")
            if self.series.frequency != "quarter" and work().outcome is not Outcome.SUPPORTS:
                raise Unsettled("period before")
        quarterly = self.series.frequency == "quarter" and not (question.start or question.back)
        of_a_quarter = quarterly and (not when or when.months == 3) and GDP in self.subject.needed
        convertible = not is_rate_of_growth or (bases == {"period before"} and quarterly)
        if not (convertible and (of_a_quarter or question.annualised)):
            return work()
        plain, annualised = work(), work(annualised=True)
        if annualised.found == plain.found and annualised.sentence == plain.sentence:
            return plain
        annualised = annualised.noting("annualised")
        if question.annualised:
            return annualised
        if self.series.place_key == "US":
            return settled(annualised, [plain])
        working = settled(plain, doubtful=[annualised])
        return working.noting("annualised") if working.outcome != plain.outcome else working

    def _calculated(self, question: Question, way: Way, annualised: bool = False) -> Working:
        compounding = GROWTH in self.subject.needed and GROWTH not in self.topic.named
        if compounding and question.kind not in ("change", "streak") and not self.trusted:
            raise Unsettled("other unit")
        timeline_of = partial(self._timeline, question, way, annualised)
        timeline, others = timeline_of(self.series), partial(self._others, timeline_of)
        match question.kind:
            case "level":
                return levels.level(question, timeline)
            case "throughout":
                return levels.throughout(question, timeline)
            case "change":
                return changes.change(question, timeline, compounding)
            case "streak":
                return changes.streak(question, timeline, compounding)
            case "record":
                return records.record(question, timeline)
            case "comparison":
                return comparisons.comparison(question, timeline, others)
            case "rank":
                return comparisons.rank(question, timeline, others)

    def _timeline(self, question: Question, way: Way, annualised: bool, series: Series) -> Timeline:
        timeline = Timeline.of(series, self.unit, self.day, way)
        if GROWTH in self.subject.needed:
            timeline = replace(timeline, is_growth=True)
            return timeline.mapped(_four_times_over) if annualised else timeline
        timeline = replace(timeline, annualised=annualised)
        if GROWTH in self.topic.named:
            months = question.when.months if question.when else timeline.step
            # Inflation is on a year before, and a quarter's growth on the quarter before.
            back = 3 if months == 3 and PRICES not in self.subject.needed else 12
            return timeline.by(min(months, 12)).growth(back)
        if (per := self.topic.per) and self.unit.startswith("per"):
            factor = per / int(self.unit.removeprefix("per ").replace(",", ""))
            return replace(timeline.mapped(lambda v: v * factor), unit=f"per {per:,}")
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

    def _refuse_if_far_off(self, question: Question, working: Working) -> None:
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
        if question.kind == "level" and claimed != found and not near:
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

    def _refuse_if_another_form(self, question: Question) -> None:
        named, allowed = self.topic.named, self.subject.allowed
        basis = tokens_of(question.figure.per) if question.figure else ()
        per = (self.topic.per and not self.unit.startswith("per")) or senses("rates").within(basis)
        is_rate = self.is_rate or (not self.unit and not allowed.isdisjoint({RATE, SHARE}))
        miscounted = (NUMBER in named and self.is_rate) or (RATE in named and not is_rate)
        if (
            per
            or self._is_count_against_rate(question)
            or (miscounted and GROWTH not in named | self.subject.needed)
        ):
            raise Unsettled("other unit")
        if NOMINAL in named and REAL in allowed:
            raise Unsettled("other unit")
        of_growth = self._is_nominal_gdp and NOMINAL not in named and self._is_of_growth(question)
        if of_growth or (REAL in named and not self._is_real):
            raise Unsettled("nominal")

    def _is_count_against_rate(self, question: Question) -> bool:
        """So many murders in all says nothing of the murders per 100,000 people."""
        figure = question.figure
        whole = figure is not None and not figure.unit and float(figure.value).is_integer()
        as_rate = RATE in self.topic.named or self.topic.per
        return whole and self.unit.startswith("per") and not as_rate

    def _is_of_growth(self, question: Question) -> bool:
        """A rise of "the economy", or of GDP within a year, is meant in real terms."""
        start, end, figure = question.start, question.when or self.today, question.figure
        moved = question.kind in ("change", "streak") and (not figure or figure.unit == "percent")
        over_years = question.back > 12 or bool(start and (not end or end.first - start.first > 12))
        named = self.topic.named
        return GROWTH in named or (moved and (ECONOMY in named or not over_years))


def _four_times_over(change: float) -> float:
    """Return a quarter's change in per cent at an annual rate."""
    return 100 * ((1 + change / 100) ** 4 - 1)
