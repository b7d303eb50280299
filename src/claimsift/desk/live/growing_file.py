"""A file that another program adds to, and may move, correct or replace at any moment."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from claimsift.desk.live.decoding import Decoder
from claimsift.desk.live.rewriting import Resumption, resumption
from claimsift.newsroom.store.live_steps import Step
from claimsift.reserved import refuse_if_reserved

REWRITE_SECONDS = 1.0
"""How long a program may take to write the whole file again, as some do for every caption."""
BLOCK = 2048
TAIL = 256
"""The bytes last read, which show whether the file still goes on from them."""
ROOM_FOR_ADDITIONS = 1_000_000
log = logging.getLogger(__name__)


class GrowingFile:
    def __init__(
        self, path: Path, read: str = "", clock: Callable[[], float] = time.monotonic
    ) -> None:
        """`read` is what an earlier run had of it."""
        self._path, self._read, self._clock = path, read, clock
        self._decoder = Decoder(str(path))
        self._position = 0
        self._tail = None if read else b""
        self._judged: tuple[bytes, Resumption | None] = (b"", None)
        self._doubted_since: float | None = None
        self._told: set[str] = set()

    def news(self) -> Iterator[Step]:
        """Some of what the file has that has not been given yet, or nothing if there is none."""
        if self._tail is not None:
            seen = self._bytes(self._position - len(self._tail), len(self._tail) + BLOCK)
            if seen.startswith(self._tail):
                block = seen[len(self._tail) :]
                self._position, self._tail = self._position + len(block), seen[-TAIL:]
                self._judged, self._doubted_since = (b"", None), None
                yield from self._given(self._decoder.decode(block))
                return
        if place := self.place():
            yield from self._going_on(place)

    def place(self) -> Resumption | None:
        """Where the file goes on from what was read. None while that cannot be told."""
        content = self._bytes(0, 4 * len(self._read) + ROOM_FOR_ADDITIONS)
        if content != self._judged[0]:
            self._judged = content, resumption(self._read, Decoder(str(self._path)).decode(content))
        if (place := self._judged[1]) is None:
            self._doubted_since = None
            return None
        if self._doubted_since is None:
            self._doubted_since = self._clock()
        settled = place.sure or self._clock() - self._doubted_since > REWRITE_SECONDS
        return place if settled else None

    def _going_on(self, place: Resumption) -> Iterator[Step]:
        content, self._decoder = self._judged[0], Decoder(str(self._path))
        text = self._decoder.decode(content)
        if not place.same_file:
            self._tell("%s now holds other text, which is read from its start.")
            yield Step("another file")
        elif not self._read.endswith(text[: place.start]):
            self._tell("%s was changed in words already read. The transcript keeps them as read.")
        self._read = text[: place.start]
        self._position, self._tail = len(content), content[-TAIL:]
        self._judged, self._doubted_since = (b"", None), None
        yield from self._given(text[place.start :])

    def _given(self, text: str) -> Iterator[Step]:
        self._read += text
        return (Step("text", text[at : at + BLOCK]) for at in range(0, len(text), BLOCK))

    def _bytes(self, start: int, most: int) -> bytes:
        """The file is opened for each look, as it may have been replaced."""
        refuse_if_reserved(self._path)
        with suppress(OSError), self._path.open("rb") as file:
            file.seek(start)
            return file.read(most)
        return b""

    def _tell(self, message: str) -> None:
        if message not in self._told:
            self._told.add(message)
            log.warning(message, self._path)
