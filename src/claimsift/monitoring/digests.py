"""The best claims of a period across all transcripts, and the rated ones that were said again."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice

from claimsift.checking.selection import USUAL_TOP
from claimsift.checking.subjects import parsed, with_followed
from claimsift.monitoring import rated, sayings
from claimsift.monitoring.comparing import Comparer, Pool, month_of
from claimsift.monitoring.scope import Scope
from claimsift.newsroom.records import SentenceKey
from claimsift.newsroom.research import Research
from claimsift.newsroom.store import DeskFile, corrections
from claimsift.records.claims import lifted
from claimsift.records.digests import Digest, FoldedClaim, Saying, Unsearched
from claimsift.records.evidence import FactCheck
from claimsift.records.reports import Searched
from claimsift.records.subjects import Subject


def digest_of(
    file: DeskFile,
    comparer: Comparer,
    scope: Scope,
    models: str,
    searched: Searched,
    followed: tuple[Subject, ...],
    top: int = USUAL_TOP,
) -> Digest:
    """From what has been found by these `models`. It searches nothing itself."""
    matches: dict[Saying, list[FactCheck]] = defaultdict(list)
    said: list[Saying] = []
    missing: list[int] = []
    asked = parsed([scope.subject], followed) if scope.subject else ()
    subjects = with_followed(asked or followed)
    with file.reading() as db:
        in_period, ratings = sayings.covered(db, scope), rated.own_ratings(db)
        names = scope.names_among(sayings.speakers(db)) if scope.speaker else set()
        (stored,) = db.execute("SELECT count(*) FROM transcripts").fetchone()
    chosen = [each for each in in_period if scope.has_source(each.source, each.title)]
    speakers: Counter[str] = Counter()
    for transcript in chosen:
        # One at a time, since all of the desk reads through this connection.
        with file.reading() as db:
            found = rated.library_matches(db, transcript.id, models)
            its = sayings.of_transcript(db, transcript.id, scope, found)
            missing += [rated.unsearched(db, transcript, models)] if searched.fact_checks else []
        speakers.update(each.speaker for each in its if each.speaker)
        its = [s for s in its if (not scope.speaker or s.speaker in names) and scope.has_words(s)]
        if asked:
            about_it = zip(its, subjects.of([each.claim for each in its]), strict=True)
            its = [each for each, name in about_it if name == asked[0].name]
        said += its
        for saying in (each for each in its if each.id in found):
            matches[saying] += found[saying.id or 0]
    pool = Pool(said)
    for saying, check in rated.own_matches(ratings, pool, comparer):
        with file.reading() as db:
            about = corrections.of_matches(db, _key_of(saying), [check])
        if not any(each.rejected for each in about.values()):
            matches[saying].append(check)
    again = rated.rated_claims(matches, ratings)
    shown = {
        saying
        for each in again
        if each.same
        for saying in (*each.sayings, each.rated_here)
        if saying
    }
    claims = list(islice(_folded(said, shown, pool, comparer), top + 1))
    about_each = subjects.of([each.text for each in claims])
    with file.reading() as db:
        return Digest(
            **{name: getattr(scope, name) for name in Scope.__match_args__},
            rated=tuple(
                replace(each, sayings=tuple(sayings.with_context(db, s) for s in each.sayings))
                for each in again
            ),
            claims=tuple(
                replace(each, sayings=(sayings.with_context(db, first), *others), subject=name)
                for each, name in zip(claims[:top], about_each, strict=False)
                for first, *others in [each.sayings]
            ),
            more=len(claims) > top,
            transcripts=len(chosen),
            sentences=sum(each.sentences for each in chosen),
            other_transcripts=stored - len(chosen),
            searched=searched,
            unsearched=Unsearched(transcripts=sum(map(bool, missing)), sentences=sum(missing)),
            speakers=tuple(sorted(speakers, key=str.casefold)),
            sources=tuple(sorted({each.source for each in in_period}, key=str.casefold)),
            followed=tuple(each.name for each in followed),
        )


def with_statistics(digest: Digest, research: Research) -> Digest:
    """Return it with what the tables say of each claim's first saying."""

    def worked_out(first: Saying, *others: Saying) -> tuple[Saying, ...]:
        return replace(first, statistics=found.get(_key_of(first), ())), *others

    firsts = [each.sayings[0] for its in (digest.rated, digest.claims) for each in its]
    found = research.statistics(list(map(_key_of, firsts)))
    return replace(
        digest,
        rated=tuple(replace(each, sayings=worked_out(*each.sayings)) for each in digest.rated),
        claims=tuple(replace(each, sayings=worked_out(*each.sayings)) for each in digest.claims),
    )


def _folded(
    said: Sequence[Saying], shown: set[Saying], pool: Pool, comparer: Comparer
) -> Iterator[FoldedClaim]:
    """Every two sayings of a claim agree, so a vague one cannot join two that differ."""
    taken = set(shown)
    for best in sorted(said, key=lambda each: -lifted(each.score or 0, each.lift)):
        if best in taken:
            continue
        taken.add(best)
        close = comparer.close_to(best, [s for s in pool.worded_like(best) if s not in taken])
        unlike = comparer.unlike(best, close)
        repeats = _agreeing([s for s, why in zip(close, unlike, strict=True) if not why], comparer)
        taken.update(repeats)
        statuses = {each.status for each in (best, *repeats)}
        # Dismissing any saying dismisses the claim, unless somebody has taken another up.
        if "dismissed" not in statuses or statuses & {"check", "done"}:
            first = next(each for each in (best, *repeats) if each.status != "dismissed")
            others = sayings.in_order(each for each in (best, *repeats) if each != first)
            yield FoldedClaim(text=first.claim, score=first.score or 0, sayings=(first, *others))


def _agreeing(said: Sequence[Saying], comparer: Comparer) -> list[Saying]:
    """Return those that agree with all that were taken before them.

    What agrees with a wording's first and last month agrees with those between, so the time
    grows with the wordings and not with how often each is said.
    """
    taken: list[Saying] = []
    ends: dict[object, tuple[Saying, Saying]] = {}
    for saying in said:
        wording = saying.claim, saying.place, saying.date is None
        first, last = ends.get(wording, (saying, saying))
        is_known = wording in ends and month_of(first) <= month_of(saying) <= month_of(last)
        if is_known or not any(comparer.unlike(saying, list({*chain(*ends.values())}))):
            ends[wording] = min(first, saying, key=month_of), max(last, saying, key=month_of)
            taken.append(saying)
    return taken


def _key_of(saying: Saying) -> SentenceKey:
    return SentenceKey(saying.transcript or 0, saying.id or 0)
