"""The desk's tables in the library file. Every function works inside its caller's transaction."""

from collections.abc import Iterable, Mapping
from contextlib import ExitStack, closing
from datetime import UTC, datetime
from pathlib import Path
from sqlite3 import Connection
from typing import NamedTuple

from claimsift.library.storage import Storage, revision_of
from claimsift.newsroom.records import EventKind, SentenceKey
from claimsift.newsroom.store import schema

WHOLE = -1
"""In place of a sentence's id, for an event about a whole transcript."""
OF_SENTENCE = "(transcript, sentence) = (?, ?)"
"""The condition that takes a SentenceKey."""
WITH_SENTENCE = "(sentences.transcript, sentences.id) = (its.transcript, its.sentence)"
"""The condition that joins a table of sentences' rows, called `its`, to the sentences."""
DERIVED = ("findings", "standings")
"""The tables of what models made of sentences. A row is out of date without its `cache_key`, which
names the models. It takes account of the library's fact-checks up to the revision `held`."""
CLAIM = "coalesce(sentences.reworded, sentences.text)"


class Stamp(NamedTuple):
    """What a row of a DERIVED table is made with. Take it before the work begins."""

    models: str
    revision: int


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


def announce(db: Connection, kind: EventKind, transcript: int = 0, sentence: int = WHOLE) -> None:
    """Log a change in the transaction that makes it, so that neither exists without the other.

    It replaces the earlier event about the same thing, which keeps the log from growing. An
    event about the whole desk has no transcript.
    """
    db.execute(
        "REPLACE INTO events (transcript, sentence, kind) VALUES (?, ?, ?)",
        (transcript, sentence, kind),
    )


def stamp_of(db: Connection, models: str) -> Stamp:
    return Stamp(models, revision_of(db))


def keep_until(
    db: Connection, table: str, keys: Iterable[SentenceKey], held: int, stamp: Stamp
) -> None:
    """Record that the changes since revision `held` leave these rows as they are."""
    query = f"UPDATE {table} SET held = ? WHERE {OF_SENTENCE} AND held = ?"
    db.executemany(query, ((stamp.revision, *at, held) for at in keys))


def claim_of(db: Connection, at: SentenceKey) -> str:
    """Return the words that a rating or a correction made now would be about."""
    row = db.execute(
        f"SELECT {CLAIM} FROM sentences WHERE (transcript, id) = (?, ?)", at
    ).fetchone()
    return str(row[0]) if row else ""


def insert(db: Connection, table: str, row: Mapping[str, object]) -> int:
    """Return its rowid."""
    names = ", ".join(f'"{name}"' for name in row)
    cursor = db.execute(f"INSERT INTO {table} ({names}) VALUES (:{', :'.join(row)})", row)
    return cursor.lastrowid or 0


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")
