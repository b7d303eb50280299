"""What the ranker learns from. Each source of labels has a head of its own."""

import random
import re
from collections.abc import Iterable
from fnmatch import fnmatch
from typing import Any, NamedTuple

from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from claimsift.lab.datasets import politifact
from claimsift.lab.datasets.held_out import FIRST_TEST_MONTH, holds_test_event
from claimsift.lab.datasets.lexicons import linguistic_cues
from claimsift.lab.datasets.worthiness import Event, claim_rank, claimbuster, ct24, events
from claimsift.lab.papers.distortion.transformer import Distortion
from claimsift.languages.detection import language_of

HEADS = ("factual", "picked")
"""Is it an important factual claim, and did fact-checkers pick it."""

_QUOTATION = re.compile(r'["“]([^"“”]+)["”]')
_PUNCTUATION = re.compile(r"[^\w\s$%']+(?!\d)")


class Example(NamedTuple):
    text: str
    labels: dict[str, int]
    """A label for each head that has one."""


class Split(NamedTuple):
    examples: list[Example]
    development_debates: list[Event]
    development_factual: list[Event]


def worthiness_examples(data: dict[str, Any], seed: int) -> Split:
    rng = random.Random(seed)
    debates, development_debates = _divide(
        events("clef2019-train") + events("clef2020-train") + claim_rank(), data["development"]
    )
    factual, development_factual = _divide(claimbuster(), data["development"])
    examples = [Example(text, {"factual": label}) for text, label in _labelled(factual)]
    tweets = rng.sample(_labelled([ct24("arabic_train")]), data["arabic_tweets"])
    examples += [Example(_without_links(text), {"factual": label}) for text, label in tweets]
    for text, label in _labelled(debates):
        times = data["repeat_picked"] if label else rng.random() < data["share_of_unpicked"]
        examples += [Example(text, {"picked": label})] * times
    quotations = rng.sample(_early_quotations(), data["politifact_statements"])
    examples += [Example(text, {"picked": 1}) for text in quotations]
    examples = [
        example._replace(text=_PUNCTUATION.sub("", example.text.lower()))
        if rng.random() < data["share_as_captions"]
        else example
        for example in examples
    ]
    if share := data.get("share_distorted"):
        english = [place for place, e in enumerate(examples) if language_of(e.text) == "en"]
        places = rng.sample(english, round(share * len(english)))
        for place, text in zip(places, distorted([examples[p].text for p in places]), strict=True):
            examples[place] = examples[place]._replace(text=text)
    return Split(examples, development_debates, development_factual)


def distorted(texts: list[str]) -> list[str]:
    """Text distortion that leaves a claim's form. Unlike the paper's, it masks names and topics."""
    cues = ENGLISH_STOP_WORDS.union(*linguistic_cues().values(), ("s", "t", "percent"))
    return Distortion(C=0, LC=cues).fit([]).transform(texts)


def _divide(pool: list[Event], development: list[str]) -> tuple[list[Event], list[Event]]:
    parts: tuple[list[Event], list[Event]] = ([], [])
    for event in pool:
        if not holds_test_event(event.name):
            parts[any(fnmatch(event.name, pattern) for pattern in development)].append(event)
    return parts


def _labelled(pool: Iterable[Event]) -> list[tuple[str, int]]:
    """Each text once. Where two data sets hold one event, a pick in either counts."""
    labels: dict[str, int] = {}
    for event in pool:
        for sentence, label in zip(event.sentences, event.labels, strict=True):
            labels[sentence.text] = max(label, labels.get(sentence.text, 0))
    return list(labels.items())


def _early_quotations() -> list[str]:
    """Statements quoted word for word. PolitiFact's paraphrases do not read like speech."""
    early = (check for check in politifact.checks() if check.stated < FIRST_TEST_MONTH)
    return [quote[1] for check in early if (quote := _QUOTATION.fullmatch(check.claim.strip()))]


def _without_links(tweet: str) -> str:
    return re.sub(r"https?://\S+|@\w+|[#_]", " ", tweet)
