"""`claimsift train` on tiny bases and made-up examples."""

import json
import random

import numpy as np
import pytest
import torch
from safetensors.numpy import load_file

from claimsift.claims.labels import label_in
from claimsift.claims.reader import TaggingReader
from claimsift.claims.statements import Utterance
from claimsift.lab.datasets import assertions
from claimsift.lab.datasets.assertions import Labelled
from claimsift.lab.datasets.stance import Pair
from claimsift.lab.datasets.worthiness import Event
from claimsift.lab.training import edits, indexing, loop, stance, verification, worthiness
from claimsift.lab.training.indexing_examples import Checked
from claimsift.lab.training.pairs import UNKNOWN
from claimsift.lab.training.pairs import Example as Candidate
from claimsift.lab.training.recipe import RECIPES, read_recipe
from claimsift.lab.training.stance_examples import other_stories
from claimsift.lab.training.swaps import UNLABELLED, swapped_pairs
from claimsift.lab.training.worthiness_examples import Example, Split, distorted
from claimsift.records.documents import Sentence
from claimsift.runtime.cards import SHIPPED, card_fields

RECIPE = """
base = {{ name = {base} }}
schedule = {{ seed = 1, rank = 4, window = 32, epochs = 6, batch_size = 8, learning_rate = {rate} }}
data = {{ {data} }}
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
    monkeypatch.setattr(stance, "stance_examples", lambda *_: pairs + pairs[:6])
    monkeypatch.setattr(stance, "paraphrase_clusters", lambda: {"yes": 1, "no": 2})
    monkeypatch.setattr(stance, "_development", lambda _: development)
    monkeypatch.setenv("CLAIMSIFT_CACHE", str(tmp_path / "cache"))

    def run(task, name, rate=0.02, more="", shares="share_of_picked_head = 0.5"):
        recipe = tmp_path / "recipe.toml"
        data = (shares if task == "worthiness" else "mismatched = 0") + more
        recipe.write_text(
            RECIPE.format(base=json.dumps(str(tiny_bases[task])), rate=rate, data=data)
        )
        return cli("train", task, "-o", tmp_path / name, "--recipe", recipe)

    return run


def test_a_trained_ranker_works_through_model_and_is_not_overwritten(train, cli, tmp_path):
    assert "F1 at 0.5" in train("worthiness", "mine").out
    options = ("--model", tmp_path / "mine", "--format", "json")
    first, second = cli("rank", "-", *options, stdin=b"text,n\nhi b,1\nup 7,2").json()
    assert first["text"] == "up 7"
    assert first["score"] > 0.5 > second["score"]
    assert "already holds a model" in train("worthiness", "mine").err


def test_the_score_follows_the_head_that_the_recipe_gives_a_share(
    train, cli, tmp_path, monkeypatch
):
    split = worthiness.worthiness_examples()
    graded = [
        Example(f"{word} {n}", {"graded": word == "up"}) for word in ("up", "hi") for n in range(24)
    ]
    contrary = [Example(text, {"picked": not labels["graded"]}) for text, labels, _ in graded]
    monkeypatch.setattr(
        worthiness, "worthiness_examples", lambda *_: split._replace(examples=graded + contrary)
    )
    assert train("worthiness", "mine", shares="share_of_graded_head = 1").code == 0
    assert card_fields(tmp_path / "mine")["development"]["debates"]["MAP"] > 0.95


def test_a_ranker_learns_its_teachers_scores(train, cli, tmp_path, monkeypatch):
    assert train("worthiness", "teacher").code == 0
    split = worthiness.worthiness_examples()
    unlabelled = [Example(each.text, {}, each.text) for each in split.examples]
    monkeypatch.setattr(
        worthiness, "worthiness_examples", lambda *_: split._replace(examples=unlabelled)
    )
    recipe = tmp_path / "recipe.toml"
    recipe.write_text(recipe.read_text().replace("picked_head = 0.5", "taught_head = 1"))
    options = "--recipe", recipe, "--model", tmp_path / "teacher"
    assert cli("train", "worthiness", "-o", tmp_path / "student", *options).code == 0
    assert card_fields(tmp_path / "student")["development"]["debates"]["MAP"] > 0.95


def test_a_missing_teacher_is_trained_first(train, tmp_path, monkeypatch):
    train("worthiness", "plain")
    (tmp_path / "recipe.toml").rename(tmp_path / "worthiness-teacher.toml")
    monkeypatch.setattr("claimsift.lab.training.run.RECIPES", tmp_path)
    assert train("worthiness", "student", shares="share_of_taught_head = 0.1").code == 0
    assert card_fields(tmp_path / "student" / "teacher")["task"] == "worthiness"


@pytest.mark.parametrize(
    "more", ["", ", claim_cosine = 0.5, twins = { negated = 0.5, agreement = 1.0 }"]
)
def test_a_trained_stance_model_works_through_model(train, cli, tmp_path, more):
    assert train("stance", "mine", more=more).code == 0
    stances = cli("stance", "c 1", *SIDES, "--model", tmp_path / "mine", "--format", "json").json()
    assert [each["stance"] for each in stances] == list(SIDES.values())


def test_the_verifier_learns_each_output_from_the_pairs_that_have_it(
    cli, tiny_bases, tmp_path, monkeypatch
):
    kinds = {"yes": (1, 1, 1), "near": (0, 1, UNKNOWN), "far": (0, 0, 0)}
    examples = [Candidate(f"c {n}", text, *kinds[text]) for n in range(24) for text in kinds]
    monkeypatch.setattr(verification, "verification_examples", lambda *_: examples)
    monkeypatch.setattr(verification, "development_examples", lambda: {"made up": examples[:9]})
    base = json.dumps(str(tiny_bases["verification"]))
    (recipe := tmp_path / "recipe.toml").write_text(
        RECIPE.format(base=base, rate=0.02, data="written = 1")
    )
    assert cli("train", "verification", "-o", tmp_path / "own", "--recipe", recipe).code == 0
    assert list(card_fields(tmp_path / "own")["development"]["made up"].values()) == [1, 1, 1]


def test_the_indexer_learns_the_vectors_of_both_embedders(cli, tiny_bases, tmp_path, monkeypatch):
    subjects = ("Taxes rose", "Wolves are back in the hills", "Vaccines work")
    checks = [Checked(f"{subject} {n}", "A check") for n in range(16) for subject in subjects]
    monkeypatch.setattr(indexing, "indexing_checks", lambda *_: checks[6:])
    monkeypatch.setattr(indexing, "development_checks", lambda: {"made up": checks[:6]})
    base = json.dumps(str(tiny_bases["worthiness"]))
    written = RECIPE.format(base=base, rate=0.002, data="checks = 1")
    (recipe := tmp_path / "recipe.toml").write_text(
        written.replace("card = {", "card = { layers = [1],")
    )
    assert cli("train", "indexing", "-o", tmp_path / "own", "--recipe", recipe).code == 0
    shared, english = card_fields(tmp_path / "own")["development"]["made up"].values()
    assert shared > 0.85 and english > 0.85


def test_a_trained_reader_marks_what_it_was_taught(cli, tiny_bases, tmp_path, monkeypatch):
    def labelled(n):
        marks = f"measure:0-4 figure:9-{9 + len(str(n))}"
        return Labelled("train", "", f"Debt was {n}", [label_in(f"stated level {marks}")])

    monkeypatch.setattr(assertions, "sentences", lambda _: list(map(labelled, range(1, 120, 2))))
    base, data = tiny_bases["worthiness"], "written_copies = 1, anchor_bias = 0, own_labels = []"
    (recipe := tmp_path / "recipe.toml").write_text(
        RECIPE.format(base=json.dumps(str(base)), rate=0.003, data=data)
    )
    assert cli("train", "reading", "-o", tmp_path / "own", "--recipe", recipe).code == 0
    ((found,),) = TaggingReader(tmp_path / "own").read([Utterance("Debt was 48")])
    assert (found.mode, found.measure, found.figure.value) == ("stated", "Debt", 48)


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


def test_a_pair_without_a_label_learns_the_bases_side_and_leaves_neutral_free(monkeypatch):
    monkeypatch.setattr(stance, "predict", lambda *_: np.log([[0.1, 0.6, 0.3]], dtype=np.float32))
    pairs = [Pair("a", "b", "neutral"), Pair("c", "d", UNLABELLED)]
    targets = stance._targets(None, pairs, [[1], [2]], ["supports", "neutral", "opposes"])
    logits = torch.zeros(2, 3, requires_grad=True)
    stance._loss(logits, targets).backward()
    expected = [[1 / 3, -2 / 3, 1 / 3], [0.5 - 0.25, 0, 0.5 - 0.75]]
    assert 2 * logits.grad.numpy() == pytest.approx(np.array(expected))


def test_a_swap_takes_a_word_that_another_sentence_has_in_that_place():
    sentences = [
        f"The new mill in {town} closed in May, to much regret." for town in ("Ayr", "Ely")
    ]
    pairs = {
        pair for seed in range(20) for pair in swapped_pairs(sentences, 1, random.Random(seed))
    }
    claims = [f"The new mill in {town} closed in May." for town in ("Ayr", "Ely")]
    assert pairs == {Pair(claim, text, UNLABELLED) for claim in claims for text in sentences}


def test_distortion_masks_names_and_figures_and_keeps_the_form(data):
    assert distorted(["Ludmilla may claim that 40 percent of Tarn left."]) == [
        "******** may claim that ## percent of **** left ."
    ]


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


@pytest.mark.parametrize(
    ("task", "more", "key"),
    [
        ("worthiness", ", share_distortd = 0.1", "data.share_distortd"),
        ("worthiness", ", swapped = 10", "data.swapped"),
        ("stance", ", twins = { agreement = 1, negate = 0.5 }", "data.twins.negate"),
    ],
)
def test_an_unknown_key_of_a_recipe_is_refused_before_any_work(train, tmp_path, task, more, key):
    refused = train(task, "model", more=more)
    assert refused.code == 2 and f"{key} is unknown" in refused.err
    assert not (tmp_path / "model").exists()


@pytest.mark.parametrize(
    ("recipe", "model"),
    [
        ("worthiness", "ranker"),
        ("worthiness-english", "ranker-english"),
        ("verification-near-misses", "verifier"),
        ("indexing", "indexer"),
        ("reading", "reader"),
        ("stance-near-misses", "stance"),
        ("stance-multilingual-near-misses", "stance-multilingual"),
    ],
)
def test_a_shipped_recipe_gives_its_models_card(recipe, model):
    card = card_fields(SHIPPED / model)
    fields = read_recipe(RECIPES / f"{recipe}.toml", card["task"]).card
    assert fields == {name: card[name] for name in fields}
