"""A limit on a whole transfer. httpx limits each read, which a trickle never exceeds."""

import socket
import threading
import time
from contextlib import suppress
from typing import Any, Self

from claimsift.errors import InputError
from claimsift.fetching import limits
from claimsift.fetching.failures import Unavailable
from claimsift.messages import Message


class Deadline:
    def __init__(self, address: str) -> None:
        self.received = 0
        self._address, self._start = address, time.monotonic()
        self._sockets: list[socket.socket] = []
        self._over, self._missed = threading.Event(), False
        self._watcher = threading.Thread(target=self._watch, daemon=True)

    def trace(self, event: str, details: dict[str, Any]) -> None:
        """For httpcore's `trace` extension. TLS takes the socket over, so a duplicate is kept."""
        if event.endswith("connect_tcp.complete"):
            self._sockets.append(details["return_value"].get_extra_info("socket").dup())

    def _watch(self) -> None:
        while not self._over.wait(0.25):
            allowed = limits.SECONDS + self.received / limits.BYTES_A_SECOND
            if time.monotonic() - self._start > min(allowed, limits.MOST_SECONDS):
                self._missed = True
                for each in list(self._sockets):
                    with suppress(OSError):
                        each.shutdown(socket.SHUT_RDWR)

    def __enter__(self) -> Self:
        self._watcher.start()
        return self

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        self._over.set()
        self._watcher.join()
        for each in self._sockets:
            each.close()
        # To the reader, the shutdown looks like a broken connection or like the end of the body.
        if self._missed and (error is None or isinstance(error, InputError)):
            raise Unavailable(
                Message("too_slow", address=self._address, seconds=time.monotonic() - self._start)
            ) from error
