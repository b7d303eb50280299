"""Cutting a perspective into the units of an explanation, as offsets into its text."""

import re

from claimsift.languages import GRAMMAR, WRITING

Span = tuple[int, int]

# From the first letter or digit of a word to its last, with a currency or per cent sign.
_WORD = re.compile(rf"[$€£]?\w(?:[^\s—]*[\w{WRITING.percent_signs}{WRITING.vowel_marks}])?")
_PAUSE = re.compile(f"[{WRITING.stops}{WRITING.commas}{WRITING.semicolons}:()—–]|--")
_OPENERS = frozenset(GRAMMAR.opens_phrase)
CONTENT_WORDS_IN_A_CHUNK = 3


def words(text: str) -> list[Span]:
    return [word.span() for word in _WORD.finditer(text)]


def chunks(text: str) -> list[Span]:
    """Shallow chunks: a run of function words with the few content words that follow it."""
    spans: list[Span] = []
    content = 0
    for start, end in words(text):
        opener = text[start:end].lower().replace("’", "'") in _OPENERS
        if (
            not spans
            or _PAUSE.search(text, spans[-1][1], start)
            or content >= (1 if opener else CONTENT_WORDS_IN_A_CHUNK)
        ):
            spans.append((start, end))
            content = 0
        spans[-1] = (spans[-1][0], end)
        content += not opener
    return spans
