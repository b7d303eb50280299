"""Tags and exports are of the library as it is now, or say that there has been no search."""

import csv
import io
import threading
import time

import pytest

from claimsift import Library, progress
from claimsift.desk.backlog import Backlog
from claimsift.newsroom import planning
from claimsift.newsroom.research import Research

CRIME = "Violent crime in this city has doubled since 2021."
SPEECH = f"OKONDE: {CRIME}\nHALLORAN: Thank you all for coming."


def found(client, path, index=0):
    return client.get(path).json()["sentences"][index]["found"]


def table(client, path, **asked):
    text = client.get(f"{path}/claims.csv", params=asked).content.decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(text)))


@pytest.fixture
def no_prefetching(monkeypatch):
    monkeypatch.setattr(Backlog, "next_step", lambda _: None)


def test_a_source_removed_while_the_desk_was_down_leaves_no_trace(
    serving, library, examples, no_prefetching
):
    with serving(library) as client:
        path = client.transcript(SPEECH)
        assert found(client, path) is None
        assert "has tripled" in table(client, path)[0]["earlier_fact_checks"]
        assert found(client, path)["fact_checks"]
    with Library(library) as other_program:
        other_program.remove(examples / "en/sources/fact-checks.csv")
    with serving(library) as client:
        assert found(client, path)["fact_checks"] == []
        row = table(client, path)[0]
        assert (row["earlier_fact_checks"], row["fact_checks_searched"]) == ("", "0")
        assert "has tripled" not in client.get(f"{path}/report.html").text


def test_every_claim_is_searched_however_low_it_ranks(own_client, monkeypatch):
    monkeypatch.setattr(planning, "USUAL_TOP", 0)
    path = own_client.transcript("The zoo has bought 14 penguins since 2019.")
    last = own_client.get(path).json()["last_event"]
    event = next(e for e in own_client.events(params={"after": last}) if e["event"] == "evidence")
    assert event["data"]["found"]["fact_checks"] == []


def test_an_export_that_does_not_wait_says_what_is_not_searched(no_prefetching, own_client):
    path = own_client.transcript(f"{SPEECH} Yes. No. Perhaps.")
    assert table(own_client, path, wait=False)[0]["earlier_fact_checks"] == "not searched yet"
    report = f"{path}/report.html"
    assert "fact-checks yet: 2<" in own_client.get(report, params={"wait": False}).text
    assert "fact-checks yet" not in own_client.get(report).text


def test_an_export_that_a_join_overtakes_is_made_again(no_prefetching, client, monkeypatch):
    path, steps = client.transcript(f"Good evening. Thank you. {CRIME}"), planning.Planner.steps

    def overtaken(*asked):
        client.post(f"{path}/sentences/0/join", headers={"Idempotency-Key": "once"})
        return steps(*asked)

    monkeypatch.setattr(planning.Planner, "steps", overtaken)
    row = table(client, path)[0]
    assert row["index"] == "1" and "has tripled" in row["earlier_fact_checks"]


def test_a_claim_with_only_a_corrected_stance_is_in_the_report(client, monkeypatch):
    monkeypatch.setattr("claimsift.checking.selection.USUAL_TOP", 0)
    path = client.transcript("The harbour tram line was finished under budget.")
    assert "Stance set by" not in client.get(f"{path}/report.html").text
    key = client.get(f"{path}/sentences/0/evidence").json()["passages"][0]["key"]
    client.put(f"{path}/sentences/0/matches/{key}", json={"stance": "supports"})
    assert "Stance set by" in client.get(f"{path}/report.html").text


def test_after_a_restart_a_live_transcripts_claims_get_evidence_unasked(serving, library):
    with serving(library) as client:
        number = client.post("/api/v1/live").json()["id"]
    with serving(library) as client:
        client.post(f"/api/v1/live/{number}", json={"text": CRIME, "final": True})
        events = (e["data"] for e in client.events(params={"after": 0}) if e["event"] == "evidence")
        whole = next(e["found"] for e in events if e["found"] and e["found"]["complete"])
    assert whole["fact_checks"] and whole["opposes"]


def test_the_desk_answers_while_its_library_is_being_indexed(serving, library, monkeypatch):
    indexing = threading.Event()

    def endless(_):
        with progress.task("Indexing") as advance:
            indexing.set()
            while True:
                advance(0)
                time.sleep(0.02)

    monkeypatch.setattr(Research, "load_library", endless)
    monkeypatch.setattr("claimsift.desk.desk.WARM_UP_SECONDS", 0)
    with serving(library) as client:
        assert indexing.wait(60)
        assert client.get(client.transcript(SPEECH)).json()["transcript"]["claims"] == 1
