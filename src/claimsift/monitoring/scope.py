"""Which transcripts and sentences a digest is about."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from functools import cached_property
from typing import Self

from claimsift.arguments import checked_date, checked_label
from claimsift.errors import InputError
from claimsift.languages.terms import folded, folded_words, terms
from claimsift.messages import Message
from claimsift.reading.speakers import is_same_person
from claimsift.records.digests import Saying

NEW_FOR = timedelta(hours=24)
_DAYS_BACK = {"today": 0, "yesterday": 1}
_SPAN = re.compile(r"(\d{1,4}) ?(d|days?|w|weeks?)")


@dataclass(frozen=True)
class Scope:
    """With no first or last day it has what is new, whenever that was said."""

    since: str | None = None
    until: str | None = None
    speaker: str | None = None
    source: str | None = None
    words: str | None = None
    subject: str | None = None

    @classmethod
    def asked(
        cls,
        since: str | None = None,
        until: str | None = None,
        speaker: str | None = None,
        source: str | None = None,
        words: str | None = None,
        subject: str | None = None,
    ) -> Self:
        first, last = _day(since), _day(until)
        if first and last and first > last:
            raise InputError(Message("period_backwards", last=last, first=first))
        labels = {"The speaker": speaker, "The source": source, "The words": words}
        labels["The subject"] = subject
        return cls(first, last, *(checked_label(text, what) for what, text in labels.items()))

    @property
    def period(self) -> dict[str, str]:
        """The parameters of the queries in `sayings`."""
        fresh = (datetime.now(UTC) - NEW_FOR).isoformat(timespec="seconds")
        return {
            "since": self.since or "",
            "until": self.until or date.max.isoformat(),
            "fresh": "" if self.since or self.until else fresh,
        }

    def has_source(self, *names: str | None) -> bool:
        return any(folded(self.source or "") in folded(name or "") for name in names)

    def names_among(self, speakers: Sequence[str]) -> set[str]:
        """Return the names that mean the speaker, without a surname that another has too."""
        asked = self.speaker or ""
        words = {*folded_words(asked)}
        whole = {name for name in speakers if set() < words <= {*folded_words(name)}}
        alike = whole | {name for name in speakers if is_same_person(asked, name)}
        others = [name for name in speakers if name not in alike]
        return whole | {
            name for name in alike if not any(is_same_person(name, other) for other in others)
        }

    def has_words(self, saying: Saying) -> bool:
        if not self.words:
            return True
        text = f"{saying.text} {saying.reworded or ''}"
        return self._terms <= {*terms(text)} if self._terms else folded(self.words) in folded(text)

    @cached_property
    def _terms(self) -> set[str]:
        return {*terms(self.words or "")}


def _day(text: str | None) -> str | None:
    if not (text := (text or "").strip().lower()):
        return None
    if text == "all":
        return date.min.isoformat()
    back = _DAYS_BACK.get(text)
    if span := _SPAN.fullmatch(text):
        back = int(span[1]) * (7 if span[2][0] == "w" else 1)
    if back is not None:
        return (date.today() - timedelta(back)).isoformat()
    try:
        return checked_date(text)
    except InputError as error:
        raise InputError(Message("not_a_day", text=text)) from error
