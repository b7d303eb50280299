"""How a claim was read, in plain words."""

from functools import cache
from typing import Any

from claimsift.languages import wording
from claimsift.records.assertions import Assertion, Period, Place


def in_words(assertion: Assertion, language: str = "en") -> list[tuple[str, str]]:
    """Return each part that it has, with its label. The first is its mode and kind."""
    say, parts = _say(language), assertion.parts
    kind = say["kinds"]["rank" if "rank" in parts.flags else assertion.kind]
    what = [kind, say["directions"].get(assertion.direction)] if assertion.kind != "other" else []
    values = {
        "actor": assertion.actor,
        "predicate": parts.predicate if assertion.kind == "other" else None,
        "measure": assertion.measure,
        "group": assertion.group,
        "figure": assertion.figure.text if assertion.figure else parts.figure,
        "baseline": parts.baseline,
        "place": _place(assertion.place),
        "period": _period(assertion.period, say),
        "since": _period(assertion.since, say),
        "against": _place(assertion.against),
    }
    named = ((say["parts"][name], value) for name, value in values.items() if value)
    return [(say["modes"][assertion.mode], say["comma"].join(filter(None, what))), *named]


def in_a_line(assertion: Assertion) -> str:
    return "; ".join(": ".join(filter(None, each)) for each in in_words(assertion))


def _place(place: Place | None) -> str | None:
    return place.name if place else None


def _period(period: Period | None, say: dict[str, Any]) -> str | None:
    if not period:
        return None
    note = say["no_dates"] if period.kind in ("undated", "unknown") else period.dates
    return f"{period.text} ({note})" if note and note not in period.text else period.text


@cache
def _say(language: str) -> dict[str, Any]:
    found: dict[str, Any] = wording(language)["reading"]
    return found
