"""The thread of notes under a sentence."""

from sqlite3 import Connection

from claimsift.newsroom.records import SentenceKey
from claimsift.newsroom.store import OF_SENTENCE, now
from claimsift.records.decisions import Note


def of_sentence(db: Connection, at: SentenceKey) -> dict[int, Note]:
    rows = db.execute(
        f'SELECT id, text, person AS "by", at FROM notes WHERE {OF_SENTENCE} ORDER BY id', at
    )
    return {row["id"]: Note(**row) for row in rows}


def add(db: Connection, at: SentenceKey, text: str, by: str | None) -> Note:
    cursor = db.execute(
        "INSERT INTO notes VALUES (NULL, ?, ?, ?, ?, ?)", (*at, text, by, time := now())
    )
    return Note(id=cursor.lastrowid or 0, text=text, by=by, at=time)


def restore(db: Connection, at: SentenceKey, note: Note) -> None:
    db.execute(
        "INSERT INTO notes VALUES (?, ?, ?, ?, ?, ?)", (note.id, *at, note.text, note.by, note.at)
    )


def remove(db: Connection, note: Note) -> None:
    db.execute("DELETE FROM notes WHERE id = ?", (note.id,))
