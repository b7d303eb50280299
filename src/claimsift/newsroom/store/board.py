"""The claims of every transcript, by how far their check has come."""

from sqlite3 import Connection
from typing import Literal

from claimsift.newsroom.records import SentenceKey
from claimsift.newsroom.store.findings import IS_CURRENT

Column = Literal["to_check", "assigned", "done"]
COLUMNS: dict[Column, str] = {
    "to_check": "status = 'check' AND assigned IS NULL",
    "assigned": "assigned IS NOT NULL AND coalesce(status, 'check') = 'check'",
    "done": "status = 'done'",
}
_WHOSE = "coalesce(assigned, person)"
"""A claim that was done without being assigned is theirs who marked it so."""


def column(
    db: Connection, name: Column, person: str | None, page: range
) -> tuple[int, list[SentenceKey]]:
    """How many claims it has, and a `page` of them from the one that changed last."""
    whose = "assigned" if name == "to_check" else _WHOSE
    those = f"FROM decisions WHERE {COLUMNS[name]} AND (:person IS NULL OR {whose} = :person)"
    asked = {"person": person, "top": len(page), "skip": page.start}
    (count,) = db.execute(f"SELECT count(*) {those}", asked).fetchone()
    rows = db.execute(
        f"SELECT transcript, sentence {those} ORDER BY changed DESC, rowid DESC "
        "LIMIT :top OFFSET :skip",
        asked,
    )
    return count, list(map(SentenceKey._make, rows))


def unsearched(db: Connection, models: str) -> SentenceKey | None:
    """Return the last changed of its claims that has no current finding."""
    row = db.execute(
        f"""SELECT transcript, sentence FROM decisions WHERE ({" OR ".join(COLUMNS.values())})
        AND NOT EXISTS (
            SELECT 1 FROM findings WHERE {IS_CURRENT}
            AND (transcript, sentence) = (decisions.transcript, decisions.sentence)
        ) ORDER BY changed DESC LIMIT 1""",
        {"models": models},
    ).fetchone()
    return SentenceKey(*row) if row else None


def workloads(db: Connection) -> list[tuple[str, int, int]]:
    """Each name, with how many claims are assigned to it and how many it has done."""
    rows = db.execute(
        f"""SELECT {_WHOSE} AS name, count(*) FILTER (WHERE {COLUMNS["assigned"]}) AS open,
            count(*) FILTER (WHERE {COLUMNS["done"]}) AS done
        FROM decisions WHERE name IS NOT NULL GROUP BY name HAVING open + done ORDER BY name"""
    )
    return list(map(tuple, rows))
