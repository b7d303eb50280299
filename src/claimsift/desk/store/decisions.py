"""What people have decided about sentences."""

from dataclasses import replace
from sqlite3 import Connection
from typing import Any

from claimsift.desk.store import announce, now
from claimsift.records.decisions import Decision

_COLUMNS = "status, promoted, note, rating, url, changed"


def among(db: Connection, transcript: int, positions: range) -> dict[int, Decision]:
    rows = db.execute(
        f"SELECT position, {_COLUMNS} FROM decisions "
        "WHERE transcript = ? AND position >= ? AND position < ?",
        (transcript, positions.start, positions.stop),
    )
    return {
        position: Decision(
            status=status, promoted=bool(promoted), note=note, rating=rating, url=url, changed=at
        )
        for position, status, promoted, note, rating, url, at in rows
    }


def change(db: Connection, transcript: int, position: int, changes: dict[str, Any]) -> None:
    """Only the named fields, so that one person's note survives another's change of status."""
    earlier = among(db, transcript, range(position, position + 1)).get(position, Decision())
    decision = replace(earlier, **changes, changed=now())
    place = {"transcript": transcript, "position": position}
    if replace(decision, changed=None) == Decision():
        db.execute(
            "DELETE FROM decisions WHERE transcript = :transcript AND position = :position", place
        )
    else:
        db.execute(
            f"REPLACE INTO decisions (transcript, position, {_COLUMNS}) VALUES "
            "(:transcript, :position, :status, :promoted, :note, :rating, :url, :changed)",
            place | vars(decision),
        )
    announce(db, "decision", transcript, position)
    if decision.status != earlier.status:
        announce(db, "transcript", transcript)  # Its counts have changed.
