"""What the neural stance systems have in common."""

from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Any, ClassVar

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from claimsift import progress
from claimsift.lab.datasets.stance import Pair
from claimsift.stances import STANCES

K = 2
"""The labels are the first two of STANCES: the paper has no neutral class."""


class StanceNetwork(nn.Module):
    """`forward` takes a list of (claim, perspective) and gives K logits for each."""

    system: ClassVar[str]

    def save(self, folder: Path) -> None:
        raise NotImplementedError

    def arithmetic(self) -> AbstractContextManager[Any]:
        return nullcontext()

    def loss(self, batch: Sequence[Pair]) -> Tensor:
        with self.arithmetic():
            logits = self(texts(batch))
        return functional.cross_entropy(logits.float(), labels(batch).to(logits.device))

    @torch.no_grad()
    def probabilities(self, pairs: Sequence[tuple[str, str]]) -> NDArray[np.floating]:
        self.eval()
        result = np.zeros((len(pairs), len(STANCES)))
        order = np.argsort(
            [len(claim + perspective) for claim, perspective in pairs], kind="stable"
        )
        # One context for all batches, because autocast keeps its copy of the weights until it ends.
        with self.arithmetic(), progress.task("Classifying", len(pairs)) as advance:
            for start in range(0, len(pairs), 48):
                batch = order[start : start + 48].tolist()
                logits = self([pairs[index] for index in batch])
                result[batch, :K] = logits.cpu().double().softmax(-1).numpy()
                advance(len(batch))
        return result


def texts(pairs: Sequence[Pair]) -> list[tuple[str, str]]:
    return [(pair.claim, pair.perspective) for pair in pairs]


def labels(pairs: Sequence[Pair]) -> Tensor:
    return torch.tensor([STANCES.index(pair.stance) for pair in pairs])
