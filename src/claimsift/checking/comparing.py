"""Handing claims and what was found for them to the reader, and to the comparison."""

from collections.abc import Sequence

from claimsift.checking.context import Claim
from claimsift.claims.comparison import Comparison, compared
from claimsift.claims.policies import with_check
from claimsift.claims.reader import Reader, shipped_reader, statements
from claimsift.claims.statements import Statement, Utterance
from claimsift.records.evidence import FactCheck, Passage


def read(claims: Sequence[Claim], reader: Reader | None = None) -> list[Claim]:
    """Return them with their assertions. Those that have some already keep them."""
    unread = [claim.utterance for claim in claims if claim.assertions is None]
    found = iter((reader or shipped_reader()).read(unread) if unread else ())
    return [
        claim._replace(assertions=tuple(next(found))) if claim.assertions is None else claim
        for claim in claims
    ]


def statements_of(claims: Sequence[Claim]) -> list[Statement]:
    return [Statement(claim.utterance, claim.assertions or ()) for claim in read(claims)]


def comparisons(cases: Sequence[tuple[Claim, FactCheck | Passage]]) -> list[list[Comparison]]:
    """Return the paired assertions of each claim and match. All are read in one batch."""
    ours = statements_of([claim for claim, _ in cases])
    theirs = statements([_utterance(match) for _, match in cases])
    return [
        (with_check if isinstance(match, FactCheck) else compared)(claim, other)
        for (_, match), claim, other in zip(cases, ours, theirs, strict=True)
    ]


def _utterance(match: FactCheck | Passage) -> Utterance:
    text = match.claim if isinstance(match, FactCheck) else match.text
    return Utterance(text, match.language, match.speaker, match.date, context=match.title or "")
