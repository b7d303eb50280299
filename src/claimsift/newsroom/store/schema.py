"""The desk's tables, as the steps that lead to them. They have a version of their own."""

import hashlib
from sqlite3 import Connection

from claimsift.errors import InputError
from claimsift.library import migrations
from claimsift.library.migrations import Migration
from claimsift.library.storage import Storage
from claimsift.messages import Message
from claimsift.newsroom.store import (
    format_5,
    live_tables,
    monitoring_tables,
    newsroom_tables,
    team_tables,
)

_FIRST_SCHEMA = """
CREATE TABLE transcripts (
    id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, title TEXT, language TEXT NOT NULL,
    added TEXT NOT NULL, warnings TEXT NOT NULL, recording TEXT,
    sentences INTEGER NOT NULL DEFAULT 0, claims INTEGER NOT NULL DEFAULT 0, live INTEGER NOT NULL,
    unfinished TEXT NOT NULL DEFAULT '', unfinished_speaker TEXT, unfinished_start REAL
);
CREATE TABLE sentences (
    transcript INTEGER NOT NULL REFERENCES transcripts, position INTEGER NOT NULL,
    text TEXT NOT NULL, speaker TEXT, start REAL, "end" REAL, language TEXT NOT NULL,
    paragraph INTEGER NOT NULL, page INTEGER, "offset" INTEGER, line TEXT, score REAL NOT NULL,
    PRIMARY KEY (transcript, position)
);
CREATE TABLE decisions (
    transcript INTEGER NOT NULL REFERENCES transcripts, position INTEGER NOT NULL,
    status TEXT, promoted INTEGER NOT NULL, note TEXT NOT NULL, rating TEXT NOT NULL,
    url TEXT NOT NULL, changed TEXT NOT NULL, PRIMARY KEY (transcript, position)
);
CREATE TABLE corrections (
    transcript INTEGER NOT NULL REFERENCES transcripts, position INTEGER NOT NULL,
    key TEXT NOT NULL, text TEXT NOT NULL, rejected INTEGER NOT NULL, stance TEXT,
    changed TEXT NOT NULL, PRIMARY KEY (transcript, position, key)
);
CREATE TABLE findings (
    transcript INTEGER NOT NULL REFERENCES transcripts, position INTEGER NOT NULL,
    basis TEXT NOT NULL, complete INTEGER NOT NULL, finding TEXT NOT NULL,
    PRIMARY KEY (transcript, position)
);
CREATE TABLE events (
    id INTEGER PRIMARY KEY AUTOINCREMENT, transcript INTEGER NOT NULL, position INTEGER NOT NULL,
    kind TEXT NOT NULL, UNIQUE (transcript, position, kind)
);
"""

# The default is the fingerprint of the ranker that shipped with version 1.
_FINGERPRINTS = """
CREATE TABLE desk_format (version INTEGER NOT NULL);
INSERT INTO desk_format VALUES (2);
ALTER TABLE transcripts ADD COLUMN scored_by TEXT DEFAULT '571ff7ebf4ed003e';
ALTER TABLE corrections ADD COLUMN kind TEXT NOT NULL DEFAULT 'fact-check';
"""


def _tell_corrections_apart(db: Connection) -> None:
    """Version 1 has the kind of a match only inside its key."""
    for number, key, text in db.execute("SELECT rowid, key, text FROM corrections").fetchall():
        if hashlib.sha256(f"passage\0{text}".encode()).hexdigest().startswith(key):
            db.execute("UPDATE corrections SET kind = 'passage' WHERE rowid = ?", (number,))


# Version 2 does not say what was a table of claims: one with neither times nor CLEF's line numbers.
_CONTEXTS = """
ALTER TABLE transcripts ADD COLUMN date TEXT;
ALTER TABLE transcripts ADD COLUMN continuous INTEGER NOT NULL DEFAULT 1;
ALTER TABLE sentences ADD COLUMN context TEXT;
ALTER TABLE sentences ADD COLUMN date TEXT;
UPDATE transcripts SET continuous = 0
WHERE (name LIKE '%.csv' OR name LIKE '%.tsv' OR name LIKE '%.xlsx' OR name LIKE '%.jsonl')
    AND NOT EXISTS (
        SELECT 1 FROM sentences WHERE transcript = id AND coalesce(start, line) IS NOT NULL
    );
"""

_STATISTICS = """
ALTER TABLE transcripts ADD COLUMN place TEXT;
CREATE TABLE choices (
    transcript INTEGER NOT NULL REFERENCES transcripts, position INTEGER NOT NULL,
    series TEXT NOT NULL, period TEXT, start TEXT, changed TEXT NOT NULL,
    PRIMARY KEY (transcript, position)
);
"""

_READINGS = """
CREATE TABLE readings (
    transcript INTEGER NOT NULL REFERENCES transcripts, sentence INTEGER NOT NULL,
    words TEXT NOT NULL, parts TEXT NOT NULL, changed TEXT NOT NULL,
    PRIMARY KEY (transcript, sentence)
);
ALTER TABLE findings RENAME COLUMN basis TO cache_key;
ALTER TABLE comparisons RENAME COLUMN basis TO cache_key;
"""

_STANDINGS = """
CREATE TABLE standings (
    transcript INTEGER NOT NULL REFERENCES transcripts, sentence INTEGER NOT NULL,
    cache_key TEXT NOT NULL, lift REAL NOT NULL, standing TEXT NOT NULL,
    PRIMARY KEY (transcript, sentence)
);
"""

_INCREMENTS = """
ALTER TABLE findings RENAME COLUMN complete TO depth;
ALTER TABLE findings ADD COLUMN searched INTEGER NOT NULL DEFAULT 0;
ALTER TABLE findings ADD COLUMN held INTEGER NOT NULL DEFAULT 0;
ALTER TABLE findings ADD COLUMN basis TEXT;
UPDATE findings SET cache_key = '';
ALTER TABLE standings ADD COLUMN held INTEGER NOT NULL DEFAULT 0;
ALTER TABLE standings ADD COLUMN nearest TEXT;
ALTER TABLE standings ADD COLUMN described TEXT NOT NULL DEFAULT '';
"""

MIGRATIONS: list[Migration] = [
    [_FIRST_SCHEMA],
    [_FINGERPRINTS, _tell_corrections_apart],
    [_CONTEXTS],
    [_STATISTICS],
    [
        team_tables.SQL,
        team_tables.start_the_log,
        newsroom_tables.SQL,
        live_tables.SQL,
        monitoring_tables.SQL,
    ],
    [format_5.SQL, format_5.recover_words, format_5.list_published, format_5.hide_secrets],
    [_READINGS],
    [_STANDINGS],
    [_INCREMENTS],
]
"""Entry N takes the tables from version N to N + 1. Append only: released entries never change."""


def version_of(db: Connection) -> int:
    """0 in a library that no desk has opened. Version 1 had no table to say so."""
    tables = {name for (name,) in db.execute("SELECT name FROM sqlite_schema")}
    if "desk_format" not in tables:
        return int("transcripts" in tables)
    version: int = db.execute("SELECT version FROM desk_format").fetchone()[0]
    return version


def migrate(storage: Storage) -> None:
    with storage.reading() as db:
        if not _missing(db, storage.name):
            return
    with storage.writing() as db:
        migrations.apply(db, _missing(db, storage.name))
        db.execute("UPDATE desk_format SET version = ?", (len(MIGRATIONS),))


def _missing(db: Connection, name: str) -> list[Migration]:
    if (version := version_of(db)) > len(MIGRATIONS):
        raise InputError(
            Message("newer_desk_format", name=name, version=version, latest=len(MIGRATIONS))
        )
    return MIGRATIONS[version:]
