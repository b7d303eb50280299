"""Decisions as the examples that `claimsift train` reads."""

from sqlite3 import Connection
from typing import Any

_OF_TRANSCRIPT = "transcript = coalesce(?, transcript)"


def of_worthiness(db: Connection, transcript: int | None) -> list[dict[str, Any]]:
    """A note alone says neither yes nor no."""
    rows = db.execute(
        f"""SELECT text, status IS NOT 'dismissed' AS label
        FROM decisions JOIN sentences USING (transcript, position)
        WHERE {_OF_TRANSCRIPT} AND (
            coalesce(status, assigned) IS NOT NULL OR promoted OR trim(rating) != ''
        )
        ORDER BY transcript, position""",
        (transcript,),
    )
    return list(map(dict, rows))


def of_stance(db: Connection, transcript: int | None) -> list[dict[str, Any]]:
    """A match that was rejected has no bearing on the claim, which is what neutral means."""
    rows = db.execute(
        f"""SELECT coalesce(reworded, sentences.text) AS claim, corrections.text AS perspective,
            iif(rejected, 'neutral', stance) AS stance
        FROM corrections JOIN sentences USING (transcript, position)
        WHERE {_OF_TRANSCRIPT} ORDER BY transcript, position, key""",
        (transcript,),
    )
    return list(map(dict, rows))
