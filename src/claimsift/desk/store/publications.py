"""The claims that the desk has rated and published, as fact-checks."""

import re
from sqlite3 import Connection
from urllib.parse import urlsplit

from claimsift.desk.addresses import is_web_address
from claimsift.records.evidence import FactCheck

_ID = re.compile(r"desk/(\d+)/(\d+)")
_PUBLISHED = """SELECT transcript, position, sentences.id, coalesce(reworded, text) AS claim,
    speaker, language, trim(rating) AS rating, trim(url) AS url,
    coalesce(day, substr(changed, 1, 10)) AS day
FROM decisions CROSS JOIN sentences USING (transcript, position)
    LEFT JOIN publications USING (transcript, position)
WHERE trim(rating) != '' AND url != '' AND status IS NOT 'dismissed'
ORDER BY transcript, sentences.id"""


def id_of(transcript: int, sentence: int) -> str:
    return f"desk/{transcript}/{sentence}"


def origin_of(check: FactCheck) -> tuple[int, int] | None:
    """The transcript, and the id of the sentence, that one of the desk's own checks is about."""
    found = _ID.fullmatch(check.id or "")
    return (int(found[1]), int(found[2])) if found else None


def published(db: Connection) -> dict[tuple[int, int], FactCheck]:
    """By transcript and position."""
    return {
        (row["transcript"], row["position"]): FactCheck(
            **{name: row[name] for name in ("claim", "rating", "url", "speaker", "language")},
            id=id_of(row["transcript"], row["id"]),
            date=row["day"],
            publisher=(urlsplit(row["url"]).hostname or "").removeprefix("www."),
        )
        for row in db.execute(_PUBLISHED)
        if is_web_address(row["url"])
    }


def keep_days(db: Connection) -> None:
    """So that a later change to a decision does not move the day on which it was published."""
    days = [(*place, check.date) for place, check in published(db).items()]
    db.execute("DELETE FROM publications")
    db.executemany("INSERT INTO publications VALUES (?, ?, ?)", days)
