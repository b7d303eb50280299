import re
import sqlite3
import stat
import subprocess
import sys
from contextlib import closing, nullcontext
from pathlib import Path

import pytest

from claimsift import ClaimsiftError, Library, progress
from claimsift.newsroom import backup
from claimsift.newsroom.store import DeskFile

RECORDED = """INSERT INTO transcripts (name, language, added, warnings, live, recording)
VALUES (?, 'en', '', '[]', 0, 'audio/wav')"""


def test_a_folder_gets_a_copy_named_by_date_that_is_a_library_like_any(library, checks, tmp_path):
    library.add(checks)
    library.path.chmod(0o600)
    copy = Path(library.backup(f"{tmp_path}/new folder #1?/").path)
    assert re.fullmatch(r"desk-\d{4}-\d\d-\d\d-\d{6}\.db", copy.name)
    assert list((tmp_path / "new folder #1?").iterdir()) == [copy]
    assert stat.S_IMODE(copy.stat().st_mode) == 0o600
    with Library(copy, create=False) as restored:
        assert restored.search("harbour tram") == library.search("harbour tram")


def test_a_library_in_memory_can_be_kept_and_then_shared(checks, tmp_path):
    with Library() as library:
        library.add(checks)
        assert library.backup(tmp_path / "kept.db").sources == 1
    with closing(sqlite3.connect(tmp_path / "kept.db")) as file:
        assert file.execute("PRAGMA journal_mode").fetchone() == ("wal",)


def test_the_copy_is_of_one_moment_however_much_is_written_meanwhile(
    library, checks, tmp_path, monkeypatch
):
    library.add(checks)
    DeskFile(library.path).close()
    monkeypatch.setattr(backup, "PAGES_AT_ONCE", 1)
    with closing(sqlite3.connect(library.path, isolation_level=None)) as other:
        written = []

        def write(steps):
            assert len(written) < 1000, "the copying keeps starting over"
            written.append(other.execute(RECORDED, ("later",)))

        with progress.shown_by(lambda *_: nullcontext(write)):
            copy = library.backup(tmp_path / "copy.db")
    assert len(written) > 20
    assert (copy.sources, copy.transcripts) == (1, 0)


def test_a_recording_that_is_gone_is_named_and_the_rest_is_kept(library, cli, tmp_path):
    DeskFile(library.path).close()
    with closing(sqlite3.connect(library.path, isolation_level=None)) as file:
        file.executemany(RECORDED, [("rally.wav",), ("hearing.wav",)])
    (tmp_path / "desk.db-recordings" / ".upload-unfinished").mkdir(parents=True)
    (tmp_path / "desk.db-recordings" / "2").write_bytes(b"sound")
    result = cli("library", "backup", tmp_path / "copy.db", "--library", library.path)
    assert "rally.wav is gone" in result.err
    assert "Recordings: 1." in result.out
    assert [path.name for path in (tmp_path / "copy.db-recordings").iterdir()] == ["2"]


@pytest.mark.parametrize("there", ["copy.db", "copy.db-wal", "copy.db-recordings"])
def test_a_backup_replaces_nothing(library, write, tmp_path, there):
    earlier = write(there, "earlier")
    for target in (tmp_path / "copy.db", library.path):
        with pytest.raises(ClaimsiftError, match="already exists"):
            library.backup(target)
    assert earlier.read_text() == "earlier"


def test_a_full_disk_leaves_no_half_of_a_backup(library, checks, tmp_path):
    library.add(checks)
    program = "import resource as r; r.setrlimit(r.RLIMIT_FSIZE, (50_000, 50_000))\n"
    program += "from claimsift.cli import main; main()"
    command = ["library", "backup", f"{tmp_path}/safe/", "--library", library.path]
    failed = subprocess.run([sys.executable, "-c", program, *command], capture_output=True)
    assert failed.returncode == 2
    assert b"Could not write a backup" in failed.stderr
    assert not list((tmp_path / "safe").iterdir())


def test_a_damaged_library_does_not_pass_for_a_good_backup(checks, tmp_path):
    with Library(path := tmp_path / "desk.db") as library:
        library.add(checks)
    with closing(sqlite3.connect(path)) as file:
        (page,) = file.execute("SELECT rootpage FROM sqlite_schema WHERE name = 'fact_checks'")
    with path.open("r+b") as file:
        file.seek((page[0] - 1) * 4096)
        file.write(bytes(100))
    with Library(path) as library, pytest.raises(ClaimsiftError, match=r"damaged.*no backup"):
        library.backup(f"{tmp_path}/safe/")
    assert not list((tmp_path / "safe").iterdir())
