"""Which item of which feed or folder each transcript was made of."""

from collections.abc import Iterable
from sqlite3 import Connection
from typing import NamedTuple

from claimsift.fingerprints import fingerprint
from claimsift.newsroom.store import DERIVED, now, transcripts
from claimsift.records.documents import Document, Sentence

_WITHOUT_WORK = {"sentences", *DERIVED, "events"}
"""Any other table with rows about a transcript is taken to hold somebody's work."""


class Origin(NamedTuple):
    address: str
    """What tells the item from all others: its address, or its absolute path."""
    url: str | None
    source: str
    file: str
    """The digest of its bytes."""


class Arrival(NamedTuple):
    transcript: int
    file: str
    words: str
    sentences: int
    stored: str


def words_of(sentences: Iterable[Sentence]) -> str:
    return fingerprint([(each.text, each.speaker) for each in sentences])


def latest(db: Connection, address: str) -> Arrival | None:
    row = db.execute(
        "SELECT transcript_id, file, words, sentences, stored FROM arrivals "
        "WHERE address = ? AND newer IS NULL",
        (address,),
    ).fetchone()
    return Arrival(*row) if row else None


def twin_of(db: Connection, origin: Origin, document: Document) -> int | None:
    """Return the transcript of another item with the same link, title, date and words."""
    row = db.execute(
        "SELECT id FROM arrivals JOIN transcripts ON id = transcript_id "
        "WHERE url = ? AND (title, date, words) IS (?, ?, ?)",
        (origin.url, document.title, document.date, words_of(document.sentences)),
    ).fetchone()
    return row[0] if row else None


def addresses_of(db: Connection, file: str) -> list[str]:
    rows = db.execute("SELECT address FROM arrivals WHERE file = ? AND newer IS NULL", (file,))
    return [address for (address,) in rows]


def move(db: Connection, address: str, to: str) -> None:
    db.execute("UPDATE arrivals SET address = ? WHERE address = ?", (to, address))


def enter(
    db: Connection, transcript: int, origin: Origin, said: tuple[Sentence, ...], edited: bool
) -> None:
    """It becomes the item's latest version."""
    db.execute("UPDATE arrivals SET newer = ? WHERE address = ?", (transcript, origin.address))
    stored = "" if edited else _as_stored(db, transcript)
    db.execute(
        "REPLACE INTO arrivals (transcript_id, address, url, source, file, words, sentences, "
        "stored, arrived) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (transcript, *origin, words_of(said), len(said), stored, now()),
    )


def forget_if_deleted(db: Connection, address: str) -> None:
    if (arrival := latest(db, address)) and is_deleted(db, arrival):
        db.execute("DELETE FROM arrivals WHERE transcript_id = ?", (arrival.transcript,))


def note_file(db: Connection, arrival: Arrival, file: str) -> None:
    db.execute("UPDATE arrivals SET file = ? WHERE transcript_id = ?", (file, arrival.transcript))


def is_deleted(db: Connection, arrival: Arrival) -> bool:
    return not db.execute(
        "SELECT 1 FROM transcripts WHERE id = ?", (arrival.transcript,)
    ).fetchone()


def is_edited(db: Connection, arrival: Arrival) -> bool:
    return _as_stored(db, arrival.transcript) != arrival.stored


def has_work(db: Connection, arrival: Arrival) -> bool:
    tables = db.execute(
        "SELECT t.name FROM sqlite_schema t, pragma_table_info(t.name) c "
        "WHERE t.type = 'table' AND c.name = 'transcript'"
    ).fetchall()
    return is_edited(db, arrival) or any(
        db.execute(f'SELECT 1 FROM "{name}" WHERE transcript = ?', (arrival.transcript,)).fetchone()
        for (name,) in tables
        if name not in _WITHOUT_WORK
    )


def _as_stored(db: Connection, transcript: int) -> str:
    """Of all that a person can change about a transcript itself."""
    about = transcripts.summary(db, transcript)
    said = words_of(transcripts.document(db, transcript).sentences)
    return fingerprint(said, about.title, about.date, about.place, about.recording)
