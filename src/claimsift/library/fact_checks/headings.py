"""Finding columns by their headings, however those are spelt."""

import re
from collections.abc import Iterable
from functools import lru_cache

from claimsift.languages import DOCUMENTS, ratings
from claimsift.languages.terms import folded

CLAIMS = (*ratings.CLAIMS, *ratings.STATEMENTS)
TEXTS = (*DOCUMENTS.text_columns, *ratings.TEXTS)

# Delimiters stay, or "claim,text" split at tabs would pass for the heading "claim text".
_IGNORED = re.compile(r"\[\d+\]|[./_]\d+(?=[./_])|\b(?:the\b|ال)|[ _./:?*@#()-]")
_ENDING = re.compile(rf"[^,;|\t]{{0,20}}[ _.](?:{'|'.join(ratings.RATING_ENDINGS)})\W*")
_SCALE = (*ratings.OTHER_COLUMNS["best"], *ratings.OTHER_COLUMNS["worst"])


@lru_cache(maxsize=4096)
def _key(heading: str) -> str:
    return _IGNORED.sub("", folded(heading[:80]).replace("_", " _"))


@lru_cache(maxsize=100)
def _keys(names: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(map(_key, names)))


def among(names: Iterable[str], header: Iterable[str]) -> list[str]:
    """The columns that have one of the names, in the order of the names."""
    spelt = {_key(column): column for column in reversed(list(header)) if column}
    return [spelt[key] for key in _keys(tuple(names)) if key in spelt]


def of_ratings(header: Iterable[str]) -> list[str]:
    header = list(header)
    known = among(ratings.RATINGS, header)
    taken = {*known, *among(_SCALE, header)}
    return known + [c for c in header if c not in taken and _ENDING.fullmatch(c)]
