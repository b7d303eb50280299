"""What the ranker learns from. Each source of labels has a head of its own."""

import random
import re
from collections import defaultdict
from collections.abc import Iterable
from fnmatch import fnmatch
from statistics import fmean
from typing import Any, NamedTuple

from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from claimsift.lab.datasets import model_labelled, politifact
from claimsift.lab.datasets.held_out import FIRST_TEST_MONTH, holds_test_event
from claimsift.lab.datasets.lexicons import linguistic_cues
from claimsift.lab.datasets.worthiness import Event, claim_rank, claimbuster, ct24, events
from claimsift.lab.papers.distortion.transformer import Distortion
from claimsift.languages.detection import language_of

HEADS = ("factual", "picked", "graded")
"""Is it an important factual claim, did fact-checkers pick it, and how did a model grade it."""
WORTH_OF_A_GRADE = (0, 0.05, 0.25, 0.6, 1)
"""About how often fact-checkers picked a sentence of each grade, against one of the highest."""
GRADE_OF_A_CLAIM = 2

_QUOTATION = re.compile(r'["“]([^"“”]+)["”]')
_PUNCTUATION = re.compile(r"[^\w\s$%']+(?!\d)")


class Example(NamedTuple):
    text: str
    labels: dict[str, float]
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
    graded = _graded([*factual, *debates]) if data.get("share_of_graded_head") else {}
    examples = [
        Example(text, {"factual": label, **graded.get(text, {})})
        for text, label in _labelled(factual)
    ]
    tweets = rng.sample(_labelled([ct24("arabic_train")]), data["arabic_tweets"])
    examples += [Example(_without_links(text), {"factual": label}) for text, label in tweets]
    for text, label in _labelled(debates):
        labels = {"picked": label, **graded.get(text, {})}
        kept = rng.random() < data["share_of_unpicked"] or labels.get("graded", 0) > 0
        examples += [Example(text, labels)] * (data["repeat_picked"] if label else kept)
    if data.get("written"):
        examples += [
            Example(text, {"factual": grade >= GRADE_OF_A_CLAIM, "graded": WORTH_OF_A_GRADE[grade]})
            for text, grade in model_labelled.written_speech("train")
        ]
    if count := data.get("quotations"):
        quoted = rng.sample(model_labelled.graded_quotations(), count)
        examples += [Example(text, {"graded": WORTH_OF_A_GRADE[grade]}) for text, grade in quoted]
    statements = rng.sample(_early_quotations(), data["politifact_statements"])
    examples += [Example(text, {"picked": 1}) for text in statements]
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


def _graded(pool: Iterable[Event]) -> dict[str, dict[str, float]]:
    """A text that was said several times has the mean of its grades."""
    grades, worth = model_labelled.grades(), defaultdict(list)
    for event in pool:
        if event.name in grades:
            for sentence, grade in zip(event.sentences, grades[event.name], strict=True):
                worth[sentence.text].append(WORTH_OF_A_GRADE[grade])
    return {text: {"graded": fmean(each)} for text, each in worth.items()}


def _early_quotations() -> list[str]:
    """Statements quoted word for word. PolitiFact's paraphrases do not read like speech."""
    early = (check for check in politifact.checks() if check.stated < FIRST_TEST_MONTH)
    return [quote[1] for check in early if (quote := _QUOTATION.fullmatch(check.claim.strip()))]


def _without_links(tweet: str) -> str:
    return re.sub(r"https?://\S+|@\w+|[#_]", " ", tweet)
