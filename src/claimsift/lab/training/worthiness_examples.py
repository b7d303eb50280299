"""What the ranker learns from. Each source of labels has a head of its own."""

import random
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from statistics import fmean
from typing import Any, NamedTuple

from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from claimsift.lab.datasets import model_labelled, politifact, real
from claimsift.lab.datasets.held_out import FIRST_TEST_MONTH, holds_test_event, is_for_development
from claimsift.lab.datasets.lexicons import linguistic_cues
from claimsift.lab.datasets.worthiness import (
    Event,
    claim_rank,
    claimbuster,
    ct22,
    ct24,
    events,
    policlaim,
)
from claimsift.lab.papers.distortion.transformer import Distortion
from claimsift.languages.detection import language_of
from claimsift.reading.sentences import spans

HEADS = ("factual", "picked", "graded", "verifiable", "taught")
"""Is it an important factual claim, did fact-checkers pick it, how did a model grade it, can it
be verified at all, and what is a larger ranker's score."""
WORTH_OF_A_GRADE = (0, 0.05, 0.25, 0.6, 1)
"""About how often fact-checkers picked a sentence of each grade, against one of the highest."""
GRADE_OF_A_CLAIM = 2

_QUOTATION = re.compile(r'["“]([^"“”]+)["”]')
_PUNCTUATION = re.compile(r"[^\w\s$%']+(?!\d)")


class Example(NamedTuple):
    text: str
    labels: dict[str, float]
    """A label for each head that has one."""
    english: str | None = None
    """What a teacher reads for it: its clean text, or its original if it is a translation."""


class Split(NamedTuple):
    examples: list[Example]
    development_debates: list[Event]
    development_factual: list[Event]


def worthiness_examples(data: dict[str, Any], seed: int) -> Split:
    rng, held_out = random.Random(seed), data.get("development", ())
    debates, development_debates = _divide(
        events("clef2019-train") + events("clef2020-train") + claim_rank(), held_out
    )
    factual, development_factual = _divide(claimbuster(), held_out)
    graded = _graded([*factual, *debates]) if data.get("share_of_graded_head") else {}
    said = [
        Example(text, {"factual": label, **graded.get(text, {})})
        for text, label in _labelled(factual)
    ]
    for text, label in _labelled(debates):
        labels = {"picked": label, **graded.get(text, {})}
        kept = rng.random() < data["share_of_unpicked"] or labels.get("graded", 0) > 0
        said += [Example(text, labels)] * (data["repeat_picked"] if label else kept)
    english = [each._replace(english=each.text) for each in (*said, *_other_english(data, rng))]
    examples = rng.sample(english, round(data.get("share_of_english", 1) * len(english)))
    if copies := data.get("arabic_copies"):
        examples += _arabic([*factual, *debates], graded) * copies
    if count := data.get("arabic_tweets"):
        tweets = rng.sample(_labelled([ct24("arabic_train")]), count)
        examples += [Example(_without_links(text), {"factual": label}) for text, label in tweets]
    examples = [
        example._replace(text=_PUNCTUATION.sub("", example.text.lower()))
        if rng.random() < data["share_as_captions"]
        else example
        for example in examples
    ]
    if share := data.get("share_distorted"):
        latin = [at for at, e in enumerate(examples) if language_of(e.text) == "en"]
        chosen = rng.sample(latin, round(share * len(latin)))
        for at, text in zip(chosen, distorted([examples[at].text for at in chosen]), strict=True):
            examples[at] = examples[at]._replace(text=text)
    return Split(examples, development_debates, development_factual)


def _other_english(data: dict[str, Any], rng: random.Random) -> list[Example]:
    """Return what is not from a debate. The recipe gives each source a count, or true."""

    def some[Drawn](name: str, source: Callable[[], list[Drawn]]) -> list[Drawn]:
        found = source() if data.get(name) else []
        most = len(found) if data.get(name) is True else data.get(name, 0)
        return rng.sample(found, min(most, len(found)))

    graded = some("speeches", lambda: model_labelled.graded_speeches("en"))
    graded += some("quotations", model_labelled.graded_quotations)
    written = some("written", lambda: model_labelled.written_speech("train"))
    picked = [(text, 1) for text in some("politifact_statements", _early_quotations)]
    picked += some("tweets", lambda: _labelled([ct22("english")]))
    verifiable = some("policlaim", lambda: _labelled(policlaim()))
    return [
        *(Example(text, {"graded": WORTH_OF_A_GRADE[grade]}) for text, grade in graded),
        *(
            Example(text, {"factual": grade >= GRADE_OF_A_CLAIM, "graded": WORTH_OF_A_GRADE[grade]})
            for text, grade in written
        ),
        *(Example(_without_links(text), {"picked": label}) for text, label in picked),
        *(Example(text, {"verifiable": label}) for text, label in verifiable),
        *(Example(text, {}) for text in some("unlabelled", _unlabelled)),
    ]


def _arabic(pool: list[Event], graded: dict[str, dict[str, float]]) -> list[Example]:
    """Return graded news, and translations with the labels of their originals."""
    translations = model_labelled.translations()
    return [
        Example(arabic, {head: label, **graded.get(sentence.text, {})}, sentence.text)
        for event in pool
        for head in ["factual" if event.name.startswith("claimbuster") else "picked"]
        for sentence, label in zip(event.sentences, event.labels, strict=True)
        if (arabic := translations.get((event.name, sentence.index)))
    ] + [
        Example(text, {"graded": WORTH_OF_A_GRADE[grade]})
        for text, grade in model_labelled.graded_speeches("ar")
    ]


def _unlabelled() -> list[str]:
    """Return other sentences of the graded English speeches, for a teacher to score."""
    files = (file for file, _ in model_labelled.rows("graded-speeches") if "arabic" not in file)
    lines = (line for file in files for line in real.text_of(file).split("\n"))
    found = (line[start:end] for line in lines for start, end in spans(line, "en"))
    graded = {text for text, _ in model_labelled.graded_speeches("en")}
    return [text for text in dict.fromkeys(found) if text not in graded and " " in text]


def distorted(texts: list[str]) -> list[str]:
    """Text distortion that leaves a claim's form. Unlike the paper's, it masks names and topics."""
    cues = ENGLISH_STOP_WORDS.union(*linguistic_cues().values(), ("s", "t", "percent"))
    return Distortion(C=0, LC=cues).fit([]).transform(texts)


def _divide(pool: list[Event], further: Sequence[str]) -> tuple[list[Event], list[Event]]:
    parts: tuple[list[Event], list[Event]] = ([], [])
    for event in pool:
        if not holds_test_event(event.name):
            parts[is_for_development(event.name, further)].append(event)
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
