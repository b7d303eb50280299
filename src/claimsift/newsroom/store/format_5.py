"""From desk format 5, which kept rows by position and did not say which words were rated."""

import json
from collections import defaultdict
from sqlite3 import Connection
from typing import Any

from claimsift.library.format_6 import hide_in
from claimsift.newsroom.addresses import is_web_address

_TABLES = ("decisions", "corrections", "findings", "choices", "notes", "pins", "publications")
_ID = "(SELECT id FROM sentences WHERE (transcript, position) = ({0}.transcript, {0}.sentence))"

# Ids pass through negative numbers, since SQLite checks a key after each row.
SQL = (
    "".join(
        f"""
    ALTER TABLE {table} RENAME COLUMN position TO sentence;
    DELETE FROM {table} WHERE {_ID.format(table)} IS NULL;
    UPDATE {table} SET sentence = -1 - {_ID.format(table)};
    UPDATE {table} SET sentence = -1 - sentence;"""
        for table in _TABLES
    )
    + f"""
ALTER TABLE log RENAME COLUMN position TO sentence;
UPDATE log SET sentence = {_ID.format("log")};
ALTER TABLE events RENAME COLUMN position TO sentence;
DELETE FROM events WHERE sentence >= 0;
ALTER TABLE decisions ADD COLUMN rated_words TEXT;
ALTER TABLE corrections ADD COLUMN words TEXT NOT NULL DEFAULT '';
ALTER TABLE transcripts ADD COLUMN recordings INTEGER NOT NULL DEFAULT 0;
"""
)

Entry = dict[str, Any]


def recover_words(db: Connection) -> None:
    """Work out from the log which words each rating and correction was given for."""
    (trigger,) = db.execute(
        "SELECT sql FROM sqlite_schema WHERE name = 'log_is_append_only'"
    ).fetchone()
    db.execute("DROP TRIGGER log_is_append_only")
    for (transcript,) in db.execute("SELECT DISTINCT transcript FROM log").fetchall():
        _recover(db, transcript)
    db.execute(trigger)
    claim = """(SELECT coalesce(reworded, text) FROM sentences
        WHERE (transcript, id) = (its.transcript, its.sentence))"""
    db.execute(
        f"UPDATE decisions AS its SET rated_words = iif(trim(rating) = '', NULL, "
        f"coalesce(rated_words, {claim}))"
    )
    db.execute(f"UPDATE corrections AS its SET words = {claim} WHERE words = ''")


def list_published(db: Connection) -> None:
    """Format 5 listed a check only once a running desk had put it in the library."""
    rows = db.execute(
        "SELECT transcript, sentence, coalesce(day, substr(changed, 1, 10)), trim(url) "
        "FROM decisions LEFT JOIN publications USING (transcript, sentence) "
        "WHERE trim(rating) != '' AND status IS NOT 'dismissed'"
    ).fetchall()
    db.execute("DELETE FROM publications")
    db.executemany(
        "INSERT INTO publications VALUES (?, ?, ?)",
        [row[:3] for row in rows if is_web_address(row[3])],
    )


def hide_secrets(db: Connection) -> None:
    hide_in(db, "arrivals", "source", "url")
    hide_in(db, "transcripts", "name")
    hide_in(db, "pins", "pin")


def _recover(db: Connection, transcript: int) -> None:
    entries = [
        dict(row) | {name: json.loads(row[name]) for name in ("before", "after", "kept")}
        for row in db.execute("SELECT * FROM log WHERE transcript = ? ORDER BY id", (transcript,))
    ]
    edits = [each for each in entries if "inverse" in each["kept"]]
    by_id = {each["id"]: each for each in entries}
    ratings: dict[int, list[Entry]] = defaultdict(list)
    corrected: dict[tuple[int, str], str] = {}
    for entry in entries:
        sentence, kept, before, after = (entry[n] for n in ("sentence", "kept", "before", "after"))
        if entry["kind"] == "correction":
            match, words = (sentence, kept["key"]), _words_for(db, entry, edits, by_id)
            kept["words"], corrected[match] = [corrected.get(match, words), words], words
            _set(db, entry, "corrections", words=words, key=kept["key"])
        if entry["kind"] == "decision" and "status" in after:
            _set(db, entry, "decisions", person=entry["person"], status=after["status"])
        if entry["kind"] == "decision" and "rating" in after:
            entry["words"] = words = _words_for(db, entry, edits, by_id)
            earlier = _rated(ratings[sentence], before["rating"], words)
            kept["words"] = [earlier, _rated([], after["rating"], words)]
            ratings[sentence].append(entry)
            _set(db, entry, "decisions", rated_words=words, rating=after["rating"])
        if kept.get("joined"):
            kept["joined"] = _join_of(entry, ratings[sentence])
        stored = json.dumps(kept, ensure_ascii=False)
        db.execute("UPDATE log SET kept = ? WHERE id = ?", (stored, entry["id"]))


def _set(db: Connection, entry: Entry, table: str, **columns: object) -> None:
    """Set the first column in the row of the entry's sentence, if that has the second."""
    column, condition = columns
    db.execute(
        f"UPDATE {table} SET {column} = ? WHERE ({condition}, transcript, sentence) = (?, ?, ?)",
        (*columns.values(), entry["transcript"], entry["sentence"]),
    )


def _words_for(db: Connection, entry: Entry, edits: list[Entry], by_id: dict[int, Entry]) -> str:
    """An undo brings back what was said before, with the words that it was said about."""
    undone = by_id.get(entry["undoes"])
    return (undone and undone["kept"]["words"][0]) or _words_at(db, entry, edits)


def _words_at(db: Connection, entry: Entry, edits: list[Entry]) -> str:
    """Return the claim as it read at an entry, by taking back every later edit."""
    sentence = entry["sentence"]
    row = db.execute(
        "SELECT text, reworded FROM sentences WHERE (transcript, id) = (?, ?)",
        (entry["transcript"], sentence),
    ).fetchone()
    state = {"text": "", "reworded": None} | dict(row or {})
    for kept in (edit["kept"] for edit in reversed(edits) if edit["id"] > entry["id"]):
        if kept["joined"] and entry["id"] in kept["joined"]["decisions"]["log"]:
            sentence = next(number for number, columns in kept["edit"] if columns is None)
        state |= dict(kept["inverse"]).get(sentence) or {}
    return str(state["reworded"] or state["text"])


def _rated(entries: list[Entry], rating: str, otherwise: str) -> str | None:
    """Return the words for which the last of these entries to give this rating gave it."""
    given = [each["words"] for each in entries if each["after"]["rating"] == rating]
    return str([otherwise, *given][-1]) if rating.strip() else None


def _join_of(entry: Entry, ratings: list[Entry]) -> dict[str, Any]:
    """Return what undoing a join needs, in the form that `joining.part` takes."""
    old, inverse = entry["kept"]["joined"], dict(entry["kept"]["inverse"])
    work = old["decisions"]
    other = next(number for number, columns in entry["kept"]["edit"] if columns is None)
    into = next(
        number for number, columns in inverse.items() if number != other and "text" in columns
    )
    claims = {
        number: inverse[number].get("reworded") or inverse[number]["text"]
        for number in (into, other)
    }
    states = {}
    for side, sentence in (("own", into), ("others", other)):
        its = [each for each in ratings if (each["id"] in work["log"]) == (sentence == other)]
        words = _rated(its, work[side]["rating"], claims[sentence])
        states[side] = work[side] | {"rated_words": words, "person": entry["person"]}
    words = _rated(ratings, work["joined"]["rating"], claims[into])
    moved = {"notes": work["notes"], "log": work["log"], "corrections": work["keys"]}
    left = [
        row | {"words": claims[other]}
        for row in work["corrections"]
        if row["key"] not in work["keys"]
    ]
    dropped = {"notes": [], "log": [], "corrections": left}
    for table, column in (
        ("pins", "key"),
        ("choices", "transcript"),
        ("publications", "transcript"),
    ):
        moved[table], dropped[table] = [row[column] for row in old[table][0]], old[table][1]
    for row in (row for rows in dropped.values() for row in rows):
        del row["position"]
        row["sentence"] = other
    return states | {
        "joined": work["joined"] | {"rated_words": words},
        "moved": moved,
        "dropped": dropped,
    }
