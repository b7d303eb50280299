"""The cells of XLSX, XLS and ODS workbooks, as text."""

import datetime
import io
import re
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import suppress

import python_calamine

from claimsift.errors import InputError
from claimsift.messages import Message
from claimsift.reading import kinds, limits
from claimsift.reading.percent_cells import column_of, percent_cells

_CELL = re.compile(rb'<(?:\w+:)?c r="([A-Z]{1,3})(\d+)"[^<>]*(?<!/)>')


def sheets(content: bytes, name: str) -> Iterator[list[tuple[int, list[str]]]]:
    """Each visible sheet as rows with their numbers."""
    for _, rows in _visible(content, name):
        yield [(line, [_text(cell) for cell in row]) for line, row in enumerate(rows, 1)]


def values(content: bytes, name: str) -> dict[str, list[list[str | float]]]:
    """Each visible sheet by its name. Numbers stay numbers, except that a percentage is text."""
    found = {
        title: [list(map(_value, row)) for row in rows] for title, rows in _visible(content, name)
    }
    try:
        percentages = percent_cells(content)
    except (SyntaxError, *kinds.ZIP_ERRORS) as error:
        raise kinds.damaged(name, kinds.Kind.SPREADSHEET, error) from error
    for title, rows in found.items():
        for line, column in percentages.get(title, ()):
            with suppress(IndexError):
                if isinstance(share := rows[line][column], float):
                    rows[line][column] = f"{100 * share:.10f}%"
    return found


def _visible(content: bytes, name: str) -> Iterator[tuple[str, Sequence[Sequence[object]]]]:
    try:
        _check_extent(content, name)
        workbook = python_calamine.CalamineWorkbook.from_filelike(io.BytesIO(content))
        for sheet in workbook.sheets_metadata:
            if sheet.visible == python_calamine.SheetVisibleEnum.Visible:
                cells = workbook.get_sheet_by_name(sheet.name, load_merged_cells=False)
                yield sheet.name, cells.to_python(skip_empty_area=False)
    except python_calamine.PasswordError as error:
        raise kinds.encrypted(name) from error
    except (python_calamine.CalamineError, *kinds.ZIP_ERRORS) as error:
        raise kinds.damaged(name, kinds.Kind.SPREADSHEET, error) from error


def _check_extent(content: bytes, name: str) -> None:
    """calamine allocates the whole rectangle, so one stray far-off cell would exhaust memory."""
    if not content.startswith(b"PK"):
        return
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        for path in (path for path in archive.namelist() if path.startswith("xl/worksheets/")):
            height, widest = 0, b""
            for cell in _CELL.finditer(archive.read(path)):
                height = max(height, int(cell[2]))
                widest = max(widest, cell[1].rjust(3))
            if height * column_of(widest.strip().decode()) > limits.SHEET_CELLS:
                raise InputError(
                    Message(
                        "sheet_too_large",
                        name=name,
                        column=widest.strip().decode(),
                        height=height,
                        limit=limits.SHEET_CELLS,
                    )
                )


def _value(cell: object) -> str | float:
    return float(cell) if type(cell) in (int, float) else _text(cell)  # type: ignore[arg-type]


def _text(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    if isinstance(cell, datetime.datetime) and cell.time() == datetime.time():
        return str(cell.date())
    return str(cell).replace("\r\n", "\n")
