"""What becomes of decisions, notes, corrections and their log when two sentences are joined."""

from sqlite3 import Connection
from typing import Any

from claimsift.desk.refusals import Conflict
from claimsift.desk.store import decisions
from claimsift.messages import Message

_MOVED = ("notes", "log")
TABLES = ("decisions", "corrections", *_MOVED)
_STATUSES = ("check", "done", "dismissed")
"""The first that either has holds, so that no open work goes out of sight."""


def join(
    db: Connection, transcript: int, into: int, other: int, by: str | None = None
) -> dict[str, Any]:
    """Leaves nothing at `other`, and gives what `part` needs to undo that."""
    own, others = (decisions.fields_of(db, transcript, each) for each in (into, other))
    joined = _merged(own, others)
    place = transcript, other
    corrections = db.execute(
        "SELECT * FROM corrections WHERE (transcript, position) = (?, ?)", place
    )
    kept = {
        "own": own,
        "others": others,
        "joined": joined,
        "corrections": [*map(dict, corrections)],
    }
    for table in _MOVED:
        kept[table] = _move(db, table, "id", transcript, other, into)
    # Where both have corrected one match, what was said at `into` holds.
    kept["keys"] = _move(db, "corrections", "key", transcript, other, into)
    db.execute("DELETE FROM corrections WHERE (transcript, position) = (?, ?)", place)
    if db.execute("DELETE FROM decisions WHERE (transcript, position) = (?, ?)", place).rowcount:
        decisions.store(db, transcript, into, joined, by)
    return kept


def part(
    db: Connection,
    transcript: int,
    into: int,
    other: int,
    kept: dict[str, Any],
    by: str | None = None,
) -> None:
    """Notes and corrections that were added since stay at `into`."""
    if decisions.fields_of(db, transcript, into) != kept["joined"]:
        raise Conflict(Message("joined_and_decided"))
    for table, column, values in (
        *((table, "id", kept[table]) for table in _MOVED),
        ("corrections", "key", kept["keys"]),
    ):
        db.executemany(
            f"UPDATE {table} SET position = ? WHERE (transcript, position, {column}) = (?, ?, ?)",
            [(other, transcript, into, value) for value in values],
        )
    for row in kept["corrections"]:
        if row["key"] not in kept["keys"]:
            db.execute(
                f"INSERT INTO corrections ({', '.join(row)}) VALUES (:{', :'.join(row)})",
                row | {"position": other},
            )
    decisions.store(db, transcript, into, kept["own"], by)
    decisions.store(db, transcript, other, kept["others"], by)


def _merged(own: dict[str, Any], others: dict[str, Any]) -> dict[str, Any]:
    given = {name: [*dict.fromkeys(filter(None, (own[name], others[name])))] for name in own}
    if fields := [name for name in ("rating", "url", "assigned") if len(given[name]) > 1]:
        raise Conflict(
            Message("join_conflict"),
            fields=fields,
        )
    return {name: own[name] or others[name] for name in own} | {
        "status": min(given["status"], key=_STATUSES.index, default=None),
        "note": "\n\n".join(given["note"]),
    }


def _move(
    db: Connection, table: str, column: str, transcript: int, old: int, new: int
) -> list[Any]:
    """Gives that column of the rows that moved."""
    rows = db.execute(
        f"UPDATE OR IGNORE {table} SET position = ? WHERE (transcript, position) = (?, ?) "
        f"RETURNING {column}",
        (new, transcript, old),
    )
    return [value for (value,) in rows]
