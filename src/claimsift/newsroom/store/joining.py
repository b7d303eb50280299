"""What becomes of people's work when two sentences are joined, and parted again."""

from sqlite3 import Connection
from typing import Any

from claimsift.messages import Message
from claimsift.newsroom.records import SentenceKey
from claimsift.newsroom.refusals import Conflict
from claimsift.newsroom.store import OF_SENTENCE, decisions, insert, publications

_MOVED = {
    "notes": "id",
    "log": "id",
    "corrections": "key",
    "pins": "key",
    "choices": "transcript",
    "readings": "transcript",
    "publications": "transcript",
}
"""Each table, with the column that tells one sentence's rows apart."""
TABLES = ("decisions", *_MOVED)
_OPEN_FIRST = ("check", "done", None, "dismissed")
"""The first status that either has holds, so that no claim goes out of sight."""

State = dict[str, Any]


def join(
    db: Connection, into: SentenceKey, other: SentenceKey, by: str | None, unsplitting: bool
) -> dict[str, Any]:
    """Leave nothing at `other`, and return what `part` needs to undo that.

    Where both have a row that only one can, `into` keeps its own. With `unsplitting`, `other` was
    split from `into`, so its lack of a status says nothing.
    """
    own, others = (decisions.state_of(db, at) for at in (into, other))
    joined = _merged(own, others, unsplitting)
    moved, dropped = {}, {}
    for table, column in _MOVED.items():
        move = f"UPDATE OR IGNORE {table} SET sentence = ? WHERE {OF_SENTENCE} RETURNING {column}"
        moved[table] = [value for (value,) in db.execute(move, (into.sentence, *other))]
        drop = f"DELETE FROM {table} WHERE {OF_SENTENCE} RETURNING *"
        dropped[table] = list(map(dict, db.execute(drop, other)))
    had_one = db.execute(f"DELETE FROM decisions WHERE {OF_SENTENCE}", other).rowcount
    if had_one or joined != own:
        decisions.store(db, into, joined, joined["person"] if joined["status"] else by)
    return {"own": own, "others": others, "joined": joined, "moved": moved, "dropped": dropped}


def part(db: Connection, into: SentenceKey, other: SentenceKey, kept: dict[str, Any]) -> None:
    """Notes and corrections that were added since stay at `into`."""
    nobody = {"person": None}
    if decisions.state_of(db, into) | nobody != kept["joined"] | nobody:
        raise Conflict(Message("joined_and_decided"))
    for table, column in _MOVED.items():
        db.executemany(
            f"UPDATE {table} SET sentence = ? WHERE {OF_SENTENCE} AND {column} = ?",
            [(other.sentence, *into, value) for value in kept["moved"].get(table, ())],
        )
        for row in kept["dropped"].get(table, ()):
            insert(db, table, row)
    for at, state in ((into, kept["own"]), (other, kept["others"])):
        decisions.store(db, at, state, state["person"])


def _merged(own: State, others: State, unsplitting: bool) -> State:
    both = own, others
    given = {name: [*dict.fromkeys(filter(None, (own[name], others[name])))] for name in own}
    candidates = [own] if unsplitting and not others["status"] else both
    leading = min(candidates, key=lambda each: _OPEN_FIRST.index(each["status"]))
    rated = max(both, key=lambda each: (publications.is_complete(each), bool(each["rated_words"])))
    joined = {name: own[name] or others[name] for name in own} | {
        "status": leading["status"],
        "person": leading["person"],
        "rated_words": rated["rated_words"],
        "note": "\n\n".join(given["note"]),
    }
    if fields := [name for name in ("rating", "url", "assigned") if len(given[name]) > 1]:
        raise Conflict(Message("join_conflict"), fields=fields)
    if sum(map(publications.is_complete, both)) != publications.is_complete(joined):
        raise Conflict(Message("join_changes_published"), fields=["rating", "url"])
    return joined
