"""What the library derives from what it keeps, in the order in which it is built."""

import json
from collections.abc import Sequence
from sqlite3 import Connection
from typing import Any

from claimsift.fingerprints import fingerprint
from claimsift.languages import terms
from claimsift.library import passages, sentences
from claimsift.library.rebuilding import Derived
from claimsift.library.tables import TEXTS_AT_ONCE, Indexed, Record, Table

_Recut = tuple[list[Record], set[Record]]
"""A source's passages as they should be, and as they are."""


def derived(passage_table: Table, fact_check_table: Table) -> list[Derived[Any, Any]]:
    tables = passage_table, fact_check_table
    return [_passages(passage_table), *map(_terms, tables), *map(_vectors, tables)]


def _passages(table: Table) -> Derived[_Recut, tuple[list[Record], dict[Record, Indexed]]]:
    def load(connection: Connection, numbers: Sequence[int]) -> dict[int, _Recut]:
        return {
            source: (
                [(*cut, title) for cut in passages.cut(sentences.of_source(connection, source))],
                set(table.records(connection, "source = ?", source).values()),
            )
            for source in numbers
            for (title,) in connection.execute("SELECT title FROM sources WHERE id = ?", (source,))
        }

    def make(recuts: Sequence[_Recut]) -> list[tuple[list[Record], dict[Record, Indexed]]]:
        return [(new, table.indexed((r for r in new if r not in old), {})) for new, old in recuts]

    def store(
        connection: Connection, source: int, made: tuple[list[Record], dict[Record, Indexed]]
    ) -> None:
        table.replace(connection, source, *made)
        connection.execute("UPDATE sources SET passages = ? WHERE id = ?", (len(made[0]), source))

    return Derived(
        name=table.name,
        description="Cutting passages",
        origin="sources",
        fingerprint=fingerprint(passages.recipe()),
        at_once=1,
        load=load,
        make=make,
        store=store,
    )


def _terms(table: Table) -> Derived[Record, tuple[str, str]]:
    return Derived(
        name=f"{table.name}_terms",
        description=f"Indexing the words of {table.name.replace('_', '-')}",
        origin=table.name,
        fingerprint=fingerprint(terms.recipe(), table.head, table.body),
        at_once=TEXTS_AT_ONCE,
        load=lambda connection, numbers: _numbered(table, connection, numbers),
        make=lambda records: list(map(table.terms, records)),
        store=table.store_terms,
    )


def _vectors(table: Table) -> Derived[Record, bytes]:
    return Derived(
        name=f"{table.name}_vectors",
        description=f"Embedding {table.name.replace('_', '-')}",
        origin=table.name,
        fingerprint=fingerprint([(v.embedder.fingerprint, v.columns) for v in table.views]),
        at_once=TEXTS_AT_ONCE // 4,
        load=lambda connection, numbers: _numbered(table, connection, numbers),
        make=lambda records: table.vectors(list(map(table.embedded, records))),
        store=table.store_vector,
    )


def _numbered(table: Table, connection: Connection, numbers: Sequence[int]) -> dict[int, Record]:
    among = "number IN (SELECT value FROM json_each(?))"
    return table.records(connection, among, json.dumps(numbers))
