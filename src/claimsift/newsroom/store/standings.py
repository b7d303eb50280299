"""Each sentence's lift, subject and modes. One that is out of date stays until it is replaced,
so that a list does not fall back into the order of its scores after every change of the library.
"""

from collections.abc import Mapping
from sqlite3 import Connection

from pydantic import TypeAdapter

from claimsift.newsroom.records import DeskStanding, SentenceKey
from claimsift.newsroom.store import OF_SENTENCE, WITH_SENTENCE, announce

_STORED = TypeAdapter(DeskStanding)


def save(db: Connection, standings: Mapping[SentenceKey, DeskStanding], cache_key: str) -> None:
    for at, standing in standings.items():
        text = _STORED.dump_json(standing).decode()
        old = db.execute(f"SELECT standing FROM standings WHERE {OF_SENTENCE}", at).fetchone()
        row = *at, cache_key, standing.lift, text
        db.execute("REPLACE INTO standings VALUES (?, ?, ?, ?, ?)", row)
        if not old or old[0] != text:
            announce(db, "standing", *at)


def outdated(db: Connection, transcript: int, cache_key: str, least: float = 0) -> list[int]:
    """Return the positions of the sentences from that score up that need one, the best first."""
    rows = db.execute(
        f"SELECT position FROM sentences LEFT JOIN standings AS its ON {WITH_SENTENCE} "
        "WHERE sentences.transcript = ? AND cache_key IS NOT ? AND score >= ? ORDER BY score DESC",
        (transcript, cache_key, least),
    )
    return [position for (position,) in rows]


def parsed(text: str | None) -> DeskStanding | None:
    return _STORED.validate_json(text) if text else None
