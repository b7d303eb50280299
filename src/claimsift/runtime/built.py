"""A model's folder in the cache: built once, however many processes ask, and checked at each load.

A folder is removed only after its replacement is whole, since its base may be out of reach.
"""

import errno
import logging
import shutil
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from claimsift import disk, progress
from claimsift.errors import ClaimsiftError, ModelError
from claimsift.messages import Message
from claimsift.runtime import checksums
from claimsift.runtime.checksums import Condition

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class BuiltModel:
    name: str
    folder: Path
    build: Callable[[Path], object]
    """Writes the model into an empty folder."""

    def is_ready(self) -> bool:
        with suppress(OSError):
            return checksums.condition(self.folder) is Condition.WHOLE
        return False

    def load[Loaded](self, read: Callable[[Path], Loaded]) -> Loaded:
        try:
            if checksums.condition(self.folder) is not Condition.WHOLE:
                self._replace()
            return self._read(read)
        except PermissionError as error:
            raise ModelError(
                f"You may not read the built {self.name} model in {self.folder}. Ask its owner to "
                "run `chmod -R a+rX` on it, or set CLAIMSIFT_CACHE to a folder of your own."
            ) from error
        except Exception as error:
            if not _lacks_memory(error):
                raise
            raise ModelError(Message("out_of_memory", name=self.name)) from error

    def _read[Loaded](self, read: Callable[[Path], Loaded]) -> Loaded:
        try:
            return read(self.folder)
        # ONNX Runtime, tokenizers and CTranslate2 have no class of error that names a cause.
        except Exception as error:
            if isinstance(error, ClaimsiftError) or _lacks_memory(error):
                raise
            raise ModelError(
                Message("model_unloadable", name=self.name, folder=self.folder, error=error)
            ) from error

    def _replace(self) -> None:
        partial, old = self.folder.with_suffix(".partial"), self.folder.with_suffix(".old")
        try:
            self.folder.parent.mkdir(parents=True, exist_ok=True)
            with progress.task(f"Preparing the {self.name} model"), self._lock():
                if (found := checksums.condition(self.folder)) is Condition.WHOLE:
                    return
                if found is Condition.DAMAGED:
                    log.warning("The built %s model is damaged. Building it again.", self.name)
                _remove(partial, old)
                partial.mkdir()
                try:
                    self.build(partial)
                    _seal(partial)
                    if found is not Condition.MISSING:
                        self.folder.rename(old)
                    disk.publish(partial, self.folder)
                finally:
                    if old.exists() and not self.folder.exists():
                        old.rename(self.folder)
                    _remove(partial, old)
        except OSError as error:
            if _lacks_memory(error):
                raise
            raise ModelError(
                Message("model_not_built", name=self.name, folder=self.folder.parent, error=error)
            ) from error

    def _lock(self) -> FileLock:
        return FileLock(f"{self.folder}.lock")


def _seal(folder: Path) -> None:
    checksums.record(folder)
    # onnx lets only the owner read the weights, whatever the umask, and a cache may be shared.
    for path in folder.iterdir():
        with suppress(OSError):
            shutil.copymode(folder / checksums.RECORD, path)


def _lacks_memory(error: Exception) -> bool:
    if isinstance(error, OSError):
        return error.errno == errno.ENOMEM
    signs = ("bad_alloc", "bad allocation", "allocate memory", "out of memory")
    return isinstance(error, MemoryError) or any(sign in str(error).lower() for sign in signs)


def _remove(*folders: Path) -> None:
    for folder in folders:
        shutil.rmtree(folder, ignore_errors=True)
