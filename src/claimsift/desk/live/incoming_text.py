"""Text from a pipe or a growing file, as it comes. An empty string means that nothing has."""

import codecs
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

from claimsift.errors import InputError
from claimsift.reading import files
from claimsift.reserved import refuse_if_reserved

POLL_SECONDS = 0.05
REWRITE_SECONDS = 1.0
"""How long a program may take to write the whole file again, as some do for every caption."""
BLOCK = 2048
log = logging.getLogger(__name__)


def incoming_text(source: str) -> Iterator[str]:
    """A pipe's text ends when the pipe does. A file's never ends."""
    with files.opened(source) as file:
        blocks: Iterator[bytes | None]
        # A buffered reader would wait until its buffer is full.
        if source == "-":
            blocks = _from_pipe(getattr(file, "raw", file))
        elif stat.S_ISREG(os.fstat(file.fileno()).st_mode):
            blocks = _from_file(Path(source))
        else:
            blocks = _from_pipe(os.fdopen(os.dup(file.fileno()), "rb", buffering=0))
    return _decoded(blocks, files.name_of(source))


def _from_pipe(pipe: BinaryIO) -> Iterator[bytes]:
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


def _from_file(path: Path) -> Iterator[bytes | None]:
    """None where the file starts over. It is opened for each look, as it may be replaced."""
    position, tail, last_agreed = 0, b"", time.monotonic()
    while True:
        seen = b""
        refuse_if_reserved(path)
        with suppress(OSError), path.open("rb") as file:
            file.seek(position - len(tail))
            seen = file.read(len(tail) + BLOCK)
        block = b""
        if seen.startswith(tail):
            block, last_agreed = seen[len(tail) :], time.monotonic()
            position, tail = position + len(block), seen[-256:]
        elif time.monotonic() - last_agreed > REWRITE_SECONDS:
            position, tail = 0, b""
            yield None
        yield block
        if not block:
            time.sleep(POLL_SECONDS)


def _decoded(blocks: Iterator[bytes | None], name: str) -> Iterator[str]:
    decoder, head, warned = None, b"", False
    for block in blocks:
        if block is None:
            decoder, head = None, b""
            yield "\n\n"
            continue
        if decoder is None and len(head := head + block) >= 2:
            wide = head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
            decoder = codecs.getincrementaldecoder("utf-16" if wide else "utf-8-sig")("replace")
            block = head
        text = decoder.decode(block) if decoder else ""
        if "\0" in text:
            raise InputError(f"{name}: this is binary data. Live mode takes text or captions.")
        if "\ufffd" in text and not warned:
            warned = True
            log.warning("%s has bytes that are not UTF-8. They are shown as \ufffd.", name)
        yield text
