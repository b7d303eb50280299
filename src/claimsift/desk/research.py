"""Keeping the Checker's evidence for stored sentences, once for each state of the library."""

import threading
from dataclasses import replace
from functools import lru_cache
from weakref import WeakValueDictionary

from claimsift import progress
from claimsift.checking.checker import EVERYTHING, REPEATS, Checker
from claimsift.checking.wording import Wording
from claimsift.desk.records import DeskSentence, Evidence
from claimsift.desk.store import DeskFile, corrections, findings, transcripts
from claimsift.desk.store.findings import Finding
from claimsift.records.documents import Document
from claimsift.records.evidence import FactCheck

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

    def match(self, sentence: DeskSentence) -> tuple[FactCheck, ...]:
        basis, place = self.basis(), (sentence.transcript, sentence.index)
        checks = self._checker.match([sentence.text])[0].fact_checks
        with self._file.writing() as db:
            if findings.current(db, *place, basis) is None:
                findings.save(db, *place, Finding(fact_checks=checks), basis)
        return checks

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

    def finding(self, transcript: int, position: int) -> Finding:
        with self._taking:
            turn = self._turns.setdefault((transcript, position), threading.Lock())
        with turn:
            basis = self.basis()
            with self._file.reading() as db:
                claim = transcripts.sentence(db, transcript, position)
                heard = transcripts.summary(db, transcript).sentences
                found = findings.current(db, transcript, position, basis)
                pins = {position: corrections.pins(db, transcript, position)}
            judged = found if found and found.complete else None
            if judged and judged.heard == heard:
                return judged
            # A live transcript that has only grown needs only its repeats found again.
            stages = REPEATS if judged else EVERYTHING
            (new,) = self._checker.examine(self._wording(transcript, heard), [claim], stages, pins)
            found = judged or Finding(fact_checks=new.fact_checks, passages=new.passages)
            found = replace(found, repeats=new.repeats, complete=True, heard=heard)
            with self._file.writing() as db:
                findings.save(db, transcript, position, found, basis)
            return found

    def _read(self, transcript: int, heard: int) -> Wording:
        with self._file.reading() as db:
            name = transcripts.summary(db, transcript).name
            sentences = transcripts.sentences(db, transcript, range(heard))
        return Wording(Document(name=name, sentences=tuple(sentences)))
