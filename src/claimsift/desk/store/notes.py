"""The thread of notes under a sentence."""

from sqlite3 import Connection

from claimsift.desk.store import now
from claimsift.records.decisions import Note


def among(db: Connection, transcript: int, positions: range) -> dict[int, list[Note]]:
    rows = db.execute(
        "SELECT position, id, text, person, at FROM notes "
        "WHERE transcript = ? AND position >= ? AND position < ? ORDER BY id",
        (transcript, positions.start, positions.stop),
    )
    threads: dict[int, list[Note]] = {}
    for position, number, text, by, at in rows:
        threads.setdefault(position, []).append(Note(id=number, text=text, by=by, at=at))
    return threads


def of_sentence(db: Connection, transcript: int, position: int) -> dict[int, Note]:
    thread = among(db, transcript, range(position, position + 1)).get(position, [])
    return {note.id: note for note in thread}


def add(db: Connection, transcript: int, position: int, text: str, by: str | None) -> Note:
    cursor = db.execute(
        "INSERT INTO notes VALUES (NULL, ?, ?, ?, ?, ?)",
        (transcript, position, text, by, at := now()),
    )
    return Note(id=cursor.lastrowid or 0, text=text, by=by, at=at)


def restore(db: Connection, transcript: int, position: int, note: Note) -> None:
    db.execute(
        "INSERT INTO notes VALUES (?, ?, ?, ?, ?, ?)",
        (note.id, transcript, position, note.text, note.by, note.at),
    )


def remove(db: Connection, note: Note) -> None:
    db.execute("DELETE FROM notes WHERE id = ?", (note.id,))
