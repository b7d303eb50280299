"""The cells of XLSX, XLS and ODS workbooks, as text."""

import datetime
import io
import re
import zipfile
from collections.abc import Iterator

import python_calamine

from claimsift.errors import InputError
from claimsift.reading import kinds, limits

_CELL = re.compile(rb'<(?:\w+:)?c r="([A-Z]{1,3})(\d+)"[^<>]*(?<!/)>')


def sheets(content: bytes, name: str) -> Iterator[list[tuple[int, list[str]]]]:
    """Each visible sheet as rows with their numbers."""
    try:
        _check_extent(content, name)
        workbook = python_calamine.CalamineWorkbook.from_filelike(io.BytesIO(content))
        for sheet in workbook.sheets_metadata:
            if sheet.visible == python_calamine.SheetVisibleEnum.Visible:
                rows = workbook.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False)
                yield [(line, [_text(cell) for cell in row]) for line, row in enumerate(rows, 1)]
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
            width = 0
            for letter in widest.strip():
                width = 26 * width + letter - ord("A") + 1
            if height * width > limits.SHEET_CELLS:
                raise InputError(
                    f"{name}: a sheet reaches to cell {widest.strip().decode()}{height}, past the "
                    f"limit of {limits.SHEET_CELLS:,} cells. Delete stray cells or split it."
                )


def _text(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    if isinstance(cell, datetime.datetime) and cell.time() == datetime.time():
        return str(cell.date())
    return str(cell).replace("\r\n", "\n")
