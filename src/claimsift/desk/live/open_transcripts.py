"""The live transcripts that a server is being sent pieces of, and those that everybody has left."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from sqlite3 import Connection

from claimsift.checking.models import Models
from claimsift.desk.live.following_lock import following_lock
from claimsift.desk.live.transcript import LiveTranscript
from claimsift.messages import Message
from claimsift.newsroom.records import DeskSentence
from claimsift.newsroom.refusals import Conflict, Refusal
from claimsift.newsroom.store import DeskFile, live_steps, transcripts
from claimsift.newsroom.store.live_steps import Step

IDLE_SECONDS = 1800
RESTART_SECONDS = 30
"""After its last words, how long the transcript of a killed `claimsift live` stays live."""
FORGOTTEN_SECONDS = 12 * 3600
"""The same for one that is sent pieces."""
LOOK_SECONDS = 5
log = logging.getLogger(__name__)


class OpenTranscripts:
    def __init__(
        self, file: DeskFile, models: Models, scored: Callable[[DeskSentence], None]
    ) -> None:
        self._file, self._models, self._scored = file, models, scored
        self._open: dict[int, LiveTranscript] = {}
        self._lock = threading.RLock()
        self._next_look = 0.0

    def hear(self, transcript: int, piece: Step, separate: bool = False) -> list[DeskSentence]:
        with self._lock:
            with self._file.reading() as db:
                if (answer := _answered(db, transcript, piece)) is not None:
                    return answer
                if not (forgotten := _was_forgotten(db, transcript)):
                    transcripts.unfinished(db, transcript)  # Refuses one that has been ended.
            if forgotten:
                with self._file.writing() as db:
                    transcripts.change(db, transcript, live=True)
            live = self._live(transcript)
            return self._passed_on(live.hear_apart(piece) if separate else live.hear(piece))

    def end(self, transcript: int, on_purpose: bool = True) -> list[DeskSentence]:
        with self._lock:
            try:
                return self._passed_on(self._live(transcript).end(on_purpose))
            finally:
                del self._open[transcript]

    def notice_pauses(self) -> None:
        with self._lock:
            for transcript, live in list(self._open.items()):
                with self._watching(transcript):
                    self._passed_on(live.notice_pause())
                if live.quiet_seconds > IDLE_SECONDS:
                    self._open.pop(transcript, None)
            if time.monotonic() > self._next_look:
                self._next_look = time.monotonic() + LOOK_SECONDS
                with self._watching():
                    self._end_those_left()

    def _end_those_left(self) -> None:
        with self._file.reading() as db:
            left = [number for number in live_steps.still_live(db) if _is_overdue(db, number)]
        for transcript in left:
            with self._watching(transcript), following_lock(self._file, transcript) as unfollowed:
                if unfollowed:
                    self.end(transcript, on_purpose=False)

    def _live(self, transcript: int) -> LiveTranscript:
        if transcript not in self._open:
            self._open[transcript] = LiveTranscript(self._file, self._models, transcript, "pieces")
        return self._open[transcript]

    def _passed_on(self, sentences: list[DeskSentence]) -> list[DeskSentence]:
        for sentence in sentences:
            self._scored(sentence)
        return sentences

    @contextmanager
    def _watching(self, transcript: int = 0) -> Iterator[None]:
        """Nobody waits for this work, and one transcript's failure must not stop it."""
        try:
            yield
        except Exception as error:
            self._open.pop(transcript, None)
            if not isinstance(error, Refusal):
                log.warning("A live transcript's last words are not scored yet: %s", error)


def _answered(db: Connection, transcript: int, piece: Step) -> list[DeskSentence] | None:
    """The sentences that this piece completed, if it has come before."""
    if not (earlier := piece.key and live_steps.with_key(db, transcript, piece.key)):
        return None
    if earlier[0] != piece:
        raise Conflict(Message("piece_key_reused"))
    positions = (transcripts.position_of(db, transcript, number) for number in earlier[1])
    return [transcripts.sentence(db, transcript, at) for at in positions if at is not None]


def _was_forgotten(db: Connection, transcript: int) -> bool:
    """Its sender never ended it, and may go on with it."""
    if transcripts.summary(db, transcript).live or live_steps.is_followed(db, transcript):
        return False
    return live_steps.latest(db, transcript).interrupted


def _is_overdue(db: Connection, transcript: int) -> bool:
    allowed = RESTART_SECONDS if live_steps.is_followed(db, transcript) else FORGOTTEN_SECONDS
    return live_steps.latest(db, transcript).seconds_ago > allowed
