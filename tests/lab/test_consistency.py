import math
from types import SimpleNamespace

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from claimsift.lab.datasets.stance import Pair, negated
from claimsift.lab.training.batches import by_length
from claimsift.lab.training.consistency import Agreement, ClaimCosine, Twins, twinned

OUTPUTS = ["supports", "neutral", "opposes"]


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("Trams should be free", "Trams should not be free"),
        ("Trams must not be free.", "Trams must be free."),
        ("Trams are notable", "Trams are not notable"),
        ("Trams shouldn't be free", None),
        ("Towns that are flat need trams", None),
        ("No tram is safe", None),
        ("Trams are slow and buses are late", None),
        ("Scrap this tram", None),
    ],
)
def test_only_a_plain_claim_is_negated(claim, expected):
    wanted = [Pair(expected, "p", "opposes")] if expected else []
    assert negated([Pair(claim, "p", "supports")]) == wanted


def test_twins_are_paraphrases_under_one_claim():
    examples = [
        Pair("Trams are good", "cheap", "supports"),
        Pair("Trams are good", "clean", "supports"),
        Pair("Cats are good", "cheap", "neutral"),
        Pair("Trams are good", "low fares", "supports"),
    ]
    clusters = {"cheap": 1, "low fares": 1, "clean": 2}
    same, (twins,) = twinned(examples, clusters, 0, seed=1)
    assert (same, set(twins[:2]), twins.mirrored) == (examples, {0, 3}, False)
    changed, (twins,) = twinned(examples, clusters, 1, seed=1)
    assert twins.mirrored
    assert changed[twins.first] == examples[twins.first]
    assert changed[twins.second][::2] == ("Trams are not good", "opposes")


@pytest.mark.parametrize(("mirrored", "expected"), [(True, 0), (False, 0.8 * math.log(3) / 2)])
def test_twins_under_a_negated_claim_agree_by_taking_opposite_sides(mirrored, expected):
    logits = torch.tensor([[0.6, 0.2, 0.2], [0.2, 0.2, 0.6]]).log()
    agreement = Agreement([Twins(7, 4, mirrored), Twins(1, 2, False)], OUTPUTS, weight=1)
    assert agreement([7, 4], None, logits).item() == pytest.approx(expected, abs=1e-6)


def test_the_cosine_draws_support_in_pushes_opposition_out_and_ignores_neutral():
    network = SimpleNamespace(pooled=lambda claims: torch.tensor([[1.0, 0.0]] * len(claims)))
    loss = ClaimCosine(network, [Pair("c", "p", stance) for stance in OUTPUTS], {"c": [1]}, 3)
    pooled = torch.tensor([[0.6, 0.8], [1.0, 0.0], [0.8, 0.6]])
    assert loss([0, 1, 2], pooled, pooled).item() == pytest.approx((1 - 0.6) + 0.8)


@given(st.lists(st.integers(1, 50), max_size=40), st.integers(1, 9), st.randoms())
def test_batches_hold_each_example_once_and_keep_twins_together(lengths, size, rng):
    places = rng.sample(range(len(lengths)), len(lengths) // 2)
    together = list(zip(places[::2], places[1::2], strict=False))
    batches = by_length(lengths, size, np.random.default_rng(0), together)
    assert sorted(place for batch in batches for place in batch) == list(range(len(lengths)))
    assert all(len(batch) <= size + 1 for batch in batches)
    assert all((a in batch) == (b in batch) for a, b in together for batch in batches)
