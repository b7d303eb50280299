"""The tables for corrected transcripts, pins, published checks and the search of what was said."""

# A row of `said` has the transcript's number in the high bits of its rowid, the sentence's below.
SQL = """
ALTER TABLE transcripts ADD COLUMN edition INTEGER NOT NULL DEFAULT 0;
ALTER TABLE transcripts ADD COLUMN next_id INTEGER NOT NULL DEFAULT 0;
ALTER TABLE transcripts ADD COLUMN indexed_by TEXT;
ALTER TABLE sentences ADD COLUMN id INTEGER NOT NULL DEFAULT 0;
ALTER TABLE sentences ADD COLUMN as_read TEXT;
ALTER TABLE sentences ADD COLUMN reworded TEXT;
UPDATE transcripts SET next_id = sentences;
UPDATE sentences SET id = position;
CREATE INDEX sentences_by_id ON sentences (transcript, id);
CREATE TABLE speaker_names (
    transcript INTEGER NOT NULL REFERENCES transcripts, heard TEXT NOT NULL, name TEXT NOT NULL,
    PRIMARY KEY (transcript, heard)
);
CREATE TABLE pins (
    transcript INTEGER NOT NULL REFERENCES transcripts, position INTEGER NOT NULL,
    key TEXT NOT NULL, identity TEXT NOT NULL, pin TEXT NOT NULL, address TEXT, number INTEGER,
    PRIMARY KEY (transcript, position, key), UNIQUE (transcript, position, identity)
);
CREATE TABLE publications (
    transcript INTEGER NOT NULL REFERENCES transcripts, position INTEGER NOT NULL,
    day TEXT NOT NULL, PRIMARY KEY (transcript, position)
);
CREATE VIRTUAL TABLE said USING fts5(words, tokenize = "ascii tokenchars '.'");
"""
