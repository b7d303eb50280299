"""Training the reader."""

from pathlib import Path

import numpy as np

from claimsift.claims.tagging import CLASSES, FLAGS, ROLES, Guess, parts_in
from claimsift.lab.datasets import assertions
from claimsift.lab.datasets.assertions import Labelled
from claimsift.lab.reading import figures_of
from claimsift.lab.training.loop import Trained
from claimsift.lab.training.recipe import Recipe
from claimsift.lab.training.tagger import Tagger, Text
from claimsift.languages.tokens import tokens_of
from claimsift.runtime.download import base_folder


def train(recipe: Recipe, checkpoint: Path) -> Trained:
    own = assertions.in_files(map(Path, recipe.data["own_labels"]), "train")
    taught = [
        each
        for each in (*assertions.sentences("train"), *own)
        for _ in range(1 if each.file else recipe.data["written_copies"])
    ]
    tagger = Tagger(base_folder(recipe.base), recipe.schedule)
    tagger.learn(list(map(_text, taught)), list(map(_target, taught)), checkpoint)
    tagger.head.bias.data[-1] += recipe.data["anchor_bias"]
    held_out = assertions.sentences("dev")
    texts = list(map(_text, held_out))
    found = [parts_in(*text, its) for text, its in zip(texts, tagger.guess(texts), strict=True)]
    return Trained(dict(tagger.learned()), list(ROLES[1:]), figures_of(held_out, found))


def _text(sentence: Labelled) -> Text:
    return Text(sentence.text, [(token.start, token.end) for token in tokens_of(sentence.text)])


def _target(sentence: Labelled) -> Guess:
    """Return its labels as the guess of a tagger that is sure of them."""
    starts, ends = np.array(_text(sentence).words).T
    anchors = np.array([np.argmax(ends > parts.anchor) for parts in sentence.parts], int)
    roles = np.zeros((len(anchors), len(starts)), int)
    classes = []
    for own, (marks, given) in zip(roles, sentence.labels, strict=True):
        for role, start, end in marks:
            own[(starts < end) & (start < ends)] = ROLES.index(role)
        chosen = [value == given[name] for name, values in CLASSES.items() for value in values]
        classes += [*chosen, *(flag in given["flags"] for flag in FLAGS)]
    width = sum(map(len, CLASSES.values())) + len(FLAGS)
    return Guess(
        np.isin(np.arange(len(starts)), anchors).astype(np.float32),
        anchors,
        np.eye(len(ROLES), dtype=np.float32)[roles],
        np.array(classes, np.float32).reshape(-1, width),
    )
