"""Each followed item becomes one transcript, whatever happens to it or to the program."""

import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from claimsift import reading
from claimsift.errors import InputError, ModelError
from claimsift.monitoring.inbox import inbox_of
from claimsift.monitoring.receiving import receiver_for
from claimsift.monitoring.scope import Scope
from claimsift.newsroom.store import DeskFile, transcripts
from claimsift.records.following import Speech
from tests.desk.monitoring.conftest import CRIME, HOMES
from tests.sounds import silence

DEBT = "The city's debt has grown to 310 million dollars."


def speech(path, text=None):
    if text is not None:
        path.write_text(text, "utf-8")
    return Speech(
        path=path,
        temporary=False,
        address=str(path),
        url=None,
        name=path.name,
        title=None,
        date="2025-10-06",
        feed=str(path.parent),
        feed_title=None,
        options={},
    )


def stored(library):
    with closing(sqlite3.connect(library)) as db:
        rows = db.execute("SELECT transcript, text FROM sentences ORDER BY transcript, position")
        found = {}
        for transcript, text in rows:
            found.setdefault(transcript, []).append(text)
        return found


@pytest.fixture
def receive(library):
    with receiver_for(library) as receiver:
        yield receiver


def test_an_item_offered_again_renamed_or_saved_otherwise_is_one_transcript(
    receive, library, tmp_path
):
    first = receive(speech(tmp_path / "a.txt", f"{HOMES} {CRIME}"))
    assert receive(speech(tmp_path / "a.txt")) == first
    assert receive(speech((tmp_path / "a.txt").rename(tmp_path / "b.txt"))) == first
    assert receive(speech(tmp_path / "b.txt", f"\ufeff{HOMES}  {CRIME}\r\n")) == first
    assert stored(library) == {first: [HOMES, CRIME]}


def test_an_item_that_grows_goes_on_and_one_that_is_corrected_is_replaced(
    receive, library, tmp_path
):
    first = receive(speech(tmp_path / "a.txt", HOMES))
    assert receive(speech(tmp_path / "a.txt", f"{HOMES} {CRIME}")) == first
    assert stored(library) == {first: [HOMES, CRIME]}
    second = receive(speech(tmp_path / "a.txt", f"{DEBT} {CRIME}"))
    assert stored(library) == {second: [DEBT, CRIME]}


@pytest.mark.parametrize(
    ("method", "route", "body"),
    [
        ("PATCH", "/sentences/0/decision", {"status": "check"}),
        ("POST", "/sentences/1/notes", {"text": "Ask the police."}),
        ("PUT", "/sentences/1/speaker", {"speaker": "Okonde"}),
        ("PATCH", "", {"title": "Question time"}),
    ],
)
def test_a_changed_item_leaves_the_transcript_that_people_worked_on(
    client, tmp_path, method, route, body
):
    receive = client.desk.watch.receiver
    path = f"/api/v1/transcripts/{receive(speech(tmp_path / 'a.txt', f'{HOMES} {CRIME}'))}"
    client.request(method, path + route, json=body).raise_for_status()

    def work():
        whole = client.get(path).json()
        in_the_background = {"found": None, "standing": None}
        return whole["transcript"], [s | in_the_background for s in whole["sentences"]]

    before = work()
    newer = receive(speech(tmp_path / "a.txt", f"{DEBT} {HOMES}"))
    assert work() == before
    assert client.get(f"/api/v1/transcripts/{newer}").json()["transcript"]["sentences"] == 2

    asked = {"source": tmp_path.name, "words": "homes"}
    (claim,) = client.get("/api/v1/inbox", params=asked).json()["claims"]
    assert [saying["status"] for saying in claim["sayings"]] == [body.get("status")]


def test_a_transcript_that_somebody_deleted_does_not_come_back(receive, library, tmp_path):
    first = receive(speech(tmp_path / "a.txt", HOMES))
    with closing(DeskFile(library)) as file, file.writing() as db:
        transcripts.delete(db, first)
    receive(speech(tmp_path / "a.txt", f"{HOMES} {CRIME}"))
    assert stored(library) == {}
    receive(speech(tmp_path / "a.txt"), even_if_deleted=True)
    assert list(stored(library).values()) == [[HOMES, CRIME]]


def test_an_unreadable_item_is_named_and_leaves_nothing(receive, library, tmp_path):
    with pytest.raises(InputError, match=r"^empty\.txt: "):
        receive(speech(tmp_path / "empty.txt", ""))
    assert stored(library) == {}
    assert not list(tmp_path.glob("*-recordings/*"))


def test_a_recording_waits_for_its_model_and_is_then_kept_for_playing(
    client, tmp_path, monkeypatch
):
    def no_model(*_):
        raise ModelError("Whisper could not be downloaded.")

    (path := tmp_path / "sitting.wav").write_bytes(silence(0.1))
    monkeypatch.setattr(reading, "read", no_model)
    with pytest.raises(OSError, match=r"sitting\.wav: Whisper"):
        client.desk.watch.receiver(speech(path))
    monkeypatch.setattr(reading, "read", lambda *_: reading.of_sentences([DEBT]))
    number = client.desk.watch.receiver(speech(path))
    assert client.get(f"/api/v1/transcripts/{number}/recording").content == path.read_bytes()

    monkeypatch.setattr(reading, "read", no_model)
    assert client.desk.watch.receiver(speech(path)) == number


def test_a_digest_names_a_folder_without_those_above_it(receive, library, tmp_path):
    receive(speech(tmp_path / "a.txt", HOMES))
    with inbox_of(library) as inbox:
        assert inbox.digest(Scope()).sources == (tmp_path.name,)


KILLED_AFTER_STORING = """
import os, claimsift.cli
from claimsift.monitoring.receiving import Receiver
store = Receiver.__call__
Receiver.__call__ = lambda *given: (store(*given), os._exit(9))
claimsift.cli.main()
"""


def test_a_kill_and_two_updates_at_once_give_each_item_once(site, library):
    def start(program, *arguments):
        return subprocess.Popen([sys.executable, "-c", program, *arguments, "--library", library])

    assert start(KILLED_AFTER_STORING, "library", "follow", site.feed, "--as", "speech").wait() == 9
    assert len(stored(library)) == 1
    both = [start("import claimsift.cli as c; c.main()", "library", "update") for _ in range(2)]
    assert 0 in [process.wait() for process in both]
    assert sorted(map(len, stored(library).values())) == [6, 7]
