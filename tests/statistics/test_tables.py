"""Tables in their publishers' shapes, with invented figures."""

import csv
import io
import lzma
import re
import zipfile

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl.utils import get_column_letter

import claimsift
from claimsift.errors import InputError
from claimsift.reading import statistics
from claimsift.reading.statistics import Given

WORLD_BANK = """\ufeff"Data Source","World Development Indicators",

"Last Updated Date","2025-01-28",

"Country Name","Country Code","Indicator Name","Indicator Code","2021","2022","2023",
"Andorra","AND","Population, total","SP.POP.TOTL","","","",
"Korea, Rep.","KOR","Population, total","SP.POP.TOTL","500","","520",
"World","WLD","Population, total","SP.POP.TOTL","7000","7100","7200",
"""


def read(content, name="table.csv", *given):
    content = content.encode() if isinstance(content, str) else content
    return statistics.read(content, name, Given(*given))


def summary(content, name="table.csv", *given):
    return {
        (each.measure.name or each.measure.title, each.measure.unit, each.place_key): {
            point.period: point.value for point in each.points
        }
        for each in read(content, name, *given).series
    }


def zipped(**members):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w") as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return saved.getvalue()


def workbook(rows, percent=(), merged=()):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    for cell in percent:
        book.active[cell].number_format = "0.0%"
    for cells in merged:
        book.active.merge_cells(cells)
    book.save(saved)
    return saved.getvalue()


def test_the_world_banks_file_plain_or_zipped_keeps_each_cell():
    archive = zipped(**{"Metadata_Country.csv": "a,b\n1,2", "API_SP.csv": WORLD_BANK})
    for content, name in ((WORLD_BANK, "a.csv"), (archive, "a.zip")):
        korea, world = read(content, name).series
        assert (korea.place_key, world.place_key, korea.measure.name) == (
            "KR",
            "world",
            "Population, total",
        )
        assert [(p.period, p.value, p.cell) for p in korea.points] == [
            ("2021", 500, "E7"),
            ("2023", 520, "G7"),
        ]


@pytest.mark.parametrize(
    ("content", "name", "expected"),
    [
        (
            "Entity,Code,Year,Life expectancy\nPeru,PER,2020,73.7\n"
            "Africa,,2020,62.2\nPeru,PER,2021,72.4",
            "owid.csv",
            {
                ("Life expectancy", "", "PE"): {"2020": 73.7, "2021": 72.4},
                ("Life expectancy", "", "africa"): {"2020": 62.2},
            },
        ),
        (
            "observation_date,GDPC1\n2023-07-01,10.5\n2023-10-01,.\n2024-01-01,11\n2024-04-01,12",
            "fred.csv",
            {("GDPC1", "", ""): {"2023-Q3": 10.5, "2024-Q1": 11, "2024-Q2": 12}},
        ),
        (
            '"Title","UK vacancies (thousands)"\n"CDID","AB1C"\n"PreUnit",""\n"Unit",""\n'
            '"Release date","14-01-2025"\n"Important notes",\n"2024 JAN","912"\n"2024 FEB","905"',
            "ons.csv",
            {("UK vacancies (thousands)", "", "GB"): {"2024-01": 912_000, "2024-02": 905_000}},
        ),
        (
            "freq,age,unit,sex,geo\\TIME_PERIOD\t2022 \t2023 \n"
            "A,Y15-74,PC_ACT,T,EL\t12.5 b\t: \nA,Y15-24,PC_ACT,F,EL\t39.1 \t28.8 p",
            "une.tsv",
            {
                ("(% of labour force)", "%", "GR"): {"2022": 12.5},
                ("youth – female (% of labour force)", "%", "GR"): {"2022": 39.1, "2023": 28.8},
            },
        ),
        (
            "DATAFLOW,LAST UPDATE,freq,unit,geo,TIME_PERIOD,OBS_VALUE,OBS_FLAG\n"
            "ESTAT:X(1.0),01/02/24 23:00:00,Q,MIO_EUR,FR,2023-Q1,5,\n"
            "ESTAT:X(1.0),01/02/24 23:00:00,Q,MIO_EUR,FR,2023-Q2,6,p",
            "exports.csv",
            {("(million euro)", "euro", "FR"): {"2023-Q1": 5e6, "2023-Q2": 6e6}},
        ),
        (
            "Table 4: Spending (million euros)\n\nItem;2010-11;2011-12;2012-13*\n"
            "Health¹;1.234,5;..;1.300,0 (p)\nSchools [note 2];−12,5;:;(4,0)\nSource: the ministry",
            "budget.csv",
            {
                ("Health", "euro", ""): {"2010/11": 1234.5e6, "2012/13": 1300e6},
                ("Schools", "euro", ""): {"2010/11": -12.5e6, "2012/13": -4e6},
            },
        ),
        (
            "جدول 3: معدل البطالة حسب المحافظة (%)\n"
            "المحافظة,٢٠٢٢,٢٠٢٣\nالزرقاء,٢٣٫٤,٢٢٫١\nإربد,..,١٩",
            "ar.csv",
            {
                ("معدل البطالة حسب المحافظة (%)", "%", "الزرقاء"): {"2022": 23.4, "2023": 22.1},
                ("معدل البطالة حسب المحافظة (%)", "%", "اربد"): {"2023": 19},
            },
        ),
        (
            "Births\nYear,Jan,Feb\n2022,310,290\n2023,305,-",
            "matrix.csv",
            {("Births", "", ""): {"2022-01": 310, "2022-02": 290, "2023-01": 305}},
        ),
        (
            "Homes built\nYear,Quarter,Peru,Chile\n2023,3,10,20\n,4,11,21",
            "places.csv",
            {
                ("Homes built", "", "PE"): {"2023-Q3": 10, "2023-Q4": 11},
                ("Homes built", "", "CL"): {"2023-Q3": 20, "2023-Q4": 21},
            },
        ),
        (
            "Pupils\nSchool,2022,2023\nGirls\nPrimary,5,6\nBoys\nPrimary,7,8",
            "sections.csv",
            {
                ("Girls – Primary", "", ""): {"2022": 5, "2023": 6},
                ("Boys – Primary", "", ""): {"2022": 7, "2023": 8},
            },
        ),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 15 else "",
)
def test_shapes(content, name, expected):
    assert summary(content, name) == expected


def test_a_ministrys_sheet_with_merged_headings_footnote_marks_and_per_cent_cells():
    rows = [
        ["Table 2"],
        ["Work in Norway1"],
        ["Area", "Year", "Unemployed2", None],
        [None, None, "Thousands", "Rate"],
        ["Skerry3, 4", 2022, 12, 0.062],
        [None, 2023, 13.5, 0.114],
        [None, "Percent change", 12.5, None],
        ["1 Estimates."],
    ]
    content = workbook(rows, ["D5", "D6"], ["C3:D3", "A5:A7"])
    assert summary(content, "a.xlsx") == {
        ("Unemployed", "", "skerry"): {"2022": 12_000, "2023": 13_500},
        ("Unemployed – Rate", "%", "skerry"): {"2022": 6.2, "2023": 11.4},
    }


def test_per_cent_cells_in_ods():
    def cell(kind, value):
        stored = f'office:{"string-" * (kind == "string")}value="{value}"'
        return f'<table:table-cell office:value-type="{kind}" {stored}></table:table-cell>'

    rows = [
        cell("string", "Year") + cell("string", "Poverty"),
        cell("float", 2023) + cell("percentage", 0.21),
    ]
    spaces = " ".join(
        f'xmlns:{each}="urn:oasis:names:tc:opendocument:xmlns:{each}:1.0"'
        for each in ("office", "table", "text")
    )
    body = "".join(f"<table:table-row>{row}</table:table-row>" for row in rows)
    content = zipped(
        mimetype="application/vnd.oasis.opendocument.spreadsheet",
        **{
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="A">{body}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        },
    )
    assert summary(content, "a.ods") == {("Poverty", "%", ""): {"2023": 21}}


def test_what_a_table_leaves_unsaid_is_asked_for_and_then_taken(cli, tmp_path):
    (table := tmp_path / "X.csv").write_text("DATE,JOBRATE\n2024-01-01,4.1\n2024-02-01,4.2")
    warned = cli("library", "add", table).err
    assert "--title" in warned and "--place" in warned
    added = cli("library", "add", table, "--title", "Unemployment rate (%)", "--place", "Peru")
    assert (added.err, "1 updated" in added.out, "Series: 1" in added.out) == ("", True, True)
    (source,) = cli("library", "list", "--format", "json").json()
    assert source["understood"] == [
        {
            **{"series": "Unemployment rate (%)", "unit": "%", "scale": None, "places": 1},
            **{"place": "Peru", "frequency": "month", "first": "2024-01", "last": "2024-02"},
            **{"kind": "rate", "projected_from": None, "number": 1, "correction": None},
        }
    ]
    assert "was read as" in cli("library", "list").out
    assert "1 unchanged" in cli("library", "add", table).out
    table.write_text(table.read_text() + "\n2024-03-01,4.3")
    assert cli("library", "add", table).err == ""
    assert cli("library", "list", "--format", "json").json()[0]["understood"][0]["place"] == "Peru"


def test_a_table_without_periods_is_refused_with_the_cause():
    with pytest.raises(InputError, match="No year, quarter or month"):
        read("Town,Homes\nSkerry,40\nHolm,52")


def test_a_cell_that_cannot_be_read_is_named():
    for rows, cell in (("01/02/2024,5", "'01/02/2024' in A3"), ("2024-02-01,c. 5", "'c. 5' in B3")):
        assert cell in read(f"Date,Homes in Peru\n2024-01-01,4\n{rows}\n2024-03-01,6").problems[0]


def test_a_place_without_figures_heads_no_others_and_its_spelling_may_vary():
    assert summary("Town,Year,Homes\nHolm,,\nSkerry,2022,4\nSKERRY.,2023,5") == {
        ("Homes", "", "skerry"): {"2022": 4, "2023": 5}
    }


def test_two_values_for_one_period_are_both_left_out():
    table = read("Year,Homes in Peru\n2021,4\n2022,5\n2022,6")
    assert [point.period for point in table.series[0].points] == ["2021"]
    assert "B3 and B4 give two values for 2022" in table.problems[0]


def test_a_table_with_a_column_of_text_stays_a_source_and_series_go_with_their_file(tmp_path):
    (tmp_path / "a.csv").write_text("text,year,votes\nThe ferry is late.,2020,4")
    (tmp_path / "b.csv").write_text(WORLD_BANK)
    with claimsift.Library() as library:
        assert [(a.passages, a.series) for a in library.add(tmp_path)] == [(1, 0), (0, 2)]
        library.remove(tmp_path / "b.csv")
        report = claimsift.check(["Korea's population was 520 in 2023."], library=library)
    assert (report.searched.series, report.claims[0].statistics) == (0, ())


@given(st.lists(st.integers(-(10**9), 10**9), min_size=2, max_size=6), st.booleans(), st.booleans())
def test_each_figure_comes_out_unchanged(hundredths, european, wide):
    values = [each / 100 for each in hundredths]
    swapped = str.maketrans(",.", ".,") if european else {}
    rows = [
        ("Year", "Balance"),
        *((2000 + n, f"{v:,.2f}".translate(swapped)) for n, v in enumerate(values)),
    ]
    text = "\n".join(";".join(map(str, row)) for row in (zip(*rows, strict=True) if wide else rows))
    assert [point.value for point in read(text).series[0].points] == values


def test_every_figure_of_the_real_tables_comes_out_from_its_own_cell(data):
    for path in sorted(data.glob("real/statistics/*/*")):
        text = (lzma.open if path.suffix == ".xz" else open)(path, "rb").read().decode()
        points = [
            point for each in read(path.read_bytes(), path.name).series for point in each.points
        ]
        cells = {}
        for line, row in enumerate(csv.reader(io.StringIO(text)), 1):
            for column, cell in enumerate(row, 1):
                if re.fullmatch(r"-?[\d.]+(?:[eE][-+]?\d+)?", cell) and cell != ".":
                    cells[f"{get_column_letter(column)}{line}"] = float(cell)
        scales = {round(p.value / cells[p.cell], 6) for p in points if cells[p.cell]}
        others = [cells[name] for name in cells.keys() - {point.cell for point in points}]
        assert scales <= {1, 1000}, path
        assert all(1900 < year < 2030 for year in others), path
