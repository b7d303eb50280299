"""What decides the content of a job's output."""

import hashlib
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from claimsift.reading import ReadOptions
from claimsift.runtime.cards import CARD, shipped_folders


@dataclass(frozen=True, kw_only=True)
class Settings:
    """Paths are absolute, since every node has to find them."""

    input: Path
    reading: ReadOptions
    document_column: str | None = None
    split: bool = False
    model: Path | None = None
    library: Path | None = None
    top: int | None = None
    place: str | None = None

    def described(self) -> dict[str, Any]:
        """By the names of the options, for the output's manifest."""
        return {
            "input": str(self.input),
            **asdict(self.reading),
            "document_column": self.document_column,
            "split": self.split,
            "model": _fingerprint([self.model] if self.model else shipped_folders("worthiness")),
            "own_model": self.model is not None,
            "library": self.library and str(self.library),
            "top": self.top,
            "place": self.place,
        }


def _fingerprint(models: Sequence[Path]) -> str:
    """Of the weights alone, so that a model may move or have its card reworded."""
    digest = hashlib.sha256()
    for path in sorted(path for model in models for path in model.rglob("*")):
        if path.is_file() and path.name != CARD:
            digest.update(path.read_bytes())
    return digest.hexdigest()[:16]
