"""One live transcript: its sentences are scored and stored as they end."""

import time
from collections import deque
from collections.abc import Iterable

from claimsift.checking.models import Models
from claimsift.desk.live.lines import Lines
from claimsift.desk.live.splitter import Splitter
from claimsift.desk.records import DeskSentence
from claimsift.desk.store import DeskFile, announce, transcripts
from claimsift.reading.cues import Cue
from claimsift.records.documents import Sentence

PAUSE_SECONDS = 0.4
SILENCE_SECONDS = 8.0
"""After which an unfinished sentence is taken to be over. A caption can stay up for seven."""
SENTENCES_REMEMBERED = 2000


class LiveTranscript:
    """Each call that gives sentences has stored them, and the unfinished rest, when it returns."""

    def __init__(
        self, file: DeskFile, models: Models, transcript: int, language: str | None = None
    ) -> None:
        self._file, self._models, self._transcript = file, models, transcript
        with file.reading() as db:
            self._stored = transcripts.unfinished(db, transcript)
            earlier = transcripts.sentences(db, transcript)
        self._history: deque[Sentence] = deque(earlier, SENTENCES_REMEMBERED)
        self._lines = Lines(self._stored.speaker)
        self._splitter = Splitter(
            self._stored, earlier[-1].paragraph + 1 if earlier else 0, language
        )
        self._heard_at = time.monotonic()
        self.attribute = self._lines.attribute

    @property
    def quiet_seconds(self) -> float:
        return time.monotonic() - self._heard_at

    def hear(self, text: str, final: bool = False) -> list[DeskSentence]:
        """`final` ends the sentence here, whatever its punctuation."""
        try:
            return self._store(self._lines.feed(text), flush=final)
        finally:
            self._heard_at = time.monotonic()

    def notice_pause(self) -> list[DeskSentence]:
        if self.quiet_seconds >= SILENCE_SECONDS:
            return self._store(self._lines.silence(), flush=True)
        return self._store(self._lines.pause()) if self.quiet_seconds >= PAUSE_SECONDS else []

    def end(self) -> list[DeskSentence]:
        last = self._store(self._lines.end(), flush=True)
        with self._file.writing() as db:
            transcripts.change(db, self._transcript, live=False)
        return last

    def _store(self, cues: Iterable[Cue], flush: bool = False) -> list[DeskSentence]:
        over = [sentence for cue in cues for sentence in self._splitter.add(cue)]
        over += self._splitter.flush() if flush else []
        held = self._splitter.unfinished
        if not over and held == self._stored:
            return []
        self._history.extend(over)
        scores = self._models.scores(over, heard=self._history)
        with self._file.writing() as db:
            transcripts.unfinished(db, self._transcript)  # Somebody else may have ended it.
            positions = transcripts.append(
                db, self._transcript, over, scores, self._models.ranking_fingerprint
            )
            for position in positions:
                announce(db, "sentence", self._transcript, position)
            transcripts.change(
                db,
                self._transcript,
                language=self._splitter.language,
                unfinished=held.text,
                unfinished_speaker=held.speaker,
                unfinished_start=held.start,
            )
            self._stored = held
            return transcripts.sentences(db, self._transcript, positions)
