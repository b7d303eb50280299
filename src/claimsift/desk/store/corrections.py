"""What people have said about matches. It cannot be made again, so each keeps its match's text."""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import replace
from sqlite3 import Connection
from typing import Any

from claimsift.checking.inquiry import Pin
from claimsift.checking.pinned import pin_of, stands_for
from claimsift.desk.records import Correction
from claimsift.desk.store import announce, log, now
from claimsift.desk.store.log import Act
from claimsift.records.evidence import FactCheck, Passage

Match = FactCheck | Passage


def key_of(match: Match) -> str:
    """Stored corrections are found by this first, so it must never change."""
    if isinstance(match, FactCheck):
        parts = ["fact-check", match.claim, match.url, match.publisher, match.date, match.rating]
    else:
        parts = ["passage", match.text]
    return hashlib.sha256("\0".join(part or "" for part in parts).encode()).hexdigest()[:16]


def of_matches(
    db: Connection, transcript: int, position: int, matches: Iterable[Match]
) -> dict[str, Correction]:
    """By the keys that these matches have now."""
    stored = _stored(db, transcript, position)
    return {key: stored[old][1] for key, old in _carried(stored, matches).items()}


def pins(db: Connection, transcript: int, position: int) -> list[Pin]:
    """The matches that somebody gave a stance and kept."""
    return [pin for pin, said in _stored(db, transcript, position).values() if not said.rejected]


def hand_on(
    db: Connection, transcript: int, position: int, match: Match, among: Iterable[Match]
) -> None:
    """Moves what was said of the match under an earlier key to the key that it has now."""
    key = key_of(match)
    earlier = _carried(_stored(db, transcript, position), among).get(key)
    db.execute(
        "UPDATE corrections SET (key, kind, text) = (?, ?, ?) "
        "WHERE (transcript, position, key) = (?, ?, ?)",
        (key, *pin_of(match), transcript, position, earlier),
    )


def under(db: Connection, transcript: int, position: int, key: str) -> Correction:
    stored = _stored(db, transcript, position)
    return stored[key][1] if key in stored else Correction()


def change(
    db: Connection,
    act: Act,
    transcript: int,
    position: int,
    key: str,
    pin: Pin,
    wanted: Mapping[str, Any],
) -> None:
    """Only the named fields."""
    earlier = under(db, *(place := (transcript, position)), key)
    before, after = log.differences(vars(earlier), wanted)
    if not after:
        return
    log.add(db, act, "correction", *place, before, after, pin.text, {"key": key, "kind": pin.kind})
    db.execute(
        "DELETE FROM corrections WHERE (transcript, position, key) = (?, ?, ?)", (*place, key)
    )
    if (said := replace(earlier, **after)) != Correction():
        db.execute(
            "INSERT INTO corrections (transcript, position, key, kind, text, rejected, stance, "
            "changed) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            (*place, key, *pin, said.rejected, said.stance, now()),
        )
    announce(db, "evidence", *place)


def _stored(db: Connection, transcript: int, position: int) -> dict[str, tuple[Pin, Correction]]:
    rows = db.execute(
        "SELECT key, kind, text, rejected, stance FROM corrections "
        "WHERE transcript = ? AND position = ? ORDER BY changed DESC, rowid DESC",
        (transcript, position),
    )
    return {
        key: (Pin(kind, text), Correction(rejected=bool(rejected), stance=stance))
        for key, kind, text, rejected, stance in rows
    }


def _carried(stored: dict[str, tuple[Pin, Correction]], matches: Iterable[Match]) -> dict[str, str]:
    """For a match's key, that of its correction. One whose own match is gone goes to its heir."""
    if not stored:
        return {}
    by_key = {key_of(match): match for match in matches}
    carried = {key: key for key in by_key if key in stored}
    # A wider passage may hold one that was rejected and one that was kept. It is then kept.
    for old in sorted(
        (k for k in stored if k not in by_key), key=lambda key: stored[key][1].rejected
    ):
        free = (key for key in by_key if key not in carried)
        if heir := next((key for key in free if stands_for(stored[old][0], by_key[key])), None):
            carried[heir] = old
    return carried
