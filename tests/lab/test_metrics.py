from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import average_precision_score, f1_score

from claimsift.lab import metrics


def test_ties_keep_their_input_order_and_files_count_alike():
    assert metrics.average_precision([0, 1, 0, 1], [1, 1, 1, 1]) == (1 / 2 + 2 / 4) / 2
    assert (
        metrics.mean_average_precision([[1], [0, 0, 0, 1]], [[0], [4, 3, 2, 1]]) == (1 + 1 / 4) / 2
    )


@given(st.lists(st.booleans(), min_size=1, max_size=30).filter(any), st.randoms())
def test_without_ties_average_precision_is_the_usual_one(labels, rng):
    scores = rng.sample(range(len(labels)), len(labels))
    expected = average_precision_score(labels, scores)
    assert metrics.average_precision(labels, scores) == pytest.approx(expected)


@given(st.lists(st.booleans(), min_size=1, max_size=5))
def test_the_random_baseline_is_the_mean_over_every_order(labels):
    every = [metrics.average_precision(labels, order) for order in permutations(range(len(labels)))]
    assert metrics.random_average_precision(labels) == pytest.approx(np.mean(every))


def test_average_precision_at_a_depth_counts_what_was_not_found():
    assert metrics.average_precision_at(3, [False, True, True, True], 4) == (1 / 2 + 2 / 3) / 4


@given(st.lists(st.tuples(st.integers(0, 2), st.integers(0, 2)), min_size=1))
def test_macro_f1_is_the_usual_one(pairs):
    truth, called = zip(*pairs, strict=True)
    expected = f1_score(truth, called, labels=[0, 1, 2], average="macro", zero_division=0)
    assert metrics.macro_f1(truth, called, [0, 1, 2]) == pytest.approx(expected)


def test_two_way_figures_set_the_neutral_column_aside():
    scores = np.array([[0.3, 0.1, 0.6], [0.1, 0.8, 0.1], [0.1, 0.1, 0.8]])
    assert metrics.stance_figures(["supports", "opposes", "neutral"], scores) == {
        "two-way macro-F1": 100,
        "two-way accuracy": 100,
        "three-way macro-F1": 55.6,
        "called neutral": 66.7,
    }


def test_calibration_error_weighs_each_bins_gap_by_its_size():
    # One bin is 0.95 sure and half right; the other is 0.55 sure and always right.
    error = metrics.calibration_error([0.9, 1, 0.55], [True, False, True])
    assert error == pytest.approx(2 / 3 * 0.45 + 1 / 3 * 0.45)
    assert metrics.calibration_error([0.75] * 4, [True, True, True, False]) == 0


def test_the_interval_of_a_share_is_the_textbook_one():
    heads = np.arange(400) % 2
    ends = metrics.interval(lambda drawn: heads[drawn[0]].mean(), [len(heads)])
    assert ends == pytest.approx((0.5 - 1.96 * 0.025, 0.5 + 1.96 * 0.025), abs=0.006)
