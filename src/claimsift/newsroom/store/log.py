"""Who did what and when. Entries are only ever added: undoing one adds its opposite."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from sqlite3 import Connection, Row
from typing import Any

from claimsift.messages import Message
from claimsift.newsroom.records import Entry, SentenceKey
from claimsift.newsroom.refusals import Conflict, Missing
from claimsift.newsroom.store import now

Fields = Mapping[str, Any]

_ENTRIES = """SELECT *, EXISTS (SELECT 1 FROM log AS later WHERE later.undoes = log.id) AS undone,
    (SELECT position FROM sentences WHERE (transcript, id) = (log.transcript, log.sentence))
        AS position
FROM log"""


@dataclass(frozen=True)
class Act:
    """Whose change this is."""

    by: str | None = None
    """None for the one person on loopback, and for the holders of the shared token."""
    request: str | None = None
    """The client's own name for it, which is the same when it is sent again."""
    undoes: int | None = None


class Stale(Conflict):
    """A change that was made with an old state in view."""

    def __init__(self, fields: list[str], present: object, by: str | None) -> None:
        super().__init__(
            Message("changed_meanwhile"),
            fields=fields,
            present=present,
            by=by,
        )


def contested(seen: Fields, state: Fields, wanted: Fields) -> list[str]:
    """Changes to other fields are no obstacle, and nor is the same change by somebody else."""
    return [
        name for name in wanted if name in seen and state[name] not in (seen[name], wanted[name])
    ]


def refuse_if_overtaken(entry: Entry, state: Fields) -> None:
    """Undoing it would then take a later change with it."""
    if any(state.get(name) != entry.after.get(name) for name in {*entry.before, *entry.after}):
        raise Conflict(Message("changed_again"))


def differences(state: Fields, wanted: Fields) -> tuple[dict[str, Any], dict[str, Any]]:
    """The fields that would change, before and after."""
    after = {name: value for name, value in wanted.items() if value != state[name]}
    return {name: state[name] for name in after}, after


def repeated(db: Connection, act: Act) -> bool:
    asked = "SELECT 1 FROM log WHERE request = ? AND person IS ?"
    return db.execute(asked, (act.request, act.by)).fetchone() is not None


def add(
    db: Connection,
    act: Act,
    kind: str,
    transcript: int,
    sentence: int | None,
    before: Fields,
    after: Fields,
    subject: str | None = None,
    kept: Fields | None = None,
) -> int:
    """`kept` is what undoing it needs beside `before`. Gives the entry's number."""
    states = [json.dumps(state, ensure_ascii=False) for state in (before, after, kept or {})]
    cursor = db.execute(
        'INSERT INTO log (transcript, sentence, kind, subject, "before", "after", kept, person, '
        "at, undoes, request) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (transcript, sentence, kind, subject, *states, act.by, now(), act.undoes, act.request),
    )
    return cursor.lastrowid or 0


def entry(db: Connection, number: int) -> Entry:
    for one in entries(db, 1, id=number):
        return one
    raise Missing(Message("no_such_change"))


def kept(db: Connection, of: Entry) -> dict[str, Any]:
    (stored,) = db.execute("SELECT kept FROM log WHERE id = ?", (of.id,)).fetchone()
    return dict(json.loads(stored))


def sentence_of(db: Connection, of: Entry) -> SentenceKey:
    row = db.execute("SELECT transcript, sentence FROM log WHERE id = ?", (of.id,)).fetchone()
    return SentenceKey(*row)


def in_force_since(db: Connection, since: Entry) -> Iterator[Entry]:
    """Yield the transcript's later entries, without those that undo each other."""
    cancelled = set()
    for later in entries(db, transcript=since.transcript):
        if later.id <= since.id:
            break
        if later.id not in cancelled:
            if (later.undoes or 0) > since.id:
                cancelled.add(later.undoes)
            else:
                yield later


def entries(
    db: Connection, count: int = -1, before: int | None = None, **columns: object
) -> list[Entry]:
    """The latest that have these values in these columns, newest first."""
    conditions = "".join(f" AND {column} IS :{column}" for column in columns)
    rows = db.execute(
        f"{_ENTRIES} WHERE id < coalesce(:below, id + 1){conditions} ORDER BY id DESC LIMIT :count",
        {**columns, "below": before, "count": count},
    )
    return list(map(_entry, rows))


def last_change(db: Connection, fields: list[str], **columns: object) -> Entry | None:
    """The latest of those entries that changed any of the fields."""
    return next((one for one in entries(db, -1, None, **columns) if {*fields} & {*one.after}), None)


def _entry(row: Row) -> Entry:
    return Entry(
        **{name: row[name] for name in ("id", "transcript", "kind", "subject", "at", "undoes")},
        index=row["position"],
        before=json.loads(row["before"]),
        after=json.loads(row["after"]),
        by=row["person"],
        undone=bool(row["undone"]),
    )
