"""A recipe is a TOML file that fixes everything about a training run."""

import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from claimsift.errors import InputError
from claimsift.runtime.cards import Base

RECIPES = Path(__file__).with_name("recipes")


@dataclass(frozen=True)
class Schedule:
    seed: int
    rank: int
    window: int
    epochs: int
    batch_size: int
    learning_rate: float


@dataclass(frozen=True)
class Recipe:
    base: Base
    schedule: Schedule
    data: dict[str, Any]
    card: dict[str, Any]
    """Fields that are copied to the model's card."""


def read_recipe(path: Path) -> Recipe:
    try:
        table = tomllib.loads(path.read_text("utf-8-sig"))
        return Recipe(
            Base(**table["base"]), Schedule(**table["schedule"]), table["data"], table["card"]
        )
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise InputError(
            f"{path} is not a usable recipe ({error}). Start from a copy of one in {RECIPES}."
        ) from error
