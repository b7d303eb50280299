"""Keeping the Checker's evidence for stored sentences, once for each state of the library."""

import threading
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import lru_cache
from weakref import WeakValueDictionary

from claimsift import progress
from claimsift.checking.checker import EVERYTHING, MATCHING, REPEATS, SCREENING, Checker
from claimsift.checking.context import REACH
from claimsift.checking.inquiry import Stage
from claimsift.checking.term_index import TermIndex
from claimsift.claims.labels import placed
from claimsift.messages import Message
from claimsift.newsroom import limits
from claimsift.newsroom.records import DeskSentence, DeskStanding, Evidence, SentenceKey
from claimsift.newsroom.refusals import Conflict, Missing
from claimsift.newsroom.store import (
    DeskFile,
    choices,
    corrections,
    findings,
    log,
    readings,
    transcripts,
)
from claimsift.newsroom.store.findings import Finding
from claimsift.newsroom.store.readings import Reading
from claimsift.newsroom.stored_claims import claim_at, stored_claim, stretch_around
from claimsift.newsroom.updating_standings import StandingUpdater
from claimsift.records.assertions import Parts
from claimsift.records.statistics import Choice, Series, Statistic

TRANSCRIPTS_KEPT_READY = 4
MATCHED_AT_ONCE = 256


class Research:
    def __init__(self, file: DeskFile, checker: Checker) -> None:
        self._file, self._checker = file, checker
        self.standings = StandingUpdater(file, checker)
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
        """Lists of sentences go by the library's revision alone, having no models to ask."""
        with self._file.reading() as db:
            numbers = findings.of_other_models(db, self._checker.models.evidence_fingerprint)
        if numbers:
            with self._file.writing() as db:
                for transcript in numbers:
                    findings.outdate(db, transcript)

    def cache_key(self) -> str:
        with self._file.reading() as db:
            return findings.cache_key_of(db, self._checker.models.evidence_fingerprint)

    def match(
        self, transcript: int, positions: Sequence[int], stages: Sequence[Stage]
    ) -> list[Finding]:
        """Earlier fact-checks alone, for sentences in order. Only their stretch is read."""
        cache_key = self.cache_key()
        with self._file.reading() as db:
            stretch = stretch_around(db, transcript, positions)
        claims = {s.index: claim for s, claim in zip(stretch.asked, stretch.claims(), strict=True)}
        dossiers = self._checker.examine(
            TermIndex(stretch.part), stretch.asked, stages, claims=claims
        )
        found = [Finding.of(dossier, stretch.edition) for dossier in dossiers]
        with self._file.writing() as db:
            for sentence, finding in zip(stretch.stored, found, strict=True):
                if findings.current(db, sentence.key, cache_key) is None:
                    # Most sentences that are screened match nothing, and that is no news.
                    news = stages is not SCREENING or sentence.is_claim or bool(finding.matches)
                    findings.save(db, sentence, finding, cache_key, news)
        return found

    def match_sentence(self, sentence: DeskSentence, stages: Sequence[Stage]) -> Finding | None:
        """Wherever it stands by now. None if it has been joined to another or corrected."""
        if (position := self._position(sentence)) is None:
            return None
        (found,) = self.match(sentence.transcript, [position], stages)
        return found if self._position(sentence) == position else None

    def standing_of(self, sentence: DeskSentence) -> DeskStanding | None:
        """Work out and store it. None if the sentence has been joined to another or corrected."""
        position = self._position(sentence)
        found = {} if position is None else self.standings.update(sentence.transcript, [position])
        return found.get(sentence.key)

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

    def unsearched(self, transcript: int, searched: Collection[int]) -> tuple[list[int], list[int]]:
        """Its claims, the most urgent first, and its other sentences in order."""
        any_checks = self._checker.searched().fact_checks
        with self._file.reading() as db:
            count = transcripts.summary(db, transcript).sentences
            claims = transcripts.claims(db, transcript)
        others = set(range(count) if any_checks else ()).difference(claims, searched)
        return [position for position in claims if position not in searched], sorted(others)

    def matches(self, transcript: int, wait: bool = True) -> dict[int, Finding]:
        """By position. With `wait`, what has not been searched for fact-checks is searched now."""
        cache_key = self.cache_key()
        with self._file.reading() as db:
            by_id = findings.among(db, transcript, range(limits.SENTENCES), cache_key)
            found = {
                at: by_id[each]
                for at, each in enumerate(transcripts.ids(db, transcript))
                if each in by_id
            }
        claims, others = self.unsearched(transcript, found) if wait else ([], [])
        for positions, stages in ((sorted(claims), MATCHING), (others, SCREENING)):
            for first in range(0, len(positions), MATCHED_AT_ONCE):
                some = positions[first : first + MATCHED_AT_ONCE]
                found.update(zip(some, self.match(transcript, some, stages), strict=True))
        return found

    def known(self, transcript: int, position: int, number: int | None = None) -> Evidence | None:
        """The evidence, if it takes no model to give it. `number` is the sentence's id."""
        cache_key = self.cache_key()
        with self._file.reading() as db:
            at = transcripts.key_at(db, transcript, position, number)
            about = transcripts.summary(db, transcript)
            found = findings.current(db, at, cache_key)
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
        cache_key = self.cache_key()
        with self._file.reading() as db:
            at = transcripts.key_at(db, transcript, position, number)
            sentence = transcripts.sentence(db, transcript, position)
            about = transcripts.summary(db, transcript)
            found = findings.current(db, at, cache_key)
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
            findings.save(db, sentence, found, cache_key)
        return found

    def _position(self, sentence: DeskSentence) -> int | None:
        with self._file.reading() as db:
            position = transcripts.position_of(db, sentence.transcript, sentence.id)
            if position is None:
                return None
            now = transcripts.sentence(db, sentence.transcript, position)
        return position if now.text == sentence.text else None

    def _turn(self, transcript: int, position: int) -> threading.Lock:
        with self._taking:
            return self._turns.setdefault((transcript, position), threading.Lock())

    def _read(self, transcript: int, sentence_count: int, edition: int) -> TermIndex | None:
        with self._file.reading() as db:
            if transcripts.summary(db, transcript).edition != edition:
                return None
            return TermIndex(transcripts.document(db, transcript, range(sentence_count)))
