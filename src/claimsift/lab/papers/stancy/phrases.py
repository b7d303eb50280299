"""Table 3: the phrases that move BERT_CONS furthest toward each class (section 4.1)."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from statistics import mean
from typing import Any

import numpy as np
from numpy.typing import NDArray
from textblob.en import lexicon, parser

from claimsift.stances import StanceClassifier
from claimsift.stances.explanation import explain
from claimsift.stances.phrases import words

Span = tuple[int, int]
Texts = tuple[str, str]
TOP = 12
FEWEST_CLAIMS = 3
"""Perspectrum is full of paraphrases, so a phrase that recurs under one claim shows little."""


def shallow_chunks(text: str) -> list[Span]:
    """Noun, verb, adjective and other chunks, from the shallow parser of Pattern."""
    spans = words(text)
    if not spans:
        return []
    # The parser is given our words, so that each of its tags belongs to a known span. It gets the
    # punctuation between them too, because that ends a chunk.
    tokens: list[str] = []
    owners: list[Span | None] = []
    for number, (start, end) in enumerate(spans):
        if number and (gap := text[spans[number - 1][1] : start].strip()):
            tokens.append(gap[0])
            owners.append(None)
        tokens.append(text[start:end].replace("’", "'"))
        owners.append((start, end))
    # TextBlob ships Brill's contextual rules but does not apply them by itself.
    tagged = lexicon.context.apply(parser.find_tags(tokens))
    chunks: list[Span] = []
    for span, (_, _, tag, *_) in zip(owners, parser.find_chunks(tagged), strict=True):
        if span and chunks and tag.startswith("I-"):
            chunks[-1] = (chunks[-1][0], span[1])
        elif span:
            chunks.append(span)
    return chunks


def top_phrases(
    classifier: StanceClassifier, pairs: Sequence[Texts], fewest_claims: int = FEWEST_CLAIMS
) -> dict[str, Any]:
    # A prefix that ends with a chunk also ends with a word, so the second pass costs nothing.
    remembered = _Remembered(classifier)
    return {
        name: _extremes(remembered, pairs, units, fewest_claims)
        for name, units in (("words", words), ("chunks", shallow_chunks))
    }


def _extremes(
    classifier: StanceClassifier,
    pairs: Sequence[Texts],
    units: Callable[[str], list[Span]],
    fewest_claims: int,
) -> dict[str, dict[str, float]]:
    changes: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    explained = explain(classifier, pairs, ["supports"] * len(pairs), units)
    for (claim, _), phrases in zip(pairs, explained, strict=True):
        for phrase in phrases:
            changes[phrase.text.lower()][claim].append(phrase.weight)
    support = {
        phrase: mean(map(mean, by_claim.values()))
        for phrase, by_claim in changes.items()
        if len(by_claim) >= fewest_claims
    }

    def toward(sign: int) -> dict[str, float]:
        ranked = sorted(support, key=lambda phrase: -sign * support[phrase])[:TOP]
        return {text: round(abs(support[text]), 3) for text in ranked if sign * support[text] > 0}

    return {"supports": toward(1), "opposes": toward(-1)}


class _Remembered:
    def __init__(self, classifier: StanceClassifier) -> None:
        self._classifier = classifier
        self._known: dict[Texts, NDArray[np.floating]] = {}

    def probabilities(self, pairs: Sequence[Texts]) -> NDArray[np.floating]:
        new = [pair for pair in dict.fromkeys(pairs) if pair not in self._known]
        self._known.update(zip(new, self._classifier.probabilities(new), strict=True))
        return np.array([self._known[pair] for pair in pairs])
