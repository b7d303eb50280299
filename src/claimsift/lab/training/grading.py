"""Training the model that grades a table's title for a claim."""

import random
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from safetensors.torch import load_file
from torch.nn.functional import cross_entropy

from claimsift.checking.statistics.grading import Grade, query_of
from claimsift.claims.reader import statements
from claimsift.claims.statements import Utterance
from claimsift.lab.datasets import measures
from claimsift.lab.datasets.measures import GRADES, Graded
from claimsift.lab.metrics import average_precision
from claimsift.lab.training.loop import Trained, fit, predict
from claimsift.lab.training.network import Network
from claimsift.lab.training.recipe import Recipe
from claimsift.languages.detection import language_of
from claimsift.runtime.download import base_folder
from claimsift.runtime.embedder import shared_embedder
from claimsift.runtime.tokens import Ids, Tokens

MOST_OF_A_GRADE = {"S": 3, "T": 2, "P": 2, "O": 1, "R": 3}
NEIGHBOURS = 16
_UNIT = re.compile(r" \([^()]*\)$")


class Example(NamedTuple):
    query: str
    title: str
    grade: str


def train(recipe: Recipe, checkpoint: Path) -> Trained:
    schedule, base = recipe.schedule, base_folder(recipe.base)
    tokens, rng = Tokens(base), random.Random(schedule.seed)

    def encoded(examples: list[Example]) -> list[Ids]:
        return [ids[0] for ids in tokens.joined([each[:2] for each in examples], schedule.window)]

    examples = list(_examples(measures.claims("train"), recipe.data, rng))
    network = Network(base, "grading", len(GRADES), schedule.rank)
    network.load(load_file(recipe.start) if recipe.start else {})
    targets = torch.tensor([GRADES.index(each.grade) for each in examples])
    fit(network, encoded(examples), targets, cross_entropy, schedule, checkpoint)
    held_out = list(_examples(measures.claims("dev"), recipe.data | {"draws": 1}, rng))
    odds = torch.from_numpy(predict(network, encoded(held_out))).softmax(1).numpy()
    figures = {
        f"average precision, {name}": round(
            average_precision([e.grade in GRADES[:end] for e in held_out], odds[:, :end].sum(1)), 3
        )
        for name, end in (("same", 1), ("same thing", 4), ("same subject", 5))
    }
    return Trained(dict(network.learned()), list(Grade._fields), {"graded titles": figures})


def _examples(
    claims: list[Graded], data: dict[str, float], rng: random.Random
) -> Iterator[Example]:
    """Yield each claim with graded titles, and with unrelated ones that a search would find."""
    catalogue, claims = measures.catalogue(), _with_focus(claims)
    embed = shared_embedder().embed
    cosines = embed([f"{c.focus} {c.text}" for c in claims]) @ embed([t[0] for t in catalogue]).T
    short = [each for each in claims if each.grades and len(each.text) < 90]
    for claim, its in zip(claims, cosines, strict=True):
        grades = claim.grades or {}
        near = [int(n) for n in np.argsort(-its) if n not in grades][:NEIGHBOURS]
        for _ in range(int(data["draws"])):
            text, drawn = claim.text, []
            for grade, most in MOST_OF_A_GRADE.items():
                numbers = [number for number in grades if grades[number] == grade]
                # Few tables earn the first grades, so those come again in other words.
                numbers *= 1 if grade == "R" else 2
                drawn += rng.sample(numbers, min(most, len(numbers)))
            if claim.grades is not None:
                drawn.append(rng.choice(near[: rng.choice((3, NEIGHBOURS))]))
            other = rng.choice(short)
            if grades and len(text) < 110 and rng.random() < data["share_with_another_claim"]:
                # The focus has to tell the model which half of the sentence is meant.
                text = ", ".join(rng.sample([text.rstrip("."), other.text.rstrip(".")], 2))
                drawn += list(other.grades or ())[:1]
            titles = {_worded(catalogue[n], rng): grades.get(n, "U") for n in drawn} | claim.titles
            for title, grade in titles.items():
                is_blurred = text == claim.text and rng.random() < data["share_without_focus"]
                yield Example(query_of("" if is_blurred else claim.focus or "", text), title, grade)


def _with_focus(claims: list[Graded]) -> list[Graded]:
    """A written claim gets the focus that the reader gives it, however clumsy."""
    read = statements([Utterance(each.text, language_of(each.text)) for each in claims])
    first = (min(its, key=lambda a: a.kind == "other", default=None) for _, its in read)
    return [
        claim._replace(focus=claim.focus or (assertion.topic if assertion else ""))
        for claim, assertion in zip(claims, first, strict=True)
    ]


def _worded(titles: list[str], rng: random.Random) -> str:
    own, *written = titles
    is_unit = "%" not in own and " per " not in own.rpartition("(")[2]
    return rng.choice([own, own, _UNIT.sub("", own) if is_unit else own, *written])
