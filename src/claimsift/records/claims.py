"""What ranking, stance and the whole check give."""

from dataclasses import dataclass
from typing import Literal

from claimsift.records.documents import Sentence

StanceName = Literal["supports", "opposes", "neutral"]


@dataclass(frozen=True, kw_only=True)
class RankedSentence(Sentence):
    score: float
    """Check-worthiness from 0 to 1. A sensible cut is 0.5."""
    rank: int
    """From 1, within its document."""


@dataclass(frozen=True, kw_only=True)
class Probabilities:
    supports: float
    opposes: float
    neutral: float


@dataclass(frozen=True, kw_only=True)
class Phrase:
    """`perspective[start:end]`, and how far it moved the probability of the stance."""

    text: str
    start: int
    end: int
    weight: float


@dataclass(frozen=True, kw_only=True)
class Stance:
    claim: str
    perspective: str
    stance: StanceName
    probabilities: Probabilities
    phrases: tuple[Phrase, ...] = ()
    """Largest weight first. Empty unless an explanation was asked for."""
