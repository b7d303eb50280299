"""A measure's series as they are stored, and those that can be worked out from them."""

import math
import operator
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from claimsift.checking.statistics.subjects import REAL, Basis, Subject, subject_of
from claimsift.checking.statistics.working import Sentence
from claimsift.languages.places import GROUPS, WORLD
from claimsift.library.series import SeriesIndex
from claimsift.records.statistics import Measure, Point, Series

SHARE_OF_MEMBERS = 0.9
"""A group's figure needs this many of its countries."""


class Figures(NamedTuple):
    """One measure, for any of its places."""

    subject: Subject
    places: Callable[[], Sequence[str]]
    series: Callable[[Iterable[str]], Sequence[Series]]
    notes: tuple[Sentence, ...] = ()
    """How it was worked out, if it is in no table."""


def stored(index: SeriesIndex, number: int, measure: Measure) -> Figures:
    places, series = partial(index.places_of, number), partial(index.series, number)
    return Figures(subject_of(measure), places, series)


def divided(total: Figures, by: Figures, basis: Basis, unit: str) -> Figures:
    factor = denominator_of(unit)
    subject = total.subject._replace(unit=unit, basis=basis)
    return _combined(total, by, subject, "÷", lambda a, b: factor * a / b)


def multiplied(rate: Figures, by: Figures) -> Figures:
    """Return the total of a share or a figure per head. Rates of growth compound."""
    its = rate.subject
    named = its.named - {"per head", "of gdp"}
    if its.is_growth:
        subject = its._replace(named=named, basis="")
        return _combined(rate, by, subject, "×", lambda a, b: a + b + a * b / 100)
    factor, unit = denominator_of(its.unit), by.subject.unit if its.is_rate else its.unit
    mentioned = its.mentioned if REAL in its.mentioned else by.subject.mentioned
    subject = Subject(its.name, named, mentioned | its.named, unit, "")
    return _combined(rate, by, subject, "×", lambda a, b: a * b / factor)


def share_of_the_world(total: Figures) -> Figures:
    def worlds(keys: Iterable[str]) -> list[Series]:
        return [replace(each, place_key=key) for each in total.series([WORLD]) for key in keys]

    shares = divided(total, total._replace(series=worlds), "of the world", "%")
    subject = shares.subject._replace(name=total.subject.name)
    return shares._replace(subject=subject, notes=(Sentence("of the world"),))


def opposite(figures: Figures, is_balance: bool) -> Figures:
    """Return the rest of a share, or a balance with its sign turned."""

    def series(keys: Iterable[str]) -> list[Series]:
        whole = 0 if is_balance else 100
        return [
            replace(each, points=tuple(replace(p, value=whole - p.value) for p in each.points))
            for each in figures.series(keys)
        ]

    note = Sentence("turned" if is_balance else "the rest")
    return figures._replace(series=series, notes=(*figures.notes, note))


def for_a_group(figures: Figures, group: str, name: str, people: Figures | None) -> Figures | None:
    """Return the sum of its members, or for a rate their mean by population."""
    subject, members = figures.subject, GROUPS.get(group, frozenset())
    yearly = [each for each in figures.series(members) if each.frequency == "year"]
    is_total = not (subject.is_rate or subject.basis)
    if not yearly or (is_total and yearly[0].measure.kind in ("rate", "index")):
        return None
    weights = {
        (each.place_key, point.period): point.value
        for each in (people.series(members) if people and not is_total else ())
        for point in each.points
    }
    by_year: dict[str, list[tuple[Point, float]]] = defaultdict(list)
    for each in yearly:
        for point in each.points:
            if weight := 1 if is_total else weights.get((each.place_key, point.period)):
                by_year[point.period].append((point, weight))
    points = tuple(
        Point(
            year,
            math.fsum(p.value * w for p, w in its) / (1 if is_total else sum(w for _, w in its)),
            f"{its[0][0].cell} … {its[-1][0].cell}",
        )
        for year, its in sorted(by_year.items())
        if len(its) >= SHARE_OF_MEMBERS * len(members)
    )
    if not points:
        return None
    projected = frozenset().union(*(each.projected for each in yearly))
    whole = replace(yearly[0], place=name, place_key=group, points=points, projected=projected)

    def series(keys: Iterable[str]) -> list[Series]:
        return [*figures.series(wanted := [*keys]), *[whole] * (group in wanted)]

    note = Sentence("group sum" if is_total else "group mean", {"place": name})
    places = [*figures.places(), group]
    return Figures(subject, places.copy, series, (*figures.notes, note))


def _combined(
    left: Figures, right: Figures, subject: Subject, sign: str, of: Callable[[float, float], float]
) -> Figures:
    def series(keys: Iterable[str]) -> list[Series]:
        wanted, same = [*keys], operator.attrgetter("place_key", "frequency")
        others = {same(each): each for each in right.series(wanted)}
        pairs = ((each, others.get(same(each))) for each in left.series(wanted))
        return [each for ours, theirs in pairs if theirs and (each := joined(ours, theirs)).points]

    def joined(ours: Series, theirs: Series) -> Series:
        by_period = {point.period: point for point in theirs.points if point.value}
        points = (
            Point(p.period, of(p.value, other.value), f"{p.cell} {sign} {other.cell}")
            for p in ours.points
            if (other := by_period.get(p.period))
        )
        return replace(
            ours,
            points=tuple(points),
            measure=replace(ours.measure, scale=ours.measure.scale or theirs.measure.scale),
            projected=ours.projected | theirs.projected,
            outdated=ours.outdated or theirs.outdated,
            source=", ".join(dict.fromkeys((ours.source, theirs.source))),
        )

    name = f"{left.subject.name} {sign} {right.subject.name}"
    return Figures(subject._replace(name=name), left.places, series, (Sentence("two series"),))


def denominator_of(unit: str) -> int:
    """Return the N of "per N" and of per cent, or else 1."""
    digits = unit.removeprefix("per ").replace(",", "")
    return 100 if unit == "%" else int(digits) if digits.isdecimal() else 1
