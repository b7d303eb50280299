"""Distillation: a large ranker's scores as one more label for a small one."""

import json
from collections.abc import Sequence
from pathlib import Path

from claimsift.checking.loading import load_ranker
from claimsift.lab.training.worthiness_examples import Example
from claimsift.records.documents import Sentence
from claimsift.runtime.cache import cache_folder
from claimsift.runtime.cards import fingerprint_of

SCORED_BETWEEN_SAVES = 10_000


def taught(examples: Sequence[Example], teacher: Path) -> list[Example]:
    """Return them with the teacher's score, where they have English for it to read."""
    scores = _scores([each.english for each in examples if each.english], teacher)
    return [
        each._replace(labels=each.labels | {"taught": scores[each.english]})
        if each.english
        else each
        for each in examples
    ]


def _scores(texts: Sequence[str], teacher: Path) -> dict[str, float]:
    """They are kept in the cache, for a run that is resumed and for the next student."""
    path = cache_folder() / "taught" / f"{fingerprint_of(teacher)}.json"
    path.parent.mkdir(parents=True, exist_ok=True)
    scores: dict[str, float] = json.loads(path.read_bytes()) if path.exists() else {}
    new = [text for text in dict.fromkeys(texts) if text not in scores]
    for start in range(0, len(new), SCORED_BETWEEN_SAVES):
        some = new[start : start + SCORED_BETWEEN_SAVES]
        found = load_ranker(teacher).score([Sentence(index=0, text=text) for text in some])
        scores.update(zip(some, found.tolist(), strict=True))
        partial = path.with_suffix(".partial")
        partial.write_text(json.dumps(scores), "utf-8")
        partial.replace(path)
    return scores
