"""Gathering the figures of a file's tables into series, each with its measure and place."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from operator import attrgetter
from pathlib import PurePath
from typing import NamedTuple

from claimsift.messages import Message
from claimsift.reading.statistics import frequencies, locating
from claimsift.reading.statistics.cells import speaks_of_projections
from claimsift.reading.statistics.columns import CODE, purpose
from claimsift.reading.statistics.measure_kinds import kind_of, stated_kind
from claimsift.reading.statistics.periods import When
from claimsift.reading.statistics.problems import Problems
from claimsift.reading.statistics.table import Table
from claimsift.reading.statistics.units import Unit, unit_in
from claimsift.reading.statistics.values import About, Observation, values_of
from claimsift.records.statistics import Frequency, Measure, Point, Series

_RATE = re.compile(r"\b(?:rate|ratio|share|index|per capita|per head|average)\b|معدل|نسبة", re.I)
_FEWEST_TO_TELL = 6
"""Periods, for a series to have a frequency other than its table's."""


class Given(NamedTuple):
    """What the user says of a table."""

    title: str | None = None
    place: str | None = None


def series_of(table: Table, given: Given, problems: Problems) -> Iterator[Series]:
    """Yield the parts of each series, with their points as they stand in the table."""
    stated = given.title or " ".join(table.titles) or _corner(table)
    if not (place := given.place or locating.named_by(table, stated)):
        locating.take_bare_names_for_places(table)
    if not (values := values_of(table, problems)):
        return
    single = len({about.names for about in values}) == 1
    barest = min((about.names for about in values), key=len)
    title = stated or _title(table, barest if single or not barest else None, problems)
    found = locating.places_of(table, values, place, problems)
    all_projected = speaks_of_projections(title) and not any(
        when.projected for observations in values.values() for when, _, _ in observations
    )
    naming = _Naming(table, [each for observations in values.values() for each in observations])
    shared = set.intersection(*({*about.names} for about in values))
    explained = {name for name in shared if given.title and name.isupper() and " " not in name}
    scales: dict[tuple[str, str], float | None] = {}
    for about, observations in values.items():
        unit = _unit(about, [stated, *table.titles], table.units)
        renamed = single and (given.title or CODE.fullmatch("".join(about.names)))
        names = () if renamed else (name for name in about.names if name not in explained)
        name = _name_from((*names, *about.groups))
        # A column of scales may give each row its own.
        scale = scales.setdefault((name, unit.name), unit.scale) if about.scale else unit.scale
        kind = stated_kind(about.kind)
        measure = Measure(title=title, name=name, unit=unit.name, scale=scale, kind=kind)
        where = found[about.place, about.code]
        points: dict[Frequency, list[Point]] = defaultdict(list)
        projected, named = set(), naming.of(observations, where.key)
        for when, value, cell in observations:
            frequency, period = named[when]
            scaled = float(f"{value * unit.scale:.15g}") if unit.scale else value
            points[frequency].append(Point(period, scaled, cell))
            if when.projected or all_projected:
                projected.add(period)
        for frequency, its in points.items():
            yield Series(
                measure=measure,
                place=where.name or None,
                place_key=where.key,
                frequency=frequency,
                points=tuple(its),
                projected=frozenset(projected and projected & {point.period for point in its}),
            )


class _Naming:
    """Names periods once for all the series that have the same."""

    def __init__(self, table: Table, observations: Sequence[Observation]) -> None:
        self._all = frozenset(when for when, _, _ in observations)
        self._of_changes = any(purpose(column) == "change" for column in table.having("period"))
        self._by_place = any(when.fiscal == "named" for when in self._all)
        self._may_differ = any(when.months == 1 for when in self._all)
        self._named = cache(frequencies.named)

    def of(self, observations: Sequence[Observation], place: str) -> dict[When, frequencies.Named]:
        periods = self._all
        if self._may_differ and len(observations) >= _FEWEST_TO_TELL:
            periods = frozenset(when for when, _, _ in observations)
        return self._named(periods, place * self._by_place, self._of_changes)


def _corner(table: Table) -> str:
    """The heading of a column of places may say what all the figures beside it are."""
    first = table.columns[0]
    only_periods = all(column.when and not column.headings for column in table.having("value"))
    is_a_title = first.role == "place" and not purpose(first) and not table.having("label")
    return " ".join(first.headings) if is_a_title and only_periods else ""


def _name_from(names: Sequence[str]) -> str:
    """What is in brackets goes last."""
    asides = [name for name in names if name[0] == "(" and name[-1] == ")"]
    return " ".join([" – ".join(name for name in names if name not in asides), *asides]).strip()


def _title(table: Table, only: Sequence[str] | None, problems: Problems) -> str:
    """`only` are the names that have to do without a title: its one measure's, or none."""
    if only is None or any(not CODE.fullmatch(name) and name[0] != "(" for name in only):
        return ""
    codes = [name for name in only if name[0] != "("]
    title = "".join(codes[:1]) or PurePath(table.file).stem.replace("_", " ")
    problems.warn(Message("no_title", title=title))
    return title


def _unit(about: About, titles: Sequence[str], units: Sequence[str]) -> Unit:
    """A title's unit is for the columns that have none, and its thousands are for no rate."""
    own = _first_of(about.units, (*about.names, *about.groups))
    # One title may be over both counts and shares.
    general = _first_of(units, [part for title in titles for part in _scale_apart(title)])
    if own.name == "%" or own.name.startswith("per"):
        return Unit(own.name)
    is_rate = _RATE.search(" ".join(about.names))
    if general.name == "%" or general.name.startswith("per"):
        counted = own.scale or own.name or (general.scale and not is_rate)
        general = Unit("", general.scale) if counted else Unit(general.name)
    elif is_rate:
        general = Unit(general.name * (not general.scale))
    # "Number" heads a count, in whatever scale the title gives.
    stated = (about.scale, own.scale, None if about.scale else general.scale)
    scale = next((each for each in stated if each and each != 1), None)
    return Unit(own.name or general.name, scale or about.scale or own.scale or general.scale)


def _scale_apart(text: str) -> list[str]:
    return [text, *re.findall(r"\((.*?)\)", text)]


def _first_of(stated: Sequence[str], names: Sequence[str]) -> Unit:
    units = [*(unit_in(text, is_unit=True) for text in stated), *map(unit_in, names)]
    scales = (unit.scale for unit in units if unit.scale)
    return Unit(next((unit.name for unit in units if unit.name), ""), max(scales, default=None))


def gathered(parts: Sequence[tuple[str, Series]], problems: Problems) -> list[Series]:
    """Join the parts of each series, which come with the names of their sheets."""
    by_series: dict[tuple[Measure, str, Frequency], list[Series]] = defaultdict(list)
    clashing = _in_several_sheets(parts)
    for sheet, part in parts:
        measure = part.measure
        if measure in clashing:
            measure = replace(measure, name=_name_from([*filter(None, [measure.name]), sheet]))
        by_series[measure, part.place_key, part.frequency].append(part)
    by_measure = defaultdict(list)
    for (measure, _, _), its in by_series.items():
        if points := _once_each([point for part in its for point in part.points], problems):
            projected = frozenset().union(*(part.projected for part in its))
            by_measure[measure].append(replace(its[0], points=points, projected=projected))
    return [
        replace(each, measure=known)
        for measure, series in by_measure.items()
        for known in [replace(measure, kind=measure.kind or kind_of(measure, series))]
        for each in series
    ]


def _in_several_sheets(parts: Sequence[tuple[str, Series]]) -> set[Measure]:
    """Return the measures whose sheets give different values, as those for men and women do."""
    clashing, seen = set(), dict[tuple[Measure, str, str], tuple[str, float]]()
    for sheet, part in parts if len({sheet for sheet, _ in parts}) > 1 else ():
        for point in part.points:
            key = part.measure, part.place_key, point.period
            first_sheet, value = seen.setdefault(key, (sheet, point.value))
            if first_sheet != sheet and value != point.value:
                clashing.add(part.measure)
                break
    return clashing


def _once_each(points: list[Point], problems: Problems) -> tuple[Point, ...]:
    by_period = {point.period: point for point in reversed(points)}
    if len(by_period) < len(points):
        twice = defaultdict(list)
        for point in points:
            if point.value != by_period[point.period].value:
                twice[point.period].append(point)
        for period, others in twice.items():
            problems.leave_clashing([by_period.pop(period), *others])
    return tuple(sorted(by_period.values(), key=attrgetter("period")))
