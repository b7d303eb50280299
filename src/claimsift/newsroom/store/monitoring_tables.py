"""The tables of monitoring, as the desk's migration makes them."""

# An arrival outlives its transcript, so that what somebody deleted does not come back.
SQL = """
CREATE TABLE arrivals (
    transcript_id INTEGER PRIMARY KEY, address TEXT NOT NULL, url TEXT, source TEXT NOT NULL,
    words TEXT NOT NULL, sentences INTEGER NOT NULL, stored TEXT NOT NULL, file TEXT NOT NULL,
    arrived TEXT NOT NULL, newer INTEGER
);
CREATE INDEX arrivals_by_address ON arrivals (address);
CREATE TABLE comparisons (pair TEXT PRIMARY KEY, basis TEXT NOT NULL, close INTEGER NOT NULL)
WITHOUT ROWID;
"""
