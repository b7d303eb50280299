"""What was said across the desk's transcripts: the digest of a period, and a claim's history."""

from dataclasses import dataclass
from datetime import datetime

from claimsift.records.claims import EarlierCheck
from claimsift.records.decisions import Status
from claimsift.records.evidence import FactCheck
from claimsift.records.reports import Searched
from claimsift.records.statistics import Statistic


@dataclass(frozen=True, kw_only=True)
class Saying:
    """One time that something was said."""

    text: str
    """As it was spoken."""
    reworded: str | None = None
    """As a person put it, so that it stands alone."""
    language: str = "en"
    speaker: str | None = None
    date: str | None = None
    """When it was said, if that is known."""
    added: str | None = None
    """When the desk got its transcript."""
    place: str | None = None
    transcript: int | None = None
    """None for a transcript that is a source of the library."""
    index: int | None = None
    id: int | None = None
    """It stays with the sentence when joins and splits change its index."""
    start: float | None = None
    title: str | None = None
    """Of the transcript."""
    source: str = ""
    """The feed or folder that brought the transcript, or else its file's name."""
    url: str | None = None
    score: float | None = None
    lift: float = 0
    raised_by: EarlierCheck | None = None
    """These two are as in a ranking."""
    status: Status | None = None
    context: str | None = None
    """The sentence before it or its other half, if it cannot be understood alone."""
    differences: tuple[str, ...] = ()
    """Among a history's `similar`: those of a fact-check, "names", "wording" and "context"."""
    statistics: tuple[Statistic, ...] = ()
    """In a digest, for the first saying of each claim."""

    @property
    def claim(self) -> str:
        return self.reworded or self.text

    @property
    def day(self) -> str:
        if self.date or not self.added:
            return self.date or ""
        return datetime.fromisoformat(self.added).astimezone().date().isoformat()


@dataclass(frozen=True, kw_only=True)
class FoldedClaim:
    text: str
    score: float
    sayings: tuple[Saying, ...]
    """The one whose text and score these are, then its repeats by date."""
    subject: str | None = None


@dataclass(frozen=True, kw_only=True)
class RatedClaim:
    """A claim that somebody has rated, with the sentences that match it."""

    fact_check: FactCheck
    """Its differences hold for each of the sayings, and its relevance is that of the first."""
    same: bool
    """False if the match is uncertain, or the sayings differ in a detail or say otherwise."""
    uncertain: bool
    checked_since: bool
    """It was said no later than the check's date, so the check may be of this very occasion."""
    sayings: tuple[Saying, ...]
    rated_here: Saying | None = None
    """The sentence that this desk rated, if the rating is its own."""
    other_checks: tuple[FactCheck, ...] = ()
    """Further matches of the first saying."""


@dataclass(frozen=True, kw_only=True)
class Unsearched:
    """What has not been held against the library's fact-checks as they are now."""

    transcripts: int = 0
    sentences: int = 0


@dataclass(frozen=True, kw_only=True)
class Digest:
    since: str | None
    """The first day. With neither this nor `until`, it has what came in the last 24 hours."""
    until: str | None
    speaker: str | None
    source: str | None
    words: str | None
    subject: str | None = None
    rated: tuple[RatedClaim, ...]
    claims: tuple[FoldedClaim, ...]
    """The best first, without those that are the same as one in `rated`."""
    more: bool
    """Whether there are further claims beyond `top`."""
    transcripts: int
    sentences: int
    other_transcripts: int
    """Those outside the period, or of another source."""
    searched: Searched
    """What the library holds."""
    unsearched: Unsearched
    speakers: tuple[str, ...]
    sources: tuple[str, ...]
    """These two are of the whole period, whatever the filters."""
    followed: tuple[str, ...] = ()
    """The names of the subjects that the desk follows."""


@dataclass(frozen=True, kw_only=True)
class History:
    claim: str
    language: str
    asked: Saying | None
    """The sentence whose history it is. None for typed words."""
    sayings: tuple[Saying, ...]
    """The earliest first."""
    similar: tuple[Saying, ...]
    """In much the same words, but not the same claim."""
    fact_checks: tuple[FactCheck, ...]
    """The desk's own ratings, then the library's sure matches."""
    uncertain_checks: tuple[FactCheck, ...]
    transcripts: int
    """How many were searched."""
