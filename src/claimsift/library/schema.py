"""The tables of the library file, as the steps that lead to them."""

_FIRST_SCHEMA = """
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE sources (
    id INTEGER PRIMARY KEY, path TEXT NOT NULL UNIQUE, name TEXT NOT NULL, digest TEXT NOT NULL,
    title TEXT, date TEXT, added TEXT NOT NULL, problems TEXT NOT NULL,
    passages INTEGER NOT NULL, fact_checks INTEGER NOT NULL
);
CREATE TABLE passages (
    number INTEGER PRIMARY KEY, source INTEGER NOT NULL REFERENCES sources,
    text TEXT NOT NULL, context INTEGER NOT NULL, page INTEGER, start REAL, speaker TEXT,
    language TEXT NOT NULL, spoken INTEGER NOT NULL
);
CREATE TABLE fact_checks (
    number INTEGER PRIMARY KEY, source INTEGER NOT NULL REFERENCES sources,
    claim TEXT NOT NULL, id TEXT, title TEXT, rating TEXT, url TEXT, speaker TEXT, date TEXT,
    publisher TEXT, language TEXT NOT NULL, text TEXT
);
""" + "".join(
    f"""
CREATE INDEX {table}_by_source ON {table} (source);
CREATE TABLE {table}_vectors (number INTEGER PRIMARY KEY, vector BLOB NOT NULL);
CREATE VIRTUAL TABLE {table}_terms USING fts5(head, body, tokenize = "ascii tokenchars '.'");
CREATE VIRTUAL TABLE {table}_counts USING fts5vocab({table}_terms, row);
"""
    for table in ("passages", "fact_checks")
)

_THE_DESK = """
CREATE TABLE revision (number INTEGER NOT NULL);
INSERT INTO revision VALUES (1);
CREATE TRIGGER source_added AFTER INSERT ON sources
    BEGIN UPDATE revision SET number = number + 1; END;
CREATE TRIGGER source_removed AFTER DELETE ON sources
    BEGIN UPDATE revision SET number = number + 1; END;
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

MIGRATIONS = [_FIRST_SCHEMA, _THE_DESK]
"""Entry N takes a file from version N to N + 1. Append only: released entries never change."""
