"""From the value of `--model` to a ranker or a stance classifier."""

import os
from collections.abc import Iterable
from functools import lru_cache
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any, cast

from claimsift.errors import ModelError, needs_extra
from claimsift.ranking import Ranker
from claimsift.ranking.adapter import AdapterRanker
from claimsift.ranking.shipped import ShippedRankers, default_ranker
from claimsift.runtime.cards import CARD, card_fields, read_card, shipped_folders
from claimsift.runtime.model import Model
from claimsift.stances import StanceClassifier
from claimsift.stances.adapter import AdapterClassifier

ModelName = str | os.PathLike[str]
"""A folder, or the name of a shipped model."""
LOADERS = "claimsift.systems"
"""The entry points among which a card's `system` names the function that loads its folder."""


def load_ranker(model: ModelName | None) -> Ranker:
    return cast(Ranker, _load(folder_for("worthiness", model))) if model else default_ranker()


def load_classifier(model: ModelName) -> StanceClassifier:
    return cast(StanceClassifier, _load(folder_for("stance", model)))


def by_task(models: Iterable[ModelName]) -> tuple[ModelName | None, ModelName | None]:
    """The ranker and the stance model among the values of a `--model` that may be repeated."""
    chosen: dict[str, ModelName] = {}
    for model in models:
        task = card_fields(folder_of(model))["task"]
        if task in chosen or task not in ("worthiness", "stance"):
            raise ModelError(f"{model} is one model too many. Give one ranker and one for stance.")
        chosen[task] = model
    return chosen.get("worthiness"), chosen.get("stance")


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
    fields = card_fields(folder)
    if (system := fields["system"]) == "adapter":
        model = Model(read_card(folder))
        if model.card.task == "stance":
            return AdapterClassifier(model)
        ranker = AdapterRanker(model)
        # An English base reads other scripts letter by letter, and its scores would be noise.
        return ShippedRankers(ranker) if fields.get("languages") == ["en"] else ranker
    loaders = entry_points(group=LOADERS)
    if system not in loaders.names:
        raise ModelError(
            f"{folder} holds a system called {system!r}, and this claimsift knows "
            f"{', '.join(['adapter', *sorted(loaders.names)])}. Upgrade or reinstall claimsift."
        )
    with needs_extra("lab", f"The model in {folder}"):
        return loaders[system].load()(folder)
