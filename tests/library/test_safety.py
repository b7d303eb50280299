"""Kills, full disks, other writers and files that are not ours, all for real."""

import signal
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from claimsift import ClaimsiftError, Library
from claimsift.library import storage

DIE_WHILE_WRITING = """
import os
from claimsift.library.tables import Table
store = Table.store_vectors
def store_or_die(self, connection, vectors):
    connection.execute("PRAGMA cache_size = 1")
    return os.kill(os.getpid(), 9) if 150 in vectors else store(self, connection, vectors)
Table.store_vectors = store_or_die
"""
FULL_DISK = "import resource as r; r.setrlimit(r.RLIMIT_FSIZE, (100_000, 100_000))"


def adding(path, library, prelude=""):
    program = f"{prelude}\nfrom claimsift.cli import main; main()"
    command = [sys.executable, "-c", program, "library", "add", path, "--library", library]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def sound(path):
    with closing(sqlite3.connect(path)) as file:
        return file.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


@pytest.mark.parametrize(
    ("prelude", "code"), [(DIE_WHILE_WRITING, -signal.SIGKILL), (FULL_DISK, 2)]
)
def test_a_failed_add_leaves_the_old_version_and_the_next_finishes(write, tmp_path, prelude, code):
    file = tmp_path / "desk.db"
    with Library(file) as library:
        library.add(write("log.txt", "The old version had a single sentence."))
    path = write("log.txt", "\n\n".join(f"Ship {number} docked." for number in range(300)))
    failed = adding(path, file, prelude)
    _, message = failed.communicate(timeout=200)
    assert failed.returncode == code
    assert code < 0 or ("disk has room" in message and "Traceback" not in message)
    with Library(file) as library:
        assert [hit.text for hit in library.search("ship")] == [
            "The old version had a single sentence."
        ]
        assert library.add(path)[0].passages == 300
    assert sound(file)


def test_readers_work_during_a_write_and_a_second_writer_waits(library, checks, write):
    library.add(checks)
    with closing(sqlite3.connect(library.path, isolation_level=None)) as first:
        first.execute("BEGIN EXCLUSIVE")
        first.execute("UPDATE fact_checks SET rating = 'Changed'")
        second = adding(write("a.txt", "Otters are back in the river."), library.path)
        assert "Waiting for another program" in second.stderr.readline()
        with Library(library.path) as reader:
            assert reader.search("harbour tram")[0].rating == "True"
        first.execute("COMMIT")
    second.communicate(timeout=200)
    assert second.returncode == 0
    assert len(library.list()) == 2
    assert library.search("harbour tram")[0].rating == "Changed"


def test_many_can_create_and_fill_one_library_at_once(tmp_path, write, checks):
    def add(number):
        with Library(tmp_path / "new.db") as library:
            library.add(checks, write(f"{number}.txt", f"Ship {number} docked."))

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(add, range(6)))
    with Library(tmp_path / "new.db") as library:
        assert len(library.list()) == 7
        assert len(library.search("ship", 99)) == 6 + 4


def _run(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as file:
        file.execute(statement)


@pytest.mark.parametrize(
    ("ours", "spoil", "message"),
    [
        (False, lambda path: path.write_text("notes"), "not a claimsift library"),
        (False, lambda path: _run(path, "CREATE TABLE mine (a)"), "not a claimsift library"),
        (True, lambda path: _run(path, "PRAGMA user_version = 99"), "newer claimsift"),
        (True, lambda path: path.write_bytes(path.read_bytes()[:5000]), "damaged"),
    ],
)
def test_other_files_are_refused_and_left_untouched(tmp_path, ours, spoil, message):
    path = tmp_path / "file.db"
    if ours:
        Library(path).close()
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(ClaimsiftError, match=message):
        Library(path)
    assert path.read_bytes() == before
    assert list(tmp_path.iterdir()) == [path]


def test_a_migration_applies_whole_or_not_at_all(library, checks, monkeypatch):
    library.add(checks)
    step = "ALTER TABLE sources ADD COLUMN note TEXT"
    released = storage.MIGRATIONS
    monkeypatch.setattr(
        storage, "MIGRATIONS", [*released, [step, lambda db: db.execute("SELECT missing")]]
    )
    with pytest.raises(ClaimsiftError):
        Library(library.path)
    monkeypatch.setattr(storage, "MIGRATIONS", [*released, [step]])
    with Library(library.path) as migrated:
        assert migrated.search("harbour tram")[0].id == "tram"
    with closing(sqlite3.connect(library.path)) as file:
        assert file.execute("SELECT note FROM sources").fetchall() == [(None,)]
        assert file.execute("PRAGMA user_version").fetchone() == (len(released) + 1,)


def test_another_programs_database_is_not_recovered_or_checkpointed(tmp_path):
    crash = """import os, sqlite3, sys
file = sqlite3.connect(sys.argv[1], isolation_level=None)
file.executescript("PRAGMA journal_mode = WAL; CREATE TABLE mine (a)")
os._exit(0)"""
    subprocess.run([sys.executable, "-c", crash, tmp_path / "theirs.db"], check=True)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    assert len(before) == 3
    with pytest.raises(ClaimsiftError, match="not a claimsift library"):
        Library(tmp_path / "theirs.db")
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_a_library_whose_checkpoint_was_killed_opens(library, write, tmp_path):
    """A checkpoint writes the header first, which then counts pages that the file lacks."""
    copy = "cp desk.db cut.db; cp desk.db-wal cut.db-wal"
    library.add(write("log.txt", "\n\n".join(f"Ship {number} docked." for number in range(50))))
    subprocess.run(copy, shell=True, cwd=tmp_path, check=True)
    library.close()
    (tmp_path / "cut.db").write_bytes(library.path.read_bytes()[:8192])
    with Library(tmp_path / "cut.db") as recovered:
        assert recovered.list()[0].passages == 50
    assert sound(tmp_path / "cut.db")


def test_closing_says_so_when_a_reader_keeps_changes_in_the_log(
    library, checks, monkeypatch, caplog
):
    monkeypatch.setattr(storage, "CHECKPOINT_SECONDS", 0.3)
    with closing(sqlite3.connect(library.path, isolation_level=None)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM sources").fetchall()
        library.add(checks)
        library.close()
    assert "another program is still reading" in caplog.text
    with Library(library.path) as again:
        assert len(again.list()) == 1


@pytest.mark.parametrize("name", ["desk.db", "desk.db-wal"])
def test_no_result_is_written_over_a_library(library, checks, cli, tmp_path, name):
    library.add(checks)
    refused = cli("read", "-", "-o", tmp_path / name, "--format", "json", stdin=b"Hello there.")
    assert refused.code == 2 and "holds a library" in refused.err
