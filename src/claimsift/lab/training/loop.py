"""The training loop. It saves as it goes, and the same command carries on where it stopped."""

import hashlib
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple, Protocol

import numpy as np
import torch
from numpy.typing import NDArray
from safetensors import safe_open
from safetensors.torch import load_file, save_file
from torch import Tensor

from claimsift import progress
from claimsift.errors import InputError
from claimsift.lab.training.batches import by_length
from claimsift.lab.training.network import Network
from claimsift.lab.training.recipe import Schedule
from claimsift.runtime.tokens import Ids

Loss = Callable[[Tensor, Tensor], Tensor]
SECONDS_BETWEEN_CHECKPOINTS = 60
WARM_UP = 0.1


class Penalty(Protocol):
    weight: float

    def __call__(self, batch: list[int], pooled: Tensor, logits: Tensor) -> Tensor:
        """A further loss, for the inputs at the places in `batch`."""
        ...


class Trained(NamedTuple):
    tensors: dict[str, Tensor]
    outputs: list[str]
    figures: dict[str, Any]


def fit(
    network: Network,
    inputs: Sequence[Ids],
    targets: Tensor,
    loss: Loss,
    schedule: Schedule,
    checkpoint: Path,
    *,
    together: Sequence[tuple[int, int]] = (),
    penalties: Sequence[Penalty] = (),
) -> None:
    rng = np.random.default_rng(schedule.seed)
    lengths = [len(ids) for ids in inputs]
    batches = [
        batch
        for _ in range(schedule.epochs)
        for batch in by_length(lengths, schedule.batch_size, rng, together)
    ]
    parameters = list(network.learned().values())
    optimiser = torch.optim.AdamW(parameters, weight_decay=0.01, fused=True)
    start = parameters[-1].tolist()
    weights = [penalty.weight for penalty in penalties]
    about = (schedule, start, inputs, targets.tolist(), *together, *weights)
    run = hashlib.sha256(repr(about).encode()).hexdigest()
    done = _restore(checkpoint, run, network, optimiser) if checkpoint.exists() else 0
    saved = time.monotonic()
    with progress.task("Training", len(batches)) as advance:
        advance(done)
        for step, batch in enumerate(batches[done:], start=done + 1):
            share = step / (len(batches) + 1)
            rate = min(share / WARM_UP, (1 - share) / (1 - WARM_UP))
            optimiser.param_groups[0]["lr"] = schedule.learning_rate * rate
            pooled = network.pooled([inputs[index] for index in batch])
            logits = network.head(pooled)
            total = loss(logits, targets[batch].to(network.device))
            sum((penalty(batch, pooled, logits) for penalty in penalties), total).backward()
            torch.nn.utils.clip_grad_norm_(parameters, 1.0)
            optimiser.step()
            optimiser.zero_grad()
            if step == len(batches) or time.monotonic() - saved >= SECONDS_BETWEEN_CHECKPOINTS:
                _save(checkpoint, {"run": run, "step": str(step)}, network, optimiser)
                saved = time.monotonic()
            advance(1)


@torch.inference_mode()
def predict(
    network: Network, inputs: Sequence[Ids], title: str = "Scoring the development data"
) -> NDArray[np.float32]:
    logits = np.empty((len(inputs), network.head.out_features), np.float32)
    with progress.task(title, len(inputs)) as advance:
        for batch in by_length([len(ids) for ids in inputs], 64, np.random.default_rng(0)):
            logits[batch] = network([inputs[index] for index in batch]).cpu().numpy()
            advance(len(batch))
    return logits


def _save(
    path: Path, about: dict[str, str], network: Network, optimiser: torch.optim.Optimizer
) -> None:
    tensors = {name: parameter.data for name, parameter in network.learned().items()}
    for number, state in optimiser.state_dict()["state"].items():
        tensors |= {f"optimiser/{number}/{name}": value for name, value in state.items()}
    partial = path.with_suffix(".partial")
    save_file(tensors, partial, about)
    partial.replace(path)


def _restore(path: Path, run: str, network: Network, optimiser: torch.optim.Optimizer) -> int:
    with safe_open(path, "pt") as file:
        about = file.metadata()
    if about["run"] != run:
        raise InputError(
            f"{path} belongs to a run with another recipe or other data. "
            "Delete it to start afresh, or choose another output folder."
        )
    tensors = load_file(path)
    for name, parameter in network.learned().items():
        parameter.data.copy_(tensors.pop(name))
    state: dict[int, dict[str, Tensor]] = {}
    for key, value in tensors.items():
        _, number, name = key.split("/")
        state.setdefault(int(number), {})[name] = value
    optimiser.load_state_dict({**optimiser.state_dict(), "state": state})
    return int(about["step"])
