"""Tables of statistics, as their publishers give them, to series."""

from typing import NamedTuple

from claimsift.errors import InputError
from claimsift.reading.statistics.blocks import blocks_in
from claimsift.reading.statistics.series import Given, series_of
from claimsift.reading.statistics.sheets import is_archive, sheets_in
from claimsift.records.statistics import Series

__all__ = ["NOTHING_GIVEN", "Given", "Statistics", "is_archive", "read"]

NOTHING_GIVEN = Given()


class Statistics(NamedTuple):
    series: list[Series]
    problems: list[str]


def read(content: bytes, name: str, given: Given, encoding: str | None = None) -> Statistics | None:
    """None if it is no table, or has no figures. Raises if those cannot be understood."""
    series: list[Series] = []
    problems: list[str] = []
    refusals: list[str] = []
    for sheet in sheets_in(content, name, encoding):
        for block in blocks_in(sheet):
            try:
                series += series_of(block, given, problems)
            except InputError as error:
                refusals.append(f"{sheet.cell(block.body[0].line, 0)} and below: {error}")
    if not series and (refusals := refusals or problems[-1:]):
        raise InputError(f"{name}: this table of figures cannot be understood. {refusals[0]}")
    problems += (f"Left out {refusal}" for refusal in refusals[:3])
    lines = [f"{name}: {problem}" for problem in dict.fromkeys(problems)]
    return Statistics(series, lines) if series else None
