"""The log of changes, which every program that has the library open shares."""

from sqlite3 import Connection

from claimsift.desk.records import Deleted, DeskSentence, Event, EventKind, Transcript
from claimsift.desk.store import transcripts

EVENTS_AT_ONCE = 200


def latest(db: Connection) -> int:
    number: int = db.execute("SELECT coalesce(max(id), 0) FROM events").fetchone()[0]
    return number


def after(db: Connection, seen: int) -> list[Event]:
    """Each carries the present state of the thing that changed."""
    rows = db.execute(
        "SELECT id, kind, transcript, position FROM events WHERE id > ? ORDER BY id LIMIT ?",
        (seen, EVENTS_AT_ONCE),
    )
    return [Event(number, kind, _state(db, kind, *place)) for number, kind, *place in rows]


def _state(
    db: Connection, kind: EventKind, transcript: int, position: int
) -> Transcript | Deleted | DeskSentence:
    if kind == "deleted":
        return Deleted(id=transcript)
    if kind == "transcript":
        return transcripts.summary(db, transcript)
    return transcripts.sentence(db, transcript, position)
