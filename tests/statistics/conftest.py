import io

import openpyxl
import pytest

from claimsift.library.contents import contents_of
from claimsift.reading import ReadOptions
from claimsift.reading.statistics import Given


@pytest.fixture
def added(tmp_path):
    """What the library takes from a file with this text, these bytes or these sheets."""

    def added(content, name="table.csv", title=None, place=None):
        if isinstance(content, dict):
            book, saved = openpyxl.Workbook(), io.BytesIO()
            book.remove(book.active)
            for sheet_name, rows in content.items():
                sheet = book.create_sheet(sheet_name)
                for row in rows:
                    sheet.append(row)
            book.save(saved)
            content = saved.getvalue()
        (path := tmp_path / name).write_bytes(
            content.encode() if isinstance(content, str) else content
        )
        return contents_of(path, ReadOptions(), Given(title, place))

    return added
