"""A series knows what it is from its table, and is never bent to fit a claim."""

import datetime

import pytest

from claimsift.lab.statistics import Labelled, worked_out
from claimsift.library.collection import Collection
from claimsift.records.statistics import MeasureCorrection


def quarters(heading, values, place="Skerry", first=2021):
    rows = (f"{place},{first + n // 4}-Q{n % 4 + 1},{value}" for n, value in enumerate(values))
    return "\n".join([f"Country,Period,{heading}", *rows])


def days(heading, value_on, step=1):
    dates = (datetime.date(2022, 1, 1) + datetime.timedelta(n) for n in range(0, 730, step))
    rows = (f"Skerry,{day},{value_on(str(day))}" for day in dates)
    return "\n".join([f"Country,Date,{heading}", *rows])


RISING = [10, 11, 12, 13, 14, 15, 16, 17]
DEBT = quarters("Debt (billions of dollars)", RISING)
EXPORTS = quarters("Exports (billions of dollars)", RISING)
WIDGETS = quarters("Widgets (number)", RISING)
GDP = quarters("Real GDP ($bn)", [500] * 10 + [504.5] * 2)
THIRD = "in the third quarter of 2023."
PRIME_AGE = "Country,Age,Year,Unemployment rate (%)\nSkerry,25 to 54 years,2022,3"
POLICY = days("Policy rate (%)", lambda d: 1 if d < "2022-11-10" else 4 if d < "2023-03-22" else 2)
CHANGES = (
    "Country,Date changed,Bank rate (%)\nSkerry,04 Mar 21,1\nSkerry,02 Nov 22,4\nSkerry,20 Jun 23,5"
)
WEEKLY = days("New claims (number)", lambda day: 900 if day == "2023-03-11" else 200, step=7)
OUTLOOK = "Country,Indicator,2021,2022,2023,Estimates Start After\nSkerry,Inflation (%),2,3,9,2022"
UNSCALED = "Country,Year,GDP (dollars)\nSkerry,2021,61600\nSkerry,2022,63300"
MONTHLY = "Country,Month,Revenue (billions of dollars)\n" + "\n".join(
    f"{{0}},{2021 + n // 12}-{n % 12 + 1:02},{n + 1}" for n in range(36)
)


@pytest.fixture
def answer(tmp_path):
    def answer(table, claim, date="2024-03-01", **corrected):
        (path := tmp_path / "a.csv").write_text(table)
        with Collection() as library:
            library.add([path])
            library.correct(library.sources()[0].path, None, MeasureCorrection(**corrected))
            ((found,),) = worked_out([Labelled("", claim, date, None)], library)
        return found

    return answer


@pytest.mark.parametrize(
    ("table", "claim", "stance", "words"),
    [
        (DEBT, "Debt passed $50 billion in 2022.", "opposes", "$17 billion at the end of 2022"),
        (DEBT, "Debt was $62 billion in 2022.", "opposes", "$17 billion"),
        (DEBT, "Debt was $17 billion in 2022.", "supports", "at the end of"),
        (DEBT, "Debt was $14 billion at the end of 2022.", "opposes", "$17 billion"),
        (DEBT, "Debt rose by $4 billion in 2022.", "supports", "+$4 billion"),
        (EXPORTS, "Exports were $62 billion in 2022.", "supports", "add up to"),
        (EXPORTS, "Exports were $15.5 billion in 2022.", "opposes", "add up to $62 billion"),
        (EXPORTS, "Exports were $17 billion in 2022.", "opposes", "add up to $62 billion"),
        (EXPORTS, "Exports rose by 35% in 2022.", "supports", "From $46 billion"),
        (WIDGETS, "Widgets numbered 62 in 2022.", "neutral", "Correct its kind"),
        (WIDGETS, "Widgets numbered 17 in 2022.", "neutral", "Correct its kind"),
        (WIDGETS, "Widgets numbered 300 in 2022.", "opposes", "17"),
        (WIDGETS + "\nSkerry,2021,46", "Widgets numbered 62 in 2022.", "supports", "add up to"),
        (WIDGETS + "\nSkerry,2021,13", "Widgets numbered 62 in 2022.", "opposes", "at the end"),
        (POLICY, "The policy rate was 4% at the end of 2022.", "supports", "4%"),
        (POLICY, "The policy rate was 1% at the end of 2022.", "opposes", "4%"),
        (POLICY, "The policy rate was cut to 2% in March 2023.", "supports", "2023-03-22"),
        (POLICY, "The policy rate was cut to 3.35% in March 2023.", "opposes", "2023-03-22"),
        (POLICY, "The policy rate was cut to 2% in June 2023.", "neutral", "does not move"),
        (POLICY, "The policy rate was never above 3% in 2022.", "opposes", "2022-11-10"),
        (CHANGES, "The bank rate was 4% at the end of 2022.", "supports", "4%"),
        (CHANGES, "The bank rate was 1% in June 2022.", "supports", "1%"),
        (WEEKLY, "New claims hit 900 in 2023.", "supports", "2023-03-11"),
        (OUTLOOK, "Inflation was 9% in 2023.", "neutral", "projection"),
        (OUTLOOK, "Inflation was 1% in 2023.", "neutral", "projection"),
        (OUTLOOK, "Inflation was 3% in 2022.", "supports", "3%"),
        (OUTLOOK, "Inflation peaked in 2023.", "neutral", "projection"),
        (UNSCALED, "GDP was $70,000 in 2021-22.", "neutral", "calendar years"),
        (UNSCALED, "GDP was over $87 in 2022.", "neutral", "something else"),
        (UNSCALED, "GDP was $63 million in 2022.", "neutral", "no scale"),
        (UNSCALED, "GDP was $63 billion in 2022.", "neutral", "no scale"),
        (UNSCALED, "GDP was under $1 billion in 2022.", "neutral", "no scale"),
        (UNSCALED, "GDP in dollars rose by $1.7 billion in 2022.", "neutral", "no scale"),
        (
            MONTHLY.format("United States"),
            "Revenue was $186 billion in fiscal year 2022.",
            "supports",
            "2021-10/2022-09",
        ),
        (
            MONTHLY.format("Australia"),
            "Revenue was $150 billion in 2021-22.",
            "supports",
            "2021-07/2022-06",
        ),
        (
            MONTHLY.format("Japan"),
            "Revenue was $258 billion in FY2022.",
            "supports",
            "2022-04/2023-03",
        ),
        (MONTHLY.format("Skerry"), "Revenue was $222 billion in FY2022.", "neutral", "which month"),
        (GDP, f"GDP grew at an annual rate of 3.6% {THIRD}", "supports", "annual rate"),
        (GDP, f"GDP grew at an annual rate of 1.5% {THIRD}", "opposes", "+3.65%"),
        (GDP, f"The economy grew 0.9% {THIRD}", "supports", "+0.9%"),
        (GDP, f"The economy grew 3.6% {THIRD}", "neutral", "annual rate"),
        (GDP.replace("Skerry", "USA"), f"The economy grew 3.6% {THIRD}", "supports", "annual rate"),
        (quarters("GDP ($bn)", RISING, "USA"), "GDP was $15.5 billion in 2022.", "neutral", "kind"),
        (
            quarters("GDP ($bn at an annual rate)", RISING, "USA"),
            "GDP was $15.5 billion in 2022.",
            "supports",
            "average",
        ),
        (
            quarters("GDP growth (% on previous quarter)", [1] * 8),
            "GDP growth was 4% in 2022.",
            "neutral",
            "period before",
        ),
        (PRIME_AGE, "The unemployment rate was 6% in 2022.", "neutral", "not quite"),
    ],
    ids=lambda value: value if len(value) < 80 and "\n" not in value else "",
)
def test_what_the_table_says(answer, table, claim, stance, words):
    found = answer(table, claim)
    assert found.stance == stance and words in found.text, found.text


@pytest.mark.parametrize(
    ("table", "claim", "date", "stance"),
    [
        (UNSCALED, "GDP was $63,300 in 2022.", "2022-10-01", "neutral"),
        (UNSCALED, "GDP was $20,000 in 2022.", "2022-10-01", "neutral"),
        (UNSCALED, "GDP was $63,300 in 2022.", "2023-01-01", "supports"),
        (DEBT, "Debt is $17 billion.", "2022-11-01", "neutral"),
        (DEBT, "Debt is $16 billion.", "2022-11-01", "supports"),
        (EXPORTS, "Exports were $62 billion in 2022.", "2022-11-01", "neutral"),
        (EXPORTS, "Exports are $62 billion.", "2023-02-01", "supports"),
        (EXPORTS, "Exports are under $20 billion.", "2023-02-01", "neutral"),
        (EXPORTS, "Exports have doubled since 2021.", "2023-02-01", "opposes"),
        (POLICY, "The policy rate is 4% today.", "2023-03-21", "supports"),
        (POLICY, "The policy rate is 2% today.", "2023-03-21", "opposes"),
        (POLICY, "The policy rate is 2% today.", "2023-03-23", "supports"),
    ],
    ids=lambda value: value if "\n" not in value else "",
)
def test_only_what_had_ended_by_the_day_of_the_speech_settles_it(
    answer, table, claim, date, stance
):
    assert (found := answer(table, claim, date)).stance == stance, found.text


def test_a_correction_settles_what_the_table_left_open(answer):
    assert answer(WIDGETS, "Widgets numbered 62 in 2022.", kind="flow").stance == "supports"
    assert answer(WIDGETS, "Widgets numbered 62 in 2022.", kind="stock").stance == "opposes"
    assert answer(UNSCALED, "GDP was $63 billion in 2022.", scale=1e6).stance == "supports"
    assert answer(OUTLOOK, "Inflation was 9% in 2023.", projected_from="none").stance == "supports"
    found = answer(OUTLOOK, "Inflation was 3% in 2022.", projected_from="2022")
    assert (found.stance, found.projected) == ("neutral", ("2022", "2023"))


def test_a_correction_is_listed_and_outlasts_new_values_but_not_a_new_scale(cli, tmp_path):
    def listed():
        (source,) = cli("library", "list", table, "--format", "json").json()
        return [(each["kind"], each["scale"]) for each in source["understood"]]

    (table := tmp_path / "a.csv").write_text("Year,Widgets,Gadgets\n2022,1,2")
    cli("library", "add", table, "--place", "Peru")
    assert listed() == [(None, None)] * 2 and "unknown" in cli("library", "list").out
    assert "× 1,000" in cli("library", "correct", table, "--scale", 1000).out
    cli("library", "correct", table, "--measure", 2, "--kind", "flow")
    table.write_text("Year,Widgets (millions),Gadgets\n2022,1,2\n2023,3,4")
    cli("library", "add", table)
    assert listed() == [(None, 1e6), ("flow", 1000)]
    cli("library", "correct", table, "--reset")
    assert listed() == [(None, 1e6), (None, None)]
    for wrong, cause in (
        (["--measure", 3, "--kind", "flow"], "from 1 to 2"),
        (["--scale", 0], "no scale"),
        (["--unit", "furlongs"], "no unit"),
        (["--projected-from", "soon"], "no period"),
        ([], "Give --kind"),
    ):
        refused = cli("library", "correct", table, *wrong)
        assert refused.code == 2 and cause in refused.err


@pytest.mark.parametrize(
    ("periods", "kind"),
    [(["2021", "2022"], "flow"), (["2022-H1", "2022-H2"], None), (["2022-Q1", "2022-Q2"], None)],
)
def test_any_part_of_a_year_of_american_gdp_may_be_at_an_annual_rate(added, periods, kind):
    rows = (f"USA,{period},{20 + n}" for n, period in enumerate(periods))
    (series,) = added("\n".join(["Country,Period,GDP ($bn)", *rows])).series
    assert series.measure.kind == kind
