"""Reading sentences across transcripts, each with who said it, when, and where it came from."""

from collections.abc import Iterable
from dataclasses import replace
from sqlite3 import Connection, Row
from typing import NamedTuple

from claimsift.checking.context import ITS_PLACE, REACH, in_context
from claimsift.checking.nearness import NAMED_FROM
from claimsift.checking.selection import LOWEST_SCORE
from claimsift.claims.policies import points_back
from claimsift.monitoring.scope import Scope
from claimsift.newsroom.records import SentenceKey
from claimsift.newsroom.store import standings, transcripts
from claimsift.records.claims import Standing
from claimsift.records.digests import Saying

_TRANSCRIPTS = "transcripts t LEFT JOIN arrivals a ON a.transcript_id = t.id"
_SOURCE = "coalesce(a.source, t.name)"
_DAY = "coalesce(s.date, t.date, date(t.added, 'localtime')) BETWEEN :since AND :until"
_DECIDED = "decisions d ON (d.transcript, d.sentence) = (s.transcript, s.id)"

# An item that changed after people worked on it has two transcripts. Each sentence counts once:
# in the older one if it has a decision there, and otherwise in the newer.
_SAYINGS = f"""
SELECT s.text, s.reworded, s.language, s.speaker, coalesce(s.date, t.date) AS date, t.added,
    t.place, t.id AS transcript, s.position AS "index", s.id, s.start,
    coalesce(t.title, t.name) AS title, {_SOURCE} AS source, a.url, s.score, d.status, standing
FROM {_TRANSCRIPTS} CROSS JOIN sentences s ON s.transcript = t.id LEFT JOIN {_DECIDED}
    LEFT JOIN standings p ON (p.transcript, p.sentence) = (s.transcript, s.id)"""
_ONCE = """
iif(a.newer IN (SELECT id FROM transcripts), d.sentence IS NOT NULL, d.sentence IS NOT NULL OR
    t.id NOT IN (SELECT newer FROM arrivals WHERE newer IS NOT NULL) OR (t.id, s.text) NOT IN (
        SELECT o.newer, coalesce(was.as_read, was.text) FROM arrivals o
        CROSS JOIN decisions ON decisions.transcript = o.transcript_id
        CROSS JOIN sentences was
            ON (was.transcript, was.id) = (decisions.transcript, decisions.sentence)
        WHERE o.newer IS NOT NULL
))"""


class Covered(NamedTuple):
    id: int
    source: str
    title: str | None
    sentences: int
    followed: bool


def covered(db: Connection, scope: Scope) -> list[Covered]:
    """The period's transcripts, newest first. A table's rows may each have their own day."""
    rows = db.execute(
        f"SELECT t.id, {_SOURCE}, coalesce(t.title, t.name), t.sentences, "
        f"a.address IS NOT NULL FROM {_TRANSCRIPTS} "
        "LEFT JOIN arrivals n ON n.transcript_id = a.newer "
        "WHERE (t.live OR coalesce(n.arrived, a.arrived, t.added) >= :fresh) AND EXISTS ("
        f"SELECT 1 FROM sentences s WHERE s.transcript = t.id AND {_DAY}) ORDER BY t.id DESC",
        scope.period,
    )
    return [Covered(*row) for row in rows]


def speakers(db: Connection) -> list[str]:
    return [name for (name,) in db.execute("SELECT DISTINCT speaker FROM sentences") if name]


def of_transcript(
    db: Connection, transcript: int, scope: Scope, also: Iterable[int] = ()
) -> list[Saying]:
    """What could be a claim, and the sentences with these ids whatever their scores."""
    listed = ", ".join(map(str, also))
    rows = db.execute(
        f"{_SAYINGS} WHERE t.id = :transcript AND {_DAY} AND {_ONCE} AND (s.score >= :least "
        "OR p.lift >= :named OR d.sentence IS NOT NULL OR s.reworded IS NOT NULL "
        f"OR s.id IN ({listed})) ORDER BY s.position",
        {"transcript": transcript, "least": LOWEST_SCORE, "named": NAMED_FROM, **scope.period},
    )
    return list(map(_saying, rows))


def at(db: Connection, keys: Iterable[SentenceKey], once: bool = True) -> list[Saying]:
    query = f"{_SAYINGS} WHERE (t.id, s.id) = (?, ?) AND {_ONCE if once else 1}"
    return [_saying(row) for key in keys for row in db.execute(query, key)]


def _saying(row: Row) -> Saying:
    columns = dict(row)
    standing = standings.parsed(columns.pop("standing")) or Standing()
    return Saying(**columns, lift=standing.lift, raised_by=standing.raised_by)


def with_context(db: Connection, saying: Saying) -> Saying:
    """Its other half, or the sentence before if it cannot be understood without."""
    if saying.transcript is None or saying.index is None or saying.reworded:
        return saying
    first = max(saying.index - REACH, 0)
    part = transcripts.document(db, saying.transcript, range(first, saying.index + REACH))
    claim = in_context(part.sentences[saying.index - first], part)
    if claim.halves[1:]:
        return replace(saying, context=claim.text)
    if claim.before and points_back(claim.text):
        return replace(saying, context=f"{claim.before[-1]} {ITS_PLACE}")
    return saying


def in_order(sayings: Iterable[Saying]) -> list[Saying]:
    """The earliest first, and those with no day last."""
    return sorted(
        sayings, key=lambda each: (each.day or "9", each.transcript or 0, each.index or 0)
    )
