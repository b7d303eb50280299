"""The live transcripts that a server is being sent pieces of."""

import logging
import threading
from collections.abc import Callable

from claimsift.desk.live.feed import Feed
from claimsift.desk.records import DeskSentence
from claimsift.desk.refusals import Refusal
from claimsift.desk.store import DeskFile, transcripts
from claimsift.ranking import Ranker

IDLE_SECONDS = 1800
log = logging.getLogger(__name__)

Step = Callable[[Feed], list[DeskSentence]]


class Feeds:
    def __init__(
        self, file: DeskFile, ranker: Ranker, scored: Callable[[DeskSentence], None]
    ) -> None:
        self._file, self._ranker, self._scored = file, ranker, scored
        self._feeds: dict[int, Feed] = {}
        self._lock = threading.RLock()

    def apply(self, transcript: int, step: Step) -> list[DeskSentence]:
        with self._lock:
            # A feed that fails stays out, and is rebuilt from the file. The piece can then be
            # sent again without any of it counting twice.
            feed = self._feeds.pop(transcript, None) or Feed(self._file, self._ranker, transcript)
            sentences = step(feed)
            with self._file.reading() as db:
                if transcripts.summary(db, transcript).live and feed.quiet_seconds < IDLE_SECONDS:
                    self._feeds[transcript] = feed
        for sentence in sentences:
            self._scored(sentence)
        return sentences

    def notice_pauses(self) -> None:
        with self._lock:
            for transcript in list(self._feeds):
                try:
                    self.apply(transcript, Feed.notice_pause)
                except Exception as error:
                    if not isinstance(error, Refusal):
                        log.warning("A live transcript's last words are not scored yet: %s", error)
