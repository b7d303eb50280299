"""Named entities, from any token classifier that calls the other tokens "O"."""

from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Any, Self

import torch
from tokenizers import Encoding, Tokenizer
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoModelForTokenClassification

from claimsift import progress
from claimsift.errors import ModelError
from claimsift.lab.devices import mixed_precision
from claimsift.lab.papers.distortion.transformer import Span
from claimsift.lab.papers.folders import read_json, write_json
from claimsift.lab.papers.pretrained import pretrained, save_transformer, saved_transformer

WINDOW = 256
BATCH = 32


class Recogniser:
    def __init__(self, model: Any, tokenizer: Tokenizer) -> None:
        self.model, self.tokenizer = model, tokenizer
        tokenizer.enable_truncation(WINDOW)
        if "O" not in model.config.label2id:
            raise ModelError(
                f'{model.name_or_path} has no label "O", so it does not recognise entities. '
                "Give a model that was trained for that."
            )

    @torch.no_grad()
    def __call__(self, texts: Sequence[str]) -> list[list[Span]]:
        """For each text, the spans of the word pieces that belong to an entity."""
        self.model.eval()
        windows = [
            (number, window)
            for number, encoding in enumerate(self.tokenizer.encode_batch(list(texts)))
            for window in (encoding, *encoding.overflowing)
        ]
        windows.sort(key=lambda numbered: len(numbered[1]))
        found: list[list[Span]] = [[] for _ in texts]
        with mixed_precision(), progress.task("Finding entities", len(windows)) as advance:
            for start in range(0, len(windows), BATCH):
                batch = windows[start : start + BATCH]
                labels = self.logits([window for _, window in batch]).argmax(-1)
                inside = (labels != self.model.config.label2id["O"]).tolist()
                for (number, window), flags in zip(batch, inside, strict=True):
                    pieces = zip(window.offsets, flags, strict=False)
                    found[number] += [(at, to) for (at, to), flag in pieces if flag and at < to]
                advance(len(batch))
        return found

    def logits(self, batch: Sequence[Encoding]) -> Tensor:
        ids = pad_sequence([torch.tensor(each.ids) for each in batch], True, -1)
        ids = ids.to(self.model.device)
        return self.model(input_ids=ids.clamp(min=0), attention_mask=ids >= 0).logits  # type: ignore[no-any-return]

    def __sklearn_clone__(self) -> Self:
        return self

    def save(self, folder: Path) -> None:
        save_transformer(folder, self.model, self.tokenizer)

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(*saved_transformer(AutoModelForTokenClassification, folder))

    @classmethod
    def named(cls, name: str) -> Self:
        return cls(*pretrained(AutoModelForTokenClassification, name))


class Remembered:
    """A recogniser's answers, kept in a file because a grid search asks for them many times."""

    def __init__(self, recogniser: Callable[[], Recogniser], file: Path) -> None:
        self._recogniser, self._file = cache(recogniser), file
        self._known: dict[str, list[Span]] = read_json(file) if file.exists() else {}

    def __call__(self, texts: Sequence[str]) -> list[list[Span]]:
        if new := [text for text in dict.fromkeys(texts) if text not in self._known]:
            self._known.update(zip(new, self._recogniser()(new), strict=True))
            write_json(self._file, self._known)
        return [self._known[text] for text in texts]

    def save(self, folder: Path) -> None:
        self._recogniser().save(folder)
