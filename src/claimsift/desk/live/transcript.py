"""One feed of a live transcript: its sentences are scored and stored as they end."""

import time
from collections import deque
from dataclasses import replace
from sqlite3 import Connection

from claimsift.checking.models import Models
from claimsift.desk.live.hearing import Heard, Hearing
from claimsift.newsroom.records import DeskSentence
from claimsift.newsroom.store import DeskFile, announce, edits, live_steps, transcripts
from claimsift.newsroom.store.live_steps import Feed, Step
from claimsift.newsroom.store.transcripts import Unfinished
from claimsift.records.documents import Sentence

PAUSE_SECONDS = 0.4
SILENCE_SECONDS = 8.0
"""After which an unfinished sentence is taken to be over. A caption can stay up for seven."""
SENTENCES_REMEMBERED = 2000
CUT_OFF_WITHIN = 50
"""How many sentences from the end one that was cut off is looked for."""


class LiveTranscript:
    """A step is stored together with the sentences that it ended, or not at all."""

    def __init__(
        self,
        file: DeskFile,
        models: Models,
        transcript: int,
        feed: Feed,
        language: str | None = None,
    ) -> None:
        self._file, self._models, self._language = file, models, language
        self._transcript, self._feed = transcript, feed
        self._hearing: Hearing | None = None
        self._last_step: int | None = None
        self._history: deque[Sentence] = deque(maxlen=SENTENCES_REMEMBERED)
        self._heard_at = time.monotonic()

    @property
    def quiet_seconds(self) -> float:
        return time.monotonic() - self._heard_at

    def hear(self, step: Step) -> list[DeskSentence]:
        try:
            return self._take(step)
        finally:
            self._heard_at = time.monotonic()

    def hear_apart(self, step: Step) -> list[DeskSentence]:
        """A whole line, which leaves every unfinished sentence as it is."""
        with self._file.reading() as db:
            held = transcripts.unfinished(db, self._transcript)
            said = transcripts.document(db, self._transcript, self._latest(db)).sentences
        self._history = deque(said, SENTENCES_REMEMBERED)
        speaking = held.speaker if held.text or not said else said[-1].speaker
        names = dict.fromkeys(filter(None, (*(each.speaker for each in said), speaking)))
        hearing = Hearing(self._language, names)
        heard = hearing.take(replace(step, speaker=step.speaker or speaking)) or []
        heard += hearing.take(Step("another file")) or []
        return self._store("separate", step, heard, hearing.language)

    def notice_pause(self) -> list[DeskSentence]:
        if self.quiet_seconds < PAUSE_SECONDS:
            return []
        return self._take(Step("silence" if self.quiet_seconds >= SILENCE_SECONDS else "pause"))

    def end(self, on_purpose: bool) -> list[DeskSentence]:
        """Of this feed and the other. What was only interrupted is expected to go on."""
        other: Feed = "pieces" if self._feed == "followed" else "followed"
        step = Step("end", final=on_purpose)
        last = LiveTranscript(self._file, self._models, self._transcript, other)._take(step)
        last += self._take(step)
        with self._file.writing() as db:
            transcripts.change(db, self._transcript, live=False, unfinished="")
        return last

    def _take(self, step: Step) -> list[DeskSentence]:
        # After a failure it is made again from the file, where nothing of that step counts.
        hearing, self._hearing = self._up_to_date(), None
        before, stored = hearing.unfinished, []
        if (heard := hearing.take(step)) is not None:
            held = None if hearing.unfinished == before else hearing.unfinished
            stored = self._store(self._feed, step, heard, hearing.language, held)
        self._hearing = hearing
        return stored

    def _up_to_date(self) -> Hearing:
        """Another program may have added steps too."""
        with self._file.reading() as db:
            last = live_steps.last_of_feed(db, self._transcript, self._feed)
            if self._hearing and last == self._last_step:
                return self._hearing
            steps = live_steps.of_feed(db, self._transcript, self._feed)
            said = transcripts.document(db, self._transcript, self._latest(db)).sentences
        self._last_step, self._history = last, deque(said, SENTENCES_REMEMBERED)
        hearing = Hearing(self._language)
        for step in steps:
            hearing.take(step)
        return hearing

    def _store(
        self,
        feed: Feed,
        step: Step,
        heard: list[Heard],
        language: str,
        held: Unfinished | None = None,
    ) -> list[DeskSentence]:
        over = [each.sentence for each in heard]
        self._history.extend(over)
        scores = self._models.scores(over, so_far=self._history)
        with self._file.writing() as db:
            transcripts.unfinished(db, self._transcript)  # Somebody else may have ended it.
            kept = (self._keep(db, *each) for each in zip(heard, scores.tolist(), strict=True))
            stored = [sentence for sentence in kept if sentence]
            live_steps.add(db, self._transcript, feed, step, [each.id for each in stored])
            if feed == self._feed:
                self._last_step = live_steps.last_of_feed(db, self._transcript, feed)
            columns = {} if held is None else _as_columns(held)
            if stored or columns:
                transcripts.change(db, self._transcript, language=language, **columns)
        return stored

    def _keep(self, db: Connection, heard: Heard, score: float) -> DeskSentence | None:
        sentence, cut = heard.sentence, heard.completes
        if cut:
            changed = {
                name: value
                for name in ("text", "speaker", "end")
                if (value := getattr(sentence, name)) != getattr(cut, name)
            }
            if not changed:
                return None
            for old in reversed(self._last(db, CUT_OFF_WITHIN)):
                if old.text == cut.text:
                    edits.apply(db, self._transcript, {old.id: changed | {"score": score}})
                    return transcripts.sentence(db, self._transcript, old.index)
            # A person has corrected it meanwhile, so only the rest is new.
            sentence = replace(sentence, text=sentence.text.removeprefix(cut.text).lstrip())
            if not any(map(str.isalnum, sentence.text)):
                return None
        paragraph = sum(last.paragraph + heard.opens_paragraph for last in self._last(db, 1))
        (position,) = transcripts.append(
            db,
            self._transcript,
            [replace(sentence, paragraph=paragraph)],
            [score],
            self._models.ranking_fingerprint,
        )
        stored = transcripts.sentence(db, self._transcript, position)
        announce(db, "sentence", *stored.key)
        return stored

    def _last(self, db: Connection, most: int) -> list[DeskSentence]:
        return transcripts.sentences(db, self._transcript, self._latest(db, most))

    def _latest(self, db: Connection, most: int = SENTENCES_REMEMBERED) -> range:
        count = transcripts.summary(db, self._transcript).sentences
        return range(max(0, count - most), count)


def _as_columns(held: Unfinished) -> dict[str, object]:
    return {
        "unfinished": held.text,
        "unfinished_speaker": held.speaker,
        "unfinished_start": held.start,
    }
