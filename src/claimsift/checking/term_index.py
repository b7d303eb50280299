"""A document's sentences by their words, worked out once for all its claims."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from claimsift.languages.terms import folded_words, terms
from claimsift.library.collection import Collection
from claimsift.library.passages import pieces
from claimsift.records.documents import Document, Sentence

_MINUS = re.compile(r"(?<!\w)[-−](?=\d)")


class TermIndex:
    def __init__(self, document: Document) -> None:
        self.document = document
        self._copies: dict[str, bool] = {}

    def has(self, sentence: str) -> bool:
        return bare(sentence) in self._sentences

    def is_copied_by(self, library: Collection, source: int, digest: str) -> bool:
        """Whether most sentences of each are in the other, whatever the two files are called."""
        if digest not in self._copies:
            theirs, ours = _bare_pieces(library.sentences(source)), self._sentences
            self._copies[digest] = 2 * len(theirs & ours) > max(len(theirs), len(ours))
        return self._copies[digest]

    def sharing(self, words: Iterable[str], least: float, count: int) -> list[list[Sentence]]:
        """The `count` wordings with the largest share of these terms, each wherever it is said."""
        wordings, positions, sizes = self._index
        asked = set(words)
        found = np.concatenate([np.empty(0, int), *(positions[w] for w in asked if w in positions)])
        numbers, shared = np.unique(found, return_counts=True)
        shares = shared / np.maximum(sizes[numbers], len(asked))
        best = np.argsort(-shares, kind="stable")[:count]
        return [wordings[numbers[position]] for position in best if shares[position] >= least]

    @cached_property
    def _sentences(self) -> set[str]:
        return _bare_pieces(self.document.sentences)

    @cached_property
    def _index(self) -> tuple[list[list[Sentence]], dict[str, NDArray[np.int_]], NDArray[np.int_]]:
        """The sentences of each wording, the wordings with each term, and their counts of terms."""
        said, positions, sizes = defaultdict(list), defaultdict(list), []
        for sentence in self.document.sentences:
            said[sentence.text, sentence.language].append(sentence)
        for number, (text, _) in enumerate(said):
            sizes.append(len(words := set(terms(text))))
            for word in words:
                positions[word].append(number)
        arrays = {word: np.array(numbers) for word, numbers in positions.items()}
        return list(said.values()), arrays, np.array(sizes, int)


def bare(text: str) -> str:
    """Without what differs between two readings of it: case, spacing and punctuation."""
    return "".join(folded_words(_MINUS.sub("minus ", text)))


def _bare_pieces(sentences: Iterable[Sentence]) -> set[str]:
    return {bare(piece) for text in {s.text for s in sentences} for piece in pieces(text)}
