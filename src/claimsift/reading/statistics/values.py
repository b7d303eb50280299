"""What its row and column say of each figure of a table."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from claimsift.languages import places
from claimsift.languages.statistics import spellings
from claimsift.languages.tokens import tokens_of
from claimsift.reading.statistics import cells, periods
from claimsift.reading.statistics.blocks import Block
from claimsift.reading.statistics.cells import When, is_one_of, label_in, when_in
from claimsift.reading.statistics.columns import Column
from claimsift.reading.statistics.sheets import Cell
from claimsift.reading.statistics.units import unit_in

CODE = re.compile(r"[A-Z][A-Z\d_.]{3,}|[A-Z\d]+[_-][A-Z\d_-]+")
_YEAR = re.compile(r"(?<![\d/–-])(?:19|20)\d\d(?![\d/–=-])")
_MERGED = ("period", "place", "label")


class About(NamedTuple):
    """What a row, a column or both say of their figures."""

    names: tuple[str, ...] = ()
    units: tuple[str, ...] = ()
    place: str = ""
    code: str = ""


Values = dict[About, list[tuple[When, float, str]]]


def values_of(block: Block, columns: list[Column], problems: list[str]) -> Values:
    valued = [(at, *_of_column(c)) for at, c in enumerate(columns) if c.role == "value"]
    commas = cells.has_decimal_commas(cell for at, _, _ in valued for cell in columns[at].cells)
    years = set(_YEAR.findall(" ".join(block.titles)))
    dated = any(c.role == "period" for c in columns) or any(parts for _, _, parts in valued)
    of_title = [When(int(years.pop()))] if len(years) == 1 and not dated else []
    both, whole = cache(_both), cache(periods.together)
    values: Values = defaultdict(list)
    unread: list[tuple[int, int, Cell]] = []
    for line, row, about, when in _rows(block, columns, unread):
        for at, its, parts in valued:
            if at < len(row) and row[at] != "" and (period := whole((*when, *parts, *of_title))):
                value = cells.number_in(row[at], commas)
                if value is not None:
                    key = both(about, its, cells.is_percent(row[at]))
                    values[key].append((period, value, block.sheet.cell(line, at)))
                elif not cells.is_missing(row[at]):
                    unread.append((line, at, row[at]))
    for line, at, cell in unread[:1]:
        problems.append(
            f"cells that are no number or period were left out: {len(unread):,}, such as "
            f"'{label_in(cell)[:30]}' in {block.sheet.cell(line, at)}. Write a day as YYYY-MM-DD."
        )
    return values


def _both(row: About, column: About, percent: bool) -> About:
    names = tuple(dict.fromkeys((*row.names, *column.names)))
    units = ("%",) * percent + row.units + column.units
    return About(names, units, row.place or column.place, row.code)


def _of_column(column: Column) -> tuple[About, tuple[When, ...]]:
    labels = [label_in(heading) for heading in column.headings if not when_in(heading)]
    place = next((label for label in labels if places.code_of(label)), "")
    units = [label for label in labels if len(tokens_of(label)) == 1 and any(unit_in(label))]
    names = _telling(label for label in labels if label not in (place, *units))
    return About(names, tuple(units), place), tuple(filter(None, map(when_in, column.headings)))


def _rows(
    block: Block, columns: list[Column], unread: list[tuple[int, int, Cell]]
) -> Iterator[tuple[int, list[Cell], About, tuple[When, ...]]]:
    labelled = [(at, c) for at, c in enumerate(columns) if c.role not in ("value", "nothing")]
    merged = [at for at, column in labelled if column.role in _MERGED]
    above: dict[int, Cell] = {}
    section: Cell = ""
    labels = [tuple(row[at] for at in merged if at < len(row)) for _, row in block.body]
    repeated = len(set(labels)) < len(labels)
    for line, row in block.body:
        own = {at: row[at] if at < len(row) else "" for at, _ in labelled}
        if len(written := [cell for cell in row if cell != "" and str(cell).strip()]) == 1:
            role = next((column.role for at, column in labelled if own[at] == written[0]), None)
            # A place or a period without figures is a row like the others, unless those repeat.
            is_a_row = (
                bool(when_in(written[0])) if role == "period" else role == "place" and not repeated
            )
            section = section if is_a_row else written[0]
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
        dates = ((line, at, own[at]) for at, column in labelled if column.role == "period")
        unread += (
            d
            for d, part in zip(dates, parts, strict=True)
            if not part and re.search(r"\d", str(d[2]))
        )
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


def _of_row(labels: list[tuple[Column, Cell]], section: Cell) -> About:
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
    return About(_telling(names), tuple(of("unit")), place, "".join(of("code")[:1]))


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
    said = (label if CODE.fullmatch(label) else label.replace("_", " ") for label in labels)
    return tuple(s for s in said if s and not (is_one_of(s, "values") or is_one_of(s, "totals")))
