"""The shipped reader, and what users see of it."""

import json

import lxml.html
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import claimsift
from claimsift.claims.reader import statements
from claimsift.claims.statements import Utterance
from claimsift.lab.reading import reading_figures
from claimsift.records.assertions import Period, Place, Quantity

SAID = ("--speaker", "Joe Biden", "--date", "2024-03-07", "--place", "United States")
CLAIM = "Since I took office, we have created 800,000 manufacturing jobs in Ohio."


def read(text, language="en"):
    return statements([Utterance(text, language)])[0].assertions


def test_a_claim_has_its_assertions_in_every_format(cli, examples):
    asked = ("check", "--claim", CLAIM, *SAID, "--sources", examples / "statistics")
    (claim,) = cli(*asked, "--format", "json").json()["claims"]
    (found,) = claim["assertions"]
    assert claim["speaker"] == found["actor"] == "Joe Biden"
    assert [found[part] for part in ("mode", "kind", "direction", "measure", "group")] == [
        *("stated", "change", "up", "jobs", "manufacturing")
    ]
    assert (found["place"]["key"], found["since"]["first"], found["figure"]["value"]) == (
        "US-OH",
        "2021-01",
        800_000,
    )
    assert "Since: Since I took office (2021-01)" in " ".join(cli(*asked, "--all").out.split())
    (shown,) = lxml.html.fromstring(cli(*asked, "--format", "html").out).find_class("reading")
    assert "Onlymanufacturing" in shown.text_content()


@pytest.mark.parametrize(
    ("text", "mode"),
    [
        ("Crime has doubled since 2021.", "stated"),
        ("We will halve crime by 2030.", "promised"),
        ("My opponent says that crime has doubled.", "reported"),
        ("It is simply not true that crime has doubled.", "denied"),
        ("Has crime doubled since 2021?", "asked"),
    ],
)
def test_modes(text, mode):
    assert [each.mode for each in read(text)] == [mode]


def test_assertions_share_words_and_keep_their_offsets_in_a_longer_text():
    text = "Thank you all. In 2022 inflation was 9%, and unemployment fell to 4%."
    found = read(text)
    assert [(a.measure, a.figure.value, a.period.dates) for a in found] == [
        ("inflation", 9, "2022"),
        ("unemployment", 4, "2022"),
    ]
    assert [text[a.parts.anchor : a.end] for a in found] == ["9%", "4%"]


@settings(max_examples=40)
@given(st.text(max_size=60) | st.sampled_from(["9% " * 900, "x" * 5000, "\u200b", "؟"]))
def test_any_text_can_be_read(text):
    assert all(0 <= each.start < each.end <= len(text) for each in read(text))


def test_a_program_can_give_the_assertions(tmp_path):
    class Fixed:
        def read(self, utterances):
            given = claimsift.Assertion(
                kind="level",
                measure="murders",
                figure=Quantity(value=90),
                place=Place(key="skerry"),
                period=Period(kind="dated", first="2020-01", last="2020-12"),
            )
            return [[given] for _ in utterances]

    (tmp_path / "a.csv").write_text("City,Year,Murders\nSkerry,2019,60\nSkerry,2020,90")
    (claim,) = claimsift.check(["That is how many."], sources=tmp_path, reader=Fixed()).claims
    assert [each.stance for each in claim.statistics] == ["supports"]


def test_the_speaker_is_given_to_what_has_no_name(cli, tmp_path):
    def speakers(text):
        (path := tmp_path / "a.txt").write_text(text)
        ranked = cli("rank", path, "--speaker", "Mara Quill", "--format", "json").json()
        return {each["speaker"] for each in ranked}

    assert speakers("Rents rose. Wages fell.") == {"Mara Quill"}
    turns = "{0}: Rents rose. Wages fell.\nOKONDE: They did not.\n{0}: They did.\nOKONDE: No."
    assert speakers(turns.format("THE PRESIDENT")) == {"Mara Quill", "OKONDE"}
    assert speakers(turns.format("HALLORAN")) == {"HALLORAN", "OKONDE"}


PASSAGE = "Rents in Skerry rose by 12 percent last year."


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("{}-02-10-rents.txt", PASSAGE),
        ("rents.md", f"---\ntitle: Rents\ndate: {{}}-02-10 09:00\n---\n\n{PASSAGE}"),
        (
            "rents.html",
            '<html><head><meta property="article:published_time" content="{}-02-10T09:00:00Z">'
            f"</head><body><p>{PASSAGE}</p></body></html>",
        ),
    ],
)
@pytest.mark.parametrize(("year", "stance"), [(2024, "supports"), (2020, "neutral")])
def test_a_sources_last_year_goes_by_its_own_date(tmp_path, name, content, year, stance):
    (tmp_path / name.format(year)).write_text(content.format(year))
    (claim,) = claimsift.check(
        ["Rents in Skerry rose by 12 percent in 2023."], sources=tmp_path
    ).claims
    assert [(each.date, each.stance) for each in claim.passages] == [(f"{year}-02-10", stance)]


KINDS = {
    "passage dated before the claim's period": "neutral",
    "overall rate supports a claim about one group": "neutral",
    '"US$" read as the United States': "supports",
    "city tested against its country": "neutral",
    '"created N jobs" as a change': "neutral",
    "stray name vetoes a table": "supports",
    "stray adverb vetoes a table": "supports",
}


@pytest.mark.parametrize(("kind", "stance"), KINDS.items())
def test_faults_of_real_claims(shared, tmp_path, kind, stance):
    rows = map(json.loads, (shared / "faults/real-claims.jsonl").read_text().splitlines())
    row = next(each for each in rows if each["kind"] == kind)
    name = f"{row['source_date']}.txt" if "passage" in row else "table.csv"
    (tmp_path / name).write_text(row.get("passage") or row["table"])
    said = {name: row[name] for name in ("speaker", "date", "place")}
    (claim,) = claimsift.check([row["claim"]], sources=tmp_path, **said).claims
    sides = {each.stance for each in (*claim.passages, *claim.statistics)}
    assert sides - {"neutral"} == {stance} - {"neutral"}


def test_the_development_figures_hold(data):
    figures = reading_figures("dev")
    assert figures["en"]["% all five"] > 43 and figures["ar"]["% all five"] > 29
    assert figures["en"]["% mode right"] > 92 and figures["ar"]["% mode right"] > 85
