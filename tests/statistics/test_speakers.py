"""Claims as speakers make them, against invented tables."""

import json

import pytest

import claimsift
from claimsift.checking.statistics.topics import topics_of
from claimsift.claims.statements import Statement, Utterance
from claimsift.lab.statistics import Labelled, worked_out
from claimsift.languages.places import GROUPS, name_of
from claimsift.library.collection import Collection
from claimsift.reading.statistics import Given
from claimsift.records.assertions import Assertion, Quantity

US = "United States"
YEARS = range(2005, 2024)
G7 = [name_of(key) for key in sorted(GROUPS["G7"])]


def monthly(heading, value_in):
    months = (f"{year}-{month:02}" for year in range(1990, 2024) for month in range(1, 13))
    return [f"Country,Month,{heading}", *(f"{US},{each},{value_in(each)}" for each in months)]


def yearly(heading, value_of, years=YEARS):
    rows = (f"{place},{year},{value_of(n, year)}" for n, place in enumerate(G7) for year in years)
    return [f"Country,Year,{heading}", *rows]


def jobless(month):
    return 3.8 if "1999-01" <= month <= "2001-06" or month >= "2022-05" else 6


TABLES = {
    "jobless": monthly("Unemployment rate (%)", jobless),
    "payrolls": monthly(
        "Nonfarm payroll jobs (thousands)",
        lambda month: 140_000 + 7_000 * (month > "2021-06"),
    ),
    "petrol": monthly(
        "Average price of gasoline (dollars per gallon)",
        lambda month: 5 if month == "2022-06" else 3.5 if month > "2022-06" else 2,
    ),
    "people": yearly("Population", lambda n, year: 10_000_000 * (n + 1)),
    "gdp": yearly(
        "GDP (current US$)", lambda n, year: 10**12 * (n + 1 + 9 * (n == 2 and year > 2020))
    ),
    "defence": yearly("Military expenditure (current US$)", lambda n, year: 2 * 10**10 * (n + 1)),
    "carbon": yearly("Annual CO2 emissions (tonnes)", lambda n, year: 10**8 * (n + 1)),
    "cancer": yearly("Deaths from cancer", lambda n, year: 36_500),
    "power": yearly("Access to electricity (% of population)", lambda n, year: 70),
    "doctors": yearly(
        '"Physicians (per 1,000 people)"', lambda n, year: 2 + year % 2 / 100, range(2005, 2021)
    ),
    "murders": yearly("Homicides", lambda n, year: {2015: 900, 2023: 700}.get(year, 500)),
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tables")
    for name, lines in TABLES.items():
        (folder / f"{name}.csv").write_text("\n".join(lines))
    return folder


@pytest.fixture(scope="module")
def worked(folder):
    with Collection() as library:
        library.add([folder])
        yield lambda text, place=US, speaker="Joe Biden": worked_out(
            [Labelled("", text, "2024-01-20", place, speaker)], library
        )[0]


@pytest.mark.parametrize(
    ("claim", "right", "wrong"),
    [
        ("We have created {} jobs since I took office.", "7 million", "12 million"),
        ("We have added {} payroll jobs since the election.", "7 million", "2 million"),
        ("Unemployment has been below 4% for {} months in a row.", "20", "41"),
        ("It is the longest stretch of unemployment below 4% in {} years.", "20", "30"),
        ("Unemployment averaged {} over the last decade.", "5.6%", "9%"),
        ("Canada emitted {} tonnes of CO2 per person in 2022.", "10", "25"),
        ("France spent {} of GDP on defence in 2019.", "2%", "5%"),
        ("The G7 emitted {} tonnes of CO2 in 2022.", "2.8 billion", "9 billion"),
        ("In 2022, {} people died of cancer every day in Japan.", "100", "400"),
        ("In 2022, {} of Italians had no access to electricity.", "30%", "70%"),
        ("Canada has one doctor for every {} people.", "500", "4,000"),
        ("Japan has recorded a total of {} homicides since 2020.", "1,700", "9,000"),
    ],
)
def test_a_right_claim_is_supported_and_a_wrong_one_opposed(worked, claim, right, wrong):
    found = [worked(claim.format(words)) for words in (right, wrong)]
    assert [{each.stance for each in its} for its in found] == [{"supports"}, {"opposes"}], found


@pytest.mark.parametrize(
    ("claim", "right", "wrong"),
    [
        ("We have created {} jobs.", "7 million", "12 million"),
        ("Unemployment has fallen from {} to 3.8%.", "6%", "11%"),
        ("Gas prices are down {} since their peak.", "$1.50", "$3"),
    ],
)
def test_a_start_that_is_left_unsaid_may_support_and_never_opposes(worked, claim, right, wrong):
    found = [worked(claim.format(words)) for words in (right, wrong)]
    assert [{each.stance for each in its} for its in found] == [{"supports"}, {"neutral"}], found


@pytest.mark.parametrize(
    "claim",
    [
        "Homicides in Japan fell in 2016 for the first time in ten years.",
        "Last year we created the most jobs since 2005.",
        "Since 2010 average unemployment has been below 5.9%.",
    ],
)
def test_a_record_or_a_bound_of_something_else_is_not_opposed(worked, claim):
    assert (found := worked(claim)) and "opposes" not in {each.stance for each in found}


def test_each_assertion_has_its_own_result_and_words(worked):
    level, record = worked("Unemployment was 3.8% in December 2023, the highest in 20 years.")
    assert (level.stance, record.stance) == ("supports", "opposes")
    assert "3.8%" in level.about and "highest" in record.about


def test_a_true_change_from_a_chosen_year_is_called_cherry_picked(worked):
    (found,) = worked("Homicides in Japan have fallen by 22% since 2015.")
    assert found.stance == "supports" and "cherry-picked" in found.text and "2014" in found.text


def test_a_figure_from_two_series_names_both(worked):
    (found,) = worked("Canada emitted 10 tonnes of CO2 per person in 2022.")
    assert "carbon.csv" in found.source and "people.csv" in found.source
    assert [point.cell for point in found.points] == ["C19 ÷ C19"]


def test_an_old_figure_takes_no_side_that_a_likely_move_would_change(worked):
    (found,) = worked("Canada has more than 2 doctors per 1,000 people.")
    assert found.stance == "neutral" and "ends before" in found.text


@pytest.mark.parametrize(
    "claim",
    [
        "Income inequality is falling.",
        "The bridge will cost $2 billion.",
        "Our team has won 14 games this season.",
    ],
)
def test_an_unrelated_table_is_not_shown(worked, claim):
    assert worked(claim) == ()


def test_two_series_that_disagree_are_both_shown_with_no_side(tmp_path):
    for name, value in (("Homicide rate", 4), ("Intentional homicides", 9)):
        rows = f'Country,Year,"{name} (per 100,000 people)"\nPeru,2021,{value}\nPeru,2022,{value}'
        (tmp_path / f"{name}.csv").write_text(rows)
    claim = "Peru's murder rate was 9 per 100,000 people in 2022."
    found = claimsift.check([claim], sources=tmp_path).claims[0].statistics
    assert [(each.stance, each.found) for each in found] == [("neutral", 9), ("neutral", 4)]


@pytest.mark.parametrize(
    ("others", "place", "stance"),
    [
        (("Armenia", US), US, "neutral"),
        (("Armenia", US), "Armenia", "opposes"),
        (("Ohio", "Texas"), US, "opposes"),
        (("Ohio", "Texas"), "Armenia", "neutral"),
    ],
)
def test_georgia_is_a_state_when_it_is_said_in_america(tmp_path, others, place, stance):
    rows = (f"{name},{year},13" for name in ("Georgia", *others) for year in (2022, 2023))
    (tmp_path / "a.csv").write_text("\n".join(["Area,Year,Unemployment rate (%)", *rows]))
    claim = "Unemployment in Georgia was 3.2% in 2023."
    (found,) = claimsift.check([claim], sources=tmp_path, place=place).claims[0].statistics
    assert found.stance == stance


def test_the_known_faults_with_tables_stay_mended(shared, tmp_path):
    rows = map(json.loads, (shared / "faults/real-claims.jsonl").read_text().splitlines())
    allowed = {
        "supports": [{"supports"}],
        "no_side": [set(), {"neutral"}],
        "not_opposes": [set(), {"neutral"}, {"supports"}, {"neutral", "supports"}],
    }
    for row in (each for each in rows if "table" in each):
        (path := tmp_path / "a.csv").write_text(row["table"])
        with Collection() as library:
            library.add([path])
            claim = Labelled("", row["claim"], row["date"], row["place"], row["speaker"])
            (found,) = worked_out([claim], library)
        assert {each.stance for each in found} in allowed[row["want"]], (row["claim"], found)


@pytest.mark.parametrize(
    ("file", "claim", "stance"),
    [
        ("cpih.csv", "CPI inflation in Skerry was 7.8% in 2022.", "neutral"),
        ("eurostat_units.csv", "Unemployment in Austria was 6.2% in 2021.", "supports"),
        ("spaced_figure.csv", "Exports from Skerry were 861 000 tonnes in 2022.", "supports"),
        (
            "outlook_notes.tsv",
            "Total investment in Skerry was higher than in Wick in 2021.",
            "supports",
        ),
        (
            "two_topic_title.csv",
            "Labour force participation in Iceland was 58.3% in 2022.",
            "supports",
        ),
    ],
)
def test_the_known_faults_of_choosing_stay_mended(shared, file, claim, stance):
    with Collection() as library:
        title = "Unemployment" if file.startswith("eurostat") else None
        library.add([shared / "faults/inputs" / file], given=Given(title))
        (found,) = worked_out([Labelled("", claim, "2024-03-01", None)], library)
    assert [each.stance for each in found] == [stance]


@pytest.mark.parametrize(
    "claim",
    [
        "France had 5% of the world's population in 2022.",
        "Japan went from the third largest population in the G7 in 2021 to the second in 2022.",
    ],
)
def test_shares_of_the_world_and_moves_in_rank(tmp_path, claim):
    sizes = dict.fromkeys(G7, 3) | {"Japan": 7, "Italy": 8, US: 9, "World": 60}
    rows = [f"{place},{year},{n}000000" for place, n in sizes.items() for year in (2021, 2022)]
    rows[rows.index("Japan,2022,7000000")] = "Japan,2022,8500000"
    (tmp_path / "a.csv").write_text("\n".join(["Country,Year,Population", *rows]))
    found = claimsift.check([claim], sources=tmp_path, date="2023-10-01").claims[0].statistics
    assert [each.stance for each in found] == ["supports"]


def test_one_oclock_is_no_ratio():
    one = Assertion(kind="level", measure="cases", figure=Quantity(value=1))
    (topic,) = topics_of(Statement(Utterance("1:00 was the count of cases."), (one,)))
    assert topic.assertion.figure == one.figure
