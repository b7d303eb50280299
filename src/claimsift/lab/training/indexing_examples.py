"""The texts on which the indexer learns. They need no labels, since the embedders teach it."""

import random
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from claimsift.lab.datasets import evidence, politifact, stance
from claimsift.lab.datasets.held_out import FIRST_TEST_MONTH
from claimsift.reading.sentences import spans

FEWEST_WORDS, MOST_WORDS = 6, 40
DEVELOPMENT_CHECKS = 500


class Checked(NamedTuple):
    claim: str
    title: str = ""

    @property
    def whole(self) -> str:
        return f"{self.claim} {self.title}"


def indexing_checks(counts: Mapping[str, int], rng: random.Random) -> list[Checked]:
    """PolitiFact's later checks are left out: they are what the matching benchmark looks for."""
    early = [check for check in politifact.checks() if check.stated < FIRST_TEST_MONTH]
    sourced = [each for each in (*evidence.averitec(), *evidence.wice()) if each.split == "train"]
    pairs = [*evidence.covid_fact(), *stance.emergent(), *stance.climate_fever("train")]
    pools = {
        "checks": [Checked(check.claim, check.title) for check in early],
        "articles": _sentences(check.text for check in early),
        "claims": _sentences([each.claim for each in sourced] + [pair.claim for pair in pairs]),
        "evidence": _sentences(pair.perspective for pair in pairs),
        "pages": _sentences(
            text for each in sourced for page in each.pages for text in page.paragraphs
        ),
    }
    checks = [
        check
        for name, pool in pools.items()
        for check in rng.sample(pool, min(counts.get(name, 0), len(pool)))
    ]
    return rng.sample(checks, len(checks))


def development_checks() -> dict[str, list[Checked]]:
    later = [check for check in politifact.checks() if check.stated >= FIRST_TEST_MONTH]
    drawn = random.Random(0).sample(later, DEVELOPMENT_CHECKS)
    return {
        "later PolitiFact checks": [Checked(check.claim, check.title) for check in drawn],
        "AVeriTeC claims": [Checked(e.claim) for e in evidence.averitec() if e.split == "dev"],
    }


def _sentences(texts: Iterable[str]) -> list[Checked]:
    found = (text[start:end] for text in dict.fromkeys(texts) for start, end in spans(text, "en"))
    return [
        Checked(" ".join(words))
        for words in map(str.split, dict.fromkeys(found))
        if FEWEST_WORDS <= len(words) <= MOST_WORDS
    ]
