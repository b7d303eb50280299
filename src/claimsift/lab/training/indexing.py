"""Training the indexer: a few layers that give a fact-check the vectors of both embedders."""

import random
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cosine_similarity

from claimsift import progress
from claimsift.lab.training.indexing_examples import Checked, development_checks, indexing_checks
from claimsift.lab.training.loop import Trained, fit, predict
from claimsift.lab.training.network import Network
from claimsift.lab.training.recipe import Recipe
from claimsift.runtime.download import base_folder
from claimsift.runtime.embedder import english_embedder, shared_embedder
from claimsift.runtime.tokens import Ids, Tokens

OUTPUTS = ("shared", "english")
HEAD_FITTED_ON, RIDGE = 8000, 1e-3


def train(recipe: Recipe, checkpoint: Path) -> Trained:
    schedule, base = recipe.schedule, base_folder(recipe.base)
    tokens = Tokens(base)

    def encoded(checks: Sequence[Checked]) -> list[Ids]:
        return [ids[0] for ids in tokens.single([each.whole for each in checks], schedule.window)]

    checks = indexing_checks(recipe.data, random.Random(schedule.seed))
    inputs, taught = encoded(checks), _taught(checks)
    network = Network(base, "indexing", taught[0].numel(), schedule.rank, recipe.card["layers"])
    _fit_head(network, inputs[:HEAD_FITTED_ON], taught[:HEAD_FITTED_ON])

    def loss(outputs: Tensor, places: Tensor) -> Tensor:
        return 1 - _cosines(outputs, taught[places.cpu()].to(outputs.device)).mean()

    fit(network, inputs, torch.arange(len(inputs)), loss, schedule, checkpoint)
    figures = {}
    for name, part in development_checks().items():
        cosines = _cosines(torch.from_numpy(predict(network, encoded(part))), _taught(part))
        figures[name] = {
            f"cosine with the {output} embedder": round(mean, 3)
            for output, mean in zip(OUTPUTS, cosines.mean(0).tolist(), strict=True)
        }
    return Trained(dict(network.learned()), list(OUTPUTS), figures)


def _taught(checks: Sequence[Checked]) -> Tensor:
    """[check, embedder, width]"""
    shared = shared_embedder().embed([each.claim for each in checks])
    english = english_embedder().embed([each.whole for each in checks])
    return torch.from_numpy(np.stack([shared, english], axis=1))


def _cosines(outputs: Tensor, taught: Tensor) -> Tensor:
    return cosine_similarity(outputs.reshape(taught.shape), taught, dim=-1)


@torch.no_grad()
def _fit_head(network: Network, inputs: Sequence[Ids], taught: Tensor) -> None:
    """By ridge regression, which saves the steps that a random head would need to get there."""
    order = sorted(range(len(inputs)), key=lambda place: len(inputs[place]))
    batches = [order[start : start + 64] for start in range(0, len(order), 64)]
    with progress.task("Fitting the head"):
        pooled = torch.cat([network.pooled([inputs[at] for at in batch]) for batch in batches])
    targets = taught[order].flatten(1).to(pooled.device)
    centred = pooled - pooled.mean(0)
    spread = centred.T @ centred
    spread.diagonal().add_(RIDGE * spread.diagonal().mean() * len(spread) ** 0.5)
    # Only directions count. At this length one learning rate suits the head and the layers.
    scale = taught.shape[-1] ** 0.5
    weight = scale * torch.linalg.solve(spread, centred.T @ targets).T
    network.head.weight.copy_(weight)
    network.head.bias.copy_(scale * targets.mean(0) - weight @ pooled.mean(0))
