"""Training the stance model."""

import json
import random
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from safetensors.torch import load_file
from torch import Tensor
from torch.nn.functional import cross_entropy

from claimsift.lab.datasets.stance import (
    Pair,
    ans,
    climate_fever,
    mismatched,
    negated,
    paraphrase_clusters,
    perspectrum,
)
from claimsift.lab.metrics import stance_figures
from claimsift.lab.training.consistency import Agreement, ClaimCosine, twinned
from claimsift.lab.training.evidence_examples import UNOPPOSED, averitec_pairs, written_pairs
from claimsift.lab.training.loop import Penalty, Trained, fit, predict
from claimsift.lab.training.network import Network
from claimsift.lab.training.recipe import Recipe
from claimsift.lab.training.stance_examples import other_stories, stance_examples
from claimsift.lab.training.swaps import UNLABELLED
from claimsift.runtime.download import base_folder
from claimsift.runtime.tokens import Ids, Tokens
from claimsift.stances import STANCES

_STANCE_OF = {"entailment": "supports", "contradiction": "opposes", "neutral": "neutral"}
DEVELOPMENT_PAIRS = 800
LEFT_OUT = -1.0
"""As a target: this output may take any value."""


def train(recipe: Recipe, checkpoint: Path) -> Trained:
    schedule, base = recipe.schedule, base_folder(recipe.base)
    labels = json.loads((base / "config.json").read_bytes())["id2label"]
    outputs = [_STANCE_OF[labels[str(column)].lower()] for column in range(len(labels))]
    tokens = Tokens(base)

    def encoded(pairs: list[Pair]) -> list[Ids]:
        return [pair[0] for pair in tokens.paired([pair[:2] for pair in pairs], schedule.window)]

    examples = stance_examples(recipe.data, schedule.seed)
    network = Network(base, "stance", len(outputs), schedule.rank)
    network.load(load_file(recipe.start) if recipe.start else {})
    together: list[tuple[int, int]] = []
    penalties: list[Penalty] = []
    if "twins" in recipe.data:
        wanted = recipe.data["twins"]
        examples, twins = twinned(examples, paraphrase_clusters(), wanted["negated"], schedule.seed)
        together = [each[:2] for each in twins]
        penalties.append(Agreement(twins, outputs, wanted["agreement"]))
    if "claim_cosine" in recipe.data:
        claims = list({pair.claim for pair in examples})
        ids = [claim[0] for claim in tokens.single(claims, schedule.window)]
        claim_ids = dict(zip(claims, ids, strict=True))
        penalties.append(ClaimCosine(network, examples, claim_ids, recipe.data["claim_cosine"]))
    inputs = encoded(examples)
    targets = _targets(network, examples, inputs, outputs)
    with network.keeping(recipe.data.get("layers_kept", 0)):
        fit(
            network,
            inputs,
            targets,
            _loss,
            schedule,
            checkpoint,
            together=together,
            penalties=penalties,
        )
    for name, parameter in network.learned().items():
        if name.endswith(".B"):
            parameter.data *= recipe.data.get("share_of_update_kept", 1)

    development = _development(recipe)
    logits = {name: predict(network, encoded(pairs)) for name, pairs in development.items()}
    # One temperature makes the probabilities honest and changes no label.
    pooled = torch.tensor(np.concatenate(list(logits.values())))
    truth = torch.tensor([outputs.index(p.stance) for part in development.values() for p in part])
    temperatures = (twentieths / 20 for twentieths in range(10, 60))
    temperature = min(temperatures, key=lambda t: cross_entropy(pooled / t, truth).item())
    logits = {name: rows / temperature for name, rows in logits.items()}
    shift = _neutral_shift(logits, outputs.index("neutral"))
    tensors: dict[str, Tensor] = {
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


def _targets(
    network: Network, examples: list[Pair], inputs: list[Ids], outputs: list[str]
) -> Tensor:
    """A probability for each output. Without a label: the base's, between supports and opposes."""
    targets = torch.tensor([[float(pair.stance == each) for each in outputs] for pair in examples])
    unopposed = [place for place, pair in enumerate(examples) if pair.stance == UNOPPOSED]
    targets[unopposed] = torch.tensor([0.5 * (each != "opposes") for each in outputs])
    if unlabelled := [place for place, pair in enumerate(examples) if pair.stance == UNLABELLED]:
        # Before training the network is its base.
        logits = torch.tensor(predict(network, [inputs[p] for p in unlabelled], "Asking the base"))
        neutral = torch.tensor([stance == "neutral" for stance in outputs])
        sides = logits.masked_fill(neutral, -torch.inf).softmax(1)
        targets[unlabelled] = sides.masked_fill(neutral, LEFT_OUT)
    return targets


def _loss(logits: Tensor, targets: Tensor) -> Tensor:
    return cross_entropy(logits.masked_fill(targets == LEFT_OUT, -1e4), targets.clamp(min=0))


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
    if "ans" not in recipe.data:
        parts["perspectrum-negated"] = negated(arguments)
    if "evidence" in recipe.data:
        parts |= {
            "averitec": averitec_pairs("dev"),
            "written": written_pairs("dev", recipe.card["languages"][0]),
        }
    most = dict.fromkeys(parts, DEVELOPMENT_PAIRS) | recipe.data.get("development_pairs", {})
    return {name: rng.sample(part, min(len(part), most[name])) for name, part in parts.items()}
