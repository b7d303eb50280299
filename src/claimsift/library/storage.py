"""The SQLite file: its schema, its migrations and its transactions."""

import os
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import platformdirs

from claimsift import progress
from claimsift.errors import InputError

APPLICATION_ID = int.from_bytes(b"sift")
BUSY_SECONDS = 1.0

_FIRST_SCHEMA = """
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE sources (
    id INTEGER PRIMARY KEY, path TEXT NOT NULL UNIQUE, name TEXT NOT NULL, digest TEXT NOT NULL,
    title TEXT, date TEXT, added TEXT NOT NULL, problems TEXT NOT NULL,
    passages INTEGER NOT NULL, fact_checks INTEGER NOT NULL
);
CREATE TABLE passages (
    number INTEGER PRIMARY KEY, source INTEGER NOT NULL REFERENCES sources,
    text TEXT NOT NULL, context INTEGER NOT NULL, page INTEGER, start REAL, speaker TEXT,
    language TEXT NOT NULL, spoken INTEGER NOT NULL
);
CREATE TABLE fact_checks (
    number INTEGER PRIMARY KEY, source INTEGER NOT NULL REFERENCES sources,
    claim TEXT NOT NULL, id TEXT, title TEXT, rating TEXT, url TEXT, speaker TEXT, date TEXT,
    publisher TEXT, language TEXT NOT NULL, text TEXT
);
""" + "".join(
    f"""
CREATE INDEX {table}_by_source ON {table} (source);
CREATE TABLE {table}_vectors (number INTEGER PRIMARY KEY, vector BLOB NOT NULL);
CREATE VIRTUAL TABLE {table}_terms USING fts5(head, body, tokenize = "ascii tokenchars '.'");
CREATE VIRTUAL TABLE {table}_counts USING fts5vocab({table}_terms, row);
"""
    for table in ("passages", "fact_checks")
)

_THE_DESK = """
CREATE TABLE revision (number INTEGER NOT NULL);
INSERT INTO revision VALUES (1);
CREATE TRIGGER source_added AFTER INSERT ON sources
    BEGIN UPDATE revision SET number = number + 1; END;
CREATE TRIGGER source_removed AFTER DELETE ON sources
    BEGIN UPDATE revision SET number = number + 1; END;
CREATE TABLE transcripts (
    id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, title TEXT, language TEXT NOT NULL,
    added TEXT NOT NULL, warnings TEXT NOT NULL, recording TEXT,
    sentences INTEGER NOT NULL DEFAULT 0, claims INTEGER NOT NULL DEFAULT 0, live INTEGER NOT NULL,
    unfinished TEXT NOT NULL DEFAULT '', unfinished_speaker TEXT, unfinished_start REAL
);
CREATE TABLE sentences (
    transcript INTEGER NOT NULL REFERENCES transcripts, position INTEGER NOT NULL,
    text TEXT NOT NULL, speaker TEXT, start REAL, "end" REAL, language TEXT NOT NULL,
    paragraph INTEGER NOT NULL, page INTEGER, "offset" INTEGER, line TEXT, score REAL NOT NULL,
    PRIMARY KEY (transcript, position)
);
CREATE TABLE decisions (
    transcript INTEGER NOT NULL REFERENCES transcripts, position INTEGER NOT NULL,
    status TEXT, promoted INTEGER NOT NULL, note TEXT NOT NULL, rating TEXT NOT NULL,
    url TEXT NOT NULL, changed TEXT NOT NULL, PRIMARY KEY (transcript, position)
);
CREATE TABLE corrections (
    transcript INTEGER NOT NULL REFERENCES transcripts, position INTEGER NOT NULL,
    key TEXT NOT NULL, text TEXT NOT NULL, rejected INTEGER NOT NULL, stance TEXT,
    changed TEXT NOT NULL, PRIMARY KEY (transcript, position, key)
);
CREATE TABLE findings (
    transcript INTEGER NOT NULL REFERENCES transcripts, position INTEGER NOT NULL,
    basis TEXT NOT NULL, complete INTEGER NOT NULL, finding TEXT NOT NULL,
    PRIMARY KEY (transcript, position)
);
CREATE TABLE events (
    id INTEGER PRIMARY KEY AUTOINCREMENT, transcript INTEGER NOT NULL, position INTEGER NOT NULL,
    kind TEXT NOT NULL, UNIQUE (transcript, position, kind)
);
"""

MIGRATIONS = [_FIRST_SCHEMA, _THE_DESK]
"""Entry N takes a file from version N to N + 1. Append only: released entries never change."""


def default_path() -> Path:
    chosen = os.environ.get("CLAIMSIFT_LIBRARY")
    return Path(chosen) if chosen else platformdirs.user_data_path("claimsift") / "library.db"


def revision_of(connection: sqlite3.Connection) -> int:
    """Rises whenever any program adds or removes a source."""
    number: int = connection.execute("SELECT number FROM revision").fetchone()[0]
    return number


def _statements(script: str) -> Iterator[str]:
    """`executescript` would commit first, and a trigger has semicolons of its own."""
    statement = ""
    for part in script.split(";"):
        if sqlite3.complete_statement(statement := f"{statement}{part};"):
            yield statement
            statement = ""


class Storage:
    """One connection, which threads take in turn. With no path it lives in memory."""

    def __init__(self, path: Path | None) -> None:
        self.name = str(path or "the library")
        self._turn = threading.RLock()
        with self._explained(), ExitStack() as on_failure:
            if path:
                self._refuse_other_files(path)
                path.parent.mkdir(parents=True, exist_ok=True)
            self._connection = sqlite3.connect(
                path or ":memory:", 60, isolation_level=None, check_same_thread=False
            )
            on_failure.enter_context(closing(self._connection))
            self._connection.row_factory = sqlite3.Row
            self._connection.execute("PRAGMA mmap_size = 1000000000")
            if self._version() < len(MIGRATIONS):
                self._migrate()
            on_failure.pop_all()

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """Everything read inside sees one state of the file, whatever others write meanwhile."""
        with self._turn, self._explained(), self._connection:
            self._connection.execute("BEGIN")
            yield self._connection

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """All that is written inside is kept, or none of it."""
        with self._turn, self._explained(), self._connection:
            self._when_free("BEGIN IMMEDIATE")
            yield self._connection

    def state(self) -> tuple[int, int]:
        """Changes with the format and the sources, and not with the desk's many small writes."""
        return self._version(), revision_of(self._connection)

    def close(self) -> None:
        with self._turn:
            self._connection.close()

    def _refuse_other_files(self, path: Path) -> None:
        """Look at the header as plain bytes, since SQLite may write to a file that it opens."""
        if path.exists() and path.stat().st_size:
            with path.open("rb") as file:
                header = file.read(72)
            if not header.startswith(b"SQLite format 3\0") or header[68:] != b"sift":
                raise InputError(
                    f"{path} is not a claimsift library and was left untouched. "
                    "Name a library, or a new file to make one."
                )

    def _version(self) -> int:
        version: int = self._connection.execute("PRAGMA user_version").fetchone()[0]
        if version > len(MIGRATIONS):
            raise InputError(
                f"{self.name} was written by a newer claimsift (library format {version}; this "
                f"one reads up to {len(MIGRATIONS)}) and was left untouched. Upgrade claimsift."
            )
        return version

    def _migrate(self) -> None:
        # The mark goes in before the write-ahead log starts, so that it is in the file itself.
        self._when_free(f"PRAGMA application_id = {APPLICATION_ID}")
        self._when_free("PRAGMA journal_mode = WAL")
        with self.writing() as connection:
            for script in MIGRATIONS[self._version() :]:
                for statement in _statements(script):
                    connection.execute(statement)
            connection.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")

    def _when_free(self, statement: str) -> None:
        """Wait for another writer however long it takes, in steps short enough for Ctrl-C."""
        self._connection.execute(f"PRAGMA busy_timeout = {BUSY_SECONDS * 1000:.0f}")
        try:
            if not self._tried(statement):
                with progress.task(f"Waiting for another program that is writing to {self.name}"):
                    while not self._tried(statement):
                        time.sleep(0.05)
        finally:
            self._connection.execute("PRAGMA busy_timeout = 60000")

    def _tried(self, statement: str) -> bool:
        try:
            self._connection.execute(statement).fetchall()
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY:
                raise
            return False
        return True

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.ProgrammingError:
            raise
        except (sqlite3.OperationalError, OSError) as error:
            raise InputError(
                f"Could not use {self.name} ({error}). What it held is unchanged. Check that the "
                "disk has room and that you may write to its folder, then run the command again."
            ) from error
        except sqlite3.DatabaseError as error:
            raise InputError(
                f"{self.name} is damaged ({error}). Restore it from a backup, or add your files "
                "to a new library."
            ) from error
