"""Keeping the Checker's evidence for stored sentences, once for each state of the library."""

import threading
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from weakref import WeakValueDictionary

from claimsift import progress
from claimsift.checking.checker import EVERYTHING, REPEATS, Checker
from claimsift.checking.context import REACH
from claimsift.checking.inquiry import Stage
from claimsift.checking.wording import Wording
from claimsift.desk.records import Evidence
from claimsift.desk.refusals import Missing
from claimsift.desk.store import DeskFile, choices, corrections, findings, transcripts
from claimsift.desk.store.findings import Finding
from claimsift.records.statistics import Choice

TRANSCRIPTS_KEPT_READY = 4


class Research:
    def __init__(self, file: DeskFile, checker: Checker) -> None:
        self._file, self._checker = file, checker
        self._turns: WeakValueDictionary[tuple[int, int], threading.Lock] = WeakValueDictionary()
        self._taking = threading.Lock()
        self._wording = lru_cache(TRANSCRIPTS_KEPT_READY)(self._read)

    def warm_up(self) -> None:
        """Before the first words, since loading a model holds up every thread.

        The fingerprints are taken now too, as the files may be upgraded under a running desk.
        """
        models = self._checker.models
        _ = models.ranker, models.ranking_fingerprint, models.evidence_fingerprint
        with progress.task("Loading the library"):
            self._checker.search("The first search loads the vectors and their models.", 1)

    def basis(self) -> str:
        with self._file.reading() as db:
            return findings.basis_of(db, self._checker.models.evidence_fingerprint)

    def match(
        self, transcript: int, positions: Sequence[int], stages: Sequence[Stage]
    ) -> list[Finding]:
        """Earlier fact-checks alone, for sentences in order. Only their stretch is read."""
        basis, first = self.basis(), max(positions[0] - REACH, 0)
        with self._file.reading() as db:
            part = transcripts.document(db, transcript, range(first, positions[-1] + REACH))
        asked = [part.sentences[position - first] for position in positions]
        found = list(map(Finding.of, self._checker.examine(Wording(part), asked, stages)))
        with self._file.writing() as db:
            for position, finding in zip(positions, found, strict=True):
                if findings.current(db, transcript, position, basis) is None:
                    findings.save(db, transcript, position, finding, basis, part)
        return found

    def unsearched(self, transcript: int) -> list[int]:
        if not self._checker.searched().fact_checks:
            return []
        basis = self.basis()
        with self._file.reading() as db:
            searched = findings.progress(db, transcript, basis)
            count = transcripts.summary(db, transcript).sentences
        return [position for position in range(count) if position not in searched]

    def known(self, transcript: int, position: int) -> Evidence | None:
        """The evidence, if it takes no model to give it."""
        basis = self.basis()
        with self._file.reading() as db:
            transcripts.sentence(db, transcript, position)
            heard = transcripts.summary(db, transcript).sentences
            found = findings.current(db, transcript, position, basis)
            if found and found.complete and found.heard == heard:
                return findings.with_corrections(db, transcript, position, found)
        return None

    def evidence(self, transcript: int, position: int) -> Evidence:
        found = self.finding(transcript, position)
        with self._file.reading() as db:
            return findings.with_corrections(db, transcript, position, found)

    def choose(self, transcript: int, position: int, choice: Choice | None) -> Evidence:
        if choice and not any(
            each.series.by_key(choice.series) for each in self._checker.libraries
        ):
            raise Missing("The library has no such series. It may have been removed: search again.")
        with self._turn(transcript, position), self._file.writing() as db:
            transcripts.sentence(db, transcript, position)
            choices.save(db, transcript, position, choice)
        return self.evidence(transcript, position)

    def finding(self, transcript: int, position: int) -> Finding:
        with self._turn(transcript, position):
            basis = self.basis()
            with self._file.reading() as db:
                transcripts.sentence(db, transcript, position)
                about = transcripts.summary(db, transcript)
                found = findings.current(db, transcript, position, basis)
                pins = {position: corrections.pins(db, transcript, position)}
                chosen = {position: choices.of_sentence(db, transcript, position)}
            judged, heard = found if found and found.complete else None, about.sentences
            if judged and judged.heard == heard:
                return judged
            # A live transcript that has only grown needs only its repeats found again, unless the
            # sentence was read before its context was whole.
            judged = judged if judged and judged.heard > position + REACH else None
            wording = self._wording(transcript, heard, about.date, about.place)
            claim = wording.document.sentences[position]
            (new,) = self._checker.examine(
                wording, [claim], REPEATS if judged else EVERYTHING, pins, chosen
            )
            found = replace(
                judged or Finding.of(new), repeats=new.repeats, complete=True, heard=heard
            )
            with self._file.writing() as db:
                findings.save(db, transcript, position, found, basis, wording.document)
            return found

    def _turn(self, transcript: int, position: int) -> threading.Lock:
        with self._taking:
            return self._turns.setdefault((transcript, position), threading.Lock())

    def _read(self, transcript: int, heard: int, date: str | None, place: str | None) -> Wording:
        with self._file.reading() as db:
            return Wording(
                replace(transcripts.document(db, transcript, range(heard)), date=date, place=place)
            )
