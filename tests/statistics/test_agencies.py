"""Files in the layouts of statistics agencies, with invented figures."""

import datetime
import gzip
import json

import pytest

from claimsift.errors import InputError


def lines(contents):
    """A line for each series: measure, kind, unit, place, and its points, with f for forecasts."""
    assert not contents.sentences
    return [
        " | ".join(
            [
                each.measure.label,
                f"{each.measure.kind} {each.measure.unit}".strip(),
                each.place_key,
                " ".join(
                    f"{p.period}={p.value:.12g}{'f' * (p.period in each.projected)}"
                    for p in each.points
                ),
            ]
        )
        for each in contents.series
    ]


OECD = """\
STRUCTURE,STRUCTURE_ID,STRUCTURE_NAME,ACTION,REF_AREA,Reference area,MEASURE,Measure,UNIT_MEASURE,\
Unit of measure,SEX,Sex,ACTIVITY,Economic activity,FREQ,Frequency of observation,TIME_PERIOD,\
Time period,OBS_VALUE,Observation value,BASE_PER,Base period,OBS_STATUS,Observation status,\
UNIT_MULT,Unit multiplier,DECIMALS,Decimals
DATAFLOW,X:Y(1.0),Labour,I,PER,Peru,EMP,Employment,PS,Persons,_T,Total,_Z,Not applicable,Q,\
Quarterly,2023-Q1,,2010,,,,A,Normal value,3,Thousands,1,One
DATAFLOW,X:Y(1.0),Labour,I,PER,Peru,EMP,Employment,PS,Persons,_T,Total,_Z,Not applicable,Q,\
Quarterly,2023-Q2,,2.02,,,,F,Forecast value,6,Millions,1,One
DATAFLOW,X:Y(1.0),Labour,I,PER,Peru,EMP,Employment,PS,Persons,F,Female,_Z,Not applicable,Q,\
Quarterly,2023-Q1,,900,,,,A,Normal value,3,Thousands,1,One
"""
OLD_OECD = """\
"LOCATION","Country","SUBJECT","Subject","TIME","Time","Unit Code","Unit","PowerCode Code",\
"PowerCode","Reference Period Code","Reference Period","Value","Flag Codes","Flags"
"PER","Peru","XP","Exports","2021","2021","USD","US Dollar","6","Millions",,,2015,,
"PER","Peru","XP","Exports","2022","2022","USD","US Dollar","6","Millions",,,2016,"E","Estimate"
"""
CANADA = """\ufeff\
"REF_DATE","GEO","DGUID","Labour force characteristics","Sex","Age group","Data type","UOM",\
"UOM_ID","SCALAR_FACTOR","SCALAR_ID","VECTOR","COORDINATE","VALUE","STATUS","SYMBOL",\
"TERMINATED","DECIMALS"
""" + "".join(
    f'"2023-0{month}","Canada","2016A0","{what}","Both sexes","15 years and over",'
    f'"Seasonally adjusted",{unit},"v{n}","1.{n}.1","{value + month}","","","","1"\n'
    for month in (1, 2)
    for n, what, unit, value in (
        (1, "Employment", '"Persons","249","thousands","3"', 2000),
        (2, "Unemployment rate", '"Percentage","242","units","0"', 4),
    )
)
OUTLOOK = (
    "WEO Country Code\tISO\tWEO Subject Code\tCountry\tSubject Descriptor\tSubject Notes\tUnits\t"
    "Scale\tCountry/Series-specific Notes\t2021\t2022\t2023\tEstimates Start After\t\n"
    "293\tPER\tNGDPD\tPeru\tGross domestic product, current prices\tAt market rates.\tU.S. dollars"
    "\tBillions\tSource: the bank\t2,010.125\tn/a\t2,030.500\t2022\t\n"
    "293\tPER\tLP\tPeru\tPopulation\tIn July.\tPersons\tMillions\t\t33.100\t--\t33.900\t2021\t\n"
    "\nThe Fund, Outlook Database\n"
)


@pytest.mark.parametrize(
    ("content", "name", "expected"),
    [
        (
            OECD,
            "oecd.csv",
            [
                "Employment | stock | PE | 2023-Q1=2010000 2023-Q2=2020000f",
                "Employment – female | stock | PE | 2023-Q1=900000",
            ],
        ),
        (
            "DATAFLOW,FREQ: Frequency,REF_AREA: Area,MEASURE: Measure,TIME_PERIOD: Time,OBS_VALUE,"
            "UNIT_MEASURE: Unit,UNIT_MULT: Multiplier,CONF_STATUS: Confidentiality\n"
            "X:Y(1.0),A: Annual,CL: Chile,D: Debt,2021,12,USD: US dollar,9: Billions,F: Free\n"
            "X:Y(1.0),A: Annual,CL: Chile,D: Debt,2022,13,USD: US dollar,9: Billions,F: Free\n",
            "both.csv",
            ["Debt (US dollar) | stock dollar | CL | 2021=12000000000 2022=13000000000"],
        ),
        (
            OLD_OECD,
            "stat.csv",
            ["Exports (US Dollar) | flow dollar | PE | 2021=2015000000 2022=2016000000"],
        ),
        (
            "DATAFLOW,LAST UPDATE,freq,unit,sex,geo,TIME_PERIOD,OBS_VALUE,OBS_FLAG\n"
            + "".join(
                f"ESTAT:X(1.0),01/02/24 23:00:00,Annual,Thousand persons,Total,{geo},{rest}\n"
                for geo, rest in (
                    ("Euro area - 19 countries  (2015-2022)", "2022,5,"),
                    ("Euro area – 20 countries (from 2023)", "2022,6,b"),
                    ("Euro area – 20 countries (from 2023)", "2023,7,f"),
                )
            ),
            "jobless.csv",
            [
                "jobless (Thousand persons) | None | euro_area_-_19_countries_(_2015_-_2022_) "
                "| 2022=5000",
                "jobless (Thousand persons) | None | eurozone | 2022=6000 2023=7000f",
            ],
        ),
        (
            gzip.compress(
                b"freq,unit,geo\\TIME_PERIOD\t2022-W52 \t2023-W01 \nW,NR,FR\t2010 p\t2011 \n"
                b"W,NR,FX\t1990 \t: c"
            ),
            "deaths.tsv.gz",
            [
                "deaths | flow | FR | 2022-W52=2010 2023-W01=2011",
                "deaths | flow | fx | 2022-W52=1990",
            ],
        ),
        (
            CANADA,
            "14100001.csv",
            [
                "Employment – Seasonally adjusted – 15 years and over | stock | CA "
                "| 2023-01=2001000 2023-02=2002000",
                "Unemployment rate – Seasonally adjusted – 15 years and over | rate % | CA "
                "| 2023-01=5 2023-02=6",
            ],
        ),
        *(
            (
                OUTLOOK.encode(encoding),
                "WEO.xls",
                [
                    "Gross domestic product, current prices (U.S. dollars) | flow dollar | PE "
                    "| 2021=2.010125e+12 2023=2.0305e+12f",
                    "Population | stock | PE | 2021=33100000 2023=33900000f",
                ],
            )
            for encoding in ("utf-16-le", "cp1252")
        ),
        (
            "Series ID,Year,Period,Label,Value\nLNS1,2023,M11,2023 Nov,3.7\n"
            "LNS1,2023,M12,2023 Dec,3.8\nLNS1,2023,M13,2023 Annual,3.6",
            "rate.csv",
            ["rate | rate |  | 2023-11=3.7 2023-12=3.8", "rate | rate |  | 2023=3.6"],
        ),
        (
            "series_id  \tyear\tperiod\t   value\tfootnote_codes\n"
            "LNS14  \t2023\tM11\t   3.7\t\nLNS14  \t2023\tM12\t   3.8\tP\n"
            "LNS12  \t2023\tM11\t   2010\t\nLNS12  \t2023\tM12\t   2011\t\n",
            "ln.data.txt",
            [
                "LNS14 | None |  | 2023-11=3.7 2023-12=3.8",
                "LNS12 | None |  | 2023-11=2010 2023-12=2011",
            ],
        ),
        (
            "Country Name,Country Code,Series Name,Series Code,2020 [YR2020],2021 [YR2021]\n"
            "Peru,PER,Births,SP.B,2020,..\n,,,,,\nData from database: Indicators,,,,,\n",
            "databank.csv",
            ["Births | flow | PE | 2020=2020"],
        ),
        (
            "Area Code,Area,Item Code,Item,Element,Unit,Y2020,Y2020F,Y2021,Y2021F\n"
            "170,Peru,15,Wheat,Production,t,2010,A,2011,E\n",
            "fao.csv",
            ["Wheat – Production | flow | PE | 2020=2010 2021=2011"],
        ),
        (
            "STATE,NAME,Population 2021,Population 2022\n6,California,39,38\n13,Georgia,10,11\n",
            "census.csv",
            [
                "Population | stock | US-CA | 2021=39 2022=38",
                "Population | stock | US-GA | 2021=10 2022=11",
            ],
        ),
        (
            "State,Year,Murders\nCA,2021,2010\nDE,2021,90\nTX,2021,2020\n",
            "states.csv",
            [
                "Murders | flow | US-CA | 2021=2010",
                "Murders | flow | US-DE | 2021=90",
                "Murders | flow | US-TX | 2021=2020",
            ],
        ),
        (
            "Date,MAR,PER,CHL\n2020,1,2,3\n2021,4,5,\n",
            "tourists.csv",
            [
                "tourists | flow | MA | 2020=1 2021=4",
                "tourists | flow | PE | 2020=2 2021=5",
                "tourists | flow | CL | 2020=3",
            ],
        ),
        (
            "Deficit of the United States\n(Billions of dollars)\n,Actual,Projections,\n"
            "Fiscal year,2023,2024,2025\nTotal,1700,1900,2010\n",
            "cbo.csv",
            [
                "Deficit of the United States (Billions of dollars) | flow dollar | US "
                "| 2022/23=1.7e+12 2023/24=1.9e+12f 2024/25=2.01e+12f"
            ],
        ),
        (
            "<html><table><tr><td colspan=3>Births in Peru</td></tr><tr><th rowspan=2>Year</th>"
            "<th colspan=2>Sex</th></tr><tr><th>Girls</th><th>Boys</th></tr>"
            "<tr><td>2022</td><td>2010</td><td>2020</td></tr></table></html>",
            "export.xls",
            ["Sex – Girls | flow | PE | 2022=2010", "Sex – Boys | flow | PE | 2022=2020"],
        ),
        (
            "Year,Age,Population of Peru\n2021,0,5\n2021,1,6\n2022,0,7\n2022,1,8\n",
            "ages.csv",
            [
                "Population of Peru – Age 0 | stock | PE | 2021=5 2022=7",
                "Population of Peru – Age 1 | stock | PE | 2021=6 2022=8",
            ],
        ),
        (
            "Births in Peru\nYear,Girls\n2021,2010\n2022,2020\n\nSource: the register\n\n"
            "Deaths in Chile\nSex,2021,2022\nWomen,2021,2022\nMen,1999,2005\n",
            "stacked.csv",
            [
                "Girls | flow | PE | 2021=2010 2022=2020",
                "Women | flow | CL | 2021=2021 2022=2022",
                "Men | flow | CL | 2021=1999 2022=2005",
            ],
        ),
        (
            "Births in Peru\n2021,5\n2022,6\n",
            "bare.csv",
            ["Births in Peru | flow | PE | 2021=5 2022=6"],
        ),
        (
            "Country,Region,Year,Births\nPeru,Andes,2021,5\nChile,Andes,2021,6\n",
            "regions.csv",
            ["Births | flow | PE | 2021=5", "Births | flow | CL | 2021=6"],
        ),
        (
            "Work in the UK\nThis sheet has one table with some cells that refer to notes.\n"
            "Date of publication: 16 January 2024\nPeriod,Employment (thousands) [note 2]\n"
            "Dataset identifier code,AB1C\nJan to Mar 1971,2010\nFeb to Apr 1971 [r],2011\n",
            "ons.csv",
            [
                "Employment (thousands) | stock | GB "
                "| 1971-01/1971-03=2010000 1971-02/1971-04=2011000"
            ],
        ),
        (
            "Work in Peru\n[Numbers in thousands]\nYear,Unemployed,\n,Number,Percent\n"
            "1953(1),18,2.9\n",
            "bls.csv",
            ["Unemployed | stock | PE | 1953=18000", "Unemployed | rate % | PE | 1953=2.9"],
        ),
        (
            '"Geography","Canada",\n"Sex","Both sexes",\n'
            '"Characteristics","May 2023","June 2023"\n'
            '"Employment (x 1,000)","2,010.5","2,011.0"\n',
            "view.csv",
            ["Employment (x 1,000) | stock | CA | 2023-05=2010500 2023-06=2011000"],
        ),
        (
            "STRUCTURE,STRUCTURE_ID,STRUCTURE_NAME,unit,Unit of measure,geo,Area,TIME_PERIOD,Time,"
            "OBS_VALUE,Value\ndataflow,X:Y(1.0),Exports,MIO_EUR,Million euro,AT,Austria,2021,,4,\n",
            "names.csv",
            ["Exports (Million euro) | flow euro | AT | 2021=4000000"],
        ),
        (
            "ref_area.label,indicator.label,sex.label,time,obs_value,note_source.label,Revised\n"
            "Peru,Births,Sex: Total,2021,7,The register,2024-05-06\n"
            "Peru,Births,Sex: Female,2021,4,The register,2024-05-06\n",
            "ilo.csv",
            ["Births | flow | PE | 2021=7", "Births – Female | flow | PE | 2021=4"],
        ),
        (
            "Record Date,Debt of Peru,Fiscal Year,Calendar Month Number\n"
            "2023-10-02,26,2024,10\n2023-09-29,25,2023,9\n",
            "treasury.csv",
            ["Debt of Peru | stock | PE | 2023-09-29=25 2023-10-02=26"],
        ),
        (
            'India (₹ crore)\nYear,Deficit,Debt\n1,2,3\n2012-13 (RE),"4,90,190",\n'
            "2013-14 (BE),5,6\n",
            "rbi.csv",
            [
                "Deficit | flow rupee | IN | 2012/13=4.9019e+12 2013/14=50000000f",
                "Debt | stock rupee | IN | 2013/14=60000000f",
            ],
        ),
        (
            "Births (thousands),2021,2022\nPeru,3,no data\nChile,,2\n",
            "corner.csv",
            [
                "Births (thousands) | flow | PE | 2021=3000",
                "Births (thousands) | flow | CL | 2022=2000",
            ],
        ),
        (
            "Births in Peru\nMissing: -999\nYear,Value\n2021,-999\n2022,4\n",
            "missing.csv",
            ["Births in Peru | flow | PE | 2022=4"],
        ),
        (
            "Spending in Peru\nYear,State,Year to date\n2021,5,2010\n2022,6,2011\n",
            "levels.csv",
            ["State | flow | PE | 2021=5 2022=6", "Year to date | flow | PE | 2021=2010 2022=2011"],
        ),
        (
            "Year,Births in Peru,,Year,Deaths in Peru\n2021,5,,2011,7\n2022,6,,2012,8\n",
            "beside.csv",
            [
                "Births in Peru | flow | PE | 2021=5 2022=6",
                "Deaths in Peru | flow | PE | 2011=7 2012=8",
            ],
        ),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 16 else "",
)
def test_text_files(added, content, name, expected):
    contents = added(content, name)
    assert lines(contents) == expected
    assert not [problem for problem in contents.problems if "unread" in problem]


def test_a_workbook_of_the_bureau_of_labor_statistics(added):
    rows = [
        ["Employment from the payroll survey"],
        ["Original Data Value"],
        [],
        ["Series Id:", "CES0001"],
        ["Seasonally Adjusted"],
        ["Series Title:", "All employees, thousands, total nonfarm"],
        ["Industry:", "Total nonfarm"],
        ["NAICS Code:", "-"],
        ["Data Type:", "ALL EMPLOYEES, THOUSANDS"],
        ["Years:", "2022 to 2023"],
        [],
        ["Year", "Jan", "Feb", "Annual", "HALF1"],
        [2022, 2010, 2011, 2015, 2012],
        [2023, 2020, "2021(P)"],
    ]
    name = "All employees, thousands, total nonfarm | stock | US"
    assert lines(added({"BLS Data Series": rows}, "a.xlsx", place="United States")) == [
        f"{name} | 2022-01=2010000 2022-02=2011000 2023-01=2020000 2023-02=2021000",
        f"{name} | 2022=2015000",
        f"{name} | 2022-01/2022-06=2012000",
    ]


def test_a_workbook_of_the_australian_bureau_of_statistics(added):
    days = [datetime.date(2023, month, 1) for month in (3, 6, 9)]
    index = [
        [None, "Time Series Workbook"],
        [],
        [
            *("Data Item Description", None, "Series Type", "Series ID", "Series Start"),
            *("Series End", "No. Obs.", "Unit", "Data Type", "Freq.", "Collection Month"),
        ],
        ["Widgets ;", None, "Trend", "A1X", days[0], days[2], 3, "000", "FLOW", "Quarter", 3],
    ]
    data = [
        [None, "Widgets ;  Australia ;", "Widgets ;  Australia ;", "> Gadgets ;  Australia ;"],
        ["Unit", "000", "000", "$ Millions"],
        ["Series Type", "Trend", "Original", "Trend"],
        ["Data Type", "FLOW", "FLOW", "STOCK_CLOSE"],
        ["Frequency", *["Quarter"] * 3],
        ["Collection Month", 3, 3, 3],
        ["Series Start", days[0], days[0], days[1]],
        ["Series End", *[days[2]] * 3],
        ["No. Obs", 3, 3, 2],
        ["Series ID", "A1X", "A2X", "A3X"],
        [days[0], 1, 4],
        [days[1], 2, 5, 7],
        [days[2], 3, 6, 8],
    ]
    contents = added({"Index": index, "Data1": data}, "a.xlsx")
    assert lines(contents) == [
        "Widgets (Trend) | flow | AU | 2023-Q1=1000 2023-Q2=2000 2023-Q3=3000",
        "Widgets (Original) | flow | AU | 2023-Q1=4000 2023-Q2=5000 2023-Q3=6000",
        "Gadgets (Trend) | stock dollar | AU | 2023-Q2=7000000 2023-Q3=8000000",
    ]
    assert contents.series[0].points[0].cell == "Data1!B11" and not contents.problems


def test_a_workbook_of_eurostat_with_a_sheet_for_each_sex(added):
    def sheet(sex, value):
        return [
            ["Data extracted on 01/02/2024 10:11:12 from [ESTAT]"],
            ["Dataset:", "Unemployment by sex [une_x]"],
            ["Last updated:", "30/01/2024 23:00"],
            [],
            ["Time frequency", None, "Annual"],
            ["Unit of measure", None, "Thousand persons"],
            ["Sex", None, sex],
            [],
            ["TIME", "2022", None, "2023", None],
            ["GEO (Labels)"],
            ["Austria", value, "b", value + 1, "f"],
            ["Belgium", ":", None, value + 2, None],
            [],
            ["Special value"],
            [":", "not available"],
        ]

    contents = added({"Sheet 1": sheet("Total", 2010), "Sheet 2": sheet("Females", 9)}, "a.xlsx")
    assert lines(contents) == [
        "Unemployment by sex (une_x) | stock | AT | 2022=2010000 2023=2011000f",
        "Unemployment by sex (une_x) | stock | BE | 2023=2012000",
        "Females | stock | AT | 2022=9000 2023=10000f",
        "Females | stock | BE | 2023=11000",
    ]


def test_sheets_that_differ_in_nothing_but_their_names(added):
    sheets = {name: [["Year", "Births in Peru"], [2022, n]] for n, name in enumerate(["A", "B"])}
    assert [each.measure.name for each in added(sheets, "a.xlsx").series] == [
        "Births in Peru – A",
        "Births in Peru – B",
    ]


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("Nov-92,Dec-92,Jan-93", "1992-11 1992-12 1993-01"),
        ("Jan to Mar 1971,Feb to Apr 1971", "1971-01/1971-03 1971-02/1971-04"),
        ("Oct-Dec 2021,Nov-Jan 2022", "2021-10/2021-12 2021-11/2022-01"),
        ("Jan-Mar 2021,Apr-Jun 2021", "2021-Q1 2021-Q2"),
        ("Apr 2021 to Mar 2022,Year ending March 2023", "2021-04/2022-03 2022-04/2023-03"),
        ("2021 Nov,Dec,2022 Jan,Feb", "2021-11 2021-12 2022-01 2022-02"),
        ("2021Feb,2021 Dec", "2021-02 2021-12"),
        ("202111,202112", "2021-11 2021-12"),
        ("20211,20212", "2021-Q1 2021-Q2"),
        ("2019,20205,2021", "2019 2020 2021"),
        ("20220103,20220104", "2022-01-03 2022-01-04"),
        ("1Q2021,Q2 21,2021K3,4th quarter 2021", "2021-Q1 2021-Q2 2021-Q3 2021-Q4"),
        ("2021-S1,2021H2", "2021-01/2021-06 2021-07/2021-12"),
        ("2021W01,Week 2 2021", "2021-W01 2021-W02"),
        ("FY2021,FY22,2022-23", "2020/21 2021/22 2022/23"),
        ("2021-09-30,2022-09-30", "2020-10/2021-09 2021-10/2022-09"),
        ("1/1/2024,2/1/2024,3/1/2024", "2024-01 2024-02 2024-03"),
        ("12/03/2024,13/03/2024", "2024-03-12 2024-03-13"),
        ("03/12/24,03/13/24", "2024-03-12 2024-03-13"),
        ("18 Dec 98,07 Aug 05", "1998-12-18 2005-08-07"),
        ("الربع الأول 2023,الربع الثاني ٢٠٢٣", "2023-Q1 2023-Q2"),
    ],
)
def test_periods(added, written, expected):
    rows = "".join(f"{period},{n}.5\n" for n, period in enumerate(written.split(",")))
    (series,) = added(f"Period,Births in Peru\n{rows}".replace("Peru", "Skerry")).series
    assert [point.period for point in series.points] == expected.split()
    assert not series.projected


def test_cells_that_are_left_unread_are_counted_and_named(added):
    rows = "Year,Births in Peru,\n2020,c,1.5\n2021,c,2.5\n2022,c,\n2023,4,\n2024,5,\nAverage,4.5,"
    assert [problem.partition(": ")[2] for problem in added(rows).problems] == [
        "cells left unread: 2. Their column has no heading: '1.5' in C2, '2.5' in C3.",
        "cells left unread: 3. They hold no number: 'c' in B2, 'c' in B3, 'c' in B4.",
        "cells left unread: 1. No year, quarter or month was found for them: 'Average' in A7.",
    ]


def test_a_column_that_begins_where_the_others_end_is_read_to_its_last_row(added):
    rows = "".join(f"{1950 + n},{'1,' if n < 40 else ',2'}\n" for n in range(50))
    series = added(f"Year,Births,Deaths\n{rows}").series
    assert [len(each.points) for each in series] == [40, 10]


def test_dates_that_could_be_two_days_are_refused_by_name(added):
    with pytest.raises(InputError, match="the date 03/04/2024 could be two days"):
        added("Date,Births\n03/04/2024,5\n04/05/2024,6")


CUBE = {
    "version": "2.0",
    "class": "dataset",
    "label": "Island life",
    "id": ["C01", "Region", "Tid"],
    "size": [2, 1, 2],
    "role": {"time": ["Tid"], "geo": ["Region"], "metric": ["C01"]},
    "dimension": {
        "C01": {
            "category": {
                "index": {"u": 1, "p": 0},
                "label": {"p": "Population", "u": "Unemployment"},
                "unit": {"p": {"label": "thousands"}, "u": {"symbol": "%"}},
            }
        },
        "Region": {"category": {"label": {"01": "Skerry"}}},
        "Tid": {"category": {"index": ["2022K4", "2023K1"]}},
    },
    "value": [2010, None, 4.5, 5],
    "status": {"3": "f"},
}


@pytest.mark.parametrize("form", ["dataset", "sparse", "bundle"])
def test_json_stat(added, form):
    cube = CUBE | ({"value": {"3": 5, "0": 2010, "2": 4.5}} if form == "sparse" else {})
    if form == "bundle":
        layout = {key: cube.pop(key) for key in ("id", "size", "role")}
        cube = {"dataset": cube | {"dimension": cube["dimension"] | layout}}
    assert lines(added(json.dumps(cube), "a.json")) == [
        "Population | stock | skerry | 2022-Q4=2010000",
        "Unemployment | rate % | skerry | 2022-Q4=4.5 2023-Q1=5f",
    ]


PX = """CHARSET="ANSI";
LANGUAGE="sv";
CONTENTS="Ön";
CONTENTS[en]="The island; its "
"figures";
STUB="område","innehåll";
STUB[en]="region","contents";
HEADING="år";
HEADING[en]="year";
CONTVARIABLE="innehåll";
CONTVARIABLE[en]="contents";
VALUES("område")="Skär","Vik";
VALUES[en]("region")="Skerry","Wick";
VALUES("innehåll")="Båtar";
VALUES[en]("contents")="Boats (all, moored)";
VALUES("år")="2021","2022";
VALUES[en]("year")="2021","2022";
TIMEVAL("år")=TLIST(A1),"2021","2022";
UNITS[en]("Boats (all, moored)")="1 000 boats";
STOCKFA[en]("Boats (all, moored)")="S";
"""


@pytest.mark.parametrize(
    "data",
    [
        'DATA=\n2010 ".."\n"-" 4.5;',
        'KEYS("område")=VALUES;\nKEYS("innehåll")=VALUES;\nDATA=\n'
        '"Vik","Båtar","-" 4.5\n"Skär","Båtar",2010 "..";',
    ],
)
def test_px(added, data):
    contents = added((PX + data).encode("cp1252"), "a.px")
    assert sorted(lines(contents)) == [
        "Boats (all, moored) (1 000 boats) | stock | skerry | 2021=2010000",
        "Boats (all, moored) (1 000 boats) | stock | wick | 2021=0 2022=4500",
    ]
    assert contents.title == "The island; its figures"


@pytest.mark.parametrize(
    ("content", "name"),
    [
        (PX + "DATA=\n1 2 3", "a.px"),
        (json.dumps(CUBE | {"value": [1]}), "a.json"),
        (json.dumps(CUBE)[:-30], "a.json"),
    ],
    ids=["px", "values", "json"],
)
def test_a_cube_that_is_cut_short_is_refused(added, content, name):
    with pytest.raises(InputError, match="damaged or cut short"):
        added(content, name)


@pytest.mark.parametrize(
    ("heading", "scale"),
    [
        ("Debt [Numbers in thousands]", 1e3),
        ("Debt (£m)", 1e6),
        ("Debt (bn)", 1e9),
        ("Debt (x 1,000)", 1e3),
        ("Debt ('000)", 1e3),
        ("Debt (100 million yuan)", 1e8),
        ("Debt (thousand million)", 1e9),
        ("People in cities of over 1 million", None),
        ("Debt of Albuquerque, N.M.", None),
        ("Debt of Duluth, MN", None),
    ],
)
def test_scales(added, heading, scale):
    (series,) = added(f'Year,"{heading}"\n2022,5').series
    assert (series.measure.scale, series.points[0].value) == (scale, 5 * (scale or 1))


def test_a_files_name_gives_no_scale(added):
    (series,) = added("Year,Value\n2022,5", "exports_in_millions.csv").series
    assert series.measure.scale is None
