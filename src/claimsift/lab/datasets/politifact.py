"""PolitiFact's checks and the debate sentences matched to them (CheckThat! 2021, task 2B)."""

import json
import lzma
import re
import zlib
from datetime import date, datetime
from functools import cache
from typing import NamedTuple

from claimsift.lab.datasets.files import fetch

FOLDER = "matching/politifact"
_STATED = re.compile(r"stated on (\w+ \d+, \d{4})")
_QUOTED = re.compile(r'(?<!\S)["“]([A-Z][^"“”\n]+[.,!?])["”]')
_SENTENCE_BREAK = re.compile(r"(?<=[a-z]{4}[.!?]) (?=[A-Z])")


class Check(NamedTuple):
    id: str
    claim: str
    title: str
    rating: str
    url: str
    speaker: str
    stated: date
    text: str


class Query(NamedTuple):
    id: str
    text: str
    matches: frozenset[str]


@cache
def checks() -> list[Check]:
    with lzma.open(fetch(f"{FOLDER}/vclaims.jsonl.xz"), "rt", encoding="utf-8") as lines:
        return [
            Check(
                id=row["vclaim_id"],
                claim=row["vclaim"],
                title=row["title"],
                rating=row["truth_label"],
                url=f"https://www.politifact.com{row['url']}",
                speaker=row["speaker"],
                stated=datetime.strptime(_STATED.findall(row["date"])[0], "%B %d, %Y").date(),
                text=row["text"],
            )
            for row in map(json.loads, lines)
        ]


def quoted_sentences(before: date) -> list[str]:
    """What the articles quote, from the speaker, their opponents and experts, each once, shuffled.

    A file of grades follows this order, so it does not rest on a library's sentence splitter.
    """
    found = (
        re.sub(",$", ".", sentence)
        for check in checks()
        if check.stated < before
        for quotation in _QUOTED.findall(check.text)
        for sentence in _SENTENCE_BREAK.split(" ".join(quotation.split()))
        if 5 <= len(sentence.split()) <= 36 and sentence[0].isupper()
    )
    return sorted(set(found), key=lambda text: (zlib.crc32(text.encode()), text))


def queries(split: str) -> list[Query]:
    """The train, dev or test sentences, each with the ids of its checks."""
    texts, judgements = "queries.tsv", "task2b-test.tsv"
    if split != "test":
        texts = "CT2022-Task2B-EN-Train-Dev_Queries.tsv"
        judgements = f"CT2022-Task2B-EN-{split.title()}_QRELs.tsv"
    matches: dict[str, set[str]] = {}
    for query, _, check, _ in _rows(judgements):
        matches.setdefault(query, set()).add(check)
    text_of = {row[0]: row[1] for row in _rows(texts)}
    return [Query(query, text_of[query], frozenset(ids)) for query, ids in matches.items()]


def _rows(name: str) -> list[list[str]]:
    lines = fetch(f"{FOLDER}/{name}").read_text("utf-8").split("\n")
    return [line.split("\t") for line in lines if line]
