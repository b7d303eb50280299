"""One measure as a claim needs it: in its unit, as a level or as growth, for any of its places."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property, partial

from claimsift.checking.statistics import (
    changes,
    comparisons,
    doubts,
    levels,
    records,
    stretches,
    ways,
)
from claimsift.checking.statistics.deriving import Figures, denominator_of
from claimsift.checking.statistics.questions import Question
from claimsift.checking.statistics.subjects import GROWTH, PRICES, RATE, Subject
from claimsift.checking.statistics.timelines import Timeline, Way
from claimsift.checking.statistics.topics import Topic
from claimsift.checking.statistics.working import Outcome, Unsettled, Working, settled
from claimsift.claims.periods import day_of
from claimsift.languages.statistics import senses
from claimsift.languages.tokens import tokens_of
from claimsift.records.spans import Span, span_of
from claimsift.records.statistics import YEARLY, Series

_CALCULATIONS = {
    "level": levels.level,
    "once": levels.once,
    "throughout": stretches.throughout,
    "total": stretches.total,
    "run": stretches.run,
    "record": records.record,
}
_IN_PER_CENT = {"unemployment", "employment", "participation", GROWTH, "interest", "poverty"}


@dataclass(frozen=True)
class View:
    figures: Figures
    series: Series
    topic: Topic
    trusted: bool = False
    """A person has said that it is the right series."""

    @property
    def subject(self) -> Subject:
        return self.figures.subject

    @property
    def day(self) -> date | None:
        return day_of(self.topic.said.date)

    @property
    def today(self) -> Span | None:
        return self.topic.said.today

    @cached_property
    def unit(self) -> str:
        """A "rate" that has no unit and stays under 100 is in per cent."""
        subject = self.subject
        rate = RATE in subject.mentioned or subject.named & {GROWTH, "participation"}
        small = not subject.unit and rate and all(abs(p.value) < 100 for p in self.series.points)
        return "%" if small and subject.named & _IN_PER_CENT else subject.unit

    @property
    def is_rate(self) -> bool:
        return self.unit == "%" or self.unit.startswith("per")

    @property
    def is_growth(self) -> bool:
        return GROWTH in self.subject.named and self.unit == "%"

    @property
    def step(self) -> int:
        """The months between its values, or 1 for finer ones."""
        frequency = self.series.frequency
        return 12 if frequency in YEARLY else {"quarter": 3, "half year": 6}.get(frequency, 1)

    def work_out(self, question: Question) -> Working:
        question = self._as_meant(question)
        if not self.trusted:
            doubts.refuse_if_another_form(question, self.topic, self.subject, self.unit)
        if question.kind == "run" and self.step == 12 and self.is_growth:
            raise Unsettled("yearly")
        if self.series.outdated and question.kind in ("record", "rank", "run"):
            raise Unsettled("not whole")
        dated = ways.in_fiscal_years(question, self.series)
        kind = "rate" if self.unit == "%" else self.series.measure.kind
        working = ways.by_its_kind(dated, self.series, kind, partial(self._at_its_pace, dated))
        doubts.refuse_if_far_off(question, working, self.series.measure, self.unit)
        if working.outcome is Outcome.OPPOSES and self._may_be_a_level(question):
            raise Unsettled("unclear")
        if question.negated and question.kind != "throughout":
            if question.kind == "level" and question.reached and question.figure:
                under = replace(question.figure, hedge="under")
                return self.work_out(replace(question, figure=under, negated=False))
            working = replace(working, outcome=Outcome(-working.outcome)).noting("denied")
        if working.outcome is not Outcome.SUPPORTS and not question.negated and self._is_revised:
            working = doubts.allowing_for_revision(question, working, self.subject)
        opposes = working.outcome is Outcome.OPPOSES and not self.trusted
        case = dated, working, self.topic, self.figures, self.series
        if opposes and (doubt := doubts.of_opposing(*case)):
            working = working.opened().noting(doubt)
        if question.times_a_year > 1 and doubts.is_a_yearly_flow(self.subject, self.series):
            working = working.noting("by the day", count=f"{question.times_a_year:,}")
        is_nominal = self.subject.is_gdp and not self.subject.is_real
        moves = question.kind in ("change", "record")
        return working.noting("nominal") if is_nominal and moves else working

    @property
    def _is_revised(self) -> bool:
        """Whether the table came out after the claim, and so may not be the one it quoted."""
        last = span_of(self.series.points[-1].period)
        return bool(self.today and last and last.end > self.today.end)

    def _as_meant(self, question: Question) -> Question:
        """ "Grew 2% a year since 2010" is a mean of growth, and so is a mean in per cent."""
        figure, ranged = question.figure, question.start or question.back
        if not (figure and figure.unit == "percent"):
            return question
        is_a_level = self._asks_for_growth(question) or (self.unit == "%" and not self.is_growth)
        if question.direction and question.kind == "level" and not is_a_level:
            return replace(question, kind="change", guessed=True)
        by_the_year = (
            question.kind == "change" and ranged and senses("rates").within(tokens_of(figure.per))
        )
        if by_the_year or (question.kind == "throughout" and question.direction):
            value = figure.value * (question.direction or 1)
            mean = replace(question, kind="throughout", figure=replace(figure, value=value))
            return replace(
                mean,
                average=question.average
                or not figure.hedge
                or figure.hedge == "about"
                or bool(by_the_year),
                of_growth=True,
            )
        return question

    def _may_be_a_level(self, question: Question) -> bool:
        """Return whether "added 400 homes" may be a year's homes, and not its rise on the last."""
        if question.kind != "change" or not question.figure:
            return False
        with suppress(Unsettled):
            sign = question.direction if self.is_growth and question.direction else 1
            figure = replace(question.figure, value=sign * question.figure.value)
            level = replace(question, kind="level", figure=figure, start=None, back=0, direction=0)
            return self.work_out(level).outcome is Outcome.SUPPORTS
        return False

    def _at_its_pace(self, question: Question, way: Way) -> Working:
        """A quarter's growth is at an annual rate in America, and elsewhere if it says so."""
        work, bases = partial(self._calculated, question, way), self._bases
        is_rate_of_growth, when = self.is_growth, question.when
        if "period before" in bases and is_rate_of_growth and self.series.frequency != "year":
            if question.start or question.back or (when and when.months > 3):
                raise Unsettled("period before")
            if self.series.frequency != "quarter" and work().outcome is not Outcome.SUPPORTS:
                raise Unsettled("period before")
        quarterly = self.series.frequency == "quarter" and not (question.start or question.back)
        of_a_quarter = quarterly and (not when or when.months == 3) and self.subject.is_gdp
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
        timeline_of = partial(self._timeline, question, way, annualised)
        timeline = timeline_of(self.series)
        working = self._on(question, timeline_of, timeline)
        if question.when or self.trusted or (drift := timeline.drift) is None:
            return working
        # An old figure settles a claim about now only if any likely move since leaves that so.
        moved = (self._on(question, timeline_of, timeline.moved(by)) for by in (-drift, drift))
        gap = abs((working.claimed or 0) - (working.found or 0))
        passed = (
            question.kind == "level"
            and working.outcome is Outcome.OPPOSES
            and gap < max(drift, doubts.CLOSE * abs(working.claimed or 0))
        )
        may_hold = question.kind in ("level", "rank", "comparison") and not passed
        if not (may_hold and all(each.outcome == working.outcome for each in moved)):
            raise Unsettled("ends before", period=timeline.values[-1].span)
        return working.noting("old", period=timeline.values[-1].period)

    def _on(
        self, question: Question, timeline_of: Callable[[Series], Timeline], timeline: Timeline
    ) -> Working:
        compounding = self.is_growth and not self._asks_for_growth(question)
        if compounding and question.kind not in ("change", "streak") and not self.trusted:
            raise Unsettled("other unit")
        others = partial(self._others, timeline_of)
        match question.kind:
            case "change":
                return changes.change(question, timeline, compounding)
            case "streak":
                return changes.streak(question, timeline, compounding)
            case "comparison":
                return comparisons.comparison(question, timeline, others)
            case "rank":
                return comparisons.rank(question, timeline, others)
        return _CALCULATIONS[question.kind](question, timeline)

    def _asks_for_growth(self, question: Question) -> bool:
        return question.of_growth or GROWTH in self.topic.named

    def _timeline(self, question: Question, way: Way, annualised: bool, series: Series) -> Timeline:
        timeline = Timeline.of(series, self.unit, self.day, way)
        if self.is_growth:
            timeline = replace(timeline, is_growth=True)
            return timeline.mapped(_four_times_over) if annualised else timeline
        timeline = replace(timeline, annualised=annualised)
        if self._asks_for_growth(question):
            months = question.when.months if question.when else timeline.step
            months = 12 if question.of_growth else months
            # Inflation is on a year before, and a quarter's growth on the quarter before.
            back = 3 if months == 3 and PRICES not in self.subject.named else 12
            return timeline.by(min(months, 12)).growth(back)
        if (per := self.topic.per) and self.unit.startswith("per"):
            factor = per / denominator_of(self.unit)
            return replace(timeline.mapped(lambda v: v * factor), unit=f"per {per:,}")
        if question.times_a_year > 1 and doubts.is_a_yearly_flow(self.subject, series):
            return timeline.mapped(lambda value: value / question.times_a_year)
        return timeline

    def _others(
        self, timeline_of: Callable[[Series], Timeline], wanted: Callable[[str], bool]
    ) -> Sequence[Timeline]:
        found = []
        for series in self.figures.series(filter(wanted, self.figures.places())):
            with suppress(Unsettled):
                alike = series.frequency == self.series.frequency
                if alike and (its := timeline_of(series)).values:
                    found.append(its)
        return found

    @cached_property
    def _bases(self) -> set[str]:
        """What the table says that its changes are measured on."""
        words = tokens_of(f"{self.series.measure.title} {self.series.measure.name}")
        return {found.sense for found in senses("bases").within(words)}


def _four_times_over(change: float) -> float:
    """Return a quarter's change in per cent at an annual rate."""
    return 100 * ((1 + change / 100) ** 4 - 1)
