"""An answer as a Statistic, with its calculation in the claim's language."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from claimsift.checking.statistics.choosing import Answer
from claimsift.checking.statistics.working import (
    Amount,
    Outcome,
    Sentence,
    Unsettled,
    Value,
    Working,
)
from claimsift.languages import LANGUAGES, wording
from claimsift.records.claims import StanceName
from claimsift.records.spans import Span, span_of
from claimsift.records.statistics import Point, Series, Statistic

POINTS_CHARTED = 240
POINTS_AROUND = {"day": 250, "week": 52, "month": 24}
_STANCES: dict[Outcome, StanceName] = {
    Outcome.SUPPORTS: "supports",
    Outcome.OPEN: "neutral",
    Outcome.OPPOSES: "opposes",
}
_SIGNS = {"dollar": "$", "euro": "€", "pound": "£", "rupee": "₹", "naira": "₦"}


def statistics_of(answers: Sequence[Answer], language: str) -> tuple[Statistic, ...]:
    """Return one for each answer. Assertions that get the same answer share it."""
    results: dict[object, Statistic] = {}
    several = len({answer.view.topic.words for answer in answers}) > 1
    for answer in answers:
        statistic = _statistic(answer, language)
        # One chart is enough for all that a series cannot work out.
        key = statistic.key if isinstance(answer.result, Unsettled) else statistic
        about = answer.view.topic.words if several else ""
        results.setdefault(key, replace(statistic, about=about))
    return tuple(results.values())


def _statistic(answer: Answer, language: str) -> Statistic:
    view, result, _ = answer
    language = language if language in LANGUAGES else "en"
    if isinstance(result, Unsettled):
        workings = [_nearest(answer, result)]
    else:
        workings = sorted(result, key=lambda working: working.outcome)
    points = tuple(dict.fromkeys(p for w in workings for value in w.values for p in value.points))
    ordered = workings if isinstance(result, Unsettled) else result
    sentences = [*(w.sentence for w in ordered), *(note for w in ordered for note in w.notes)]
    sentences += (*view.figures.notes, *[Sentence("outdated")] * view.series.outdated)
    deciding, chart = workings[0], _chart(view.series, points)
    claimed, found = (
        ""
        if value is None
        else amount_in(Amount(value, deciding.compared, deciding.signed), language)
        for value in (deciding.claimed, deciding.found)
    )
    hedge = _say(language)["hedges"].get(deciding.hedge, "{}")
    return Statistic(
        text=" ".join(dict.fromkeys(_written(each, language) for each in sentences)),
        source=view.series.source,
        url=view.series.url,
        series=view.subject.name,
        place=view.series.place,
        unit=view.unit,
        points=points,
        claimed=deciding.claimed,
        found=deciding.found,
        stance=_STANCES[answer.outcome],
        compared=deciding.compared,
        claimed_as_text=claimed and hedge.format(claimed),
        found_as_text=found,
        chart=chart,
        projected=tuple(each.period for each in chart if each.period in view.series.projected),
        key=view.series.key,
        language=language,
        chosen=view.trusted,
    )


def amount_in(amount: Amount, language: str) -> str:
    """With three or four digits that matter."""
    say, (value, unit, signed) = _say(language), amount
    size, scale = abs(value), ""
    for power, word in say["scales"].items():
        if abs(value) >= 10 ** int(power):
            size, scale = abs(value) / 10 ** int(power), f" {word}"
    decimals = (
        0
        if size >= 1000
        else 1
        if size >= 10
        else 2 - min(math.floor(math.log10(size or 1)) + 1, 0)
    )
    digits = f"{size:,.{decimals}f}"
    digits = digits.rstrip("0").rstrip(".") if "." in digits else digits
    sign = "−" if value < 0 else "+" * signed
    if language == "en" and unit in _SIGNS:
        return f"{sign}{_SIGNS[unit]}{digits}{scale}"
    form = say["units"].get(unit) or f"{{}} {unit.replace('per', say['per'])}"
    return str(form.format(f"{sign}{digits}{scale}").strip())


def _nearest(answer: Answer, unsettled: Unsettled) -> Working:
    """The value for the claim's time, or else the latest that was known."""
    view = answer.view
    end = view.today.first if view.today else math.inf
    end = min(when.end, end) if (when := view.topic.assertion.span) else end
    known = [p for p in view.series.points if (span_of(p.period) or Span(0, 0)).end <= end]
    actual = [each for each in known if each.period not in view.series.projected]
    wanted = [each for each in view.series.points if each.period == unsettled.fields.get("period")]
    point = (wanted or actual or known or view.series.points[:1])[-1]
    fields = {"value": Amount(point.value, view.unit), "period": point.period}
    working = Working(
        outcome=Outcome.OPEN,
        sentence=Sentence("level", fields),
        values=(Value(Span(0, 0), point.value, (point,)),),
    )
    return working.noting(unsettled.reason, **unsettled.fields)


def _written(sentence: Sentence, language: str) -> str:
    fields = {
        name: amount_in(value, language) if isinstance(value, Amount) else str(value)
        for name, value in sentence.fields.items()
    }
    return str(_say(language)["sentences"][sentence.key].format_map(fields))


@cache
def _say(language: str) -> dict[str, Any]:
    found: dict[str, Any] = wording(language)["working"]
    return found


def _chart(series: Series, used: tuple[Point, ...]) -> tuple[Point, ...]:
    """A long series is thinned, keeping the values that were used."""
    periods = {point.period for point in used}
    positions = [at for at, point in enumerate(series.points) if point.period in periods] or [
        len(series.points)
    ]
    margin = max(POINTS_AROUND.get(series.frequency, 12), (positions[-1] - positions[0]) // 5)
    shown = series.points[max(positions[0] - margin, 0) : positions[-1] + margin]
    step = len(shown) // POINTS_CHARTED + 1
    return tuple(
        point
        for position, point in enumerate(shown)
        if position % step == 0 or point.period in periods
    )
