"""The units of work. Each becomes one file of the output, which is how none is done twice."""

import hashlib
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from claimsift import reading
from claimsift.batch import parquet
from claimsift.batch.settings import Settings
from claimsift.errors import InputError

BYTES_IN_A_ROW = 100
BYTES_IN_A_BUNDLE = 50_000
"""Small files travel together, so that scheduling costs little beside the work."""
MOST_BUNDLES = 20_000


@dataclass(frozen=True)
class Part:
    path: Path
    file: str
    """The path within the input."""
    version: str
    size: int
    rows: tuple[int, int] | None = None

    @property
    def source(self) -> str:
        return _digest(self.file, 24)

    @property
    def name(self) -> str:
        return f"{self.source}-{self.version}-{self.rows[0] if self.rows else 0}.parquet"

    def documents(self, settings: Settings) -> Sequence[parquet.ArchivedDocument | InputError]:
        if self.rows:
            return parquet.documents(self.path, *self.rows, settings)
        return [parquet.ArchivedDocument(reading.read(self.path, settings.reading))]


def parts_of(path: Path, settings: Settings) -> list[Part]:
    file = name_within(path, settings.input)
    try:
        status = path.stat()
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror}). Check the path.") from error
    version = _digest(f"{status.st_size} {status.st_mtime_ns}", 8)
    if path.suffix.lower() not in parquet.SUFFIXES:
        return [Part(path, file, version, status.st_size)]
    return [
        Part(path, file, version, (stop - start) * BYTES_IN_A_ROW, (start, stop))
        for start, stop in parquet.stretches(path, settings)
    ]


def name_within(path: Path, root: Path) -> str:
    return path.name if path == root else path.relative_to(root).as_posix()


def bundles(parts: Sequence[Part], workers: int) -> Iterator[list[Part]]:
    """Largest first, so that the workers finish together."""
    total = sum(part.size for part in parts)
    room = max(min(BYTES_IN_A_BUNDLE, total / workers / 4), total / MOST_BUNDLES)
    bundle: list[Part] = []
    size = 0
    for part in sorted(parts, key=lambda part: -part.size):
        bundle.append(part)
        if (size := size + part.size) >= room:
            yield bundle
            bundle, size = [], 0
    if bundle:
        yield bundle


def _digest(text: str, length: int) -> str:
    return hashlib.sha256(os.fsencode(text)).hexdigest()[:length]
