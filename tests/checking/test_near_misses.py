"""A real library is mostly near misses: another year, group or leader, or the claim debunked."""

import json

import pytest

import claimsift

SAID = {"speaker": "Ines Halloran", "date": "2026-03-10"}


@pytest.fixture
def beside(tmp_path):
    def beside(said, passage=None, day="2026-02-20", check=None):
        if passage:
            (tmp_path / f"{day}.md").write_text(passage)
        if check:
            (tmp_path / "checks.jsonl").write_text(json.dumps({"rating": "False", **check}))
        return claimsift.check([said], sources=tmp_path, **SAID).claims[0]

    return beside


def sides(claim):
    return {each.stance for each in claim.passages} - {"neutral"}


@pytest.mark.parametrize(
    "passage",
    [
        "A post shared thousands of times claims that the port sacked 900 dockers. It is wrong.",
        "There is no evidence for the rumour that the port sacked 900 dockers.",
        "Opponents allege, without giving a source, that the port sacked 900 dockers.",
    ],
)
def test_a_passage_that_doubts_the_claim_does_not_support_it(beside, passage):
    assert "supports" not in sides(beside("The port sacked 900 dockers.", passage))


@pytest.mark.parametrize(
    "passage",
    [
        "Halloran said on Monday that 12,000 trees had been planted in the city.",
        "The mayor, Ines Halloran, told councillors that her office had planted 12,000 trees.",
        "According to Halloran, the city has planted 12,000 trees.",
    ],
)
def test_a_report_of_the_speakers_words_only_quotes_the_claim(beside, passage):
    (found,) = beside("We have planted 12,000 trees across this city.", passage).passages
    assert found.stance == "neutral" and found.quotes_claim


def test_a_passage_that_cites_a_source_does(beside):
    claim = beside(
        "The port sacked 900 dockers.", "Union records show the port sacked 900 dockers."
    )
    assert sides(claim) == {"supports"} and "“900”" in claim.passages[0].reason


@pytest.mark.parametrize(
    ("passage", "day", "expected"),
    [
        ("The harbour's estimated debt for 2025 is 3.4% of its revenue.", "2025-03-12", set()),
        ("The harbour's debt is 3.4% of its revenue.", "2025-03-12", set()),
        ("The harbour's debt is 3.4% of its revenue.", "2026-02-12", {"opposes"}),
    ],
)
def test_only_a_recent_figure_opposes_one_of_the_present(beside, passage, day, expected):
    said = "The harbour's debt is estimated at 2.1 per cent of its revenue."
    assert sides(beside(said, passage, day)) == expected


def test_a_promise_does_not_support_a_result(beside):
    said = "We have planted 12,000 trees."
    assert not sides(beside(said, "The mayor has promised that the city will plant 12,000 trees."))


def test_an_opposing_passage_gives_both_figures(beside):
    said, passage = "Bus fares rose 4% in 2025.", "Bus fares rose by 11% in 2025."
    (found,) = beside(said, passage).passages
    assert found.stance == "opposes" and "4%" in found.reason and "11%" in found.reason


def test_each_assertion_is_judged_by_itself(beside):
    said = "We planted 12,000 trees in 2025, and the ferry carried 2 million people."
    assert sides(beside(said, "The city planted 12,000 trees in 2025.")) == {"supports"}


def test_rivals_that_are_described_in_other_words_are_no_other_place(beside):
    said = "We pay more for water than any major nation on Earth."
    (found,) = beside(said, "We pay more for water than people in other rich countries.").passages
    assert "places" not in found.differences


def test_a_passage_stays_in_its_list_item(beside):
    items = (
        "* The Skerry cannery has a new owner.\n* It hired 300 workers, a bakery said of itself.\n"
    )
    claim = beside("The Skerry cannery hired 300 workers.", items)
    assert not any("owner" in p.text and "300" in p.text for p in (*claim.passages, *claim.closest))


def test_a_language_that_was_not_measured_takes_no_side(beside):
    passage = "Le budget des écoles de Skerry est de 40 millions cette année, selon la mairie."
    assert not sides(beside("Skerry's budget for schools is 95 million this year.", passage))


@pytest.mark.parametrize(
    ("said", "claim", "speaker"),
    [
        (
            "Since I took over, we have opened 52 clinics.",
            "We have opened 60 clinics since I took over.",
            "Piet Aldous",
        ),
        (
            "This county is the biggest importer of timber in the country.",
            "This county is the biggest exporter of timber in the country.",
            "Piet Aldous",
        ),
        (
            "We lose $900 million a year on the railway.",
            "We lose over $300 million a year on the railway.",
            "Ines Halloran",
        ),
    ],
)
def test_a_check_of_another_claim_is_related_and_says_why(beside, said, claim, speaker):
    found = beside(said, check={"claim": claim, "speaker": speaker, "date": "2021-05-14"})
    assert found.fact_checks == () and found.related_checks[0].reason


def test_a_talking_point_in_half_a_sentence_is_caught(beside):
    check = {"claim": "We passed the largest tax cut in the city's history.", "date": "2021-05-14"}
    said = "I fixed your roads, and I gave you the biggest tax cut ever."
    (found,) = beside(said, check=check | {"speaker": "Ines Halloran"}).fact_checks
    assert not found.later


@pytest.mark.parametrize(
    ("kind", "is_found"),
    [
        ("last year's figure opposes this year's", False),
        ("passage dated before the claim's period", False),
        ("overall rate supports a claim about one group", False),
        ("passage runs across unrelated list items", False),
        ("passage in an unsupported language is given a side", False),
        ("predecessor's claim shown as the same claim", False),
        ("producer against consumer", False),
        ("speaker repeats their own rated claim in other words", True),
    ],
)
def test_faults_of_real_claims(shared, tmp_path, kind, is_found):
    rows = map(json.loads, (shared / "faults/real-claims.jsonl").read_text().splitlines())
    row = next(each for each in rows if each["kind"] == kind)
    name = f"{row['source_date']}.md" if "passage" in row else "checks.jsonl"
    (tmp_path / name).write_text(row.get("passage") or json.dumps(row["fact_check"]))
    said = {name: row[name] for name in ("speaker", "date", "place")}
    (claim,) = claimsift.check([row["claim"]], sources=tmp_path, **said).claims
    assert not sides(claim)
    assert (*claim.fact_checks, *claim.related_checks) if is_found else not claim.fact_checks
