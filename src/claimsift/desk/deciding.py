"""People's changes to a sentence: each is held against what they saw, and counts once."""

from sqlite3 import Connection

from claimsift.checking.pinned import pin_of
from claimsift.errors import InputError
from claimsift.messages import Message
from claimsift.newsroom import limits
from claimsift.newsroom.addresses import is_web_address
from claimsift.newsroom.records import Correction, Entry, SentenceKey
from claimsift.newsroom.refusals import Forbidden, Missing, TooLarge
from claimsift.newsroom.store import (
    corrections,
    decisions,
    findings,
    log,
    notes,
    people,
    transcripts,
)
from claimsift.newsroom.store.log import Act, Fields, Stale
from claimsift.records.decisions import Note


def refuse_if_corrected(db: Connection, at: SentenceKey, seen: Fields) -> None:
    """What was decided about other words may not hold for these."""
    present = transcripts.by_key(db, at)
    if any(seen[name] != getattr(present, name) for name in seen.keys() & {"text", "reworded"}):
        raise Stale(["text"], present, None)


def decide(db: Connection, act: Act, at: SentenceKey, wanted: Fields, seen: Fields) -> None:
    state = decisions.state_of(db, at)
    if fields := log.contested(seen, state, wanted):
        last = decisions.last_change(db, at, fields)
        raise Stale(fields, transcripts.by_key(db, at), last.by if last else None)
    # Only what changes is judged, so that a client may send back whatever it was given.
    _, changes = log.differences(state, wanted)
    if changes.get("url") and not is_web_address(changes["url"]):
        raise InputError(Message("incomplete_check_address"))
    if name := changes.get("assigned"):
        person = people.named(db, name)
        if not person or person.revoked:
            raise InputError(Message("unknown_assignee", name=name))
        wanted = {**wanted, "assigned": person.name}
    decisions.change(db, act, at, wanted)


def write_note(db: Connection, act: Act, at: SentenceKey, text: str) -> None:
    if len(notes.of_sentence(db, at)) >= limits.NOTES:
        raise TooLarge(Message("too_many_notes", most=limits.NOTES))
    _noted(db, act, at, notes.add(db, at, text, act.by), written=True)


def remove_note(db: Connection, act: Act, at: SentenceKey, number: int) -> None:
    decision = transcripts.by_key(db, at).decision
    thread = decision.notes if decision else ()
    if not (note := next((note for note in thread if note.id == number), None)):
        raise Missing(Message("no_such_note"))
    _refuse_anothers(note, act)
    if note.id:
        notes.remove(db, note)
        _noted(db, act, at, note, written=False)
    else:
        decisions.change(db, act, at, {"note": ""})


def undo_note(db: Connection, act: Act, entry: Entry) -> None:
    at = log.sentence_of(db, entry)
    note = Note(**log.kept(db, entry), **entry.before, **entry.after)
    there = note.id in notes.of_sentence(db, at)
    log.refuse_if_overtaken(entry, {"text": note.text} if there else {})
    if there:
        return remove_note(db, act, at, note.id)
    _refuse_anothers(note, act)
    notes.restore(db, at, note)
    _noted(db, act, at, note, written=True)


def correct(
    db: Connection,
    act: Act,
    at: SentenceKey,
    key: str,
    wanted: Fields,
    seen: Fields,
    finding: findings.Finding,
) -> None:
    if not (match := finding.by_key().get(key)):
        raise Missing(Message("no_such_match"))
    corrections.hand_on(db, at, match, finding.matches)
    present = corrections.of_matches(db, at, finding.matches).get(key, Correction())
    if fields := log.contested(seen, vars(present), wanted):
        last = log.last_change(
            db, fields, **at._asdict(), kind="correction", subject=pin_of(match).text
        )
        raise Stale(fields, findings.with_corrections(db, at, finding), last.by if last else None)
    corrections.change(db, act, at, key, pin_of(match), wanted)


def _noted(db: Connection, act: Act, at: SentenceKey, note: Note, written: bool) -> None:
    kept = dict(vars(note))
    text = {"text": kept.pop("text")}
    before, after = ({}, text) if written else (text, {})
    log.add(db, act, "note", *at, before, after, kept=kept)
    decisions.store(db, at, {}, act.by)


def _refuse_anothers(note: Note, act: Act) -> None:
    if note.by not in (None, act.by):
        raise Forbidden(Message("not_your_note", name=note.by))
