"""Whether `claimsift live` is following a transcript, which a lock tells even after a kill."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from claimsift.newsroom.store import DeskFile


@contextmanager
def following_lock(file: DeskFile, transcript: int, seconds: float = 0) -> Iterator[bool]:
    """Gives False if another process holds it for longer than `seconds`."""
    with file.reading() as db:
        library = Path(db.execute("PRAGMA database_list").fetchone()["file"])
    path = library.with_name(f".{library.name}-live-{transcript}")
    try:
        lock = FileLock(path).acquire(seconds)
    except Timeout:
        yield False
        return
    with lock:
        try:
            yield True
        finally:
            # While it is held, since afterwards it may be the next holder's.
            with suppress(OSError):
                path.unlink()
