"""Training the stance model."""

import json
import random
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch.nn.functional import cross_entropy

from claimsift.lab.datasets.stance import Pair, ans, climate_fever, mismatched, perspectrum
from claimsift.lab.metrics import stance_figures
from claimsift.lab.training.loop import Trained, fit, predict
from claimsift.lab.training.network import Network
from claimsift.lab.training.recipe import Recipe
from claimsift.lab.training.stance_examples import other_stories, stance_examples
from claimsift.runtime.download import base_folder
from claimsift.runtime.tokens import Ids, Tokens
from claimsift.stances import STANCES

_STANCE_OF = {"entailment": "supports", "contradiction": "opposes", "neutral": "neutral"}
DEVELOPMENT_PAIRS = 800


def train(recipe: Recipe, checkpoint: Path) -> Trained:
    schedule, base = recipe.schedule, base_folder(recipe.base)
    labels = json.loads((base / "config.json").read_bytes())["id2label"]
    outputs = [_STANCE_OF[labels[str(column)].lower()] for column in range(len(labels))]
    tokens = Tokens(base)

    def encoded(pairs: list[Pair]) -> tuple[list[Ids], torch.Tensor]:
        windows = tokens.paired([pair[:2] for pair in pairs], schedule.window)
        stances = [outputs.index(pair.stance) for pair in pairs]
        return [pair[0] for pair in windows], torch.tensor(stances)

    examples = stance_examples(recipe.data, schedule.seed)
    network = Network(base, "stance", len(outputs), schedule.rank)
    fit(network, *encoded(examples), cross_entropy, schedule, checkpoint)
    for name, parameter in network.learned().items():
        if name.endswith(".B"):
            parameter.data *= recipe.data.get("share_of_update_kept", 1)

    development = _development(recipe)
    logits = {name: predict(network, encoded(pairs)[0]) for name, pairs in development.items()}
    # One temperature makes the probabilities honest and changes no label.
    pooled = torch.tensor(np.concatenate(list(logits.values())))
    _, truth = encoded([pair for pairs in development.values() for pair in pairs])
    temperatures = (twentieths / 20 for twentieths in range(10, 60))
    temperature = min(temperatures, key=lambda t: cross_entropy(pooled / t, truth).item())
    logits = {name: rows / temperature for name, rows in logits.items()}
    shift = _neutral_shift(logits, outputs.index("neutral"))
    tensors: dict[str, torch.Tensor] = {
        **network.learned(),
        "head.weight": network.head.weight / temperature,
        "head.bias": network.head.bias / temperature + torch.tensor(shift, device=network.device),
    }
    columns = [outputs.index(stance) for stance in STANCES]
    figures = {
        name: stance_figures([pair.stance for pair in pairs], (logits[name] + shift)[:, columns])
        for name, pairs in development.items()
    }
    return Trained(tensors, outputs, figures)


def _neutral_shift(logits: dict[str, NDArray[np.float32]], neutral: int) -> NDArray[np.float32]:
    """Make it as rare to call a real argument neutral as to give an unrelated one a side."""
    if "ans" in logits:
        kinds = ("ans", "ans-other-stories")
    else:
        kinds = ("perspectrum", "perspectrum-mismatched")

    def worse_error(shift: NDArray[np.float32]) -> float:
        real, unrelated = ((logits[name] + shift).argmax(1) for name in kinds)
        return float(max(np.mean(real == neutral), np.mean(unrelated != neutral)))

    only_neutral = np.eye(len(STANCES), dtype=np.float32)[neutral]
    shifts: list[NDArray[np.float32]] = [only_neutral * tenths / 10 for tenths in range(-20, 21)]
    return min(shifts, key=worse_error)


def _development(recipe: Recipe) -> dict[str, list[Pair]]:
    rng, arguments = random.Random(recipe.schedule.seed), perspectrum("dev")
    parts = {}
    if "ans" in recipe.data:
        titles = ans("dev")
        parts = {"ans": titles, "ans-other-stories": other_stories(titles)}
    parts |= {
        "perspectrum": arguments,
        "perspectrum-mismatched": mismatched(arguments),
        "climate-fever": climate_fever("dev"),
    }
    return {
        name: rng.sample(pairs, min(len(pairs), DEVELOPMENT_PAIRS)) for name, pairs in parts.items()
    }
