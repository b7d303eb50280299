"""Holding the fact-checks that came, went or changed against stored sentences.

Only the sentences whose matches or lift they could alter are worked out again.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from claimsift.checking import nearness, screening
from claimsift.checking.checker import Checker
from claimsift.checking.context import Claim
from claimsift.library.changes import changed_since
from claimsift.library.collection import Collection
from claimsift.newsroom.store import DeskFile, findings, keep_until, stamp_of, standings
from claimsift.newsroom.store.standings import Nearest
from claimsift.newsroom.stored_claims import stretch_around
from claimsift.newsroom.updating_standings import StandingUpdater, days_counted_from

MOST_HELD = 1000
"""After more changes than this, it is as quick to search again."""


def hold(file: DeskFile, checker: Checker, transcript: int, positions: Sequence[int]) -> None:
    """Lifts are renewed here. A finding that may have changed is left for the next search."""
    with file.reading() as db:
        stamp = stamp_of(db, checker.models.evidence_fingerprint)
        found = _by_revision(findings.behind(db, transcript, stamp.models), positions)
        lifts = _by_revision(standings.behind(db, transcript, stamp.models), positions)
        every: list[Mapping[int, object]] = [*found.values(), *lifts.values()]
        if not (asked := sorted(set[int]().union(*every))):
            return
        stretch = stretch_around(db, transcript, asked)
        changes = {held: changed_since(db, held, MOST_HELD) for held in {*found, *lifts}}
        days = dict(zip(asked, days_counted_from(db, stretch.claims), strict=True))
    claims = dict(zip(asked, stretch.claims, strict=True))
    keys = dict(zip(asked, (each.key for each in stretch.stored), strict=True))
    (library,), to_search, to_lift = checker.libraries, set[int](), set[int]()
    for held, bases in found.items():
        if (changed := changes[held]) is None:
            to_search.update(bases)
        else:
            cases = [(claims[at], basis) for at, basis in bases.items()]
            altered = screening.may_be_altered(library, cases, changed)
            to_search.update(at for at, is_so in zip(bases, altered, strict=True) if is_so)
    for held, nearest in lifts.items():
        to_lift.update(at for at in nearest if nearest[at].day != days[at])
        to_lift.update(_overtaken(library, claims, nearest, changes[held]))
    with file.writing() as db:
        if not stretch.still_holds(db):
            return
        for table, its, altered_here in (
            ("findings", found, to_search),
            ("standings", lifts, to_lift),
        ):
            for held, those in its.items():
                keep_until(db, table, [keys[at] for at in {*those} - altered_here], held, stamp)
        for held, bases in found.items():
            findings.search_again(db, [keys[at] for at in to_search.intersection(bases)], held)
    if to_lift:
        StandingUpdater(file, checker).lift(transcript, sorted(to_lift))


def _overtaken(
    library: Collection,
    claims: Mapping[int, Claim],
    nearest: Mapping[int, Nearest],
    changed: Sequence[int] | None,
) -> list[int]:
    """Return the positions whose nearest check is among the changed, or no nearer than one."""
    if changed is None:
        return list(nearest)
    cases = [(claims[at], old.nearness) for at, old in nearest.items()]
    overtaken, numbers = nearness.may_be_overtaken(library, cases, changed), set(changed)
    return [
        at
        for (at, old), is_so in zip(nearest.items(), overtaken, strict=True)
        if is_so or not numbers.isdisjoint(old.numbers)
    ]


def _by_revision[Basis](
    behind: Mapping[int, tuple[int, Basis]], positions: Sequence[int]
) -> dict[int, dict[int, Basis]]:
    grouped: dict[int, dict[int, Basis]] = defaultdict(dict)
    for position in behind.keys() & positions:
        held, basis = behind[position]
        grouped[held][position] = basis
    return grouped
