"""Looking for the best claims' evidence, and any sentence's fact-checks, before anybody asks."""

import logging
import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from claimsift import progress
from claimsift.checking.checker import MATCHING, SCREENING
from claimsift.checking.selection import USUAL_TOP
from claimsift.desk.lanes import until
from claimsift.newsroom.refusals import Missing, Refusal
from claimsift.newsroom.research import Research
from claimsift.newsroom.store import DeskFile, board, events, findings, transcripts

TRANSCRIPTS_WATCHED, LIVE_WATCHED = 8, 4
CLAIMS_FIRST = 200
"""A transcript's further claims wait until the best have their evidence."""
SCREENED_AT_ONCE = 16
REST_SECONDS = 0.5
log = logging.getLogger(__name__)


class _Step(NamedTuple):
    urgency: int
    """The lowest is taken first, whichever transcript it is for."""
    transcript: int
    take: Callable[[], object]


class Prefetcher:
    """Works on what is live or was opened last, whenever nobody is waiting for a model."""

    def __init__(
        self, file: DeskFile, research: Research, busy: Callable[[], bool], stop: threading.Event
    ) -> None:
        self._file, self._research, self._busy, self._stop = file, research, busy, stop
        self._watched: deque[int] = deque(maxlen=TRANSCRIPTS_WATCHED)
        self._failed: dict[int, str] = {}
        """By transcript, the cache key that it is no use trying again until somebody opens it."""
        self._finished: tuple[int, list[int], str] | None = None
        self._lock = threading.Lock()

    def watch(self, transcript: int) -> None:
        with self._lock:
            self._failed.pop(transcript, None)
            if transcript in self._watched:
                self._watched.remove(transcript)
            self._watched.appendleft(transcript)

    def run(self) -> None:
        with progress.shown_by(until(self._stop)):
            while not self._stop.is_set():
                try:
                    if self._busy() or not self._advance():
                        self._stop.wait(REST_SECONDS)
                except Refusal:  # The transcript was corrected or deleted under it.
                    self._stop.wait(REST_SECONDS)
                except Exception as error:
                    # Whoever opens a claim gets the same error, where it can be acted on.
                    log.warning("Looking for evidence in advance stopped: %s", error)
                    self._stop.wait(20 * REST_SECONDS)

    def _advance(self) -> bool:
        cache_key = self._research.cache_key()
        with self._file.reading() as db:
            live, last_event = transcripts.live_lately(db, LIVE_WATCHED), events.latest(db)
        with self._lock:
            numbers = [n for n in (*live, *self._watched) if self._failed.get(n) != cache_key]
        state = last_event, numbers, self._research.standings.cache_key()
        if self._finished == state:
            return False
        steps = self._step_for_board(cache_key)
        for transcript in dict.fromkeys(numbers):
            with suppress(Missing):
                steps += self._next_step(transcript, cache_key)
        if not steps:
            self._finished = state
            return False
        step = min(steps, key=lambda step: step.urgency)
        try:
            step.take()
        except Exception as error:
            if not isinstance(error, Refusal):
                with self._lock:
                    self._failed[step.transcript] = cache_key
            raise
        return True

    def _step_for_board(self, cache_key: str) -> list[_Step]:
        """The board shows which claims were checked before, whoever has their transcripts open."""
        with self._file.reading() as db:
            at = board.unsearched(db, cache_key)
            if not at or self._failed.get(at.transcript) == cache_key:
                return []
            positions = [transcripts.by_key(db, at).index]
        return [
            _Step(
                2, at.transcript, partial(self._research.match, at.transcript, positions, MATCHING)
            )
        ]

    def _next_step(self, transcript: int, cache_key: str) -> list[_Step]:
        updater = self._research.standings
        # The order of the list says whose evidence is wanted first.
        if batches := updater.batches(transcript):
            return [_Step(-1, transcript, partial(updater.update, transcript, batches[0]))]
        with self._file.reading() as db:
            leading = transcripts.claims(db, transcript)
            complete = findings.progress(db, transcript, cache_key)
        claims, others = self._research.unsearched(transcript, complete)
        match = partial(self._research.match, transcript)
        if claims and claims[0] in leading[:CLAIMS_FIRST]:
            return [_Step(0, transcript, partial(match, claims[:1], MATCHING))]
        for position in leading[:USUAL_TOP]:
            if not complete.get(position):
                return [_Step(1, transcript, partial(self._research.finding, transcript, position))]
        if claims:
            return [_Step(2, transcript, partial(match, claims[:1], MATCHING))]
        if others:
            return [_Step(3, transcript, partial(match, others[:SCREENED_AT_ONCE], SCREENING))]
        rest = updater.batches(transcript, least=0)[:1]
        return [_Step(4, transcript, partial(updater.update, transcript, each)) for each in rest]
