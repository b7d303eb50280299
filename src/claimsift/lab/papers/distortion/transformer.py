"""Section 4.1: mask every word but the rarest, the linguistic cues and the named entities."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from typing import Literal, Self

from sklearn.base import BaseEstimator, TransformerMixin

from claimsift.lab.papers.distortion import arabic
from claimsift.lab.papers.words import TOKEN, Lexicon

Span = tuple[int, int]
FindEntities = Callable[[Sequence[str]], list[list[Span]]]
CountedIn = Literal["training", "document"]
Counting = Literal["occurrences", "sentences"]
Unseen = Literal["kept", "masked"]

_LETTER, _DIGIT = re.compile(r"[^\W\d_]"), re.compile(r"\d")


class Distortion(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Texts in, distorted texts out, with a space between tokens as in the paper's Table 2.

    The C rarest words are kept, with the cue words and phrases in LC and the spans that NE finds.
    The paper leaves three things open. `counted_in` says whether frequencies come from the texts
    given to `fit`, or from those given to each `transform`, which must then be one document.
    `counting` says whether a frequency is a word's occurrences or the sentences that hold it, and
    `unseen` what becomes of a word that `fit` did not see. With C = 0 no word is kept as rare.
    """

    def __init__(
        self,
        C: int = 1700,
        LC: Collection[str] = (),
        NE: FindEntities | None = None,
        counted_in: CountedIn = "training",
        counting: Counting = "occurrences",
        unseen: Unseen = "kept",
        language: str = "en",
    ) -> None:
        self.C, self.LC, self.NE = C, LC, NE
        self.counted_in, self.counting, self.unseen = counted_in, counting, unseen
        self.language = language

    def fit(self, X: Sequence[str], y: object = None) -> Self:
        return self.with_vocabulary(self._rarest_first(X) if self.counted_in == "training" else [])

    def with_vocabulary(self, rarest_first: list[str]) -> Self:
        self.words_ = rarest_first
        self.cues_ = arabic.Cues(self.LC) if self.language == "ar" else Lexicon(self.LC)
        return self

    def transform(self, X: Sequence[str]) -> list[str]:
        words = self.words_ if self.counted_in == "training" else self._rarest_first(X)
        thematic = {word: rank < self.C for rank, word in enumerate(words)}
        entities = self.NE(X) if self.NE else [[] for _ in X]
        return [self._distort(*sentence, thematic) for sentence in zip(X, entities, strict=True)]

    def _rarest_first(self, texts: Sequence[str]) -> list[str]:
        frequencies: Counter[str] = Counter()
        for text in texts:
            words = [token.lower() for token in self._tokens(text)[0] if token[0].isalnum()]
            frequencies.update(words if self.counting == "occurrences" else set(words))
        return sorted(frequencies, key=lambda word: (frequencies[word], word))

    def _distort(self, text: str, entities: list[Span], thematic: dict[str, bool]) -> str:
        tokens, spans = self._tokens(text)
        words = [token.lower() for token in tokens]
        kept = {place for match in self.cues_.matches(words) for place in match}
        if_unseen = self.unseen == "kept" and self.C > 0
        for place, (word, span) in enumerate(zip(words, spans, strict=True)):
            if thematic.get(word, if_unseen) or overlaps(span, entities):
                kept.add(place)
        return " ".join(
            token if place in kept else _DIGIT.sub("#", _LETTER.sub("*", token))
            for place, token in enumerate(tokens)
        )

    def _tokens(self, text: str) -> tuple[list[str], list[Span]]:
        spell = arabic.normalise if self.language == "ar" else str
        found = {
            match.span(): token for match in TOKEN.finditer(text) if (token := spell(match[0]))
        }
        return list(found.values()), list(found)


def overlaps(span: Span, others: Sequence[Span]) -> bool:
    return any(span[0] < end and start < span[1] for start, end in others)
