"""One program at a time works on a followed thing. The system frees a killed one's locks."""

import shutil
import tempfile
import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from claimsift import progress
from claimsift.library.storage import Storage

_scratches = weakref.WeakKeyDictionary[Storage, Path]()


class UpdateLock:
    def __init__(self, storage: Storage, followed: int) -> None:
        with storage.reading() as connection:
            file = connection.execute("PRAGMA database_list").fetchone()["file"]
        # Hidden, as the library may lie in a folder that it follows.
        folder = Path(file).with_name(f".{Path(file).name}-locks") if file else _scratch(storage)
        self._working, self._wanting = (FileLock(folder / f"{followed}.{end}") for end in "ab")

    @contextmanager
    def if_free(self) -> Iterator[bool]:
        taken = _taken(self._working)
        try:
            yield taken
        finally:
            self._working.release()

    @contextmanager
    def demanded(self, name: str) -> Iterator[None]:
        """An update that is under way gives way after the item that it is at."""
        with self._wanting:
            try:
                if not _taken(self._working):
                    with progress.task(f"Waiting for the update of {name} to stop") as advance:
                        while not _taken(self._working, 0.2):
                            advance(0)
                yield
            finally:
                self._working.release()

    def is_demanded(self) -> bool:
        free = _taken(self._wanting)
        self._wanting.release()
        return not free


def _scratch(storage: Storage) -> Path:
    """For a library in memory."""
    if storage not in _scratches:
        _scratches[storage] = folder = Path(tempfile.mkdtemp(prefix="claimsift-"))
        weakref.finalize(storage, shutil.rmtree, folder, ignore_errors=True)
    return _scratches[storage]


def _taken(lock: FileLock, seconds: float = 0) -> bool:
    try:
        lock.acquire(seconds)
    except Timeout:
        return False
    return True
