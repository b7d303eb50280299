"""A desk's sources and earlier fact-checks in one SQLite file, and search over them."""
