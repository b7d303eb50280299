"""Uploads over the API: names that are taken, cancelling, and recordings that are cut short."""

import threading
import time

import pytest

from claimsift.desk import jobs
from claimsift.desk.web.problems import response_to
from tests.sounds import silence

TEXT = b"The quay is 90 metres long."


def until(condition):
    deadline = time.monotonic() + 120
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return result


def state(client, job):
    return client.get(f"/api/v1/jobs/{job['id']}").json()["state"]


def names(client):
    listed = (client.get(f"/api/v1/{part}").json() for part in ("library", "transcripts"))
    return {each["name"] for each in next(listed)["sources"] + next(listed)["transcripts"]}


def is_tidy(client):
    return not any(client.desk.folder.glob(".upload-*"))


def test_a_taken_name_is_replaced_as_released_unless_that_is_refused(client):
    client.upload("library", "quay.txt", TEXT, date="2020-01-02")
    assert client.upload("library", "a/quay.txt", b"It is 9.", replace=False).status_code == 409
    assert (
        client.upload("library", "quay.txt", b"It is 9.").json()["addition"]["status"] == "updated"
    )
    in_use = client.get("/api/v1/library/name", params={"name": "quay.txt"}).json()
    assert (in_use["source"]["date"], in_use["free"]) == ("2020-01-02", "quay (2).txt")


@pytest.mark.parametrize("kind", ["library", "transcripts"])
def test_a_running_upload_that_is_cancelled_just_before_storing_stores_nothing(client, kind):
    with client.desk.file.writing():
        job = client.upload(kind, "stopped.txt", TEXT, wait=False).json()
        until(lambda: state(client, job) == "running")
        client.delete(f"/api/v1/jobs/{job['id']}")
    until(lambda: state(client, job) == "cancelled" and is_tidy(client))
    assert "stopped.txt" not in names(client)


def test_a_waiting_upload_keeps_its_name_and_is_cancelled_at_once(client):
    go_on = threading.Event()
    for _ in range(2):
        client.desk.lanes.uploads.submit(lambda: go_on.wait(120))
    job = client.upload("library", "queued.txt", TEXT, wait=False).json()
    refused = client.upload("library", "queued.txt", TEXT, wait=False, replace=False)
    client.delete(f"/api/v1/jobs/{job['id']}")
    at_once = state(client, job)
    go_on.set()
    assert (refused.status_code, at_once) == (409, "cancelled")
    until(lambda: is_tidy(client))
    assert "queued.txt" not in names(client)


def test_a_held_upload_is_read_once_released_and_is_otherwise_thrown_away(client, monkeypatch):
    wanted = client.upload("library", "wanted.txt", TEXT, hold=True).json()
    monkeypatch.setattr(jobs, "HELD_SECONDS", 0)
    forgotten = client.upload("library", "forgotten.txt", TEXT, hold=True).json()
    for _ in range(2):
        client.post(f"/api/v1/jobs/{wanted['id']}/release").raise_for_status()
    until(lambda: state(client, wanted) == "done" and is_tidy(client))
    assert client.post(f"/api/v1/jobs/{forgotten['id']}/release").status_code == 404
    assert names(client) & {"wanted.txt", "forgotten.txt"} == {"wanted.txt"}


def test_a_recording_that_is_cut_short_never_replaces_a_whole_one(client):
    captions = b"WEBVTT\n\n00:04.000 --> 00:06.000\nCrime fell by 8%.\n"
    path, whole = f"{client.transcript(captions, 'a.vtt')}/recording", silence(8)

    def attach(content):
        return client.put(path, params={"name": "a.wav"}, content=content).status_code

    assert [attach(whole[:100]), attach(whole)] == [200, 200]
    assert [attach(cut) for cut in (whole[:20], whole[:-9000], silence(2))] == [422] * 3
    assert client.get(path).content == whole
    assert attach(silence(7)) == 200


def test_a_failing_disk_is_named_without_its_number():
    answer = response_to(OSError(27, "File too large"))
    assert answer.status_code == 503
    assert b"disk (File too large)" in answer.body
