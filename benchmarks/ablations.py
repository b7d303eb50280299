"""What each idea adds to a model, on development data.

    python benchmarks/ablations.py stance FOLDER
    python benchmarks/ablations.py worthiness FOLDER

Needs the `lab` extra and the public data. Each variant is the plain recipe with some changes, and
gets a model folder in FOLDER. The same command carries on after an interruption.
"""

import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

from claimsift.lab.training.recipe import RECIPES, Recipe, read_recipe
from claimsift.lab.training.run import follow
from claimsift.reports.tables import figures_table
from claimsift.runtime.cards import CARD, Base, card_fields

SMALL_NLI = Base("cross-encoder/nli-deberta-v3-xsmall", "a150876415327c80daeff35ca6f68f5ed8cf5c24")
RATE = "learning_rate"
GRADED = {"share_of_picked_head": 0, "share_of_graded_head": 0.7, "written": True}

VARIANTS: dict[str, dict[str, dict[str, Any]]] = {
    "stance": {
        "plain": {},
        "claim-cosine": {"claim_cosine": 1.0},
        "paraphrases": {"twins": {"negated": 0.0, "agreement": 1.0}},
        "negated-claims": {"twins": {"negated": 0.8, "agreement": 1.0}},
        "crowd-arguments": {"crowd_arguments": 900},
    },
    "worthiness": {
        "plain": {},
        "distortion": {"share_distorted": 0.15},
        "grades": GRADED,
        "quotations": GRADED | {"quotations": 27000, "politifact_statements": 1000, RATE: 5e-4},
    },
}


def plain(task: str) -> Recipe:
    if task == "worthiness":
        recipe = read_recipe(RECIPES / "worthiness-english.toml", task)
        data = {"share_of_picked_head": 0.35, "repeat_picked": 3, "share_of_unpicked": 0.4}
        data |= {"politifact_statements": 3000, "share_as_captions": 0.1}
        schedule = replace(recipe.schedule, epochs=1, batch_size=32, learning_rate=1e-3)
        return replace(recipe, schedule=schedule, data=data)
    recipe = read_recipe(RECIPES / f"{task}.toml", task)
    counts = {"perspectrum": 2096, "perspectrum-mismatched": 300, "climate-fever": 100}
    schedule = replace(recipe.schedule, learning_rate=8e-4)
    return Recipe(
        SMALL_NLI, schedule, {"mismatched": 700, "development_pairs": counts}, recipe.card
    )


def compare(task: str, folder: Path) -> None:
    recipe, figures = plain(task), {}
    for name, change in VARIANTS[task].items():
        if not (folder / name / CARD).exists():
            command = f"python benchmarks/ablations.py {task} DIR"
            rate = change.get(RATE, recipe.schedule.learning_rate)
            schedule = replace(recipe.schedule, learning_rate=rate)
            changed = replace(recipe, schedule=schedule, data=recipe.data | change)
            follow(task, changed, folder / name, command)
        for part, row in card_fields(folder / name)["development"].items():
            figures[f"{part}, {name}"] = row
    print(figures_table(dict(sorted(figures.items())), "Development data"), end="")


if __name__ == "__main__":
    match sys.argv[1:]:
        case [task, folder] if task in VARIANTS:
            compare(task, Path(folder))
        case _:
            sys.exit(__doc__)
