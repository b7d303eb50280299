"""The events in which the sentences that PolitiFact checked were said (Shaar et al. 2020)."""

from dataclasses import replace
from datetime import datetime
from difflib import SequenceMatcher
from functools import cache
from pathlib import PurePath
from typing import NamedTuple

from claimsift import reading
from claimsift.checking.features import days_between
from claimsift.checking.term_index import bare
from claimsift.lab.datasets import politifact
from claimsift.lab.datasets.files import fetch, names
from claimsift.lab.datasets.held_out import holds_test_event
from claimsift.records.documents import Document

FIRST_FITTING_DAY, FIRST_DEVELOPMENT_DAY = "2017-03-20", "2017-08-22"
_LINES_OFF = 5


class Event(NamedTuple):
    name: str
    document: Document
    checked: list[tuple[int, frozenset[str]]]
    """The index of each checked sentence, with the ids of its checks."""
    split: str
    """The published training events are "train", for networks, or "fit", for weights that
    combine them. The networks never see an event of the check-worthiness test sets."""


@cache
def events() -> list[Event]:
    queries = [*politifact.queries("train"), *politifact.queries("dev")]
    found = []
    for file in names("matching/transcripts/*"):
        name = PurePath(file).stem
        day = datetime.strptime(name[:8], "%Y%m%d").date().isoformat()
        document = replace(reading.read(fetch(file)), name=name, date=day)
        own = (query for query in queries if query.id.rpartition("_")[0] == name)
        fits = day >= FIRST_FITTING_DAY or holds_test_event(file)
        split = "dev" if day >= FIRST_DEVELOPMENT_DAY else "fit" if fits else "train"
        found.append(Event(name, document, [(_place(q, document), q.matches) for q in own], split))
    return found


def is_same_day(said: str | None, checked: str | None) -> bool:
    """Some transcripts are dated by the morning after."""
    return days_between(said, checked) in (0, 1)


def _place(query: politifact.Query, document: Document) -> int:
    """Its id gives a line near it. Its text has lost its hyphens."""
    line, text = int(query.id.rpartition("_")[2]), bare(query.text)
    outwards = sorted(document.sentences, key=lambda sentence: abs(sentence.index + 1 - line))
    same = next((sentence for sentence in outwards if bare(sentence.text) == text), None)
    near = outwards[: 2 * _LINES_OFF + 1]
    return (
        same or max(near, key=lambda s: SequenceMatcher(None, text, bare(s.text)).ratio())
    ).index
