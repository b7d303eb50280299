"""Finding the evidence for a stored sentence, once for each state of the library."""

import threading
from collections.abc import Sequence
from dataclasses import fields, replace
from typing import Any
from weakref import WeakValueDictionary

from claimsift import progress
from claimsift.desk.models import Models
from claimsift.desk.records import DeskSentence, Evidence
from claimsift.desk.store import DeskFile, findings, transcripts
from claimsift.desk.store.findings import Finding
from claimsift.evidence import Finder, earlier_checks, with_stances
from claimsift.library.adding import upload_key
from claimsift.library.library import Library
from claimsift.library.search import Search, queries
from claimsift.records.claims import RankedSentence
from claimsift.records.documents import Document
from claimsift.records.evidence import FactCheck
from claimsift.records.reports import CheckedClaim


class Research:
    def __init__(self, file: DeskFile, search: Search, models: Models) -> None:
        self._file, self._search, self._models = file, search, models
        self._turns: WeakValueDictionary[tuple[int, int], threading.Lock] = WeakValueDictionary()
        self._taking = threading.Lock()

    def basis(self) -> str:
        with self._file.reading() as db:
            return findings.basis_of(db, self._models.signature)

    def match(self, sentence: DeskSentence) -> tuple[FactCheck, ...]:
        """Earlier fact-checks alone, which takes a fraction of the time of all the evidence."""
        basis, place = self.basis(), (sentence.transcript, sentence.index)
        checks = tuple(earlier_checks(queries([sentence.text])[0], [self._search]))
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
                summary = transcripts.summary(db, transcript)
                found = findings.current(db, transcript, position, basis)
                if found and found.complete and found.heard == summary.sentences:
                    return found
                sentences = transcripts.sentences(db, transcript)
            document = Document(name=summary.name, sentences=tuple(sentences))
            claim = CheckedClaim(**_shared_fields(sentences[position]), rank=0)
            candidates = Finder(document, [self._search], upload_key(summary.name)).find(claim)
            if not (found and found.complete):
                (claim,) = with_stances([candidates], self._models.classifier)
                found = Finding(fact_checks=claim.fact_checks, passages=claim.passages)
            # A live transcript that has only grown needs no stance judged again.
            repeats = tuple(candidates.repeats)
            found = replace(found, repeats=repeats, complete=True, heard=len(sentences))
            with self._file.writing() as db:
                findings.save(db, transcript, position, found, basis)
            return found


def warm_up(library: Library) -> None:
    """Before the first words, since loading a model holds up every thread."""
    with progress.task("Loading the library"):
        library.search("The first search loads the vectors and their models.")


def ranking(sentences: Sequence[DeskSentence]) -> list[RankedSentence]:
    best_first = sorted(sentences, key=lambda sentence: -sentence.score)
    return [RankedSentence(**_shared_fields(s), rank=rank) for rank, s in enumerate(best_first, 1)]


def _shared_fields(sentence: DeskSentence) -> dict[str, Any]:
    return {name: value for name, value in vars(sentence).items() if name in _RANKED_FIELDS}


_RANKED_FIELDS = {field.name for field in fields(RankedSentence)}
