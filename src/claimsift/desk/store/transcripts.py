"""Transcripts and their scored sentences."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import fields
from sqlite3 import Connection, Row
from typing import NamedTuple

from claimsift.desk import limits
from claimsift.desk.records import CLAIM_SCORE, DeskSentence, Transcript
from claimsift.desk.refusals import Conflict, Missing, TooLarge
from claimsift.desk.store import announce, decisions, findings, now
from claimsift.records.documents import Document, Sentence

_SUMMARIES = """SELECT *,
    (SELECT count(*) FROM decisions WHERE transcript = id AND status = 'check') AS to_check,
    (SELECT count(*) FROM decisions WHERE transcript = id AND status = 'done') AS done
FROM transcripts"""
_OF_THE_DOCUMENT = ("name", "title", "language", "warnings", "date", "place", "continuous")
_FIELDS = tuple(field.name for field in fields(Sentence) if field.name != "index")
_COLUMNS = ", ".join(f'"{name}"' for name in (*_FIELDS, "score"))


class Unfinished(NamedTuple):
    """Where a live transcript stands, so that it can go on after a restart."""

    text: str = ""
    speaker: str | None = None
    start: float | None = None


def create(db: Connection, document: Document, live: bool = False) -> int:
    """Without its sentences."""
    row = {name: getattr(document, name) for name in _OF_THE_DOCUMENT}
    row |= {"added": now(), "live": live, "warnings": json.dumps(document.warnings)}
    cursor = db.execute(
        f"INSERT INTO transcripts ({', '.join(row)}) VALUES (:{', :'.join(row)})", row
    )
    announce(db, "transcript", number := cursor.lastrowid or 0)
    return number


def append(
    db: Connection,
    transcript: int,
    sentences: Sequence[Sentence],
    scores: Iterable[float],
    ranker: str,
) -> range:
    """Gives their positions, which only the transaction can know, as others may append too.

    `ranker` is the fingerprint of what gave the scores.
    """
    first = summary(db, transcript).sentences
    check_length(first + len(sentences))
    rows = [
        (transcript, position, *(getattr(sentence, name) for name in _FIELDS), float(score))
        for position, (sentence, score) in enumerate(zip(sentences, scores, strict=True), first)
    ]
    marks = ", ".join("?" * (len(_FIELDS) + 3))
    db.executemany(
        f"INSERT INTO sentences (transcript, position, {_COLUMNS}) VALUES ({marks})", rows
    )
    db.execute(
        "UPDATE transcripts SET sentences = sentences + ?, claims = claims + ?, "
        "scored_by = iif(sentences = 0 OR scored_by = ?, ?, NULL) WHERE id = ?",
        (len(rows), sum(row[-1] >= CLAIM_SCORE for row in rows), ranker, ranker, transcript),
    )
    return range(first, first + len(rows))


def scored_otherwise(db: Connection, ranker: str) -> list[int]:
    """A live transcript is left to whoever is scoring it."""
    rows = db.execute("SELECT id FROM transcripts WHERE NOT live AND scored_by IS NOT ?", (ranker,))
    return [number for (number,) in rows]


def replace_scores(db: Connection, transcript: int, scores: Iterable[float], ranker: str) -> None:
    rows = [(float(score), transcript, position) for position, score in enumerate(scores)]
    db.executemany("UPDATE sentences SET score = ? WHERE transcript = ? AND position = ?", rows)
    change(db, transcript, claims=sum(row[0] >= CLAIM_SCORE for row in rows), scored_by=ranker)


def check_length(sentences: int) -> None:
    if sentences > limits.SENTENCES:
        raise TooLarge(
            f"That makes {sentences:,} sentences and the limit is {limits.SENTENCES:,}. "
            "Split it into shorter transcripts."
        )


def change(db: Connection, transcript: int, /, **columns: object) -> Transcript:
    settings = ", ".join(f"{column} = :{column}" for column in columns)
    db.execute(f"UPDATE transcripts SET {settings} WHERE id = :id", {**columns, "id": transcript})
    announce(db, "transcript", transcript)
    return summary(db, transcript)


def describe(db: Connection, transcript: int, /, **columns: str | None) -> Transcript:
    """Its title, date or place. What was found went by the old date and place."""
    old = vars(summary(db, transcript))
    if any(columns.get(name, old[name]) != old[name] for name in ("date", "place")):
        findings.outdate(db, transcript)
    return change(db, transcript, **columns)


def document(
    db: Connection, transcript: int, positions: range = range(limits.SENTENCES)
) -> Document:
    """Its indexes count from the first of the `positions`."""
    about = summary(db, transcript)
    rows = db.execute(
        f"SELECT {_COLUMNS} FROM sentences WHERE transcript = ? AND position >= ? AND position < ? "
        "ORDER BY position",
        (transcript, positions.start, positions.stop),
    )
    said = (
        Sentence(index=index, **{name: row[name] for name in _FIELDS})
        for index, row in enumerate(rows)
    )
    return Document(
        sentences=tuple(said), **{name: getattr(about, name) for name in _OF_THE_DOCUMENT}
    )


def delete(db: Connection, transcript: int) -> None:
    _row(db, transcript)
    for table in ("sentences", "decisions", "corrections", "choices", "findings", "events"):
        db.execute(f"DELETE FROM {table} WHERE transcript = ?", (transcript,))
    db.execute("DELETE FROM transcripts WHERE id = ?", (transcript,))
    announce(db, "deleted", transcript)


def summaries(db: Connection) -> list[Transcript]:
    return [_summary(row) for row in db.execute(f"{_SUMMARIES} ORDER BY id DESC")]


def summary(db: Connection, transcript: int) -> Transcript:
    return _summary(_row(db, transcript))


def unfinished(db: Connection, transcript: int) -> Unfinished:
    """Refuses a transcript that is not live."""
    row = _row(db, transcript)
    if not row["live"]:
        raise Conflict(f"{row['name']} is not live any more. Start a new live transcript.")
    return Unfinished(row["unfinished"], row["unfinished_speaker"], row["unfinished_start"])


def recording_type(db: Connection, transcript: int) -> str | None:
    kind: str | None = _row(db, transcript)["recording"]
    return kind


def sentences(
    db: Connection, transcript: int, positions: range = range(limits.SENTENCES)
) -> list[DeskSentence]:
    """In order, each with its decision and with what has been found for it."""
    decided = decisions.among(db, transcript, positions)
    found = findings.in_brief(db, transcript, positions)
    rows = db.execute(
        f'SELECT transcript, position AS "index", {_COLUMNS} FROM sentences '
        "WHERE transcript = ? AND position >= ? AND position < ? ORDER BY position",
        (transcript, positions.start, positions.stop),
    )
    return [
        DeskSentence(**row, decision=decided.get(row["index"]), found=found.get(row["index"]))
        for row in rows
    ]


def sentence(db: Connection, transcript: int, position: int) -> DeskSentence:
    for one in sentences(db, transcript, range(position, position + 1)):
        return one
    raise Missing(f"{summary(db, transcript).name} has no sentence {position}.")


def leading(db: Connection, transcript: int, least: float, order: str, count: int) -> list[int]:
    """The positions of the sentences with the `least` score or more, by a column, descending."""
    rows = db.execute(
        "SELECT position FROM sentences WHERE transcript = ? AND score >= ? "
        f"ORDER BY {order} DESC LIMIT ?",
        (transcript, least, count),
    )
    return [position for (position,) in rows]


def _row(db: Connection, transcript: int) -> Row:
    row: Row | None = db.execute(f"{_SUMMARIES} WHERE id = ?", (transcript,)).fetchone()
    if row is None:
        raise Missing(f"There is no transcript {transcript}. It may have been deleted.")
    return row


def _summary(row: Row) -> Transcript:
    stored = {field.name: row[field.name] for field in fields(Transcript)}
    stored.update({name: bool(row[name]) for name in ("live", "recording", "continuous")})
    stored.update(warnings=tuple(json.loads(row["warnings"])))
    return Transcript(**stored)
