"""Why a table may take no side, although the arithmetic gives one."""

from dataclasses import replace

from claimsift.checking.statistics.deriving import Figures
from claimsift.checking.statistics.questions import Question
from claimsift.checking.statistics.subjects import (
    ECONOMY,
    GROWTH,
    NOMINAL,
    NUMBER,
    RATE,
    REAL,
    SHARE,
    Subject,
)
from claimsift.checking.statistics.topics import Topic
from claimsift.checking.statistics.working import Outcome, Unsettled, Working
from claimsift.claims.concepts import concepts_in, kinds, technical
from claimsift.languages.statistics import senses
from claimsift.languages.tokens import tokens_of
from claimsift.records.statistics import YEARLY, Measure, Series

FARTHEST = 30
"""An amount that is so many times off is in another scale, or of something else."""
FARTHEST_OVER = 3
"""Nobody says "over 900,000" of five million."""
SURE_ORDER = 5
"""A country that "ranks 15th" may be counted from the best, whichever end that is."""
REVISED_BY = 0.02
RATE_REVISED_BY, GROWTH_REVISED_BY, GROWTH_IN_DOUBT = 0.1, 0.5, 1.0
"""In points. The first estimate of a year's growth is often a point from the last."""
WORKED_OUT, OTHER_PRICES = 0.2, 0.5
"""As shares: how far a figure from two series may be off, or one in another year's prices."""


def refuse_if_another_form(question: Question, topic: Topic, subject: Subject, unit: str) -> None:
    named, figure = topic.named, question.figure
    in_rates = unit == "%" or unit.startswith("per")
    is_rate = in_rates or (not unit and not subject.mentioned.isdisjoint({RATE, SHARE}))
    miscounted = (NUMBER in named and in_rates) or (RATE in named and not is_rate)
    # So many murders in all says nothing of the murders per 100,000 people.
    is_count = figure and not figure.unit and float(figure.value).is_integer()
    if (
        (topic.per and not unit.startswith("per"))
        or (is_count and unit.startswith("per") and not (RATE in named or topic.per))
        or (miscounted and GROWTH not in named | subject.named)
        or (NOMINAL in named and REAL in subject.mentioned)
    ):
        raise Unsettled("other unit")
    of_growth = subject.is_gdp and NOMINAL not in named and _is_of_growth(question, topic)
    if (of_growth or REAL in named) and not subject.is_real:
        raise Unsettled("nominal")


def refuse_if_far_off(question: Question, working: Working, measure: Measure, unit: str) -> None:
    is_rate = unit == "%" or unit.startswith("per")
    if is_rate or working.compared != unit or None in (working.claimed, working.found):
        return
    claimed, found = abs(working.claimed or 0), abs(working.found or 0)
    if measure.scale is None and measure.kind != "index" and claimed > FARTHEST * found > 0:
        raise Unsettled("no scale")
    near = found / FARTHEST < claimed < found * FARTHEST
    if working.hedge in ("over", "under") and working.outcome is Outcome.SUPPORTS:
        near = found / FARTHEST_OVER < claimed < found * FARTHEST_OVER
    if question.kind in ("level", "total") and claimed != found != 0 and not near:
        raise Unsettled("far off")


def allowing_for_revision(question: Question, working: Working, subject: Subject) -> Working:
    """Return it as support if a small revision explains all the difference."""
    figure, claimed, found = question.figure, working.claimed, working.found
    if not figure or figure.hedge in ("over", "under") or claimed is None or found is None:
        return working
    points = (GROWTH_REVISED_BY if subject.is_gdp else RATE_REVISED_BY) * (figure.unit == "percent")
    allowed = max(REVISED_BY * abs(claimed), min(points, abs(claimed) / 6))
    if abs(claimed - found) > allowed + 1e-9:
        return working
    return replace(working, outcome=Outcome.SUPPORTS, notes=()).noting("slightly revised")


def of_opposing(
    question: Question, working: Working, topic: Topic, figures: Figures, series: Series
) -> str | None:
    """Return the reason, as a key of the wording, why it should not oppose the claim."""
    subject, figure = figures.subject, question.figure
    if question.guessed:
        return "no period"
    if topic.has_a_twin:
        return "two figures"
    place = topic.assertion.place
    if place and not place.text and topic.other_places - {place.key}:
        return "which place"
    of_this_month = not question.when and (question.kind == "record" or question.lately)
    if of_this_month and subject.is_growth and series.frequency in YEARLY:
        return "yearly"
    if question.kind == "rank" and (question.order or 0) > SURE_ORDER:
        return "either end"
    if question.when and question.when.is_fiscal and series.frequency == "year":
        return "other year"
    in_money = subject.unit and not subject.is_rate
    if figure and (_has_another_unit(question, subject, series) or (in_money and not figure.unit)):
        return "other unit"
    if not figure or working.claimed is None or working.found is None:
        return None
    gap = abs(working.claimed - working.found)
    is_close = gap <= WORKED_OUT * abs(working.claimed)
    is_growth = subject.is_gdp or (subject.is_growth and is_close)
    if is_growth and figure.unit == "percent" and gap <= GROWTH_IN_DOUBT:
        return "revised"
    since = topic.assertion.since
    starts_within_a_year = question.back or (since and since.kind == "term")
    if (
        is_close
        and question.kind == "change"
        and starts_within_a_year
        and series.frequency in YEARLY
    ):
        return "yearly"
    is_money = figure.unit and figure.unit == subject.unit
    if is_money and subject.is_real and REAL not in topic.named:
        return "other prices" if gap <= OTHER_PRICES * abs(working.claimed) else None
    return "close" if figures.notes and is_close else None


def is_a_yearly_flow(subject: Subject, series: Series) -> bool:
    is_total = series.measure.kind == "flow" and not subject.basis
    return is_total and series.frequency == "year" and not _rates_in(subject.name)


def _has_another_unit(question: Question, subject: Subject, series: Series) -> bool:
    """Return whether words follow the figure, such as "a gallon", that the table does not have."""
    words = question.figure.per if question.figure else ""
    if question.times_a_year > 1 and not is_a_yearly_flow(subject, series):
        return _rates_in(words) != _rates_in(subject.name)
    own = concepts_in(words) - kinds("forms") - kinds("measures") - technical()
    return not (_rates_in(words) or own <= subject.mentioned)


def _rates_in(words: str) -> set[str]:
    return {found.sense for found in senses("rates").within(tokens_of(words))} - {"1"}


def _is_of_growth(question: Question, topic: Topic) -> bool:
    """A rise of "the economy", or of GDP within a year, is meant in real terms."""
    start, end, figure = question.start, question.when or topic.said.today, question.figure
    moved = question.kind in ("change", "streak") and (not figure or figure.unit == "percent")
    over_years = question.back > 12 or bool(start and (not end or end.first - start.first > 12))
    by_name = question.of_growth or GROWTH in topic.named
    return by_name or (moved and (ECONOMY in topic.named or not over_years))
