"""The log of changes, which every program that has the library open shares."""

from sqlite3 import Connection

from claimsift.library.storage import revision_of
from claimsift.newsroom.records import Deleted, Event, EventData, EventKind, Revision, SentenceKey
from claimsift.newsroom.refusals import Missing
from claimsift.newsroom.store import transcripts

EVENTS_AT_ONCE = 200


def latest(db: Connection) -> int:
    number: int = db.execute("SELECT coalesce(max(id), 0) FROM events").fetchone()[0]
    return number


def after(db: Connection, seen: int) -> list[Event]:
    """Each carries the present state of the thing that changed."""
    rows = db.execute(
        "SELECT id, kind, transcript, sentence FROM events WHERE id > ? ORDER BY id LIMIT ?",
        (seen, EVENTS_AT_ONCE),
    )
    return [_event(db, *row) for row in rows]


def _event(db: Connection, number: int, kind: EventKind, transcript: int, sentence: int) -> Event:
    try:
        return Event(number, kind, _state(db, kind, transcript, sentence))
    except Missing:  # Joined to another since. The stream still has to get past its number.
        return Event(number, "ping", None)


def _state(db: Connection, kind: EventKind, transcript: int, sentence: int) -> EventData:
    if kind == "library":
        return Revision(revision_of(db))
    if not transcript:
        return None
    if kind == "deleted":
        return Deleted(id=transcript)
    if kind in ("transcript", "revised"):
        return transcripts.summary(db, transcript)
    return transcripts.by_key(db, SentenceKey(transcript, sentence))
