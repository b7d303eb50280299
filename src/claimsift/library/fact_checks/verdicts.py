"""Telling a fact-checker's verdict from other words."""

import re
from collections.abc import Iterable

from claimsift.languages import ratings
from claimsift.languages.terms import folded

_LONGEST = 40


def _words(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", folded(text)))


def _any_of(phrases: Iterable[str]) -> str:
    return "|".join(sorted(map(_words, phrases), key=len, reverse=True))


_VERDICT, _DEGREE = _any_of(ratings.VERDICTS), _any_of(ratings.DEGREES)
_WHOLE = re.compile(rf"(?:(?:{_DEGREE}|\d) )*(?:{_VERDICT})(?: (?:{_DEGREE}|{_VERDICT}))*")
_WITHIN = re.compile(rf"\b(?:{_VERDICT})\b")


def is_verdict(text: str) -> bool:
    return len(text) <= _LONGEST and _WHOLE.fullmatch(_words(text)) is not None


def has_verdict(text: str) -> bool:
    """Also a short phrase around one, such as "False headline"."""
    return len(text) <= _LONGEST and _WITHIN.search(_words(text)) is not None


def is_boolean(text: str) -> bool:
    return text.lower() in ratings.BOOLEANS
