"""The benchmark for finding earlier fact-checks: debate sentences against PolitiFact."""

import json
import random
from pathlib import Path

import numpy as np

from claimsift.checking.checker import Checker
from claimsift.lab.datasets import politifact
from claimsift.lab.datasets.held_out import holds_test_event
from claimsift.lab.datasets.worthiness import events
from claimsift.lab.metrics import average_precision_at
from claimsift.library.collection import Collection, problems_of
from claimsift.runtime.cache import cache_folder

SAMPLE = 1000


def politifact_library(path: Path | None) -> Collection:
    """The checks go in as a user's table would. A library that holds them is used as it is."""
    library = Collection(path or cache_folder() / "politifact.db")
    if not library.size().fact_checks:
        table = cache_folder() / "politifact.jsonl"
        table.parent.mkdir(parents=True, exist_ok=True)
        with table.open("w", encoding="utf-8") as lines:
            for check in politifact.checks():
                row = {**check._asdict(), "date": check.stated, "publisher": "PolitiFact"}
                print(json.dumps(row, default=str), file=lines)
        problems_of(library.add([table]), [table])
    return library


def unchecked_sentences(split: str) -> list[str]:
    """Sentences that fact-checkers passed over. Train and dev are samples that do not overlap."""
    pool = events("clef2019-test" if split == "test" else "clef2019-train")
    texts = [
        sentence.text
        for event in pool
        if split == "test" or not holds_test_event(event.name)
        for sentence, label in zip(event.sentences, event.labels, strict=True)
        if not label
    ]
    if split == "test":
        return texts
    random.Random(0).shuffle(texts)
    return texts[:SAMPLE] if split == "train" else texts[SAMPLE : 3 * SAMPLE]


def matching_figures(library: Collection, split: str) -> dict[str, dict[str, float]]:
    checked, unchecked = politifact.queries(split), unchecked_sentences(split)
    found = Checker(libraries=[library]).match([query.text for query in checked] + unchecked)
    precisions = [
        average_precision_at(
            5, [hit.id in query.matches for hit in dossier.closest_checks], len(query.matches)
        )
        for query, dossier in zip(checked, found, strict=False)
    ]
    shown = [{check.id for check in dossier.fact_checks} for dossier in found]
    right = [not query.matches.isdisjoint(ids) for query, ids in zip(checked, shown, strict=False)]
    return {
        f"checked sentences, {split}": {
            "count": len(checked),
            "MAP@5": round(float(np.mean(precisions)), 3),
            "% shown a match": _percent([bool(ids) for ids in shown[: len(checked)]]),
            "% shown a right one": _percent(right),
        },
        f"unchecked sentences, {split}": {
            "count": len(unchecked),
            "% shown a match": _percent([bool(ids) for ids in shown[len(checked) :]]),
        },
    }


def _percent(flags: list[bool]) -> float:
    return round(100 * float(np.mean(flags)), 1)
