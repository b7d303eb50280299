"""People's changes to a sentence: each is held against what they saw, and counts once."""

from sqlite3 import Connection

from claimsift.checking.inquiry import Pin
from claimsift.checking.pinned import pin_of
from claimsift.desk import limits
from claimsift.desk.addresses import is_web_address
from claimsift.desk.records import Entry
from claimsift.desk.refusals import Forbidden, Missing, TooLarge
from claimsift.desk.store import corrections, decisions, findings, log, notes, people, transcripts
from claimsift.desk.store.log import Act, Fields, Stale
from claimsift.errors import InputError
from claimsift.messages import Message
from claimsift.records.decisions import Note


def refuse_if_corrected(db: Connection, transcript: int, position: int, seen: Fields) -> None:
    """What was decided about other words may not hold for these."""
    present = transcripts.sentence(db, transcript, position)
    if seen.get("text", present.text) != present.text:
        raise Stale(["text"], present, None)


def decide(
    db: Connection, act: Act, transcript: int, position: int, wanted: Fields, seen: Fields
) -> None:
    place = transcript, position
    state = decisions.fields_of(db, *place)
    if fields := log.contested(seen, state, wanted):
        last = decisions.last_change(db, *place, fields)
        raise Stale(fields, transcripts.sentence(db, *place), last.by if last else None)
    # Only what changes is judged, so that a client may send back whatever it was given.
    _, changes = log.differences(state, wanted)
    if changes.get("url") and not is_web_address(changes["url"]):
        raise InputError(Message("incomplete_check_address"))
    if name := changes.get("assigned"):
        person = people.named(db, name)
        if not person or person.revoked:
            raise InputError(Message("unknown_assignee", name=name))
        changes["assigned"] = person.name
    decisions.change(db, act, *place, changes)


def undo_decision(db: Connection, act: Act, entry: Entry) -> None:
    place = _place_of(entry)
    log.refuse_if_overtaken(entry, decisions.fields_of(db, *place))
    decisions.change(db, act, *place, entry.before)


def write_note(db: Connection, act: Act, transcript: int, position: int, text: str) -> None:
    if len(notes.of_sentence(db, transcript, position)) >= limits.NOTES:
        raise TooLarge(Message("too_many_notes", most=limits.NOTES))
    note = notes.add(db, transcript, position, text, act.by)
    _noted(db, act, transcript, position, note, written=True)


def remove_note(db: Connection, act: Act, transcript: int, position: int, number: int) -> None:
    decision = transcripts.sentence(db, transcript, position).decision
    thread = decision.notes if decision else ()
    if not (note := next((note for note in thread if note.id == number), None)):
        raise Missing(Message("no_such_note"))
    _refuse_anothers(note, act)
    if note.id:
        notes.remove(db, note)
        _noted(db, act, transcript, position, note, written=False)
    else:
        decisions.change(db, act, transcript, position, {"note": ""})


def undo_note(db: Connection, act: Act, entry: Entry) -> None:
    place = _place_of(entry)
    note = Note(**log.kept(db, entry), **entry.before, **entry.after)
    there = note.id in notes.of_sentence(db, *place)
    log.refuse_if_overtaken(entry, {"text": note.text} if there else {})
    if there:
        return remove_note(db, act, *place, note.id)
    _refuse_anothers(note, act)
    notes.restore(db, *place, note)
    _noted(db, act, *place, note, written=True)


def correct(
    db: Connection,
    act: Act,
    transcript: int,
    position: int,
    key: str,
    wanted: Fields,
    seen: Fields,
    finding: findings.Finding,
) -> None:
    place = transcript, position
    if not (match := finding.by_key().get(key)):
        raise Missing(Message("no_such_match"))
    corrections.hand_on(db, *place, match, finding.matches)
    pin = pin_of(match)
    if fields := log.contested(seen, vars(corrections.under(db, *place, key)), wanted):
        last = log.last_change(
            db,
            fields,
            transcript=transcript,
            position=position,
            kind="correction",
            subject=pin.text,
        )
        present = findings.with_corrections(db, *place, finding)
        raise Stale(fields, present, last.by if last else None)
    corrections.change(db, act, *place, key, pin, wanted)


def undo_correction(db: Connection, act: Act, entry: Entry) -> None:
    place, kept = _place_of(entry), log.kept(db, entry)
    log.refuse_if_overtaken(entry, vars(corrections.under(db, *place, kept["key"])))
    pin = Pin(kept["kind"], entry.subject or "")
    corrections.change(db, act, *place, kept["key"], pin, entry.before)


def _noted(
    db: Connection, act: Act, transcript: int, position: int, note: Note, written: bool
) -> None:
    kept = dict(vars(note))
    text = {"text": kept.pop("text")}
    before, after = ({}, text) if written else (text, {})
    log.add(db, act, "note", transcript, position, before, after, kept=kept)
    decisions.store(db, transcript, position, {}, act.by)


def _refuse_anothers(note: Note, act: Act) -> None:
    if note.by not in (None, act.by):
        raise Forbidden(Message("not_your_note", name=note.by))


def _place_of(entry: Entry) -> tuple[int, int]:
    assert entry.index is not None
    return entry.transcript, entry.index
