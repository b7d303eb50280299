"""What is followed, and the lists, pages and files that each leads to."""

FOLLOWED = """
CREATE TABLE followed (
    id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL UNIQUE, kind TEXT, title TEXT,
    settings TEXT NOT NULL, added TEXT NOT NULL, checked TEXT, succeeded TEXT, error TEXT,
    problems TEXT NOT NULL DEFAULT '[]', not_before TEXT
);
CREATE TABLE followed_items (
    followed INTEGER NOT NULL REFERENCES followed, key TEXT NOT NULL, address TEXT NOT NULL,
    parent TEXT NOT NULL, is_list INTEGER NOT NULL, stamp TEXT, name TEXT, url TEXT, title TEXT,
    date TEXT, published TEXT, body TEXT, is_recording INTEGER NOT NULL,
    standing TEXT NOT NULL DEFAULT 'listed', due INTEGER NOT NULL DEFAULT 1,
    failures INTEGER NOT NULL DEFAULT 0, own INTEGER NOT NULL DEFAULT 0, taken TEXT, tried TEXT,
    etag TEXT, modified TEXT, size INTEGER, ends_line INTEGER,
    PRIMARY KEY (followed, key)
);
CREATE INDEX followed_items_by_parent ON followed_items (followed, parent);
CREATE INDEX followed_items_by_address ON followed_items (address);
"""
