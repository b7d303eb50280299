"""Losses that ask the stance model to agree with itself, beside getting each label right."""

import random
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import cosine_embedding_loss

from claimsift.lab.datasets.stance import Pair, negated
from claimsift.lab.training.network import Network
from claimsift.runtime.tokens import Ids


class Twins(NamedTuple):
    """The places of two examples that make one point, perhaps about a claim and its negation."""

    first: int
    second: int
    mirrored: bool


def twinned(
    examples: Sequence[Pair], cluster_of: Mapping[str, int], share_negated: float, seed: int
) -> tuple[list[Pair], list[Twins]]:
    """Pair paraphrases off. Negating the claim of some second ones adds no example to train on."""
    rng, examples = random.Random(seed), list(examples)
    clusters = defaultdict(list)
    for place, (claim, perspective, stance) in enumerate(examples):
        if stance != "neutral" and perspective in cluster_of:
            clusters[claim, stance, cluster_of[perspective]].append(place)
    twins = []
    for places in clusters.values():
        rng.shuffle(places)
        for first, second in zip(places[::2], places[1::2], strict=False):
            opposite = negated([examples[second]]) if rng.random() < share_negated else []
            if opposite:
                examples[second] = opposite[0]
            twins.append(Twins(first, second, bool(opposite)))
    return examples, twins


@dataclass
class Agreement:
    """The symmetric KL divergence between twins. A negated claim swaps supports and opposes."""

    twins: Sequence[Twins]
    outputs: Sequence[str]
    weight: float

    def __call__(self, batch: list[int], pooled: Tensor, logits: Tensor) -> Tensor:
        row_of = {place: row for row, place in enumerate(batch)}
        swap = {"supports": "opposes", "opposes": "supports"}
        swapped = [self.outputs.index(swap.get(stance, stance)) for stance in self.outputs]
        log_p, total = logits.log_softmax(1), logits.new_zeros(())
        for first, second, mirrored in (twins for twins in self.twins if twins.first in row_of):
            p, q = log_p[row_of[first]], log_p[row_of[second]]
            q = q[swapped] if mirrored else q
            total = total + (p.exp() - q.exp()) @ (p - q)
        return self.weight * total / len(batch)


@dataclass
class ClaimCosine:
    """STANCY's loss: a pair's vector nears its claim's if it supports it, and leaves it if not.

    The cosine is not appended to the pair's vector, because inference would need a second pass.
    """

    network: Network
    examples: Sequence[Pair]
    claim_ids: Mapping[str, Ids]
    weight: float

    def __call__(self, batch: list[int], pooled: Tensor, logits: Tensor) -> Tensor:
        pairs = [self.examples[place] for place in batch]
        sided = [row for row, pair in enumerate(pairs) if pair.stance in ("supports", "opposes")]
        if not sided:
            return logits.new_zeros(())
        X_C = self.network.pooled([self.claim_ids[pairs[row].claim] for row in sided])
        y_sim = torch.tensor([1 if pairs[row].stance == "supports" else -1 for row in sided])
        total = cosine_embedding_loss(X_C, pooled[sided], y_sim.to(X_C.device), reduction="sum")
        return self.weight * total / len(batch)
