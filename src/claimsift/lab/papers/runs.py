"""The output folder of an experiment. A step that has its result there is not done again."""

import hashlib
import json
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from claimsift.errors import InputError
from claimsift.lab.papers.folders import read_json, write_json
from claimsift.lab.papers.tables import Table, as_page

Result = dict[str, Any]
Results = dict[str, Result]


class Run:
    def __init__(self, folder: Path, quick: bool = False) -> None:
        self.folder, self.quick = folder, quick
        try:
            for part in ("results", "models", "scratch"):
                (folder / part).mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(
                f"Cannot write to {folder} ({error.strerror}). Choose another --output."
            ) from error

    def model(self, name: str) -> Path:
        return self.folder / "models" / name

    def scratch(self, *about: object) -> Path:
        """A file for work in progress, which only the same work will find again."""
        digest = hashlib.sha256(repr((self.quick, about)).encode()).hexdigest()
        return self.folder / "scratch" / digest[:16]

    def step(
        self,
        name: str,
        settings: dict[str, Any],
        measure: Callable[[], Result],
        *,
        saves_model: bool = False,
    ) -> Result:
        path = self.folder / "results" / f"{name}.json"
        settings = json.loads(json.dumps({**settings, "quick": self.quick}))
        if path.exists():
            result = _read_result(path)
            before = result["settings"]
            if changed := [
                key for key in before | settings if before.get(key) != settings.get(key)
            ]:
                raise InputError(
                    f"{path} was measured with {changed[0]} {before.get(changed[0])}, not "
                    f"{settings.get(changed[0])}. Choose another --output, or delete that file."
                )
            if not saves_model or self.model(name).is_dir():
                return result
        started = time.process_time()
        result = {"settings": settings, **measure()}
        result["cpu_seconds"] = round(time.process_time() - started)
        write_json(path, result, indent=1)
        return result

    def write_tables(self, tables: Callable[[Results], dict[str, Table]]) -> str:
        """Set out every result in the folder, including those of earlier commands."""
        page = as_page(tables(read_results(self.folder / "results")).values())
        (self.folder / "tables.md").write_text(page, "utf-8")
        return page


def read_results(folder: Path) -> Results:
    return {path.stem: _read_result(path) for path in sorted(folder.glob("*.json"))}


def _read_result(path: Path) -> Result:
    try:
        result = dict(read_json(path))
        return result | {"settings": dict(result["settings"])}
    except (ValueError, TypeError, KeyError) as error:
        raise InputError(f"{path} is damaged ({error}). Delete it to measure again.") from error
