"""A text as folded words, numbers and signs that keep their offsets, and phrases among them."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from claimsift.languages import NUMBERS, WRITING
from claimsift.languages.terms import DIGITS, folded, folded_set

_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_LETTER = rf"(?:[^\W\d_{_RAISED}]|[{WRITING.ignored_marks}])"
# Commas group by three, or by two before the last three as in India.
_TOKEN = re.compile(
    rf"\d{{1,3}}(?:,\d\d)*(?:,\d{{3}})+(?!\d)(?:\.\d+)?|\d+(?:\.\d+|,\d\d?(?![\d,]))?"
    rf"|(?<![\w.])\.\d+|{_LETTER}+(?:['’][a-z]+)?|\S"
)
_WHOLE_WORDS = folded_set(NUMBERS.not_numbers)


class Token(NamedTuple):
    word: str
    start: int
    end: int


class Found[Sense](NamedTuple):
    sense: Sense
    first: int
    last: int
    """The position after its last token."""


@lru_cache(maxsize=10_000)
def tokens_of(text: str) -> Sequence[Token]:
    return [
        Token(found[0] if found[0][-1].isdigit() else folded(found[0]).strip(), *found.span())
        for found in _TOKEN.finditer(text.translate(DIGITS))
    ]


@lru_cache(maxsize=100_000)
def readings(word: str) -> tuple[str, ...]:
    """The word, and what is left of it without each particle that may be joined to it."""
    if word.isascii():
        return (word, word[:-2]) if word.endswith("'s") else (word,)
    particles = () if word in _WHOLE_WORDS else NUMBERS.joined_to_numbers
    return word, *(word[len(p) :] for p in particles if word.startswith(p) and word != p)


class Phrases[Sense]:
    """The longest phrase wins."""

    def __init__(self, senses: Iterable[tuple[str, Sense]]) -> None:
        self._senses = {tuple(map(folded, text.split("_"))): sense for text, sense in senses}
        self._longest: dict[str, int] = {}
        for words in self._senses:
            self._longest[words[0]] = max(len(words), self._longest.get(words[0], 0))

    def at(self, tokens: Sequence[Token], first: int) -> Found[Sense] | None:
        for word in readings(tokens[first].word) if 0 <= first < len(tokens) else ():
            for last in range(min(first + self._longest.get(word, 0), len(tokens)), first, -1):
                rest = [token.word.removesuffix("'s") for token in tokens[first + 1 : last]]
                if (words := (word, *rest)) in self._senses:
                    return Found(self._senses[words], first, last)
        return None

    def before(self, tokens: Sequence[Token], last: int) -> Found[Sense] | None:
        found = (self.at(tokens, first) for first in range(max(last - 4, 0), last))
        return next((each for each in found if each and each.last == last), None)

    def within(self, tokens: Sequence[Token]) -> list[Found[Sense]]:
        found: list[Found[Sense]] = []
        for first in range(len(tokens)):
            if (not found or found[-1].last <= first) and (phrase := self.at(tokens, first)):
                found.append(phrase)
        return found


def phrases(words: Iterable[str]) -> Phrases[str]:
    return Phrases((word, word) for word in words)


def tokens_outside(tokens: Sequence[Token], found: Iterable[Found[Any]]) -> list[Token]:
    """Return those that none of the found phrases covers."""
    covered = {at for each in found for at in range(each.first, each.last)}
    return [token for at, token in enumerate(tokens) if at not in covered]
