"""A migration is SQL scripts and Python functions, run in turn inside one transaction."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence

Migration = Sequence[str | Callable[[sqlite3.Connection], None]]


def apply(connection: sqlite3.Connection, migrations: Iterable[Migration]) -> None:
    for step in (step for migration in migrations for step in migration):
        if callable(step):
            step(connection)
        else:
            for statement in _statements(step):
                connection.execute(statement)


def _statements(script: str) -> Iterator[str]:
    """`executescript` would commit first, and a trigger has semicolons of its own."""
    statement = ""
    for part in script.split(";"):
        if sqlite3.complete_statement(statement := f"{statement}{part};"):
            yield statement
            statement = ""
