"""Training of a whole network. A run that is stopped carries on from its last finished epoch."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import torch
from safetensors import safe_open
from safetensors.torch import load_file, save_file
from torch import Tensor, nn

from claimsift import progress
from claimsift.lab.training.batches import by_length

Example = TypeVar("Example")
Weights = dict[str, Tensor]


@dataclass(frozen=True)
class Schedule:
    epochs: int
    learning_rate: float
    batch_size: int
    warm_up: float | None = None
    """The share of steps in which the rate rises, before it falls to 0. None keeps it constant."""
    weight_decay: float = 0.0
    largest_gradient: float = 1.0
    seed: int = 42

    def rate(self, done: float) -> float:
        if self.warm_up is None:
            return self.learning_rate
        return self.learning_rate * min(done / self.warm_up, (1 - done) / (1 - self.warm_up))


def fit(
    network: nn.Module,
    loss: Callable[[Sequence[Example]], Tensor],
    examples: Sequence[Example],
    schedule: Schedule,
    checkpoint: Path,
    *,
    title: str,
    lengths: Sequence[int] | None = None,
    dev_score: Callable[[], float] | None = None,
) -> list[float]:
    """Train with Adam, and return each epoch's `dev_score`.

    With `dev_score` the network ends as it was after its best epoch, and otherwise its last.
    With `lengths` a batch holds examples of about one length, and otherwise a random sample.
    """
    learned = [parameter for parameter in network.parameters() if parameter.requires_grad]
    groups: list[dict[str, Any]] = [
        {"params": [matrix for matrix in learned if matrix.ndim > 1]},
        {"params": [vector for vector in learned if vector.ndim == 1], "weight_decay": 0.0},
    ]
    optimiser = torch.optim.AdamW(groups, weight_decay=schedule.weight_decay, fused=True)
    finished, scores, best = _restore(checkpoint, network, optimiser)
    steps = -(-len(examples) // schedule.batch_size)
    with progress.task(f"Training {title}", steps * schedule.epochs) as advance:
        advance(steps * finished)
        for epoch in range(finished, schedule.epochs):
            # Seeding each epoch afresh makes a resumed run the same as an unbroken one.
            rng = np.random.default_rng([schedule.seed, epoch])
            torch.manual_seed(rng.integers(2**62))
            network.train()
            batches = by_length(lengths or [1] * len(examples), schedule.batch_size, rng)
            for step, batch in enumerate(batches, start=epoch * steps + 1):
                for group in optimiser.param_groups:
                    group["lr"] = schedule.rate(step / (steps * schedule.epochs + 1))
                loss([examples[index] for index in batch]).backward()
                nn.utils.clip_grad_norm_(learned, schedule.largest_gradient)
                optimiser.step()
                optimiser.zero_grad()
                advance(1)
            network.eval()
            if dev_score:
                scores.append(dev_score())
                if np.argmax(scores) == epoch:
                    best = {name: value.clone() for name, value in _learned(network).items()}
            if epoch + 1 < schedule.epochs:
                _save(checkpoint, network, optimiser, epoch + 1, scores, best)
    network.load_state_dict(best, strict=False)
    checkpoint.unlink(missing_ok=True)
    return scores


def _learned(network: nn.Module) -> Weights:
    return {name: value.data for name, value in network.named_parameters() if value.requires_grad}


def _save(
    path: Path,
    network: nn.Module,
    optimiser: torch.optim.Optimizer,
    finished: int,
    scores: list[float],
    best: Weights,
) -> None:
    parts = {"last": _learned(network), "best": best, **optimiser.state_dict()["state"]}
    # cuDNN keeps an LSTM's weights in one buffer, and safetensors refuses shared memory.
    tensors = {f"{part}/{name}": t.cpu() for part in parts for name, t in parts[part].items()}
    partial = path.with_suffix(".partial")
    save_file(tensors, partial, {"progress": json.dumps([finished, scores])})
    partial.replace(path)


def _restore(
    path: Path, network: nn.Module, optimiser: torch.optim.Optimizer
) -> tuple[int, list[float], Weights]:
    if not path.exists():
        return 0, [], {}
    with safe_open(path, "pt") as file:
        finished, scores = json.loads(file.metadata()["progress"])
    parts: dict[str, Weights] = {}
    for key, value in load_file(path).items():
        part, name = key.split("/")
        parts.setdefault(part, {})[name] = value
    network.load_state_dict(parts.pop("last"), strict=False)
    best = parts.pop("best", {})
    moments = {int(number): state for number, state in parts.items()}
    optimiser.load_state_dict({**optimiser.state_dict(), "state": moments})
    return finished, scores, best
