"""What the desk keeps and sends."""

from dataclasses import dataclass
from typing import Literal

from claimsift.records.claims import Phrase, StanceName
from claimsift.records.decisions import Decision
from claimsift.records.documents import Sentence
from claimsift.records.evidence import FactCheck, Passage, Repeat
from claimsift.records.reports import JudgedPassage
from claimsift.records.statistics import Choice, Statistic

CLAIM_SCORE = 0.5
"""From this score a sentence is called a claim."""


@dataclass(frozen=True, kw_only=True)
class Transcript:
    id: int
    name: str
    title: str | None
    language: str
    added: str
    live: bool
    unfinished: str
    """What has been heard of a sentence that is not yet over."""
    recording: bool
    warnings: tuple[str, ...]
    sentences: int
    claims: int
    to_check: int
    done: int
    date: str | None = None
    """When the words were spoken."""
    continuous: bool = True
    """False for a table of claims."""
    place: str | None = None
    """What "we" and "this country" mean."""


@dataclass(frozen=True, kw_only=True)
class Correction:
    """What a person says about a match."""

    rejected: bool = False
    stance: StanceName | None = None


@dataclass(frozen=True, kw_only=True)
class MatchedFactCheck(FactCheck):
    key: str
    correction: Correction


@dataclass(frozen=True, kw_only=True)
class MatchedPassage(JudgedPassage):
    key: str
    correction: Correction
    deciding: tuple[Phrase, ...]


@dataclass(frozen=True, kw_only=True)
class Evidence:
    fact_checks: tuple[MatchedFactCheck, ...]
    passages: tuple[MatchedPassage, ...]
    repeats: tuple[Repeat, ...]
    context: str | None = None
    related_checks: tuple[FactCheck, ...] = ()
    closest: tuple[Passage, ...] = ()
    statistics: tuple[Statistic, ...] = ()
    choice: Choice | None = None


@dataclass(frozen=True, kw_only=True)
class EvidenceInBrief:
    """After corrections."""

    fact_checks: tuple[FactCheck, ...]
    supports: int
    opposes: int
    complete: bool
    """False while only fact-checks have been looked for."""
    tables: tuple[StanceName, ...] = ()
    """The stances of its statistics."""


@dataclass(frozen=True, kw_only=True)
class DeskSentence(Sentence):
    transcript: int
    score: float
    decision: Decision | None = None
    found: EvidenceInBrief | None = None


@dataclass(frozen=True, kw_only=True)
class Deleted:
    id: int


EventKind = Literal["transcript", "deleted", "sentence", "evidence", "decision"]


@dataclass(frozen=True)
class Event:
    id: int
    kind: EventKind
    data: Transcript | Deleted | DeskSentence
