"""The tables of people and of what they did, as steps of a migration."""

import json
from sqlite3 import Connection

SQL = """
CREATE TABLE people (
    name TEXT PRIMARY KEY, secret_hash TEXT UNIQUE, added TEXT NOT NULL, revoked TEXT
);
CREATE TABLE sessions (
    cookie_hash TEXT PRIMARY KEY, person TEXT REFERENCES people, expires TEXT NOT NULL
);
ALTER TABLE decisions ADD COLUMN assigned TEXT;
ALTER TABLE decisions ADD COLUMN person TEXT;
CREATE TABLE notes (
    id INTEGER PRIMARY KEY AUTOINCREMENT, transcript INTEGER NOT NULL REFERENCES transcripts,
    position INTEGER NOT NULL, text TEXT NOT NULL, person TEXT, at TEXT NOT NULL
);
CREATE INDEX notes_by_sentence ON notes (transcript, position);
CREATE TABLE log (
    id INTEGER PRIMARY KEY AUTOINCREMENT, transcript INTEGER NOT NULL REFERENCES transcripts,
    position INTEGER, kind TEXT NOT NULL, subject TEXT, "before" TEXT NOT NULL,
    "after" TEXT NOT NULL, kept TEXT NOT NULL DEFAULT '{}', person TEXT, at TEXT NOT NULL,
    undoes INTEGER REFERENCES log, request TEXT
);
CREATE INDEX log_by_sentence ON log (transcript, position);
CREATE INDEX log_by_undone ON log (undoes) WHERE undoes IS NOT NULL;
CREATE INDEX log_by_request ON log (request) WHERE request IS NOT NULL;
-- An entry moves with its sentence and goes with its transcript. Nothing else changes it.
CREATE TRIGGER log_is_append_only
    BEFORE UPDATE OF id, transcript, kind, subject, "before", "after", kept, person, at, undoes
    ON log BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END;
-- In the transaction of whichever program changes the sources. Not REPLACE, which the conflict
-- clause of the statement that set the trigger off would override.
CREATE TRIGGER library_changed AFTER UPDATE ON revision BEGIN
    DELETE FROM events WHERE (transcript, position, kind) = (0, -1, 'library');
    INSERT INTO events (transcript, position, kind) VALUES (0, -1, 'library');
END;
"""

_UNDECIDED = {"status": None, "promoted": False, "note": "", "rating": "", "url": ""}
_UNCORRECTED = {"rejected": False, "stance": None}


def start_the_log(db: Connection) -> None:
    """Each decision and correction of version 4 is an entry by nobody, at its last change."""
    entries = []
    for table, kind, blank in (
        ("decisions", "decision", _UNDECIDED),
        ("corrections", "correction", _UNCORRECTED),
    ):
        for row in db.execute(f"SELECT * FROM {table}"):
            after = {
                name: True if nothing is False else row[name]
                for name, nothing in blank.items()
                if row[name]
            }
            before = {name: blank[name] for name in after}
            of_match = kind == "correction"
            kept = {"key": row["key"], "kind": row["kind"]} if of_match else {}
            place = row["changed"], row["transcript"], row["position"]
            subject = row["text"] if of_match else None
            entries.append((*place, kind, subject, *map(json.dumps, (before, after, kept))))
    db.executemany(
        'INSERT INTO log (at, transcript, position, kind, subject, "before", "after", kept) '
        "VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        sorted(entries, key=lambda entry: str(entry[0])),
    )
