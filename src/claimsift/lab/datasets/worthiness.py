"""Check-worthiness data: CLEF CheckThat!, ClaimBuster, ClaimRank and CT24."""

import csv
from dataclasses import dataclass
from typing import Any

from claimsift.lab.datasets.files import fetch, names
from claimsift.languages.detection import language_of
from claimsift.records.documents import Sentence

EVENT_SETS = {
    "clef2018-train": "clef2018/train-en/*",
    "clef2018-test": "clef2018/test-en/*",
    "clef2018-arabic": "clef2018/train-ar/*",
    "clef2019-train": "clef2019/train/*",
    "clef2019-test": "clef2019/test/*",
    "clef2020-train": "clef2020/train/*",
}


@dataclass(frozen=True)
class Event:
    """A debate or speech, with 1 for each sentence that was picked for checking."""

    name: str
    sentences: tuple[Sentence, ...]
    labels: tuple[int, ...]


def events(name: str) -> list[Event]:
    """The files of one of EVENT_SETS."""
    return [clef_event(file) for file in names(f"worthiness/{EVENT_SETS[name]}")]


def clef_event(file: str) -> Event:
    # Quotation marks are unbalanced in these files, so a CSV reader would merge rows.
    lines = fetch(file).read_text("utf-8-sig").split("\n")
    rows = [line.split("\t") for line in lines if line.strip()]
    sentences = tuple(
        Sentence(index=index, line=line, speaker=speaker, text=text, language=language_of(text))
        for index, (line, speaker, text, _) in enumerate(rows)
    )
    return Event(file, sentences, tuple(int(row[3]) for row in rows))


def claimbuster() -> list[Event]:
    """One event for each debate. The sentences are a sample, so neighbours may be missing."""
    debates: dict[str, list[dict[str, str]]] = {}
    for file in names("worthiness/claimbuster/*.csv"):
        for row in _rows(file, ","):
            debates.setdefault(row["File_id"], []).append(row)
    return [
        _event(f"claimbuster/{name}", [(row["Text"], row["Verdict"] == "1") for row in rows])
        for name, rows in sorted(debates.items())
    ]


def claim_rank() -> list[Event]:
    """A sentence counts as picked if any of the nine outlets checked it."""
    return [
        _event(
            file, [(row["Text"], row["ALL"] != "0") for row in _rows(file, "\t", csv.QUOTE_NONE)]
        )
        for file in names("worthiness/claim-rank/*")
    ]


def ct24(part: str) -> Event:
    """`part` is english_dev-test, arabic_train, arabic_dev or arabic_dev-test."""
    file = f"worthiness/ct24/CT24_checkworthy_{part}.tsv"
    column = "Text" if part.startswith("english") else "tweet_text"
    return _event(file, [(row[column], row["class_label"] == "Yes") for row in _rows(file, "\t")])


def _rows(file: str, delimiter: str, quoting: Any = csv.QUOTE_MINIMAL) -> list[dict[str, str]]:
    with fetch(file).open(encoding="utf-8-sig", newline="") as lines:
        return list(csv.DictReader(lines, delimiter=delimiter, quoting=quoting))


def _event(name: str, rows: list[tuple[str, bool]]) -> Event:
    sentences = tuple(
        Sentence(index=index, text=text, language=language_of(text))
        for index, (text, _) in enumerate(rows)
    )
    return Event(name, sentences, tuple(int(label) for _, label in rows))
