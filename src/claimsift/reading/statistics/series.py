"""Giving each figure of a table its measure, place and period."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import PurePath
from typing import NamedTuple

from claimsift.errors import InputError
from claimsift.languages import places
from claimsift.languages.statistics import spellings
from claimsift.languages.tokens import tokens_of
from claimsift.reading.statistics import cells, periods
from claimsift.reading.statistics.blocks import Block
from claimsift.reading.statistics.cells import When, is_one_of, label_in, when_in
from claimsift.reading.statistics.columns import Column, columns_of
from claimsift.reading.statistics.sheets import Cell
from claimsift.reading.statistics.units import Unit, unit_in
from claimsift.records.statistics import Frequency, Measure, Point, Series

_CODE = re.compile(r"[A-Z][A-Z\d_.]{3,}|[A-Z\d]+[_-][A-Z\d_-]+")
_RATE = re.compile(r"rate|ratio|share|index|معدل|نسبة", re.I)
_YEAR = re.compile(r"(?<![\d/–-])(?:19|20)\d\d(?![\d/–=-])")
_MERGED = ("period", "place", "label")


class Given(NamedTuple):
    """What the user says of a table."""

    title: str | None = None
    place: str | None = None


class _About(NamedTuple):
    """What a row, a column or both say of their figures."""

    names: tuple[str, ...] = ()
    units: tuple[str, ...] = ()
    place: str = ""
    code: str = ""


_Values = dict[_About, list[tuple[When, float, str]]]


def series_of(block: Block, given: Given, problems: list[str]) -> list[Series]:
    columns = columns_of(block)
    if not (values := _values(block, columns)):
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
    found: dict[tuple[Measure, str, str, Frequency], list[Point]] = defaultdict(list)
    for about, points in values.items():
        unit = _unit(about, title, block.titles)
        renamed = single and (given.title or _CODE.fullmatch("".join(about.names)))
        name = "" if renamed else " – ".join(about.names)
        measure = Measure(title=title, name=name, unit=unit.name, scale=unit.scale)
        place = about.place or own_place
        key = places.code_of(place, about.code) or places.spelt(place)
        for when, value, cell in points:
            frequency, period = named[when]
            scaled = float(f"{value * unit.scale:.15g}") if unit.scale else value
            found[measure, place, key, frequency].append(Point(period, scaled, cell))
    states = sum(key.startswith("US-") for _, _, key, _ in found) > len(found) / 2
    return [
        Series(
            measure=measure,
            place=place or None,
            place_key="US-GA" if states and key == "GE" else key,
            frequency=frequency,
            points=kept,
        )
        for (measure, place, key, frequency), points in found.items()
        if (kept := _once_each(points, problems))
    ]


def _values(block: Block, columns: list[Column]) -> _Values:
    valued = [(at, *_of_column(c)) for at, c in enumerate(columns) if c.role == "value"]
    commas = cells.has_decimal_commas(cell for at, _, _ in valued for cell in columns[at].cells)
    years = set(_YEAR.findall(" ".join(block.titles)))
    dated = any(c.role == "period" for c in columns) or any(parts for _, _, parts in valued)
    of_title = [When(int(years.pop()))] if len(years) == 1 and not dated else []
    both, whole = cache(_both), cache(periods.together)
    values: _Values = defaultdict(list)
    for line, row, about, when in _rows(block, columns):
        for at, its, parts in valued:
            if at < len(row) and row[at] != "" and (period := whole((*when, *parts, *of_title))):
                value = cells.number_in(row[at], commas)
                if value is not None:
                    key = both(about, its, cells.is_percent(row[at]))
                    values[key].append((period, value, block.sheet.cell(line, at)))
    return values


def _both(row: _About, column: _About, percent: bool) -> _About:
    names = tuple(dict.fromkeys((*row.names, *column.names)))
    units = ("%",) * percent + row.units + column.units
    return _About(names, units, row.place or column.place, row.code)


def _of_column(column: Column) -> tuple[_About, tuple[When, ...]]:
    labels = [label_in(heading) for heading in column.headings if not when_in(heading)]
    place = next((label for label in labels if places.code_of(label)), "")
    units = [label for label in labels if len(tokens_of(label)) == 1 and any(unit_in(label))]
    names = _telling(label for label in labels if label not in (place, *units))
    return _About(names, tuple(units), place), tuple(filter(None, map(when_in, column.headings)))


def _rows(
    block: Block, columns: list[Column]
) -> Iterator[tuple[int, list[Cell], _About, tuple[When, ...]]]:
    labelled = [(at, c) for at, c in enumerate(columns) if c.role not in ("value", "nothing")]
    merged = [at for at, column in labelled if column.role in _MERGED]
    above: dict[int, Cell] = {}
    section: Cell = ""
    for line, row in block.body:
        own = {at: row[at] if at < len(row) else "" for at, _ in labelled}
        if len(written := [cell for cell in row if cell != "" and str(cell).strip()]) == 1:
            section = section if when_in(written[0]) and not section else written[0]
            above |= {at: cell for at, cell in own.items() if label_in(cell)}
            continue
        # A merged label is stored in its first row alone. It covers those with a label beside it.
        for at in merged:
            if label_in(own[at]):
                break
            if any(label_in(own[other]) for other in merged):
                own[at] = above.get(at, "")
        above = own
        parts = [_when(own[at], column) for at, column in labelled if column.role == "period"]
        if None not in parts:
            about = _of_row([(column, own[at]) for at, column in labelled], section)
            yield line, row, about, tuple(filter(None, (*parts, when_in(section))))


def _when(cell: Cell, column: Column) -> When | None:
    """Under "Month" or "Quarter", a bare number is one."""
    label = label_in(cell)
    if label.isdecimal() and len(label) <= 2:
        quarterly = all(label_in(each) in "1234" for each in column.cells)
        return when_in(f"{'q' if quarterly else 'm'}{int(label)}")
    return when_in(cell) if label else When()


def _of_row(labels: list[tuple[Column, Cell]], section: Cell) -> _About:
    def of(role: str) -> list[str]:
        return [_decoded(c, label_in(cell)) for c, cell in labels if c.role == role and cell != ""]

    heading = "" if when_in(section) else label_in(section)
    names, named = [heading, *of("label")], [*of("place")]
    if not named and (place := next(filter(places.code_of, filter(None, names)), None)):
        names, named = [name for name in names if name != place], [place]
    words = named[-1].split() if named else []
    while words and is_one_of(words[-1], "totals"):
        words.pop()
    place = "" if is_one_of(" ".join(named[-1:]), "totals") else " ".join(words)
    names += (f"({unit})" for unit in of("unit") if len(tokens_of(unit)) > 1)
    return _About(_telling(names), tuple(of("unit")), place, "".join(of("code")[:1]))


def _decoded(column: Column, label: str) -> str:
    """A code that all the rows share tells none apart, and goes in brackets."""
    heading = label_in(column.headings[-1]).lower() if column.headings else ""
    if meaning := _codes(heading).get(label.lower()):
        return meaning
    shared = column.role == "label" and label.isupper() and len(set(column.cells)) == 1
    return f"({label})" if shared else label


@cache
def _codes(heading: str) -> dict[str, str]:
    return dict(spellings("codes", heading))


def _telling(labels: Iterable[str]) -> tuple[str, ...]:
    said = (label if _CODE.fullmatch(label) else label.replace("_", " ") for label in labels)
    return tuple(s for s in said if s and not (is_one_of(s, "values") or is_one_of(s, "totals")))


def _title(block: Block, given: Given, only: Sequence[str] | None, problems: list[str]) -> str:
    """`only` are the names that have to do without a title: its one measure's, or none."""
    if title := given.title or " ".join(block.titles):
        return title
    if only is None or any(not _CODE.fullmatch(name) and name[0] != "(" for name in only):
        return ""
    title = "".join(only[:1]).strip("()") or PurePath(block.sheet.file).stem.replace("_", " ")
    problems.append(
        f"it does not say what it counts, so it is called '{title}'. Add it again with --title, "
        "such as --title 'Unemployment rate (%)'."
    )
    return title


def _own_place(block: Block, given: Given, title: str, values: _Values, problems: list[str]) -> str:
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


def _unit(about: _About, title: str, titles: list[str]) -> Unit:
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
