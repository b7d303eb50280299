"""A model is a folder: `card.json` says what it is, `adapter.safetensors` is what we trained."""

import hashlib
import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from claimsift.errors import ModelError
from claimsift.fingerprints import fingerprint

FORMAT = 2
"""A reader of format 1 would not know to leave layers out."""
CARD = "card.json"
ADAPTER = "adapter.safetensors"
SHIPPED = Path(__file__).parent.parent / "models"
_WORDING = ("data", "limits", "command", "schedule", "development", "figures")


@dataclass(frozen=True)
class Base:
    """A public model on Hugging Face at a pinned revision, or a local folder with no revision."""

    name: str
    revision: str | None = None


@dataclass(frozen=True)
class Card:
    """The part of a card that is needed to build and run the model."""

    folder: Path
    task: str
    base: Base
    adapter: Path | None
    window: int
    """The most tokens that the model reads at once."""
    outputs: tuple[str, ...]
    precision: str
    """"int8" asks for 8-bit arithmetic wherever it agrees with "exact"."""
    hosts: dict[str, float] | None = None
    layers: tuple[int, ...] = ()
    """Those of the base that it keeps, if not all."""

    @property
    def name(self) -> str:
        return self.folder.name


def card_fields(folder: Path) -> dict[str, Any]:
    """The whole card of any model, whether an adapter or one of the papers' systems."""
    path = folder / CARD
    try:
        fields = dict(json.loads(path.read_bytes()))
        newer = fields["format"] > FORMAT
        if not (isinstance(fields["task"], str) and isinstance(fields["system"], str)):
            raise TypeError("task and system must be text")
    except OSError as error:
        raise ModelError(
            f"{folder} is not a model folder: cannot read {CARD} ({error.strerror}). Give a name "
            "from `claimsift models list` or a folder written by `claimsift train` or `reproduce`."
        ) from error
    except (ValueError, KeyError, TypeError) as error:
        raise _damaged(path, error) from error
    if newer:
        raise ModelError(
            f"{path} has format {fields['format']}, and this claimsift reads up to {FORMAT}. "
            "Upgrade claimsift."
        )
    return fields


def read_card(folder: Path) -> Card:
    fields = card_fields(folder)
    try:
        return Card(
            folder=folder,
            task=fields["task"],
            base=Base(fields["base"]["name"], fields["base"].get("revision")),
            adapter=folder / ADAPTER if fields["adapter"] else None,
            window=int(fields["window"]),
            outputs=tuple(fields["outputs"]),
            precision=fields["precision"],
            hosts=fields.get("hosts"),
            layers=tuple(map(int, fields.get("layers", ()))),
        )
    except (ValueError, KeyError, TypeError) as error:
        raise _damaged(folder / CARD, error) from error


def write_card(folder: Path, fields: dict[str, Any]) -> None:
    text = json.dumps({"format": FORMAT, **fields}, indent=2, ensure_ascii=False)
    (folder / CARD).write_text(text + "\n", "utf-8")


@cache
def shipped_folders(task: str | None = None) -> tuple[Path, ...]:
    """Those with a network to fetch and build."""
    cards = {path.parent: card_fields(path.parent) for path in SHIPPED.glob(f"*/{CARD}")}
    networks = (folder for folder in sorted(cards) if "base" in cards[folder])
    return tuple(folder for folder in networks if task in (None, cards[folder]["task"]))


@cache
def shipped_for(task: str, languages: frozenset[str]) -> Path:
    """The one whose card has these languages and the fewest others, or else the most."""
    spoken = {folder: {*card_fields(folder)["languages"]} for folder in shipped_folders(task)}
    narrowest_first = sorted(spoken, key=lambda folder: len(spoken[folder]))
    return next((f for f in narrowest_first if languages <= spoken[f]), narrowest_first[-1])


def fingerprint_of(folder: Path) -> str:
    """Of what decides a model's outputs, so that it may move or have its card reworded."""
    deciding = {name: value for name, value in card_fields(folder).items() if name not in _WORDING}
    adapter = folder / ADAPTER
    return fingerprint(
        deciding, adapter.is_file() and hashlib.sha256(adapter.read_bytes()).hexdigest()
    )


def _damaged(path: Path, error: Exception) -> ModelError:
    cause = f"it has no {error}" if isinstance(error, KeyError) else str(error)
    return ModelError(f"{path} is damaged: {cause}. Copy or train the model again.")
