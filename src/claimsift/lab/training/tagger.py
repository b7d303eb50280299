"""The reader's network."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from claimsift import progress
from claimsift.claims import tagging
from claimsift.claims.tagging import OUTPUTS, WIDTH, Guess, Offsets
from claimsift.lab.training.batches import by_length
from claimsift.lab.training.loop import fit
from claimsift.lab.training.network import Network, padded
from claimsift.lab.training.recipe import Schedule
from claimsift.runtime.tokens import Ids, Tokens


class Text(NamedTuple):
    text: str
    words: Sequence[Offsets]


class Tagger(Network):
    """Its head gives each token WIDTH values for the last layers, and the log-odds of an anchor."""

    def __init__(self, base: Path, schedule: Schedule) -> None:
        super().__init__(base, "reading", 1, schedule.rank)
        self.tokens, self.schedule = Tokens(base), schedule
        self.head = nn.Linear(self.body.config.hidden_size, WIDTH + 1)
        shapes = {"anchor": (WIDTH, WIDTH), "out": (WIDTH, sum(OUTPUTS))}
        for layer in range(tagging.LAYERS):
            shapes |= {f"{name}{layer}": (WIDTH, WIDTH) for name in "qkvo"}
            shapes |= {f"up{layer}": (WIDTH, 4 * WIDTH), f"down{layer}": (4 * WIDTH, WIDTH)}
        self.last = nn.ParameterDict({"distance": torch.randn(2 * tagging.FARTHEST + 1, WIDTH) / 2})
        for name, shape in shapes.items():
            self.last[f"{name}_weight"] = torch.randn(shape) / (3 * shape[0]) ** 0.5
            self.last[f"{name}_bias"] = torch.zeros(shape[1])
        self.to(self.device)

    def pooled(self, batch: Sequence[Ids]) -> Tensor:
        """Return every token's state."""
        return self.states(*(part.to(self.device) for part in padded(batch)))

    def learn(self, texts: Sequence[Text], targets: Sequence[Guess], checkpoint: Path) -> None:
        inputs, firsts = self._encoded(texts)
        loss = partial(self._loss, firsts, targets)
        fit(self, inputs, torch.arange(len(inputs)), loss, self.schedule, checkpoint)

    @torch.inference_mode()
    def guess(self, texts: Sequence[Text]) -> list[Guess]:
        inputs, firsts = self._encoded(texts)
        guesses: dict[int, Guess] = {}
        with progress.task("Reading", len(texts)) as advance:
            for batch in by_length(list(map(len, inputs)), 256, np.random.default_rng(0)):
                words, mask = self._words(self([inputs[i] for i in batch]), batch, firsts)
                for own, index in zip(words, batch, strict=True):
                    shared = torch.from_numpy(tagging.sharing(firsts[index]))
                    own[: len(shared), -1] += shared.to(self.device)
                rows, anchors = ((words[..., -1] > 0) & mask).nonzero().T
                found = words[..., -1], rows, anchors, self._scores(words, mask, rows, anchors)
                odds, owners, positions, scores = (each.cpu().numpy() for each in found)
                for row, index in enumerate(batch):
                    mine, count = owners == row, len(firsts[index])
                    its = odds[row, :count], positions[mine], scores[mine, :count]
                    guesses[index] = tagging.guess_of(*its)
                advance(len(batch))
        return [guesses[index] for index in range(len(texts))]

    def _encoded(self, texts: Sequence[Text]) -> tuple[list[Ids], list[list[int]]]:
        found = self.tokens.by_word([each.text for each in texts], [each.words for each in texts])
        window = self.schedule.window
        firsts = [[min(first, window - 1) for first in its] for _, its in found]
        return [ids[:window] for ids, _ in found], firsts

    def _words(
        self, outputs: Tensor, batch: Sequence[int], firsts: Sequence[Ids]
    ) -> tuple[Tensor, Tensor]:
        positions, mask = (part.to(self.device) for part in padded([firsts[i] for i in batch]))
        return outputs.take_along_dim(positions[..., None], 1), mask.bool()

    def _scores(self, words: Tensor, mask: Tensor, rows: Tensor, anchors: Tensor) -> Tensor:
        if not len(rows):
            return words.new_zeros(0, words.shape[1], sum(OUTPUTS))
        distances = torch.arange(words.shape[1], device=self.device) - anchors[:, None]
        weights = dict(self.last.items())
        scores: Tensor = tagging.scores_around(weights, words[rows, :, :-1], distances, mask[rows])
        return scores

    def _loss(
        self, firsts: Sequence[Ids], targets: Sequence[Guess], outputs: Tensor, indexes: Tensor
    ) -> Tensor:
        batch = indexes.tolist()
        words, mask = self._words(outputs, batch, firsts)
        wanted = _stacked([targets[index] for index in batch], words.shape[1])
        is_anchor, rows, anchors, roles, classes = (
            torch.from_numpy(each).to(self.device) for each in wanted
        )
        entropy = partial(cross_entropy, reduction="sum")
        binary = partial(binary_cross_entropy_with_logits, reduction="sum")
        of_roles, *of_classes, of_flags = self._scores(words, mask, rows, anchors).split(
            OUTPUTS, -1
        )
        own = torch.arange(len(anchors)), anchors
        *chances, flags = classes.split(OUTPUTS[1:], -1)
        total = 2 * binary(words[..., -1], is_anchor, mask.float()) + binary(of_flags[own], flags)
        total += entropy(of_roles.flatten(0, 1), roles.flatten(0, 1))
        for scores, chance in zip(of_classes, chances, strict=True):
            total += 2 * entropy(scores[own], chance)
        return total / len(batch)


def _stacked(targets: Sequence[Guess], length: int) -> tuple[np.ndarray, ...]:
    """Return a batch's targets, with zeros for the words that a sentence lacks."""
    rows = np.repeat(np.arange(len(targets)), [len(each.anchors) for each in targets])
    is_anchor = np.zeros((len(targets), length), np.float32)
    roles = np.zeros((len(rows), length, OUTPUTS[0]), np.float32)
    for row, each in enumerate(targets):
        is_anchor[row, : len(each.is_anchor)] = each.is_anchor
        roles[rows == row, : len(each.is_anchor)] = each.roles
    anchors, classes = (np.concatenate([each[at] for each in targets]) for at in (1, 3))
    return is_anchor, rows, anchors, roles, classes
