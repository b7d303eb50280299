"""Working out what orders and filters a stored transcript's list, besides its scores."""

from collections.abc import Sequence
from sqlite3 import Connection

from claimsift.checking import comparing, nearness, subjects
from claimsift.checking.checker import Checker
from claimsift.checking.context import Claim
from claimsift.claims.periods import day_of
from claimsift.fingerprints import fingerprint
from claimsift.library.changes import dates_of_checks
from claimsift.newsroom.records import DeskStanding, SentenceKey
from claimsift.newsroom.store import DeskFile, stamp_of, standings
from claimsift.newsroom.store.standings import Nearest
from claimsift.newsroom.stored_claims import stretch_around


class StandingUpdater:
    """Nothing is stored or returned for a transcript that is corrected meanwhile."""

    def __init__(self, file: DeskFile, checker: Checker) -> None:
        self._file, self._checker = file, checker

    def subjects_key(self) -> str:
        return fingerprint(list(map(str, self._checker.followed())))

    def lift(self, transcript: int, positions: Sequence[int]) -> dict[SentenceKey, DeskStanding]:
        with self._file.reading() as db:
            stamp = stamp_of(db, self._checker.models.evidence_fingerprint)
            stretch = stretch_around(db, transcript, positions)
            asked = {
                each.key: claim
                for each, claim in zip(stretch.stored, stretch.claims, strict=True)
                if each.score >= nearness.LEAST_SCORE
            }
            days = days_counted_from(db, [*asked.values()])
        found = nearness.nearest(self._checker.libraries, [*asked.values()])
        lifts = dict(zip(asked, map(nearness.standing_by, found), strict=True))
        nearest = {
            at: Nearest((near.number, near.roughly), near.nearness, day)
            if near
            else Nearest((), None, day)
            for at, near, day in zip(asked, found, days, strict=True)
        }
        unraised = nearness.standing_by(None)
        with self._file.writing() as db:
            keys = [each.key for each in stretch.stored] if stretch.still_holds(db) else []
            return {
                at: standings.save_lift(db, at, lifts.get(at, unraised), nearest.get(at), stamp)
                for at in keys
            }

    def describe(self, transcript: int, positions: Sequence[int]) -> None:
        """Give them their subjects, modes and kinds."""
        key, followed = self.subjects_key(), self._checker.followed()
        with self._file.reading() as db:
            stretch = stretch_around(db, transcript, positions)
        names = subjects.with_followed(followed).of([each.text for each in stretch.claims])
        read = comparing.read(stretch.claims, self._checker.models.reader)
        with self._file.writing() as db:
            if stretch.still_holds(db):
                for each, name, claim in zip(stretch.stored, names, read, strict=True):
                    asserts = dict.fromkeys((a.mode, a.kind) for a in claim.assertions or ())
                    standings.describe(db, each.key, key, subject=name, asserts=tuple(asserts))


def days_counted_from(db: Connection, claims: Sequence[Claim]) -> list[int | None]:
    """Return the `day` of each one's Nearest."""
    undated = [not day_of(claim.date) for claim in claims]
    day = nearness.day_after_all(dates_of_checks(db)) if any(undated) else None
    return [day if lacks_one else None for lacks_one in undated]
