"""Real claims, each with the sources that people found for it."""

import json
import zlib
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from functools import cache
from typing import Any, NamedTuple

from claimsift.lab.datasets.files import fetch
from claimsift.lab.datasets.stance import Pair, json_lines

_SIDES = {"Supported": "supports", "Refuted": "opposes"}
_METADATA = "(meta data) "


class Page(NamedTuple):
    title: str | None
    paragraphs: tuple[str, ...]


class Sourced(NamedTuple):
    """A claim with its sources."""

    claim: str
    pages: tuple[Page, ...]
    evidence: tuple[str, ...]
    """The paragraphs of those pages that bear on it."""
    side: str | None
    """Where the evidence leads, if it leads one way."""
    split: str
    speaker: str | None = None
    date: str | None = None
    context: str | None = None


@cache
def averitec() -> list[Sourced]:
    """The evidence is the annotators' answers, without their questions, on a page for each source.

    The published development set is our test set. A quarter of the training set's fact-checking
    articles are our development set.
    """
    train = _whole_records(fetch("evidence/averitec/train-cut-short.json").read_text("utf-8"))
    test = json.loads(fetch("evidence/averitec/dev.json").read_bytes())
    return [
        *(_answered(row, _split_of(row["fact_checking_article"], 4)) for row in train),
        *(_answered(row, "test") for row in test),
    ]


@cache
def wice() -> list[Sourced]:
    """The published development set is our test set, and the rest is split by Wikipedia article."""
    train = json_lines("evidence/wice/train-partly-supported.jsonl")
    return [
        *(_cited(row, _split_of(row["meta"]["claim_title"], 3)) for row in train),
        *(_cited(row, "test") for row in json_lines("evidence/wice/dev.jsonl")),
    ]


def covid_fact() -> list[Pair]:
    """A refuted claim differs from a supported one by a few words, and has the same evidence."""
    sides = {"SUPPORTED": "supports", "REFUTED": "opposes"}
    return [
        Pair(row["claim"], " ".join(row["evidence"]), sides[row["label"]])
        for row in json_lines("evidence/covidfact/all.jsonl")
    ]


def _split_of(source: str, parts: int) -> str:
    return "train" if zlib.crc32(source.encode()) % parts else "dev"


def _whole_records(text: str) -> Iterator[Any]:
    """Of a JSON array that is cut short."""
    decoder, place = json.JSONDecoder(), 0
    with suppress(ValueError):
        while True:
            record, place = decoder.raw_decode(text, text.index("{", place))
            yield record


def _answered(row: Any, split: str) -> Sourced:
    pages: dict[str, list[str]] = {}
    for answer in (answer for question in row["questions"] for answer in question["answers"]):
        kind = answer["answer_type"]
        text = answer.get("boolean_explanation" if kind == "Boolean" else "answer") or ""
        if kind != "Unanswerable" and text.strip():
            pages.setdefault(answer["source_url"], []).append(" ".join(text.split()))
    day = row["claim_date"] and datetime.strptime(row["claim_date"], "%d-%m-%Y").date().isoformat()
    return Sourced(
        claim=" ".join(row["claim"].split()),
        pages=tuple(Page(None, tuple(answers)) for answers in pages.values()),
        evidence=tuple(answer for answers in pages.values() for answer in answers),
        side=_SIDES.get(row["label"]),
        split=split,
        speaker=(row["speaker"] or "").strip() or None,
        date=day or None,
    )


def _cited(row: Any, split: str) -> Sourced:
    lines = [" ".join(line.split()) for line in row["evidence"]]
    titles = [line.partition(": ")[2] for line in lines if line.startswith(f"{_METADATA}TITLE")]
    supporting = sorted({place for places in row["supporting_sentences"] for place in places})
    body = tuple(line for line in lines if line and not line.startswith(_METADATA))
    return Sourced(
        claim=" ".join(row["claim"].split()),
        pages=(Page(titles[0] if titles else None, body),),
        evidence=tuple(lines[place] for place in supporting if lines[place] in body),
        side="supports" if row["label"] == "supported" else None,
        split=split,
        context=" ".join(row["meta"]["claim_context"].split()) or None,
    )
