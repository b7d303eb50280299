"""What the stance model learns from: arguments, factual evidence, and text that takes no side."""

import random
import re
from collections.abc import Callable
from functools import partial
from itertools import chain
from typing import Any

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer

from claimsift.lab.datasets import politifact, stance
from claimsift.lab.datasets.held_out import FIRST_TEST_MONTH, holds_test_event
from claimsift.lab.datasets.stance import Pair
from claimsift.lab.datasets.worthiness import claimbuster
from claimsift.lab.training.edits import edited_pairs
from claimsift.lab.training.evidence_examples import evidence_examples
from claimsift.lab.training.swaps import swapped_pairs
from claimsift.reading.sentences import spans
from claimsift.runtime.embedder import english_embedder

_SENTENCE_WORDS = range(10, 32)
_SAME_STORY = 0.25
"""The TF-IDF cosine from which two news titles are often about one event."""
_SAME_TOPIC = 0.45
"""The embedder's cosine from which two claims can be about one question."""
_CHECKERS_VOICE = re.compile(r"\b(we|our|politifact|rate[ds]?|statement|claim)\b|[\"“”]", re.I)


def stance_examples(data: dict[str, Any], seed: int) -> list[Pair]:
    rng = random.Random(seed)
    arguments = stance.perspectrum("train")
    needed = data.keys() & {"near_misses", "edited", "swapped"}
    reporting = [sentences for _, sentences in early_articles(rng)] if needed else []
    sources: dict[str, Callable[[Any], list[Pair]]] = {
        "perspectrum": partial(rng.sample, arguments),
        "mismatched": lambda count: rng.sample(stance.mismatched(arguments, seed + 1), count),
        "climate_fever": lambda counts: _by_stance(stance.climate_fever("train"), counts, rng),
        "emergent": lambda counts: _by_stance(stance.emergent(), counts, rng),
        "near_misses": lambda count: _same_words_other_decade(reporting, count, rng),
        "edited": lambda count: edited_pairs(reporting, count, rng),
        "ans": lambda counts: _arabic_titles(counts, rng),
        "crowd_arguments": lambda count: rng.sample(_on_other_topics(), count),
        "swapped": lambda count: swapped_pairs(list(chain(*reporting)), count, rng),
        "evidence": lambda counts: evidence_examples(counts, rng),
    }
    drawn = [pair for name, draw in sources.items() if name in data for pair in draw(data[name])]
    return drawn if "perspectrum" in data else arguments + drawn


def other_stories(pairs: list[Pair]) -> list[Pair]:
    """Each claim once, with the title that shares most of its words short of telling its story."""
    claims, titles = (list(dict.fromkeys(pair[side] for pair in pairs)) for side in (0, 1))
    words = TfidfVectorizer(sublinear_tf=True).fit(claims + titles)
    cosines = (words.transform(claims) @ words.transform(titles).T).toarray()
    cosines[cosines >= _SAME_STORY] = -1
    for claim, title, _ in pairs:
        cosines[claims.index(claim), titles.index(title)] = -1
    return [
        Pair(claim, titles[row.argmax()], "neutral")
        for claim, row in zip(claims, cosines, strict=True)
        if row.max() > 0
    ]


def _on_other_topics() -> list[Pair]:
    """Short crowd arguments, on topics unlike Perspectrum's development and test claims."""
    pairs = [p for p in stance.crowd_arguments() if len(f"{p.claim} {p.perspective}".split()) < 32]
    topics = sorted({pair.claim for pair in pairs})
    held_out = sorted({p.claim for part in ("dev", "test") for p in stance.perspectrum(part)})
    cosines = english_embedder().embed(topics) @ english_embedder().embed(held_out).T
    kept = {topic for topic, row in zip(topics, cosines, strict=True) if row.max() < _SAME_TOPIC}
    return [pair for pair in pairs if pair.claim in kept]


def _arabic_titles(counts: dict[str, int], rng: random.Random) -> list[Pair]:
    held_out = {text for part in ("dev", "test") for pair in stance.ans(part) for text in pair[:2]}
    pairs = [pair for pair in stance.ans("train") if held_out.isdisjoint(pair[:2])]
    some = rng.sample(pairs, counts["pairs"]) if "pairs" in counts else pairs
    return [*some, *rng.sample(other_stories(pairs), counts["other_stories"])]


def _by_stance(pairs: list[Pair], counts: dict[str, int], rng: random.Random) -> list[Pair]:
    return [
        pair
        for label, count in counts.items()
        for pair in rng.sample([pair for pair in pairs if pair.stance == label], count)
    ]


def early_articles(rng: random.Random) -> list[tuple[politifact.Check, list[str]]]:
    """Some of PolitiFact's early checks, each with the plain factual sentences of its article."""
    early = [check for check in politifact.checks() if check.stated < FIRST_TEST_MONTH]
    articles = (
        (
            check,
            [
                sentence
                for paragraph in check.text.split("\n")
                for start, end in spans(paragraph, "en")
                if len((sentence := paragraph[start:end]).split()) in _SENTENCE_WORDS
                and sentence.endswith(".")
                and not _CHECKERS_VOICE.search(sentence)
            ],
        )
        for check in rng.sample(early, 4000)
    )
    return [(check, sentences) for check, sentences in articles if len(sentences) > 3]


def _same_words_other_decade(
    reporting: list[list[str]], count: int, rng: random.Random
) -> list[Pair]:
    """Claims from debates up to 2004, each with the closest sentence written after 2007.

    They share a subject but hardly ever a fact, like most of what a search turns up.
    """
    claims = [
        sentence.text
        for debate in claimbuster()
        if debate.name < "claimbuster/2005" and not holds_test_event(debate.name)
        for sentence, label in zip(debate.sentences, debate.labels, strict=True)
        if label and len(sentence.text.split()) < 28 and re.search(r"\d|\w [A-Z]\w", sentence.text)
    ]
    claims = rng.sample(claims, count)
    sentences = [sentence for article in reporting for sentence in article]
    words = TfidfVectorizer(stop_words="english", sublinear_tf=True)
    index = words.fit_transform(sentences)
    closest = np.asarray((words.transform(claims) @ index.T).argmax(axis=1)).ravel()
    return [Pair(claim, sentences[i], "neutral") for claim, i in zip(claims, closest, strict=True)]
