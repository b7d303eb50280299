"""Errors and warnings by code, worded from one catalogue for each language.

In en.toml, a message has the `text` for terminals and programs. The desk's page shows its `page`
wording where it has one, or that of the code in `shown_as`, and with `cause` the text as well.
Another language's catalogue has the page's wording, and translates the page's own phrases.
"""

import json
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any, Self, SupportsIndex

Value = str | int | float


@dataclass(frozen=True)
class Coded:
    """A message as it is stored and sent. One that has no code has only its English."""

    detail: str
    code: str | None
    values: dict[str, Value]


class Message(str):
    """An English sentence that remembers the code and the values that it was made from."""

    code: str
    values: dict[str, Value]

    def __new__(cls, code: str, /, **values: object) -> Self:
        plain = {k: v if isinstance(v, int | float) else str(v) for k, v in values.items()}
        return cls._of(catalogue("en")["messages"][code]["text"].format(**plain), code, plain)

    @classmethod
    def _of(cls, text: str, code: str, values: dict[str, Value]) -> Self:
        message = str.__new__(cls, text)
        message.code, message.values = code, values
        return message

    def __str__(self) -> Self:
        """Return itself, so that `str(error)` keeps the code."""
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return self._of, (self[:], self.code, self.values)

    def replace(self, old: str, new: str, count: SupportsIndex = -1, /) -> Self:
        """Replace in the values too, as when a temporary file gets its real name."""
        values = {
            name: value.replace(old, new) if isinstance(value, str) else value
            for name, value in self.values.items()
        }
        return self._of(super().replace(old, new, count), self.code, values)


def about(name: object, message: str) -> str:
    """Put the name of a file before a message, which keeps its code."""
    text = f"{name}: {message.removeprefix(f'{name}: ')}"
    return Message._of(text, message.code, message.values) if isinstance(message, Message) else text


def coded(message: str) -> Coded:
    """Take a message apart. A file's name may hold bytes that are not text, which become "?"."""
    code, values = (message.code, message.values) if isinstance(message, Message) else (None, {})
    plain = {name: _whole(v) if isinstance(v, str) else v for name, v in values.items()}
    return Coded(_whole(message), code, plain)


def to_json(messages: Iterable[str]) -> str:
    return json.dumps(
        [vars(coded(each)) if isinstance(each, Message) else each for each in messages]
    )


def from_json(text: str) -> tuple[str, ...]:
    return tuple(
        each if isinstance(each, str) else Message._of(each["detail"], each["code"], each["values"])
        for each in json.loads(text)
    )


@cache
def catalogue(language: str) -> dict[str, Any]:
    return tomllib.loads((files(__name__) / f"{language}.toml").read_text("utf-8"))


def for_page(language: str) -> dict[str, Any]:
    """Return the page's phrases, and its wording for each code."""
    english, own = catalogue("en")["messages"], catalogue(language)
    messages = {}
    for code, entry in english.items():
        shown = entry.get("shown_as", code)
        if language == "en":
            text = english[shown].get("page", english[shown]["text"])
        else:
            text = own["messages"][shown]
        messages[code] = {"text": text, "cause": english[shown].get("cause", False)}
    return {"phrases": own.get("phrases", {}), "messages": messages}


def _whole(text: str) -> str:
    return text.encode(errors="replace").decode()
