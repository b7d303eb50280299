"""What the stages work on."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from claimsift.checking.context import Claim
from claimsift.checking.models import Models
from claimsift.checking.term_index import TermIndex
from claimsift.library.collection import Collection
from claimsift.records.assertions import Assertion
from claimsift.records.documents import Sentence
from claimsift.records.evidence import FactCheck, Passage, Repeat
from claimsift.records.reports import FOUND, CheckedClaim, JudgedPassage
from claimsift.records.statistics import Choice, Statistic

Kind = Literal["fact-check", "passage"]


class Pin(NamedTuple):
    """A match that a person has worked on, by its passage's text or its fact-check's claim."""

    kind: Kind
    text: str


class Basis(NamedTuple):
    """What a claim's fact-checks rest on. They stay the same until one of these changes."""

    numbers: Sequence[int]
    """Of the checks that were read closely, or counted as a crowd."""
    floor: float
    """The search score from which another check would be among those."""
    rarity: str
    """A fingerprint of the weights of the claim's terms, if there are any such checks."""


@dataclass
class Dossier:
    """What has been found so far for one claim."""

    sentence: Sentence
    claim: Claim
    pins: Sequence[Pin] = ()
    choice: Choice | None = None
    closest_checks: Sequence[FactCheck] = ()
    """The best first, however weak."""
    basis: Basis | None = None
    fact_checks: tuple[FactCheck, ...] = ()
    related_checks: tuple[FactCheck, ...] = ()
    relevant: Sequence[Passage] = ()
    """Before any has a stance."""
    passages: tuple[JudgedPassage, ...] = ()
    closest: tuple[Passage, ...] = ()
    repeats: tuple[Repeat, ...] = ()
    statistics: tuple[Statistic, ...] = ()

    @property
    def assertions(self) -> tuple[Assertion, ...]:
        return self.claim.assertions or ()

    def added_to(self, claim: CheckedClaim) -> CheckedClaim:
        found = {name: getattr(self, name) for name in FOUND}
        return replace(claim, context=self.claim.shown, **found)


@dataclass(frozen=True)
class Inquiry:
    term_index: TermIndex
    dossiers: Sequence[Dossier]
    models: Models
    libraries: Sequence[Collection]

    @property
    def claims(self) -> list[Claim]:
        return [dossier.claim for dossier in self.dossiers]


Stage = Callable[[Inquiry], None]
