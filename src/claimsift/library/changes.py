"""What has changed in a library, by revision. The schema's triggers keep this record."""

import json
from collections.abc import Iterable
from sqlite3 import Connection, Row
from typing import NamedTuple


class Revisions(NamedTuple):
    latest: int
    fact_checks: int
    """The last one that added, changed or removed a fact-check."""
    evidence: int
    """The last one that changed anything else, such as a passage or a series."""


def revisions_of(connection: Connection) -> Revisions:
    # A rebuild records its changes as it goes, and starts their revision only when it is done.
    query = "SELECT number, min(fact_checks, number), evidence FROM revision"
    return Revisions(*connection.execute(query).fetchone())


def changed_since(connection: Connection, revision: int, most: int) -> list[int] | None:
    """Return the numbers of the fact-checks that came, went or changed. None if there are more."""
    query = "SELECT number FROM fact_check_changes WHERE revision > ? LIMIT ?"
    numbers = [number for (number,) in connection.execute(query, (revision, most + 1))]
    return numbers if len(numbers) <= most else None


def unchanged_since(connection: Connection, revision: int, numbers: Iterable[int]) -> list[Row]:
    """Return what tells apart those of these fact-checks that are still as they were."""
    return connection.execute(
        "SELECT claim, url, rating FROM fact_checks LEFT JOIN fact_check_changes USING (number) "
        "WHERE number IN (SELECT value FROM json_each(?)) AND coalesce(revision, 0) <= ?",
        (json.dumps(list(numbers)), revision),
    ).fetchall()


def dates_of_checks(connection: Connection) -> list[str | None]:
    return [day for (day,) in connection.execute("SELECT DISTINCT date FROM fact_checks")]
