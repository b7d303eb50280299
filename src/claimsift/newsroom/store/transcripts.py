"""Transcripts and their scored sentences."""

from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import fields, replace
from sqlite3 import Connection, Row
from typing import NamedTuple

from claimsift import messages
from claimsift.checking.nearness import NAMED_FROM
from claimsift.messages import Message
from claimsift.newsroom import limits
from claimsift.newsroom.records import CLAIM_SCORE, DeskSentence, Entry, SentenceKey, Transcript
from claimsift.newsroom.refusals import Conflict, Missing, TooLarge
from claimsift.newsroom.store import (
    CLAIM,
    DERIVED,
    WITH_SENTENCE,
    announce,
    decisions,
    findings,
    insert,
    joining,
    log,
    now,
    said,
    standings,
)
from claimsift.records.claims import lifted
from claimsift.records.documents import Document, Sentence

_SUMMARIES = """SELECT *,
    (SELECT count(*) FROM decisions WHERE transcript = id AND status = 'check') AS to_check,
    (SELECT count(*) FROM decisions WHERE transcript = id AND status = 'done') AS done
FROM transcripts"""
_OF_THE_DOCUMENT = ("name", "title", "language", "warnings", "date", "place", "continuous")
_FIELDS = tuple(field.name for field in fields(Sentence) if field.name != "index")
_COLUMNS = ", ".join(f'"{name}"' for name in (*_FIELDS, "score"))

_WORKED_ON = " OR ".join(
    [
        "reworded IS NOT NULL",
        *(
            f"id IN (SELECT sentence FROM {table} WHERE transcript = :transcript AND {condition})"
            for table, condition in {
                **dict.fromkeys(("decisions", "notes", "choices", "readings", "pins"), "true"),
                "corrections": "NOT rejected",
            }.items()
        ),
    ]
)


class Unfinished(NamedTuple):
    """Where a live transcript stands, so that it can go on after a restart."""

    text: str = ""
    speaker: str | None = None
    start: float | None = None


def create(db: Connection, document: Document, live: bool = False) -> int:
    """Without its sentences."""
    row = {name: getattr(document, name) for name in _OF_THE_DOCUMENT}
    row |= {"added": now(), "live": live, "warnings": messages.to_json(document.warnings)}
    row["indexed_by"] = said.RECIPE
    number = insert(db, "transcripts", row)
    if document.speaker:
        insert(db, "speaker_names", {"transcript": number, "heard": "", "name": document.speaker})
    announce(db, "transcript", number)
    return number


def append(
    db: Connection,
    transcript: int,
    sentences: Sequence[Sentence],
    scores: Iterable[float],
    ranker: str,
) -> range:
    """Gives their positions, which only the transaction can know, as others may append too.

    `ranker` is the fingerprint of what gave the scores.
    """
    stored = _row(db, transcript)
    first, ids = stored["sentences"], range(stored["next_id"], stored["next_id"] + len(sentences))
    check_length(first + len(sentences))
    names = speaker_names(db, transcript)
    named = (
        replace(each, speaker=names.get(each.speaker or "", each.speaker)) for each in sentences
    )
    rows = [
        (transcript, position, number, *(getattr(each, name) for name in _FIELDS), float(score))
        for position, (number, each, score) in enumerate(
            zip(ids, named, scores, strict=True), first
        )
    ]
    marks = ", ".join("?" * (len(_FIELDS) + 4))
    db.executemany(
        f"INSERT INTO sentences (transcript, position, id, {_COLUMNS}) VALUES ({marks})", rows
    )
    said.index(db, transcript, ids)
    claims = sum(row[-1] >= CLAIM_SCORE for row in rows)
    db.execute(
        "UPDATE transcripts SET sentences = sentences + ?, claims = claims + ?, next_id = ?, "
        "scored_by = iif(sentences = 0 OR scored_by = ?, ?, NULL) WHERE id = ?",
        (len(rows), claims, ids.stop, ranker, ranker, transcript),
    )
    return range(first, first + len(rows))


def speaker_names(db: Connection, transcript: int) -> dict[str, str]:
    """What people call a live transcript's speakers, by the label that is heard. "" is none."""
    rows = db.execute("SELECT heard, name FROM speaker_names WHERE transcript = ?", (transcript,))
    return dict(rows.fetchall())


def scored_otherwise(db: Connection, ranker: str) -> list[int]:
    """A live transcript is left to whoever is scoring it."""
    rows = db.execute("SELECT id FROM transcripts WHERE NOT live AND scored_by IS NOT ?", (ranker,))
    return [number for (number,) in rows]


def replace_scores(db: Connection, transcript: int, scores: Iterable[float], ranker: str) -> None:
    rows = [(float(score), transcript, position) for position, score in enumerate(scores)]
    db.executemany("UPDATE sentences SET score = ? WHERE transcript = ? AND position = ?", rows)
    db.execute("UPDATE standings SET cache_key = '' WHERE transcript = ?", (transcript,))
    change(db, transcript, claims=sum(row[0] >= CLAIM_SCORE for row in rows), scored_by=ranker)


def check_length(sentences: int) -> None:
    if sentences > limits.SENTENCES:
        raise TooLarge(Message("too_many_sentences", sentences=sentences, limit=limits.SENTENCES))


def change(db: Connection, transcript: int, /, **columns: object) -> Transcript:
    settings = ", ".join(f"{column} = :{column}" for column in columns)
    db.execute(f"UPDATE transcripts SET {settings} WHERE id = :id", {**columns, "id": transcript})
    announce(db, "transcript", transcript)
    return summary(db, transcript)


def describe(
    db: Connection,
    act: log.Act,
    transcript: int,
    columns: Mapping[str, str | None],
    seen: Mapping[str, str | None],
) -> Transcript:
    """Its title, date or place. What was found went by the old date and place."""
    about = summary(db, transcript)
    before, changes = log.differences(vars(about), columns)
    if not changes or log.repeated(db, act):
        return about
    if contested := log.contested(seen, vars(about), changes):
        raise log.Stale(contested, about, None)
    log.add(db, act, "description", transcript, None, before=before, after=changes)
    changed = change(db, transcript, **changes)
    if changes.keys() == {"title"}:
        return changed
    findings.outdate(db, transcript)
    return revise(db, transcript)


def undo_description(db: Connection, act: log.Act, entry: Entry) -> None:
    log.refuse_if_overtaken(entry, vars(summary(db, entry.transcript)))
    describe(db, act, entry.transcript, entry.before, {})


def revise(db: Connection, transcript: int) -> Transcript:
    """After a correction: whoever holds the transcript, or is working on it, must start again."""
    sentences, claims = db.execute(
        "SELECT count(*), total(score >= ?) FROM sentences WHERE transcript = ?",
        (CLAIM_SCORE, transcript),
    ).fetchone()
    announce(db, "revised", transcript)
    edition = summary(db, transcript).edition + 1
    return change(db, transcript, sentences=sentences, claims=int(claims), edition=edition)


def document(
    db: Connection, transcript: int, positions: range = range(limits.SENTENCES)
) -> Document:
    """Its indexes count from the first of the `positions`."""
    about = summary(db, transcript)
    rows = db.execute(
        f"SELECT {_COLUMNS} FROM sentences WHERE transcript = ? AND position >= ? AND position < ? "
        "ORDER BY position",
        (transcript, positions.start, positions.stop),
    )
    stored = (
        Sentence(index=index, **{name: row[name] for name in _FIELDS})
        for index, row in enumerate(rows)
    )
    return Document(
        sentences=tuple(stored), **{name: getattr(about, name) for name in _OF_THE_DOCUMENT}
    )


def delete(db: Connection, transcript: int) -> None:
    _row(db, transcript)
    for table in (*joining.TABLES, *DERIVED, "sentences", "speaker_names", "events"):
        db.execute(f"DELETE FROM {table} WHERE transcript = ?", (transcript,))
    said.forget(db, transcript)
    db.execute("DELETE FROM transcripts WHERE id = ?", (transcript,))
    announce(db, "deleted", transcript)


def summaries(db: Connection) -> list[Transcript]:
    return [_summary(row) for row in db.execute(f"{_SUMMARIES} ORDER BY id DESC")]


def summary(db: Connection, transcript: int) -> Transcript:
    return _summary(_row(db, transcript))


def unfinished(db: Connection, transcript: int) -> Unfinished:
    """Refuses a transcript that is not live."""
    row = _row(db, transcript)
    if not row["live"]:
        raise Conflict(Message("not_live", name=row["name"]))
    return Unfinished(row["unfinished"], row["unfinished_speaker"], row["unfinished_start"])


def web_address(db: Connection, transcript: int) -> str | None:
    """Where it was published, if it came from a feed or an address."""
    row = db.execute("SELECT url FROM arrivals WHERE transcript_id = ?", (transcript,)).fetchone()
    return row[0] if row else None


def set_recording(db: Connection, transcript: int, media_type: str) -> Transcript:
    return change(
        db, transcript, recording=media_type, recordings=summary(db, transcript).recordings + 1
    )


def recording_type(db: Connection, transcript: int) -> str | None:
    kind: str | None = _row(db, transcript)["recording"]
    return kind


def sentences(
    db: Connection,
    transcript: int,
    positions: range = range(limits.SENTENCES),
    with_found: bool = True,
) -> list[DeskSentence]:
    """In order, each with its decision."""
    decided = decisions.among(db, transcript, positions)
    found = findings.in_brief(db, transcript, positions) if with_found else {}
    rows = db.execute(
        f"""SELECT transcript, position AS "index", id, as_read, reworded, {_COLUMNS},
            (SELECT count(*) FROM pins AS its WHERE {WITH_SENTENCE}) AS pins,
            (SELECT count(*) FROM corrections AS its WHERE {WITH_SENTENCE} AND words != {CLAIM})
                AS reviews,
            (SELECT standing FROM standings AS its WHERE {WITH_SENTENCE}) AS standing
        FROM sentences WHERE transcript = ? AND position >= ? AND position < ?
        ORDER BY position""",
        (transcript, positions.start, positions.stop),
    )
    return [
        DeskSentence(
            **{**row, "standing": standings.parsed(row["standing"])},
            decision=decided.get(row["id"]),
            found=found.get(row["id"]),
        )
        for row in rows
    ]


def sentence(db: Connection, transcript: int, position: int) -> DeskSentence:
    for one in sentences(db, transcript, range(position, position + 1)):
        return one
    raise Missing(Message("no_such_sentence", name=summary(db, transcript).name, position=position))


def by_key(db: Connection, at: SentenceKey) -> DeskSentence:
    if (position := position_of(db, *at)) is None:
        raise Missing(Message("sentence_moved"))
    return sentence(db, at.transcript, position)


def with_ids(db: Connection, transcript: int, wanted: Container[int]) -> list[DeskSentence]:
    """Return those that it still has, in order. Only the stretch that they span is read."""
    positions = [at for at, number in enumerate(ids(db, transcript)) if number in wanted]
    stretch = range(positions[0], positions[-1] + 1) if positions else range(0)
    return [each for each in sentences(db, transcript, stretch) if each.id in wanted]


def key_at(
    db: Connection, transcript: int, position: int, expected: int | None = None
) -> SentenceKey:
    """`expected` is the `id` of the sentence that the client has at this position, if it says."""
    row = db.execute(
        "SELECT id FROM sentences WHERE (transcript, position) = (?, ?)", (transcript, position)
    ).fetchone()
    if row and expected in (None, row["id"]):
        return SentenceKey(transcript, row["id"])
    name = _row(db, transcript)["name"]
    if expected is not None:
        raise Conflict(Message("sentence_moved"))
    raise Missing(Message("no_such_sentence", name=name, position=position))


def ids(db: Connection, transcript: int) -> list[int]:
    """Return its sentences' ids, in order."""
    rows = db.execute(
        "SELECT id FROM sentences WHERE transcript = ? ORDER BY position", (transcript,)
    )
    return [number for (number,) in rows]


def position_of(db: Connection, transcript: int, number: int) -> int | None:
    """Where the sentence with this `id` is now. None if it was joined to another."""
    row = db.execute(
        "SELECT position FROM sentences WHERE transcript = ? AND id = ?", (transcript, number)
    ).fetchone()
    return row[0] if row else None


def claims(db: Connection, transcript: int) -> list[int]:
    """The positions of those that score as claims, were raised or were worked on.

    The best come first, or in a live transcript the newest.
    """
    rows = db.execute(
        f"""SELECT position, score,
            coalesce((SELECT lift FROM standings AS its WHERE {WITH_SENTENCE}), 0) AS lift
        FROM sentences WHERE transcript = :transcript
            AND (score >= :least OR lift >= :named OR {_WORKED_ON})
        ORDER BY position""",
        {"transcript": transcript, "least": CLAIM_SCORE, "named": NAMED_FROM},
    ).fetchall()
    if _row(db, transcript)["live"]:
        return [position for position, *_ in reversed(rows)]
    return [position for position, *_ in sorted(rows, key=lambda row: -lifted(*row[1:]))]


def worked_on(db: Connection, transcript: int) -> set[int]:
    asked = f"SELECT position FROM sentences WHERE transcript = :transcript AND ({_WORKED_ON})"
    return {position for (position,) in db.execute(asked, {"transcript": transcript})}


def live_lately(db: Connection, count: int) -> list[int]:
    """The live transcripts that changed last."""
    rows = db.execute(
        """SELECT transcripts.id FROM transcripts CROSS JOIN events ON transcript = transcripts.id
        WHERE live AND sentence < 0 AND kind = 'transcript' ORDER BY events.id DESC LIMIT ?""",
        (count,),
    )
    return [number for (number,) in rows]


def _row(db: Connection, transcript: int) -> Row:
    row: Row | None = db.execute(f"{_SUMMARIES} WHERE id = ?", (transcript,)).fetchone()
    if row is None:
        raise Missing(Message("no_such_transcript", number=transcript))
    return row


def _summary(row: Row) -> Transcript:
    stored = {field.name: row[field.name] for field in fields(Transcript) if field.init}
    stored.update({name: bool(row[name]) for name in ("live", "recording", "continuous")})
    stored.update(warnings=messages.from_json(row["warnings"]))
    return Transcript(**stored)
