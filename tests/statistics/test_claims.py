"""Claims against invented tables."""

import csv
import io

import lxml.html
import pytest

import claimsift
from claimsift.lab.datasets.statistics import written
from claimsift.lab.statistics import Labelled, figures_of, table_library, worked_out
from claimsift.library.collection import Collection
from claimsift.reading.statistics import Given
from claimsift.reports.checks import report_as

G7 = ("Canada", "France", "Germany", "Italy", "Japan", "United Kingdom", "United States")
YEARS = range(1980, 2024)
RATES = {1981: 12, 2009: -0.5, 2020: 1, 2021: 3, 2022: 9, 2023: 6}
JOBLESS = [10, 10, 9, 9, 8, 8, 7, 7, 6, 6, 6, 6, 5, 5, 5, 5, 5, 5, 4, 4, 4, 4, 4, 3.5]


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    """France has RATES and else 2%. Each later country of the G7 has half a point more."""
    folder = tmp_path_factory.mktemp("tables")
    tables = {
        "prices": ["Country,Year,Inflation (annual %)"]
        + [f"{c},{y},{RATES.get(y, 2) + (n - 1) / 2}" for n, c in enumerate(G7) for y in YEARS],
        "gdp": [
            'Country,Year,GDP (current US$ billion),"Population, total"',
            *(
                "France,2010,1000,60000000",
                "France,2022,1900,66000000",
                "France,2023,2050,67000000",
            ),
            "Peru,2023,400,33000000",
        ],
        "crime": [
            "City,Year,Murders",
            "Skerry,2019,60",
            "Skerry,2020,90",
            "Skerry,2021,120",
            "Skerry,2022,80",
        ],
        "jobs": ["Month,Unemployment rate"]
        + [f"{2022 + n // 12}-{n % 12 + 1:02},{v}" for n, v in enumerate(JOBLESS)],
    }
    with Collection() as collection:
        for name, lines in tables.items():
            (folder / f"{name}.csv").write_text("\n".join(lines))
            collection.add([folder / f"{name}.csv"], given=Given(None, "France" * (name == "jobs")))
        yield collection


@pytest.fixture
def worked(library):
    def worked(text, date="2024-01-20", place="France"):
        (found,) = worked_out([Labelled("", text, date, place)], library)
        return found

    return worked


@pytest.mark.parametrize(
    ("claim", "right", "wrong"),
    [
        ("Inflation was {} in 2022.", "9%", "6%"),
        ("French inflation was {} percent last year.", "about six", "over eight"),
        ("Prices rose by {} in 2022.", "nearly 10%", "5%"),
        ("Prices have risen {} since 2020.", "19%", "40%"),
        ("Prices {} in 2009.", "fell", "rose"),
        ("Inflation fell by {} in 2023.", "three percentage points", "six points"),
        ("Inflation fell from {} in 2022 to 6% in 2023.", "9%", "12%"),
        ("Prices rose by {} in 2022.", "a tenth", "a third"),
        ("Unemployment has {} in the past year.", "fallen", "doubled"),
        ("Inflation was {} in 2021 than in 2023.", "lower", "higher"),
        ("GDP per head was {} in 2023.", "$30,600", "$90,000"),
        ("Our GDP has {} since 2010.", "doubled", "tripled"),
        ("Murders in Skerry fell by {} in 2022.", "a third", "two thirds"),
        ("Murders in Skerry {} between 2019 and 2021.", "doubled", "did not rise"),
        ("Murders in Skerry rose every year from 2019 to {}.", "2021", "2022"),
        ("The number of murders in Skerry peaked in {}.", "2021", "2020"),
        ("In 2022 inflation was the highest {}.", "in 40 years", "ever"),
        ("Inflation in 2022 was at its highest since {}.", "1981", "1975"),
        ("Unemployment is {}.", "falling", "rising"),
        ("The jobless rate is {} today.", "3.5%", "7%"),
        ("Unemployment has been {} 7% since 2022.", "below", "above"),
        ("Unemployment averaged {} in 2022.", "7.7%", "10%"),
        ("Inflation here was {} than in Japan last year.", "lower", "higher"),
        ("France's economy was {} the size of Peru's in 2023.", "five times", "twice"),
        ("{} had the highest inflation in the G7 in 2023.", "America", "Italy"),
        ("We had the {} lowest inflation in the G7 in 2023.", "second", "fifth"),
        ("Let me be clear: Peru had a population of {} in 2023.", "33 million", "45 million"),
        ("بلغ التضخم في فرنسا {} عام ٢٠٢٢.", "٩ في المئة", "٤ في المئة"),
        ("{} الناتج المحلي الإجمالي الفرنسي منذ عام 2010.", "تضاعف", "انخفض"),
        ("كان التضخم في بلادنا العام الماضي {} من اليابان.", "أقل", "أعلى"),
        ("سجل التضخم في فرنسا عام 2022 {} مستوى منذ أربعين عاماً.", "أعلى", "أدنى"),
    ],
)
def test_a_right_claim_is_supported_and_a_wrong_one_opposed(worked, claim, right, wrong):
    found = [worked(claim.format(words)) for words in (right, wrong)]
    assert [[each.stance for each in its] for its in found] == [["supports"], ["opposes"]], found


@pytest.mark.parametrize(
    ("claim", "reason"),
    [
        ("Youth unemployment is 20%.", "about “Youth”"),
        ("The unemployment rate among women is 20%.", "about “women”"),
        ("The prison population was 70,000 in 2023.", None),
        ("Inflation in Paris was 14% in 2022.", "about Paris, and the table is about France"),
        ("Lyon had inflation of 14% in 2022.", "about Lyon"),
        ("Unemployment in this city is 12%.", "which place"),
        ("The inflation target was 2% in 2022.", None),
        ("Inflation will be 2% in 2025.", "what may happen"),
        ("The economy grew by 1% in 2023.", "does not measure growth"),
        ("GDP per worker was $30,000 in 2023.", None),
        ("Our GDP was 900 billion euros in 2023.", "another unit"),
        ("Murders in Skerry doubled in 2023.", "ends before"),
        ("Unemployment has doubled since I took office.", "which period"),
        ("Inflation was 12% in October 2022.", "no value for 2022-10"),
        ("Unemployment was 10% in 2022.", "turns on"),
        ("Inflation was 9.3% in 2022.", "too close"),
        ("بلغ معدل بطالة الشباب 20% عام 2023.", "الشباب"),
        ("بلغ التضخم في باريس 14% عام 2022.", "باريس"),
    ],
)
def test_where_no_calculation_is_safe_there_is_no_side(worked, claim, reason):
    found = worked(claim)
    assert {each.stance for each in found} <= {"neutral"}
    assert reason is None or (reason in found[0].text and found[0].chart)


def test_the_answer_says_when_it_turns_on_the_start_year(worked):
    (found,) = worked("Murders in Skerry have fallen since 2020.", "2023-03-01")
    assert found.stance == "neutral" and "cherry" in found.text and "60 in 2019" in found.text


def test_without_a_date_or_a_place_nothing_is_assumed(worked):
    assert "was not given" in worked("Inflation was 2% last year.", None)[0].text
    assert worked("Inflation was 2% in 2022.", place=None) == ()


def test_each_clause_is_worked_out_with_its_own_series(worked):
    found = worked("In 2022 inflation was 9%, and unemployment was 3%.")
    assert [(each.series, each.stance) for each in found] == [
        ("Inflation (annual %)", "supports"),
        ("Unemployment rate", "opposes"),
    ]


def test_the_work_is_shown_in_every_format(examples, cli):
    asked = ("check", "--claim", "Violent crime in this city has doubled since 2021.")
    options = (
        "--sources",
        examples / "statistics",
        "--date",
        "2026-03-10",
        "--place",
        "Port Averly",
    )
    (found,) = cli(*asked, *options, "--format", "json").json()["claims"][0]["statistics"]
    assert found["points"] == [
        {"period": "2021", "value": 1180, "cell": "C5"},
        {"period": "2025", "value": 1090, "cell": "C9"},
    ]
    assert (found["claimed"], found["found"]) == (2, pytest.approx(1090 / 1180))
    assert (found["series"], found["place"], found["stance"]) == (
        "Violent crimes",
        "Port Averly",
        "opposes",
    )
    assert found["text"] == "1,090 in 2025 is 0.92 times the 1,180 of 2021."
    page = lxml.html.fromstring(cli(*asked, *options, "--format", "html").out)
    assert len(page.xpath("//svg/circle")) == 2 and not page.xpath("//script")
    (row,) = csv.DictReader(io.StringIO(cli(*asked, *options, "--format", "csv").out))
    assert (row["kind"], row["evidence"]) == ("statistic", found["text"])
    assert "C5, C9" in " ".join(cli(*asked, *options).out.split())


def test_markup_in_a_tables_words_stays_text(tmp_path):
    tag = "<img src=x onerror=alert(1)>"
    (tmp_path / "a.csv").write_text(f"City,Year,Murders ({tag})\n{tag},2020,4\n{tag},2021,5")
    report = claimsift.check(["There were 5 murders in 2021."], sources=tmp_path)
    assert report.claims[0].statistics[0].stance == "supports"
    assert not lxml.html.fromstring(report_as("html", report)).xpath("//img")


def test_a_count_is_not_held_against_a_rate_per_so_many_people(tmp_path):
    rows = 'City,Year,"Murders (per 100,000 people)"\nSkerry,2020,4\nSkerry,2021,5'
    (tmp_path / "a.csv").write_text(rows)
    claims = ["There were 900 murders in Skerry in 2021.", "Skerry's murder rate was 9 in 2021."]
    count, rate = (claimsift.check([each], sources=tmp_path).claims[0] for each in claims)
    assert {each.stance for each in count.statistics} <= {"neutral"}
    assert [each.stance for each in rate.statistics] == ["opposes"]


def test_real_tables_seldom_take_the_wrong_side(data):
    with table_library("statistics/") as library:
        claims = written("dev")
        figures = figures_of([*zip(claims, worked_out(claims, library), strict=True)])
    assert figures["% of those right"] > 85 and figures["% of all wrong"] < 2
