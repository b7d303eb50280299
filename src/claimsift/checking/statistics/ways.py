"""How a series' periods combine for an assertion, which its kind decides and never the figure."""

from collections.abc import Callable
from dataclasses import replace

from claimsift.checking.statistics.assertions import PEAKS, Assertion
from claimsift.checking.statistics.timelines import Way
from claimsift.checking.statistics.working import Outcome, Unsettled, Working
from claimsift.languages import fiscal_years
from claimsift.records.spans import Span, fiscal_year_from
from claimsift.records.statistics import DAILY, YEARLY, MeasureKind, Series


def by_its_kind(
    assertion: Assertion, series: Series, kind: MeasureKind | None, work: Callable[[Way], Working]
) -> Working:
    """Where the kind is unknown, a stock and a flow have to give the same answer."""
    longest = max((span.months for span in (assertion.when, assertion.start) if span), default=0)
    if series.frequency in YEARLY and longest <= 12:
        return work("mean")
    if kind:
        return max(map(work, _ways(assertion, series, kind)), key=lambda each: each.outcome)
    as_a_stock = by_its_kind(assertion, series, "stock", work)
    try:
        as_a_flow = by_its_kind(assertion, series, "flow", work).outcome
    except Unsettled:
        as_a_flow = Outcome.OPEN
    if as_a_flow != as_a_stock.outcome:
        raise Unsettled("no kind")
    return as_a_stock


def _ways(assertion: Assertion, series: Series, kind: MeasureKind) -> list[Way]:
    """A stock's year is its end or its mean, and publishers give either."""
    cues, daily = assertion.cues, series.frequency in DAILY
    if "average" in cues:
        return ["mean"]
    if daily and (assertion.kind == "record" or cues & PEAKS):
        extreme: Way = "lowest" if assertion.direction < 0 or "trough" in cues else "highest"
        return [extreme, "sum"] if kind == "flow" and assertion.when else [extreme]
    if kind == "flow":
        return ["sum"]
    if "end" in cues or (daily and assertion.kind == "level" and cues & {"up", "down"}):
        return ["last"]
    return (
        ["last", "mean"] if kind == "stock" or (daily and assertion.kind == "change") else ["mean"]
    )


def in_fiscal_years(assertion: Assertion, series: Series) -> Assertion:
    """Put "fiscal 2023" and "2022-23" into the months that they have in the series' place."""
    month, latest = fiscal_years.first_month(series.place_key), series.points[-1].period
    if series.frequency == "twelve months" and len({p.period[5:7] for p in series.points}) == 1:
        month = int(latest[5:7])

    def moved(span: Span | None) -> Span | None:
        if not span or span.months != 12 or not (span.is_fiscal or "fiscal" in assertion.cues):
            return span
        if not month and series.frequency not in YEARLY:
            raise Unsettled("fiscal")
        year = span.first // 12
        if month == 1:
            return span
        year = year if span.is_fiscal else fiscal_years.first_year(year, series.place_key)
        return fiscal_year_from(year, month)

    if "fiscal" in assertion.cues and not (assertion.when or assertion.start or assertion.back):
        raise Unsettled("no period")
    return replace(assertion, when=moved(assertion.when), start=moved(assertion.start))
