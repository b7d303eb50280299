"""One module a language. To add one, write its rules and its wording, and list it here."""

import tomllib
from dataclasses import fields, is_dataclass
from functools import cache, reduce
from pathlib import Path
from typing import Any

from claimsift.languages import arabic, english
from claimsift.languages.rules import Rules

LANGUAGES = {"en": english.RULES, "ar": arabic.RULES}
"""By ISO 639 code. These are the languages that claimsift has been measured on."""


def _together(first: Any, second: Any) -> Any:
    if not is_dataclass(first):
        return first + second
    names = (field.name for field in fields(first))
    return type(second)(**{n: _together(getattr(first, n), getattr(second, n)) for n in names})


_ALL: Rules = reduce(_together, LANGUAGES.values())
WRITING, GRAMMAR, NUMBERS = _ALL.writing, _ALL.grammar, _ALL.numbers
TIMES, NAMES, DOCUMENTS = _ALL.times, _ALL.names, _ALL.documents


@cache
def wording(code: str) -> dict[str, Any]:
    """The words of a report in one of LANGUAGES."""
    return tomllib.loads((Path(__file__).parent / "wording" / f"{code}.toml").read_text("utf-8"))
