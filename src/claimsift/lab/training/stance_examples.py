"""What the stance model learns from: arguments, factual evidence, and text that takes no side."""

import random
import re
from typing import Any

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer

from claimsift.lab.datasets import politifact, stance
from claimsift.lab.datasets.held_out import FIRST_TEST_MONTH, holds_test_event
from claimsift.lab.datasets.stance import Pair
from claimsift.lab.datasets.worthiness import claimbuster
from claimsift.lab.training.edits import edited_pairs
from claimsift.reading.sentences import spans

_SENTENCE_WORDS = range(10, 32)
_SAME_STORY = 0.25
"""The TF-IDF cosine from which two news titles are often about one event."""
_CHECKERS_VOICE = re.compile(r"\b(we|our|politifact|rate[ds]?|statement|claim)\b|[\"“”]", re.I)


def stance_examples(data: dict[str, Any], seed: int) -> list[Pair]:
    rng = random.Random(seed)
    arguments = stance.perspectrum("train")
    reporting = _reporting(rng)
    return [
        *(rng.sample(arguments, data["perspectrum"]) if "perspectrum" in data else arguments),
        *rng.sample(stance.mismatched(arguments, seed + 1), data["mismatched"]),
        *_by_stance(stance.climate_fever("train"), data["climate_fever"], rng),
        *_by_stance(stance.emergent(), data["emergent"], rng),
        *_same_words_other_decade(reporting, data["near_misses"], rng),
        *edited_pairs(reporting, data["edited"], rng),
        *(_arabic_titles(data["ans"], rng) if "ans" in data else ()),
    ]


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


def _arabic_titles(counts: dict[str, int], rng: random.Random) -> list[Pair]:
    held_out = {text for part in ("dev", "test") for pair in stance.ans(part) for text in pair[:2]}
    pairs = [pair for pair in stance.ans("train") if held_out.isdisjoint(pair[:2])]
    return [*pairs, *rng.sample(other_stories(pairs), counts["other_stories"])]


def _by_stance(pairs: list[Pair], counts: dict[str, int], rng: random.Random) -> list[Pair]:
    return [
        pair
        for label, count in counts.items()
        for pair in rng.sample([pair for pair in pairs if pair.stance == label], count)
    ]


def _reporting(rng: random.Random) -> list[list[str]]:
    """Plain factual sentences from early PolitiFact articles, grouped by article."""
    early = [check for check in politifact.checks() if check.stated < FIRST_TEST_MONTH]
    articles = (
        [
            sentence
            for paragraph in check.text.split("\n")
            for start, end in spans(paragraph, "en")
            if len((sentence := paragraph[start:end]).split()) in _SENTENCE_WORDS
            and sentence.endswith(".")
            and not _CHECKERS_VOICE.search(sentence)
        ]
        for check in rng.sample(early, 4000)
    )
    return [article for article in articles if len(article) > 3]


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
