"""The one queue of searches that run beside people's requests.

Live sentences come first, and have a thread to themselves so that none waits for a step that has
begun. The backlog gets a second thread, which gives way to them and to people.
"""

import logging
import threading
from collections.abc import Callable

from claimsift.desk.backlog import Backlog
from claimsift.newsroom.planning import Planner
from claimsift.newsroom.records import CLAIM_SCORE, DeskSentence
from claimsift.newsroom.refusals import Refusal
from claimsift.newsroom.store.findings import Finding

REST_SECONDS = 0.5
log = logging.getLogger(__name__)

Matched = Callable[[DeskSentence, Finding], None]


class WorkQueue:
    def __init__(self, planner: Planner, matched: Matched | None = None) -> None:
        self._planner, self._matched = planner, matched
        self._claims: list[DeskSentence] = []
        self._others: list[DeskSentence] = []
        self._changed = threading.Condition()
        self._open = True
        self.waiting = 0
        """Live sentences. The one being matched counts too."""
        self._thread = threading.Thread(target=self._work_on_live, daemon=True)
        self._thread.start()

    def offer(self, sentence: DeskSentence) -> None:
        with self._changed:
            (self._claims if sentence.score >= CLAIM_SCORE else self._others).append(sentence)
            self.waiting += 1
            self._changed.notify_all()

    def work_on(
        self, backlog: Backlog, give_way: Callable[[], object], stop: threading.Event
    ) -> None:
        """Take its steps in this thread, until `stop` is set."""
        rest = 0.0
        while not stop.wait(rest):
            give_way()
            step, rest = None, REST_SECONDS
            try:
                if step := backlog.next_step():
                    step.take()
                    rest = 0
            except Refusal:  # The transcript was corrected or deleted under it.
                pass
            except Exception as error:
                # Whoever opens a claim gets the same error, where it can be acted on.
                log.warning("Searching in advance failed, and will be tried again: %s", error)
                if step:
                    backlog.put_off(step.transcript)
                rest = 20 * REST_SECONDS

    def finish(self, stop: threading.Event) -> None:
        with self._changed:
            self._changed.wait_for(lambda: not self.waiting or stop.is_set())

    def close(self) -> None:
        with self._changed:
            self._open = False
            self._changed.notify_all()
        self._thread.join()

    def _work_on_live(self) -> None:
        while sentence := self._next_live():
            try:
                if (matched := self._planner.match_live(sentence)) and self._matched:
                    self._matched(*matched)
            except Exception as error:
                log.warning("Could not match sentence %s: %s", sentence.index, error)
            with self._changed:
                self.waiting -= 1
                self._changed.notify_all()

    def _next_live(self) -> DeskSentence | None:
        """Claims first, and the newest first: after a delay, what is said now matters most."""
        with self._changed:
            self._changed.wait_for(lambda: self._claims or self._others or not self._open)
            return (self._claims or self._others).pop() if self._open else None
