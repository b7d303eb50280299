"""Checks on what callers pass in."""

import datetime
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TypedDict

from claimsift.errors import InputError

MOST_CHARACTERS = 100_000
"""In one claim, perspective or query."""
LONGEST_LABEL = 255


class Reading(TypedDict, total=False):
    """The keyword arguments of everything that reads files."""

    text_column: str | None
    speaker_column: str | None
    language: str | None
    speech_model: str | None
    encoding: str | None
    claim_column: str | None
    rating_column: str | None


def checked_text(text: str, what: str) -> str:
    if not text.strip():
        raise InputError(f"{what} is empty. Give some text.")
    if len(text) > MOST_CHARACTERS:
        raise InputError(
            f"{what} has {len(text):,} characters and the limit is {MOST_CHARACTERS:,}. "
            "For a whole document, use `claimsift check` with --sources."
        )
    try:
        text.encode()
    except UnicodeEncodeError as error:
        raise InputError(f"{what} holds bytes that are not text. Give it as UTF-8.") from error
    return text


def checked_label(text: str | None, what: str) -> str | None:
    """A title or a name. An empty one is none."""
    if text and len(text) > LONGEST_LABEL:
        raise InputError(f"{what} has {len(text):,} characters and the limit is {LONGEST_LABEL}.")
    return " ".join(checked_text(text, what).split()) if text and text.strip() else None


def refuse_if_essential(
    failures: Mapping[str, str], asked: Sequence[str | os.PathLike[str]], files: int
) -> None:
    """A bad file in a folder is only a warning, unless no other file could be read either."""
    if any(path in failures or str(Path(path)) in failures for path in asked):
        raise InputError("\n".join(failures.values()))
    if len(failures) == files:
        lack = f"{', '.join(map(str, asked))}: no readable file is there. Check the folder."
        raise InputError("\n".join([lack, *failures.values()]))


def checked_top(top: int | None, name: str = "top") -> None:
    if top is not None and top < 1:
        raise InputError(f"{name} is {top}. Give 1 or more.")


def checked_date(text: str | None) -> str | None:
    try:
        return None if text is None else datetime.date.fromisoformat(text.strip()).isoformat()
    except ValueError as error:
        raise InputError(f"'{text}' is not a date. Write it as YYYY-MM-DD.") from error
