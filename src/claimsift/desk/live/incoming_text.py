"""Text from a pipe or a growing file, as it comes. None means that nothing has."""

import logging
import os
import queue
import stat
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from claimsift.desk.live.decoding import Decoder
from claimsift.desk.live.growing_file import BLOCK, REWRITE_SECONDS, GrowingFile
from claimsift.newsroom.store.live_steps import Step
from claimsift.reading import files
from claimsift.reports.terminal import printable

POLL_SECONDS = 0.05
SHORTEST_REPLAY = 20
"""In characters. Less than that may really have been said again."""
log = logging.getLogger(__name__)


class IncomingText:
    def __init__(self, source: str) -> None:
        self.name, self._path = files.name_of(source), Path(source)
        self._pipe: BinaryIO | None = None
        with files.opened(source) as file:
            # A buffered reader would wait until its buffer is full.
            if source == "-":
                self._pipe = getattr(file, "raw", file)
            elif not stat.S_ISREG(os.fstat(file.fileno()).st_mode):
                self._pipe = os.fdopen(os.dup(file.fileno()), "rb", buffering=0)
        self.origin = printable(source if self._pipe else str(self._path.resolve()))

    @property
    def is_file(self) -> bool:
        return self._pipe is None

    def goes_on_from(self, read: str) -> bool:
        """Whether the file is still the one of which that much was read."""
        file, deadline = GrowingFile(self._path, read), time.monotonic() + 3 * REWRITE_SECONDS
        while read and not (place := file.place()):
            if time.monotonic() > deadline:
                return False
            time.sleep(POLL_SECONDS)
        return not read or bool(place and place.same_file)

    def after(self, read: str) -> Iterator[Step | None]:
        """A pipe's text ends when the pipe does. A file's never ends."""
        warned = False
        for step in self._of_pipe(self._pipe, read) if self._pipe else self._of_file(read):
            if step and "\ufffd" in step.text and not warned:
                warned = True
                log.warning("%s has bytes that are not UTF-8. They are shown as \ufffd.", self.name)
            yield step

    def _of_file(self, read: str) -> Iterator[Step | None]:
        file = GrowingFile(self._path, read)
        while True:
            if steps := list(file.news()):
                yield from steps
            else:
                yield None
                time.sleep(POLL_SECONDS)

    def _of_pipe(self, pipe: BinaryIO, read: str) -> Iterator[Step | None]:
        for text in without_replay(map(Decoder(self.name).decode, _blocks(pipe)), read):
            yield Step("text", text) if text else None


def without_replay(texts: Iterator[str], read: str) -> Iterator[str]:
    """A program that is started again may begin with all it said before, or as `tail` does."""
    held = ""
    for text in texts:
        if (held := held + text) not in read:
            break
        yield ""
    else:
        yield held * (len(held) < min(SHORTEST_REPLAY, len(read)))
        return
    sizes = range(min(len(held), len(read)), min(SHORTEST_REPLAY, len(read)) - 1, -1)
    yield held[next((size for size in sizes if read.endswith(held[:size])), 0) :]
    yield from texts


def _blocks(pipe: BinaryIO) -> Iterator[bytes]:
    blocks: queue.Queue[bytes] = queue.Queue(64)

    def read() -> None:
        with suppress(OSError, ValueError):
            while block := pipe.read(BLOCK):
                blocks.put(block)
        blocks.put(b"")

    threading.Thread(target=read, daemon=True).start()
    while True:
        try:
            if not (block := blocks.get(timeout=POLL_SECONDS)):
                return
        except queue.Empty:
            block = b""
        yield block
