"""What the reader learns from: labelled sentences, and many more for its teachers to label."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from claimsift.claims.tagging import CLASSES, FLAGS, ROLES, Guess
from claimsift.lab.datasets import assertions, politifact, real
from claimsift.lab.datasets.assertions import Labelled
from claimsift.lab.datasets.held_out import FIRST_TEST_MONTH
from claimsift.lab.training.tagger import Text
from claimsift.languages.tokens import tokens_of
from claimsift.reading.sentences import spans

SWAPPED = ("figure", "measure", "group", "place", "period", "since", "actor", "against")
SHARE_SWAPPED, SHARE_IN_LOWER_CASE = 0.5, 0.03
FEWEST_WORDS, MOST_WORDS = 3, 70


def text_of(sentence: str) -> Text:
    return Text(sentence, [(token.start, token.end) for token in tokens_of(sentence)])


def target_of(sentence: Labelled) -> Guess:
    """Return its labels as the guess of a tagger that is sure of them."""
    starts, ends = np.array(text_of(sentence.text).words).T
    anchors = np.array([np.argmax(ends > parts.anchor) for parts in sentence.parts], int)
    roles = np.zeros((len(anchors), len(starts)), int)
    classes = []
    for own, (marks, given) in zip(roles, sentence.labels, strict=True):
        for role, start, end in marks:
            own[(starts < end) & (start < ends)] = ROLES.index(role)
        chosen = [value == given[name] for name, values in CLASSES.items() for value in values]
        classes += [*chosen, *(flag in given["flags"] for flag in FLAGS)]
    width = sum(map(len, CLASSES.values())) + len(FLAGS)
    return Guess(
        np.isin(np.arange(len(starts)), anchors).astype(np.float32),
        anchors,
        np.eye(len(ROLES), dtype=np.float32)[roles],
        np.array(classes, np.float32).reshape(-1, width),
    )


def unlabelled(counts: dict[str, Any], rng: random.Random) -> dict[str, list[str]]:
    """Return sentences by language. None is from a file or a fact-check that is held out."""
    taught = assertions.sentences("train")
    held = [*assertions.sentences("dev"), *assertions.sentences("test")]
    held_texts = {each.text for each in held}
    files = {(each.file, each.language) for each in taught if each.file.startswith("real/")}
    checks = [
        check
        for check in politifact.checks()
        if check.stated < FIRST_TEST_MONTH and " ".join(check.claim.split()) not in held_texts
    ]
    found: dict[str, list[str]] = {"en": [check.claim for check in checks], "ar": []}
    for language, texts in found.items():
        own = (real.text_of(file) for file, its in sorted(files) if its == language)
        texts += _drawn(_cut(own, language), counts[f"real_{language}"], rng)
        labelled = [each for each in taught if each.language == language]
        texts += _swapped(labelled, counts[f"swapped_{language}"], rng)
    found["en"] += _drawn(_cut((check.text for check in checks), "en"), counts["articles"], rng)
    return {
        language: [
            text.lower() if rng.random() < SHARE_IN_LOWER_CASE else text
            for text in dict.fromkeys(texts)
            if text not in held_texts and FEWEST_WORDS <= len(text.split()) <= MOST_WORDS
        ]
        for language, texts in found.items()
    }


def _cut(texts: Iterator[str], language: str) -> list[str]:
    lines = (line for text in texts for line in text.split("\n"))
    return [line[start:end] for line in lines for start, end in spans(line, language)]


def _drawn(sentences: list[str], count: int, rng: random.Random) -> list[str]:
    """Return a sample in which a sentence with a digit is far likelier."""
    return sorted(sentences, key=lambda s: rng.random() / (1 + 7 * any(map(str.isdigit, s))))[
        :count
    ]


def _swapped(sentences: Sequence[Labelled], count: int, rng: random.Random) -> Iterator[str]:
    """Yield sentences with parts of other assertions of the same kind in place of their own."""
    stock = defaultdict(list)
    for sentence in sentences:
        for marks, classes in sentence.labels:
            for role, start, end in marks:
                stock[role, classes["kind"]].append(sentence.text[start:end])
    # Short statistical claims are what tables are held against, and real text has few of them.
    weights = [bool(each.labels) * (1 if each.file else 3) for each in sentences]
    for sentence in rng.choices(sentences, weights, k=count):
        text, limit = sentence.text, len(sentence.text)
        found = {(s, e, role, its["kind"]) for own, its in sentence.labels for role, s, e in own}
        for start, end, role, kind in sorted(found, reverse=True):
            if role in SWAPPED and end <= limit and rng.random() < SHARE_SWAPPED:
                text, limit = text[:start] + rng.choice(stock[role, kind]) + text[end:], start
        yield text
