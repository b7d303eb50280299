"""Taking a change back, by making its opposite."""

from collections.abc import Callable
from dataclasses import replace
from sqlite3 import Connection

from claimsift.desk import deciding
from claimsift.messages import Message
from claimsift.newsroom.records import Entry
from claimsift.newsroom.refusals import Conflict
from claimsift.newsroom.store import (
    choices,
    corrections,
    decisions,
    edits,
    log,
    pins,
    readings,
    transcripts,
)
from claimsift.newsroom.store.log import Act

_BY_KIND: dict[str, Callable[[Connection, Act, Entry], None]] = {
    "decision": decisions.undo,
    "note": deciding.undo_note,
    "correction": corrections.undo,
    "pin": pins.undo,
    "reading": readings.undo,
    "series": choices.undo,
    "description": transcripts.undo_description,
    **dict.fromkeys(edits.KINDS, edits.undo),
}
"""Each refuses if things are no longer as the entry left them, and logs what it does."""


def undo(db: Connection, act: Act, number: int) -> Entry:
    """Gives the entry that says so."""
    entry = log.entry(db, number)
    if not entry.undone:
        _BY_KIND[entry.kind](db, replace(act, undoes=number), entry)
    elif not log.repeated(db, act):
        raise Conflict(Message("already_undone"))
    return log.entries(db, 1, undoes=number)[0]
