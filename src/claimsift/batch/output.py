"""The output folder. Readers of Parquet skip the names that begin with _ or a dot."""

import json
import logging
import re
import shutil
import uuid
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pyarrow
import pyarrow.parquet
from filelock import FileLock, Timeout

from claimsift import disk
from claimsift.batch.parts import Part
from claimsift.batch.settings import Settings
from claimsift.errors import InputError
from claimsift.fingerprints import fingerprint
from claimsift.reports.data import as_csv
from claimsift.reports.terminal import printable

FORMAT = 4
MANIFEST, FAILURES, _LOCK, _SCRATCH = "_claimsift.json", "_failures.csv", "_lock", "_scratch"
_PART = re.compile(r"(?P<source>[\da-f]{24})-(?P<version>[\da-f]{8})-\d+\.parquet")

_TEXT, _WHOLE, _REAL = pyarrow.string(), pyarrow.int64(), pyarrow.float64()
_SENTENCE = {
    **{"file": _TEXT, "document": _TEXT, "row": _WHOLE, "index": _WHOLE, "text": _TEXT},
    **{"speaker": _TEXT, "start": _REAL, "end": _REAL, "language": _TEXT, "paragraph": _WHOLE},
    **{"page": _WHOLE, "offset": _WHOLE, "line": _TEXT, "score": _REAL, "rank": _WHOLE},
}
_HIT = {
    **dict.fromkeys(("title", "speaker", "date", "source", "language", "reason"), _TEXT),
    "relevance": _REAL,
}
_FACT_CHECK = {
    **dict.fromkeys(("claim", "id", "rating", "url", "publisher"), _TEXT),
    **_HIT,
    "differences": pyarrow.list_(_TEXT),
    "later": pyarrow.bool_(),
}
_PASSAGE = {"text": _TEXT, "page": _WHOLE, "start": _REAL, **_HIT}


def _list_of(fields: Mapping[str, Any]) -> Any:
    return pyarrow.list_(pyarrow.struct(fields))


_PASSAGES = _list_of(_PASSAGE | {"differences": pyarrow.list_(_TEXT)})
_POINTS = _list_of({"period": _TEXT, "value": _REAL, "cell": _TEXT})
_STATISTIC = {
    **dict.fromkeys(("text", "about", "stance", "series", "place", "unit", "compared"), _TEXT),
    **{"claimed": _REAL, "found": _REAL, "points": _POINTS, "source": _TEXT, "url": _TEXT},
}
SCHEMA = pyarrow.schema(
    _SENTENCE
    | {"fact_checks": _list_of(_FACT_CHECK), "passages": _PASSAGES, "context": _TEXT, "date": _TEXT}
    | {
        "checked_before": pyarrow.bool_(),
        "related_checks": _list_of(_FACT_CHECK),
        "closest": _PASSAGES,
        "statistics": _list_of(_STATISTIC),
    }
)

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Folder:
    path: Path

    @contextmanager
    def claimed(self, settings: Settings) -> Iterator[None]:
        """For this job alone, and only if what it holds was made in the same way."""
        if not self.exists() and self.path.exists() and not self._is_empty():
            raise InputError(
                f"{self.path} is not the output of `claimsift batch`, and not an empty folder. "
                "Name a new folder."
            )
        self.path.mkdir(parents=True, exist_ok=True)
        try:
            lock = FileLock(self.path / _LOCK).acquire(blocking=False)
        except Timeout:
            raise InputError(f"Another job is writing to {self.path}. Wait for it.") from None
        with lock:
            described = settings.described()
            if self.exists():
                before = self._manifest()
                self._check_against(before, described)
                if (before["format"], before.get("model")) != (FORMAT, described["model"]):
                    self._set_aside(before)
            shutil.rmtree(self.path / _SCRATCH, ignore_errors=True)
            (self.path / _SCRATCH).mkdir(exist_ok=True)
            manifest = {"format": FORMAT, **described}
            with self._writing(MANIFEST) as partial:
                partial.write_text(json.dumps(manifest, indent=1))
            yield
            shutil.rmtree(self.path / _SCRATCH, ignore_errors=True)

    def exists(self) -> bool:
        return (self.path / MANIFEST).is_file()

    def has(self, part: Part) -> bool:
        return (self.path / part.name).exists()

    def drop_outdated(self, parts: Iterable[Part]) -> int:
        """Of files that have changed. Gives how many other files are no longer among the parts.

        Those are kept, since a disk that is not mounted looks the same as a deleted archive.
        """
        versions, others = {part.source: part.version for part in parts}, set()
        for path in list(self.path.iterdir()):
            if name := _PART.fullmatch(path.name):
                if name["source"] not in versions:
                    others.add(name["source"])
                elif name["version"] != versions[name["source"]]:
                    path.unlink()
        return len(others)

    def count_attempt(self, part: Part) -> int:
        with (self.path / _SCRATCH / f"{part.name}.tries").open("ab") as tally:
            tally.write(b".")
            return tally.tell()

    def write(self, part: Part, rows: Sequence[Mapping[str, Any]]) -> None:
        with self._writing(part.name) as partial:
            table = pyarrow.Table.from_pylist(rows, SCHEMA)
            pyarrow.parquet.write_table(table, partial, compression="zstd")

    def list_failures(self, failures: Iterable[tuple[str, str]]) -> None:
        rows = [{"file": printable(f), "cause": printable(c)} for f, c in sorted(failures)]
        with self._writing(FAILURES) as partial:
            partial.write_text(as_csv(rows, ("file", "cause")), "utf-8", newline="")

    @contextmanager
    def _writing(self, name: str) -> Iterator[Path]:
        """A name appears only when its file is whole, and a second writer replaces the first's."""
        partial = self.path / _SCRATCH / uuid.uuid4().hex
        yield partial
        disk.publish(partial, self.path / name)

    def _set_aside(self, before: Mapping[str, Any]) -> None:
        """Move what another ranker or format made, so that all that is left reads as one table."""
        earlier = self.path / f"_earlier-{fingerprint(before)}"
        earlier.mkdir(exist_ok=True)
        shutil.copyfile(self.path / MANIFEST, earlier / MANIFEST)
        for path in list(self.path.iterdir()):
            if _PART.fullmatch(path.name):
                path.replace(earlier / path.name)
        log.warning(
            "%s was made with another ranker or format, so all is scored again. "
            "The earlier output is in %s.",
            self.path,
            earlier.name,
        )

    def _is_empty(self) -> bool:
        ours = (_LOCK, _SCRATCH)
        return self.path.is_dir() and all(
            each.name in ours or each.name.startswith(".") for each in self.path.iterdir()
        )

    def _manifest(self) -> dict[str, Any]:
        try:
            before = dict(json.loads((self.path / MANIFEST).read_bytes()))
            newer = before["format"] > FORMAT
        except (ValueError, TypeError, KeyError) as error:
            raise InputError(f"{self.path / MANIFEST} is damaged. Name a new folder.") from error
        if newer:
            raise InputError(f"{self.path} was written by a newer claimsift. Upgrade claimsift.")
        return before

    def _check_against(self, before: Mapping[str, Any], described: Mapping[str, Any]) -> None:
        # The shipped rankers change with claimsift, and that is no change of settings.
        free = (
            {"own_model"}
            if described["own_model"] or before.get("own_model")
            else {"own_model", "model"}
        )
        for name, value in described.items():
            if name not in free and before.get(name) != value:
                raise InputError(
                    f"{self.path} was begun with {name.replace('_', '-')} {before.get(name)}, not "
                    f"{value}. Give the same as before, or name a new folder."
                )
