"""Search by words and by meaning over one table of the library."""

import json
import math
import sqlite3
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from claimsift.languages.terms import terms
from claimsift.library.rebuilding import Rebuilder
from claimsift.library.storage import Storage
from claimsift.library.tables import Table
from claimsift.reading.speakers import surname_of

Floats = NDArray[np.float32]

CANDIDATES = 20
"""How many rows each way of searching puts forward. The context and speaker get half as many."""
MOST_TERMS = 24
MOST_ROWS_BY_WORDS = 8000
"""Words are searched from the rarest on, until they lead to this many rows. Commoner ones would
take most of the time and hardly change which rows are put forward."""
_BLOCK = 256
"""Vectors are widened to 32 bits this many at a time, which stays within a core's cache."""
_EMBEDDED_AT_ONCE, _COMPARED_AT_ONCE = 512, 8


class Query(NamedTuple):
    text: str
    language: str
    context: tuple[str, ...] = ()
    speaker: str | None = None


class Candidate(NamedTuple):
    row: sqlite3.Row
    head: str
    """The terms of a claim and its title, or of a passage, each between spaces."""
    body: str
    similarities: Floats
    """To the query and to the query in its context [2], by each of the index's views."""


class Shortlist(NamedTuple):
    candidates: list[Candidate]
    rarity: dict[str, float]
    """For each term of the query and its context."""
    searched: int


Found = TypeVar("Found")
_Work = Callable[[sqlite3.Connection, Query, Floats], Found]


class Index:
    def __init__(self, storage: Storage, rebuilder: Rebuilder, table: Table) -> None:
        self._storage, self._rebuilder, self._table = storage, rebuilder, table
        self._state: tuple[int, int] | None = None

    def search(self, queries: Sequence[Query], count: int = CANDIDATES) -> Iterator[Shortlist]:
        return self._each(queries, partial(self._shortlist, count))

    def nearest(self, queries: Sequence[Query]) -> Iterator[Floats]:
        """Each query's highest similarities, shaped like a candidate's. This is far quicker."""
        return self._each(queries, lambda _, __, similarities: similarities.max(2, initial=0))

    def _each(self, queries: Sequence[Query], work: _Work[Found]) -> Iterator[Found]:
        """No model runs, and nothing is handed on, while the file is being read."""
        self._rebuilder.prepare()
        for start in range(0, len(queries), _EMBEDDED_AT_ONCE):
            batch = queries[start : start + _EMBEDDED_AT_ONCE]
            vectors = self._vectors(batch)
            for first in range(0, len(batch), _COMPARED_AT_ONCE):
                some = slice(first, first + _COMPARED_AT_ONCE)
                with self._storage.reading() as connection:
                    self._load(connection)
                    compared = zip(batch[some], self._similarities(vectors[some]), strict=True)
                    found = [work(connection, *each) for each in compared]
                yield from found

    def _vectors(self, queries: Sequence[Query]) -> Floats:
        """[query, alone or in context, view, width]. An empty table needs no model."""
        with self._storage.reading() as connection:
            self._load(connection)
        by_view = []
        for view in self._table.views if len(self._numbers) else ():
            of = view.embedder.remembered([t for q in queries for t in (q.text, *q.context)])
            by_view.append(
                [(of[q.text], sum(map(of.__getitem__, q.context), of[q.text])) for q in queries]
            )
        if not by_view:
            return np.zeros((len(queries), 2, len(self._table.views), 0), np.float32)
        vectors = np.array(by_view).transpose(1, 2, 0, 3)
        return np.asarray(vectors / np.linalg.norm(vectors, axis=3, keepdims=True), np.float32)

    def _load(self, connection: sqlite3.Connection) -> None:
        """Keep the vectors in memory until the file changes."""
        self._rebuilder.refuse_if_overtaken(connection)
        if (state := self._storage.state()) == self._state:
            return
        name, views = self._table.name, len(self._table.views)
        numbers: list[int] = []
        self._blocks: list[NDArray[np.int8]] = []
        cursor = connection.execute(f"SELECT * FROM {name}_vectors ORDER BY number")
        while rows := cursor.fetchmany(_BLOCK):
            numbers += (row[0] for row in rows)
            levels = np.frombuffer(b"".join(row[1] for row in rows), np.int8)
            self._blocks.append(levels.reshape(len(rows), views, -1).swapaxes(0, 1).copy())
        norms = [np.linalg.norm(levels.astype(np.float32), axis=2) for levels in self._blocks]
        self._norms: Floats = np.hstack(norms or [[]])
        self._numbers, self._state = np.array(numbers, np.int64), state
        self._frequencies: dict[str, int] = {}
        self._by_surname: dict[str, list[int]] = defaultdict(list)
        if self._table.by_speaker:
            for number, speaker in connection.execute(f"SELECT number, speaker FROM {name}"):
                self._by_surname[surname_of(speaker or "")].append(number)

    def _similarities(self, vectors: Floats) -> Floats:
        """[query, alone or in context, view, row]"""
        if not (self._blocks and vectors.size):
            return np.zeros((*vectors.shape[:3], 0), np.float32)
        columns = vectors.reshape(-1, *vectors.shape[2:]).transpose(1, 2, 0)
        products = np.hstack([levels.astype(np.float32) @ columns for levels in self._blocks])
        cosines = np.divide(products.transpose(2, 0, 1), self._norms, dtype=np.float32)
        return np.reshape(cosines, (*vectors.shape[:3], -1))

    def _shortlist(
        self, count: int, connection: sqlite3.Connection, query: Query, similarities: Floats
    ) -> Shortlist:
        if not (size := similarities.shape[2]):
            return Shortlist([], {}, 0)
        own, around = terms(query.text), terms(" ".join(query.context))
        frequency = {term: self._frequency(connection, term) for term in (*own, *around)}
        alone, in_context = similarities
        places = {place for view in alone for place in _highest(view, count)}
        numbers = {*self._by_words(connection, own, frequency, count)}
        if around:
            places.update(_highest(in_context.sum(0), count // 2))
            numbers.update(self._by_words(connection, [*own, *around], frequency, count // 2))
        if query.speaker and (theirs := self._by_surname.get(surname_of(query.speaker))):
            among = np.searchsorted(self._numbers, theirs)
            places.update(among[_highest(similarities[..., among].sum((0, 1)), count // 2)])
        numbers.update(self._numbers[list(places)].tolist())
        candidates = [
            Candidate(row, row["head"], row["body"], similarities[..., place].copy())
            for row in self._rows(connection, sorted(numbers))
            for place in [np.searchsorted(self._numbers, row["number"])]
        ]
        # As if among a thousand more rows, so that a small library gives no wild weights.
        rarity = {term: math.log((size + 1000) / (n + 1)) for term, n in frequency.items()}
        return Shortlist(candidates, rarity, size)

    def _frequency(self, connection: sqlite3.Connection, term: str) -> int:
        if term not in self._frequencies:
            lookup = f"SELECT doc FROM {self._table.name}_counts WHERE term = ?"
            if not (row := connection.execute(lookup, (term,)).fetchone()):
                return 0
            self._frequencies[term] = row[0]
        return self._frequencies[term]

    def _by_words(
        self,
        connection: sqlite3.Connection,
        words: list[str],
        frequency: dict[str, int],
        count: int,
    ) -> Iterable[int]:
        known = filter(frequency.get, dict.fromkeys(words))
        rarest = sorted(known, key=frequency.__getitem__)[:MOST_TERMS]
        rows = np.cumsum([frequency[term] for term in rarest])
        rarest = rarest[: np.searchsorted(rows, MOST_ROWS_BY_WORDS) + 1]
        if not rarest:
            return ()
        # Terms hold no quotation marks, and inside them FTS5 reads no operators.
        match = " OR ".join(f'"{term}"' for term in rarest)
        table = f"{self._table.name}_terms"
        best = f"SELECT rowid FROM {table}(?) ORDER BY bm25({table}, 4, 1) LIMIT ?"
        return (row[0] for row in connection.execute(best, (match, count)))

    def _rows(self, connection: sqlite3.Connection, numbers: list[int]) -> sqlite3.Cursor:
        """Without the text of a long body, of which the terms are enough."""
        name, body = self._table.name, {*self._table.body} - {"speaker"}
        columns = ", ".join(f"entry.{each}" for each in self._table.columns if each not in body)
        return connection.execute(
            f"""SELECT entry.number, entry.source, {columns}, terms.head, terms.body, sources.name,
                sources.digest, sources.title AS source_title, sources.date AS source_date
            FROM json_each(?) AS wanted CROSS JOIN {name} AS entry ON entry.number = wanted.value
                JOIN sources ON sources.id = entry.source
                JOIN {name}_terms AS terms ON terms.rowid = entry.number""",
            (json.dumps(numbers),),
        )


def _highest(values: Floats, count: int) -> NDArray[np.intp]:
    count = min(count, len(values))
    return np.argpartition(-values, count - 1)[:count]
