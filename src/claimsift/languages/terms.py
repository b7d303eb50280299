"""The form in which words are indexed and searched."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

import Stemmer

from claimsift.languages import GRAMMAR, WRITING

VERSION = 1
"""Raise it when the code here, or a stemmer's, gives other terms. Libraries then index again."""

DIGITS = str.maketrans(dict(WRITING.digits))
_FOLDED = DIGITS | str.maketrans(
    dict(WRITING.variants) | dict.fromkeys(WRITING.percent_signs, " percent ")
)
_MARKS = re.compile(f"[{WRITING.ignored_marks}]")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}\b)")
_WORD = re.compile(r"\d+(?:\.\d+)?|[^\W\d_]+(?:'[a-z]+)?")
_REMEMBERED = 500_000


def folded(text: str) -> str:
    """Lower case, with no accents or vowel marks and one spelling of each letter and digit."""
    text = text.lower()
    if not text.isascii():
        text = _MARKS.sub("", unicodedata.normalize("NFKD", text)).translate(_FOLDED)
    return _THOUSANDS.sub("", text).replace("%", " percent ")


def folded_words(text: str) -> list[str]:
    return _WORD.findall(folded(text))


def folded_set(words: Iterable[str]) -> frozenset[str]:
    return frozenset(map(folded, words))


_COMMON, _FIRST_PERSON = folded_set(GRAMMAR.common), folded_set(GRAMMAR.first_person)


def is_first_person(text: str) -> bool:
    """Return whether it has "I", "we" or "our". An Arabic word says so by its ending."""
    words = (word.partition("'")[0] for word in folded_words(text.replace("US", "")))
    return any(word in _FIRST_PERSON or word[2:].endswith(GRAMMAR.our_endings) for word in words)


def recipe() -> object:
    """All that decides the terms of a text."""
    return VERSION, Stemmer.version(), sorted(_COMMON), _FOLDED, _MARKS.pattern


def terms(text: str) -> list[str]:
    """The stems of the words that carry meaning, in order."""
    return spaced_terms(text).split()


def spaced_terms(text: str) -> str:
    return " ".join(filter(None, map(_STEMS.__getitem__, text.split())))


class _Stems(dict[str, str]):
    """By what stands between two spaces, so that a long text is not folded letter by letter."""

    def __missing__(self, written: str) -> str:
        if len(self) >= _REMEMBERED:
            self.clear()
        self[written] = stems = " ".join(filter(None, map(_stem, folded_words(written))))
        return stems


_STEMS = _Stems()


@lru_cache(maxsize=200_000)
def _stem(word: str) -> str:
    if word.endswith("n't") or (word := word.partition("'")[0]) in _COMMON:
        return ""
    for stem in GRAMMAR.stemmers:
        word = stem(word)
    return word
