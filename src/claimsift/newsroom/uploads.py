"""Files that arrive in requests. The name that a client gives is a label, never a path."""

import mimetypes
import re
import shutil
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from claimsift.errors import InputError
from claimsift.messages import Message
from claimsift.reading import files, kinds
from claimsift.reports.terminal import printable

_PREFIX = ".upload-"
ABANDONED_SECONDS = 2 * 24 * 3600


def label(name: str) -> str:
    if last := printable(" ".join(re.split(r"[/\\]", name)[-1].split())):
        return last
    raise InputError(Message("file_has_no_name"))


class Upload:
    def __init__(self, name: str, folder: Path) -> None:
        """It is written under `folder`, from where a recording can be kept without copying."""
        self.name = name
        folder.mkdir(exist_ok=True)
        # The readers take a hint from the extension.
        suffix = re.search(r"\.[a-z0-9]{1,9}\Z", name.lower())
        stem = Path(tempfile.mkdtemp(prefix=_PREFIX, dir=folder), "uploaded-file")
        self.path = stem.with_suffix(suffix[0] if suffix else "")

    def by_its_name(self, message: str) -> str:
        """A message about the temporary file, as one about the file that was sent."""
        return message.replace(str(self.path), self.path.name).replace(self.path.name, self.name)

    def recording_type(self) -> str | None:
        """The media type to serve it with, which is never one that a browser would run."""
        with files.opened(self.path) as file:
            if not kinds.is_recording(file.read(kinds.HEAD_BYTES), self.name):
                return None
        guess = mimetypes.guess_type(self.path.name)[0] or ""
        return guess if guess.startswith(("audio/", "video/")) else "application/octet-stream"

    def discard(self) -> None:
        shutil.rmtree(self.path.parent, ignore_errors=True)


def sweep(folder: Path) -> None:
    """Remove what a killed desk left. Newer uploads may belong to another that is running."""
    for left in folder.glob(f"{_PREFIX}*"):
        with suppress(OSError):
            if time.time() - left.stat().st_mtime > ABANDONED_SECONDS:
                shutil.rmtree(left)
