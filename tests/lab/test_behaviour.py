import numpy as np

from claimsift.checking.checker import Checker
from claimsift.checking.models import Models
from claimsift.lab import behaviour

DEFAULTS = Checker()


class Agreeing(Models):
    def classifier(self, languages):
        return self

    def probabilities(self, pairs):
        return np.tile([0.8, 0.1, 0.1], (len(pairs), 1))


def test_a_model_that_always_agrees_passes_no_case():
    figures = behaviour.stance_behaviour(Checker(Agreeing()))
    assert len(figures) == 6
    assert all(check["cases"] and not check["passed"] for check in figures.values())


def test_the_default_model_passes_most_english_cases():
    for name, check in behaviour.stance_behaviour(DEFAULTS).items():
        assert "Arabic" in name or check["passed"] >= 0.7 * check["cases"], name


def test_a_figure_alone_does_not_make_a_claim():
    figures = behaviour.ordering_behaviour(DEFAULTS) | behaviour.on_written_speech(DEFAULTS)
    for name, check in figures.items():
        assert check["passed"] >= 0.65 * check["cases"], name


def test_another_party_or_name_barely_moves_a_score():
    for name, check in behaviour.ranking_behaviour(DEFAULTS).items():
        assert check["mean change"] < behaviour.SMALL_CHANGE, name


def test_deleting_the_top_phrase_moves_the_stance_twice_as_far_as_a_random_one():
    cases = [case for each in behaviour.stance_cases().values() for case in each]
    pairs = [pair[:2] for case in cases for pair in case if pair[1].isascii()]
    figures = behaviour.faithfulness(DEFAULTS, pairs, "deletion")
    assert figures["cases"] >= 30
    assert figures["ratio"] >= 2
