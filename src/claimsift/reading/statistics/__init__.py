"""Tables of statistics, as their publishers give them, to series.

grids, sdmx, jsonstat, px ─ a Table of columns with roles ─▶ values ─▶ series
"""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from claimsift.errors import InputError
from claimsift.messages import Message, about
from claimsift.reading import clef, files, kinds, rows, structured
from claimsift.reading.options import ReadOptions
from claimsift.reading.statistics import archives, grids, jsonstat, px, sdmx, sheets
from claimsift.reading.statistics.archives import is_archive
from claimsift.reading.statistics.periods import UnclearDates
from claimsift.reading.statistics.problems import Problems
from claimsift.reading.statistics.series import Given, gathered, series_of
from claimsift.reading.statistics.table import Table
from claimsift.records.statistics import Series

__all__ = ["NOTHING_GIVEN", "Given", "Statistics", "is_archive", "read", "read_if_like_prose"]

NOTHING_GIVEN = Given()


class Statistics(NamedTuple):
    series: list[Series]
    problems: list[str]


def read(content: bytes, name: str, given: Given, encoding: str | None = None) -> Statistics | None:
    """None if it is no table, or has no figures. Raises if those cannot be understood."""
    problems = Problems()
    try:
        tables = _tables_in(content, name, encoding)
        parts = [(each.sheet, part) for each in tables for part in series_of(each, given, problems)]
    except UnclearDates as error:
        raise InputError(about(name, str(error))) from error
    if series := gathered(parts, problems):
        return Statistics(series, [about(name, problem) for problem in problems.lines()])
    if unread := problems.unread():
        raise InputError(Message("table_not_understood", name=name, cause=unread[0]))
    return None


def read_if_like_prose(
    content: bytes, name: str, given: Given, options: ReadOptions
) -> Statistics | None:
    """Read a table that the readers of documents would take, as they would the IMF's ".xls"."""
    suffix = kinds.suffix_of(name)
    if is_archive(content, name):
        return read(content, name, given, options.encoding)
    if kinds.of_content(content, name) is not kinds.Kind.TEXT:
        return None
    text = files.decode(content, name, options.encoding)
    if px.recognises(text) or jsonstat.recognises(text):
        return read(content, name, given, options.encoding)
    if rows.has_header(text, options):
        return None
    # Other delimited files with no column of text come to `read` when those readers refuse them.
    if suffix in kinds.TABLE_SUFFIXES and not (clef.recognises(text) or clef.from_csv(text)):
        return None
    if suffix == ".xls":
        return read(content, name, given, options.encoding)
    # Plain text may be a document, so it is a table only if it can be understood as one.
    with suppress(InputError):
        return read(content, name, given, options.encoding) if sheets.is_a_grid(text) else None
    return None


def _tables_in(content: bytes, name: str, encoding: str | None) -> Iterator[Table]:
    if is_archive(content, name):
        members = archives.unpacked(content, name)
        for member, packed in members.items():
            text = files.decode(packed, member, encoding)
            yield from _in_text(text, member, member * (len(members) > 1))
    elif (kind := kinds.of_content(content, name)) is kinds.Kind.SPREADSHEET:
        for sheet in sheets.in_workbook(content, name):
            yield from _in_sheet(sheet)
    elif kind is kinds.Kind.TEXT:
        yield from _in_text(files.decode(content, name, encoding), name, "")


def _in_text(text: str, name: str, sheet: str) -> Iterator[Table]:
    if px.recognises(text):
        yield px.table_in(text, name)
    elif jsonstat.recognises(text):
        yield from jsonstat.tables_in(text, name)
    elif text.lstrip().startswith("<"):
        if kinds.suffix_of(name) == ".xls":
            yield from _in_sheet(sheets.in_web_page(text, name))
    elif not (kinds.is_json(text) or structured.unsupported(text, name)):
        yield from _in_sheet(sheets.in_text(text, name)._replace(name=sheet))


def _in_sheet(sheet: sheets.Sheet) -> Iterator[Table]:
    table = sdmx.table_in(sheet)
    return iter([table]) if table else grids.tables_in(sheet)
