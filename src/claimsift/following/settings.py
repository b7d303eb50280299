"""How something is followed, and which of its fact-checks are wanted."""

import json
import re
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from typing import Self

from claimsift.library.fact_checks import Fields
from claimsift.reading import ReadOptions
from claimsift.reading.statistics import Given

_HOST = re.compile(r"(?:https?://)?(?:www\.)?([^/?#:]*)")


@dataclass(frozen=True, kw_only=True)
class Settings:
    speech: bool
    guarded: bool
    """A page of the desk gave the address, so neither it nor its links may be private."""
    languages: tuple[str, ...]
    publishers: tuple[str, ...]
    given: Given
    options: ReadOptions

    def as_json(self) -> str:
        return json.dumps(asdict(self))

    @classmethod
    def of_json(cls, text: str) -> Self:
        stored = json.loads(text)
        return cls(
            speech=stored["speech"],
            guarded=stored["guarded"],
            languages=tuple(stored["languages"]),
            publishers=tuple(stored["publishers"]),
            given=Given(*stored["given"]),
            options=ReadOptions(**stored["options"]),
        )


@dataclass
class Wanted:
    """The filter for one file's fact-checks. An empty list lets all through."""

    languages: tuple[str, ...]
    publishers: tuple[str, ...]
    answers: set[bool] = field(default_factory=set, repr=False)

    def __bool__(self) -> bool:
        return bool(self.languages or self.publishers)

    def __call__(self, check: Fields) -> bool:
        wanted = (not self.languages or check["language"] in self.languages) and (
            not self.publishers or any(_is_by(check, each) for each in self.publishers)
        )
        self.answers.add(wanted)
        return wanted

    def refused_all(self) -> bool:
        return self.answers == {False}


def tidied(values: str | Iterable[str]) -> tuple[str, ...]:
    """Each may be a list with commas."""
    parts = ",".join([values] if isinstance(values, str) else values).split(",")
    return tuple(sorted({" ".join(part.split()).casefold() for part in parts} - {""}))


def _is_by(check: Fields, publisher: str) -> bool:
    """By whole words of the publisher's name, or by whole parts of the name of its site."""
    name, site = (check["publisher"] or "").casefold(), _host((check["url"] or "").lower())
    words = re.search(rf"(?<!\w){re.escape(publisher)}(?!\w)", name)
    return bool(words) or f".{site}".endswith(f".{_host(publisher)}")


def _host(address: str) -> str:
    return _HOST.findall(address)[0]  # type: ignore[no-any-return]
