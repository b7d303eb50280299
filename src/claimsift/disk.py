"""Making sure that what was written outlasts a power cut."""

import os
import shutil
from contextlib import suppress
from pathlib import Path


def flush(path: Path) -> None:
    """A file's content, or the names in a folder."""
    if path.is_dir():
        # Windows and some network file systems cannot flush a folder.
        with suppress(OSError):
            _flush(path, os.O_RDONLY)
    else:
        _flush(path, os.O_RDWR)


def publish(partial: Path, target: Path) -> None:
    """Rename a finished file or flat folder, so that the name never stands for less than all."""
    for path in [*partial.iterdir(), partial] if partial.is_dir() else [partial]:
        flush(path)
    partial.replace(target)
    flush(target.parent)


def publish_over(partial: Path, target: Path) -> None:
    """Publish a file whose target may be open. Windows lets that be written but not replaced."""
    try:
        publish(partial, target)
    except PermissionError:
        shutil.copyfile(partial, target)
        flush(target)


def remove(path: Path) -> None:
    """Windows cannot delete a file that is open, so there it is emptied."""
    try:
        path.unlink(missing_ok=True)
    except PermissionError:
        path.write_bytes(b"")


def _flush(path: Path, flags: int) -> None:
    descriptor = os.open(path, flags)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
