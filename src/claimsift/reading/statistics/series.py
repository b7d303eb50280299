"""Gathering a table's figures into series, each with its title, unit and place."""

import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import PurePath
from typing import NamedTuple

from claimsift.errors import InputError
from claimsift.languages import places
from claimsift.languages.tokens import tokens_of
from claimsift.reading.statistics import periods
from claimsift.reading.statistics.blocks import Block
from claimsift.reading.statistics.columns import columns_of
from claimsift.reading.statistics.units import Unit, unit_in
from claimsift.reading.statistics.values import CODE, About, Values, values_of
from claimsift.records.statistics import Frequency, Measure, Point, Series

_RATE = re.compile(r"rate|ratio|share|index|معدل|نسبة", re.I)


class Given(NamedTuple):
    """What the user says of a table."""

    title: str | None = None
    place: str | None = None


def series_of(block: Block, given: Given, problems: list[str]) -> list[Series]:
    columns = columns_of(block)
    if not (values := values_of(block, columns, problems)):
        if not any(column.role == "value" for column in columns):
            return []
        raise InputError(
            "No year, quarter or month was found for its figures. Give them a column such as "
            "Year, or the years as headings; 03/04/2024 could be two days, so write 2024-04-03."
        )
    single = len({about.names for about in values}) == 1
    barest = min((about.names for about in values), key=len)
    title = _title(block, given, barest if single or not barest else None, problems)
    own_place = _own_place(block, given, title, values, problems)
    named = periods.named({when for points in values.values() for when, _, _ in points})
    found: dict[tuple[Measure, str, Frequency], list[Point]] = defaultdict(list)
    names: dict[str, str] = {}
    for about, points in values.items():
        unit = _unit(about, title, block.titles)
        renamed = single and (given.title or CODE.fullmatch("".join(about.names)))
        name = "" if renamed else " – ".join(about.names)
        measure = Measure(title=title, name=name, unit=unit.name, scale=unit.scale)
        place = about.place or own_place
        key = places.code_of(place, about.code) or places.spelt(place.rstrip("."))
        names.setdefault(key, place)
        for when, value, cell in points:
            frequency, period = named[when]
            scaled = float(f"{value * unit.scale:.15g}") if unit.scale else value
            found[measure, key, frequency].append(Point(period, scaled, cell))
    states = sum(key.startswith("US-") for _, key, _ in found) > len(found) / 2
    return [
        Series(
            measure=measure,
            place=names[key] or None,
            place_key="US-GA" if states and key == "GE" else key,
            frequency=frequency,
            points=kept,
        )
        for (measure, key, frequency), points in found.items()
        if (kept := _once_each(points, problems))
    ]


def _title(block: Block, given: Given, only: Sequence[str] | None, problems: list[str]) -> str:
    """`only` are the names that have to do without a title: its one measure's, or none."""
    if title := given.title or " ".join(block.titles):
        return title
    if only is None or any(not CODE.fullmatch(name) and name[0] != "(" for name in only):
        return ""
    title = "".join(only[:1]).strip("()") or PurePath(block.sheet.file).stem.replace("_", " ")
    problems.append(
        f"it does not say what it counts, so it is called '{title}'. Add it again with --title, "
        "such as --title 'Unemployment rate (%)'."
    )
    return title


def _own_place(block: Block, given: Given, title: str, values: Values, problems: list[str]) -> str:
    """For the figures that have no place of their own."""
    if given.place or all(about.place for about in values):
        return given.place or ""
    headings = " ".join({name for about in values for name in about.names})
    file = PurePath(block.sheet.file).stem.replace("_", " ").upper()
    for text in (title, headings, file):
        found = {each.sense for each in places.places_among(text, tokens_of(text))}
        if len(found) == 1 and (name := places.name_of(found.pop())):
            if text is file:
                problems.append(f"its name was taken to mean {name}. If not, give --place.")
            return name
    if not any(about.place for about in values):
        problems.append("it does not say where its figures are from. Add it again with --place.")
    return ""


def _unit(about: About, title: str, titles: list[str]) -> Unit:
    """A title's unit is for the columns that have none, and its thousands are for no rate."""
    own = unit_in(" ".join((*about.units, *about.names)))
    general = next(filter(any, map(unit_in, (title, " ".join(titles)))), Unit())
    if own.name == "%" or own.name.startswith("per") or (own.scale and general.name == "%"):
        return own
    if general.scale and _RATE.search(" ".join(about.names)):
        return own
    return Unit(own.name or general.name, own.scale or general.scale)


def _once_each(points: list[Point], problems: list[str]) -> tuple[Point, ...]:
    by_period: dict[str, Point] = {}
    twice = set()
    for point in points:
        if (first := by_period.setdefault(point.period, point)).value != point.value:
            if not any("two values" in problem for problem in problems):
                problems.append(
                    f"{first.cell} and {point.cell} give two values for {point.period}, with "
                    "nothing to tell them apart. Such values were left out."
                )
            twice.add(point.period)
    return tuple(point for period, point in sorted(by_period.items()) if period not in twice)
