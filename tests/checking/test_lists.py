"""What orders and narrows a list of claims, besides their scores."""

import csv
import io
import json
import math
from itertools import pairwise

import lxml.html
import pytest
from hypothesis import given
from hypothesis import strategies as st

import claimsift
from claimsift.checking.subjects import parsed
from claimsift.errors import InputError
from claimsift.ranking.ordering import ranked
from claimsift.records.claims import Standing, lifted
from claimsift.records.documents import Sentence
from claimsift.records.subjects import Subject

TURBINES = "Wind turbines are killing all the birds."
SAID = [
    "Thank you all for coming.",
    "Unemployment has fallen by 30% since 2019.",
    TURBINES,
    "Hospital waiting lists are the longest in history.",
    "We will build 40,000 homes by 2030.",
    "The cod quota was cut to 9,000 tonnes last year.",
]
CHECKED = "Wind turbines kill all the birds <b>."


def library_with(folder, claim=CHECKED, date="2023-05-01"):
    (folder / "checks.csv").write_text(
        f"claim,rating,date,publisher\n{claim},False,{date},Averly Courier\n", "utf-8"
    )
    with claimsift.Library(folder / "checks.db") as library:
        library.add(folder / "checks.csv")
    return library.path


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    return library_with(tmp_path_factory.mktemp("checks"))


@pytest.fixture
def speech(tmp_path):
    (tmp_path / "speech.txt").write_text(" ".join(SAID))
    return tmp_path / "speech.txt"


def by_text(ranking):
    return {each.text: each for each in ranking}


def test_a_sentence_near_an_earlier_check_rises_and_keeps_its_score(library):
    alone = by_text(claimsift.rank(SAID))
    raised = by_text(claimsift.rank(SAID, library=library, date="2023-06-01"))
    assert raised[TURBINES].rank == 1 < alone[TURBINES].rank
    assert [raised[text].score for text in SAID] == [alone[text].score for text in SAID]
    assert [text for text in SAID if raised[text].lift] == [TURBINES]
    assert raised[TURBINES].raised_by.claim == CHECKED


@pytest.mark.parametrize("date", ["2023-05-01", "2020-01-01"])
def test_a_check_of_that_day_or_later_changes_nothing(library, date):
    assert claimsift.rank(SAID, library=library, date=date) == claimsift.rank(SAID)


def test_a_library_without_checks_changes_nothing(examples):
    with claimsift.Library() as library:
        assert claimsift.rank(SAID, library=library) == claimsift.rank(SAID)
        library.add(examples / "statistics")
        assert claimsift.rank(SAID, library=library) == claimsift.rank(SAID)


def test_a_check_is_no_reason_for_a_place_that_the_score_gives(library):
    first, _ = claimsift.rank([TURBINES, SAID[0]], library=library)
    assert first.lift > 1 and not first.raised_by


def test_an_old_check_raises_less_than_a_recent_one(library):
    soon, late = (
        by_text(claimsift.rank(SAID, library=library, date=date))[TURBINES].lift
        for date in ("2023-06-01", "2031-06-01")
    )
    assert soon > late > 0


def test_each_row_of_a_table_goes_by_its_own_day(library, tmp_path):
    (path := tmp_path / "claims.csv").write_text(
        f"text,date\n{TURBINES},2023-01-01\n{TURBINES},2024-01-01\n"
    )
    assert [(s.index, s.lift > 0) for s in claimsift.rank(path, library=library)] == [
        (1, True),
        (0, False),
    ]


def test_an_arabic_check_with_no_date_raises_an_arabic_sentence(tmp_path):
    library = library_with(tmp_path, "توربينات الرياح تقتل كل الطيور", "")
    said = ["توربينات الرياح تقتل جميع الطيور في البلاد.", "انخفضت البطالة بنسبة 30% منذ عام 2019."]
    raised = by_text(claimsift.rank(said, library=library, date="2024-01-01"))
    assert raised[said[0]].raised_by and not raised[said[1]].lift


def test_an_arabic_check_that_shares_no_word_raises_nothing(tmp_path):
    library = library_with(tmp_path, "زاد الغلاء كثيراً")
    (found,) = claimsift.rank(["ارتفعت الأسعار بشدة."], library=library)
    assert found.score > 0.02 and not found.lift


@pytest.mark.parametrize("command", ["rank", "check"])
def test_every_format_gives_the_reason(cli, speech, library, command):
    def run(form):
        return cli(command, speech, "--library", library, "--format", form).out

    assert f"near a checked claim: {CHECKED} (Averly Courier" in " ".join(run("table").split())
    assert json.loads(run("jsonl").splitlines()[0])["raised_by"]["date"] == "2023-05-01"
    assert next(csv.DictReader(io.StringIO(run("csv"))))["raised_by"] == CHECKED
    assert CHECKED in lxml.html.fromstring(run("html")).get_element_by_id("overview").text_content()
    scores = [float(line.split()[1]) for line in run("clef").splitlines()]
    assert SAID[scores.index(max(scores))] == TURBINES


@pytest.mark.parametrize(
    ("asked", "positions"),
    [
        ({"mode": "promised"}, [4]),
        ({"kind": "record"}, [3]),
        ({"mode": "stated", "kind": ["level", "record"]}, [3, 5]),
        ({"mode": "promised", "kind": "record"}, []),
        ({"subject": "Health"}, [3]),
        ({"subject": ["الإسكان", "jobs"]}, [1, 4]),
        ({"subject": "Fishing: quotas, trawlers"}, [5]),
    ],
)
def test_a_filter_keeps_what_fits_with_its_rank(asked, positions):
    whole = by_text(claimsift.rank(SAID))
    for found in (claimsift.rank(SAID, **asked), claimsift.check(SAID, top=6, **asked).claims):
        assert sorted(each.index for each in found) == positions
        assert all(each.rank == whole[each.text].rank for each in found)


def test_a_filter_that_is_unknown_or_fits_nothing_says_so(cli, speech):
    refused = cli("rank", speech, "--mode", "promise")
    assert refused.code == 2 and "promised" in refused.err
    for command in ("rank", "check"):
        assert "No sentence is of that" in cli(command, speech, "--kind", "streak").err


def test_followed_subjects_are_kept_and_come_first(cli, speech, tmp_path):
    path = tmp_path / "desk.db"
    cli("library", "subjects", "Fishing: quotas, trawlers", "Housing", "--library", path)
    assert cli("library", "subjects", "--library", path).out.splitlines() == [
        "Fishing: quotas, trawlers",
        "housing",
    ]
    lines = cli("rank", speech, "--by-subject", "--library", path).out.splitlines()
    headings = [before for before, line in pairwise(lines) if "Rank " in line]
    assert headings[:2] == ["Fishing", "Housing"] and headings[-1] == "Other subjects"
    page = cli("rank", speech, "--by-subject", "--library", path, "--format", "html").out
    assert lxml.html.fromstring(page).find_class("subject")[0].text_content() == "Fishing"
    assert [s.index for s in claimsift.rank(SAID, library=path, subject="fishing")] == [5]
    assert "No subject" in cli("library", "subjects", "--none", "--library", path).err


def test_subjects_as_people_type_them():
    typed = [
        "  HEALTH ",
        "",
        "health",
        "Fishing :quotas,, cod ;",
        "الصيد: الحصص، المراكب",
        "Ferries",
    ]
    assert parsed(typed) == (
        Subject("health"),
        Subject("Fishing", ("quotas", "cod")),
        Subject("الصيد", ("الحصص", "المراكب")),
        Subject("Ferries"),
    )
    for lines, cause in (([": cod"], "no name"), (map(str, range(51)), "At most 50")):
        with pytest.raises(InputError, match=cause):
            parsed(lines)


@given(st.lists(st.text("aب :,،", max_size=12).map("x{}".format), max_size=5))
def test_subjects_read_back_as_they_are_listed(lines):
    assert parsed(map(str, parsed(lines))) == parsed(lines)


@given(st.lists(st.tuples(st.floats(0.001, 0.999), st.floats(0, 8)), max_size=8))
def test_a_ranking_is_in_the_order_of_log_odds_and_lift(rows):
    said = [Sentence(index=at, text="") for at in range(len(rows))]
    ranking = ranked(said, [score for score, _ in rows], [Standing(lift=lift) for _, lift in rows])
    odds = [math.log(each.score / (1 - each.score)) + each.lift for each in ranking]
    assert odds == pytest.approx(sorted(odds, reverse=True))
    assert lifted(0, 3) == 0 and lifted(1, 3) == 1
