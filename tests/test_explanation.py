import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from claimsift.stances.explanation import MOST_UNITS, explain
from claimsift.stances.judging import explained, judge
from claimsift.stances.phrases import chunks, words


class Counting:
    """Opposes more with each "not" and less with each "but"."""

    def __init__(self):
        self.batches = []

    def probabilities(self, pairs):
        self.batches.append(pairs)
        opposes = np.array([0.2 + 0.3 * t.count("not") - 0.1 * t.count("but") for _, t in pairs])
        return np.column_stack([1 - opposes, opposes, 0 * opposes])


def test_each_weight_is_the_change_from_adding_its_phrase_and_all_go_in_one_batch():
    classifier = Counting()
    pairs = [("c", "Nice, but not true."), ("d", "?!"), ("e", "not")]
    first, second, third = explain(classifier, pairs, ["opposes", "opposes", "supports"], words)
    assert [(p.text, p.start, round(p.weight, 6)) for p in first] == [
        ("not", 10, 0.3),
        ("Nice", 0, 0),
        ("true", 14, 0),
        ("but", 6, -0.1),
    ]
    assert (second, third[0].weight) == ((), pytest.approx(-0.3))
    (batch,) = classifier.batches
    assert [t for _, t in batch[:5]] == ["", "Nice", "Nice, but", "Nice, but not", pairs[0][1]]


class Scripted:
    """Opposes as far as `opposes(words)` says."""

    def __init__(self, opposes):
        self.opposes = opposes

    def probabilities(self, pairs):
        opposes = np.array([self.opposes(text.split()) for _, text in pairs])
        return np.column_stack([1 - opposes, opposes, 0 * opposes])


def weights(text, opposes, method):
    classifier = Scripted(opposes)
    judged = judge([("The claim", text)], lambda _: classifier)
    (stance,) = explained(judged, lambda _: classifier, words, method)
    return {phrase.text: phrase.weight for phrase in stance.phrases}


def test_deletion_moves_weight_to_the_early_phrase_that_the_stance_depends_on():
    def opposes(words):
        return 0.9 if "never" in words and {"opened", "finished"} & set(words) else 0.1

    text = "never opened finished"
    assert weights(text, opposes, "stancy") == {"opened": 0.8, "never": 0, "finished": 0}
    corrected = weights(text, opposes, "deletion")
    assert list(corrected) == ["never", "opened", "finished"]
    assert list(corrected.values()) == pytest.approx([0.6, 0.2, 0])


def test_a_thing_said_twice_keeps_its_weight_though_no_deletion_matters():
    def opposes(words):
        return 0.9 if {"false", "wrong"} & set(words) else 0.1

    expected = {"false": 0.8, "and": 0, "wrong": 0}
    assert weights("false and wrong", opposes, "deletion") == pytest.approx(expected)


@given(st.integers(1, 7), st.integers(0, 2**32))
def test_deletion_keeps_the_sum_of_the_weights_and_their_order(count, seed):
    def opposes(words):
        return random.Random(f"{seed} {words}").random()

    text = " ".join("abcdefg"[:count])
    plain, corrected = (list(weights(text, opposes, m).values()) for m in ("stancy", "deletion"))
    assert sum(corrected) == pytest.approx(sum(plain))
    assert corrected == sorted(corrected, reverse=True)


def test_a_long_perspective_is_covered_by_a_bounded_number_of_units():
    text = " ".join(["word"] * 1000)
    (phrases,) = explain(Counting(), [("c", text)], ["opposes"], words)
    assert len(phrases) <= MOST_UNITS
    assert " ".join(phrase.text for phrase in sorted(phrases, key=lambda p: p.start)) == text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "The plan may not save $1.5 billion, or 3% of the budget.",
            ["The plan", "may not save $1.5 billion", "or 3%", "of the budget"],
        ),
        ("لم تنخفض الأسعار، بل ارتفعت في الشتاءِ.", ["لم تنخفض الأسعار", "بل ارتفعت", "في الشتاءِ"]),
    ],
)
def test_chunks(text, expected):
    assert [text[start:end] for start, end in chunks(text)] == expected


@given(st.text(st.sampled_from("ab the,.$5%—\n لا؟") | st.characters(), max_size=80))
def test_units_are_in_order_and_hold_every_letter(text):
    for spans in (words(text), chunks(text)):
        edges = [edge for span in spans for edge in span]
        assert edges == sorted(edges)
        covered = {place for start, end in spans for place in range(start, end)}
        assert {place for place, character in enumerate(text) if character.isalnum()} <= covered
