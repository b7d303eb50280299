"""Decisions as the examples that `claimsift train` reads."""

from sqlite3 import Connection
from typing import Any

from claimsift.claims.labels import as_row
from claimsift.newsroom.store import CLAIM, WITH_SENTENCE, readings

_OF_TRANSCRIPT = "its.transcript = coalesce(?, its.transcript)"


def of_worthiness(db: Connection, transcript: int | None) -> list[dict[str, Any]]:
    """A note alone says neither yes nor no, and nor does a rating of other words."""
    rows = db.execute(
        f"""SELECT text, status IS NOT 'dismissed' AS label
        FROM decisions AS its JOIN sentences ON {WITH_SENTENCE}
        WHERE {_OF_TRANSCRIPT} AND (
            coalesce(status, assigned) IS NOT NULL OR promoted OR rated_words = {CLAIM}
        )
        ORDER BY its.transcript, position""",
        (transcript,),
    )
    return list(map(dict, rows))


def of_stance(db: Connection, transcript: int | None) -> list[dict[str, Any]]:
    """A match that was rejected has no bearing on the claim, which is what neutral means."""
    rows = db.execute(
        f"""SELECT words AS claim, its.text AS perspective,
            iif(rejected, 'neutral', stance) AS stance
        FROM corrections AS its JOIN sentences ON {WITH_SENTENCE}
        WHERE {_OF_TRANSCRIPT} AND words = {CLAIM} ORDER BY its.transcript, position, key""",
        (transcript,),
    )
    return list(map(dict, rows))


def of_reading(db: Connection, transcript: int | None) -> str:
    """Return a label file."""
    return "".join(as_row(*each) or "" for each in readings.every(db, transcript).values())
