"""The series and periods that people chose for claims."""

from sqlite3 import Connection

from claimsift.desk.records import Entry
from claimsift.desk.store import announce, findings, log, now
from claimsift.records.statistics import Choice


def of_sentence(db: Connection, transcript: int, position: int) -> Choice | None:
    row = db.execute(
        "SELECT series, period, start FROM choices WHERE (transcript, position) = (?, ?)",
        (transcript, position),
    ).fetchone()
    return Choice(**row) if row else None


def save(
    db: Connection, act: log.Act, transcript: int, position: int, choice: Choice | None
) -> None:
    """None takes it back."""
    place = transcript, position
    if (earlier := of_sentence(db, *place)) == choice or log.repeated(db, act):
        return
    db.execute("DELETE FROM choices WHERE (transcript, position) = (?, ?)", place)
    if choice:
        chosen = choice.series, choice.period, choice.start
        db.execute("INSERT INTO choices VALUES (?, ?, ?, ?, ?, ?)", (*place, *chosen, now()))
    before, after = (vars(each) if each else {} for each in (earlier, choice))
    log.add(db, act, "series", *place, before=before, after=after)
    findings.outdate(db, *place)
    announce(db, "evidence", *place)


def undo(db: Connection, act: log.Act, entry: Entry) -> None:
    place = entry.transcript, entry.index or 0
    chosen = of_sentence(db, *place)
    log.refuse_if_overtaken(entry, vars(chosen) if chosen else {})
    save(db, act, *place, Choice(**entry.before) if entry.before else None)
