"""Correcting how a claim was read."""

import pytest

import claimsift
from claimsift.lab.datasets.assertions import in_files

TABLE = b"City,Year,Murders\nSkerry,2019,60\nSkerry,2020,90"
CLAIM = "There were 60 murders in Skerry in 2020."


@pytest.fixture
def desk(serving, tmp_path):
    with serving(tmp_path / "library.db") as desk:
        desk.upload("library", "crime.csv", TABLE).raise_for_status()
        desk.path = desk.transcript(f"{CLAIM} That is a lot. {CLAIM}".encode())
        desk.claim = f"{desk.path}/sentences/0"
        yield desk


def correct(desk, **changes):
    seen = [each["parts"] for each in desk.get(f"{desk.claim}/evidence").json()["assertions"]]
    return desk.put(f"{desk.claim}/assertions", json={"parts": [seen[0] | changes], "seen": seen})


def sides(evidence):
    return [each["stance"] for each in evidence.json()["statistics"]]


def test_a_correction_redoes_the_evidence_and_can_be_undone(desk):
    assert sides(desk.get(f"{desk.claim}/evidence")) == ["opposes"]
    corrected = correct(desk, period="2019")
    assert sides(corrected) == ["supports"] and corrected.json()["reread"]
    assert sides(desk.delete(f"{desk.claim}/assertions")) == ["opposes"]
    last, _ = desk.get("/api/v1/log").json()["entries"]
    desk.post(f"/api/v1/log/{last['id']}/undo").raise_for_status()
    assert sides(desk.get(f"{desk.claim}/evidence")) == ["supports"]


def test_it_does_not_overwrite_somebody_elses(desk):
    stale = correct(desk, period="2019").request.content
    correct(desk, period="2018")
    headers = {"content-type": "application/json"}
    assert desk.put(f"{desk.claim}/assertions", content=stale, headers=headers).status_code == 409


def test_it_is_not_applied_to_other_words(desk):
    correct(desk, period="2019")
    desk.put(f"{desk.claim}/text", json={"text": CLAIM.replace("60", "90")}).raise_for_status()
    found = desk.get(f"{desk.claim}/evidence")
    assert sides(found) == ["supports"] and not found.json()["reread"]


def test_what_a_person_marks_as_denied_is_not_counted_as_said(desk, tmp_path):
    correct(desk, mode="denied")
    history = claimsift.history(CLAIM, library=tmp_path / "library.db")
    assert [each.index for each in history.sayings] == [2]
    assert [(each.index, each.differences) for each in history.similar] == [(0, ("negation",))]


def test_it_is_kept_as_training_data(desk, tmp_path):
    corrected = correct(desk, mode="reported").json()["assertions"][0]["parts"]
    (labels := tmp_path / "reading.tsv").write_bytes(
        desk.get("/api/v1/training/reading.tsv").content
    )
    (sentence,) = in_files([labels], "train")
    assert sentence.text == CLAIM
    assert [vars(each) | {"flags": list(each.flags)} for each in sentence.parts] == [corrected]


def test_an_upload_and_a_live_transcript_take_a_speaker(desk):
    job = desk.upload("transcripts", "a.txt", b"We built 40 homes.", speaker="Mara Quill").json()
    live = desk.post("/api/v1/live", json={"speaker": "Mara Quill"}).json()
    desk.post(f"/api/v1/live/{live['id']}", json={"text": "We built 40 homes.", "final": True})
    for number in (job["transcript"], live["id"]):
        found = desk.get(f"/api/v1/transcripts/{number}/sentences/0/evidence").json()
        assert [each["actor"] for each in found["assertions"]] == ["Mara Quill"]
