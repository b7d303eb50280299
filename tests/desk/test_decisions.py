"""Decisions are kept, whatever happens to the server, and exported."""

import csv
import io
import json

import pytest

from claimsift import Library

TRANSCRIPT = b"""OKONDE: Violent crime in this city has doubled since 2021. People are tired.
HALLORAN: The harbour tram line was finished under budget. We will see.
OKONDE: =1+1 is what the <b>mayor</b> calls a budget of 310 million dollars."""


@pytest.fixture(scope="module")
def decided(client):
    path = client.transcript(TRANSCRIPT)
    crime = client.sentence(path, "crime")
    for words, decision in {
        "crime": {"status": "done", "rating": "Wrong </script>", "url": "https://example.org/1"},
        "tired": {"promoted": True, "note": "@Ask <i>who</i>"},
        "tram": {"status": "dismissed"},
        "We will see": {"note": "Only a note."},
        "=1+1": {"status": "check"},
    }.items():
        client.patch(f"{client.sentence(path, words)}/decision", json=decision).raise_for_status()
    evidence = client.get(f"{crime}/evidence").json()
    check, passage = evidence["fact_checks"][0], evidence["passages"][0]
    client.put(f"{crime}/matches/{check['key']}", json={"rejected": True})
    client.put(f"{crime}/matches/{passage['key']}", json={"stance": "supports"})
    return path


def test_the_table_has_the_decisions_and_no_formula(client, decided):
    rows = list(csv.DictReader(io.StringIO(client.get(f"{decided}/claims.csv").text)))
    by_start = {row["text"][:5]: row for row in rows}
    assert by_start["'=1+1"]["status"] == "check"
    assert by_start["Peopl"]["note"] == "'@Ask <i>who</i>"
    assert by_start["Viole"]["earlier_fact_checks"] == ""


def test_the_report_leaves_out_what_was_dismissed_or_rejected(client, decided):
    page = client.get(f"{decided}/report.html").text
    assert "@Ask &lt;i&gt;who&lt;/i&gt;" in page and "<b>mayor" not in page
    assert "under budget.</h3>" not in page
    # A match is rejected for one claim, and can still be a lead for the sentence beside it.
    crime = page.split("<h3")[1]
    assert "doubled since 2021.</h3>" in crime and "has tripled" not in crime


def test_a_claimreview_has_only_the_persons_own_rating(client, decided, tmp_path):
    answer = client.get(f"{decided}/claimreview.json", params={"publisher": "The Desk"})
    (review,) = answer.json()
    assert review["reviewRating"]["alternateName"] == "Wrong </script>"
    assert "</script>" not in answer.text
    (tmp_path / "draft.json").write_bytes(answer.content)
    with Library() as library:
        library.add(tmp_path / "draft.json")
        (check,) = library.search("violent crime")
    assert (check.speaker, check.publisher) == ("OKONDE", "The Desk")
    assert client.get(f"{decided}/claimreview.json", params={"index": 1}).status_code == 409


def test_training_data_has_what_people_said_and_nothing_else(client, decided):
    def rows(task):
        only = {"transcript": decided.rpartition("/")[2]}
        lines = client.get(f"/api/v1/training/{task}.jsonl", params=only).text.splitlines()
        return list(map(json.loads, lines))

    labels = {row["text"][:7]: row["label"] for row in rows("worthiness")}
    assert labels == {"Violent": 1, "People ": 1, "The har": 0, "=1+1 is": 1}
    assert sorted(row["stance"] for row in rows("stance")) == ["neutral", "supports"]


def test_one_persons_change_keeps_anothers_note(client):
    decision = f"{client.transcript(b'Good evening.')}/sentences/0/decision"
    client.patch(decision, json={"note": "Mine."})
    assert client.patch(decision, json={"status": "done"}).json()["decision"]["note"] == "Mine."
    assert client.patch(decision, json={"status": None, "note": ""}).json()["decision"] is None
