"""The assertions that people put in place of the reader's."""

from collections.abc import Sequence
from sqlite3 import Connection
from typing import NamedTuple

from pydantic import TypeAdapter

from claimsift.newsroom.records import Entry, SentenceKey
from claimsift.newsroom.store import OF_SENTENCE, announce, findings, log, now
from claimsift.records.assertions import Parts

_PARTS = TypeAdapter(tuple[Parts, ...])


class Reading(NamedTuple):
    words: str
    """The claim that it is of. It is not applied to other words."""
    parts: Sequence[Parts]


def of_sentence(db: Connection, at: SentenceKey) -> Reading | None:
    return every(db, *at).get(at)


def every(
    db: Connection, transcript: int | None = None, sentence: int | None = None
) -> dict[SentenceKey, Reading]:
    rows = db.execute(
        "SELECT transcript, sentence, words, parts FROM readings "
        "WHERE transcript = coalesce(?, transcript) AND sentence = coalesce(?, sentence)",
        (transcript, sentence),
    )
    return {
        SentenceKey(*key): Reading(words, _PARTS.validate_json(its)) for *key, words, its in rows
    }


def save(db: Connection, act: log.Act, at: SentenceKey, reading: Reading | None) -> None:
    """None goes back to the reader's."""
    before, after = _fields(of_sentence(db, at)), _fields(reading)
    if before == after or log.repeated(db, act):
        return
    db.execute(f"DELETE FROM readings WHERE {OF_SENTENCE}", at)
    if reading:
        row = (*at, reading.words, after["parts"], now())
        db.execute("INSERT INTO readings VALUES (?, ?, ?, ?, ?)", row)
    log.add(db, act, "reading", *at, before=before, after=after)
    findings.outdate(db, *at)
    announce(db, "evidence", *at)


def undo(db: Connection, act: log.Act, entry: Entry) -> None:
    at, before = log.sentence_of(db, entry), entry.before
    log.refuse_if_overtaken(entry, _fields(of_sentence(db, at)))
    earlier = Reading(before["words"], _PARTS.validate_json(before["parts"])) if before else None
    save(db, act, at, earlier)


def _fields(reading: Reading | None) -> dict[str, str]:
    if not reading:
        return {}
    return {"words": reading.words, "parts": _PARTS.dump_json(tuple(reading.parts)).decode()}
