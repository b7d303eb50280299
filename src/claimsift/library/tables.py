"""The two tables that are searched, and how a record's terms and vectors come about."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from sqlite3 import Connection
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from claimsift import progress
from claimsift.languages.terms import terms
from claimsift.library import fact_checks
from claimsift.library.passages import Cut, cut
from claimsift.records.documents import Sentence
from claimsift.runtime.embedder import Embedder, english_embedder, shared_embedder

TEXTS_AT_ONCE = 1024

Record = tuple[Any, ...]
"""A value for each of a table's columns, and then its source's title."""


class View(NamedTuple):
    """One of the vectors that a record has. The first view's embedder is the shared one."""

    embedder: Embedder
    columns: tuple[str, ...]


class Indexed(NamedTuple):
    head: str
    body: str
    vector: bytes


@dataclass(frozen=True)
class Table:
    name: str
    columns: tuple[str, ...]
    head: tuple[str, ...]
    """The columns whose words count most."""
    body: tuple[str, ...]
    views: tuple[View, ...]
    by_speaker: bool = False
    """Whether the records of a query's own speaker get a search to themselves."""

    def records(self, connection: Connection, where: str, *values: object) -> dict[int, Record]:
        """By their numbers."""
        return dict(self._select(connection, "number", where, values))

    def stored_vectors(
        self, connection: Connection, where: str, *values: object
    ) -> dict[Record, bytes]:
        column = f"(SELECT vector FROM {self.name}_vectors WHERE number = entry.number)"
        rows = self._select(connection, column, where, values)
        return {record: vector for vector, record in rows if vector}

    def terms(self, record: Record) -> tuple[str, str]:
        head, body = (terms(self._text(record, part, "\n")) for part in (self.head, self.body))
        return " ".join(head), " ".join(body)

    def embedded(self, record: Record) -> tuple[str, ...]:
        """The text of each view."""
        return tuple(self._text(record, view.columns, " ") for view in self.views)

    def vectors(self, texts: Sequence[tuple[str, ...]]) -> list[bytes]:
        """For each record's embedded texts, the vectors of all views, one after the other."""
        by_view = (
            _packed(view.embedder.embed(column))
            for view, column in zip(self.views, zip(*texts, strict=True), strict=False)
        )
        return list(map(b"".join, zip(*by_view, strict=True)))

    def indexed(
        self, records: Iterable[Record], known: Mapping[Record, bytes]
    ) -> dict[Record, Indexed]:
        """The slow part of storing. Text with a `known` vector is not embedded again."""
        new = list(dict.fromkeys(records))
        vectors = {self.embedded(record): vector for record, vector in known.items()}
        done: dict[Record, Indexed] = {}
        with progress.task(f"Indexing {self.name.replace('_', '-')}", len(new)) as advance:
            for start in range(0, len(new), TEXTS_AT_ONCE):
                batch = {each: self.embedded(each) for each in new[start : start + TEXTS_AT_ONCE]}
                lacking = [texts for texts in dict.fromkeys(batch.values()) if texts not in vectors]
                vectors.update(zip(lacking, self.vectors(lacking), strict=True))
                done |= {r: Indexed(*self.terms(r), vectors[texts]) for r, texts in batch.items()}
                advance(len(batch))
        return done

    def replace(
        self,
        connection: Connection,
        source: int,
        records: Sequence[Record],
        ready: Mapping[Record, Indexed],
    ) -> None:
        """Make these the source's records. Those that it has already are not touched."""
        stored = defaultdict(list)
        for number, record in self.records(connection, "source = ?", source).items():
            stored[record].append(number)
        new = [record for record in records if not (stored[record] and stored[record].pop())]
        gone = [(number,) for numbers in stored.values() for number in numbers]
        for table in (f"{self.name}_terms", f"{self.name}_vectors", self.name):
            connection.executemany(f"DELETE FROM {table} WHERE rowid = ?", gone)
        # Another writer may have removed what was there when `ready` was made.
        ready = {**ready, **self.indexed((record for record in new if record not in ready), {})}
        for record in new:
            self.insert(connection, source, record, ready[record])

    def insert(self, connection: Connection, source: int, record: Record, its: Indexed) -> None:
        columns, marks = ", ".join(self.columns), ", ?" * len(self.columns)
        statement = f"INSERT INTO {self.name} (source, {columns}) VALUES (?{marks})"
        number = connection.execute(statement, (source, *record[:-1])).lastrowid or 0
        self.store_terms(connection, number, (its.head, its.body))
        self.store_vector(connection, number, its.vector)

    def store_terms(self, connection: Connection, number: int, terms: tuple[str, str]) -> None:
        statement = f"REPLACE INTO {self.name}_terms (rowid, head, body) VALUES (?, ?, ?)"
        connection.execute(statement, (number, *terms))

    def store_vector(self, connection: Connection, number: int, vector: bytes) -> None:
        connection.execute(f"REPLACE INTO {self.name}_vectors VALUES (?, ?)", (number, vector))

    def _select(
        self, connection: Connection, first: str, where: str, values: Sequence[object]
    ) -> Iterator[tuple[Any, Record]]:
        rows = connection.execute(
            f"SELECT {first}, {', '.join(f'entry.{column}' for column in self.columns)}, "
            f"sources.title FROM {self.name} AS entry JOIN sources ON sources.id = source "
            f"WHERE {where}",
            values,
        )
        return ((row[0], row[1:]) for row in rows)

    def _text(self, record: Record, columns: Sequence[str], gap: str) -> str:
        names = (*self.columns, "source_title")
        return gap.join(record[names.index(column)] or "" for column in columns)


def passage_table() -> Table:
    views = (View(shared_embedder(), ("text",)),)
    return Table("passages", Cut._fields, ("text",), ("source_title",), views)


def passage_records(sentences: Sequence[Sentence], title: str | None) -> list[Record]:
    return [(*passage, title) for passage in cut(sentences)]


def fact_check_table() -> Table:
    views = View(shared_embedder(), ("claim",)), View(english_embedder(), ("claim", "title"))
    columns = (*fact_checks.FIELDS, "language")
    return Table("fact_checks", columns, ("claim", "title"), ("speaker", "text"), views, True)


def _packed(vectors: NDArray[np.float32]) -> list[bytes]:
    """Eight bits a number. Only the direction matters, so the scale is not kept."""
    levels = np.rint(vectors * (127 / np.abs(vectors).max(1, keepdims=True))).astype(np.int8)
    return [row.tobytes() for row in levels]
