"""The linear weights in the relevance card."""

import copy
import random
from itertools import product

import pytest

from claimsift.checking import relevance
from claimsift.checking.models import Models
from claimsift.lab import evidence
from claimsift.lab.datasets.evidence import Page, Sourced
from claimsift.lab.training.linear import Row, logistic_weights, ranking_weights
from claimsift.lab.training.passage_weights import fit_passages


def test_logistic_weights_are_those_that_made_the_targets():
    rng = random.Random(0)
    drawn = [{"a": rng.gauss(5, 2), "b": rng.random()} for _ in range(3000)]
    rows = [Row(each, relevance.logistic(0.8 * each["a"] - 2 * each["b"] - 3)) for each in drawn]
    expected = {"a": 0.8, "b": -2, "constant": -3}
    assert logistic_weights(rows, ["a", "b"]) == pytest.approx(expected, abs=0.05)


def test_ranking_weights_put_zero_between_the_right_candidates_and_all_others():
    found = [[Row({"a": 9}, 1), Row({"a": 5}, 0)], [Row({"a": 4}, 0), Row({"a": 1}, 0)]]
    weights = ranking_weights(found * 200, ["a"])
    assert 5 < -weights["constant"] / weights["a"] < 9 and weights["a"] > 0


def test_the_product_goes_by_the_fitted_weights(tmp_path, monkeypatch):
    towns, things = ("Averly", "Brenn", "Corvale"), ("homes", "schools", "bridges", "ferries")
    claims = [
        Sourced(f"{town} built {n} {thing}.", (Page(None, (page,)),), (page,), "supports", "test")
        for n, (town, thing) in enumerate(product(towns, things), 20)
        for page in [f"In all, {n} new {thing} were built in {town}."]
    ]
    monkeypatch.setattr(evidence.evidence, "averitec", lambda: claims)
    monkeypatch.setattr("claimsift.lab.libraries.cache_folder", lambda: tmp_path)
    weights = copy.deepcopy(relevance.card()["weights"])
    weights["evidence"] = {case: {"constant": -9} for case in weights["evidence"]}
    monkeypatch.setitem(relevance.card(), "weights", weights)
    pool = evidence.averitec("test")
    assert evidence.passage_figures(pool, Models())["% shown their evidence"] == 0
    with pool.library() as library:
        fit_passages([(pool, library)], [])
    assert evidence.passage_figures(pool, Models())["% shown their evidence"] == 100
