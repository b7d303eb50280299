"""From a recipe to a model folder."""

from pathlib import Path
from typing import Any

import torch
import transformers
from safetensors.torch import save_file

from claimsift.errors import InputError
from claimsift.lab.training import stance, worthiness
from claimsift.lab.training.recipe import RECIPES, read_recipe
from claimsift.runtime.cards import ADAPTER, CARD, write_card

CHECKPOINT = "checkpoint.safetensors"


def train(task: str, folder: Path, recipe_file: Path | None = None) -> dict[str, Any]:
    """Train, save the model in `folder` and return its figures on the development data."""
    recipe = read_recipe(recipe_file or RECIPES / f"{task}.toml")
    if (folder / CARD).exists():
        raise InputError(f"{folder} already holds a model. Choose another folder, or delete it.")
    folder.mkdir(parents=True, exist_ok=True)
    transformers.logging.disable_progress_bar()
    torch.manual_seed(recipe.schedule.seed)
    trainer = {"worthiness": worthiness.train, "stance": stance.train}[task]
    trained = trainer(recipe, folder / CHECKPOINT)
    # The head stays at 32 bits, since the calibration was folded into it.
    tensors = {
        name: tensor.detach().cpu().to(torch.float32 if "head" in name else torch.float16)
        for name, tensor in trained.tensors.items()
    }
    save_file(tensors, folder / ADAPTER)
    command = f"claimsift train {task} -o DIR"
    write_card(
        folder,
        {
            "task": task,
            "system": "adapter",
            "base": vars(recipe.base),
            "adapter": True,
            "outputs": trained.outputs,
            **recipe.card,
            "command": f"{command} --recipe {recipe_file.name}" if recipe_file else command,
            "schedule": vars(recipe.schedule),
            "development": trained.figures,
        },
    )
    (folder / CHECKPOINT).unlink()
    return trained.figures
