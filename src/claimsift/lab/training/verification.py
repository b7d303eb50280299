"""Training the verifier."""

import random
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import load_file
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from claimsift.checking.verifier import OUTPUTS
from claimsift.lab.metrics import average_precision
from claimsift.lab.training.loop import Trained, fit, predict
from claimsift.lab.training.network import Network
from claimsift.lab.training.pairs import UNKNOWN, Example
from claimsift.lab.training.recipe import Recipe
from claimsift.lab.training.verification_examples import (
    development_examples,
    verification_examples,
)
from claimsift.runtime.download import base_folder
from claimsift.runtime.tokens import Ids, Tokens

DEVELOPMENT_PAIRS = 250


def train(recipe: Recipe, checkpoint: Path) -> Trained:
    schedule, base = recipe.schedule, base_folder(recipe.base)
    tokens = Tokens(base)

    def encoded(examples: list[Example]) -> list[Ids]:
        return [ids[0] for ids in tokens.joined([each[:2] for each in examples], schedule.window)]

    examples = verification_examples(recipe.data, random.Random(schedule.seed))
    network = Network(base, "verification", len(OUTPUTS), schedule.rank)
    network.load(load_file(recipe.start) if recipe.start else {})
    targets = torch.tensor([each[2:] for each in examples])
    fit(network, encoded(examples), targets, _loss, schedule, checkpoint)
    figures = {}
    for name, whole in development_examples().items():
        part = whole[:: -(-len(whole) // DEVELOPMENT_PAIRS)]
        logits, truth = predict(network, encoded(part)), np.array([each[2:] for each in part])
        figures[name] = {
            f"average precision, {output}": round(
                average_precision((truth[known, at] > 0.5).tolist(), logits[known, at]), 3
            )
            for at, output in enumerate(OUTPUTS)
            for known in [truth[:, at] != UNKNOWN]
            if known.any()
        }
    return Trained(dict(network.learned()), list(OUTPUTS), figures)


def _loss(logits: Tensor, targets: Tensor) -> Tensor:
    known = (targets != UNKNOWN).float()
    each = binary_cross_entropy_with_logits(logits, targets.clamp(min=0), reduction="none")
    return (each * known).sum() / len(logits)
