"""The desk's tables in the library file. Every function works inside its caller's transaction."""

from contextlib import ExitStack, closing
from datetime import UTC, datetime
from pathlib import Path
from sqlite3 import Connection

from claimsift.desk.records import EventKind
from claimsift.desk.store import schema
from claimsift.library.storage import Storage

WHOLE = -1
"""In place of a sentence's position, for an event about a whole transcript."""


class DeskFile:
    """A connection each for `reading` and `writing`, so that reading goes on while a write waits
    for another program, and one for `glancing` at a few rows, which then waits for neither.
    """

    def __init__(self, path: Path) -> None:
        with ExitStack() as opened:
            self._reader = opened.enter_context(closing(Storage(path)))
            self._writer = opened.enter_context(closing(Storage(path)))
            self.glancing = opened.enter_context(closing(Storage(path))).reading
            schema.migrate(self._writer)
            self.close = opened.pop_all().close
        self.reading, self.writing = self._reader.reading, self._writer.writing


def announce(db: Connection, kind: EventKind, transcript: int = 0, position: int = WHOLE) -> None:
    """Log a change in the transaction that makes it, so that neither exists without the other.

    It replaces the earlier event about the same thing, which keeps the log from growing. An
    event about the whole desk has no transcript.
    """
    db.execute(
        "REPLACE INTO events (transcript, position, kind) VALUES (?, ?, ?)",
        (transcript, position, kind),
    )


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")
