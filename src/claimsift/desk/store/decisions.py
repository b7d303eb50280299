"""What people have decided about sentences, as it stands. The log says how it came about."""

from collections.abc import Mapping
from sqlite3 import Connection
from typing import Any

from claimsift.desk.records import Entry
from claimsift.desk.store import announce, log, notes, now
from claimsift.desk.store.log import Act
from claimsift.records.decisions import Decision, Note

FIELDS = ("status", "promoted", "note", "rating", "url", "assigned")
_COLUMNS = ", ".join(FIELDS)


def among(db: Connection, transcript: int, positions: range) -> dict[int, Decision]:
    rows = db.execute(
        f'SELECT position, {_COLUMNS}, changed, person AS "by" FROM decisions '
        "WHERE transcript = ? AND position >= ? AND position < ?",
        (transcript, positions.start, positions.stop),
    )
    threads, decided = notes.among(db, transcript, positions), {}
    for stored in map(dict, rows):
        thread = threads.get(position := stored.pop("position"), [])
        if stored["note"]:
            last = last_change(db, transcript, position, ["note"])
            by, at = (last.by, last.at) if last else (None, stored["changed"])
            thread.insert(0, Note(id=0, text=stored["note"], by=by, at=at))
        stored.update(
            promoted=bool(stored["promoted"]), notes=tuple(sorted(thread, key=lambda n: n.at))
        )
        decided[position] = Decision(**stored)
    return decided


def fields_of(db: Connection, transcript: int, position: int) -> dict[str, Any]:
    decision = among(db, transcript, range(position, position + 1)).get(position, Decision())
    return {name: getattr(decision, name) for name in FIELDS}


def last_change(db: Connection, transcript: int, position: int, fields: list[str]) -> Entry | None:
    return log.last_change(db, fields, transcript=transcript, position=position, kind="decision")


def change(
    db: Connection, act: Act, transcript: int, position: int, wanted: Mapping[str, Any]
) -> None:
    """Only the named fields, so that one person's rating survives another's change of status."""
    before, after = log.differences(fields_of(db, transcript, position), wanted)
    if after:
        log.add(db, act, "decision", transcript, position, before, after)
        store(db, transcript, position, after, act.by)


def store(
    db: Connection, transcript: int, position: int, changes: Mapping[str, Any], by: str | None
) -> None:
    """For a change that is in the log. A sentence has a row as long as it has a field or a note."""
    place = transcript, position
    fields = {**fields_of(db, *place), **changes}
    db.execute("DELETE FROM decisions WHERE (transcript, position) = (?, ?)", place)
    if any(fields.values()) or notes.among(db, transcript, range(position, position + 1)):
        db.execute(
            f"INSERT INTO decisions (transcript, position, {_COLUMNS}, changed, person) "
            "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (*place, *(fields[name] for name in FIELDS), now(), by),
        )
    announce(db, "decision", *place)
    if "status" in changes:
        announce(db, "transcript", transcript)  # Its counts have changed.
