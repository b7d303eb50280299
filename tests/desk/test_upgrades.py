"""What people said outlasts a new embedder, reader, cut and ranker."""

import json
import shutil

import pytest

from claimsift.checking import relevance
from claimsift.checking.models import Models
from claimsift.library import passages
from claimsift.runtime.cards import SHIPPED

SPEECH = "OKONDE: Rail freight through the port fell by 3% last year.\nHALLORAN: Thank you."
REPORT = "Buses had a good year in every district of the city. This rail freight fell by 3%."
CHECK = "claim,url\nRail freight through the port fell by 3% last year.,https://example.org/?a=1"
CLAIM = "/api/v1/transcripts/1/sentences/0"


def evidence(client):
    found = client.get(f"{CLAIM}/evidence").json()
    return found["fact_checks"], found["passages"]


def said(client):
    return [match["correction"] for matches in evidence(client) for match in matches]


@pytest.fixture
def corrected(serving, tmp_path):
    """A library in which a person rejected the fact-check and gave the passage another stance."""
    with serving(path := tmp_path / "desk.db") as client:
        client.upload("library", "report.txt", REPORT), client.upload("library", "c.csv", CHECK)
        client.transcript(SPEECH)
        (check,), (passage,) = evidence(client)
        assert passage["text"] == REPORT
        client.put(f"{CLAIM}/matches/{check['key']}", json={"rejected": True})
        client.put(f"{CLAIM}/matches/{passage['key']}", json={"stance": "opposes"})
    return path


SAID = [{"rejected": True, "stance": None}, {"rejected": False, "stance": "opposes"}]


def test_another_embedder(corrected, serving, change_embedder):
    change_embedder()
    with serving(corrected) as client:
        assert said(client) == SAID


def test_another_cut_and_taking_the_correction_back(corrected, serving, monkeypatch):
    monkeypatch.setattr(passages, "CONTEXT_WORDS", 0)
    with serving(corrected) as client:
        assert said(client) == SAID
        (passage,) = evidence(client)[1]
        assert passage["text"] == "This rail freight fell by 3%."
        assert (
            "Stance set by a fact-checker" in client.get("/api/v1/transcripts/1/report.html").text
        )
        client.put(f"{CLAIM}/matches/{passage['key']}", json={})
        assert said(client)[1] == {"rejected": False, "stance": None}
        assert len(client.get("/api/v1/training/stance.jsonl").text.splitlines()) == 1


def test_another_reading_of_the_same_words(corrected, serving):
    with serving(corrected) as client:
        client.upload("library", "report.txt", REPORT.replace("3%", "3 %"))
        client.upload("library", "c.csv", f"{CHECK}&b=2")
        assert said(client) == SAID


def test_a_corrected_match_stays_until_its_source_changes_or_goes(corrected, serving, monkeypatch):
    monkeypatch.setitem(relevance.card()["cuts"], "passage_verified", 99)
    with serving(corrected) as client:
        client.upload("library", "otters.txt", "Otters are back in the river.")
        assert said(client) == SAID
        client.upload("library", "report.txt", REPORT.replace("3%", "8%"))
        assert evidence(client)[1] == []


def test_a_transcript_of_the_same_name_as_a_source_gets_its_passages(corrected, serving):
    with serving(corrected) as client:
        other = client.transcript(SPEECH, name="report.txt")
        assert client.get(f"{other}/sentences/0/evidence").json()["passages"]


def test_another_ranker_scores_again_and_keeps_the_decisions(
    serving, library, debate, tmp_path, cli
):
    folder = shutil.copytree(SHIPPED / "ranker", tmp_path / "own")
    card = json.loads((folder / "card.json").read_text())
    card["hosts"] = {"guest_questions": -2, "host_questions": -1, "penalty": 50}
    (folder / "card.json").write_text(json.dumps(card))
    with serving(library) as client:
        path = client.transcript(debate)
        client.patch(f"{path}/sentences/5/decision", json={"note": "Mine."})
        before = client.get(path).json()
    with serving(library, models=Models(folder)) as client:
        after = client.get(path).json()
    assert before["transcript"]["claims"] > after["transcript"]["claims"] == 0
    assert after["sentences"][5]["decision"]["note"] == "Mine."
    assert cli("library", "reindex", "--library", library).out == "Transcripts scored: 1.\n"
    with serving(library) as client:
        assert client.get("/api/v1/transcripts").json()["transcripts"] == [before["transcript"]]
