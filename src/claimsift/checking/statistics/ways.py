"""How a series' periods combine for a question, which its kind decides and never the figure."""

from collections.abc import Callable
from dataclasses import replace

from claimsift.checking.statistics.questions import Question
from claimsift.checking.statistics.timelines import Way
from claimsift.checking.statistics.working import Outcome, Unsettled, Working
from claimsift.languages import fiscal_years
from claimsift.records.spans import Span, fiscal_year_from
from claimsift.records.statistics import DAILY, YEARLY, MeasureKind, Series


def by_its_kind(
    question: Question, series: Series, kind: MeasureKind | None, work: Callable[[Way], Working]
) -> Working:
    """Where the kind is unknown, a stock and a flow have to give the same answer."""
    longest = max((span.months for span in (question.when, question.start) if span), default=0)
    if series.frequency in YEARLY and longest <= 12:
        return work("mean")
    if kind:
        return max(map(work, _ways(question, series, kind)), key=lambda each: each.outcome)
    as_a_stock = by_its_kind(question, series, "stock", work)
    try:
        as_a_flow = by_its_kind(question, series, "flow", work).outcome
    except Unsettled:
        as_a_flow = Outcome.OPEN
    if as_a_flow != as_a_stock.outcome:
        raise Unsettled("no kind")
    return as_a_stock


def _ways(question: Question, series: Series, kind: MeasureKind) -> list[Way]:
    """A stock's year is its end or its mean, and publishers give either."""
    daily = series.frequency in DAILY
    if question.average:
        return ["mean"]
    if daily and (question.kind == "record" or question.peak):
        extreme: Way = "lowest" if question.direction < 0 else "highest"
        return [extreme, "sum"] if kind == "flow" and question.when else [extreme]
    if kind == "flow":
        return ["sum"]
    if question.at_end or (
        daily and question.kind == "level" and question.direction and not question.reached
    ):
        return ["last"]
    return (
        ["last", "mean"] if kind == "stock" or (daily and question.kind == "change") else ["mean"]
    )


def in_fiscal_years(question: Question, series: Series) -> Question:
    """Put "fiscal 2023" and "2022-23" into the months that they have in the series' place."""
    month, latest = fiscal_years.first_month(series.place_key), series.points[-1].period
    if series.frequency == "twelve months" and len({p.period[5:7] for p in series.points}) == 1:
        month = int(latest[5:7])

    def moved(span: Span | None) -> Span | None:
        if not span or span.months != 12 or not (span.is_fiscal or question.fiscal):
            return span
        if not month and series.frequency not in YEARLY:
            raise Unsettled("fiscal")
        year = span.first // 12
        if month == 1:
            return span
        year = year if span.is_fiscal else fiscal_years.first_year(year, series.place_key)
        return fiscal_year_from(year, month)

    if question.fiscal and not (question.when or question.start or question.back):
        raise Unsettled("no period")
    return replace(question, when=moved(question.when), start=moved(question.start))
