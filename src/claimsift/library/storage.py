"""The SQLite file: opening, migrating and closing it, and its transactions."""

import logging
import os
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from urllib.parse import quote

import platformdirs

from claimsift import progress
from claimsift.errors import InputError
from claimsift.library import migrations
from claimsift.library.schema import MIGRATIONS
from claimsift.messages import Message
from claimsift.reserved import reserving

APPLICATION_ID = int.from_bytes(b"sift")
BUSY_SECONDS = 1.0
CHECKPOINT_SECONDS = 5.0

log = logging.getLogger(__name__)


def default_path() -> Path:
    chosen = os.environ.get("CLAIMSIFT_LIBRARY")
    return Path(chosen) if chosen else platformdirs.user_data_path("claimsift") / "library.db"


def is_library(path: Path) -> bool:
    """Asked of SQLite in the one mode in which it neither writes, locks nor recovers a file."""
    if not path.is_file():
        return False
    # Not `as_uri`, which gives a Windows share an authority that SQLite refuses.
    address = f"file:{quote(os.fsencode(path), safe='')}?mode=ro&immutable=1"
    with closing(sqlite3.connect(address, uri=True)) as db:
        # During a checkpoint, or after a kill in one, the header counts pages that only the log
        # has yet. This setting keeps SQLite from calling that damage.
        db.execute("PRAGMA writable_schema = ON")
        try:
            return bool(db.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID)
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_NOTADB:
                return False
            raise


def revision_of(connection: sqlite3.Connection) -> int:
    """Rises whenever any program adds, changes or removes a source, or rebuilds an index."""
    number: int = connection.execute("SELECT number FROM revision").fetchone()[0]
    return number


class Storage:
    """One connection, which threads take in turn. With no path it lives in memory."""

    def __init__(self, path: Path | None) -> None:
        self.name = str(path or "the library")
        self._turn = threading.RLock()
        self._written = False
        with self._explained(), ExitStack() as opened:
            if path:
                if path.exists() and path.stat().st_size and not is_library(path):
                    raise InputError(Message("not_a_library", name=path))
                path.parent.mkdir(parents=True, exist_ok=True)
                opened.enter_context(reserving(path))
            self._connection = sqlite3.connect(
                path or ":memory:", timeout=60, isolation_level=None, check_same_thread=False
            )
            opened.enter_context(closing(self._connection))
            self._connection.row_factory = sqlite3.Row
            # Some builds of SQLite default to confirming a commit before it is on the disk.
            self._connection.execute("PRAGMA synchronous = FULL")
            if self.version() < len(MIGRATIONS):
                self._migrate()
            self._opened = opened.pop_all()

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """Everything read inside sees one state of the file, whatever others write meanwhile."""
        with self._explained(), self.snapshot() as connection:
            yield connection

    @contextmanager
    def snapshot(self) -> Iterator[sqlite3.Connection]:
        """The same, for a caller that explains failures itself."""
        with self._turn, self._connection:
            self._connection.execute("BEGIN")
            yield self._connection

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """All that is written inside is kept, or none of it."""
        with self._turn, self._explained(), self._connection:
            self._when_free("BEGIN IMMEDIATE")
            self.version()  # A newer claimsift may have migrated the file since it was opened.
            self._written = True
            yield self._connection

    @property
    def in_transaction(self) -> bool:
        return self._connection.in_transaction

    def close(self) -> None:
        """Leaves all that it wrote in the one file, even if others still have that open."""
        with self._turn, self._opened:
            written, self._written = self._written, False
            try:
                if written:
                    self._checkpoint()
            except (sqlite3.DatabaseError, TimeoutError) as error:
                log.warning(
                    "The latest changes to %s are saved, but in its -wal file (%s). "
                    "Keep that file, and make copies with `claimsift library backup`.",
                    *(self.name, error),
                )

    def _checkpoint(self) -> None:
        """Move the log into the file. By itself SQLite does that only for its last user."""
        self._connection.execute("PRAGMA busy_timeout = 100")
        deadline = time.monotonic() + CHECKPOINT_SECONDS
        while time.monotonic() < deadline:
            busy, logged, moved = self._connection.execute("PRAGMA wal_checkpoint(FULL)").fetchone()
            # Another writer makes it report "busy" even when all that was committed has moved.
            if not busy or moved == logged >= 0:
                return
            time.sleep(0.05)
        raise TimeoutError("another program is still reading it")

    def version(self) -> int:
        version: int = self._connection.execute("PRAGMA user_version").fetchone()[0]
        if version > len(MIGRATIONS):
            raise InputError(
                Message(
                    "newer_library_format", name=self.name, version=version, latest=len(MIGRATIONS)
                )
            )
        return version

    def _migrate(self) -> None:
        # The mark goes in before the write-ahead log starts, so that it is in the file itself.
        self._when_free(f"PRAGMA application_id = {APPLICATION_ID}")
        self._when_free("PRAGMA journal_mode = WAL")
        with self.writing() as connection:
            migrations.apply(connection, MIGRATIONS[self.version() :])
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
            raise InputError(Message("library_unusable", library=self.name, cause=error)) from error
        except sqlite3.DatabaseError as error:
            raise InputError(Message("library_damaged", name=self.name, error=error)) from error
