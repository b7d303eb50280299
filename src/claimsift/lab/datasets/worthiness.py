"""Check-worthiness data: CLEF CheckThat!, ClaimBuster, ClaimRank and PoliClaim."""

import csv
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import PurePath
from typing import Any

from claimsift.lab.datasets import model_labelled
from claimsift.lab.datasets.files import fetch, names
from claimsift.lab.datasets.held_out import is_for_development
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
_DAYS = {
    **{"task1-en-file1": "20161019", "task1-en-file2": "20160414", "task1-en-file3": "20160916"},
    **{"task1-en-file4": "20170927", "task1-en-file5": "20180126", "task1-en-file6": "20160721"},
    **{"task1-en-file7": "20170228", "Task1-Arabic-1st-Presidential": "20160926"},
    **{"Task1-Arabic-2nd-Presidential": "20161009", "Task1-Arabic-Vice-Presidential": "20161004"},
}
"""Of the events whose names have none."""


@dataclass(frozen=True)
class Event:
    """A debate or speech, with 1 for each sentence that was picked for checking."""

    name: str
    sentences: tuple[Sentence, ...]
    labels: tuple[int, ...]


def events(name: str) -> list[Event]:
    """The files of one of EVENT_SETS."""
    return [clef_event(file) for file in names(f"worthiness/{EVENT_SETS[name]}")]


def development() -> list[Event]:
    pool = events("clef2019-train") + events("clef2020-train")
    return [each for each in pool if is_for_development(each.name)]


def translated() -> list[Event]:
    """Return the development events' picks and a sample of the rest, model-translated to Arabic."""
    texts = model_labelled.translations()
    found = (
        _event(
            event.name,
            [
                (texts[event.name, at], bool(label))
                for at, label in enumerate(event.labels)
                if (event.name, at) in texts
            ],
        )
        for event in development()
    )
    return [each for each in found if any(each.labels)]


def eve_of(event: Event) -> str:
    """Return a day just before it. Files are often named after the morning that followed."""
    name = PurePath(event.name).stem
    day = datetime.strptime(_DAYS.get(name, name)[:8], "%Y%m%d") - timedelta(days=2)
    return day.date().isoformat()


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


def ct22(language: str) -> Event:
    """Return the training tweets in "english" or "arabic"."""
    file = f"worthiness/ct22-worthiness/CT22_{language}_1A_checkworthy_train.tsv"
    rows = _rows(file, "\t", csv.QUOTE_NONE)
    return _event(file, [(row["tweet_text"], row["class_label"] == "1") for row in rows])


def policlaim() -> list[Event]:
    """Return governors' addresses, with 1 for what can be verified."""
    import openpyxl

    found = []
    for file in names("worthiness/policlaim/*"):
        header, *rows = openpyxl.load_workbook(fetch(file)).worksheets[0].values
        label = header.index("golden")
        found.append(_event(file, [(str(row[0]), str(row[label]) == "1") for row in rows]))
    return found


def _rows(file: str, delimiter: str, quoting: Any = csv.QUOTE_MINIMAL) -> list[dict[str, str]]:
    with fetch(file).open(encoding="utf-8-sig", newline="") as lines:
        return list(csv.DictReader(lines, delimiter=delimiter, quoting=quoting))


def _event(name: str, rows: list[tuple[str, bool]]) -> Event:
    sentences = tuple(
        Sentence(index=index, text=text, language=language_of(text))
        for index, (text, _) in enumerate(rows)
    )
    return Event(name, sentences, tuple(int(label) for _, label in rows))
