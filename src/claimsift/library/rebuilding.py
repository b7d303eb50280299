"""Making derived rows again, a batch at a time, so that a stopped run loses one batch at most.

`derived` holds the fingerprint that each kind of row has or is being brought to, and `pending` the
rows that are not there yet.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from sqlite3 import Connection
from typing import Any

from claimsift import progress
from claimsift.errors import InputError
from claimsift.library.storage import Storage
from claimsift.library.tables import WORTH_WAITING_FOR
from claimsift.messages import Message
from claimsift.records.evidence import Reindexing

Stop = Callable[[], bool]
"""Asked between batches."""


@dataclass(frozen=True, kw_only=True)
class Derived[Given, Made]:
    name: str
    description: str
    origin: str
    """The table for each of whose rows something is made."""
    fingerprint: str
    at_once: int
    load: Callable[[Connection, Sequence[int]], dict[int, Given]]
    make: Callable[[Sequence[Given]], list[Made]]
    """The slow part, during which others may write."""
    store: Callable[[Connection, dict[int, Made]], None]
    can_wait: bool = False
    """Whether a search can do without these rows. `name` is then their table."""


class Rebuilder:
    def __init__(self, storage: Storage, kinds: Sequence[Derived[Any, Any]]) -> None:
        self._storage, self._kinds = storage, kinds
        self._has_run = False

    def prepare(self) -> None:
        """Before any use of derived rows. A long job that another run began is left to it."""
        if self._has_run:
            return
        queued = self._queue_outdated()
        for kind in self._kinds:
            if kind in queued or not kind.can_wait or self._left(kind) <= WORTH_WAITING_FOR:
                self._finish(kind)
        self._has_run = True

    def refuse_if_overtaken(self, connection: Connection) -> None:
        """Two versions that took turns would each undo the other's work for ever."""
        if self._outdated(connection):
            raise InputError(Message("indexed_by_another_version", name=self._storage.name))

    def run(self, everything: bool = False, stop: Stop = bool) -> Reindexing:
        self._queue_outdated()
        if everything:
            with self._storage.writing() as connection:
                for kind in self._kinds:
                    self._queue(connection, kind)
        done = {kind.origin: 0 for kind in self._kinds}
        for kind in self._kinds:
            done[kind.origin] = max(done[kind.origin], self._finish(kind, stop))
        self._has_run = self._has_run or not stop()
        return Reindexing(**done)

    def _queue_outdated(self) -> list[Derived[Any, Any]]:
        with self._storage.reading() as connection:
            if not self._outdated(connection):
                return []
        with self._storage.writing() as connection:
            for kind in (outdated := self._outdated(connection)):
                self._queue(connection, kind)
                if kind.can_wait:  # Searches go on meanwhile, and must not meet the old rows.
                    connection.execute(f"DELETE FROM {kind.name}")
        return outdated

    def _outdated(self, connection: Connection) -> list[Derived[Any, Any]]:
        stored = dict(connection.execute("SELECT name, fingerprint FROM derived").fetchall())
        return [kind for kind in self._kinds if stored.get(kind.name) != kind.fingerprint]

    def _queue(self, connection: Connection, kind: Derived[Any, Any]) -> None:
        connection.execute("REPLACE INTO derived VALUES (?, ?)", (kind.name, kind.fingerprint))
        connection.execute(f"REPLACE INTO pending SELECT ?, rowid FROM {kind.origin}", (kind.name,))

    def _left(self, kind: Derived[Any, Any]) -> int:
        with self._storage.reading() as connection:
            count = "SELECT count(*) FROM pending WHERE name = ?"
            return int(connection.execute(count, (kind.name,)).fetchone()[0])

    def _finish(self, kind: Derived[Any, Any], stop: Stop = bool) -> int:
        if total := self._left(kind):
            with progress.task(kind.description, total) as advance:
                while not stop() and (rows := self._batch(kind)) is not None:
                    advance(rows)
        return total

    def _batch(self, kind: Derived[Any, Any]) -> int | None:
        """How many rows it finished, or None if none was left."""
        with self._storage.reading() as connection:
            if not (numbers := _pending(connection, kind)):
                return None
            given = kind.load(connection, numbers)
        made = dict(zip(given, kind.make(list(given.values())), strict=True))
        with self._storage.writing() as connection:
            self.refuse_if_overtaken(connection)
            # A row that another program changed meanwhile waits for the next batch.
            now = kind.load(connection, numbers)
            settled = [number for number in numbers if now.get(number) == given.get(number)]
            kind.store(connection, {number: made[number] for number in settled if number in made})
            done = ((kind.name, number) for number in settled)
            connection.executemany("DELETE FROM pending WHERE (name, number) = (?, ?)", done)
            if not _pending(connection, kind):
                connection.execute("UPDATE revision SET number = number + 1, evidence = number + 1")
        return len(settled)


def _pending(connection: Connection, kind: Derived[Any, Any]) -> list[int]:
    first = "SELECT number FROM pending WHERE name = ? ORDER BY number LIMIT ?"
    return [number for (number,) in connection.execute(first, (kind.name, kind.at_once))]
