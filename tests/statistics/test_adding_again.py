"""A table that is added again keeps what was chosen and corrected with the series it was for."""

import sqlite3
from contextlib import closing

import openpyxl
import pytest

import claimsift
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


def test_a_library_of_format_7_finds_its_tables_by_meaning(tmp_path, to_format_7):
    (table := tmp_path / "a.csv").write_text("Country,Year,Homicides\nPeru,2020,40\nPeru,2021,50")
    with Collection(path := tmp_path / "library.db") as library:
        library.add([table])
    with closing(sqlite3.connect(path)) as db:
        db.executescript(f"{to_format_7} PRAGMA user_version = 7;")
    (claim,) = claimsift.check(["There were 50 murders in Peru in 2021."], library=path).claims
    assert [each.stance for each in claim.statistics] == ["supports"]
