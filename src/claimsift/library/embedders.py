"""Vectors of two embedders cannot be compared, so the file names those that made its own."""

import sqlite3
from collections.abc import Iterable

from claimsift.errors import InputError
from claimsift.library.index import Index
from claimsift.library.storage import Storage


def bring_up_to_date(storage: Storage, indexes: Iterable[Index]) -> None:
    """Embed again, from the stored text, each table that is searched with an embedder it lacks."""
    needs = {index: [view.embedder.name for view in index.views] for index in indexes}
    ours = list(dict.fromkeys(name for names in needs.values() for name in names))
    with storage.reading() as connection:
        named = _named(connection)
    if named == ours:
        return
    if unknown := [name for name in named if name not in ours]:
        raise InputError(
            f"{storage.name} was indexed with {' '.join(unknown)}, which this claimsift does not "
            "have. It was left untouched. Upgrade claimsift, or add the files to a new library."
        )
    new = {i.table: _vectors(storage, i) for i in needs if not set(needs[i]) <= set(named)}
    with storage.writing() as connection:
        # Another program may have done the same meanwhile, and gone on to change the rows.
        if _named(connection) == named:
            for table, rows in new.items():
                connection.executemany(f"REPLACE INTO {table}_vectors VALUES (?, ?)", rows)
            connection.execute("REPLACE INTO settings VALUES ('embedder', ?)", (" ".join(ours),))


def _named(connection: sqlite3.Connection) -> list[str]:
    rows = connection.execute("SELECT value FROM settings WHERE name = 'embedder'").fetchall()
    return [name for (names,) in rows for name in names.split()]


def _vectors(storage: Storage, index: Index) -> list[tuple[int, bytes]]:
    columns = ", ".join({column for view in index.views for column in view.columns})
    with storage.reading() as connection:
        rows = connection.execute(f"SELECT number, {columns} FROM {index.table}").fetchall()
    return list(zip((row["number"] for row in rows), index.vectors(rows), strict=True))
