"""Keeping the Checker's evidence for stored sentences."""

import threading
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from weakref import WeakValueDictionary

from claimsift import progress
from claimsift.checking.checker import EVERYTHING, MATCHING, REPEATS, SCREENING, Checker
from claimsift.checking.context import REACH
from claimsift.checking.term_index import TermIndex
from claimsift.claims.labels import placed
from claimsift.messages import Message
from claimsift.newsroom.holding import hold
from claimsift.newsroom.records import Evidence, SentenceKey
from claimsift.newsroom.refusals import Conflict, Missing
from claimsift.newsroom.store import (
    DeskFile,
    choices,
    corrections,
    findings,
    log,
    readings,
    stamp_of,
    transcripts,
)
from claimsift.newsroom.store.findings import Depth, Finding
from claimsift.newsroom.store.readings import Reading
from claimsift.newsroom.stored_claims import claim_at, stored_claim, stretch_around
from claimsift.records.assertions import Parts
from claimsift.records.statistics import Choice, Series, Statistic

TRANSCRIPTS_KEPT_READY = 4


class Research:
    def __init__(self, file: DeskFile, checker: Checker) -> None:
        self._file, self._checker = file, checker
        self._turns: WeakValueDictionary[tuple[int, int], threading.Lock] = WeakValueDictionary()
        self._taking = threading.Lock()
        self._term_index = lru_cache(TRANSCRIPTS_KEPT_READY)(self._read)

    def warm_up(self) -> None:
        """Before the first words, since loading a model holds up every thread."""
        self.load_ranker()
        self.load_library()

    def load_ranker(self) -> None:
        """The fingerprints are taken now too, as the files may be upgraded under a running desk."""
        models = self._checker.models
        models.load_rankers()
        _ = models.ranking_fingerprint, models.evidence_fingerprint

    def load_library(self) -> None:
        with progress.task("Loading the library"):
            self._checker.search("The first search loads the vectors and their models.", 1)

    def drop_other_models_findings(self) -> None:
        """Lists of sentences show any finding, having no models to ask."""
        with self._file.reading() as db:
            numbers = findings.of_other_models(db, self._checker.models.evidence_fingerprint)
        if numbers:
            with self._file.writing() as db:
                for transcript in numbers:
                    findings.outdate(db, transcript)

    def match(self, transcript: int, positions: Sequence[int], depth: Depth) -> list[Finding]:
        """Earlier fact-checks alone. Only the stretch of these sentences is read."""
        with self._file.reading() as db:
            stamp = stamp_of(db, self._checker.models.evidence_fingerprint)
            stretch = stretch_around(db, transcript, positions)
        dossiers = self._checker.examine(
            TermIndex(stretch.part),
            stretch.asked,
            SCREENING if depth is Depth.SCREENED else MATCHING,
            claims={s.index: claim for s, claim in zip(stretch.asked, stretch.claims, strict=True)},
        )
        found = [Finding.of(dossier, stretch.edition) for dossier in dossiers]
        with self._file.writing() as db:
            for sentence, finding, dossier in zip(stretch.stored, found, dossiers, strict=True):
                findings.save(db, sentence, finding, dossier.basis, stamp, depth)
        return found

    def statistics(self, keys: Sequence[SentenceKey]) -> dict[SentenceKey, tuple[Statistic, ...]]:
        """Work out those sentences that are still there, with people's corrections."""
        if not self._checker.searched().series:
            return {}
        claims, chosen = {}, []
        for key in dict.fromkeys(keys):
            with self._file.reading() as db:
                if (position := transcripts.position_of(db, *key)) is not None:
                    claims[key] = claim_at(db, key, position, readings.of_sentence(db, key))
                    chosen.append(choices.of_sentence(db, key))
        return dict(zip(claims, self._checker.statistics([*claims.values()], chosen), strict=True))

    def known(self, transcript: int, position: int, number: int | None = None) -> Evidence | None:
        """The evidence, if it takes no model to give it. `number` is the sentence's id."""
        with self._file.reading() as db:
            at = transcripts.key_at(db, transcript, position, number)
            about = transcripts.summary(db, transcript)
            found = findings.current(db, at, self._checker.models.evidence_fingerprint)
            if found and found.is_whole_for(about):
                return findings.with_corrections(db, at, found)
        return None

    def evidence(self, transcript: int, position: int, number: int | None = None) -> Evidence:
        while True:
            found = self.finding(transcript, position, number)
            with self._file.reading() as db:
                if transcripts.summary(db, transcript).edition == found.edition:
                    return findings.with_corrections(
                        db, transcripts.key_at(db, transcript, position), found
                    )

    def choose(
        self,
        act: log.Act,
        transcript: int,
        position: int,
        number: int | None,
        choice: Choice | None,
    ) -> Evidence:
        if choice:
            self.series(choice.series)
        with self._file.writing() as db:
            choices.save(db, act, transcripts.key_at(db, transcript, position, number), choice)
        return self.evidence(transcript, position, number)

    def reread(
        self,
        act: log.Act,
        transcript: int,
        position: int,
        number: int | None,
        parts: Sequence[Parts] | None,
        seen: Sequence[Parts] | None = None,
    ) -> Evidence:
        """Put a person's assertions in place of those that were `seen`. None takes them back."""
        found = self.finding(transcript, position, number)
        with self._file.writing() as db:
            at = transcripts.key_at(db, transcript, position, number)
            text = claim_at(db, at, position).text
            stored = readings.of_sentence(db, at)
            applies = stored and stored.words == text
            present = stored.parts if stored and applies else [a.parts for a in found.assertions]
            if seen is not None and list(seen) != list(present) and not log.repeated(db, act):
                raise Conflict(Message("changed_meanwhile"))
            reading = None if parts is None else Reading(text, [placed(text, p) for p in parts])
            readings.save(db, act, at, reading)
        return self.evidence(transcript, position, number)

    def series(self, key: str) -> Series:
        for library in self._checker.libraries:
            if found := library.series.by_key(key):
                return found[1]
        raise Missing(Message("no_such_series"))

    def finding(self, transcript: int, position: int, number: int | None = None) -> Finding:
        with self._turn(transcript, position):
            while (found := self._find(transcript, position, number)) is None:
                pass
            return found

    def _find(self, transcript: int, position: int, number: int | None) -> Finding | None:
        """None if somebody changed what it goes by meanwhile."""
        hold(self._file, self._checker, transcript, [position])
        with self._file.reading() as db:
            stamp = stamp_of(db, self._checker.models.evidence_fingerprint)
            at = transcripts.key_at(db, transcript, position, number)
            sentence = transcripts.sentence(db, transcript, position)
            about = transcripts.summary(db, transcript)
            found = findings.current(db, at, stamp.models)
            pins = {position: corrections.pins(db, at)}
            chosen, reading = choices.of_sentence(db, at), readings.of_sentence(db, at)
        if found and found.is_whole_for(about):
            return found
        # A transcript that has only grown, or was corrected elsewhere, needs only the repeats found
        # again, unless the sentence was read before its context was whole.
        had_context = found and found.sentence_count > min(position + REACH, about.sentences - 1)
        judged = found if found and found.complete and had_context else None
        if not (term_index := self._term_index(transcript, about.sentences, about.edition)):
            return None
        asked = term_index.document.sentences[position]
        claims = {position: stored_claim(sentence, asked, term_index.document, reading)}
        (new,) = self._checker.examine(
            term_index, [asked], REPEATS if judged else EVERYTHING, pins, {position: chosen}, claims
        )
        found = replace(
            judged or Finding.of(new, about.edition),
            repeats=new.repeats,
            reread=claims[position].assertions is not None,
            complete=True,
            sentence_count=about.sentences,
            edition=about.edition,
        )
        with self._file.writing() as db:
            if (choices.of_sentence(db, at), readings.of_sentence(db, at)) != (chosen, reading):
                return None
            if judged:
                findings.renew(db, at, found)
            else:
                findings.save(db, sentence, found, new.basis, stamp, Depth.COMPLETE)
        return found

    def _turn(self, transcript: int, position: int) -> threading.Lock:
        with self._taking:
            return self._turns.setdefault((transcript, position), threading.Lock())

    def _read(self, transcript: int, sentence_count: int, edition: int) -> TermIndex | None:
        with self._file.reading() as db:
            if transcripts.summary(db, transcript).edition != edition:
                return None
            return TermIndex(transcripts.document(db, transcript, range(sentence_count)))
