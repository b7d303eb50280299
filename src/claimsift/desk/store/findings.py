"""The evidence found for sentences, and people's corrections of it.

Findings can always be made again. Corrections cannot, so each keeps the text that it is about.
"""

import hashlib
from contextlib import suppress
from dataclasses import dataclass, replace
from sqlite3 import Connection

from pydantic import TypeAdapter, ValidationError

from claimsift.desk.records import Correction, Evidence, Found, MatchedFactCheck, MatchedPassage
from claimsift.desk.refusals import Missing
from claimsift.desk.store import announce, now
from claimsift.library.storage import revision_of
from claimsift.records.evidence import FactCheck, Passage, Repeat
from claimsift.records.reports import JudgedPassage
from claimsift.stances.explanation import deciding


@dataclass(frozen=True, kw_only=True)
class Finding:
    fact_checks: tuple[FactCheck, ...]
    passages: tuple[JudgedPassage, ...] = ()
    repeats: tuple[Repeat, ...] = ()
    complete: bool = False
    heard: int = 0
    """How many sentences the transcript had when it was searched for repeats."""

    def by_key(self) -> dict[str, FactCheck | JudgedPassage]:
        matches: list[FactCheck | JudgedPassage] = [*self.fact_checks, *self.passages]
        return {match_key(match): match for match in matches}


_STORED = TypeAdapter(Finding)


def save(db: Connection, transcript: int, position: int, finding: Finding, basis: str) -> None:
    """Nothing is saved for a transcript that was deleted during the search."""
    saved = db.execute(
        "REPLACE INTO findings SELECT id, ?, ?, ?, ? FROM transcripts WHERE id = ?",
        (position, basis, finding.complete, _STORED.dump_json(finding).decode(), transcript),
    )
    if saved.rowcount:
        announce(db, "evidence", transcript, position)


def basis_of(db: Connection, models: str) -> str:
    """A finding is out of date once the library's sources or the models are not these."""
    return f"{revision_of(db)} {models}"


def current(db: Connection, transcript: int, position: int, basis: str) -> Finding | None:
    return _among(db, transcript, range(position, position + 1), basis).get(position)


def progress(db: Connection, transcript: int, basis: str) -> dict[int, bool]:
    """For each sentence with a finding that is up to date, whether that is complete."""
    rows = db.execute(
        "SELECT position, complete FROM findings WHERE transcript = ? AND basis = ?",
        (transcript, basis),
    )
    return {position: bool(complete) for position, complete in rows}


def in_brief(db: Connection, transcript: int, positions: range) -> dict[int, Found]:
    briefs = {}
    for position, finding in _among(db, transcript, positions).items():
        upheld = corrected(db, transcript, position, finding)
        sides = [passage.stance for passage in upheld.passages if not passage.quotes_claim]
        briefs[position] = Found(
            fact_checks=upheld.fact_checks,
            supports=sides.count("supports"),
            opposes=sides.count("opposes"),
            complete=finding.complete,
        )
    return briefs


def with_corrections(db: Connection, transcript: int, position: int, finding: Finding) -> Evidence:
    """What the models said, with what people said beside it."""
    said = corrections(db, transcript, position)
    return Evidence(
        fact_checks=tuple(
            MatchedFactCheck(**vars(check), key=key, correction=said.get(key, Correction()))
            for check in finding.fact_checks
            for key in [match_key(check)]
        ),
        passages=tuple(
            MatchedPassage(
                **vars(passage),
                key=key,
                correction=said.get(key, Correction()),
                deciding=tuple(deciding(passage.phrases)),
            )
            for passage in finding.passages
            for key in [match_key(passage)]
        ),
        repeats=finding.repeats,
    )


def corrected(db: Connection, transcript: int, position: int, finding: Finding) -> Finding:
    """Without rejected matches, and with people's stances in place of the models'."""
    said = corrections(db, transcript, position)
    checks, passages = [], []
    for check in finding.fact_checks:
        if not (own := said.get(match_key(check), Correction())).rejected:
            checks.append(replace(check, stance=own.stance or check.stance))
    for passage in finding.passages:
        if not (own := said.get(match_key(passage), Correction())).rejected:
            passages.append(
                replace(passage, stance=own.stance, phrases=(), quotes_claim=False)
                if own.stance
                else passage
            )
    return replace(finding, fact_checks=tuple(checks), passages=tuple(passages))


def correct(db: Connection, transcript: int, position: int, key: str, said: Correction) -> Evidence:
    finding = _among(db, transcript, range(position, position + 1)).get(position)
    if finding is None or not (match := finding.by_key().get(key)):
        raise Missing("This claim has no such match. The library may have changed: open it again.")
    place = (transcript, position, key)
    db.execute("DELETE FROM corrections WHERE (transcript, position, key) = (?, ?, ?)", place)
    if said != Correction():
        text = match.claim if isinstance(match, FactCheck) else match.text
        db.execute(
            "INSERT INTO corrections VALUES (?, ?, ?, ?, ?, ?, ?)",
            (*place, text, said.rejected, said.stance, now()),
        )
    announce(db, "evidence", transcript, position)
    return with_corrections(db, transcript, position, finding)


def corrections(db: Connection, transcript: int, position: int) -> dict[str, Correction]:
    rows = db.execute(
        "SELECT key, rejected, stance FROM corrections WHERE transcript = ? AND position = ?",
        (transcript, position),
    )
    return {key: Correction(rejected=bool(out), stance=stance) for key, out, stance in rows}


def match_key(match: FactCheck | Passage) -> str:
    """Stored corrections are found by this, so it must never change."""
    if isinstance(match, FactCheck):
        parts = ["fact-check", match.claim, match.url, match.publisher, match.date, match.rating]
    else:
        parts = ["passage", match.text]
    return hashlib.sha256("\0".join(part or "" for part in parts).encode()).hexdigest()[:16]


def _among(
    db: Connection, transcript: int, positions: range, basis: str | None = None
) -> dict[int, Finding]:
    rows = db.execute(
        "SELECT position, finding FROM findings WHERE transcript = ? AND position >= ? "
        "AND position < ? AND basis = coalesce(?, basis)",
        (transcript, positions.start, positions.stop, basis),
    )
    found = {}
    for position, stored in rows:
        # One that another version wrote differently is made again when it is opened.
        with suppress(ValidationError):
            found[position] = _STORED.validate_json(stored)
    return found
