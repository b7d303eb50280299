"""Text to token ids, cut into windows where it is longer than a model reads at once."""

import threading
from bisect import bisect
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from tokenizers import Encoding, Tokenizer

from claimsift.runtime.vocabulary import FULL, LIGHT, LIGHT_IDS

Ids = list[int]


class Tokens:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        light = (folder / LIGHT).exists()
        self._tokenizer = _loaded(folder / (LIGHT if light else FULL))
        self._full_ids = np.load(folder / LIGHT_IDS) if light else None
        self._first, self._separator = self._tokenizer.encode("").ids
        self._between = self._tokenizer.encode("", "").ids[1:-1]
        self._lock = threading.Lock()

    def single(self, texts: Sequence[str], window: int) -> list[list[Ids]]:
        """For each text, the windows that cover it."""
        return [
            [[self._first, *part, self._separator] for part in windows(ids, window - 2)]
            for ids in self._ids(texts)
        ]

    def paired(self, pairs: Sequence[tuple[str, str]], window: int) -> list[list[Ids]]:
        """For each (claim, perspective), windows over the perspective, each with the claim.

        The perspective comes first because the bases were trained on premise, then hypothesis.
        A claim may fill half the window; the rest of it is not read.
        """
        claims = [ids[: window // 2] for ids in self._ids([claim for claim, _ in pairs])]
        perspectives = self._ids([perspective for _, perspective in pairs])
        return [
            [
                [self._first, *part, self._separator, *claim, self._separator]
                for part in windows(perspective, window - len(claim) - 3)
            ]
            for claim, perspective in zip(claims, perspectives, strict=True)
        ]

    def joined(self, pairs: Sequence[tuple[str, str]], window: int) -> list[list[Ids]]:
        """For each (claim, candidate), one window with both, as a model for search expects them."""
        claims = [ids[: window // 2] for ids in self._ids([claim for claim, _ in pairs])]
        candidates = self._ids([candidate for _, candidate in pairs])
        return [
            [[*[self._first, *claim, *self._between, *candidate][: window - 1], self._separator]]
            for claim, candidate in zip(claims, candidates, strict=True)
        ]

    def by_word(
        self, texts: Sequence[str], words: Sequence[Sequence[tuple[int, int]]]
    ) -> list[tuple[Ids, list[int]]]:
        """For each text, all its ids and the position of each word's first token among them."""
        found = []
        for its, (ids, encoding) in zip(words, self._encoded(texts, True), strict=True):
            # A token that is only the mark of a space has the offsets of the next letter.
            ends = [
                end if token != "▁" else start
                for token, (start, end) in zip(encoding.tokens, encoding.offsets, strict=True)
            ]
            firsts = [1 + bisect(ends, start) for start, _ in its]
            found.append(([self._first, *ids, self._separator], firsts))
        return found

    def _ids(self, texts: Sequence[str]) -> list[Ids]:
        return [ids for ids, _ in self._encoded(texts, False)]

    def _encoded(self, texts: Sequence[str], offsets: bool) -> list[tuple[Ids, Encoding]]:
        with self._lock:
            tokenizer, full_ids = self._tokenizer, self._full_ids
        encode = tokenizer.encode_batch if offsets else tokenizer.encode_batch_fast
        encodings = encode(list(texts), add_special_tokens=False)
        if full_ids is None:
            return [(encoding.ids, encoding) for encoding in encodings]
        found = [(full_ids[encoding.ids].tolist(), encoding) for encoding in encodings]
        if not any(-1 in ids for ids, _ in found):
            return found
        with self._lock:
            if self._full_ids is not None:
                self._tokenizer, self._full_ids = _loaded(self._folder / FULL), None
        return self._encoded(texts, offsets)


def _loaded(path: Path) -> Tokenizer:
    tokenizer: Tokenizer = Tokenizer.from_file(str(path))
    tokenizer.no_padding()
    tokenizer.no_truncation()
    return tokenizer


def windows(ids: Ids, size: int) -> list[Ids]:
    """Full windows that overlap by a quarter or more, so that no short phrase is cut in all."""
    last = max(len(ids) - size, 0)
    return [ids[start : start + size] for start in (*range(0, last, size - size // 4), last)]
