"""A copy of a library and its recordings, made while others go on using it."""

import datetime
import os
import secrets
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from claimsift import disk, progress
from claimsift.errors import InputError
from claimsift.library.storage import Storage
from claimsift.newsroom.store import schema
from claimsift.records.evidence import Backup
from claimsift.reserved import parts_of, recordings_of

PAGES_AT_ONCE = 4096


def back_up(storage: Storage, library: Path | None, destination: str) -> Backup:
    """The copy gets its name last, once it is whole and has been checked."""
    try:
        target = _target(library, destination)
        with _scratch_for(target) as partial:
            # A library that only its owner may read gets a copy of the same kind.
            partial.touch(library.stat().st_mode | 0o600 if library else 0o666)
            with closing(sqlite3.connect(partial)) as copy:
                _copy_pages(storage, copy)
                _check(copy)
                (sources,) = copy.execute("SELECT count(*) FROM sources").fetchone()
                transcripts, decisions, recorded = _desks_work(copy)
            lost = _copy_recordings(recorded, library, partial) if library and recorded else []
            if recordings_of(partial).exists():
                disk.publish(recordings_of(partial), recordings_of(target))
            disk.publish(partial, target)
    except (OSError, sqlite3.OperationalError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(
            f"Could not write a backup to {destination} ({cause}). The library is unchanged. "
            "Check that the disk has room and that you may write there."
        ) from error
    except sqlite3.ProgrammingError:
        raise
    except sqlite3.DatabaseError as error:
        raise InputError(
            f"{storage.name} is damaged ({error}), so no backup was made. Keep your earlier "
            "backups, and export what you can from the desk."
        ) from error
    return Backup(
        path=str(target),
        sources=sources,
        transcripts=transcripts,
        decisions=decisions,
        recordings=len(recorded) - len(lost),
        problems=tuple(
            f"The recording of {name} is gone, so the backup lacks it." for name in lost
        ),
    )


def _target(library: Path | None, destination: str) -> Path:
    target = Path(destination)
    if target.is_dir() or destination.endswith(("/", os.sep)):
        stem = library.stem if library else "library"
        target /= f"{stem}-{datetime.datetime.now():%Y-%m-%d-%H%M%S}.db"
    # A log left by an earlier file of this name would be replayed into the copy.
    if taken := [part for part in parts_of(target) if part.exists()]:
        raise InputError(
            f"{taken[0]} already exists, and a backup replaces nothing. Give a new name, or a "
            "folder to have the copy named by date."
        )
    return target


@contextmanager
def _scratch_for(target: Path) -> Iterator[Path]:
    """Not from `tempfile`, whose folders on Windows leave their files readable by one user."""
    scratch = target.with_name(f".unfinished-backup-{secrets.token_hex(4)}")
    scratch.mkdir(parents=True)
    try:
        yield scratch / target.name
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def _copy_pages(storage: Storage, copy: sqlite3.Connection) -> None:
    """In one read transaction, or the copying would start over at each write of another program."""
    with storage.snapshot() as source:
        pages = source.execute("PRAGMA page_count").fetchone()[0]
        with progress.task("Copying the library", -(-pages // PAGES_AT_ONCE)) as advance:
            source.backup(copy, pages=PAGES_AT_ONCE, progress=lambda *_: advance(1))
    copy.execute("PRAGMA journal_mode = WAL")


def _check(copy: sqlite3.Connection) -> None:
    with progress.task("Checking the copy", 1):
        verdict = copy.execute("PRAGMA integrity_check(1)").fetchone()[0]
    if verdict != "ok":
        raise sqlite3.DatabaseError(verdict.splitlines()[-1])


def _desks_work(copy: sqlite3.Connection) -> tuple[int, int, dict[int, str]]:
    """The counts of transcripts and decisions, and the names of the transcripts with recordings."""
    if not schema.version_of(copy):
        return 0, 0, {}
    counts = "SELECT (SELECT count(*) FROM transcripts), (SELECT count(*) FROM decisions)"
    recorded = "SELECT id, coalesce(title, name) FROM transcripts WHERE recording IS NOT NULL"
    transcripts, decisions = copy.execute(counts).fetchone()
    return transcripts, decisions, dict(copy.execute(recorded).fetchall())


def _copy_recordings(recorded: dict[int, str], library: Path, copy: Path) -> list[str]:
    """Gives the names of the transcripts whose recordings are not there."""
    source, folder, lost = recordings_of(library), recordings_of(copy), []
    folder.mkdir(source.stat().st_mode | 0o700 if source.exists() else 0o777)
    with progress.task("Copying recordings", len(recorded)) as advance:
        for number, name in recorded.items():
            try:
                shutil.copyfile(source / str(number), folder / str(number))
            except FileNotFoundError:
                lost.append(name)
            advance(1)
    return lost
