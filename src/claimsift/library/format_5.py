"""What the tables in a library of format 4 or 5 need."""

from sqlite3 import Connection

from claimsift.reading.statistics.measure_kinds import kind_by_words
from claimsift.records.statistics import Measure

FETCH_TABLES_AGAIN = """
UPDATE followed_items SET due = 1, etag = NULL, modified = NULL
WHERE address IN (SELECT address FROM sources WHERE series > 0);
"""


def tell_kinds(connection: Connection) -> None:
    """A flow is left unknown, since only its table could say whether it is at an annual rate."""
    for number, title, name, unit in connection.execute(
        "SELECT id, title, name, unit FROM measures"
    ).fetchall():
        if (kind := kind_by_words(Measure(title=title, name=name, unit=unit))) != "flow":
            connection.execute("UPDATE measures SET kind = ? WHERE id = ?", (kind, number))
