"""Each sentence's lift, subject and modes. One that is out of date stays until it is replaced,
so that a list does not fall back into the order of its scores after every change of the library.

A row's lift is that of the library at revision `held`. Its subject and modes are those of the
subjects named by `described`, and are not known while that is empty.
"""

import json
from collections.abc import Sequence
from dataclasses import replace
from sqlite3 import Connection
from typing import Any, NamedTuple

from pydantic import TypeAdapter

from claimsift.library.changes import revisions_of
from claimsift.newsroom.records import DeskStanding, SentenceKey
from claimsift.newsroom.store import OF_SENTENCE, WITH_SENTENCE, Stamp, announce
from claimsift.records.claims import Standing

_STORED = TypeAdapter(DeskStanding)


class Nearest(NamedTuple):
    """What a lift rests on."""

    numbers: Sequence[int | None]
    nearness: float | None
    day: int | None
    """From which ages were counted, if the sentence has no date."""


def save_lift(
    db: Connection, at: SentenceKey, standing: Standing, nearest: Nearest | None, stamp: Stamp
) -> DeskStanding:
    new, text = _changed(db, at, lift=standing.lift, raised_by=standing.raised_by)
    db.execute(
        "INSERT INTO standings VALUES (?, ?, ?, ?, ?, ?, ?, '') ON CONFLICT DO UPDATE SET "
        "described = iif(cache_key = ?3, described, ''), "
        "cache_key = ?3, lift = ?4, standing = ?5, held = ?6, nearest = ?7",
        (*at, stamp.models, new.lift, text, stamp.revision, nearest and json.dumps(nearest)),
    )
    return new


def describe(db: Connection, at: SentenceKey, subjects: str, **fields: Any) -> None:
    """It has to have a lift already."""
    _, text = _changed(db, at, **fields)
    query = f"UPDATE standings SET standing = ?, described = ? WHERE {OF_SENTENCE}"
    db.execute(query, (text, subjects, *at))


def without_lift(db: Connection, transcript: int, models: str, least: float) -> list[int]:
    """Return the positions of the sentences from that score up that need one, the best first."""
    return _positions(db, "cache_key IS NOT ? AND score >= ?", transcript, models, least)


def undescribed(
    db: Connection, transcript: int, models: str, subjects: str, least: float
) -> list[int]:
    those = "cache_key = ? AND described != ? AND score >= ?"
    return _positions(db, those, transcript, models, subjects, least)


def behind(db: Connection, transcript: int, models: str) -> dict[int, tuple[int, Nearest]]:
    """Return by position those from before the last change of a fact-check, with their revision."""
    rows = db.execute(
        f"SELECT position, held, nearest FROM standings AS its JOIN sentences ON {WITH_SENTENCE} "
        "WHERE its.transcript = ? AND cache_key = ? AND held < ? AND nearest IS NOT NULL",
        (transcript, models, revisions_of(db).fact_checks),
    )
    return {at: (held, Nearest(*json.loads(nearest))) for at, held, nearest in rows}


def parsed(text: str | None) -> DeskStanding | None:
    return _STORED.validate_json(text) if text else None


def _positions(db: Connection, those: str, transcript: int, *values: object) -> list[int]:
    rows = db.execute(
        f"SELECT position FROM sentences LEFT JOIN standings AS its ON {WITH_SENTENCE} "
        f"WHERE sentences.transcript = ? AND {those} ORDER BY score DESC",
        (transcript, *values),
    )
    return [position for (position,) in rows]


def _changed(db: Connection, at: SentenceKey, **fields: Any) -> tuple[DeskStanding, str]:
    """Return the stored standing with these fields, and announce it if that is news."""
    row = db.execute(f"SELECT standing FROM standings WHERE {OF_SENTENCE}", at).fetchone()
    old = parsed(row and row[0])
    if (new := replace(old or DeskStanding(), **fields)) != old:
        announce(db, "standing", *at)
    return new, _STORED.dump_json(new).decode()
