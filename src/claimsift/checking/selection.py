"""Choosing the claims of a document."""

from collections.abc import Iterable

from claimsift.checking.context import in_context
from claimsift.checking.repeats import said_again
from claimsift.checking.term_index import TermIndex
from claimsift.reading.speakers import is_same_person
from claimsift.records.claims import RankedSentence
from claimsift.records.documents import Sentence
from claimsift.records.reports import CheckedClaim, Report, Searched

USUAL_TOP = 25
FEWEST_CLAIMS = 3
LOWEST_SCORE = 0.25


def report_of(
    term_index: TermIndex,
    ranking: list[RankedSentence],
    top: int | None,
    among: Iterable[RankedSentence] | None = None,
) -> Report:
    """A report with no evidence yet. Its claims may be chosen `among` a part of the ranking."""
    document = term_index.document
    chosen = _chosen(term_index, ranking if among is None else among, top)
    return Report(
        name=document.name,
        title=document.title,
        language=document.language,
        date=document.date,
        place=document.place,
        claims=tuple(CheckedClaim(**vars(sentence)) for sentence in chosen),
        sentences=tuple(sorted(ranking, key=lambda sentence: sentence.index)),
        searched=Searched(),
        warnings=document.warnings,
    )


def _chosen(
    term_index: TermIndex, ranking: Iterable[RankedSentence], top: int | None
) -> list[RankedSentence]:
    """A sentence stands for its other half, and for the times that its speaker says it again."""
    chosen: list[RankedSentence] = []
    folded: set[int] = set()
    for sentence in ranking:
        # A short text should not have its greetings listed as claims.
        dull = not top and sentence.priority < LOWEST_SCORE and len(chosen) >= FEWEST_CLAIMS
        if dull or len(chosen) == (top or USUAL_TOP):
            break
        if sentence.index not in folded:
            chosen.append(sentence)
            folded.update(
                _stood_for(sentence, term_index) if term_index.document.continuous else ()
            )
    return chosen


def _stood_for(sentence: RankedSentence, term_index: TermIndex) -> list[int]:
    claim, ours = in_context(sentence, term_index.document), sentence.speaker or ""
    again = said_again(claim, term_index)
    return [*claim.halves, *(s.index for s in again if is_same_person(s.speaker or "", ours))]


def unlisted[Said: Sentence](
    term_index: TermIndex, claims: Iterable[Sentence], among: Iterable[Said]
) -> list[Said]:
    """Those that a report gives as `checked_before` if they match. Of halves, the first."""
    listed = {index for claim in claims for index in in_context(claim, term_index.document).halves}
    return [
        each
        for each in among
        if each.index not in listed
        and in_context(each, term_index.document).halves[0] == each.index
    ]
