"""Checking one stream of text from start to end, with no server."""

import threading
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import Self

from claimsift.checking.checker import Checker
from claimsift.checking.models import Models
from claimsift.desk.live.matcher import Matcher
from claimsift.desk.live.printing import Printer
from claimsift.desk.live.transcript import LiveTranscript
from claimsift.desk.records import DeskSentence
from claimsift.desk.research import Research
from claimsift.desk.store import DeskFile, transcripts
from claimsift.errors import ClaimsiftError
from claimsift.library.collection import Collection
from claimsift.records.documents import Document


class StreamChecker:
    def __init__(self, path: Path, models: Models, printer: Printer) -> None:
        self._models, self._printer = models, printer
        self.stop = threading.Event()
        with ExitStack() as opened:
            library = opened.enter_context(Collection(path))
            self._file = opened.enter_context(closing(DeskFile(path)))
            research = Research(self._file, Checker(models, [library]))
            research.warm_up()
            self._matcher = opened.enter_context(closing(Matcher(research, printer.matches)))
            self._opened = opened.pop_all()

    def check(self, texts: Iterator[str], document: Document, language: str | None) -> None:
        """`document` names the new transcript, which is ended however this ends."""
        with self._file.writing() as db:
            transcript = transcripts.create(db, document, live=True)
        live = LiveTranscript(self._file, self._models, transcript, language)
        try:
            try:
                for text in texts:
                    self._pass_on(live.hear(text) if text else live.notice_pause())
                    if self.stop.is_set():
                        break
            finally:
                last = live.end()  # Also when there is nobody left to print to.
            self._pass_on(last)
        finally:
            with suppress(ClaimsiftError), self._file.writing() as db:
                if not transcripts.change(db, transcript, live=False).sentences:
                    transcripts.delete(db, transcript)
        self._matcher.finish(self.stop)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._opened.close()

    def _pass_on(self, sentences: Iterable[DeskSentence]) -> None:
        for sentence in sentences:
            self._printer.sentence(sentence)
            self._matcher.offer(sentence)
