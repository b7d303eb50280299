"""The two tables that are searched, and how a record's terms and vectors come about."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from sqlite3 import Connection
from typing import Any, NamedTuple

import numpy as np

from claimsift import progress
from claimsift.languages.terms import spaced_terms
from claimsift.library import fact_checks, postings
from claimsift.library.passages import Cut, cut
from claimsift.library.postings import Terms
from claimsift.library.vectors import Floats, packed
from claimsift.records.documents import Sentence
from claimsift.runtime.embedder import Embedder, english_embedder, indexer, shared_embedder

TEXTS_AT_ONCE = 1024
WORTH_WAITING_FOR = 4096
"""More records than this are searched by their words while their vectors are made."""

Record = tuple[Any, ...]
"""A value for each of a table's columns, and then its source's title."""


class View(NamedTuple):
    """One of the vectors that a record has. The first view's embedder is the shared one."""

    embedder: Embedder
    columns: tuple[str, ...]


class Indexed(NamedTuple):
    terms: Terms
    vector: bytes | None
    """None if it is left for later."""


@dataclass(frozen=True)
class Table:
    name: str
    columns: tuple[str, ...]
    head: tuple[str, ...]
    """The columns whose words count most."""
    body: tuple[str, ...]
    views: tuple[View, ...]
    revision: str
    """The field of `Revisions` that rises when it changes."""
    by_speaker: bool = False
    """Whether the records of a query's own speaker get a search to themselves."""
    indexer: Embedder | None = None
    """From the last view's text it gives the vectors of all views, at a fraction of their cost.
    It knows only English, so a record in another language gets its first from the embedder."""

    def records(self, connection: Connection, where: str, *values: object) -> dict[int, Record]:
        """By their numbers."""
        return dict(self._select(connection, "number", where, values))

    def numbered(self, connection: Connection, numbers: Sequence[int]) -> dict[int, Record]:
        among = "number IN (SELECT value FROM json_each(?))"
        return self.records(connection, among, json.dumps(numbers))

    def stored_vectors(
        self, connection: Connection, where: str, *values: object
    ) -> dict[Record, bytes | None]:
        column = f"(SELECT vector FROM {self.name}_vectors WHERE number = entry.number)"
        rows = self._select(connection, column, where, values)
        return {record: vector for vector, record in rows}

    def terms(self, record: Record) -> Terms:
        return Terms(*(spaced_terms(self._text(record, p, "\n")) for p in (self.head, self.body)))

    def embedded(self, record: Record) -> tuple[str, ...]:
        """The text of each view, and then their language."""
        texts = (self._text(record, view.columns, " ") for view in self.views)
        return *texts, record[self.columns.index("language")]

    def vectors(self, texts: Sequence[tuple[str, ...]]) -> list[bytes]:
        """For each record's embedded texts, the vectors of all views, one after the other."""
        if not texts:
            return []
        *columns, languages = zip(*texts, strict=True)
        if self.indexer:
            vectors = self.indexer.embed(columns[-1]).reshape(len(texts), len(self.views), -1)
            if others := [at for at, language in enumerate(languages) if language != "en"]:
                vectors[others, 0] = self.views[0].embedder.embed([texts[at][0] for at in others])
        else:
            by_view = zip(self.views, columns, strict=True)
            vectors = np.stack([view.embedder.embed(column) for view, column in by_view], axis=1)
        return packed(vectors)

    def query_vectors(self, languages: Mapping[str, str], rough: bool) -> dict[str, Floats]:
        """Return each text's vectors as [view, width], given its language."""
        texts = list(languages)
        if not (rough and self.indexer):
            by_view = [view.embedder.remembered(texts) for view in self.views]
            return {text: np.array([of[text] for of in by_view]) for text in texts}
        both = self.indexer.remembered(texts)
        vectors = np.array([both[text] for text in texts]).reshape(len(texts), len(self.views), -1)
        if others := [at for at, text in enumerate(texts) if languages[text] != "en"]:
            exact = self.views[0].embedder.remembered([texts[at] for at in others])
            vectors[others, 0] = [exact[texts[at]] for at in others]
        return dict(zip(texts, vectors / np.linalg.norm(vectors, axis=2)[..., None], strict=True))

    def indexed(
        self, records: Iterable[Record], known: Mapping[Record, bytes | None]
    ) -> dict[Record, Indexed]:
        """The slow part of storing. Text with a `known` vector is not embedded again."""
        new = list(dict.fromkeys(records))
        vectors = {self.embedded(record): vector for record, vector in known.items() if vector}
        done: dict[Record, Indexed] = {}
        with progress.task(f"Indexing {self.name.replace('_', '-')}", len(new)) as advance:
            for start in range(0, len(new), TEXTS_AT_ONCE):
                batch = {each: self.embedded(each) for each in new[start : start + TEXTS_AT_ONCE]}
                if len(new) <= WORTH_WAITING_FOR:
                    lacking = [
                        each for each in dict.fromkeys(batch.values()) if each not in vectors
                    ]
                    vectors.update(zip(lacking, self.vectors(lacking), strict=True))
                done |= {r: Indexed(self.terms(r), vectors.get(its)) for r, its in batch.items()}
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
        postings.remove(connection, self.name, [number for (number,) in gone])
        for table in (f"{self.name}_vectors", self.name):
            connection.executemany(f"DELETE FROM {table} WHERE rowid = ?", gone)
        waiting = f"DELETE FROM pending WHERE name = '{self.name}_vectors' AND number = ?"
        connection.executemany(waiting, gone)
        # Another writer may have removed what was there when `ready` was made.
        ready = {**ready, **self.indexed((record for record in new if record not in ready), {})}
        added = {self._insert(connection, source, record): ready[record] for record in new}
        postings.store(connection, self.name, {n: its.terms for n, its in added.items()})
        self.store_vectors(connection, {n: its.vector for n, its in added.items() if its.vector})
        connection.executemany(
            f"REPLACE INTO pending VALUES ('{self.name}_vectors', ?)",
            ((number,) for number, its in added.items() if not its.vector),
        )

    def store_vectors(self, connection: Connection, vectors: Mapping[int, bytes]) -> None:
        connection.executemany(f"REPLACE INTO {self.name}_vectors VALUES (?, ?)", vectors.items())

    def _insert(self, connection: Connection, source: int, record: Record) -> int:
        columns, marks = ", ".join(self.columns), ", ?" * len(self.columns)
        statement = f"INSERT INTO {self.name} (source, {columns}) VALUES (?{marks})"
        return connection.execute(statement, (source, *record[:-1])).lastrowid or 0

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
    return Table("passages", Cut._fields, ("text",), ("source_title",), views, "evidence")


def passage_records(sentences: Sequence[Sentence], title: str | None) -> list[Record]:
    return [(*passage, title) for passage in cut(sentences)]


def fact_check_table() -> Table:
    views = View(shared_embedder(), ("claim",)), View(english_embedder(), ("claim", "title"))
    columns = (*fact_checks.FIELDS, "language")
    head, body = ("claim", "title"), ("speaker", "text")
    return Table("fact_checks", columns, head, body, views, "fact_checks", True, indexer())
