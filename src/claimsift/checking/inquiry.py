"""What the stages work on."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from claimsift import progress
from claimsift.checking.models import Models
from claimsift.checking.wording import Wording
from claimsift.library.collection import Collection
from claimsift.library.index import Query
from claimsift.records.documents import Sentence
from claimsift.records.evidence import FactCheck, Passage, Repeat
from claimsift.records.reports import CheckedClaim, JudgedPassage

Kind = Literal["fact-check", "passage"]


class Pin(NamedTuple):
    """A match that a person has worked on, by its passage's text or its fact-check's claim."""

    kind: Kind
    text: str


@dataclass
class Dossier:
    """What has been found so far for one claim."""

    claim: Sentence
    query: Query
    pins: Sequence[Pin] = ()
    closest_checks: Sequence[FactCheck] = ()
    """The best first, however weak."""
    fact_checks: tuple[FactCheck, ...] = ()
    relevant: Sequence[Passage] = ()
    """Before any has a stance."""
    passages: tuple[JudgedPassage, ...] = ()
    repeats: tuple[Repeat, ...] = ()

    def added_to(self, claim: CheckedClaim) -> CheckedClaim:
        return replace(
            claim, fact_checks=self.fact_checks, passages=self.passages, repeats=self.repeats
        )


@dataclass(frozen=True)
class Inquiry:
    wording: Wording
    dossiers: Sequence[Dossier]
    models: Models
    libraries: Sequence[Collection]

    def for_each(self, description: str, work: Callable[[Dossier], None]) -> None:
        with progress.task(description, len(self.dossiers)) as advance:
            for dossier in self.dossiers:
                work(dossier)
                advance(1)


Stage = Callable[[Inquiry], None]
