"""Public pairs that a search put forward and people labelled, most of them near misses."""

import csv
import json
import lzma
import re
from collections.abc import Iterator
from typing import NamedTuple

from claimsift.lab.datasets.files import fetch

_NOISE = re.compile(r"https?://\S+|[@#]")


class Judged(NamedTuple):
    claim: str
    text: str
    label: str
    """S supports or is the same claim, O opposes, N bears on it, and U does not."""


def factir() -> list[Judged]:
    """Return web snippets (Factiverse 2024). Few that are marked as refuting do so alone."""
    return [
        Judged(row["claim"], row["snippet"], label if row["relevance"] == "1" else "U")
        for row in _rows("evidence/factir/evidence.csv")
        for label in ["S" if row["labelDescription"] == "Supports" else "N"]
    ]


def factcheck_bench() -> list[Judged]:
    """Return web passages for a chat model's claims (Wang et al. 2023)."""
    labels = {"completely-support": "S", "refute": "O", "partially-support": "N", "irrelevant": "U"}
    with lzma.open(
        fetch("evidence/factcheck-bench/subtask3_claim_evidence_stance.jsonl.xz")
    ) as file:
        rows = list(map(json.loads, file))
    return [Judged(row["claim"], row["evidence"], labels[row["stance"]]) for row in rows]


def austr() -> list[Judged]:
    """Return Arabic rumours with an authority's post (Haouari and Elsayed 2024)."""
    labels = {"agree": "S", "disagree": "O", "other": "U"}
    return [
        Judged(_plain(row["rumor_text"]), _plain(row["evidence_text"]), labels[row["stance"]])
        for row in _rows("evidence/austr/AuSTR_SNAM.tsv", delimiter="\t", quoting=csv.QUOTE_NONE)
    ]


def arabic_tweets() -> list[Judged]:
    """Return the training tweets of CheckThat! 2021 task 2A, with checks (Mansour et al. 2022)."""
    import openpyxl

    path = fetch("matching/ct21-2a-arabic/2021_mono_bert_train_set-both_vclaim_and_title.xlsx")
    _, *rows = openpyxl.load_workbook(path, read_only=True).worksheets[0].values
    return [Judged(_plain(str(row[1])), str(row[3]), "S" if row[4] else "U") for row in rows]


def arabic_posts() -> list[Judged]:
    """Return posts with a fact-checker's wording of their claim (CheckThat! 2025)."""
    return [
        Judged(_plain(row["post"]), row["normalized claim"], "S")
        for row in _rows("matching/ct25-normalisation/train-ara.csv")
    ]


def _rows(name: str, delimiter: str = ",", quoting: int = 0) -> Iterator[dict[str, str]]:
    with fetch(name).open(encoding="utf-8", newline="") as file:
        yield from csv.DictReader(file, delimiter=delimiter, quoting=quoting)  # type: ignore[call-overload]


def _plain(post: str) -> str:
    return " ".join(_NOISE.sub("", post).replace("_", " ").split())
