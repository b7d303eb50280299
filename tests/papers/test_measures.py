from itertools import permutations
from statistics import mean

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest

from claimsift.lab.datasets.stance import perspectrum
from claimsift.lab.datasets.worthiness import Event
from claimsift.lab.papers import measures
from claimsift.lab.papers.distortion.scores import baselines, clef_measures
from claimsift.lab.papers.stancy.report import PUBLISHED
from claimsift.lab.papers.stancy.scores import SIDES, table_row, unseen
from claimsift.records.documents import Sentence


@given(st.integers(0, 300), st.integers(1, 300))
def test_mcnemar_is_the_two_sided_binomial_test(first, second):
    assert measures.mcnemar(first, second) == pytest.approx(binomtest(first, first + second).pvalue)


def test_only_disagreements_count():
    assert measures.discordant([1, 1, 1, 0, 0], [1, 0, 0, 1, 0]) == (2, 1)
    assert measures.mcnemar(0, 0) == 1


def test_ranking_measures_of_a_worked_case():
    labels, scores = [1, 0, 1, 0, 1], [0.1, 0.9, 0.8, 0.2, 0.7]
    assert measures.reciprocal_rank(labels, scores) == 1 / 2
    assert measures.r_precision(labels, scores) == 2 / 3
    assert [measures.precision_at(labels, scores, k) for k in (1, 4, 10)] == [0, 0.5, 0.3]


@given(st.lists(st.integers(0, 1), min_size=1, max_size=4))
def test_the_random_baseline_is_the_mean_over_every_order(labels):
    event = Event("", tuple(Sentence(index=0, text="") for _ in labels), tuple(labels))
    orders = [clef_measures([event], [order]) for order in permutations(range(len(labels)))]
    means = {name: mean(order[name] for order in orders) for name in orders[0]}
    assert baselines([event])["random"] == pytest.approx(means, abs=2e-4)


def test_the_authors_predictions_give_their_row_except_for_macro_f1(data):
    lines = (data / "stance/stancy/eval_details.txt").read_text().splitlines()
    columns = [[SIDES[int(label)] for label in line.split("\t")[1:]] for line in lines]
    guessed, truth = zip(*columns, strict=True)
    assert list(truth) == [pair.stance for pair in perspectrum("test")]
    assert table_row(truth, guessed) == [*PUBLISHED["BERT_CONS"][:-1], 79.75]
    accuracy = mean(first == second for first, second in columns)
    assert round(100 * accuracy, 2) == PUBLISHED["BERT_CONS"][-1]


def test_unseen_pairs(data):
    assert len(unseen(perspectrum("test"), perspectrum("train"))) == 2041


def test_the_interval_of_a_mean():
    # The standard error is 1 / sqrt(3), and t is 4.303 with two degrees of freedom.
    assert measures.interval_of_mean([1, 2, 3]) == pytest.approx((-0.484, 4.484), abs=1e-3)
    assert measures.interval_of_mean([5, 5]) == (5, 5)
