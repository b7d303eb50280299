"""Carrying on from a trained model with a desk's own labels."""

import logging
import warnings
from collections import Counter
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import load_file
from sklearn.model_selection import StratifiedGroupKFold
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from claimsift.errors import ModelError
from claimsift.lab import metrics
from claimsift.lab.training.labels import WORTH_CHECKING, Labelled
from claimsift.lab.training.loop import Loss, fit
from claimsift.lab.training.network import Network
from claimsift.lab.training.recipe import Schedule
from claimsift.lab.training.saving import CHECKPOINT, finish, prepare, save_adapter
from claimsift.languages.detection import language_of
from claimsift.ranking.adapter import AdapterRanker
from claimsift.records.documents import Sentence
from claimsift.runtime.cards import ADAPTER, Card, card_fields, read_card, shipped_for
from claimsift.runtime.download import base_folder
from claimsift.runtime.model import Model
from claimsift.runtime.tokens import Ids
from claimsift.stances import STANCES
from claimsift.stances.adapter import AdapterClassifier

SCHEDULE = Schedule(seed=1, rank=16, window=128, epochs=3, batch_size=16, learning_rate=2e-4)
"""The rank is for a model that has no adapter yet."""
FOLDS = 5
"""One of them is held out."""
FEW_HELD_OUT = 50
SHARE_FOR_MULTILINGUAL = 0.1

Figures = dict[str, dict[str, float]]
log = logging.getLogger(__name__)


def train_on(task: str, rows: list[Labelled], folder: Path, start: Path | None = None) -> Figures:
    """Save the model in `folder`, and return the figures on held-out rows before and after."""
    start = start or _shipped_start(task, rows)
    fields = card_fields(start)
    if fields["system"] != "adapter":
        raise ModelError(f"{start} is one of the papers' systems. Start from an adapter.")
    card = read_card(start)
    prepare(folder)
    taught, held_out = divided(rows)
    model = Model(card)
    before = _figures(model, held_out)

    tensors = load_file(card.adapter) if card.adapter else {}
    rank = next((len(t) for name, t in tensors.items() if name.endswith(".A")), SCHEDULE.rank)
    schedule = replace(SCHEDULE, rank=rank, window=min(SCHEDULE.window, card.window))
    torch.manual_seed(schedule.seed)
    network = Network(base_folder(card.base), task, len(card.outputs), rank, card.layers)
    network.load(tensors)
    inputs = _encoded(model, taught, schedule.window)
    fit(network, inputs, *_targets_and_loss(card, taught), schedule, folder / CHECKPOINT)
    save_adapter(folder, dict(network.learned()))
    del network, model

    after = _figures(Model(replace(card, folder=folder, adapter=folder / ADAPTER)), held_out)
    figures = {"before": before, "after": after}
    # The figures of the first model do not describe this one.
    kept = {name: value for name, value in fields.items() if name not in ("figures", "format")}
    finish(
        folder,
        {
            **kept,
            "adapter": True,
            "data": [*fields.get("data", ()), f"{len(taught):,} rows of the user's own labels"],
            "command": f"claimsift train {task} FILE -o DIR --model {start.name}",
            "schedule": vars(schedule),
            "development": figures,
        },
    )
    _warn_of(before, after)
    return figures


def divided(rows: list[Labelled]) -> tuple[list[Labelled], list[Labelled]]:
    """Rows to learn from and rows to test on. Given enough claims, none is in both."""
    labels, claims = [row.label for row in rows], [row.texts[0] for row in rows]
    commonest = {label for label, _ in Counter(labels).most_common(2)}
    folds = StratifiedGroupKFold(FOLDS, shuffle=True, random_state=SCHEDULE.seed)
    for groups in [claims] * (len(set(claims)) >= 2 * FOLDS) + [list(range(len(rows)))]:
        with warnings.catch_warnings(action="ignore"):  # A third label may be rare.
            splits = list(folds.split(rows, labels, np.unique(groups, return_inverse=True)[1]))
        for split in splits:
            taught, held_out = ([rows[place] for place in part] for part in split)
            if all(commonest <= {row.label for row in part} for part in (taught, held_out)):
                return taught, held_out
    raise AssertionError("read_labels gives two labels with a row for each fold")


def _shipped_start(task: str, rows: list[Labelled]) -> Path:
    others = sum({*map(language_of, row.texts)} != {"en"} for row in rows)
    multilingual = others / len(rows) >= SHARE_FOR_MULTILINGUAL
    return shipped_for(task, frozenset({"en", "ar"} if multilingual else {"en"}))


def _encoded(model: Model, rows: list[Labelled], window: int) -> list[Ids]:
    if model.card.task == "stance":
        windows = model.tokens.paired([(row.texts[0], row.texts[1]) for row in rows], window)
    else:
        windows = model.tokens.single([row.texts[0] for row in rows], window)
    return [text[0] for text in windows]


def _targets_and_loss(card: Card, rows: list[Labelled]) -> tuple[Tensor, Loss]:
    if card.task == "worthiness":
        targets = [[float(row.label == WORTH_CHECKING)] for row in rows]
        return torch.tensor(targets), binary_cross_entropy_with_logits
    # A table with no neutral row does not say that nothing is neutral, so that output is spared.
    given = sorted({row.label for row in rows})
    columns = [card.outputs.index(label) for label in given]
    return (
        torch.tensor([given.index(row.label) for row in rows]),
        lambda logits, targets: cross_entropy(logits[:, columns], targets),
    )


def _figures(model: Model, rows: list[Labelled]) -> dict[str, float]:
    """The measure that decides comes first."""
    truth = [row.label for row in rows]
    if model.card.task == "stance":
        pairs = [(row.texts[0], row.texts[1]) for row in rows]
        called = np.take(STANCES, AdapterClassifier(model).probabilities(pairs).argmax(1))
        figures = {
            "macro-F1": metrics.macro_f1(truth, called, sorted(set(truth))),
            "accuracy": float(np.mean(called == truth)),
        }
    else:
        worthy = [label == WORTH_CHECKING for label in truth]
        scores = AdapterRanker(model).score([Sentence(index=0, text=row.texts[0]) for row in rows])
        figures = {
            "average precision": metrics.average_precision(worthy, scores),
            "F1 at 0.5": metrics.class_scores(worthy, scores >= 0.5, True).f1,
        }
    return {name: round(value, 3) for name, value in figures.items()} | {"rows": len(rows)}


def _warn_of(before: dict[str, float], after: dict[str, float]) -> None:
    measure = next(iter(before))
    if after[measure] < before[measure]:
        log.warning(
            "The new model is worse on the held-out rows: its %s is %s, against %s before. "
            "Keep to the earlier model, or add rows and check the labels.",
            *(measure, after[measure], before[measure]),
        )
    if after["rows"] < FEW_HELD_OUT:
        log.warning("With %s rows held out, these figures are rough.", after["rows"])
