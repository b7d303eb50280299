"""The tables from which a live transcript goes on after a restart."""

SQL = """
CREATE TABLE live_steps (
    id INTEGER PRIMARY KEY, transcript INTEGER NOT NULL, feed TEXT NOT NULL, kind TEXT NOT NULL,
    text TEXT NOT NULL DEFAULT '', speaker TEXT, start REAL, "end" REAL,
    final INTEGER NOT NULL DEFAULT 0, key TEXT, completed TEXT NOT NULL DEFAULT '[]',
    taken TEXT NOT NULL
);
CREATE INDEX live_steps_in_order ON live_steps (transcript, feed, id);
CREATE UNIQUE INDEX live_steps_by_key ON live_steps (transcript, key) WHERE key IS NOT NULL;
CREATE TABLE live_origins (
    transcript INTEGER PRIMARY KEY, path TEXT NOT NULL, title TEXT
);
CREATE TRIGGER live_transcript_deleted AFTER DELETE ON transcripts BEGIN
    DELETE FROM live_steps WHERE transcript = old.id;
    DELETE FROM live_origins WHERE transcript = old.id;
END;
INSERT INTO live_steps (transcript, feed, kind, text, speaker, start, taken)
SELECT id, 'pieces', 'text', iif(unfinished = '', '', unfinished || char(10)), unfinished_speaker,
    unfinished_start, strftime('%Y-%m-%dT%H:%M:%S+00:00')
FROM transcripts WHERE live;
"""
