"""From a recipe to a model folder."""

from pathlib import Path
from typing import Any

import torch

from claimsift.lab.training import stance, worthiness
from claimsift.lab.training.recipe import RECIPES, Recipe, read_recipe
from claimsift.lab.training.saving import CHECKPOINT, finish, prepare, save_adapter


def train(task: str, folder: Path, recipe_file: Path | None = None) -> dict[str, Any]:
    """Train, save the model in `folder` and return its figures on the development data."""
    recipe = read_recipe(recipe_file or RECIPES / f"{task}.toml", task)
    option = f" --recipe {recipe_file.name}" if recipe_file else ""
    return follow(task, recipe, folder, f"claimsift train {task} -o DIR{option}")


def follow(task: str, recipe: Recipe, folder: Path, command: str) -> dict[str, Any]:
    prepare(folder)
    torch.manual_seed(recipe.schedule.seed)
    trainer = {"worthiness": worthiness.train, "stance": stance.train}[task]
    trained = trainer(recipe, folder / CHECKPOINT)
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
