"""`claimsift train` on tiny bases and made-up examples."""

import json
import random

import pytest
from safetensors.numpy import load_file

from claimsift.lab.datasets.stance import Pair
from claimsift.lab.datasets.worthiness import Event
from claimsift.lab.training import edits, loop, stance, worthiness
from claimsift.lab.training.stance_examples import other_stories
from claimsift.lab.training.worthiness_examples import Example, Split
from claimsift.records.documents import Sentence

RECIPE = """
base = {{ name = {base} }}
schedule = {{ seed = 1, rank = 4, window = 32, epochs = 6, batch_size = 8, learning_rate = {rate} }}
data = {{ share_of_picked_head = 0.5 }}
card = {{ window = 32, precision = "exact" }}
"""
SIDES = {"yes": "supports", "no": "opposes", "hm": "neutral"}


@pytest.fixture
def train(cli, tiny_bases, tmp_path, monkeypatch):
    texts = [(f"up {n}", 1) for n in range(24)] + [
        (f"hi {c}", 0) for c in "abcdefghijklmnopqrstuvwx"
    ]
    sentences = tuple(Sentence(index=0, text=text) for text, _ in texts)
    event = Event("made up", sentences, tuple(label for _, label in texts))
    examples = [Example(text, {"factual": label, "picked": label}) for text, label in texts]
    monkeypatch.setattr(
        worthiness, "worthiness_examples", lambda *_: Split(examples, [event], [event])
    )
    pairs = [Pair(f"c {n}", text, side) for n in range(16) for text, side in SIDES.items()]
    development = {"perspectrum": pairs[:2], "perspectrum-mismatched": pairs[2:3]}
    monkeypatch.setattr(stance, "stance_examples", lambda *_: pairs)
    monkeypatch.setattr(stance, "_development", lambda _: development)
    monkeypatch.setenv("CLAIMSIFT_CACHE", str(tmp_path / "cache"))

    def run(task, name, rate=0.02):
        recipe = tmp_path / "recipe.toml"
        recipe.write_text(RECIPE.format(base=json.dumps(str(tiny_bases[task])), rate=rate))
        return cli("train", task, "-o", tmp_path / name, "--recipe", recipe)

    return run


def test_a_trained_ranker_works_through_model_and_is_not_overwritten(train, cli, tmp_path):
    assert "F1 at 0.5" in train("worthiness", "mine").out
    options = ("--model", tmp_path / "mine", "--format", "json")
    first, second = cli("rank", "-", *options, stdin=b"text,n\nhi b,1\nup 7,2").json()
    assert first["text"] == "up 7"
    assert first["score"] > 0.5 > second["score"]
    assert "already holds a model" in train("worthiness", "mine").err


def test_a_trained_stance_model_works_through_model(train, cli, tmp_path):
    assert train("stance", "mine").code == 0
    stances = cli("stance", "c 1", *SIDES, "--model", tmp_path / "mine", "--format", "json").json()
    assert [each["stance"] for each in stances] == list(SIDES.values())


def test_a_stopped_run_carries_on_to_the_same_weights(train, tmp_path, monkeypatch):
    train("worthiness", "whole")
    steps, loss = [], worthiness._loss

    def stopping_once(*arguments):
        steps.append(None)
        if len(steps) == 20:
            raise KeyboardInterrupt
        return loss(*arguments)

    monkeypatch.setattr(loop, "SECONDS_BETWEEN_CHECKPOINTS", 0)
    monkeypatch.setattr(worthiness, "_loss", stopping_once)
    assert train("worthiness", "stopped").code != 0
    assert "another recipe" in train("worthiness", "stopped", rate=0.01).err
    assert train("worthiness", "stopped").code == 0
    assert len(steps) == 36 + 1
    whole, resumed = (load_file(tmp_path / n / "adapter.safetensors") for n in ("whole", "stopped"))
    assert all((whole[name] == resumed[name]).all() for name in whole)


def test_another_story_shares_words_but_is_not_a_retelling():
    claim = "Tarn council closes the old river bridge for repairs until May"
    other = "Bakers' union asks its members whether the strike should last until winter"
    pairs = [
        Pair(claim, "Crossing shut until spring", "supports"),
        Pair("Diversions begin", "Tarn council closes old river bridge", "supports"),
        Pair("Loaves run short", other, "supports"),
    ]
    assert other_stories(pairs) == [Pair(claim, other, "neutral")]


@pytest.mark.parametrize(
    ("edit", "sentence", "expected"),
    [
        (edits.negated, "The tax was not raised.", "The tax was raised."),
        (edits.negated, "The tax will rise.", "The tax will not rise."),
        (edits.other_direction, "Rents rose last year.", "Rents fell last year."),
        (edits.rounded_figure, "It cost 42.6 million.", "It cost about 45 million."),
        (edits.other_figure, "It cost more than 40 million.", None),
    ],
)
def test_edits(edit, sentence, expected):
    assert edit(sentence, random.Random(0)) == expected
