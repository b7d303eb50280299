"""Keeping the desk's library up to date. This gives way to people and to live text."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from claimsift import progress
from claimsift.checking.models import Models
from claimsift.desk.lanes import until
from claimsift.desk.updating import Updater
from claimsift.following import Follower
from claimsift.library.collection import Collection
from claimsift.monitoring.receiving import Receiver
from claimsift.newsroom.store import DeskFile
from claimsift.reserved import recordings_of

REST_SECONDS, REST_AFTER_FAILURE_SECONDS, STOPPING_SECONDS = 1.0, 60.0, 2.0
LONGEST_PAUSE_SECONDS = 2.0
"""At each step. A desk that is never idle still gets its updates."""
log = logging.getLogger(__name__)


class Watch:
    def __init__(
        self,
        path: Path,
        file: DeskFile,
        models: Models,
        busy: Callable[[], bool],
        closing: threading.Event,
        speech_model: str | None,
        allow_fetch: bool,
        update_minutes: float,
    ) -> None:
        self._busy, self._closing = busy, closing
        self.receiver = Receiver(file, models, recordings_of(path), speech_model)
        with ExitStack() as opened:
            # A connection each, so that none waits for another's long write.
            self.library, updated, self._filled = (
                opened.enter_context(Collection(path)) for _ in range(3)
            )
            self.updater = Updater(Follower(self.library), update_minutes, allow_fetch)
            working = Follower(updated, self.receiver)
            for what, step, giving_way in (
                ("Updating what is followed", lambda: self.updater.advance(working), updated),
                ("Indexing the library", self._fill_in, None),
            ):
                thread = threading.Thread(
                    target=self._repeat, args=(what, step, giving_way), daemon=True
                )
                thread.start()
                # A server that has gone silent must not keep the desk from stopping.
                opened.callback(thread.join, STOPPING_SECONDS)
            opened.callback(closing.set)
            self.close = opened.pop_all().close

    def _repeat(self, what: str, step: Callable[[], bool], library: Collection | None) -> None:
        rest = REST_SECONDS
        with progress.shown_by(self._display(library)):
            while not self._closing.wait(rest):
                try:
                    rest = 0 if step() else REST_SECONDS
                except Exception as error:
                    if not self._closing.is_set():
                        log.warning("%s failed, and will be tried again: %s", what, error)
                    rest = REST_AFTER_FAILURE_SECONDS

    def _display(self, library: Collection | None) -> progress.Display:
        @contextmanager
        def display(description: str, total: int | None) -> Iterator[progress.Advance]:
            with until(self._closing)(description, total) as go_on:

                def advance(steps: int) -> None:
                    # A pause inside a transaction would hold up the very work that it is for.
                    if library and not library.storage.in_transaction:
                        self.give_way()
                    go_on(steps)

                yield advance

        return display

    def give_way(self) -> bool:
        """Gives whether the desk is stopping."""
        deadline = time.monotonic() + LONGEST_PAUSE_SECONDS
        while self._busy() and time.monotonic() < deadline and not self._closing.wait(0.05):
            pass
        return self._closing.is_set()

    def _fill_in(self) -> bool:
        if not self._busy():
            self._filled.fill_in(self.give_way)
        return False
