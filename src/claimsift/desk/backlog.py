"""The work that nobody is waiting for yet: for open transcripts, the board and the inbox."""

import math
import threading
import time
from collections import deque
from contextlib import suppress
from functools import partial
from itertools import islice

from claimsift.checking.models import Models
from claimsift.monitoring.inbox import Inbox
from claimsift.monitoring.scope import Scope
from claimsift.newsroom import scoring
from claimsift.newsroom.planning import FOR_A_DIGEST, Planner, Step, Task
from claimsift.newsroom.refusals import Missing
from claimsift.newsroom.store import DeskFile, board, events, transcripts

TRANSCRIPTS_WATCHED, LIVE_WATCHED = 8, 4
WANTED_SECONDS, PERIODS_WANTED = 600, 8
RETRY_SECONDS = 60
LISTING_SECONDS = 5
"""While there is other work, the inbox's transcripts are listed no more often than this."""


class Backlog:
    def __init__(self, file: DeskFile, models: Models, planner: Planner, inbox: Inbox) -> None:
        self._file, self._models, self._planner, self._inbox = file, models, planner, inbox
        self._watched: deque[int] = deque(maxlen=TRANSCRIPTS_WATCHED)
        self._wanted: dict[Scope, float] = {}
        self._unsearched: deque[tuple[int, bool]] = deque()
        """The inbox's transcripts, each with whether it is searched unasked."""
        self._listed = -math.inf
        self._failed: dict[int, float] = {}
        self._finished: object = None
        self._lock = threading.Lock()

    def watch(self, transcript: int) -> None:
        with self._lock:
            self._failed.pop(transcript, None)
            if transcript in self._watched:
                self._watched.remove(transcript)
            self._watched.appendleft(transcript)

    def want(self, scope: Scope) -> None:
        """Have a period searched. Unasked, only the new items of what is followed are."""
        period = Scope(scope.since, scope.until, source=scope.source)
        with self._lock:
            if next(iter(self._wanted), None) != period:
                self._unsearched, self._listed = deque(), -math.inf
            others = [each for each in self._wanted.items() if each[0] != period]
            self._wanted = dict([(period, time.monotonic()), *others][:PERIODS_WANTED])

    def put_off(self, transcript: int) -> None:
        """After a failure, so that the others get their turn."""
        with self._lock:
            self._failed[transcript] = time.monotonic()

    def next_step(self) -> Step | None:
        """Return the most urgent. What nobody has asked to see comes last."""
        self._inbox.comparer.save()
        now = time.monotonic()
        with self._file.reading() as db:
            live, last_event = transcripts.live_lately(db, LIVE_WATCHED), events.latest(db)
            models = self._models.evidence_fingerprint
        with self._lock:
            failed = {number for number, at in self._failed.items() if now - at < RETRY_SECONDS}
            opened = [n for n in dict.fromkeys((*live, *self._watched)) if n not in failed]
            wanted = [scope for scope, at in self._wanted.items() if now - at < WANTED_SECONDS]
        state = last_event, opened, wanted, failed, self._planner.state()
        if state == self._finished:
            return None
        steps = [(False, step) for number in opened for step in self._first(number)]
        with self._file.reading() as db:
            on_the_board = board.unsearched(db, models)
        if on_the_board and on_the_board.transcript not in failed:
            steps.append((False, self._planner.step_for(on_the_board)))
        steps += self._for_the_inbox(failed)
        if not steps or (not self._unsearched and now - self._listed > LISTING_SECONDS):
            self._list_the_inbox(wanted)
            steps += self._for_the_inbox(failed)
        if not steps:
            self._finished = state
            return None
        return min(steps, key=lambda each: (each[0], each[1].task))[1]

    def _list_the_inbox(self, wanted: list[Scope]) -> None:
        asked = [each.id for scope in wanted for each in self._inbox.unsearched(scope)]
        followed = [each.id for each in self._inbox.unsearched(Scope()) if each.followed]
        self._unsearched = deque((n, n not in asked) for n in dict.fromkeys([*asked, *followed]))
        self._listed = time.monotonic()

    def _for_the_inbox(self, failed: set[int]) -> list[tuple[bool, Step]]:
        left = self._unsearched
        while left:
            number, unasked = left[0]
            if number not in failed and (steps := self._first(number, for_a_digest=True)):
                return [(unasked, steps[0])]
            left.popleft()
        return []

    def _first(self, transcript: int, for_a_digest: bool = False) -> list[Step]:
        if for_a_digest and transcript in scoring.outdated(self._file, self._models):
            score = partial(scoring.score_again, self._file, self._models, transcript)
            return [Step(Task.HOLD, transcript, (), score)]
        with suppress(Missing):
            tasks = FOR_A_DIGEST if for_a_digest else frozenset(Task)
            return list(islice(self._planner.steps(transcript, tasks), 1))
        return []
