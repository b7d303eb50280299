"""A table that is added again keeps what was chosen and corrected with the series it was for."""

import openpyxl
import pytest

from claimsift.library.collection import Collection
from claimsift.records.statistics import MeasureCorrection


@pytest.mark.parametrize(
    ("titles", "were"),
    [
        (["Imports", "Exports"], ["Imports", "Exports"]),
        (["Exports", "Imports"], ["Exports", "Imports"]),
        (["Tariffs", "Imports", "Exports"], [None, "Imports", "Exports"]),
        (["Revised imports", "Exports"], ["Imports", "Exports"]),
        (["Revised imports", "Revised exports"], ["Imports", "Exports"]),
        (["Exports"], ["Exports"]),
    ],
)
def test_sheets_that_differ_in_title_alone_keep_their_own(tmp_path, titles, were):
    def add(titles):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for title in titles:
            sheet = book.create_sheet(title)
            for row in ([title], [], ["Country", "Year", "Grain"], ["Peru", 2021, 1]):
                sheet.append(row)
            sheet.append(["Peru", 2022, 2])
        book.save(path)
        library.add([path])

    def held():
        ids = library.series.catalogue().measures
        return [each for measure in ids for each in library.series.series(measure, ["PE"])]

    path = tmp_path / "trade.xlsx"
    with Collection() as library:
        add(["Imports", "Exports"])
        library.correct(library.sources()[0].path, 2, MeasureCorrection(scale=1000))
        before = {each.key: each.measure.title for each in held()}
        add(titles)
        after = held()
    assert [each.measure.title for each in after] == titles
    assert [before.get(each.key) for each in after] == were
    assert [each.measure.scale == 1000 for each in after] == [was == "Exports" for was in were]
