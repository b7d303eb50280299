"""Training of a whole network. A run that is stopped carries on from its last saved epoch."""

import json
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import torch
from safetensors import safe_open
from safetensors.torch import load_file, save_file
from torch import Tensor, nn

from claimsift import progress
from claimsift.lab.training.batches import by_length

Weights = dict[str, Tensor]
GPU_SECONDS_BETWEEN_SAVES = 300
"""On a GPU, writing BERT's checkpoint can take as long as its epoch."""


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

    def adam(self, learned: Sequence[Tensor]) -> torch.optim.Optimizer:
        groups: list[dict[str, Any]] = [
            {"params": [matrix for matrix in learned if matrix.ndim > 1]},
            {"params": [vector for vector in learned if vector.ndim == 1], "weight_decay": 0.0},
        ]
        return torch.optim.AdamW(groups, weight_decay=self.weight_decay, fused=True)

    def clip(self, learned: Sequence[Tensor]) -> None:
        nn.utils.clip_grad_norm_(learned, self.largest_gradient)


@dataclass(frozen=True)
class BertAdamSchedule(Schedule):
    """Training as by BertAdam, the optimiser of pytorch-pretrained-bert 0.6.1.

    It is AdamW with four differences: the moments' bias is not corrected, epsilon is 1e-6, each
    tensor's gradient is clipped by itself, and the rate falls as if it had done so from the start.
    """

    optimiser: str = field(default="BertAdam", init=False)
    """A field, so that a result's settings name it."""

    def rate(self, done: float) -> float:
        if self.warm_up is None or done < self.warm_up:
            return super().rate(done)
        return self.learning_rate * (1 - done)

    def adam(self, learned: Sequence[Tensor]) -> torch.optim.Optimizer:
        adam = super().adam(learned)
        for group in adam.param_groups:
            group["eps"] = 1e-6
        # The correction divides by 1 - beta ** step. Counting from a million makes that exactly 1,
        # and keeps torch's fused kernel.
        for tensor in learned:
            adam.state[tensor] = {
                "step": torch.tensor(1e6, device=tensor.device),
                "exp_avg": torch.zeros_like(tensor),
                "exp_avg_sq": torch.zeros_like(tensor),
            }
        return adam

    def clip(self, learned: Sequence[Tensor]) -> None:
        gradients = [tensor.grad for tensor in learned if tensor.grad is not None]
        norms = torch.stack(torch._foreach_norm(gradients))
        factors = (self.largest_gradient / (norms + 1e-6)).clamp(max=1)
        torch._foreach_mul_(gradients, factors.tolist())


def fit[Example](
    network: nn.Module,
    loss: Callable[[Sequence[Example]], Tensor],
    examples: Sequence[Example],
    schedule: Schedule,
    checkpoint: Path,
    *,
    title: str,
    lengths: Sequence[int] | None = None,
    dev_score: Callable[[], float] | None = None,
    keep_last: bool = False,
) -> list[float]:
    """Train with Adam, and return each epoch's `dev_score`.

    The network ends as it was after its best epoch: its last with `keep_last` or no `dev_score`.
    With `lengths` a batch holds examples of about one length, and otherwise a random sample.
    """
    learned = [parameter for parameter in network.parameters() if parameter.requires_grad]
    optimiser = schedule.adam(learned)
    finished, scores, best = _restore(checkpoint, network, optimiser)
    steps = -(-len(examples) // schedule.batch_size)
    pause = GPU_SECONDS_BETWEEN_SAVES if learned[0].is_cuda else 0
    saved = time.monotonic()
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
                schedule.clip(learned)
                optimiser.step()
                optimiser.zero_grad()
                advance(1)
            network.eval()
            if dev_score:
                scores.append(dev_score())
                if not keep_last and np.argmax(scores) == epoch:
                    best = {name: value.clone() for name, value in _learned(network).items()}
            if epoch + 1 < schedule.epochs and time.monotonic() - saved >= pause:
                _save(checkpoint, network, optimiser, epoch + 1, scores, best)
                saved = time.monotonic()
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
