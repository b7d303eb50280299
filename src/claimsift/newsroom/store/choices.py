"""The series and periods that people chose for claims."""

from sqlite3 import Connection

from claimsift.newsroom.records import Entry, SentenceKey
from claimsift.newsroom.store import OF_SENTENCE, announce, findings, log, now
from claimsift.records.statistics import Choice


def of_sentence(db: Connection, at: SentenceKey) -> Choice | None:
    row = db.execute(
        f"SELECT series, period, start FROM choices WHERE {OF_SENTENCE}", at
    ).fetchone()
    return Choice(**row) if row else None


def save(db: Connection, act: log.Act, at: SentenceKey, choice: Choice | None) -> None:
    """None takes it back."""
    if (earlier := of_sentence(db, at)) == choice or log.repeated(db, act):
        return
    db.execute(f"DELETE FROM choices WHERE {OF_SENTENCE}", at)
    if choice:
        chosen = choice.series, choice.period, choice.start
        db.execute("INSERT INTO choices VALUES (?, ?, ?, ?, ?, ?)", (*at, *chosen, now()))
    before, after = (vars(each) if each else {} for each in (earlier, choice))
    log.add(db, act, "series", *at, before=before, after=after)
    findings.outdate(db, *at)
    announce(db, "evidence", *at)


def undo(db: Connection, act: log.Act, entry: Entry) -> None:
    chosen = of_sentence(db, at := log.sentence_of(db, entry))
    log.refuse_if_overtaken(entry, vars(chosen) if chosen else {})
    save(db, act, at, Choice(**entry.before) if entry.before else None)
