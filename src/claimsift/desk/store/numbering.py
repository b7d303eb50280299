"""Keeping every row that belongs to a sentence at its position, as sentences come and go."""

from collections.abc import Mapping
from sqlite3 import Connection
from typing import Any

from claimsift.desk.store import joining

_MERGED = ("choices", "pins", "publications")
"""Where both sentences of a join have a row that only one can, the one that stays keeps its own."""
TABLES = ("sentences", "findings", *_MERGED, *joining.TABLES)
_AT = "WHERE transcript = ? AND position = ?"


def join(db: Connection, transcript: int, into: int, other: int, by: str | None) -> dict[str, Any]:
    """Closes the gap at `other`, and gives what `part` needs."""
    kept: dict[str, Any] = {"decisions": joining.join(db, transcript, into, other, by)}
    place = transcript, other
    for table in _MERGED:
        move = f"UPDATE OR IGNORE {table} SET position = ? {_AT} RETURNING *"
        moved = list(map(dict, db.execute(move, (into, *place))))
        kept[table] = moved, list(map(dict, db.execute(f"SELECT * FROM {table} {_AT}", place)))
    for table in TABLES:
        db.execute(f"DELETE FROM {table} {_AT}", place)
    _shift(db, transcript, other + 1, -1)
    return kept


def part(
    db: Connection, transcript: int, into: int, other: int, kept: dict[str, Any], by: str | None
) -> None:
    """Gives `other`, for which room has been made, its own rows again."""
    joining.part(db, transcript, into, other, kept["decisions"], by)
    for table in _MERGED:
        moved, dropped = kept[table]
        for row in moved:
            same = " AND ".join(f'"{name}" IS :{name}' for name in row)
            asked = row | {"position": into, "other": other}
            db.execute(f"UPDATE {table} SET position = :other WHERE {same}", asked)
        for row in dropped:
            insert(db, table, row | {"position": other})


def make_room(db: Connection, transcript: int, position: int) -> None:
    _shift(db, transcript, position, 1)


def insert(db: Connection, table: str, row: Mapping[str, Any]) -> None:
    names = ", ".join(f'"{name}"' for name in row)
    db.execute(f"INSERT INTO {table} ({names}) VALUES (:{', :'.join(row)})", row)


def _shift(db: Connection, transcript: int, first: int, step: int) -> None:
    """By way of negative numbers, since SQLite checks a key after each row."""
    for table in TABLES:
        update = f"UPDATE {table} SET position = "
        db.execute(
            f"{update} -1 - (position + ?) WHERE transcript = ? AND position >= ?",
            (step, transcript, first),
        )
        db.execute(f"{update} -1 - position WHERE transcript = ? AND position < 0", (transcript,))
