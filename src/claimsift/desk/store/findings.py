"""The evidence found for sentences, which can always be made again."""

from contextlib import suppress
from dataclasses import dataclass, replace
from sqlite3 import Connection
from typing import Self

from pydantic import TypeAdapter, ValidationError

from claimsift.checking.inquiry import FOUND, Dossier
from claimsift.desk.records import (
    Correction,
    DeskSentence,
    Evidence,
    EvidenceInBrief,
    MatchedFactCheck,
    MatchedPassage,
    Transcript,
)
from claimsift.desk.store import announce, corrections, pins
from claimsift.library.storage import revision_of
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
    edition: int = 0
    """The transcript's count of sentences, and its edition, when it was searched for repeats."""

    @classmethod
    def of(cls, dossier: Dossier, edition: int) -> Self:
        return cls(
            context=dossier.claim.shown,
            choice=dossier.choice,
            edition=edition,
            **{name: getattr(dossier, name) for name in FOUND},
        )

    @property
    def matches(self) -> list[FactCheck | JudgedPassage]:
        return [*self.fact_checks, *self.passages]

    def is_whole_for(self, about: Transcript) -> bool:
        return self.complete and (self.heard, self.edition) == (about.sentences, about.edition)

    def by_key(self) -> dict[str, FactCheck | JudgedPassage]:
        return {corrections.key_of(match): match for match in self.matches}


_STORED = TypeAdapter(Finding)


def save(
    db: Connection, sentence: DeskSentence, finding: Finding, basis: str, news: bool = True
) -> None:
    """Nothing is saved once the transcript is gone, or has been corrected since it was read."""
    place = sentence.transcript, sentence.index
    row = basis, finding.complete, _STORED.dump_json(finding).decode()
    saved = db.execute(
        "REPLACE INTO findings SELECT ?, ?, ?, ?, ? FROM transcripts WHERE (id, edition) = (?, ?)",
        (*place, *row, sentence.transcript, finding.edition),
    )
    if saved.rowcount and news:
        announce(db, "evidence", *place)


def outdate(db: Connection, transcript: int, position: int | None = None) -> None:
    """One sentence's, or all."""
    those = "transcript = ? AND position = coalesce(?, position)"
    db.execute(f"UPDATE findings SET basis = '' WHERE {those}", (transcript, position))


def of_other_models(db: Connection, models: str) -> list[int]:
    """The transcripts whose findings would pass for current, although these did not make them."""
    rows = db.execute(
        "SELECT DISTINCT transcript FROM findings WHERE basis GLOB ? AND basis != ?",
        (basis_of(db, "*"), basis_of(db, models)),
    )
    return [number for (number,) in rows]


def basis_of(db: Connection, models: str) -> str:
    """A finding is out of date once the library's sources or the models are not these."""
    return f"{revision_of(db)} {models}"


def current(db: Connection, transcript: int, position: int, basis: str) -> Finding | None:
    return among(db, transcript, range(position, position + 1), basis).get(position)


def progress(db: Connection, transcript: int, basis: str) -> dict[int, bool]:
    """For each sentence with a finding that is up to date, whether that is complete."""
    rows = db.execute(
        "SELECT position, complete FROM findings WHERE transcript = ? AND basis = ?",
        (transcript, basis),
    )
    return {position: bool(complete) for position, complete in rows}


def in_brief(db: Connection, transcript: int, positions: range) -> dict[int, EvidenceInBrief]:
    """Only of the sentences that were searched in the library as it is now."""
    briefs = {}
    for position, finding in among(db, transcript, positions).items():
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
    (reworded,) = db.execute(
        "SELECT reworded FROM sentences WHERE (transcript, position) = (?, ?)",
        (transcript, position),
    ).fetchone()
    return Evidence(
        pins=pins.of_sentence(db, transcript, position),
        reworded=reworded,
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


def among(
    db: Connection, transcript: int, positions: range, basis: str | None = None
) -> dict[int, Finding]:
    """With no `basis`, those of the library as it is now, by whichever models."""
    rows = db.execute(
        "SELECT position, finding FROM findings WHERE transcript = ? AND position >= ? "
        "AND position < ? AND basis GLOB ?",
        (transcript, positions.start, positions.stop, basis or basis_of(db, "*")),
    )
    found = {}
    for position, text in rows:
        # One that another version wrote differently is made again when it is opened.
        with suppress(ValidationError):
            found[position] = _STORED.validate_json(text)
    return found
