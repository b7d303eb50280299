"""What the library derives from what it keeps, in the order in which it is built."""

from collections.abc import Sequence
from sqlite3 import Connection
from typing import Any

from claimsift.fingerprints import fingerprint
from claimsift.languages import terms
from claimsift.library import measures, passages, postings, sentences
from claimsift.library.postings import Terms
from claimsift.library.rebuilding import Derived
from claimsift.library.tables import TEXTS_AT_ONCE, Indexed, Record, Table, passage_records
from claimsift.library.vectors import packed
from claimsift.records.documents import Sentence
from claimsift.runtime.embedder import shared_embedder

_Source = tuple[list[Sentence], str | None, set[Record]]
"""Its sentences, its title and the passages that it has."""
_Recut = tuple[list[Record], dict[Record, Indexed]]


def derived(passage_table: Table, fact_check_table: Table) -> list[Derived[Any, Any]]:
    tables = passage_table, fact_check_table
    return [_passages(passage_table), *map(_terms, tables), _measures(), *map(_vectors, tables)]


def _passages(table: Table) -> Derived[_Source, _Recut]:
    def load(connection: Connection, numbers: Sequence[int]) -> dict[int, _Source]:
        return {
            source: (
                sentences.of_source(connection, source),
                title,
                set(table.records(connection, "source = ?", source).values()),
            )
            for source in numbers
            for (title,) in connection.execute("SELECT title FROM sources WHERE id = ?", (source,))
        }

    def recut(kept: list[Sentence], title: str | None, old: set[Record]) -> _Recut:
        new = passage_records(kept, title)
        return new, table.indexed((record for record in new if record not in old), {})

    def store(connection: Connection, made: dict[int, _Recut]) -> None:
        for source, (new, ready) in made.items():
            table.replace(connection, source, new, ready)
            connection.execute("UPDATE sources SET passages = ? WHERE id = ?", (len(new), source))

    return Derived(
        name=table.name,
        description="Cutting passages",
        origin="sources",
        fingerprint=fingerprint(passages.recipe()),
        at_once=1,
        load=load,
        make=lambda sources: [recut(*source) for source in sources],
        store=store,
    )


def _terms(table: Table) -> Derived[Record, Terms]:
    return Derived(
        name=f"{table.name}_terms",
        description=f"Indexing the words of {table.name.replace('_', '-')}",
        origin=table.name,
        fingerprint=fingerprint(terms.recipe(), table.head, table.body),
        at_once=TEXTS_AT_ONCE,
        load=table.numbered,
        make=lambda records: list(map(table.terms, records)),
        store=lambda connection, made: postings.store(connection, table.name, made),
    )


def _vectors(table: Table) -> Derived[Record, bytes]:
    makers: list[object] = [(view.embedder.fingerprint, view.columns) for view in table.views]
    return Derived(
        name=f"{table.name}_vectors",
        description=f"Embedding {table.name.replace('_', '-')}",
        origin=table.name,
        fingerprint=fingerprint(makers + ([table.indexer.fingerprint] if table.indexer else [])),
        at_once=TEXTS_AT_ONCE // 2,
        load=table.numbered,
        make=lambda records: table.vectors(list(map(table.embedded, records))),
        store=table.store_vectors,
        can_wait=True,
    )


def _measures() -> Derived[str, bytes]:
    def store(connection: Connection, vectors: dict[int, bytes]) -> None:
        connection.executemany(f"REPLACE INTO {measures.VECTORS} VALUES (?, ?)", vectors.items())

    return Derived(
        name=measures.VECTORS,
        description="Embedding the names of measures",
        origin="measures",
        fingerprint=shared_embedder().fingerprint,
        at_once=TEXTS_AT_ONCE // 2,
        load=measures.described,
        make=lambda names: packed(shared_embedder().embed(names)) if names else [],
        store=store,
        can_wait=True,
    )
