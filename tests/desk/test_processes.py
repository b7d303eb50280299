"""Separate programs on one library. POSIX locks belong to a process, so threads prove nothing."""

import json
import os
import pty
import re
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import ExitStack, closing
from pathlib import Path

import httpx
import pytest

from claimsift import ClaimsiftError, Library, read

CLAIMSIFT = [sys.executable, "-c", "from claimsift.cli import main; main()"]
PIPES = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
RECORDING = b"RIFF\0\0\0\0WAVEfmt " + bytes(range(256)) * 20


@pytest.fixture
def start(library):
    """Starts a command on the library, and kills it after the test."""
    with ExitStack() as running:

        def start(*arguments, before=(), **options):
            command = [*before, *CLAIMSIFT, *map(str, arguments), "--library", library]
            process = subprocess.Popen(command, text=True, **PIPES | options)
            running.enter_context(process)
            running.callback(process.kill)
            return process

        yield start


@pytest.fixture
def run(start):
    def run(*arguments, said=None):
        out, err = (process := start(*arguments)).communicate(said, timeout=200)
        assert process.returncode == 0, err
        return out, err

    return run


@pytest.fixture
def desk(start):
    with ExitStack() as clients:

        def desk(**options):
            server = start("serve", "--port", 0, **options)
            address = next(filter(None, (re.search(r"http://\S+", x) for x in server.stderr)))[0]
            client = httpx.Client(
                base_url=f"{address}/api/v1",
                trust_env=False,
                timeout=60,
                event_hooks={"response": [httpx.Response.raise_for_status]},
            )
            return server, clients.enter_context(client)

        yield desk


def decide(client, note):
    """On the first sentence of a new transcript."""
    job = client.post("/transcripts", params={"name": "a.txt"}, content="Crime fell by 8%.").json()
    client.patch(f"/transcripts/{job['transcript']}/sentences/0/decision", json={"note": note})
    return job["transcript"]


def column(path, query):
    with closing(sqlite3.connect(path)) as file:
        assert file.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return [value for (value,) in file.execute(query)]


def notes(path):
    return column(path, "SELECT note FROM decisions ORDER BY transcript")


def alone(library):
    """A copy of the one file, as somebody would drag it to another disk."""
    return shutil.copy(library, library.with_name("copy.db"))


def test_a_killed_desk_keeps_what_it_and_the_programs_beside_it_confirmed(
    desk, run, library, tmp_path
):
    server, client = desk()
    decide(client, "before")
    for said in ("The tram opened in 2019.", "The ferry closed in 2020."):
        assert said in run("live", "--format", "jsonl", said=said)[0]
        decide(client, said)
    (tmp_path / "otters.txt").write_text("Otters are back in the river.")
    run("library", "add", tmp_path / "otters.txt")
    assert "otters.txt" in run("library", "list", "--format", "json")[0]
    decide(client, "after")
    assert len(client.get("/transcripts").json()["transcripts"]) == 6
    server.kill()
    server.wait()
    spoken = ["The tram opened in 2019.", "The ferry closed in 2020."]
    assert notes(library) == ["before", *spoken, "after"]
    assert column(library, "SELECT text FROM sentences WHERE text LIKE 'The %'") == spoken
    assert column(library, "SELECT count(*) FROM sources") == [4]


def test_a_live_transcript_goes_on_after_a_kill_in_the_middle_of_a_sentence(desk):
    server, first = desk()
    first.post("/live")
    first.post("/live/1", json={"text": "OKONDE: Hello there. The debt has grown to"})
    first.patch("/transcripts/1/sentences/0/decision", json={"status": "check"})
    server.kill()
    _, second = desk()
    second.post("/live/1", json={"text": "310 million dollars."})
    greeting, claim = second.get("/transcripts/1").json()["sentences"]
    assert greeting["decision"]["status"] == "check"
    assert claim["text"] == "The debt has grown to 310 million dollars."
    assert claim["speaker"] == "OKONDE"


def printed(process, words):
    """The sentences that `live` prints, up to one with these words."""
    said = []
    for record in map(json.loads, process.stdout):
        said += [(record["index"], record["text"])] * (record["event"] == "sentence")
        if words in record["text"]:
            return said
    pytest.fail(process.stderr.read())


def test_the_same_command_carries_on_a_followed_file_until_it_is_another(start, library, tmp_path):
    def live():
        return start("live", captions, "--format", "jsonl")

    captions = tmp_path / "captions.txt"
    captions.write_text(text := "OKONDE: We built 400 homes in one year. The debt has grown to")
    printed(first := live(), "homes")
    first.kill()
    text = text.replace("400", "4,000") + " 310 million.\nHalloran: It has not. And the fer"
    captions.write_text(text)
    second = live()
    assert printed(second, "not") == [(1, "The debt has grown to 310 million."), (2, "It has not.")]
    assert "Another `claimsift live` is following" in live().communicate(timeout=200)[1]
    second.terminate()
    second.wait(60)
    captions.write_text(f"{text}ry has closed.\n")
    printed(third := live(), "ferry has closed")
    third.kill()
    captions.write_text("REYES: Welcome to the second debate.\n")
    assert printed(live(), "Welcome") == [(0, "Welcome to the second debate.")]
    assert column(library, "SELECT live FROM transcripts") == [0, 1]
    assert column(library, "SELECT text FROM sentences WHERE transcript = 1 ORDER BY id") == [
        "We built 400 homes in one year.",
        "The debt has grown to 310 million.",
        "It has not.",
        "And the ferry has closed.",
    ]


def test_a_killed_pipe_is_carried_on_but_not_one_that_runs_or_has_ended(cli, start, library):
    def transcript_of(said):
        cli("live", "--library", library, "--date", "2025-10-02", stdin=said.encode())
        return column(library, "SELECT transcript FROM sentences ORDER BY rowid")[-1]

    running = start("live", "--format", "jsonl")
    print(said := "OKONDE: Good evening. The debt has grown to", file=running.stdin, flush=True)
    printed(running, "evening")
    running.send_signal(signal.SIGSTOP)
    assert transcript_of("This is another room.") == 2
    running.kill()
    running.wait()
    assert transcript_of(f"{said}\n310 million.") == 1
    assert transcript_of("This is another day.") == 3
    assert column(library, "SELECT date FROM transcripts") == ["2025-10-02"] * 3
    assert column(library, "SELECT text FROM sentences WHERE transcript = 1 ORDER BY id") == [
        "Good evening.",
        "The debt has grown to 310 million.",
    ]


def test_reading_the_folder_that_holds_a_library_keeps_its_locks(run, library, tmp_path):
    (tmp_path / "otters.txt").write_text("Otters are back in the river.")
    (tmp_path / "desk.db-recordings").mkdir()
    (tmp_path / "desk.db-recordings" / "1").write_bytes(RECORDING)
    (tmp_path / "alias.txt").symlink_to(library)
    os.link(library, tmp_path / "twin.txt")
    with Library(library) as opened:
        assert [Path(added.name).name for added in opened.add(tmp_path)] == ["otters.txt"]
        for name in ("desk.db", "desk.db-shm", "desk.db-wal", "alias.txt", "twin.txt"):
            with pytest.raises(ClaimsiftError, match="part of the library"):
                read(tmp_path / name)
        Library(library).close()
        run("library", "list")
        assert (tmp_path / "desk.db-wal").exists()
    with pytest.raises(ClaimsiftError, match="give it as --library"):
        read(library)


def test_live_does_not_follow_its_own_library(start, library):
    _, err = start("live", library).communicate(timeout=200)
    assert "part of the library" in err


@pytest.mark.parametrize(
    ("number", "code"),
    [(signal.SIGINT, 0), (signal.SIGTERM, -signal.SIGTERM), (signal.SIGHUP, -signal.SIGTERM)],
)
def test_a_desk_that_is_told_to_stop_leaves_the_one_file_whole(desk, library, number, code):
    server, client = desk(before=["env", "--default-signal"] * (sys.platform == "linux"))
    decide(client, "kept")
    server.send_signal(number)
    assert server.wait(60) == code
    assert "Traceback" not in server.stderr.read()
    assert notes(alone(library)) == ["kept"]
    assert not Path(f"{library}-wal").exists()


def test_the_file_is_whole_even_if_another_program_still_has_it_open(desk, start, library):
    follower = start("live")
    assert any("Following" in line for line in follower.stderr)
    server, client = desk()
    decide(client, "kept")
    server.terminate()
    server.wait(60)
    assert follower.poll() is None
    assert notes(alone(library)) == ["kept"]


def test_under_nohup_a_desk_outlives_its_terminal(desk):
    server, client = desk(before=["nohup"])
    server.send_signal(signal.SIGHUP)
    with pytest.raises(subprocess.TimeoutExpired):
        server.wait(1)
    assert decide(client, "still here") == 1


def test_closing_the_terminal_of_live_keeps_its_last_words(start, library, tmp_path):
    captions = tmp_path / "captions.txt"
    captions.write_text("OKONDE: The debt has doubled since 2019. And the ferry\n")
    window, terminal = pty.openpty()
    own_terminal = "import os, sys; os.login_tty(0); os.execv(sys.argv[1], sys.argv[1:])"
    before = ["env", "--default-signal"] * (sys.platform == "linux")
    before += [sys.executable, "-c", own_terminal]
    live = start("live", captions, before=before, **dict.fromkeys(PIPES, terminal))
    os.close(terminal)
    shown = b""
    while b"doubled" not in shown:
        shown += os.read(window, 4096)
    os.close(window)
    live.wait(60)
    copy = alone(library)
    assert column(copy, "SELECT text FROM sentences")[1:] == ["And the ferry"]
    assert column(copy, "SELECT live FROM transcripts") == [0]


def test_live_keeps_its_last_words_when_its_reader_has_gone(start, library):
    live = start("live", "--format", "jsonl")
    live.stdout.close()
    print("The debt has doubled since 2019. And the ferry", file=live.stdin, flush=True)
    live.wait(200)
    assert column(alone(library), "SELECT text FROM sentences")[1:] == ["And the ferry"]


def test_a_terminated_add_leaves_the_files_that_it_finished_in_the_one_file(start, library):
    (first := library.with_name("a.txt")).write_text("Otters are back in the river.")
    os.mkfifo(endless := library.with_name("b.txt"))
    adding = start("library", "add", first, endless)
    with endless.open("w"):
        time.sleep(0.2)
        adding.terminate()
        assert adding.wait(60) == -signal.SIGTERM
    assert column(alone(library), "SELECT count(*) FROM sources") == [4]


def test_a_backup_of_a_running_desk_opens_with_its_decisions_and_recordings(
    desk, run, serving, tmp_path
):
    _, client = desk()
    number = decide(client, "kept")
    client.put(f"/transcripts/{number}/recording", params={"name": "a.wav"}, content=RECORDING)
    copy = tmp_path / "safe" / "monday.db"
    out, _ = run("library", "backup", copy)
    assert "Sources: 3. Transcripts: 1. Decisions: 1. Recordings: 1." in out
    decide(client, "later")
    assert sorted(p.name for p in copy.parent.iterdir()) == ["monday.db", "monday.db-recordings"]
    assert notes(copy) == ["kept"]
    with serving(copy) as restored:
        assert restored.get(f"/api/v1/transcripts/{number}/recording").content == RECORDING
        sources = restored.get("/api/v1/library").json()["sources"]
    listed = json.loads(run("library", "list", "--format", "json")[0])
    assert sources == [source | {"coded_problems": []} for source in listed]
