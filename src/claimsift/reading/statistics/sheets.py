"""The cells of a delimited file, a workbook, or the tables in a publisher's ZIP archive."""

import csv
import io
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import PurePath
from typing import NamedTuple

from claimsift.reading import files, kinds, limits

Cell = str | float
"""A workbook's numbers stay numbers, so that no decimal comma is looked for in them."""

_DELIMITERS = "\t;,|"
_SUFFIXES = (".csv", ".tsv", ".tab")
_SDMX_CORNER = "\\time"


class Row(NamedTuple):
    line: int
    cells: list[Cell]


class Sheet(NamedTuple):
    file: str
    name: str
    """Empty where the file has no other."""
    rows: list[Row]
    joined: int = 0
    """How many of the first cells were split off the file's first column."""

    def cell(self, line: int, column: int) -> str:
        letters, rest = "", max(column - self.joined, 0) + 1
        while rest:
            rest, letter = divmod(rest - 1, 26)
            letters = chr(ord("A") + letter) + letters
        return f"{self.name}!" * bool(self.name) + f"{letters}{line}"


def sheets_in(content: bytes, name: str, encoding: str | None) -> Iterator[Sheet]:
    if members := _tables_in(content):
        for member, packed in _unpacked(content, members, name).items():
            yield _delimited(packed, member, encoding)._replace(name=member * (len(members) > 1))
    elif (kind := kinds.of_content(content, name)) is kinds.Kind.SPREADSHEET:
        from claimsift.reading import spreadsheets

        found = spreadsheets.values(content, name)
        for title, rows in found.items():
            numbered = [Row(line, cells) for line, cells in enumerate(rows, 1)]
            yield Sheet(name, title * (len(found) > 1), numbered)
    elif kind is kinds.Kind.TEXT and kinds.suffix_of(name) in (*_SUFFIXES, ".txt"):
        yield _delimited(content, name, encoding)


def is_archive(content: bytes) -> bool:
    return bool(_tables_in(content))


def _tables_in(content: bytes) -> list[zipfile.ZipInfo]:
    """The World Bank packs its table with two others that describe it."""
    with suppress(*kinds.ZIP_ERRORS), zipfile.ZipFile(io.BytesIO(content)) as archive:
        return [
            each
            for each in archive.infolist()
            for name in [PurePath(each.filename).name.lower()]
            if name.endswith(_SUFFIXES) and not name.startswith(".") and "metadata" not in name
        ]
    return []


def _unpacked(content: bytes, members: list[zipfile.ZipInfo], name: str) -> dict[str, bytes]:
    size = sum(each.file_size for each in members)
    limits.check_size(name, size, limits.UNPACKED_BYTES, "its unpacked content")
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            return {each.filename: archive.read(each) for each in members}
    except kinds.ZIP_ERRORS as error:
        raise kinds.damaged(name, kinds.Kind.SPREADSHEET, error) from error


def _delimited(content: bytes, name: str, encoding: str | None) -> Sheet:
    text = files.decode(content, name, encoding)
    csv.field_size_limit(limits.FILE_BYTES)

    def records(part: str, delimiter: str) -> Iterator[list[str]]:
        return csv.reader(io.StringIO(part), delimiter=delimiter, skipinitialspace=True)

    def lines_divided(delimiter: str) -> int:
        return sum(len(cells) > 1 for cells in records(text[:200_000], delimiter))

    # Commas are also decimal signs, so another delimiter need not divide quite as many lines.
    delimiter = max(_DELIMITERS, key=lambda each: lines_divided(each) * (1 if each == "," else 1.5))
    rows = [Row(line, [*cells]) for line, cells in enumerate(records(text, delimiter), 1)]
    corner = str(rows[0].cells[0]).lower() if rows and rows[0].cells else ""
    if _SDMX_CORNER not in corner:
        return Sheet(name, "", rows)
    # Eurostat's first column holds all the labels, and its heading ends in that of the periods.
    rows[0].cells[0] = corner.partition("\\")[0]
    split = [Row(line, [*str(cells[0]).split(","), *cells[1:]]) for line, cells in rows if cells]
    return Sheet(name, "", split, corner.count(","))
