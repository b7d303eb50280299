"""Search by words and by meaning over one table of the library, for many queries at once."""

import json
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from sqlite3 import Connection, Row

import numpy as np

from claimsift.library.changes import revisions_of
from claimsift.library.postings import Numbers
from claimsift.library.rebuilding import Rebuilder
from claimsift.library.shortlists import CANDIDATES, Query, Shortlist, put_forward, shortlists
from claimsift.library.snapshot import Snapshot
from claimsift.library.storage import Storage
from claimsift.library.tables import Record, Table
from claimsift.library.vectors import Floats, Vectors

_EMBEDDED_AT_ONCE, _MOST_AT_ONCE = 1024, 128
_COSINES_AT_ONCE = 24_000_000

Rows = Callable[[Numbers], list[Row]]


class Index:
    """A search hands each result to a function, which runs while one state of the file is being
    read. So that function may read `rows`, and must neither run a model nor use the library."""

    def __init__(self, storage: Storage, rebuilder: Rebuilder, table: Table) -> None:
        self._storage, self._rebuilder, self._table = storage, rebuilder, table
        self._loaded: tuple[object, Snapshot] | None = None

    def search[Found](
        self,
        queries: Sequence[Query],
        take: Callable[[int, Shortlist, Rows], Found],
        count: int = CANDIDATES,
        among: Sequence[int] | None = None,
        rough: bool = False,
    ) -> Iterator[Found | None]:
        """Yield what `take` makes of each query's position and shortlist, or None if the table is
        empty. With `among`, the shortlist is those of these numbers that the table has.
        A `rough` search has the table's indexer embed the queries."""
        made: dict[Record, bytes] = {}
        for first, some, vectors in self._batches(queries, among, rough):
            while True:
                with self._storage.reading() as connection:
                    if not ((snapshot := self._load(connection)).size and vectors.size):
                        found: list[Found | None] = [None] * len(some)
                        break
                    snapshot.postings.read(connection, {t for query in some for t in query.terms})
                    if among is None:
                        chosen = list(put_forward(snapshot, some, vectors, count, rough))
                    else:
                        chosen = [self._present(connection, among)] * len(some)
                    stored = self._vectors(connection, among)
                    waiting = self._waiting(connection, stored, np.concatenate(chosen))
                    if not (new := list({*waiting.values()} - made.keys())):
                        fresh = ((number, made[waiting[number]]) for number in sorted(waiting))
                        stores = [stored, Vectors(fresh, len(self._table.views))]
                        lists = shortlists(snapshot, some, vectors, chosen, stores)
                        rows = partial(self._rows, connection)
                        found = [take(at, each, rows) for at, each in enumerate(lists, first)]
                        break
                # Embedded on the spot, a record that is found early has the same relevance.
                texts = list(map(self._table.embedded, new))
                made.update(zip(new, self._table.vectors(texts), strict=True))
            yield from found

    def compare[Found](
        self,
        queries: Sequence[Query],
        take: Callable[[int, Sequence[Floats], Numbers, Snapshot, Rows], Found],
        among: Sequence[int] | None = None,
        rough: bool = False,
    ) -> Iterator[Found | None]:
        """Yield what `take` makes of each query's position, its similarities to all the records
        that have a vector, as [view, record], and their numbers. None if there are none."""
        for first, some, vectors in self._batches(queries, among, rough):
            if not vectors.size:
                yield from [None] * len(some)
                continue
            with self._storage.reading() as connection:
                snapshot, rows = self._load(connection), partial(self._rows, connection)
                stored = self._vectors(connection, among)
                views = (
                    stored.cosines(vectors[:, 0, view], view) for view in range(vectors.shape[2])
                )
                found = [
                    take(at, its, stored.numbers, snapshot, rows) if len(stored.numbers) else None
                    for at, its in enumerate(zip(*views, strict=True), first)
                ]
            yield from found

    def exact(self, queries: Sequence[Query], rows: Sequence[Row]) -> Floats:
        """Each query's similarities to its row by the embedders themselves, not the indexer."""
        ours, theirs = [], []
        for view in self._table.views:
            texts = [" ".join(row[column] or "" for column in view.columns) for row in rows]
            of = view.embedder.remembered([*texts, *(t for q in queries for t in q.texts)])
            ours.append([query.vectors(of) for query in queries])
            theirs.append(list(map(of.__getitem__, texts)))
        return np.asarray(np.vecdot(ours, np.array(theirs)[:, :, None]).transpose(1, 2, 0))

    def _batches(
        self, queries: Sequence[Query], among: Sequence[int] | None, rough: bool
    ) -> Iterator[tuple[int, Sequence[Query], Floats]]:
        """Yield some queries with the position of the first, and their vectors as
        [query, alone or in context, view, width]. An empty table needs no model."""
        self._rebuilder.prepare()
        views = len(self._table.views)
        for start in range(0, len(queries), _EMBEDDED_AT_ONCE):
            batch = queries[start : start + _EMBEDDED_AT_ONCE]
            with self._storage.reading() as connection:
                size = self._load(connection).size
            if not size:
                yield start, batch, np.zeros((len(batch), 2, views, 0), np.float32)
                continue
            languages = {text: query.language for query in batch for text in query.texts}
            of = self._table.query_vectors(languages, rough)
            vectors = np.array([query.vectors(of) for query in batch])
            compared = (1 if rough else 2 * views) * (size if among is None else len(among) + 1)
            step = min(max(_COSINES_AT_ONCE // compared, 1), _MOST_AT_ONCE)
            for first in range(0, len(batch), step):
                yield start + first, batch[first : first + step], vectors[first : first + step]

    def _load(self, connection: Connection) -> Snapshot:
        """Keep it in memory until this table changes."""
        self._rebuilder.refuse_if_overtaken(connection)
        state = self._storage.version(), getattr(revisions_of(connection), self._table.revision)
        if not self._loaded or self._loaded[0] != state:
            self._loaded = state, Snapshot(connection, self._table)
        return self._loaded[1]

    def _vectors(self, connection: Connection, among: Sequence[int] | None) -> Vectors:
        if among is None:
            return self._load(connection).vectors
        those = f"SELECT * FROM {self._table.name}_vectors WHERE {_AMONG} ORDER BY number"
        return Vectors(connection.execute(those, (json.dumps(among),)), len(self._table.views))

    def _waiting(
        self, connection: Connection, stored: Vectors, numbers: Numbers
    ) -> dict[int, Record]:
        """Return those of these records that have no vector yet."""
        lacking = np.unique(numbers[stored.positions(numbers) < 0]).tolist()
        return self._table.numbered(connection, lacking) if lacking else {}

    def _present(self, connection: Connection, numbers: Sequence[int]) -> Numbers:
        those = f"SELECT number FROM {self._table.name} WHERE {_AMONG} ORDER BY number"
        return np.array([n for (n,) in connection.execute(those, (json.dumps(numbers),))], np.intp)

    def _rows(self, connection: Connection, numbers: Numbers) -> list[Row]:
        """Without the text of a long body, of which the terms are enough."""
        if not len(numbers):
            return []
        name, body = self._table.name, {*self._table.body} - {"speaker"}
        columns = ", ".join(f"entry.{each}" for each in self._table.columns if each not in body)
        return connection.execute(
            f"""SELECT entry.number, entry.source, {columns}, terms.head, terms.body, sources.name,
                sources.digest, sources.title AS source_title, sources.date AS source_date,
                sources.url AS source_url, sources.fetched
            FROM json_each(?) AS wanted CROSS JOIN {name} AS entry ON entry.number = wanted.value
                JOIN sources ON sources.id = entry.source
                JOIN {name}_terms AS terms ON terms.number = entry.number""",
            (json.dumps(numbers.tolist()),),
        ).fetchall()


_AMONG = "number IN (SELECT value FROM json_each(?))"
