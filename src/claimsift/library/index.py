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
from claimsift.library.tables import Record, Table, View
from claimsift.library.vectors import Floats, Vectors, highest
from claimsift.reading.speakers import surname_of

__all__ = ["CANDIDATES", "Candidate", "Floats", "Index", "Origins", "Query", "Shortlist"]

CANDIDATES = 20
"""How many rows each way of searching puts forward. The context and speaker get half as many."""
MOST_TERMS = 24
MOST_ROWS_BY_WORDS = 8000
"""Words are searched from the rarest on, until they lead to this many rows. Commoner ones would
take most of the time and hardly change which rows are put forward."""
NEAREST_BY_WORDS = 2
"""How many rows that have no vector yet are looked at when a sentence is screened."""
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


class Origins(NamedTuple):
    """Of the rows that have a vector, in their order."""

    dates: list[str | None]
    """Each date that any has."""
    dated: NDArray[np.intp]
    """For each row, the position of its date among those."""
    in_english: NDArray[np.bool_]
    by_id: dict[str, int]
    by_surname: dict[str, list[int]]


class Shortlist(NamedTuple):
    candidates: list[Candidate]
    rarity: dict[str, float]
    """For each term of the query and its context."""
    searched: int


Found = TypeVar("Found")
_Compare = Callable[[dict[int, Record]], dict[int, Floats]]
_Work = Callable[[sqlite3.Connection, Query, Floats], Callable[[_Compare], Found]]
"""It reads what it needs, and gives what is left to do with the rows that have no vector."""


class Index:
    def __init__(self, storage: Storage, rebuilder: Rebuilder, table: Table) -> None:
        self._storage, self._rebuilder, self._table = storage, rebuilder, table
        self._state: tuple[int, int] | None = None

    def search(self, queries: Sequence[Query], count: int = CANDIDATES) -> Iterator[Shortlist]:
        return self._each(queries, partial(self._shortlist, count))

    def nearest(self, queries: Sequence[Query]) -> Iterator[Floats]:
        """Each query's highest similarities, shaped like a candidate's. This is far quicker."""
        return self._each(queries, self._nearest)

    def best(
        self, texts: Sequence[str], weigh: Callable[[int, Floats, Origins], Floats]
    ) -> Iterator[tuple[sqlite3.Row, float] | None]:
        """Yield each text's heaviest fact-check with its weight, among those that have a vector.

        `weigh` takes the text's position and its similarities, as [view, row].
        """

        def work(
            connection: sqlite3.Connection, query: Query, similarities: Floats
        ) -> Callable[[_Compare], tuple[sqlite3.Row, float] | None]:
            position, found = next(positions), None
            if similarities.size:
                weights = weigh(position, similarities[0], self._origins(connection))
                number = int(self._stored.numbers[weights.argmax()])
                found = self._rows(connection, [number]).fetchone(), float(weights.max())
            return lambda _: found

        positions = iter(range(len(texts)))
        return self._each([Query(text, "") for text in texts], work)

    def exact(self, queries: Sequence[Query], rows: Sequence[sqlite3.Row]) -> Floats:
        """Each query's similarities to its row by the embedders themselves, not the indexer."""
        by_view = []
        for view in self._table.views:
            texts = [" ".join(row[column] or "" for column in view.columns) for row in rows]
            by_view.append(list(map(view.embedder.remembered(texts).__getitem__, texts)))
        vectors = np.array(by_view).swapaxes(0, 1)[:, None]
        return np.asarray(np.vecdot(_embedded(self._table.views, queries), vectors), np.float32)

    def _each(self, queries: Sequence[Query], work: _Work[Found]) -> Iterator[Found]:
        """No model runs, and nothing is handed on, while the file is being read."""
        self._rebuilder.prepare()
        for start in range(0, len(queries), _EMBEDDED_AT_ONCE):
            batch = queries[start : start + _EMBEDDED_AT_ONCE]
            vectors, made = self._embedded(batch), dict[Record, bytes]()
            for first in range(0, len(batch), _COMPARED_AT_ONCE):
                some = slice(first, first + _COMPARED_AT_ONCE)
                with self._storage.reading() as connection:
                    self._load(connection)
                    compared = zip(batch[some], self._stored.cosines(vectors[some]), strict=True)
                    begun = [work(connection, *each) for each in compared]
                for finish, its in zip(begun, vectors[some], strict=True):
                    yield finish(partial(self._compared, its, made))

    def _embedded(self, queries: Sequence[Query]) -> Floats:
        """[query, alone or in context, view, width]. An empty table needs no model."""
        with self._storage.reading() as connection:
            self._load(connection)
        if not self._size:
            return np.zeros((len(queries), 2, len(self._table.views), 0), np.float32)
        return _embedded(self._table.views, queries)

    def _compared(
        self, query: Floats, made: dict[Record, bytes], records: dict[int, Record]
    ) -> dict[int, Floats]:
        """Rows are embedded on the spot, so one that is found early has the same relevance."""
        if not (records and query.size):
            return {}
        new = [record for record in dict.fromkeys(records.values()) if record not in made]
        made.update(
            zip(new, self._table.vectors(list(map(self._table.embedded, new))), strict=True)
        )
        rows = Vectors(((number, made[each]) for number, each in records.items()), query.shape[1])
        return dict(zip(records, rows.cosines(query[None])[0].transpose(2, 0, 1), strict=True))

    def _load(self, connection: sqlite3.Connection) -> None:
        """Keep the vectors in memory until the file changes."""
        self._rebuilder.refuse_if_overtaken(connection)
        if (state := self._storage.state()) == self._state:
            return
        name = self._table.name
        self._state, self._stored = None, Vectors((), 0)  # Frees the old ones first.
        rows = connection.execute(f"SELECT * FROM {name}_vectors ORDER BY number")
        self._stored = Vectors(rows, len(self._table.views))
        self._size = int(connection.execute(f"SELECT total({name}) FROM sources").fetchone()[0])
        self._frequencies: dict[str, int] = {}
        self._known_origins: Origins | None = None
        self._by_surname: dict[str, list[int]] = defaultdict(list)
        if self._table.by_speaker:
            by_speaker = f"SELECT speaker, json_group_array(number) FROM {name} GROUP BY speaker"
            for speaker, numbers in connection.execute(by_speaker):
                self._by_surname[surname_of(speaker or "")] += json.loads(numbers)
        self._state = state

    def _origins(self, connection: sqlite3.Connection) -> Origins:
        if not self._known_origins:
            name, dates = self._table.name, dict[str | None, int]()
            rows = connection.execute(
                f"SELECT date, language, id FROM {name}_vectors JOIN {name} USING (number) "
                "ORDER BY number"
            ).fetchall()
            dated = np.array([dates.setdefault(row["date"], len(dates)) for row in rows], np.intp)
            in_english = np.array([row["language"] == "en" for row in rows])
            by_id = {row["id"]: at for at, row in enumerate(rows) if row["id"]}
            theirs = {
                surname: list(self._stored.places(numbers).values())
                for surname, numbers in self._by_surname.items()
                if surname
            }
            self._known_origins = Origins(list(dates), dated, in_english, by_id, theirs)
        return self._known_origins

    def _nearest(
        self, connection: sqlite3.Connection, query: Query, similarities: Floats
    ) -> Callable[[_Compare], Floats]:
        best, waiting = similarities.max(2, initial=0), {}
        if len(self._stored.numbers) < self._size:
            words = terms(query.text)
            frequency = {term: self._frequency(connection, term) for term in words}
            numbers = self._by_words(connection, words, frequency, NEAREST_BY_WORDS)
            waiting = self._waiting(connection, numbers)
        return lambda compare: np.max([best, *compare(waiting).values()], axis=0)

    def _shortlist(
        self, count: int, connection: sqlite3.Connection, query: Query, similarities: Floats
    ) -> Callable[[_Compare], Shortlist]:
        size, stored = self._size, self._stored
        # The table may have been empty when the query was embedded.
        if not size or similarities.shape[2] != len(stored.numbers):
            return lambda _: Shortlist([], {}, 0)
        own, around = terms(query.text), terms(" ".join(query.context))
        frequency = {term: self._frequency(connection, term) for term in (*own, *around)}
        alone, in_context = similarities
        places = {place for view in alone for place in highest(view, count)}
        numbers = {*self._by_words(connection, own, frequency, count)}
        if around:
            places.update(highest(in_context.sum(0), count // 2))
            numbers.update(self._by_words(connection, [*own, *around], frequency, count // 2))
        if query.speaker and (theirs := self._by_surname.get(surname_of(query.speaker))):
            among = np.array([*stored.places(sorted(theirs)).values()], np.intp)
            places.update(among[highest(similarities[..., among].sum((0, 1)), count // 2)])
        numbers.update(stored.numbers[list(places)].tolist())
        known = {n: similarities[..., at].copy() for n, at in stored.places(numbers).items()}
        rows = self._rows(connection, sorted(numbers)).fetchall()
        waiting = self._waiting(connection, numbers)
        # As if among a thousand more rows, so that a small library gives no wild weights.
        rarity = {term: math.log((size + 1000) / (n + 1)) for term, n in frequency.items()}

        def finish(compare: _Compare) -> Shortlist:
            its = known | compare(waiting)
            found = (row for row in rows if row["number"] in its)
            candidates = [
                Candidate(row, row["head"], row["body"], its[row["number"]]) for row in found
            ]
            return Shortlist(candidates, rarity, size)

        return finish

    def _waiting(self, connection: sqlite3.Connection, numbers: Iterable[int]) -> dict[int, Record]:
        lacking = {*(numbers := list(numbers))} - self._stored.places(numbers).keys()
        return self._table.numbered(connection, sorted(lacking)) if lacking else {}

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
                sources.digest, sources.title AS source_title, sources.date AS source_date,
                sources.url AS source_url, sources.fetched
            FROM json_each(?) AS wanted CROSS JOIN {name} AS entry ON entry.number = wanted.value
                JOIN sources ON sources.id = entry.source
                JOIN {name}_terms AS terms ON terms.rowid = entry.number""",
            (json.dumps(numbers),),
        )


def _embedded(views: Sequence[View], queries: Sequence[Query]) -> Floats:
    by_view = []
    for view in views:
        of = view.embedder.remembered([t for q in queries for t in (q.text, *q.context)])
        by_view.append(
            [(of[q.text], sum(map(of.__getitem__, q.context), of[q.text])) for q in queries]
        )
    vectors = np.array(by_view).transpose(1, 2, 0, 3)
    return np.asarray(vectors / np.linalg.norm(vectors, axis=3, keepdims=True), np.float32)
