"""Cutting a document into passages."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from claimsift.languages import GRAMMAR
from claimsift.languages.rules import either
from claimsift.languages.terms import folded, terms
from claimsift.records.documents import Sentence

VERSION = 2
"""Raise it when the code here cuts differently. Libraries then cut their passages again."""

_LEANS_BACK = re.compile(
    rf"\W*(?:{either(GRAMMAR.connectives)}\W+)?{either(GRAMMAR.pointing_back)}\b"
)
SHORT_WORDS = 6
MOST_WORDS = 120
"""A longer sentence, or row of a table, is cut into pieces."""
CONTEXT_WORDS = 70


class Cut(NamedTuple):
    text: str
    context: int
    """How many of its characters belong to earlier sentences."""
    page: int | None
    start: float | None
    speaker: str | None
    language: str
    spoken: bool


def recipe() -> object:
    """All that decides how sentences become passages."""
    return VERSION, SHORT_WORDS, MOST_WORDS, CONTEXT_WORDS, _LEANS_BACK.pattern, GRAMMAR.common


def pieces(sentence: str) -> list[str]:
    return [
        piece.strip() for piece in re.findall(rf"(?:\S{{1,100}}\s*){{1,{MOST_WORDS}}}", sentence)
    ]


def cut(sentences: Sequence[Sentence]) -> Iterator[Cut]:
    """Each sentence, after as many as two earlier ones if it is short or points back to them."""
    for place, sentence in enumerate(sentences):
        if not terms(sentence.text):
            continue
        first = place
        while first > max(place - 2, 0) and _needs(sentences[first], sentences[first - 1]):
            words = sum(len(other.text.split()) for other in sentences[first - 1 : place + 1])
            if words > CONTEXT_WORDS:
                break
            first -= 1
        context = "".join(f"{earlier.text} " for earlier in sentences[first:place])
        for piece in pieces(sentence.text):
            yield Cut(
                text=context + piece,
                context=len(context),
                page=sentence.page,
                start=sentence.start,
                speaker=sentence.speaker,
                language=sentence.language,
                spoken=sentence.speaker is not None or sentence.start is not None,
            )


def _needs(sentence: Sentence, earlier: Sentence) -> bool:
    """The next paragraph may be the next item of a list, and about something else."""
    if (sentence.speaker, sentence.paragraph) != (earlier.speaker, earlier.paragraph):
        return False
    short = len(sentence.text.split()) < SHORT_WORDS
    return short or _LEANS_BACK.match(folded(sentence.text[:80])) is not None
