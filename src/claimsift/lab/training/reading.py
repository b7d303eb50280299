"""Training the reader. A larger network for each language first labels far more text for it."""

import random
from pathlib import Path

import torch

from claimsift.claims.tagging import ROLES, parts_in
from claimsift.lab.datasets import assertions
from claimsift.lab.reading import figures_of
from claimsift.lab.training.loop import Trained
from claimsift.lab.training.reading_examples import target_of, text_of, unlabelled
from claimsift.lab.training.recipe import Recipe, Schedule
from claimsift.lab.training.tagger import Tagger
from claimsift.runtime.cards import Base
from claimsift.runtime.download import base_folder


def train(recipe: Recipe, checkpoint: Path) -> Trained:
    data, teachers = recipe.data, recipe.data["teachers"]
    own = assertions.in_files(map(Path, data["own_labels"]), "train")
    labelled = [*assertions.sentences("train"), *own]
    texts = [text_of(each.text) for each in labelled] * data["labelled_copies"]
    targets = list(map(target_of, labelled)) * data["labelled_copies"]
    for language, sentences in unlabelled(data, random.Random(recipe.schedule.seed)).items():
        # The teacher of Arabic is multilingual, and learns from the English labels too.
        its = [each for each in labelled if language != "en" or each.language == "en"]
        torch.manual_seed(recipe.schedule.seed)
        teacher = Tagger(base_folder(Base(**teachers[language])), Schedule(**teachers["schedule"]))
        saved = checkpoint.with_stem(f"teacher-{language}")
        teacher.learn([text_of(each.text) for each in its], list(map(target_of, its)), saved)
        texts += (more := list(map(text_of, sentences)))
        targets += teacher.guess(more)
    torch.manual_seed(recipe.schedule.seed)
    student = Tagger(base_folder(recipe.base), recipe.schedule)
    student.learn(texts, targets, checkpoint)
    for saved in checkpoint.parent.glob("teacher-*"):
        saved.unlink()
    held_out = assertions.sentences("dev")
    asked = [text_of(each.text) for each in held_out]
    guesses = zip(asked, student.guess(asked, 0), strict=True)
    found = [parts_in(*text, guess) for text, guess in guesses]
    return Trained(dict(student.learned()), list(ROLES[1:]), figures_of(held_out, found))
