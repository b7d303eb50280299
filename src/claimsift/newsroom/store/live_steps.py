"""All that a live transcript has been given, from which it goes on after a restart."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, fields, replace
from datetime import UTC, datetime
from sqlite3 import Connection, Row
from typing import Literal, NamedTuple

from claimsift.newsroom.store import insert, now

Feed = Literal["followed", "pieces", "separate"]
"""Each has its own unfinished sentence: `claimsift live`, the HTTP API, and lines read apart."""


@dataclass(frozen=True)
class Step:
    kind: Literal["text", "pause", "silence", "another file", "end"]
    text: str = ""
    speaker: str | None = None
    start: float | None = None
    end: float | None = None
    final: bool = False
    """Text ends its sentence. An end was meant, where otherwise it is an interruption."""
    key: str | None = None


class Latest(NamedTuple):
    seconds_ago: float
    ended: bool = False
    """On purpose."""
    interrupted: bool = False


_FIELDS = tuple(field.name for field in fields(Step))


def add(db: Connection, transcript: int, feed: Feed, step: Step, completed: Sequence[int]) -> None:
    """`completed` has the ids of the sentences that it ended."""
    row = asdict(step) | {"transcript": transcript, "feed": feed, "taken": now()}
    row["completed"] = json.dumps(list(completed))
    insert(db, "live_steps", row)


def of_feed(db: Connection, transcript: int, feed: Feed) -> list[Step]:
    rows = db.execute(
        "SELECT * FROM live_steps WHERE transcript = ? AND feed = ? ORDER BY id", (transcript, feed)
    )
    return [_step(row) for row in rows]


def last_of_feed(db: Connection, transcript: int, feed: Feed) -> int | None:
    number: int | None = db.execute(
        "SELECT max(id) FROM live_steps WHERE transcript = ? AND feed = ?", (transcript, feed)
    ).fetchone()[0]
    return number


def with_key(db: Connection, transcript: int, key: str) -> tuple[Step, list[int]] | None:
    row = db.execute(
        "SELECT * FROM live_steps WHERE transcript = ? AND key = ?", (transcript, key)
    ).fetchone()
    return (_step(row), json.loads(row["completed"])) if row else None


def latest(db: Connection, transcript: int) -> Latest:
    """Where there has been no step, the transcript's start counts as one."""
    kind, final, taken = db.execute(
        "SELECT kind, final, coalesce(taken, added) FROM transcripts LEFT JOIN live_steps "
        "ON live_steps.id = (SELECT max(id) FROM live_steps WHERE transcript = :transcript) "
        "WHERE transcripts.id = :transcript",
        {"transcript": transcript},
    ).fetchone()
    seconds = (datetime.now(UTC) - datetime.fromisoformat(taken)).total_seconds()
    return Latest(seconds, kind == "end" and bool(final), kind == "end" and not final)


def text_followed(db: Connection, transcript: int) -> str:
    """What has been read of the file or pipe, since it was last another one."""
    texts: list[str] = []
    for step in of_feed(db, transcript, "followed"):
        if step.kind == "another file":
            texts.clear()
        texts.append(step.text)
    return "".join(texts)


def set_origin(db: Connection, transcript: int, path: str, title: str | None) -> None:
    db.execute("INSERT INTO live_origins VALUES (?, ?, ?)", (transcript, path, title))


def with_origin(db: Connection, path: str, title: str | None) -> list[int]:
    """The transcripts that the same command made, the newest first."""
    rows = db.execute(
        "SELECT transcript FROM live_origins WHERE (path, title) IS (?, ?) ORDER BY 1 DESC",
        (path, title),
    )
    return [number for (number,) in rows]


def is_followed(db: Connection, transcript: int) -> bool:
    row = db.execute("SELECT 1 FROM live_origins WHERE transcript = ?", (transcript,)).fetchone()
    return row is not None


def still_live(db: Connection) -> list[int]:
    return [number for (number,) in db.execute("SELECT id FROM transcripts WHERE live")]


def _step(row: Row) -> Step:
    return replace(Step(*(row[name] for name in _FIELDS)), final=bool(row["final"]))
