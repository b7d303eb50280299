"""The evidence that people added to claims, and whether the library still bears it out."""

import json
from dataclasses import replace
from sqlite3 import Connection
from typing import Any, NamedTuple

from pydantic import TypeAdapter

from claimsift.library.series import by_key as series_by_key
from claimsift.messages import Message
from claimsift.newsroom.records import Entry, SentenceKey
from claimsift.newsroom.refusals import Conflict, Missing
from claimsift.newsroom.store import OF_SENTENCE, announce, log
from claimsift.records.evidence import FactCheck
from claimsift.records.pins import PinnedEvidence, PinState

MOST_PINS = 50
_STORED = TypeAdapter(PinnedEvidence)
_ONE = f"{OF_SENTENCE} AND key = ?"


class _Origin(NamedTuple):
    address: str | None = None
    """Its source's."""
    number: int | None = None
    """A fact-check's row, which spares reading a large feed for as long as that stays."""


def of_sentence(db: Connection, at: SentenceKey) -> tuple[PinnedEvidence, ...]:
    rows = db.execute(
        f"SELECT pin, address, number FROM pins WHERE {OF_SENTENCE} ORDER BY rowid", at
    )
    return tuple(
        replace(pin, state=_state(db, pin, _Origin(*origin)))
        for stored, *origin in rows.fetchall()
        for pin in [_STORED.validate_json(stored)]
    )


def add(db: Connection, act: log.Act, at: SentenceKey, pin: PinnedEvidence) -> None:
    """The same key, or the same thing, is pinned once."""
    row = {"key": pin.key, "pin": _STORED.dump_json(pin).decode(), "identity": _identity(pin)}
    _insert(db, act, at, row | _origin(db, pin)._asdict())


def remove(db: Connection, act: log.Act, at: SentenceKey, key: str) -> bool:
    """Whether it was there."""
    for row in db.execute(
        f"DELETE FROM pins WHERE {_ONE} RETURNING key, pin, identity, address, number",
        (*at, key),
    ).fetchall():
        _record(db, act, at, dict(row), pinned=False)
        return True
    return False


def undo(db: Connection, act: log.Act, entry: Entry) -> None:
    row, at = log.kept(db, entry), log.sentence_of(db, entry)
    if not (remove(db, act, at, row["key"]) if entry.after else _insert(db, act, at, row)):
        raise Conflict(Message("pin_changed"))


def _insert(db: Connection, act: log.Act, at: SentenceKey, row: dict[str, Any]) -> bool:
    if not db.execute(
        "INSERT OR IGNORE INTO pins VALUES "
        "(:transcript, :sentence, :key, :identity, :pin, :address, :number)",
        at._asdict() | row,
    ).rowcount:
        return False
    count = f"SELECT count(*) FROM pins WHERE {OF_SENTENCE}"
    if db.execute(count, at).fetchone()[0] > MOST_PINS:
        raise Conflict(Message("too_many_pins", most=MOST_PINS))
    _record(db, act, at, row, pinned=True)
    return True


def _record(
    db: Connection, act: log.Act, at: SentenceKey, row: dict[str, Any], pinned: bool
) -> None:
    pin = _STORED.validate_json(row["pin"])
    shown = {"kind": pin.kind}
    before, after = ({}, shown) if pinned else (shown, {})
    log.add(db, act, "pin", *at, before=before, after=after, subject=pin.text, kept=row)
    announce(db, "evidence", *at)


def _identity(pin: PinnedEvidence) -> str:
    check, series = pin.fact_check, pin.series
    more = check and (check.url, check.rating), series and series.points[-1].value
    return json.dumps([pin.kind, pin.link.url if pin.link else pin.text, pin.source, *more])


def _origin(db: Connection, pin: PinnedEvidence) -> _Origin:
    if pin.link:
        return _Origin()
    named = db.execute("SELECT id, address FROM sources WHERE name = ?", (pin.source,))
    for source, address in named.fetchall():
        number = _row_of(db, source, pin.fact_check) if pin.fact_check else None
        if _stands(db, pin, source, number):
            return _Origin(address, number)
    raise Missing(Message("pin_source_gone"))


def _state(db: Connection, pin: PinnedEvidence, origin: _Origin) -> PinState:
    if origin.address is None:
        return "current"
    source = db.execute("SELECT id FROM sources WHERE address = ?", (origin.address,)).fetchone()
    if not source:
        return "gone"
    return "current" if _stands(db, pin, source[0], origin.number) else "changed"


def _stands(db: Connection, pin: PinnedEvidence, source: int, number: int | None) -> bool:
    if check := pin.fact_check:
        return bool(_row_of(db, source, check, number) or _row_of(db, source, check))
    if pin.series:
        found = series_by_key(db, pin.series.key)
        now = {point.period: point.value for point in found[1].points} if found else {}
        return all(now.get(point.period) == point.value for point in pin.series.points)
    rows = db.execute(
        "SELECT text FROM source_sentences WHERE source = ? ORDER BY position", (source,)
    )
    return f" {pin.text} " in "".join(f" {text}" for (text,) in rows) + " "


def _row_of(db: Connection, source: int, check: FactCheck, number: int | None = None) -> int | None:
    row = db.execute(
        "SELECT number FROM fact_checks WHERE source = :source AND "
        "(claim, url, rating) IS (:claim, :url, :rating)" + " AND number = :number" * bool(number),
        vars(check) | {"source": source, "number": number},
    ).fetchone()
    return row[0] if row else None
