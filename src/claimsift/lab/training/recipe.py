"""A recipe is a TOML file that fixes everything about a training run."""

import tomllib
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

from claimsift.errors import InputError
from claimsift.runtime.cards import Base

RECIPES = Path(__file__).with_name("recipes")

Keys = dict[str, "Keys | None"]
"""Each key that a table may have, with its own keys if it is a table too."""


def _named(names: str) -> Keys:
    return dict.fromkeys(names.split())


_CARD = _named("layers window precision languages data limits") | {
    "hosts": _named("guest_questions host_questions penalty")
}
_DATA: dict[str, Keys] = {
    "worthiness": _named(
        "share_of_picked_head share_of_graded_head share_of_taught_head repeat_picked "
        "share_of_unpicked speeches quotations written politifact_statements tweets policlaim "
        "unlabelled share_of_english arabic_copies arabic_tweets share_as_captions share_distorted "
        "development"
    ),
    "stance": {
        **_named("perspectrum mismatched near_misses edited swapped crowd_arguments"),
        **_named("claim_cosine share_of_update_kept layers_kept"),
        "evidence": _named(
            "averitec written written_arabic wice covid_fact pronouns arabic_reviews "
            "debunks debunks_arabic real_sources real_sources_arabic factir factcheck_bench austr"
        ),
        "climate_fever": _named("supports opposes neutral"),
        "emergent": _named("supports opposes neutral"),
        "ans": _named("pairs other_stories"),
        "twins": _named("agreement negated"),
        "development_pairs": _named(
            "perspectrum perspectrum-mismatched perspectrum-negated climate-fever ans "
            "ans-other-stories averitec written"
        ),
    },
    "verification": _named(
        "debates checks quotations arabic ans written averitec wice covid_fact articles "
        "repeats restated arabic_posts real_sources factir factcheck_bench austr"
    ),
    "indexing": _named("checks articles claims evidence pages"),
    "reading": _named("written_copies anchor_bias own_labels"),
    "grading": _named("draws share_with_another_claim share_without_focus"),
}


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
    start: Path | None = None
    """An adapter to carry on from."""
    teacher: Path | None = None
    """The folder of a ranker whose scores are to be learned."""


def read_recipe(path: Path, task: str) -> Recipe:
    try:
        table = tomllib.loads(path.read_text("utf-8-sig"))
        known: Keys = {
            "base": _keys(Base),
            "schedule": _keys(Schedule),
            "data": _DATA[task],
            "card": _CARD,
        }
        _refuse_unknown(table, known, "")
        return Recipe(
            Base(**table["base"]), Schedule(**table["schedule"]), table["data"], table["card"]
        )
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise InputError(
            f"{path} is not a usable recipe ({error}). Start from a copy of one in {RECIPES}."
        ) from error


def _keys(record: type) -> Keys:
    return dict.fromkeys(field.name for field in fields(record))


def _refuse_unknown(table: object, known: Keys, within: str) -> None:
    """A misspelt key would train for an hour without its setting, and look like success."""
    if not isinstance(table, dict):
        raise TypeError(f"{within[:-1]} must be a table of {', '.join(known)}")
    for key, value in table.items():
        if key not in known:
            raise ValueError(f"{within}{key} is unknown; the keys there are {', '.join(known)}")
        if inner := known[key]:
            _refuse_unknown(value, inner, f"{within}{key}.")
