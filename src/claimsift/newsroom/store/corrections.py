"""What people have said about matches. It cannot be made again, so each keeps its match's text."""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import replace
from sqlite3 import Connection
from typing import Any, NamedTuple

from claimsift.checking.inquiry import Pin
from claimsift.checking.pinned import pin_of, stands_for
from claimsift.messages import Message
from claimsift.newsroom.records import Correction, Entry, Review, SentenceKey
from claimsift.newsroom.refusals import Conflict
from claimsift.newsroom.store import OF_SENTENCE, announce, claim_of, insert, log, now
from claimsift.newsroom.store.log import Act
from claimsift.records.evidence import FactCheck, Passage

Match = FactCheck | Passage


class _Stored(NamedTuple):
    pin: Pin
    correction: Correction
    words: str
    """The claim as it read when this was said."""


def key_of(match: Match) -> str:
    """Stored corrections are found by this first, so it must never change."""
    if isinstance(match, FactCheck):
        parts = ["fact-check", match.claim, match.url, match.publisher, match.date, match.rating]
    else:
        parts = ["passage", match.text]
    return hashlib.sha256("\0".join(part or "" for part in parts).encode()).hexdigest()[:16]


def of_matches(db: Connection, at: SentenceKey, matches: Iterable[Match]) -> dict[str, Correction]:
    """Return those made on the claim's present words, by the keys that the matches have now."""
    return with_reviews(db, at, matches)[0]


def with_reviews(
    db: Connection, at: SentenceKey, matches: Iterable[Match]
) -> tuple[dict[str, Correction], dict[str, Review]]:
    """Return those of `of_matches`, and likewise those that were made on other words."""
    if not (stored := _stored(db, at)):
        return {}, {}
    words = claim_of(db, at)
    standing, reviews = {}, {}
    for key, old in _carried(stored, matches).items():
        said = stored[old]
        if said.words == words:
            standing[key] = said.correction
        else:
            reviews[key] = Review(**vars(said.correction), words=said.words)
    return standing, reviews


def words_seen(db: Connection, at: SentenceKey) -> set[str]:
    return {each.words for each in _stored(db, at).values()}


def pins(db: Connection, at: SentenceKey) -> list[Pin]:
    """Return the matches that somebody gave a stance and kept."""
    return [each.pin for each in _stored(db, at).values() if not each.correction.rejected]


def hand_on(db: Connection, at: SentenceKey, match: Match, among: Iterable[Match]) -> None:
    """Move what was said of the match under an earlier key to the key that it has now."""
    key = key_of(match)
    earlier = _carried(_stored(db, at), among).get(key)
    db.execute(
        f"UPDATE corrections SET (key, kind, text) = (?, ?, ?) WHERE {OF_SENTENCE} AND key = ?",
        (key, *pin_of(match), *at, earlier),
    )


def change(
    db: Connection, act: Act, at: SentenceKey, key: str, pin: Pin, wanted: Mapping[str, Any]
) -> None:
    """Set only the named fields. What was said about other words gives way as a whole."""
    old, words = _stored(db, at).get(key), claim_of(db, at)
    standing = old.correction if old and old.words == words else Correction()
    _put(db, act, at, key, _Stored(pin, replace(standing, **wanted), words))


def undo(db: Connection, act: Act, entry: Entry) -> None:
    at, kept = log.sentence_of(db, entry), log.kept(db, entry)
    pin, (words_before, words_after) = Pin(kept["kind"], entry.subject or ""), kept["words"]
    present = _stored(db, at).get(kept["key"], _Stored(pin, Correction(), words_after))
    log.refuse_if_overtaken(entry, vars(present.correction))
    if present.words != words_after:
        raise Conflict(Message("changed_again"))
    _put(
        db,
        act,
        at,
        kept["key"],
        _Stored(pin, replace(present.correction, **entry.before), words_before),
    )


def _put(db: Connection, act: Act, at: SentenceKey, key: str, new: _Stored) -> None:
    old = _stored(db, at).get(key, new._replace(correction=Correction()))
    before, after = vars(old.correction), vars(new.correction)
    if old.words == new.words:
        before, after = log.differences(before, after)
    if not after:
        return
    kept = {"key": key, "kind": new.pin.kind, "words": [old.words, new.words]}
    log.add(db, act, "correction", *at, before, after, new.pin.text, kept)
    db.execute(f"DELETE FROM corrections WHERE {OF_SENTENCE} AND key = ?", (*at, key))
    if new.correction != Correction():
        said = {"key": key, **new.pin._asdict(), **vars(new.correction), "words": new.words}
        insert(db, "corrections", at._asdict() | said | {"changed": now()})
    announce(db, "evidence", *at)


def _stored(db: Connection, at: SentenceKey) -> dict[str, _Stored]:
    rows = db.execute(
        f"SELECT key, kind, text, rejected, stance, words FROM corrections WHERE {OF_SENTENCE} "
        "ORDER BY changed DESC, rowid DESC",
        at,
    )
    return {
        key: _Stored(Pin(kind, text), Correction(rejected=bool(rejected), stance=stance), words)
        for key, kind, text, rejected, stance, words in rows
    }


def _carried(stored: dict[str, _Stored], matches: Iterable[Match]) -> dict[str, str]:
    """For a match's key, that of its correction. One whose own match is gone goes to its heir."""
    if not stored:
        return {}
    by_key = {key_of(match): match for match in matches}
    carried = {key: key for key in by_key if key in stored}
    # A wider passage may hold one that was rejected and one that was kept. It is then kept.
    for old in sorted(
        (k for k in stored if k not in by_key), key=lambda key: stored[key].correction.rejected
    ):
        free = (key for key in by_key if key not in carried)
        if heir := next((key for key in free if stands_for(stored[old].pin, by_key[key])), None):
            carried[heir] = old
    return carried
