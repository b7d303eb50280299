"""Search by words and by meaning over one table of the library."""

import sqlite3
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from claimsift import progress
from claimsift.library.storage import Storage
from claimsift.runtime.embedder import Embedder

CANDIDATES = 30
"""How many rows each way of searching puts forward."""
TEXTS_AT_ONCE = 1024
MOST_TERMS = 24
MOST_ROWS_BY_WORDS = 8000
"""Words are searched from the rarest on, until they lead to this many rows. Commoner ones would
take most of the time and hardly change which rows are put forward."""
_BLOCK = 256
"""Vectors are widened to 32 bits this many at a time, which stays within a core's cache."""


class Query(NamedTuple):
    text: str
    language: str
    terms: list[str]
    vector: NDArray[np.float32]


class Candidate(NamedTuple):
    row: sqlite3.Row
    head: str
    """The terms of a claim and its title, or of a passage, each between spaces."""
    body: str
    similarities: list[float]
    """By each of the index's views."""


class View(NamedTuple):
    """One of the vectors that a row has. The first view's embedder is the shared one."""

    embedder: Embedder
    columns: tuple[str, ...]


class Found(NamedTuple):
    candidates: list[Candidate]
    rarity: dict[str, float]
    """For each term of the query."""
    searched: int


def _packed(vectors: NDArray[np.float32]) -> list[bytes]:
    """Eight bits a number. Only the direction matters, so the scale is not kept."""
    levels = np.rint(vectors * (127 / np.abs(vectors).max(1, keepdims=True))).astype(np.int8)
    return [row.tobytes() for row in levels]


class Index:
    def __init__(self, storage: Storage, table: str, views: Sequence[View]) -> None:
        self._storage, self.table, self.views = storage, table, views
        self._state: tuple[int, int] | None = None

    def vectors(self, rows: Sequence[Mapping[str, Any]]) -> list[bytes]:
        """For each row, its vectors of all views, one after the other."""
        vectors: list[bytes] = []
        with progress.task(f"Indexing {self.table.replace('_', '-')}", len(rows)) as advance:
            for start in range(0, len(rows), TEXTS_AT_ONCE):
                batch = rows[start : start + TEXTS_AT_ONCE]
                by_view = [
                    _packed(embedder.embed([" ".join(r[c] or "" for c in columns) for r in batch]))
                    for embedder, columns in self.views
                ]
                vectors += map(b"".join, zip(*by_view, strict=True))
                advance(len(batch))
        return vectors

    def insert(
        self, connection: sqlite3.Connection, number: int, head: str, body: str, vector: bytes
    ) -> None:
        connection.execute(f"INSERT INTO {self.table}_vectors VALUES (?, ?)", (number, vector))
        connection.execute(
            f"INSERT INTO {self.table}_terms (rowid, head, body) VALUES (?, ?, ?)",
            (number, head, body),
        )

    def delete(self, connection: sqlite3.Connection, source: int) -> None:
        numbers = f"SELECT number FROM {self.table} WHERE source = ?"
        for table in (f"{self.table}_terms", f"{self.table}_vectors", self.table):
            connection.execute(f"DELETE FROM {table} WHERE rowid IN ({numbers})", (source,))

    def search(self, query: Query, count: int = CANDIDATES) -> Found:
        with self._storage.reading() as connection:
            self._load(connection)
            if not len(self):
                return Found([], {}, 0)
            frequency = self._frequencies(connection, query.terms)
            similarities = self._similarities(query)
            each = min(count, len(self))
            nearest = np.argpartition(-similarities, each - 1, axis=1)[:, :each]
            numbers = {*self._numbers[nearest].ravel().tolist()}
            numbers.update(self._by_words(connection, frequency, count))
            candidates = [
                Candidate(row, row["head"], row["body"], similarities[:, place].tolist())
                for number in sorted(numbers)
                for row in self._row(connection, number)
                for place in [np.searchsorted(self._numbers, number)]
            ]
        # As if among a thousand more rows, so that a small library gives no wild weights.
        rarity = {term: np.log((len(self) + 1000) / (n + 1)) for term, n in frequency.items()}
        return Found(candidates, rarity, len(self))

    def __len__(self) -> int:
        return len(self._numbers)

    def _load(self, connection: sqlite3.Connection) -> None:
        """Keep the vectors in memory until the file changes."""
        if (state := self._storage.state()) == self._state:
            return
        numbers: list[int] = []
        self._blocks: list[NDArray[np.int8]] = []
        cursor = connection.execute(f"SELECT * FROM {self.table}_vectors ORDER BY number")
        while rows := cursor.fetchmany(_BLOCK):
            numbers += (row[0] for row in rows)
            levels = np.frombuffer(b"".join(row[1] for row in rows), np.int8)
            self._blocks.append(
                levels.reshape(len(rows), len(self.views), -1).swapaxes(0, 1).copy()
            )
        norms = [np.linalg.norm(levels.astype(np.float32), axis=2) for levels in self._blocks]
        self._norms: NDArray[np.float32] = np.hstack(norms or [[]])
        self._numbers, self._state = np.array(numbers, np.int64), state

    def _similarities(self, query: Query) -> NDArray[np.float32]:
        """A row for each view."""
        others = (view.embedder.embed([query.text])[0] for view in self.views[1:])
        vectors = np.stack([query.vector, *others])[..., None]
        products = (levels.astype(np.float32) @ vectors for levels in self._blocks)
        return np.hstack([*products])[..., 0] / self._norms

    def _frequencies(self, connection: sqlite3.Connection, terms: Sequence[str]) -> dict[str, int]:
        lookup = f"SELECT doc FROM {self.table}_counts WHERE term = ?"
        return {
            term: (connection.execute(lookup, (term,)).fetchone() or [0])[0]
            for term in dict.fromkeys(terms)
        }

    def _by_words(
        self, connection: sqlite3.Connection, frequency: dict[str, int], count: int
    ) -> Iterable[int]:
        rarest = sorted(filter(frequency.get, frequency), key=frequency.__getitem__)[:MOST_TERMS]
        rows = np.cumsum([frequency[term] for term in rarest])
        rarest = rarest[: np.searchsorted(rows, MOST_ROWS_BY_WORDS) + 1]
        if not rarest:
            return ()
        # Terms hold no quotation marks, and inside them FTS5 reads no operators.
        match = " OR ".join(f'"{term}"' for term in rarest)
        table = f"{self.table}_terms"
        best = f"SELECT rowid FROM {table}(?) ORDER BY bm25({table}, 4, 1) LIMIT ?"
        return (row[0] for row in connection.execute(best, (match, count)))

    def _row(self, connection: sqlite3.Connection, number: int) -> sqlite3.Cursor:
        return connection.execute(
            f"""SELECT entry.*, terms.head, terms.body, sources.name, sources.path,
                sources.title AS source_title, sources.date AS source_date
            FROM {self.table} AS entry JOIN sources ON sources.id = entry.source
                JOIN {self.table}_terms AS terms ON terms.rowid = entry.number
            WHERE entry.number = ?""",
            (number,),
        )
