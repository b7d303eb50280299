"""Search by words and by meaning over one table of the library."""

import sqlite3
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from claimsift.languages.detection import language_of
from claimsift.languages.terms import terms
from claimsift.library.rebuilding import Rebuilder
from claimsift.library.storage import Storage
from claimsift.library.tables import Table
from claimsift.runtime.embedder import shared_embedder

CANDIDATES = 30
"""How many rows each way of searching puts forward."""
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


class Shortlist(NamedTuple):
    candidates: list[Candidate]
    rarity: dict[str, float]
    """For each term of the query."""
    searched: int


def queries(texts: Sequence[str]) -> list[Query]:
    if not texts:
        return []
    vectors = shared_embedder().embed(texts)
    return [
        Query(text, language_of(text), terms(text), vector)
        for text, vector in zip(texts, vectors, strict=True)
    ]


class Index:
    def __init__(self, storage: Storage, rebuilder: Rebuilder, table: Table) -> None:
        self._storage, self._rebuilder = storage, rebuilder
        self._table, self._views = table.name, table.views
        self._state: tuple[int, int] | None = None

    def search(self, query: Query, count: int = CANDIDATES) -> Shortlist:
        self._rebuilder.prepare()
        with self._storage.reading() as connection:
            self._rebuilder.refuse_if_overtaken(connection)
            self._load(connection)
            if not len(self):
                return Shortlist([], {}, 0)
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
        return Shortlist(candidates, rarity, len(self))

    def __len__(self) -> int:
        return len(self._numbers)

    def _load(self, connection: sqlite3.Connection) -> None:
        """Keep the vectors in memory until the file changes."""
        if (state := self._storage.state()) == self._state:
            return
        numbers: list[int] = []
        self._blocks: list[NDArray[np.int8]] = []
        cursor = connection.execute(f"SELECT * FROM {self._table}_vectors ORDER BY number")
        while rows := cursor.fetchmany(_BLOCK):
            numbers += (row[0] for row in rows)
            levels = np.frombuffer(b"".join(row[1] for row in rows), np.int8)
            self._blocks.append(
                levels.reshape(len(rows), len(self._views), -1).swapaxes(0, 1).copy()
            )
        norms = [np.linalg.norm(levels.astype(np.float32), axis=2) for levels in self._blocks]
        self._norms: NDArray[np.float32] = np.hstack(norms or [[]])
        self._numbers, self._state = np.array(numbers, np.int64), state

    def _similarities(self, query: Query) -> NDArray[np.float32]:
        """A row for each view."""
        others = (view.embedder.embed([query.text])[0] for view in self._views[1:])
        vectors = np.stack([query.vector, *others])[..., None]
        products = (levels.astype(np.float32) @ vectors for levels in self._blocks)
        return np.hstack([*products])[..., 0] / self._norms

    def _frequencies(self, connection: sqlite3.Connection, terms: Sequence[str]) -> dict[str, int]:
        lookup = f"SELECT doc FROM {self._table}_counts WHERE term = ?"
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
        table = f"{self._table}_terms"
        best = f"SELECT rowid FROM {table}(?) ORDER BY bm25({table}, 4, 1) LIMIT ?"
        return (row[0] for row in connection.execute(best, (match, count)))

    def _row(self, connection: sqlite3.Connection, number: int) -> sqlite3.Cursor:
        return connection.execute(
            f"""SELECT entry.*, terms.head, terms.body, sources.name, sources.digest,
                sources.title AS source_title, sources.date AS source_date
            FROM {self._table} AS entry JOIN sources ON sources.id = entry.source
                JOIN {self._table}_terms AS terms ON terms.rowid = entry.number
            WHERE entry.number = ?""",
            (number,),
        )
