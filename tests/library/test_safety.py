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
from claimsift.library.index import Index
insert = Index.insert
def insert_or_die(self, connection, number, *rest):
    connection.execute("PRAGMA cache_size = 1")
    return os.kill(os.getpid(), 9) if number == 150 else insert(self, connection, number, *rest)
Index.insert = insert_or_die
"""
FULL_DISK = "import resource as r; r.setrlimit(r.RLIMIT_FSIZE, (100_000, 100_000))"


def adding(path, library, prelude=""):
    program = f"{prelude}\nfrom claimsift.cli import main; main()"
    command = [sys.executable, "-c", program, "library", "add", path, "--library", library]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def sound(path):
    with closing(sqlite3.connect(path)) as file:
        file.execute("INSERT INTO passages_terms (passages_terms) VALUES ('integrity-check')")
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
        (True, lambda path: _run(path, "UPDATE settings SET value = 'x'"), "indexed with x"),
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
    monkeypatch.setattr(storage, "MIGRATIONS", [*released, f"{step}; SELECT missing"])
    with pytest.raises(ClaimsiftError):
        Library(library.path)
    monkeypatch.setattr(storage, "MIGRATIONS", [*released, step])
    with Library(library.path) as migrated:
        assert migrated.search("harbour tram")[0].id == "tram"
    with closing(sqlite3.connect(library.path)) as file:
        assert file.execute("SELECT note FROM sources").fetchall() == [(None,)]
        assert file.execute("PRAGMA user_version").fetchone() == (len(released) + 1,)
