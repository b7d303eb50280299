"""Ratings in a document that has no markup, such as a fact-check saved as PDF."""

import re
from collections.abc import Iterator

from claimsift.errors import InputError
from claimsift.languages import ratings
from claimsift.library.fact_checks import headings
from claimsift.library.fact_checks.verdicts import is_verdict
from claimsift.messages import Message
from claimsift.records.documents import Document

_BREAK = re.compile(r"[\n\t:;|.!?؛؟,،]| [-–—] ")
_RATED = re.compile(rf"(?:{'|'.join(ratings.RATED_IN_PROSE)}) (?:as )?(.*)", re.IGNORECASE)
_LONGEST = 60
_PARTS_OF_A_ROW = 12
"""A table's first verdict comes within this many parts of its header."""


def refuse_if_rated(document: Document, name: str) -> None:
    """Its words could not be told from the claim that it quotes, which they would then support."""
    if verdict := _verdict_in(document):
        raise InputError(Message("rates_a_claim", name=name, claim=verdict))


def _verdict_in(document: Document) -> str | None:
    """One under a heading such as "Rating", once a heading such as "Claim" has come."""
    claimed, headed, table_end = False, False, 0
    for at, part in enumerate(filter(None, map(str.strip, _parts(document)))):
        words = part.split()
        if at < table_end and (edge := next(filter(is_verdict, (words[0], words[-1])), None)):
            return edge
        if len(part) > _LONGEST:
            headed = False
            continue
        if (said := _RATED.fullmatch(part)) and is_verdict(said[1]):
            return said[1]
        if claimed and headed and is_verdict(part):
            return part
        claimed = claimed or bool(headings.among(headings.CLAIMS, [part]))
        headed = bool(headings.of_ratings([part.lower()]) or headings.among(ratings.LABELS, [part]))
        table_end = at + _PARTS_OF_A_ROW if _is_header(words) else table_end
    return None


def _parts(document: Document) -> Iterator[str]:
    """A reader may have taken "Claim" for the title, or "Rating:" for the label of a speaker."""
    yield from _BREAK.split(document.title or "")
    speaker = None
    for sentence in document.sentences:
        if sentence.speaker != speaker:
            yield (speaker := sentence.speaker) or ""
        yield from _BREAK.split(sentence.text)


def _is_header(words: list[str]) -> bool:
    """The first row of a table whose cells have run together. In prose these are lower case."""
    capitals = [word for word in words if not word.islower()]
    return bool(headings.among(headings.CLAIMS, capitals) and headings.of_ratings(capitals))
