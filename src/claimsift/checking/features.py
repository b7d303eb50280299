"""What a claim and a candidate have in common, as named numbers. Rare words count for more."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from claimsift.checking.context import Claim
from claimsift.claims.periods import day_of
from claimsift.languages.terms import terms
from claimsift.library.index import Candidate, Floats, Shortlist
from claimsift.reading.speakers import is_same_person, surname_of

Features = dict[str, float]

RECENT_DAYS = 180
"""All checks within this are equally recent. A check of this very speech gets no advantage."""
USUAL_DAYS = 1000
SUREST = 5
"""In log-odds. A model that is surer is no more often right."""


class Words:
    """A claim's terms, ready to be looked for in its candidates."""

    def __init__(self, claim: Claim, shortlist: Shortlist) -> None:
        self.claim, own = claim, terms(claim.text)
        self.own = {term: shortlist.rarity[term] for term in own}
        self.around = {term: weight for term, weight in shortlist.rarity.items() if term not in own}
        self._pairs = list(pairwise(own))
        self._triples = list(zip(own, own[1:], own[2:], strict=False))
        self._figures = [term for term in self.own if term[0].isdecimal()]
        self._total, self._total_around = sum(self.own.values()) or 1, sum(self.around.values())
        self._leans = claim.leans
        self._surname = "".join(terms(surname_of(claim.speaker or ""))[-1:])

    def features(self, candidate: Candidate) -> Features:
        """The head is a checked claim with its title, or a passage. The body is the article, or
        the title of the passage's source."""
        head = set(candidate.head.split())
        in_head = self.weight_in(head)
        around = sum(weight for term, weight in self.around.items() if term in head)
        features = similarity_features(self.claim, candidate.similarities) | {
            "figures in the head": _share([term in head for term in self._figures]),
            "share of words in the head": in_head / self._total,
            "weight of words in the head": math.log1p(in_head),
            "share of the head": len(head & self.own.keys()) / max(len(head), 1),
            "pairs in the head": _runs(self._pairs, f" {candidate.head} ", head),
            "context in the head": math.log1p(around),
            "context in the head, if it leans": math.log1p(around) * self._leans,
            "speaker in the head": self._surname in head,
            "length of the head": math.log1p(len(head)),
        }
        return features | self._in_whole(f" {candidate.head} | {candidate.body} ")

    def weight_in(self, words: set[str]) -> float:
        return sum(weight for term, weight in self.own.items() if term in words)

    def _in_whole(self, whole: str) -> Features:
        counts = Counter(whole.split())
        found = [(counts[term], weight) for term, weight in self.own.items() if term in counts]
        around = sum(weight for term, weight in self.around.items() if term in counts)
        return {
            "share of words in the body": sum(weight for _, weight in found) / self._total,
            "weight of words in the body": math.log1p(sum(w * n / (n + 1.5) for n, w in found)),
            "pairs in the body": _runs(self._pairs, whole, counts),
            "triples in the body": _runs(self._triples, whole, counts),
            "figures in the body": _share([term in counts for term in self._figures]),
            "context in the body": (around + 2) / (self._total_around + 6),
            "length of the body": math.log1p(len(whole) / 1000),
        }


def screening_features(claim: Claim, nearest: Floats) -> Features:
    """A claim that leans on its context is as near as that makes it."""
    if claim.leans:
        nearest = np.stack([nearest.max(0), nearest[1]])
    return similarity_features(claim, nearest) | {"length": math.log1p(len(terms(claim.text)))}


def similarity_features(claim: Claim, similarities: Floats) -> Features:
    (alone, in_context), view = similarities.tolist(), -1 if claim.language == "en" else 0
    return {
        "similarity": alone[0],
        "similarity in context": in_context[0],
        "similarity in English": alone[view],
        "similarity in English in context": in_context[view],
    }


def who_and_when(claim: Claim, speaker: str | None, day: str | None) -> Features:
    same = is_same_person(claim.speaker, speaker) if claim.speaker and speaker else None
    days = days_between(claim.date, day)
    return {
        "same speaker": same is True,
        "another speaker": same is False,
        "no speaker to go by": same is None,
        "age": 0 if days is None else math.log(max(days, RECENT_DAYS) / USUAL_DAYS),
    }


def log_odds_of(probability: float) -> float:
    return min(max(math.log((probability + 1e-6) / (1 - probability + 1e-6)), -SUREST), SUREST)


def days_between(first: str | None, second: str | None) -> int | None:
    ours, theirs = day_of(first), day_of(second)
    return abs((ours - theirs).days) if ours and theirs else None


def _runs(runs: Sequence[tuple[str, ...]], text: str, words: set[str] | Counter[str]) -> float:
    return _share(
        [all(map(words.__contains__, run)) and f" {' '.join(run)} " in text for run in runs]
    )


def _share(found: list[bool]) -> float:
    """One is added below, so that a single hit in a very short claim proves little."""
    return sum(found) / (len(found) + 1)
