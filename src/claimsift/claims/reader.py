"""Reading what a text asserts."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Protocol

import numpy as np
from safetensors.numpy import load_file

from claimsift.claims import tagging
from claimsift.claims.offices import own_terms
from claimsift.claims.periods import completed
from claimsift.claims.statements import Statement, Utterance, merged, resolved
from claimsift.languages.tokens import tokens_of
from claimsift.reading.sentences import spans
from claimsift.records.assertions import Assertion, Parts
from claimsift.runtime.cards import ADAPTER, SHIPPED, read_card
from claimsift.runtime.model import Model
from claimsift.runtime.recent import Recent

LONGEST_TEXT = 2000
"""In characters. A row of a table can be a whole speech."""
MOST_WORDS = 90
"""A longer sentence is read in pieces."""


class Reader(Protocol):
    def read(self, utterances: Sequence[Utterance]) -> Sequence[Sequence[Assertion]]:
        """Return the assertions of each."""
        ...


class TaggingReader:
    """A model marks the parts, and code turns them into numbers, dates and places."""

    def __init__(self, folder: Path) -> None:
        self._model = Model(read_card(folder))
        self._weights = {
            name.removeprefix("last."): tensor.astype(np.float32)
            for name, tensor in load_file(folder / ADAPTER).items()
            if name.startswith("last.")
        }
        self._tagged: Recent[str, tuple[Parts, ...]] = Recent(20_000)
        self._read: Recent[tuple[Utterance, object], tuple[Assertion, ...]] = Recent(20_000)

    def read(self, utterances: Sequence[Utterance]) -> list[tuple[Assertion, ...]]:
        # The terms are part of the key, so that a table that was mended is used at once.
        terms = own_terms()
        keys = [(said, terms) for said in utterances]
        found = self._read.of(keys, lambda new: self._resolved([said for said, _ in new]))
        return [found[key] for key in keys]

    def tag(self, sentences: Sequence[str]) -> list[tuple[Parts, ...]]:
        words = [[(token.start, token.end) for token in tokens_of(text)] for text in sentences]
        encoded, window = self._model.tokens.by_word(sentences, words), self._model.card.window
        outputs = self._model.run([[ids[:window]] for ids, _ in encoded], "Reading claims")
        guesses = (
            self._guess(rows[0], np.minimum(firsts, window - 1))
            for (_, firsts), rows in zip(encoded, outputs, strict=True)
        )
        return [
            tuple(_completed(parts, text) for parts in tagging.parts_in(text, its, guess))
            for text, its, guess in zip(sentences, words, guesses, strict=True)
        ]

    def _resolved(self, utterances: Sequence[Utterance]) -> list[tuple[Assertion, ...]]:
        pieces = [list(_pieces(each)) for each in utterances]
        tagged = self._tagged.of([text for its in pieces for _, text in its], self.tag)
        return [
            merged([resolved(_moved(one, at), said) for at, text in its for one in tagged[text]])
            for said, its in zip(utterances, pieces, strict=True)
        ]

    def _guess(self, tokens: tagging.Array, firsts: tagging.Array) -> tagging.Guess:
        words = tokens[firsts]
        odds = words[:, -1] + tagging.sharing(firsts)
        anchors = np.flatnonzero(odds > 0)
        distances = np.arange(len(words)) - anchors[:, None]
        scores = np.empty((0, len(words), sum(tagging.OUTPUTS)))
        if len(anchors):
            mask = np.ones(distances.shape, bool)
            scores = tagging.scores_around(self._weights, words[None, :, :-1], distances, mask)
        return tagging.guess_of(odds, anchors, scores)


@cache
def shipped_reader() -> TaggingReader:
    return TaggingReader(SHIPPED / "reader")


def statements(utterances: Sequence[Utterance]) -> list[Statement]:
    """Read them with the shipped model, in one batch."""
    if not utterances:
        return []
    return list(map(Statement, utterances, shipped_reader().read(utterances), strict=True))


def _pieces(said: Utterance) -> Iterator[tuple[int, str]]:
    """Yield each sentence with its offset."""
    for start, end in spans(said.text[:LONGEST_TEXT], said.language):
        tokens = tokens_of(said.text[start:end])
        for first in range(0, len(tokens), MOST_WORDS):
            some = tokens[first : first + MOST_WORDS]
            yield start + some[0].start, said.text[start + some[0].start : start + some[-1].end]


def _completed(parts: Parts, text: str) -> Parts:
    own = text[parts.start :]
    return replace(parts, period=completed(parts.period, own), since=completed(parts.since, own))


def _moved(parts: Parts, by: int) -> Parts:
    return replace(parts, start=parts.start + by, end=parts.end + by, anchor=parts.anchor + by)
