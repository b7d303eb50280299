"""From the value of `--model` to a ranker or a stance classifier."""

import os
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import Any, cast

from claimsift.errors import ModelError, needs_extra
from claimsift.ranking import Ranker
from claimsift.ranking.adapter import AdapterRanker, default_ranker
from claimsift.runtime.cards import CARD, SHIPPED, card_fields, read_card, shipped_folders
from claimsift.runtime.model import Model
from claimsift.stances import StanceClassifier
from claimsift.stances.adapter import AdapterClassifier

ModelName = str | os.PathLike[str]
"""A folder, or the name of a shipped model."""


def load_ranker(model: ModelName | None) -> Ranker:
    return cast(Ranker, _load(folder_for("worthiness", model))) if model else default_ranker()


def load_classifier(model: ModelName | None, language: str = "en") -> StanceClassifier:
    default = SHIPPED / ("stance" if language == "en" else "stance-multilingual")
    return cast(StanceClassifier, _load(folder_for("stance", model or default)))


def by_task(models: Iterable[ModelName]) -> dict[str, ModelName]:
    chosen: dict[str, ModelName] = {}
    for model in models:
        task = card_fields(folder_of(model))["task"]
        if task in chosen or task not in ("worthiness", "stance"):
            raise ModelError(f"{model} is one model too many. Give one ranker and one for stance.")
        chosen[task] = model
    return chosen


def folder_for(task: str, model: ModelName) -> Path:
    if (actual := card_fields(folder_of(model))["task"]) != task:
        raise ModelError(
            f"{model} is a model for {actual}, and this needs one for {task}. "
            "See `claimsift models list`."
        )
    return folder_of(model)


def folder_of(model: ModelName) -> Path:
    shipped = {folder.name: folder for folder in shipped_folders()}
    if model in shipped and not Path(model, CARD).exists():
        return shipped[str(model)]
    return Path(model)


def _load(folder: Path) -> Any:
    return _loaded(folder.resolve(), (folder / CARD).stat().st_mtime_ns)


@lru_cache(maxsize=4)
def _loaded(folder: Path, written: int) -> Any:
    """`written` makes a folder that was trained again load again."""
    if card_fields(folder)["system"] != "adapter":
        with needs_extra("lab", f"The model in {folder}"):
            from claimsift.lab import papers

            return papers.load(folder)
    model = Model(read_card(folder))
    return AdapterClassifier(model) if model.card.task == "stance" else AdapterRanker(model)
