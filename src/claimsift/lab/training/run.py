"""From a recipe to a model folder."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import torch

from claimsift.errors import ModelError
from claimsift.lab.training import grading, indexing, reading, stance, verification, worthiness
from claimsift.lab.training.loop import Trained
from claimsift.lab.training.recipe import RECIPES, Recipe, read_recipe
from claimsift.lab.training.saving import CHECKPOINT, finish, prepare, save_adapter
from claimsift.runtime.cards import CARD, read_card

TRAINERS = {
    "worthiness": worthiness,
    "stance": stance,
    "verification": verification,
    "indexing": indexing,
    "reading": reading,
    "grading": grading,
}


def train(
    task: str, folder: Path, recipe_file: Path | None = None, start: Path | None = None
) -> dict[str, Any]:
    """Train, save the model in `folder` and return its figures on the development data."""
    recipe = read_recipe(recipe_file or RECIPES / f"{task}.toml", task)
    options = f" --recipe {recipe_file.name}" if recipe_file else ""
    if recipe.data.get("share_of_taught_head"):
        if not start and not (folder / "teacher" / CARD).exists():
            prepare(folder)
            train(task, folder / "teacher", RECIPES / "worthiness-teacher.toml")
        start = start or folder / "teacher"
        recipe, options = replace(recipe, teacher=start), f"{options} --model TEACHER"
    elif start:
        if (card := read_card(start)).base != recipe.base:
            raise ModelError(f"{start} is not built on {recipe.base.name}, as the recipe is.")
        recipe, options = replace(recipe, start=card.adapter), f"{options} --model FIRST"
    return follow(task, recipe, folder, f"claimsift train {task} -o DIR{options}")


def follow(task: str, recipe: Recipe, folder: Path, command: str) -> dict[str, Any]:
    prepare(folder)
    torch.manual_seed(recipe.schedule.seed)
    trained: Trained = TRAINERS[task].train(recipe, folder / CHECKPOINT)
    save_adapter(folder, trained.tensors)
    finish(
        folder,
        {
            "task": task,
            "system": "adapter",
            "base": vars(recipe.base),
            "adapter": True,
            "outputs": trained.outputs,
            **recipe.card,
            "command": command,
            "schedule": vars(recipe.schedule),
            "development": trained.figures,
        },
    )
    return trained.figures
