"""The library's tables, as the steps that lead to them.

Kept: `sources`, `source_sentences`, `fact_checks`, `measures`, `series` and `subjects`.
Derived: `passages`, the `_terms`, `_postings`, `_sizes` and `_vectors` of passages and fact-checks,
and `measures_vectors`.
"""

from claimsift.library import format_2, format_5, format_6
from claimsift.library.followed_schema import FOLLOWED
from claimsift.library.migrations import Migration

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

_REVISIONS = """
CREATE TABLE revision (number INTEGER NOT NULL);
INSERT INTO revision VALUES (1);
CREATE TRIGGER source_added AFTER INSERT ON sources
    BEGIN UPDATE revision SET number = number + 1; END;
CREATE TRIGGER source_removed AFTER DELETE ON sources
    BEGIN UPDATE revision SET number = number + 1; END;
"""

_KEPT_AND_DERIVED = """
ALTER TABLE sources RENAME COLUMN path TO address;
ALTER TABLE sources ADD COLUMN reader INTEGER NOT NULL DEFAULT 1;
CREATE INDEX sources_by_digest ON sources (digest);
CREATE TRIGGER source_changed AFTER UPDATE ON sources
    BEGIN UPDATE revision SET number = number + 1; END;
CREATE TABLE source_sentences (
    source INTEGER NOT NULL REFERENCES sources, position INTEGER NOT NULL, text TEXT NOT NULL,
    speaker TEXT, start REAL, "end" REAL, language TEXT NOT NULL, paragraph INTEGER NOT NULL,
    page INTEGER, PRIMARY KEY (source, position)
);
CREATE TABLE derived (name TEXT PRIMARY KEY, fingerprint TEXT NOT NULL);
CREATE TABLE pending (name TEXT, number INTEGER, PRIMARY KEY (name, number)) WITHOUT ROWID;
"""

# A series' points are a JSON list of [period, value, cell].
_STATISTICS = """
ALTER TABLE sources ADD COLUMN series INTEGER NOT NULL DEFAULT 0;
ALTER TABLE sources ADD COLUMN given_title TEXT;
ALTER TABLE sources ADD COLUMN given_place TEXT;
CREATE TABLE measures (
    id INTEGER PRIMARY KEY, source INTEGER NOT NULL REFERENCES sources,
    title TEXT NOT NULL, name TEXT NOT NULL, unit TEXT NOT NULL, scale REAL
);
CREATE INDEX measures_by_source ON measures (source);
CREATE TABLE series (
    measure INTEGER NOT NULL REFERENCES measures, key TEXT NOT NULL, place TEXT,
    place_key TEXT NOT NULL, frequency TEXT NOT NULL, first TEXT NOT NULL, last TEXT NOT NULL,
    points TEXT NOT NULL
);
CREATE INDEX series_by_measure ON series (measure, place_key, place, frequency, first, last);
CREATE INDEX series_by_key ON series (key);
"""

_ADDRESSES = """
ALTER TABLE sources ADD COLUMN url TEXT;
ALTER TABLE sources ADD COLUMN fetched TEXT;
"""

# `projected` is a JSON list of periods, and `correction` a MeasureCorrection as a JSON object.
_KINDS_OF_MEASURES = """
ALTER TABLE measures ADD COLUMN kind TEXT;
ALTER TABLE measures ADD COLUMN correction TEXT;
ALTER TABLE series ADD COLUMN projected TEXT NOT NULL DEFAULT '[]';
"""

_VECTORS_OF_MEASURES = """
CREATE TABLE measures_vectors (number INTEGER PRIMARY KEY, vector BLOB NOT NULL);
"""

# `words` is a JSON list.
_SUBJECTS = "CREATE TABLE subjects (name TEXT NOT NULL, words TEXT NOT NULL);"

_POSTINGS = "".join(
    f"""
DROP TABLE {table}_counts;
DROP TABLE {table}_terms;
DELETE FROM derived WHERE name = '{table}_terms';
CREATE TABLE {table}_terms (number INTEGER PRIMARY KEY, head TEXT NOT NULL, body TEXT NOT NULL);
CREATE TABLE {table}_postings (
    block INTEGER, term TEXT, postings BLOB NOT NULL, PRIMARY KEY (block, term)
) WITHOUT ROWID;
CREATE TABLE {table}_sizes (block INTEGER PRIMARY KEY, sizes BLOB NOT NULL);
"""
    for table in ("passages", "fact_checks")
)

# A change is recorded under the next revision, which the same transaction or rebuild then starts.
# A source is written with REPLACE, so the triggers BEFORE INSERT still see its old row.
_NOTE = """UPDATE revision SET fact_checks = number + 1 WHERE fact_checks <= number;
    REPLACE INTO fact_check_changes SELECT {}.number, revision.number + 1 FROM revision"""
_EVIDENCE_CHANGES = "BEGIN UPDATE revision SET evidence = number + 1; END"
_CHANGES = f"""
ALTER TABLE revision ADD COLUMN fact_checks INTEGER NOT NULL DEFAULT 0;
ALTER TABLE revision ADD COLUMN evidence INTEGER NOT NULL DEFAULT 0;
CREATE INDEX fact_checks_by_origin ON fact_checks (date, language, speaker);
CREATE TABLE fact_check_changes (number INTEGER PRIMARY KEY, revision INTEGER NOT NULL);
CREATE INDEX fact_check_changes_by_revision ON fact_check_changes (revision);
CREATE TRIGGER check_indexed AFTER INSERT ON fact_checks_terms BEGIN {_NOTE.format("new")}; END;
CREATE TRIGGER check_embedded AFTER INSERT ON fact_checks_vectors BEGIN {_NOTE.format("new")}; END;
CREATE TRIGGER check_removed AFTER DELETE ON fact_checks BEGIN {_NOTE.format("old")}; END;
CREATE TRIGGER checks_renamed BEFORE INSERT ON sources
    WHEN new.name != (SELECT name FROM sources WHERE address = new.address)
    BEGIN {_NOTE.format("its")}, fact_checks AS its WHERE source = new.id; END;
CREATE TRIGGER evidence_added BEFORE INSERT ON sources
    WHEN NOT new.fact_checks OR (SELECT NOT fact_checks FROM sources WHERE address = new.address)
    {_EVIDENCE_CHANGES};
CREATE TRIGGER evidence_changed BEFORE UPDATE ON sources {_EVIDENCE_CHANGES};
CREATE TRIGGER evidence_removed BEFORE DELETE ON sources
    WHEN NOT old.fact_checks {_EVIDENCE_CHANGES};
"""

MIGRATIONS: list[Migration] = [
    [_FIRST_SCHEMA],
    [_REVISIONS],
    [_KEPT_AND_DERIVED, format_2.recover_sentences, format_2.record_fingerprints],
    [_STATISTICS],
    [_ADDRESSES, FOLLOWED],
    [_KINDS_OF_MEASURES, format_5.tell_kinds, format_5.FETCH_TABLES_AGAIN],
    [format_6.SQL, format_6.hide_secrets],
    [_VECTORS_OF_MEASURES],
    [_SUBJECTS],
    [_POSTINGS, _CHANGES],
]
"""Entry N takes a file from version N to N + 1. Append only: released entries never change."""
