"""Updating a folder, whose files may still be being written."""

import time
from pathlib import Path

from claimsift.errors import InputError
from claimsift.fetching.waiting import wait
from claimsift.following.items import ROOT, Item
from claimsift.following.taking import Round
from claimsift.library.origins import address_of
from claimsift.messages import Message
from claimsift.reading import files_in

QUIET_SECONDS = 10.0
"""A file becomes a transcript once it has not changed for this long."""
_UNFINISHED = (".part", ".partial", ".crdownload", ".download", ".filepart", ".tmp")


def update_folder(update: Round) -> None:
    folder = Path(update.followed.name)
    found = [path for path in files_in([folder]) if path.suffix.lower() not in _UNFINISHED]
    if found == [folder]:
        raise InputError(Message("folder_missing", folder=folder))
    paths = {address_of(path): path for path in found}
    stamps = {address: _stamp(path) for address, path in paths.items()}
    # A drive that is not mounted looks like an empty folder.
    if not paths:
        return
    listed = [Item(key=address, address=address, stamp=stamps[address]) for address in paths]
    update.items.note(ROOT, listed[::-1] if update.settings.speech else listed)
    due = update.items.due(oldest_first=update.settings.speech, resting=update.scheduled)
    due = [item for item in due if item.key in paths]
    if update.settings.speech and due:
        quiet = min(_age(paths[item.key]) for item in due)
        wait(f"Waiting for files in {folder} to be finished", QUIET_SECONDS - max(quiet, 0))
    for item in update.each(due):
        if _stamp(paths[item.key]) == item.stamp:
            update.begin(item)
            try:
                update.take_file(item, paths[item.key])
            except InputError as error:
                update.fail(item, error)
    for item in update.items.dropped():
        if _is_deleted(Path(item.address)):
            update.withdraw(item)


def _stamp(path: Path) -> str | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return f"{status.st_size} {status.st_mtime_ns}"


def _age(path: Path) -> float:
    try:
        return time.time() - path.stat().st_mtime
    except OSError:
        return QUIET_SECONDS


def _is_deleted(path: Path) -> bool:
    try:
        path.lstat()
    except OSError as error:
        return isinstance(error, FileNotFoundError | NotADirectoryError)
    return False
