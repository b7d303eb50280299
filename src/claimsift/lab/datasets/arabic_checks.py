"""Arabic fact-checks by several publishers, and model-labelled claims to look for among them."""

import json
from functools import cache
from typing import NamedTuple

from claimsift.lab.datasets.files import fetch
from claimsift.lab.datasets.model_labelled import RELATED, SAME, rows

FILE = "matching/arabic/claim_reviews.json"
FIRST_DAYS = {"train": "", "dev": "2025-01-15", "test": "2025-03-15"}
"""Rumours come in waves, so the parts are stretches of time."""


class Review(NamedTuple):
    id: str
    claim: str
    title: str
    speaker: str | None
    date: str

    @property
    def split(self) -> str:
        return [split for split, first in FIRST_DAYS.items() if first <= self.date][-1]


class Asked(NamedTuple):
    text: str
    origin: Review
    """The check that the text is the claim of, or was written from."""
    kind: str
    """ "published", "reworded" or "near miss"."""
    labels: dict[str, str]
    """By the ids of checks."""


@cache
def reviews() -> list[Review]:
    return [
        Review(
            id=str(number),
            claim=" ".join(row.get("text", "").split()),
            title=" ".join(row["claimReview"][0].get("title", "").split()),
            speaker=row.get("claimant"),
            date=row.get("claimDate", "")[:10],
        )
        for number, row in enumerate(json.loads(fetch(FILE).read_bytes()))
    ]


def asked(split: str) -> list[Asked]:
    """A published claim is to be looked for among all the other checks."""
    checks = reviews()
    labels: dict[str, dict[str, str]] = {check.id: {} for check in checks}
    for first, second, label in rows("arabic-pairs"):
        labels[first][second] = labels[second][first] = label
    found = [Asked(check.claim, check, "published", labels[check.id]) for check in checks]
    for number, same, miss in rows("arabic-rewordings"):
        origin = checks[int(number)]
        found.append(Asked(same, origin, "reworded", {**labels[number], number: SAME}))
        found.append(Asked(miss, origin, "near miss", {number: RELATED}))
    return [each for each in found if each.text and each.origin.split == split]
