"""What has changed in a library, by revision. The schema's triggers keep this record."""

from sqlite3 import Connection
from typing import NamedTuple


class Revisions(NamedTuple):
    latest: int
    fact_checks: int
    """The last one that added, changed or removed a fact-check."""
    evidence: int
    """The last one that changed anything else, such as a passage or a series."""


def revisions_of(connection: Connection) -> Revisions:
    last = "SELECT coalesce(max(revision), 0) FROM fact_check_changes WHERE revision <= it.number"
    row = connection.execute(f"SELECT number, ({last}), evidence FROM revision AS it").fetchone()
    return Revisions(*row)


def changed_since(connection: Connection, revision: int, most: int) -> list[int] | None:
    """Return the numbers of the fact-checks that came, went or changed. None if there are more."""
    query = "SELECT number FROM fact_check_changes WHERE revision > ? LIMIT ?"
    numbers = [number for (number,) in connection.execute(query, (revision, most + 1))]
    return numbers if len(numbers) <= most else None
