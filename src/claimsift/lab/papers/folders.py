"""The folder of a saved system: its files, and a card with the checksum of each."""

import hashlib
import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from claimsift.runtime.cards import write_card


@contextmanager
def saving(folder: Path, task: str, system: str, **settings: Any) -> Iterator[Path]:
    """Yield an empty folder to fill. It takes the place of `folder` only once it is complete."""
    partial = folder.with_name(f"{folder.name}.partial")
    shutil.rmtree(partial, ignore_errors=True)
    partial.mkdir(parents=True)
    yield partial
    paths = sorted(path for path in partial.rglob("*") if path.is_file())
    files = {path.relative_to(partial).as_posix(): checksum(path) for path in paths}
    write_card(partial, {"task": task, "system": system, "settings": settings, "files": files})
    shutil.rmtree(folder, ignore_errors=True)
    partial.replace(folder)


def verify(folder: Path, card: dict[str, Any]) -> None:
    for name, expected in card["files"].items():
        if not (folder / name).is_file():
            raise ValueError(f"{name} is missing")
        if checksum(folder / name) != expected:
            raise ValueError(f"{name} has changed since it was saved")


def checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def write_json(path: Path, value: Any, indent: int | None = None) -> None:
    partial = path.with_suffix(".partial")
    partial.write_text(json.dumps(value, ensure_ascii=False, indent=indent) + "\n", "utf-8")
    partial.replace(path)


def read_json(path: Path) -> Any:
    return json.loads(path.read_bytes())
