"""The files of the libraries that this process has open, which only SQLite may touch.

Closing any descriptor of a file drops every POSIX lock that the process holds on it. Another
program would then take itself for the library's last user and delete the write-ahead log, with
the work in it. Whatever opens a path that a user gave asks here first.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from claimsift.errors import InputError

_BESIDE = ("-wal", "-shm", "-journal")
_libraries: list[list[Path]] = []


def recordings_of(library: Path) -> Path:
    return library.with_name(f"{library.name}-recordings")


def parts_of(library: Path) -> list[Path]:
    """SQLite keeps its own files beside the real one, if `library` is a link."""
    real = os.path.realpath(library)
    own = [Path(real + suffix) for suffix in ("", *_BESIDE)]
    return [*own, recordings_of(library.absolute())]


def library_of(path: Path) -> Path:
    """The file that SQLite would keep `path` beside, or else `path` itself."""
    return Path(str(path).rpartition("-")[0]) if path.name.endswith(_BESIDE) else path


@contextmanager
def reserving(library: Path) -> Iterator[None]:
    _libraries.append(parts := parts_of(library))
    try:
        yield
    finally:
        _libraries.remove(parts)


def is_reserved(path: str | os.PathLike[str]) -> bool:
    """By identity and not by name, so that links to a library count too."""
    for part in {part for parts in list(_libraries) for part in parts}:
        with suppress(OSError):
            if part.samefile(path):
                return True
    return False


def refuse_if_reserved(path: str | os.PathLike[str]) -> None:
    if is_reserved(path):
        raise InputError(f"{os.fspath(path)}: this is part of the library itself. Name a document.")
