"""The cells that a workbook shows as percentages. It stores 6.2% as 0.062."""

import io
import re
import zipfile
from collections.abc import Iterator

from lxml import etree

from claimsift.reading.namespaces import attribute

_BUILT_IN = {"9", "10"}
_LITERAL = re.compile(r'"[^"]*"|\\.')
_REFERENCE = re.compile(r"([A-Z]+)(\d+)")
_MOST_REPEATS = 1000

Places = set[tuple[int, int]]
"""Rows and columns, from 0."""


def percent_cells(content: bytes) -> dict[str, Places]:
    """By the name of the sheet. The old XLS format is not looked into."""
    if not content.startswith(b"PK"):
        return {}
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if "content.xml" in archive.namelist():
            tables = _parsed(archive, "content.xml").iter("{*}table")
            return {attribute(table, "name"): set(_in_ods(table)) for table in tables}
        return dict(_in_xlsx(archive)) if "xl/styles.xml" in archive.namelist() else {}


def _parsed(archive: zipfile.ZipFile, path: str) -> etree._Element:
    return etree.fromstring(archive.read(path), etree.XMLParser(resolve_entities=False))


def _in_xlsx(archive: zipfile.ZipFile) -> Iterator[tuple[str, Places]]:
    styles = _parsed(archive, "xl/styles.xml")
    formats = _BUILT_IN | {
        each.get("numFmtId")
        for each in styles.iter("{*}numFmt")
        if "%" in _LITERAL.sub("", each.get("formatCode", ""))
    }
    used = enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
    if not (percent := {str(number) for number, each in used if each.get("numFmtId") in formats}):
        return
    paths = {e.get("Id"): e.get("Target") for e in _parsed(archive, "xl/_rels/workbook.xml.rels")}
    for sheet in _parsed(archive, "xl/workbook.xml").iter("{*}sheet"):
        path = "xl/" + paths[attribute(sheet, "id")].removeprefix("/xl/")
        cells = (
            c.get("r", "") for c in _parsed(archive, path).iter("{*}c") if c.get("s") in percent
        )
        found = filter(None, map(_REFERENCE.fullmatch, cells))
        yield sheet.get("name"), {(int(each[2]) - 1, column_of(each[1]) - 1) for each in found}


def column_of(letters: str) -> int:
    """From 1."""
    return sum(26**power * (ord(each) - ord("A") + 1) for power, each in enumerate(letters[::-1]))


def _in_ods(table: etree._Element) -> Iterator[tuple[int, int]]:
    line = 0
    for row in table.iter("{*}table-row"):
        column, height = 0, int(attribute(row, "number-rows-repeated") or 1)
        for cell in row:
            width = int(attribute(cell, "number-columns-repeated") or 1)
            if attribute(cell, "value-type") == "percentage":
                for down in range(min(height, _MOST_REPEATS)):
                    yield from ((line + down, column + n) for n in range(min(width, _MOST_REPEATS)))
            column += width
        line += height
