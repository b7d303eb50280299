"""Working out what orders and filters a stored transcript's list, besides its scores."""

from collections.abc import Sequence
from dataclasses import replace

from claimsift.checking import comparing, nearness, subjects
from claimsift.checking.checker import Checker
from claimsift.fingerprints import fingerprint
from claimsift.newsroom.records import DeskStanding, SentenceKey
from claimsift.newsroom.store import DeskFile, findings, readings, standings, transcripts
from claimsift.newsroom.stored_claims import stretch_around

UPDATED_AT_ONCE = 96


class StandingUpdater:
    def __init__(self, file: DeskFile, checker: Checker) -> None:
        self._file, self._checker = file, checker

    def cache_key(self) -> str:
        """Checks with no vector yet raise nothing, so it changes when the last gets one."""
        is_whole = not self._checker.searched().by_words_only
        state = fingerprint(list(map(str, self._checker.followed())), is_whole)
        with self._file.reading() as db:
            return f"{findings.cache_key_of(db, self._checker.models.evidence_fingerprint)} {state}"

    def batches(self, transcript: int, least: float = nearness.LEAST_SCORE) -> list[list[int]]:
        """Return the positions that are out of date, from that score up, the best first."""
        cache_key = self.cache_key()
        with self._file.reading() as db:
            left = standings.outdated(db, transcript, cache_key, least)
        return [left[at : at + UPDATED_AT_ONCE] for at in range(0, len(left), UPDATED_AT_ONCE)]

    def update(self, transcript: int, positions: Sequence[int]) -> dict[SentenceKey, DeskStanding]:
        """Nothing is stored or returned if the transcript is corrected meanwhile."""
        checker, cache_key = self._checker, self.cache_key()
        with self._file.reading() as db:
            stretch = stretch_around(db, transcript, positions)
        stored, claims = stretch.stored, stretch.claims()
        lifts = nearness.standings(checker.libraries, claims, [each.score for each in stored])
        names = subjects.with_followed(checker.followed()).of([each.text for each in claims])
        found = {
            each.key: DeskStanding(
                **vars(replace(lift, subject=name)),
                asserts=tuple(dict.fromkeys((a.mode, a.kind) for a in claim.assertions or ())),
            )
            for each, lift, name, claim in zip(
                stored, lifts, names, comparing.read(claims, checker.models.reader), strict=True
            )
        }
        with self._file.writing() as db:
            edition = transcripts.summary(db, transcript).edition
            if edition != stretch.edition or readings.every(db, transcript) != stretch.readings:
                return {}
            standings.save(db, found, cache_key)
        return found
