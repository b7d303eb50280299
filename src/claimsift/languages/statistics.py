"""The words of statistics, from each language's file in vocabulary/."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from claimsift.languages import LANGUAGES
from claimsift.languages.terms import folded, folded_set
from claimsift.languages.tokens import Phrases


def spellings(*path: str) -> list[tuple[str, str]]:
    """Each phrase under this heading, in all the languages, with its key."""
    found = []
    for part in _vocabularies():
        for heading in path:
            part = part.get(heading, {})
        found += [(phrase, key) for key, text in part.items() for phrase in text.split()]
    return found


@cache
def senses(heading: str) -> Phrases[str]:
    return Phrases(spellings(heading))


@cache
def meanings(*path: str) -> dict[str, str]:
    """The key of each whole phrase, folded."""
    return {folded(phrase): key for phrase, key in spellings(*path)}


@cache
def listed(heading: str, key: str) -> frozenset[str]:
    return folded_set(phrase for phrase, its in spellings(heading) if its == key)


@cache
def _vocabularies() -> list[dict[str, Any]]:
    folder = Path(__file__).with_name("vocabulary")
    return [tomllib.loads((folder / f"{code}.toml").read_text("utf-8")) for code in LANGUAGES]
