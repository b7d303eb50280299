"""Why a table may take no side, although the arithmetic gives one."""

import math
import re
from dataclasses import replace

from claimsift.checking.statistics.deriving import Figures
from claimsift.checking.statistics.questions import Question
from claimsift.checking.statistics.subjects import (
    ECONOMY,
    GDP,
    GROWTH,
    NOMINAL,
    NUMBER,
    RATE,
    REAL,
    SHARE,
    Subject,
    telling,
)
from claimsift.checking.statistics.topics import Topic
from claimsift.checking.statistics.working import Outcome, Unsettled, Working
from claimsift.claims.concepts import concepts_in, kinds, technical
from claimsift.languages.statistics import listed, senses
from claimsift.languages.terms import folded
from claimsift.languages.tokens import tokens_of
from claimsift.reading.statistics.units import PER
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
CLOSE, FAR_OFF = 0.22, 0.5
"""Gaps, as shares of the claim's figure."""
EVERYONE = {"population", "workforce", "employment"}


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
    return (
        _of_the_reading(question, topic, figures.subject, series)
        or _of_the_periods(question, working, topic, figures.subject, series)
        or _of_the_gap(question, working, topic, figures)
    )


def _of_the_reading(
    question: Question, topic: Topic, subject: Subject, series: Series
) -> str | None:
    assertion, place, figure = topic.assertion, topic.assertion.place, question.figure
    group, before = assertion.group or "", topic.said.text[: assertion.parts.anchor]
    is_narrower = telling(group) - subject.mentioned - EVERYONE - {GDP, "per head"}
    in_money = subject.unit and not subject.is_rate
    reasons = {
        "no period": question.guessed,
        "two figures": topic.has_a_twin,
        "doubted": not (assertion.parts.measure or group),
        "other measure": is_narrower or any(map(str.isdigit, PER.sub("", folded(group)))),
        "which place": place
        and topic.other_places - {place.key}
        and not (place.text and place.text in before),
        "of gdp": subject.basis == "of gdp" != topic.basis and not figure and question.rival,
        "share of it": _is_a_share_of_it(topic, subject),
        "unclear": question.kind == "record"
        and series.measure.kind == "stock"
        and assertion.parts.predicate.lower() in listed("words", "counting"),
        "either end": question.kind == "rank" and (question.order or 0) > SURE_ORDER,
        "other unit": figure
        and (_has_another_unit(question, subject, series) or (in_money and not figure.unit)),
    }
    return next((reason for reason, holds in reasons.items() if holds), None)


def _is_a_share_of_it(topic: Topic, subject: Subject) -> bool:
    """Return whether it is "60% of our exports", which says nothing of how large those are."""
    assertion = topic.assertion
    if not (assertion.figure and assertion.figure.unit == "percent" and assertion.parts.measure):
        return False
    after = topic.said.text[assertion.parts.anchor + len(assertion.parts.figure) :]
    of_it = re.match(rf" (?:of|من) (?:\S+ )?{re.escape(assertion.parts.measure)}", after)
    return bool(of_it) and (
        subject.basis == "of gdp" or not telling(assertion.topic) & subject.named - EVERYONE
    )


def _of_the_periods(
    question: Question, working: Working, topic: Topic, subject: Subject, series: Series
) -> str | None:
    """A yearly table hides the months that a claim may count from."""
    if series.frequency not in YEARLY:
        return None
    if question.when and question.when.is_fiscal and series.frequency == "year":
        return "other year"
    times = topic.assertion.period, topic.assertion.since
    in_a_term = any(each and each.kind == "term" for each in times)
    is_latest = (in_a_term or not question.when) and (question.kind == "record" or question.lately)
    if is_latest and (
        subject.is_growth or ("pace" in topic.assertion.parts.flags and not in_a_term)
    ):
        return "yearly"
    if (
        question.kind in ("throughout", "run")
        and subject.unit == "%"
        and not (question.when or question.start)
        and question.back <= 24
    ):
        return "yearly"
    # Jobs are counted from December to December, and a table has each year's mean.
    of_a_stock = series.measure.kind == "stock" and working.compared == subject.unit
    slack = FAR_OFF if of_a_stock else CLOSE * bool(question.back or in_a_term)
    return "yearly" if question.kind == "change" and _gap(question, working) <= slack else None


def _of_the_gap(question: Question, working: Working, topic: Topic, figures: Figures) -> str | None:
    subject, figure, gap = figures.subject, question.figure, _gap(question, working)
    if figures.notes and (gap <= FAR_OFF or question.kind in ("record", "run")):
        return "worked out"
    if any(note.key == "turned" for note in figures.notes):
        return "worked out"
    if not figure:
        return None
    is_nominal = subject.is_gdp and not (subject.is_real or NOMINAL in topic.named)
    if question.kind == "change" and is_nominal and (figure.unit == "percent" or gap <= CLOSE):
        return "unclear"
    # A small revision of either end is a large one of their difference.
    if question.kind == "change" and working.compared == subject.unit and gap <= CLOSE:
        return "close"
    if question.kind == "change" and subject.is_growth and GROWTH in topic.named:
        return "unclear" if figure.unit == "percent" else None
    points = abs((working.claimed or 0) - (working.found or 0))
    is_growth = subject.is_gdp or (subject.is_growth and gap <= CLOSE)
    if (
        is_growth
        and figure.unit == "percent"
        and points <= GROWTH_IN_DOUBT * (1 + len(figures.notes))
    ):
        return "revised"
    in_its_prices = (
        figure.unit == subject.unit != "" and subject.is_real and REAL not in topic.named
    )
    return "other prices" if in_its_prices and gap <= FAR_OFF else None


def _gap(question: Question, working: Working) -> float:
    """Return how far the table is from the claim's figure, as a share of that."""
    if not (question.figure and working.claimed and working.found is not None):
        return math.inf
    return abs(1 - working.found / working.claimed)


def is_a_yearly_flow(subject: Subject, series: Series) -> bool:
    is_total = series.measure.kind == "flow" and not subject.basis
    return is_total and series.frequency == "year" and not _rates_in(subject.name)


def _has_another_unit(question: Question, subject: Subject, series: Series) -> bool:
    """Return whether words follow the figure, such as "a gallon", that the table does not have."""
    words = question.figure.per if question.figure else ""
    if question.times_a_year > 1 and not is_a_yearly_flow(subject, series):
        return _rates_in(words) != _rates_in(subject.name)
    if words[:1].isdigit():
        return True
    own = concepts_in(words) - kinds("forms") - kinds("measures") - technical()
    # A table may have "t" for tonnes.
    initials = {token.word for token in tokens_of(subject.name) if len(token.word) == 1}
    lacking = {word for word in own - subject.mentioned if word[0] not in initials - {"a"}}
    return bool(lacking and not _rates_in(words))


def _rates_in(words: str) -> set[str]:
    return {found.sense for found in senses("rates").within(tokens_of(words))} - {"1"}


def _is_of_growth(question: Question, topic: Topic) -> bool:
    """A rise of "the economy", or of GDP within a year, is meant in real terms."""
    start, end, figure = question.start, question.when or topic.said.today, question.figure
    moved = question.kind in ("change", "streak") and (not figure or figure.unit == "percent")
    over_years = question.back > 12 or bool(start and (not end or end.first - start.first > 12))
    by_name = question.of_growth or GROWTH in topic.named
    return by_name or (moved and (ECONOMY in topic.named or not over_years))
