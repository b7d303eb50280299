"""The claims that the desk has rated and published, as fact-checks."""

import re
from collections.abc import Mapping
from functools import lru_cache
from sqlite3 import Connection
from typing import Any

from claimsift.fetching.addresses import site_name
from claimsift.languages.detection import language_of
from claimsift.newsroom.addresses import is_web_address
from claimsift.newsroom.records import SentenceKey
from claimsift.newsroom.store import OF_SENTENCE, WITH_SENTENCE, claim_of, now
from claimsift.records.evidence import FactCheck

_ID = re.compile(r"desk/(\d+)/(\d+)")
_PUBLISHED = f"""SELECT its.transcript, its.sentence, rated_words, speaker, language,
    trim(rating) AS rating, trim(url) AS url, day
FROM publications AS its CROSS JOIN decisions USING (transcript, sentence)
    CROSS JOIN sentences ON {WITH_SENTENCE}
ORDER BY its.transcript, its.sentence"""
_language_of = lru_cache(maxsize=20_000)(language_of)
"""The checks are all read again after every change at the desk."""


def id_of(at: SentenceKey) -> str:
    return f"desk/{at.transcript}/{at.sentence}"


def origin_of(check: FactCheck) -> SentenceKey | None:
    """Return the sentence that one of the desk's own checks is about."""
    found = _ID.fullmatch(check.id or "")
    return SentenceKey(int(found[1]), int(found[2])) if found else None


def published(db: Connection) -> dict[SentenceKey, FactCheck]:
    """Each has the words that were rated, whatever has become of its sentence since."""
    return {
        at: FactCheck(
            **{name: row[name] for name in ("rating", "url", "speaker")},
            claim=row["rated_words"],
            language=_language_of(row["rated_words"], row["language"]),
            id=id_of(at),
            date=row["day"],
            publisher=site_name(row["url"]),
        )
        for row in db.execute(_PUBLISHED)
        for at in [SentenceKey(row["transcript"], row["sentence"])]
    }


def is_complete(decision: Mapping[str, Any]) -> bool:
    """Return whether a decision has all that publishing takes."""
    has_both = bool(decision["rating"].strip()) and is_web_address(decision["url"].strip())
    return has_both and decision["status"] != "dismissed"


def refresh(db: Connection, at: SentenceKey) -> None:
    """Publish or withdraw a sentence's check. While its rating needs review, it stays as it is."""
    decision = db.execute(f"SELECT * FROM decisions WHERE {OF_SENTENCE}", at).fetchone()
    if not (decision and is_complete(decision)):
        db.execute(f"DELETE FROM publications WHERE {OF_SENTENCE}", at)
    elif decision["rated_words"] == claim_of(db, at):
        db.execute("INSERT OR IGNORE INTO publications VALUES (?, ?, ?)", (*at, now()[:10]))
