import csv
import io

import lxml.html
import pytest

import claimsift
from claimsift.checking.context import in_context
from claimsift.reports.checks import report_as

DEBATE = """OKONDE: Let us talk about the harbour tram. It carries 30,000 passengers a day.
HALLORAN: Since you took office, rents in the old town have risen by —
OKONDE: Not true.
HALLORAN: — 12 percent a year. In the last four years we have built 4,000 affordable homes.
MODERATOR: Did the ferry lose money in 2023?
OKONDE: It did.
HALLORAN: We have built 4,000 affordable homes in the last four years.
"""
TRAM = "The harbour tram carries 30,000 passengers a day."


def read_with(words):
    document = claimsift.read_text(DEBATE)
    return in_context(next(s for s in document.sentences if words in s.text), document)


def test_a_claim_is_read_with_its_speakers_own_neighbours():
    claim = read_with("It carries")
    assert (claim.shown, claim.after) == ("Let us talk about the harbour tram.", ())


def test_an_answer_leans_on_its_question():
    assert read_with("It did").shown == "MODERATOR: Did the ferry lose money in 2023?"


@pytest.mark.parametrize("half", ["Since you", "12 percent"])
def test_an_interrupted_sentence_is_read_whole(half):
    assert read_with(half).text.endswith("old town have risen by 12 percent a year.")


def test_halves_and_near_duplicates_are_one_entry_each():
    texts = [claim.text for claim in claimsift.check(claimsift.read_text(DEBATE), top=20).claims]
    assert sum("4,000" in text for text in texts) == 1
    assert sum("Since you" in text or "12 percent" in text for text in texts) == 1


def test_a_row_of_a_table_has_its_own_context_and_date_alone(tmp_path):
    (table := tmp_path / "claims.csv").write_text(
        "text,context,date\nIt fell 3%.,Take rail freight.,5 March 2024\nIt fell 3%.,,03/04/2024\n"
    )
    report = claimsift.check(table, top=2)
    rows = sorted(report.claims, key=lambda claim: claim.index)
    assert [(row.context, row.date) for row in rows] == [
        ("Take rail freight.", "2024-03-05"),
        (None, None),
    ]
    assert "line 3: write the date '03/04/2024' as YYYY-MM-DD" in report.warnings[0]


def test_a_typed_claim_and_its_date(cli, tmp_path):
    (tmp_path / "a.txt").write_text("Rents in the old town rose by 12 percent in 2019.")
    asked = ("check", "--claim", "Rents in the old town rose by 9 percent last year.")
    for day, stance in (("2020-02-01", "opposes"), ("2024-02-01", "neutral")):
        report = cli(*asked, "--date", day, "--sources", tmp_path, "--format", "json").json()
        assert (report["date"], report["claims"][0]["passages"][0]["stance"]) == (day, stance)
    assert "YYYY-MM-DD" in cli(*asked, "--date", "last week").err
    assert cli("check").code == cli(*asked, tmp_path / "a.txt").code == 2


def test_every_format_shows_the_context_the_weaker_finds_and_the_other_sentences(tmp_path):
    (tmp_path / "checks.csv").write_text(
        f'claim,rating\n"{TRAM}",True\n"Ohio built 4,000 affordable homes in four years.",False'
    )
    said = DEBATE.replace("We have built", "In Texas in 2023 we built")
    said = said.replace(" In the last four years we have built 4,000 affordable homes.", "")
    report = claimsift.check(claimsift.read_text(said), sources=tmp_path, top=20)
    tram, homes = (next(c for c in report.claims if w in c.text) for w in ("30,000", "Texas"))
    assert homes.related_checks and not homes.fact_checks
    report = claimsift.Report(**vars(report) | {"claims": (homes,), "checked_before": (tram,)})
    page = lxml.html.fromstring(report_as("html", report))
    assert TRAM in page.get_element_by_id("checked-before").text_content()
    assert "Ohio" in page.find_class("weaker")[0].text_content()
    kinds = [row["kind"] for row in csv.DictReader(io.StringIO(report_as("csv", report)))]
    assert {"related check", "checked before"} <= {*kinds}
    text = " ".join(report_as("table", report, everything=True).split())
    assert "not the same claim" in text and f"context {tram.context}" in text


def test_a_passage_against_the_context_takes_no_side_on_the_claim(tmp_path):
    (tmp_path / "audit.txt").write_text("The harbour tram line was finished well over budget.")
    said = "The harbour tram line was finished under budget. It carries 30,000 passengers daily."
    claims = claimsift.check(claimsift.read_text(said), sources=tmp_path).claims
    opposed = [claim.index for claim in claims for p in claim.passages if p.stance == "opposes"]
    assert opposed == [0]
