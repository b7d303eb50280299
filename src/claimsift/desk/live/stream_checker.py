"""Checking one stream of text from start to end, with no server."""

import threading
from collections.abc import Iterable
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from pathlib import Path
from typing import Self

from claimsift.checking.checker import Checker
from claimsift.checking.models import Models
from claimsift.desk.live.following_lock import following_lock
from claimsift.desk.live.incoming_text import IncomingText
from claimsift.desk.live.printing import Printer
from claimsift.desk.live.transcript import LiveTranscript
from claimsift.desk.work_queue import WorkQueue
from claimsift.errors import ClaimsiftError, InputError
from claimsift.library.collection import Collection
from claimsift.newsroom.planning import Planner
from claimsift.newsroom.records import DeskSentence, Transcript
from claimsift.newsroom.refusals import Conflict
from claimsift.newsroom.research import Research
from claimsift.newsroom.store import DeskFile, live_steps, transcripts
from claimsift.newsroom.store.findings import Finding
from claimsift.newsroom.store.log import Act
from claimsift.records.documents import Document

PIPE_RESUMES_SECONDS = 1800
"""A pipe cannot show that it is the same debate, so it counts as one only this soon after."""
LOCK_SECONDS = 5
"""A desk holds the lock for a moment to see whether it is free."""


class StreamChecker:
    def __init__(self, path: Path, models: Models, printer: Printer) -> None:
        self._models, self._printer = models, printer
        self._stop = threading.Event()
        self._on_purpose = False
        with ExitStack() as opened:
            library = opened.enter_context(Collection(path))
            self._file = opened.enter_context(closing(DeskFile(path)))
            checker = Checker(models, [library])
            self._research = Research(self._file, checker)
            self._research.warm_up()
            planner = Planner(self._file, checker, self._research)
            self._queue = opened.enter_context(closing(WorkQueue(planner, self._print)))
            self._opened = opened.pop_all()

    def stop(self, on_purpose: bool) -> None:
        self._on_purpose = on_purpose
        self._stop.set()

    def open(self, source: IncomingText, document: Document, new: bool) -> Transcript:
        """The transcript that the same command left, or else one that `document` names."""
        with self._file.reading() as db:
            earlier = [] if new else live_steps.with_origin(db, source.origin, document.title)
        for transcript in earlier[:1] if source.is_file else earlier:
            if self._take_over(transcript, source):
                with self._file.writing() as db:
                    self._printer.rank_among(transcripts.sentences(db, transcript))
                    about = transcripts.summary(db, transcript)
                    # What people have set on the desk stays.
                    day, place = about.date or document.date, about.place or document.place
                    transcripts.describe(db, Act(), transcript, {"date": day, "place": place}, {})
                    return transcripts.change(db, transcript, live=True)
        with self._file.writing() as db:
            about = transcripts.summary(db, transcripts.create(db, document, live=True))
            live_steps.set_origin(db, about.id, source.origin, document.title)
        self._opened.enter_context(following_lock(self._file, about.id, LOCK_SECONDS))
        return about

    def check(self, source: IncomingText, transcript: int, language: str | None) -> None:
        """The transcript is ended however this ends."""
        live = LiveTranscript(self._file, self._models, transcript, "followed", language)
        try:
            try:
                for step in source.after(self._read(transcript)):
                    self._pass_on(live.hear(step) if step else live.notice_pause())
                    if self._stop.is_set():
                        break
                else:
                    self._on_purpose = True
            finally:
                last = live.end(self._on_purpose)  # Also when there is nobody left to print to.
            self._pass_on(last)
        finally:
            with suppress(ClaimsiftError), self._file.writing() as db:
                if not transcripts.change(db, transcript, live=False).sentences:
                    transcripts.delete(db, transcript)
        self._queue.finish(self._stop)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._opened.close()

    def _take_over(self, transcript: int, source: IncomingText) -> bool:
        with self._file.reading() as db:
            latest = live_steps.latest(db, transcript)
        if not source.is_file and (latest.ended or latest.seconds_ago > PIPE_RESUMES_SECONDS):
            return False
        with ExitStack() as locked:
            seconds = LOCK_SECONDS if source.is_file else 1
            if not locked.enter_context(following_lock(self._file, transcript, seconds)):
                if not source.is_file:
                    return False
                raise InputError(
                    f"Another `claimsift live` is following {source.name} into this library. "
                    "Stop it first, or give --new for a second transcript."
                )
            if not source.is_file or source.goes_on_from(self._read(transcript)):
                self._opened.enter_context(locked.pop_all())
                return True
            with suppress(Conflict):  # It has been ended already, unless its follower was killed.
                LiveTranscript(self._file, self._models, transcript, "followed").end(True)
            return False

    def _read(self, transcript: int) -> str:
        with self._file.reading() as db:
            return live_steps.text_followed(db, transcript)

    def _pass_on(self, sentences: Iterable[DeskSentence]) -> None:
        for sentence in sentences:
            self._printer.sentence(sentence)
            self._queue.offer(sentence)

    def _print(self, sentence: DeskSentence, found: Finding) -> None:
        statistics = self._research.statistics([sentence.key] if sentence.is_claim else [])
        self._printer.matches(sentence, replace(found, statistics=statistics.get(sentence.key, ())))
