"""What people have decided about sentences, as it stands. The log says how it came about."""

from collections.abc import Mapping
from sqlite3 import Connection
from typing import Any

from claimsift.messages import Message
from claimsift.newsroom.records import Entry, SentenceKey
from claimsift.newsroom.refusals import Conflict
from claimsift.newsroom.store import (
    CLAIM,
    OF_SENTENCE,
    WITH_SENTENCE,
    announce,
    claim_of,
    insert,
    log,
    notes,
    now,
    publications,
)
from claimsift.newsroom.store.log import Act
from claimsift.records.decisions import Decision, Note

FIELDS = ("status", "promoted", "note", "rating", "url", "assigned")
"""Those that people set."""
UNDECIDED = {name: getattr(Decision(), name) for name in FIELDS} | {
    "rated_words": None,
    "person": None,
}


def among(db: Connection, transcript: int, positions: range) -> dict[int, Decision]:
    """Return the decisions by their sentences' ids."""
    rows = db.execute(
        f"""SELECT its.sentence, {", ".join(FIELDS)}, changed, person AS "by", rated_words,
            rated_words != {CLAIM} AS needs_review, day IS NOT NULL AS published
        FROM sentences CROSS JOIN decisions AS its ON {WITH_SENTENCE}
            LEFT JOIN publications ON (publications.transcript, publications.sentence)
                = (its.transcript, its.sentence)
        WHERE sentences.transcript = ? AND position >= ? AND position < ?""",
        (transcript, positions.start, positions.stop),
    )
    decided = {}
    for stored in map(dict, rows):
        at = SentenceKey(transcript, stored.pop("sentence"))
        thread = list(notes.of_sentence(db, at).values())
        if stored["note"]:
            last = last_change(db, at, ["note"])
            by, time = (last.by, last.at) if last else (None, stored["changed"])
            thread.insert(0, Note(id=0, text=stored["note"], by=by, at=time))
        stored.update({n: bool(stored[n]) for n in ("promoted", "needs_review", "published")})
        stored.update(notes=tuple(sorted(thread, key=lambda note: note.at)))
        decided[at.sentence] = Decision(**stored)
    return decided


def state_of(db: Connection, at: SentenceKey) -> dict[str, Any]:
    row = db.execute(
        f"SELECT {', '.join(UNDECIDED)} FROM decisions WHERE {OF_SENTENCE}", at
    ).fetchone()
    return dict(row) | {"promoted": bool(row["promoted"])} if row else dict(UNDECIDED)


def last_change(db: Connection, at: SentenceKey, fields: list[str]) -> Entry | None:
    return log.last_change(db, fields, **at._asdict(), kind="decision")


def change(db: Connection, act: Act, at: SentenceKey, wanted: Mapping[str, Any]) -> None:
    """Set only the named fields, so that one person's rating survives another's change of status.

    A rating is for the claim as it reads now, also if it is the same rating again.
    """
    if "rating" in wanted:
        wanted = {**wanted, "rated_words": claim_of(db, at) if wanted["rating"].strip() else None}
    _change(db, act, at, wanted, act.by)


def undo(db: Connection, act: Act, entry: Entry) -> None:
    state, kept = state_of(db, at := log.sentence_of(db, entry)), log.kept(db, entry)
    log.refuse_if_overtaken(entry, state)
    wanted = dict(entry.before)
    if "rating" in wanted:
        wanted["rated_words"], rated_then = kept["words"]
        if state["rated_words"] != rated_then:
            raise Conflict(Message("changed_again"))
    _change(db, act, at, wanted, kept.get("person", act.by))


def _change(
    db: Connection, act: Act, at: SentenceKey, wanted: Mapping[str, Any], by: str | None
) -> None:
    state = state_of(db, at)
    _, changes = log.differences(state, wanted)
    if changes:
        shown = [
            name
            for name in FIELDS
            if name in changes or (name == "rating" and "rated_words" in changes)
        ]
        new = state | changes
        before, after = ({name: side[name] for name in shown} for side in (state, new))
        kept = {"words": [state["rated_words"], new["rated_words"]], "person": state["person"]}
        log.add(db, act, "decision", *at, before, after, kept=kept)
        store(db, at, changes, by)


def store(db: Connection, at: SentenceKey, changes: Mapping[str, Any], by: str | None) -> None:
    """For a change that is in the log. A sentence has a row as long as it has a field or a note."""
    row = state_of(db, at) | dict(changes)
    if "status" in changes or not row["status"]:
        row["person"] = by
    db.execute(f"DELETE FROM decisions WHERE {OF_SENTENCE}", at)
    if any(row[name] for name in FIELDS) or notes.of_sentence(db, at):
        insert(db, "decisions", at._asdict() | row | {"changed": now()})
    publications.refresh(db, at)
    announce(db, "decision", *at)
    if "status" in changes:
        announce(db, "transcript", at.transcript)  # Its counts have changed.
