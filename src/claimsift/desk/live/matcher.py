"""Matching live sentences to earlier fact-checks, beside the scoring and never in its way."""

import logging
import threading
from collections.abc import Callable, Sequence
from dataclasses import replace

from claimsift.checking.checker import MATCHING, SCREENING
from claimsift.checking.inquiry import Stage
from claimsift.checking.nearness import LEAST_SCORE
from claimsift.newsroom.records import CLAIM_SCORE, DeskSentence
from claimsift.newsroom.research import Research
from claimsift.newsroom.store.findings import Finding

log = logging.getLogger(__name__)

Matched = Callable[[DeskSentence, Finding], None]


class Matcher:
    def __init__(
        self,
        research: Research,
        matched: Matched | None = None,
        for_claims: Sequence[Stage] = MATCHING,
    ) -> None:
        self._research, self._matched, self._for_claims = research, matched, for_claims
        self._claims: list[DeskSentence] = []
        self._others: list[DeskSentence] = []
        self._changed = threading.Condition()
        self._open = True
        self.waiting = 0
        """The claim being matched counts too."""
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def offer(self, sentence: DeskSentence) -> None:
        with self._changed:
            (self._claims if sentence.score >= CLAIM_SCORE else self._others).append(sentence)
            self.waiting += 1
            self._changed.notify_all()

    def finish(self, stop: threading.Event) -> None:
        with self._changed:
            self._changed.wait_for(lambda: not self.waiting or stop.is_set())

    def close(self) -> None:
        with self._changed:
            self._open = False
            self._changed.notify_all()
        self._thread.join()

    def _run(self) -> None:
        while claim := self._next():
            try:
                if claim.score >= LEAST_SCORE:
                    claim = replace(claim, standing=self._research.standing_of(claim))
                stages = self._for_claims if claim.is_claim else SCREENING
                if (found := self._research.match_sentence(claim, stages)) and self._matched:
                    self._matched(claim, found)
            except Exception as error:
                log.warning("Could not match sentence %s: %s", claim.index, error)
            with self._changed:
                self.waiting -= 1
                self._changed.notify_all()

    def _next(self) -> DeskSentence | None:
        """Claims first, and the newest first: after a backlog, what is said now matters most."""
        with self._changed:
            self._changed.wait_for(lambda: self._claims or self._others or not self._open)
            return (self._claims or self._others).pop() if self._open else None
