"""Looking for the best claims' evidence, and any sentence's fact-checks, before anybody asks."""

import logging
import threading
from collections import deque
from collections.abc import Callable
from functools import partial

from claimsift import progress
from claimsift.checking.checker import MATCHING, SCREENING
from claimsift.checking.selection import USUAL_TOP
from claimsift.desk.lanes import until
from claimsift.desk.records import CLAIM_SCORE
from claimsift.desk.refusals import Refusal
from claimsift.desk.research import Research
from claimsift.desk.store import DeskFile, findings, transcripts

TRANSCRIPTS_WATCHED = 4
CLAIMS_MATCHED = 200
SCREENED_AT_ONCE = 16
REST_SECONDS = 0.5
log = logging.getLogger(__name__)


class Prefetcher:
    """Works on the transcripts that were opened last, whenever nobody is waiting for a model."""

    def __init__(
        self, file: DeskFile, research: Research, busy: Callable[[], bool], stop: threading.Event
    ) -> None:
        self._file, self._research, self._busy, self._stop = file, research, busy, stop
        self._watched: deque[int] = deque(maxlen=TRANSCRIPTS_WATCHED)
        self._lock = threading.Lock()

    def watch(self, transcript: int) -> None:
        self._forget(transcript)
        with self._lock:
            self._watched.appendleft(transcript)

    def run(self) -> None:
        with progress.shown_by(until(self._stop)):
            while not self._stop.is_set():
                with self._lock:
                    watched = list(self._watched)
                if self._busy() or not any(map(self._advance, watched)):
                    self._stop.wait(REST_SECONDS)

    def _advance(self, transcript: int) -> bool:
        try:
            if step := self._next_step(transcript):
                step()
            return step is not None
        except Exception as error:
            # Whoever opens a claim gets the same error, where it can be acted on.
            if not isinstance(error, Refusal):
                log.warning("Looking for evidence in advance stopped: %s", error)
            self._forget(transcript)
            return False

    def _next_step(self, transcript: int) -> Callable[[], object] | None:
        basis = self._research.basis()
        with self._file.reading() as db:
            live = transcripts.summary(db, transcript).live
            complete = findings.progress(db, transcript, basis)
            order = "position" if live else "score"
            claims = transcripts.leading(db, transcript, CLAIM_SCORE, order, CLAIMS_MATCHED)
            # Whoever feeds a live transcript matches its claims as they come.
            for position in claims:
                if position not in complete and not live:
                    return partial(self._research.match, transcript, [position], MATCHING)
        for position in claims[:USUAL_TOP]:
            if not complete.get(position):
                return partial(self._research.finding, transcript, position)
        if not live and (others := self._research.unsearched(transcript)):
            return partial(self._research.match, transcript, others[:SCREENED_AT_ONCE], SCREENING)
        return None

    def _forget(self, transcript: int) -> None:
        with self._lock:
            if transcript in self._watched:
                self._watched.remove(transcript)
