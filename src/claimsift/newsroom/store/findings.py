"""The evidence found for sentences, which can always be made again.

A finding outlives changes of the library. It is read without whatever has changed since, and
stays on show until it has been held against those changes or searched for again.
"""

import json
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import IntEnum
from sqlite3 import Connection, Row
from typing import Self

from pydantic import TypeAdapter, ValidationError

from claimsift.checking.inquiry import Basis, Dossier
from claimsift.library.changes import Revisions, revisions_of, unchanged_since
from claimsift.newsroom.records import (
    Correction,
    DeskSentence,
    Evidence,
    EvidenceInBrief,
    MatchedFactCheck,
    MatchedPassage,
    SentenceKey,
    Transcript,
)
from claimsift.newsroom.store import (
    DERIVED,
    OF_SENTENCE,
    WITH_SENTENCE,
    Stamp,
    announce,
    corrections,
    pins,
)
from claimsift.records.evidence import FactCheck
from claimsift.records.reports import FOUND, Found, JudgedPassage
from claimsift.records.statistics import Choice
from claimsift.stances.explanation import deciding

SURE = 0.8
"""The relevance from which a match is called the same claim, and not just close to it."""
ANY_MODELS = "?*"
IS_CURRENT = (
    "(cache_key = :models AND depth > 0 AND "
    "held >= (SELECT min(fact_checks, number) FROM revision))"
)
"""The condition on a finding whose fact-checks are those of the library as it is now."""


class Depth(IntEnum):
    OUTDATED = 0
    SCREENED = 1
    MATCHED = 2
    COMPLETE = 3


@dataclass(frozen=True, kw_only=True)
class Finding(Found):
    context: str | None = None
    reread: bool = False
    """A person corrected its assertions."""
    choice: Choice | None = None
    complete: bool = False
    sentence_count: int = 0
    edition: int = 0
    """The transcript's count of sentences, and its edition, when it was searched for repeats."""

    @classmethod
    def of(cls, dossier: Dossier, edition: int) -> Self:
        return cls(
            context=dossier.claim.shown,
            choice=dossier.choice,
            edition=edition,
            **{name: getattr(dossier, name) for name in FOUND},
        )

    @property
    def matches(self) -> list[FactCheck | JudgedPassage]:
        return [*self.fact_checks, *self.passages]

    def is_whole_for(self, about: Transcript) -> bool:
        return self.complete and (self.sentence_count, self.edition) == (
            about.sentences,
            about.edition,
        )

    def by_key(self) -> dict[str, FactCheck | JudgedPassage]:
        return {corrections.key_of(match): match for match in self.matches}


_STORED = TypeAdapter(Finding)


def save(
    db: Connection,
    sentence: DeskSentence,
    finding: Finding,
    basis: Basis | None,
    stamp: Stamp,
    depth: Depth,
) -> None:
    """Nothing is saved over a deeper finding that is current, or once the transcript is gone or
    has been corrected since it was read. With no `basis`, no fact-check can alter it."""
    row = {
        **sentence.key._asdict(),
        **stamp._asdict(),
        "depth": depth,
        "finding": _STORED.dump_json(finding).decode(),
        "basis": basis and json.dumps(basis),
        "edition": finding.edition,
    }
    old = db.execute(
        f"SELECT {IS_CURRENT} AND depth > :depth, json_array_length(finding, '$.fact_checks') "
        "FROM findings WHERE (transcript, sentence) = (:transcript, :sentence)",
        row,
    ).fetchone()
    is_deeper, had_matches = old or (False, False)
    saved = db.execute(
        "REPLACE INTO findings SELECT :transcript, :sentence, :models, :depth, :finding, "
        ":revision, :revision, :basis FROM transcripts "
        "WHERE (id, edition) = (:transcript, :edition) AND NOT :is_deeper",
        row | {"is_deeper": is_deeper},
    )
    # Most sentences that are screened match nothing, and that is no news.
    news = depth > Depth.SCREENED or sentence.is_claim or finding.matches or had_matches
    if saved.rowcount and news:
        announce(db, "evidence", *sentence.key)


def renew(db: Connection, at: SentenceKey, finding: Finding) -> None:
    """Replace its content alone, unless the transcript has been corrected since it was read."""
    renewed = db.execute(
        f"UPDATE findings SET finding = ? WHERE {OF_SENTENCE} AND depth = {Depth.COMPLETE:d} "
        "AND (SELECT edition FROM transcripts WHERE id = transcript) = ?",
        (_STORED.dump_json(finding).decode(), *at, finding.edition),
    )
    if renewed.rowcount:
        announce(db, "evidence", *at)


def search_again(db: Connection, keys: Iterable[SentenceKey], held: int) -> None:
    query = f"UPDATE findings SET depth = {Depth.OUTDATED:d} WHERE {OF_SENTENCE} AND held = ?"
    db.executemany(query, ((*at, held) for at in keys))


def outdate(db: Connection, transcript: int, sentence: int | None = None) -> None:
    """One sentence's, or all."""
    those = "transcript = ? AND sentence = coalesce(?, sentence)"
    for table in DERIVED:
        db.execute(f"UPDATE {table} SET cache_key = '' WHERE {those}", (transcript, sentence))


def outdate_around(db: Connection, transcript: int, position: int, reach: int) -> None:
    near = "SELECT id FROM sentences WHERE transcript = ?1 AND position BETWEEN ?2 - ?3 AND ?2 + ?3"
    for table in DERIVED:
        db.execute(
            f"UPDATE {table} SET cache_key = '' WHERE transcript = ?1 AND sentence IN ({near})",
            (transcript, position, reach),
        )


def of_other_models(db: Connection, models: str) -> list[int]:
    """The transcripts whose findings would pass for current, although these did not make them."""
    query = "SELECT DISTINCT transcript FROM findings WHERE cache_key NOT IN ('', ?)"
    return [number for (number,) in db.execute(query, (models,))]


def current(db: Connection, at: SentenceKey, models: str) -> Finding | None:
    """Return it only if it takes account of all the library's fact-checks."""
    those = f"(transcript, sentence) = (:transcript, :sentence) AND {IS_CURRENT}"
    rows = db.execute(f"SELECT * FROM findings WHERE {those}", {**at._asdict(), "models": models})
    return _parsed(db, rows).get(at.sentence)


def latest(db: Connection, at: SentenceKey, models: str = ANY_MODELS) -> Finding | None:
    """Return what still stands of it. `models` is a pattern, in which * stands for anything."""
    query = f"SELECT * FROM findings WHERE {OF_SENTENCE} AND cache_key GLOB ?"
    return _parsed(db, db.execute(query, (*at, models))).get(at.sentence)


def as_saved(db: Connection, at: SentenceKey) -> Finding | None:
    """Return it whole, whatever has changed since."""
    row = db.execute(f"SELECT finding FROM findings WHERE {OF_SENTENCE}", at).fetchone()
    return row and _validated(row[0])


def was_checked_before(db: Connection, at: SentenceKey) -> bool:
    found = latest(db, at)
    return bool(found and any(not each.later for each in corrected(db, at, found).fact_checks))


def depths(db: Connection, transcript: int, models: str) -> dict[int, int]:
    """Return by position how deep each current finding is."""
    rows = db.execute(
        f"SELECT position, min(depth, iif(searched < :evidence, {Depth.MATCHED:d}, depth)) "
        f"FROM findings AS its JOIN sentences ON {WITH_SENTENCE} "
        f"WHERE its.transcript = :transcript AND {IS_CURRENT}",
        {"transcript": transcript, "models": models, "evidence": revisions_of(db).evidence},
    )
    return dict(rows.fetchall())


def behind(db: Connection, transcript: int, models: str) -> dict[int, tuple[int, Basis | None]]:
    """Return by position those from before the last change of a fact-check, with their revision."""
    rows = db.execute(
        f"SELECT position, held, basis FROM findings AS its JOIN sentences ON {WITH_SENTENCE} "
        "WHERE its.transcript = ? AND cache_key = ? AND depth > 0 AND held < ?",
        (transcript, models, revisions_of(db).fact_checks),
    )
    return {at: (held, basis and Basis(*json.loads(basis))) for at, held, basis in rows}


def unjudged(db: Connection, transcript: int, models: str) -> list[int]:
    """Return the positions of the sure matches that have no stance yet."""
    rows = db.execute(
        f"SELECT position FROM findings AS its JOIN sentences ON {WITH_SENTENCE} "
        f"WHERE its.transcript = :transcript AND {IS_CURRENT} AND depth < {Depth.COMPLETE:d} "
        "AND json_extract(finding, '$.fact_checks[0].relevance') >= :sure",
        {"transcript": transcript, "models": models, "sure": SURE},
    )
    return [position for (position,) in rows]


def in_brief(db: Connection, transcript: int, positions: range) -> dict[int, EvidenceInBrief]:
    """By id, of the sentences that have been searched."""
    briefs = {}
    for sentence, finding in among(db, transcript, positions).items():
        at = SentenceKey(transcript, sentence)
        upheld = corrected(db, at, finding)
        sides = [passage.stance for passage in upheld.passages if not passage.quotes_claim]
        briefs[sentence] = EvidenceInBrief(
            fact_checks=upheld.fact_checks,
            supports=sides.count("supports"),
            opposes=sides.count("opposes"),
            complete=finding.complete,
            tables=tuple(dict.fromkeys(each.stance for each in finding.statistics)),
            first_saying=_first_saying(db, at, finding),
        )
    return briefs


def with_corrections(db: Connection, at: SentenceKey, finding: Finding) -> Evidence:
    """What the models said, with what people said beside it."""
    said, reviews = corrections.with_reviews(db, at, finding.matches)
    (reworded,) = db.execute(
        "SELECT reworded FROM sentences WHERE (transcript, id) = (?, ?)", at
    ).fetchone()
    unchanged = {*FOUND, "context", "choice", "reread"} - {"fact_checks", "passages"}
    return Evidence(
        pins=pins.of_sentence(db, at),
        reworded=reworded,
        fact_checks=tuple(
            MatchedFactCheck(
                **vars(check),
                key=key,
                correction=said.get(key, Correction()),
                review=reviews.get(key),
            )
            for check in finding.fact_checks
            for key in [corrections.key_of(check)]
        ),
        passages=tuple(
            MatchedPassage(
                **vars(passage),
                key=key,
                correction=said.get(key, Correction()),
                review=reviews.get(key),
                deciding=tuple(deciding(passage.phrases)),
            )
            for passage in finding.passages
            for key in [corrections.key_of(passage)]
        ),
        **{name: getattr(finding, name) for name in unchanged},
    )


def corrected(db: Connection, at: SentenceKey, finding: Finding) -> Finding:
    """Without rejected matches, and with people's stances in place of the models'."""
    said = corrections.of_matches(db, at, finding.matches)
    checks, passages = [], []
    for check in finding.fact_checks:
        if not (own := said.get(corrections.key_of(check), Correction())).rejected:
            checks.append(replace(check, stance=own.stance or check.stance))
    for passage in finding.passages:
        if not (own := said.get(corrections.key_of(passage), Correction())).rejected:
            passages.append(
                replace(passage, stance=own.stance, phrases=(), quotes_claim=False)
                if own.stance
                else passage
            )
    return replace(finding, fact_checks=tuple(checks), passages=tuple(passages))


def among(
    db: Connection, transcript: int, positions: range, models: str = ANY_MODELS
) -> dict[int, Finding]:
    """Return by id what still stands of each."""
    rows = db.execute(
        f"SELECT its.* FROM sentences CROSS JOIN findings AS its ON {WITH_SENTENCE} "
        "WHERE sentences.transcript = ? AND position >= ? AND position < ? AND cache_key GLOB ?",
        (transcript, positions.start, positions.stop, models),
    )
    return _parsed(db, rows)


def with_fact_checks(db: Connection, transcript: int, models: str) -> dict[int, Finding]:
    """The same, of those that had a match."""
    rows = db.execute(
        "SELECT * FROM findings WHERE (transcript, cache_key) = (?, ?) "
        "AND json_array_length(finding, '$.fact_checks')",
        (transcript, models),
    )
    return _parsed(db, rows)


def _first_saying(db: Connection, at: SentenceKey, finding: Finding) -> int | None:
    """Repeats are looked up by their words, since their indexes may have moved."""
    if not (texts := [each.text for each in finding.repeats if each.index is not None]):
        return None
    row = db.execute(
        f"""SELECT first.id FROM sentences AS own JOIN sentences AS first USING (transcript)
        WHERE (transcript, own.id) = (?, ?) AND first.position < own.position
            AND first.speaker IS own.speaker AND first.text IN ({", ".join("?" * len(texts))})
        ORDER BY first.position""",
        (*at, *texts),
    ).fetchone()
    return row[0] if row else None


def _parsed(db: Connection, rows: Iterable[Row]) -> dict[int, Finding]:
    revisions = revisions_of(db)
    found = ((row, _validated(row["finding"])) for row in rows)
    return {row["sentence"]: _standing(db, row, its, revisions) for row, its in found if its}


def _validated(text: str) -> Finding | None:
    # One that another version wrote differently is made again when it is opened.
    with suppress(ValidationError):
        return _STORED.validate_json(text)
    return None


def _standing(db: Connection, row: Row, finding: Finding, now: Revisions) -> Finding:
    """Return it without what may have changed in the library."""
    if finding.complete and row["searched"] < now.evidence:
        repeats = tuple(each for each in finding.repeats if each.index is not None)
        finding = replace(
            finding, passages=(), closest=(), statistics=(), repeats=repeats, complete=False
        )
    if row["held"] >= now.fact_checks or not (finding.fact_checks or finding.related_checks):
        return finding
    numbers = Basis(*json.loads(row["basis"])).numbers if row["basis"] else ()
    unchanged = set(map(tuple, unchanged_since(db, row["held"], numbers)))
    matches, related = (
        tuple(each for each in checks if (each.claim, each.url, each.rating) in unchanged)
        for checks in (finding.fact_checks, finding.related_checks)
    )
    return replace(finding, fact_checks=matches, related_checks=related)
