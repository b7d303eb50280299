"""Changing a transcript's sentences, so that all that people said of one stays with it."""

from collections.abc import Collection, Mapping
from sqlite3 import Connection
from typing import Any, NamedTuple

from claimsift.checking.context import REACH
from claimsift.messages import Message
from claimsift.newsroom.records import Entry, SentenceKey
from claimsift.newsroom.refusals import Conflict
from claimsift.newsroom.store import (
    DERIVED,
    OF_SENTENCE,
    findings,
    insert,
    joining,
    log,
    publications,
    said,
    transcripts,
)

Columns = dict[str, Any]
Edit = Mapping[int, Columns | None]
"""By a sentence's id, the columns that it gets.

None joins it to the neighbour that the edit also names. A new id, with all its columns, is split
from that neighbour. Its `position` is then 0 to stand before it, or 1 to stand after it.
"""

KINDS = ("text", "speaker", "speakers", "wording", "join", "split")
_SEARCHED_WITH = {"text", "speaker"}


class Change(NamedTuple):
    edit: Edit
    before: Columns
    after: Columns
    """What a reader of the log sees."""
    names: Mapping[str, str | None]
    """For the speakers of the sentences that a live transcript has yet to get."""


def apply(
    db: Connection,
    transcript: int,
    edit: Edit,
    by: str | None = None,
    parted: Any = None,
    unsplitting: bool = False,
) -> tuple[Edit, Any]:
    """Gives the edit that takes it back, and for a join how to part the two again."""
    old = {number: _row(db, transcript, number) for number in edit}
    inverse: dict[int, Columns | None] = {}
    joined = None
    for number, columns in edit.items():
        if columns is not None and (row := old[number]):
            inverse[number] = {name: row[name] for name in columns}
            settings = ", ".join(f'"{name}" = :{name}' for name in columns)
            db.execute(
                f"UPDATE sentences SET {settings} WHERE transcript = :transcript AND id = :id",
                columns | {"transcript": transcript, "id": number},
            )
    stays = next((old[number] for number in inverse if "text" in (edit[number] or ())), None)
    for number, columns in edit.items():
        if stays and columns is None and (row := old[number]):
            into, other = SentenceKey(transcript, stays["id"]), SentenceKey(transcript, number)
            joined = joining.join(db, into, other, by, unsplitting)
            _remove(db, other, row["position"])
            inverse[number] = row | {"position": int(row["position"] > stays["position"])}
        elif stays and columns and not old[number]:
            _split(db, stays, columns | {"id": number}, parted)
            inverse[number] = None
    _follow_up(db, transcript, edit)
    return inverse, joined


def record(
    db: Connection, act: log.Act, kind: str, transcript: int, change: Change, parted: Any = None
) -> None:
    inverse, joined = apply(db, transcript, change.edit, act.by, parted, kind == "split")
    names = transcripts.speaker_names(db, transcript)
    for heard, name in change.names.items():
        place = transcript, heard
        db.execute("DELETE FROM speaker_names WHERE (transcript, heard) = (?, ?)", place)
        if name:
            db.execute("INSERT INTO speaker_names VALUES (?, ?, ?)", (*place, name))
    first = next(number for number, columns in change.edit.items() if columns)
    sentence = None if kind == "speakers" else first
    kept = {
        "edit": list(change.edit.items()),
        "inverse": list(inverse.items()),
        "joined": joined,
        "names": {heard: names.get(heard) for heard in change.names},
    }
    log.add(
        db, act, kind, transcript, sentence, before=change.before, after=change.after, kept=kept
    )


def undo(db: Connection, act: log.Act, entry: Entry) -> None:
    kept, transcript = log.kept(db, entry), entry.transcript
    inverse = dict(kept["inverse"])
    as_left = all(_is_as_left(db, transcript, *each) for each in kept["edit"])
    if entry.kind in ("speaker", "speakers"):
        as_left &= not _recut_since(db, entry, inverse)
    if not as_left or (None in inverse.values() and not _can_join(db, transcript, kept["edit"])):
        raise Conflict(Message("corrected_again"))
    back = Change(inverse, entry.after, entry.before, kept["names"])
    record(db, act, entry.kind, transcript, back, kept["joined"])


def new_id(db: Connection, transcript: int) -> int:
    (row,) = db.execute(
        "UPDATE transcripts SET next_id = next_id + 1 WHERE id = ? RETURNING next_id - 1",
        (transcript,),
    )
    return int(row[0])


def _split(db: Connection, stays: Columns, row: Columns, parted: Any) -> None:
    transcript, position = stays["transcript"], stays["position"] + row["position"]
    _shift(db, transcript, position, 1)
    insert(db, "sentences", row | {"transcript": transcript, "position": position})
    if parted is not None:
        joining.part(
            db, SentenceKey(transcript, stays["id"]), SentenceKey(transcript, row["id"]), parted
        )


def _remove(db: Connection, at: SentenceKey, position: int) -> None:
    for table in DERIVED:
        db.execute(f"DELETE FROM {table} WHERE {OF_SENTENCE}", at)
    db.execute("DELETE FROM sentences WHERE (transcript, id) = (?, ?)", at)
    _shift(db, at.transcript, position + 1, -1)


def _shift(db: Connection, transcript: int, first: int, step: int) -> None:
    """Move sentences by way of negative numbers, since SQLite checks a key after each row."""
    update = "UPDATE sentences SET position = -1 - position - ? WHERE transcript = ? AND position"
    db.execute(f"{update} >= ?", (step, transcript, first))
    db.execute(f"{update} < 0", (0, transcript))


def _follow_up(db: Connection, transcript: int, edit: Edit) -> None:
    """Bring all that is made from sentences up to date."""
    for number, columns in edit.items():
        if columns and (position := transcripts.position_of(db, transcript, number)) is not None:
            if columns.keys() & {*_SEARCHED_WITH, "reworded"}:
                reach = REACH if _SEARCHED_WITH.intersection(columns) else 0
                findings.outdate_around(db, transcript, position, reach)
            publications.refresh(db, SentenceKey(transcript, number))
    worded = [n for n, its in edit.items() if its is None or {"text", "reworded"} & its.keys()]
    said.index(db, transcript, worded)
    db.executemany(f"DELETE FROM standings WHERE {OF_SENTENCE}", ((transcript, n) for n in worded))
    db.execute("DELETE FROM events WHERE transcript = ? AND sentence >= 0", (transcript,))
    transcripts.revise(db, transcript)


def _recut_since(db: Connection, entry: Entry, sentences: Collection[int]) -> bool:
    """Return whether any of them has been joined or split, which spreads a speaker to others."""
    later = (each for each in log.in_force_since(db, entry) if each.kind in ("join", "split"))
    return any(number in sentences for each in later for number, _ in log.kept(db, each)["edit"])


def _row(db: Connection, transcript: int, number: int) -> Columns | None:
    row = db.execute(
        "SELECT * FROM sentences WHERE transcript = ? AND id = ?", (transcript, number)
    ).fetchone()
    return dict(row) if row else None


def _is_as_left(db: Connection, transcript: int, number: int, columns: Columns | None) -> bool:
    if (row := _row(db, transcript, number)) is None or columns is None:
        return row is None and columns is None
    return all(row[name] == columns[name] for name in columns.keys() - {"score", "position"})


def _can_join(db: Connection, transcript: int, edit: Collection[tuple[int, Columns]]) -> bool:
    halves = (_row(db, transcript, number) for number, columns in edit if "text" in columns)
    first, second = filter(None, halves)
    speakers = {first["speaker"], second["speaker"]} - {None}
    return len(speakers) < 2 and bool(abs(first["position"] - second["position"]) == 1)
