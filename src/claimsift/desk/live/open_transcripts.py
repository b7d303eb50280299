"""The live transcripts that a server is being sent pieces of."""

import logging
import threading
from collections.abc import Callable

from claimsift.checking.models import Models
from claimsift.desk.live.transcript import LiveTranscript
from claimsift.desk.records import DeskSentence
from claimsift.desk.refusals import Refusal
from claimsift.desk.store import DeskFile, transcripts

IDLE_SECONDS = 1800
log = logging.getLogger(__name__)

Step = Callable[[LiveTranscript], list[DeskSentence]]


class OpenTranscripts:
    def __init__(
        self, file: DeskFile, models: Models, scored: Callable[[DeskSentence], None]
    ) -> None:
        self._file, self._models, self._scored = file, models, scored
        self._open: dict[int, LiveTranscript] = {}
        self._lock = threading.RLock()

    def apply(self, transcript: int, step: Step) -> list[DeskSentence]:
        with self._lock:
            # One that fails stays out, and is rebuilt from the file. The piece can then be
            # sent again without any of it counting twice.
            live = self._open.pop(transcript, None) or LiveTranscript(
                self._file, self._models, transcript
            )
            sentences = step(live)
            with self._file.reading() as db:
                if transcripts.summary(db, transcript).live and live.quiet_seconds < IDLE_SECONDS:
                    self._open[transcript] = live
        for sentence in sentences:
            self._scored(sentence)
        return sentences

    def notice_pauses(self) -> None:
        with self._lock:
            for transcript in list(self._open):
                try:
                    self.apply(transcript, LiveTranscript.notice_pause)
                except Exception as error:
                    if not isinstance(error, Refusal):
                        log.warning("A live transcript's last words are not scored yet: %s", error)
