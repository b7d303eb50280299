"""The series and periods that people chose for claims."""

from sqlite3 import Connection

from claimsift.desk.store import findings, now
from claimsift.records.statistics import Choice


def of_sentence(db: Connection, transcript: int, position: int) -> Choice | None:
    row = db.execute(
        "SELECT series, period, start FROM choices WHERE (transcript, position) = (?, ?)",
        (transcript, position),
    ).fetchone()
    return Choice(**row) if row else None


def save(db: Connection, transcript: int, position: int, choice: Choice | None) -> None:
    """None takes it back."""
    place = transcript, position
    db.execute("DELETE FROM choices WHERE (transcript, position) = (?, ?)", place)
    if choice:
        chosen = choice.series, choice.period, choice.start
        db.execute("INSERT INTO choices VALUES (?, ?, ?, ?, ?, ?)", (*place, *chosen, now()))
    findings.outdate(db, *place)
