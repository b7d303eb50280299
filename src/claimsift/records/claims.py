"""What ranking, stance and the whole check give."""

import math
from dataclasses import dataclass
from typing import Literal

from claimsift.records.documents import Sentence

StanceName = Literal["supports", "opposes", "neutral"]


@dataclass(frozen=True, kw_only=True)
class EarlierCheck:
    """A checked claim that a sentence is near. It need not be the same, so it has no rating."""

    claim: str
    language: str = "en"
    speaker: str | None = None
    date: str | None = None
    publisher: str | None = None
    url: str | None = None


@dataclass(frozen=True, kw_only=True)
class Standing:
    """What decides a sentence's place in a list, besides its score."""

    lift: float = 0
    """What the nearest earlier check adds to the log-odds of the score."""
    raised_by: EarlierCheck | None = None
    """That check, if the lift is large."""
    subject: str | None = None


@dataclass(frozen=True, kw_only=True)
class RankedSentence(Standing, Sentence):
    score: float
    """Check-worthiness from 0 to 1, whatever the library holds. A sensible cut is 0.5."""
    rank: int
    """From 1, within its document, by `priority`."""

    @property
    def priority(self) -> float:
        return lifted(self.score, self.lift)


def lifted(score: float, lift: float) -> float:
    """Return a score with `lift` added to its log-odds."""
    return score / (score + (1 - score) * math.exp(-lift)) if lift else score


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
