"""Training the ranker."""

from functools import partial
from pathlib import Path
from statistics import fmean

import numpy as np
import torch
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from claimsift.lab.datasets.worthiness import Event
from claimsift.lab.metrics import (
    READ_BY_AN_EDITOR,
    class_scores,
    mean_average_precision,
    share_in_top,
)
from claimsift.lab.training.loop import Trained, fit, predict
from claimsift.lab.training.network import Network
from claimsift.lab.training.recipe import Recipe
from claimsift.lab.training.teaching import taught
from claimsift.lab.training.worthiness_examples import HEADS, worthiness_examples
from claimsift.runtime.download import base_folder
from claimsift.runtime.tokens import Tokens

NO_LABEL = -1
WEIGHT_OF_A_CLAIM = 3
"""When placing 0.5: missing a claim costs more than reading a sentence too many."""


def train(recipe: Recipe, checkpoint: Path) -> Trained:
    schedule, base = recipe.schedule, base_folder(recipe.base)
    tokens = Tokens(base)
    examples, debates, factual = worthiness_examples(recipe.data, schedule.seed)
    if recipe.teacher:
        examples = taught(examples, recipe.teacher)
    inputs = [text[0] for text in tokens.single([e.text for e in examples], schedule.window)]
    targets = [[float(e.labels.get(head, NO_LABEL)) for head in HEADS] for e in examples]
    network = Network(base, "worthiness", len(HEADS), schedule.rank, recipe.card.get("layers", ()))
    fit(network, inputs, torch.tensor(targets), _loss, schedule, checkpoint)

    def logits_of(event: Event) -> NDArray[np.float32]:
        windows = tokens.single([s.text for s in event.sentences], recipe.card["window"])
        return predict(network, [text[0] for text in windows])

    shares = [recipe.data.get(f"share_of_{head}_head", 0) for head in HEADS[1:]]
    mix = np.array([1 - sum(shares), *shares])
    truth = np.concatenate([event.labels for event in factual])
    mixed = np.concatenate(list(map(logits_of, factual))) @ mix[:, None]
    scale = LogisticRegression(class_weight={0: 1, 1: WEIGHT_OF_A_CLAIM}).fit(mixed, truth)
    # The heads, their mix and the scale are all linear, so they fold into one output.
    folding = torch.tensor(scale.coef_ * mix, dtype=torch.float32, device=network.device)
    tensors: dict[str, Tensor] = {
        **network.learned(),
        "head.weight": folding @ network.head.weight,
        "head.bias": folding @ network.head.bias + float(scale.intercept_[0]),
    }
    called = scale.predict(mixed)
    figures = {"claimbuster": {"F1 at 0.5": round(class_scores(truth, called, 1).f1, 3)}}
    if debates:
        scores = [logits_of(debate) @ mix for debate in debates]
        labels = [debate.labels for debate in debates]
        in_top = map(partial(share_in_top, READ_BY_AN_EDITOR), labels, scores, strict=True)
        figures["debates"] = {
            "MAP": round(mean_average_precision(labels, scores), 3),
            f"picks in the top {READ_BY_AN_EDITOR}": round(fmean(in_top), 3),
        }
    return Trained(tensors, ["worthiness"], figures)


def _loss(logits: Tensor, targets: Tensor) -> Tensor:
    labelled = targets != NO_LABEL
    return binary_cross_entropy_with_logits(logits[labelled], targets[labelled])
