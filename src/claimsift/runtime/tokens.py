"""Text to token ids, cut into windows where it is longer than a model reads at once."""

from collections.abc import Sequence
from pathlib import Path

from tokenizers import Tokenizer

Ids = list[int]


class Tokens:
    def __init__(self, folder: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        self._first, self._separator = self._tokenizer.encode("").ids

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

    def _ids(self, texts: Sequence[str]) -> list[Ids]:
        encodings = self._tokenizer.encode_batch_fast(list(texts), add_special_tokens=False)
        return [encoding.ids for encoding in encodings]


def windows(ids: Ids, size: int) -> list[Ids]:
    """Full windows that overlap by a quarter or more, so that no short phrase is cut in all."""
    last = max(len(ids) - size, 0)
    return [ids[start : start + size] for start in (*range(0, last, size - size // 4), last)]
