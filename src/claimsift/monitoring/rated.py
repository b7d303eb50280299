"""The claims that somebody has rated, and the sentences that say them again."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from sqlite3 import Connection
from typing import NamedTuple

from claimsift.claims.periods import day_of
from claimsift.claims.tolerances import Likeness
from claimsift.monitoring import sayings
from claimsift.monitoring.comparing import Comparer, Pool
from claimsift.newsroom.records import SentenceKey
from claimsift.newsroom.store import CLAIM, WITH_SENTENCE, corrections, findings, publications
from claimsift.newsroom.store.findings import IS_CURRENT, SURE
from claimsift.records.digests import RatedClaim, Saying
from claimsift.records.evidence import FactCheck


class Own(NamedTuple):
    """A sentence that this desk has rated, whether or not it has published that."""

    check: FactCheck
    saying: Saying


def own_ratings(db: Connection) -> list[Own]:
    rows = db.execute(
        "SELECT its.transcript, sentence, rating, url, changed FROM decisions AS its "
        f"JOIN sentences ON {WITH_SENTENCE} "
        f"WHERE rated_words = {CLAIM} AND status IS NOT 'dismissed' ORDER BY changed"
    ).fetchall()
    return [
        Own(
            FactCheck(
                claim=saying.claim,
                id=publications.id_of(at),
                rating=rating,
                url=url or None,
                speaker=saying.speaker,
                date=changed[:10],
                language=saying.language,
                relevance=1.0,
            ),
            saying,
        )
        for *key, rating, url, changed in rows
        for at in [SentenceKey(*key)]
        for saying in sayings.at(db, [at])
    ]


def unsearched(db: Connection, transcript: sayings.Covered, models: str) -> int:
    (searched,) = db.execute(
        f"SELECT count(*) FROM findings WHERE transcript = :transcript AND {IS_CURRENT}",
        {"transcript": transcript.id, "models": models},
    ).fetchone()
    unjudged = findings.unjudged(db, transcript.id, models)
    return max(transcript.sentences - int(searched), 0) + len(unjudged)


def library_matches(db: Connection, transcript: int, models: str) -> dict[int, list[FactCheck]]:
    """Return the fact-checks of each sentence, by its id."""
    return {
        sentence: list(checks)
        for sentence, finding in findings.with_fact_checks(db, transcript, models).items()
        if (
            checks := findings.corrected(db, SentenceKey(transcript, sentence), finding).fact_checks
        )
    }


def own_matches(
    ratings: Sequence[Own], pool: Pool, comparer: Comparer
) -> Iterator[tuple[Saying, FactCheck]]:
    """No verifier has read the two, so any word of substance keeps a rating from carrying over."""
    for check, rated in ratings:
        close = comparer.close_to(rated, pool.worded_like(rated))
        for saying, apart in zip(close, comparer.unlike(rated, close, Likeness.SAME), strict=True):
            yield saying, replace(check, differences=apart)


def rated_claims(
    matches: Mapping[Saying, Sequence[FactCheck]], ratings: Sequence[Own]
) -> list[RatedClaim]:
    """Each sentence is under one check. Those that are the same claim come first."""
    own = {each.check.id: each for each in ratings}
    usable = {saying: _usable(saying, checks, own) for saying, checks in matches.items()}
    best_first = sorted(
        (saying for saying in usable if usable[saying]),
        key=lambda saying: (*_standing(usable[saying][0]), -(saying.score or 0)),
    )
    groups: dict[object, list[Saying]] = {}
    for saying in best_first:
        keys = [_key(c) for c in usable[saying] if is_same(c) == is_same(usable[saying][0])]
        groups.setdefault(next((k for k in keys if k in groups), keys[0]), []).append(saying)
    claims = (
        RatedClaim(
            fact_check=check,
            same=is_same(check),
            uncertain=check.relevance < SURE,
            checked_since=check.id not in own
            and all(_is_no_later(each.date, check.date) for each in (first, *others)),
            sayings=(first, *sayings.in_order(others)),
            rated_here=own[check.id].saying if check.id in own else None,
            other_checks=tuple(each for each in further if is_same(each) == is_same(check)),
        )
        for first, *others in groups.values()
        for check, *further in [usable[first]]
    )
    return sorted(claims, key=lambda each: (not each.same, each.checked_since))


def _is_no_later(said: str | None, checked: str | None) -> bool:
    first, second = day_of(said), day_of(checked)
    return bool(first and second and first <= second)


def is_same(check: FactCheck) -> bool:
    return check.relevance >= SURE and not check.differences and check.stance != "opposes"


def _usable(
    saying: Saying, checks: Sequence[FactCheck], own: Mapping[str | None, Own]
) -> list[FactCheck]:
    """A published rating is found twice: as the library's check, and by its words."""
    kept: dict[str | None, FactCheck] = {}
    for check in checks:
        if not (check.id in own and own[check.id].saying == saying):
            kept.setdefault(check.id if check.id in own else corrections.key_of(check), check)
    return sorted(kept.values(), key=_standing)


def _standing(check: FactCheck) -> tuple[bool, float]:
    return not is_same(check), -check.relevance


def _key(check: FactCheck) -> object:
    identity = publications.origin_of(check) or corrections.key_of(check)
    return identity, check.differences, check.stance == "opposes", is_same(check)
