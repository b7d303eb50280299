"""The evidence found for sentences, which can always be made again."""

from contextlib import suppress
from dataclasses import dataclass, replace
from sqlite3 import Connection
from typing import Self

from pydantic import TypeAdapter, ValidationError

from claimsift.checking.inquiry import FOUND, Dossier
from claimsift.desk.records import (
    Correction,
    Evidence,
    EvidenceInBrief,
    MatchedFactCheck,
    MatchedPassage,
)
from claimsift.desk.refusals import Missing
from claimsift.desk.store import announce, corrections
from claimsift.library.storage import revision_of
from claimsift.records.documents import Document
from claimsift.records.evidence import FactCheck, Passage, Repeat
from claimsift.records.reports import JudgedPassage
from claimsift.records.statistics import Choice, Statistic
from claimsift.stances.explanation import deciding


@dataclass(frozen=True, kw_only=True)
class Finding:
    fact_checks: tuple[FactCheck, ...]
    passages: tuple[JudgedPassage, ...] = ()
    repeats: tuple[Repeat, ...] = ()
    context: str | None = None
    related_checks: tuple[FactCheck, ...] = ()
    closest: tuple[Passage, ...] = ()
    statistics: tuple[Statistic, ...] = ()
    choice: Choice | None = None
    complete: bool = False
    heard: int = 0
    """How many sentences the transcript had when it was searched for repeats."""

    @classmethod
    def of(cls, dossier: Dossier) -> Self:
        return cls(
            context=dossier.claim.shown,
            choice=dossier.choice,
            **{name: getattr(dossier, name) for name in FOUND},
        )

    @property
    def matches(self) -> list[FactCheck | JudgedPassage]:
        return [*self.fact_checks, *self.passages]

    def by_key(self) -> dict[str, FactCheck | JudgedPassage]:
        return {corrections.key_of(match): match for match in self.matches}


_STORED = TypeAdapter(Finding)


def save(
    db: Connection, transcript: int, position: int, finding: Finding, basis: str, read: Document
) -> None:
    """Nothing is saved once the transcript is gone, or has another date or place than was read."""
    earlier = _among(db, transcript, range(position, position + 1)).get(position)
    saved = db.execute(
        "REPLACE INTO findings SELECT id, ?, ?, ?, ? FROM transcripts "
        "WHERE (id, date, place) IS (?, ?, ?)",
        (
            position,
            basis,
            finding.complete,
            _STORED.dump_json(finding).decode(),
            transcript,
            read.date,
            read.place,
        ),
    )
    # Most sentences of a transcript match nothing, and that is no news.
    if saved.rowcount and (finding.complete or finding.matches or (earlier and earlier.matches)):
        announce(db, "evidence", transcript, position)


def outdate(db: Connection, transcript: int, position: int | None = None) -> None:
    """One sentence's, or all."""
    those = "transcript = ? AND position = coalesce(?, position)"
    db.execute(f"UPDATE findings SET basis = '' WHERE {those}", (transcript, position))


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


def in_brief(db: Connection, transcript: int, positions: range) -> dict[int, EvidenceInBrief]:
    briefs = {}
    for position, finding in _among(db, transcript, positions).items():
        upheld = corrected(db, transcript, position, finding)
        sides = [passage.stance for passage in upheld.passages if not passage.quotes_claim]
        briefs[position] = EvidenceInBrief(
            fact_checks=upheld.fact_checks,
            supports=sides.count("supports"),
            opposes=sides.count("opposes"),
            complete=finding.complete,
            tables=tuple(dict.fromkeys(each.stance for each in finding.statistics)),
        )
    return briefs


def with_corrections(db: Connection, transcript: int, position: int, finding: Finding) -> Evidence:
    """What the models said, with what people said beside it."""
    said = corrections.of_matches(db, transcript, position, finding.matches)
    return Evidence(
        fact_checks=tuple(
            MatchedFactCheck(**vars(check), key=key, correction=said.get(key, Correction()))
            for check in finding.fact_checks
            for key in [corrections.key_of(check)]
        ),
        passages=tuple(
            MatchedPassage(
                **vars(passage),
                key=key,
                correction=said.get(key, Correction()),
                deciding=tuple(deciding(passage.phrases)),
            )
            for passage in finding.passages
            for key in [corrections.key_of(passage)]
        ),
        repeats=finding.repeats,
        context=finding.context,
        related_checks=finding.related_checks,
        closest=finding.closest,
        statistics=finding.statistics,
        choice=finding.choice,
    )


def corrected(db: Connection, transcript: int, position: int, finding: Finding) -> Finding:
    """Without rejected matches, and with people's stances in place of the models'."""
    said = corrections.of_matches(db, transcript, position, finding.matches)
    checks, passages = [], []
    for check in finding.fact_checks:
        if not (own := said.get(corrections.key_of(check), Correction())).rejected:
            checks.append(replace(check, stance=own.stance or check.stance))
    for passage in finding.passages:
        if not (own := said.get(corrections.key_of(passage), Correction())).rejected:
            passages.append(
                replace(passage, stance=own.stance, phrases=(), quotes_claim=False)
                if own.stance
                else passage
            )
    return replace(finding, fact_checks=tuple(checks), passages=tuple(passages))


def correct(db: Connection, transcript: int, position: int, key: str, said: Correction) -> Evidence:
    finding = _among(db, transcript, range(position, position + 1)).get(position)
    if finding is None or key not in (matches := finding.by_key()):
        raise Missing("This claim has no such match. The library may have changed: open it again.")
    corrections.save(db, transcript, position, matches[key], finding.matches, said)
    announce(db, "evidence", transcript, position)
    return with_corrections(db, transcript, position, finding)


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
