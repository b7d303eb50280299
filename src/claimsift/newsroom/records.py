"""What the desk keeps and sends."""

from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from claimsift.messages import Coded, coded
from claimsift.records.assertions import Kind, Mode
from claimsift.records.claims import Phrase, StanceName, Standing, lifted
from claimsift.records.decisions import Decision
from claimsift.records.documents import Sentence
from claimsift.records.evidence import FactCheck
from claimsift.records.pins import PinnedEvidence
from claimsift.records.reports import Found, JudgedPassage
from claimsift.records.statistics import Choice

CLAIM_SCORE = 0.5
"""From this score a sentence is called a claim."""


class SentenceKey(NamedTuple):
    """What a sentence's rows are stored under. Joins and splits move its position, never this."""

    transcript: int
    sentence: int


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
    edition: int = 0
    """Rises with every correction."""
    recordings: int = 0
    """Rises whenever its recording is replaced."""
    coded_warnings: tuple[Coded, ...] = field(default=(), init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "coded_warnings", tuple(map(coded, self.warnings)))


@dataclass(frozen=True, kw_only=True)
class Correction:
    """What a person says about a match."""

    rejected: bool = False
    stance: StanceName | None = None


@dataclass(frozen=True, kw_only=True)
class Review(Correction):
    """What a person said about a match when the claim had other words. It is not applied."""

    words: str


@dataclass(frozen=True, kw_only=True)
class MatchedFactCheck(FactCheck):
    key: str
    correction: Correction
    review: Review | None = None


@dataclass(frozen=True, kw_only=True)
class MatchedPassage(JudgedPassage):
    key: str
    correction: Correction
    deciding: tuple[Phrase, ...]
    review: Review | None = None


@dataclass(frozen=True, kw_only=True)
class Evidence(Found):
    fact_checks: tuple[MatchedFactCheck, ...] = ()
    passages: tuple[MatchedPassage, ...] = ()
    context: str | None = None
    reread: bool = False
    """A person corrected its assertions."""
    choice: Choice | None = None
    pins: tuple[PinnedEvidence, ...] = ()
    reworded: str | None = None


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
    first_saying: int | None = None
    """The id of the sentence in which its speaker said the same before."""


@dataclass(frozen=True, kw_only=True)
class DeskStanding(Standing):
    asserts: tuple[tuple[Mode, Kind], ...] | None = None
    """None until these and the subject have been worked out."""


@dataclass(frozen=True, kw_only=True)
class DeskSentence(Sentence):
    transcript: int
    score: float
    decision: Decision | None = None
    found: EvidenceInBrief | None = None
    standing: DeskStanding | None = None
    """None until it has been worked out."""
    id: int = 0
    """It stays the same when sentences before it are joined or split."""
    as_read: str | None = None
    """The words as first read, if they were corrected."""
    reworded: str | None = None
    """The claim as a person put it to stand alone."""
    pins: int = 0
    reviews: int = 0
    """How many of its matches were corrected when it had other words."""
    is_claim: bool = field(default=False, init=False)
    """By its score, by a check that raised it, or because somebody took it up."""

    def __post_init__(self) -> None:
        taken_up = self.decision is not None and self.decision.takes_up
        worth = self.priority if self.standing and self.standing.raised_by else self.score
        object.__setattr__(self, "is_claim", taken_up or worth >= CLAIM_SCORE)

    @property
    def priority(self) -> float:
        return lifted(self.score, self.standing.lift if self.standing else 0)

    @property
    def key(self) -> SentenceKey:
        return SentenceKey(self.transcript, self.id)


@dataclass(frozen=True, kw_only=True)
class Deleted:
    id: int


@dataclass(frozen=True, kw_only=True)
class Person:
    name: str
    added: str
    revoked: str | None


@dataclass(frozen=True, kw_only=True)
class Entry:
    """One change in the log."""

    id: int
    transcript: int
    index: int | None
    """None for a change to the whole transcript."""
    kind: str
    subject: str | None
    """The words of what was changed, if that is not the sentence."""
    before: dict[str, Any]
    after: dict[str, Any]
    by: str | None
    at: str
    undoes: int | None
    undone: bool


@dataclass(frozen=True)
class Viewer:
    """A window that has a claim open."""

    window: str
    by: str | None
    transcript: int
    index: int


@dataclass(frozen=True)
class Viewers:
    viewers: tuple[Viewer, ...]


@dataclass(frozen=True)
class Revision:
    revision: int
    """Of the library's sources."""


EventKind = Literal[
    "transcript",
    "revised",
    "deleted",
    "sentence",
    "evidence",
    "standing",
    "decision",
    "library",
    "people",
    "presence",
    "ping",
]
EventData = Transcript | Deleted | DeskSentence | Revision | Viewers | None


@dataclass(frozen=True)
class Event:
    id: int
    kind: EventKind
    data: EventData
