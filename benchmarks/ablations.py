"""What each idea adds to a model, on development data.

    python benchmarks/ablations.py stance FOLDER
    python benchmarks/ablations.py worthiness FOLDER

Needs the `lab` extra and the public data. Each variant is the plain recipe with one change, and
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
DEVELOPMENT_DEBATES = ("20160115", "2016022[56]", "20170111", "20170216", "20170224", "20180926")

VARIANTS: dict[str, dict[str, dict[str, Any]]] = {
    "stance": {
        "plain": {},
        "claim-cosine": {"claim_cosine": 1.0},
        "paraphrases": {"twins": {"negated": 0.0, "agreement": 1.0}},
        "negated-claims": {"twins": {"negated": 0.8, "agreement": 1.0}},
        "crowd-arguments": {"crowd_arguments": 900},
    },
    "worthiness": {"plain": {}, "distortion": {"share_distorted": 0.15}},
}


def plain(task: str) -> Recipe:
    recipe = read_recipe(RECIPES / f"{task}.toml", task)
    if task == "worthiness":
        held_out = [*recipe.data["development"], *(f"*/{day}_*" for day in DEVELOPMENT_DEBATES)]
        return replace(recipe, data=recipe.data | {"development": held_out, "share_distorted": 0})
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
            follow(task, replace(recipe, data=recipe.data | change), folder / name, command)
        for part, row in card_fields(folder / name)["development"].items():
            figures[f"{part}, {name}"] = row
    print(figures_table(dict(sorted(figures.items())), "Development data"), end="")


if __name__ == "__main__":
    match sys.argv[1:]:
        case [task, folder] if task in VARIANTS:
            compare(task, Path(folder))
        case _:
            sys.exit(__doc__)
