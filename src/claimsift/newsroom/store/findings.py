"""The evidence found for sentences, which can always be made again."""

from contextlib import suppress
from dataclasses import dataclass, replace
from sqlite3 import Connection, Cursor
from typing import Self

from pydantic import TypeAdapter, ValidationError

from claimsift.checking.inquiry import Dossier
from claimsift.library.storage import revision_of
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
    announce,
    corrections,
    pins,
)
from claimsift.records.evidence import FactCheck
from claimsift.records.reports import FOUND, Found, JudgedPassage
from claimsift.records.statistics import Choice
from claimsift.stances.explanation import deciding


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
    db: Connection, sentence: DeskSentence, finding: Finding, cache_key: str, news: bool = True
) -> None:
    """Nothing is saved once the transcript is gone, or has been corrected since it was read."""
    row = cache_key, finding.complete, _STORED.dump_json(finding).decode()
    saved = db.execute(
        "REPLACE INTO findings SELECT ?, ?, ?, ?, ? FROM transcripts WHERE (id, edition) = (?, ?)",
        (*sentence.key, *row, sentence.transcript, finding.edition),
    )
    if saved.rowcount and news:
        announce(db, "evidence", *sentence.key)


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
    rows = db.execute(
        "SELECT DISTINCT transcript FROM findings WHERE cache_key GLOB ? AND cache_key != ?",
        (cache_key_of(db, "*"), cache_key_of(db, models)),
    )
    return [number for (number,) in rows]


def cache_key_of(db: Connection, models: str) -> str:
    """A finding is out of date once the library's sources or the models are not these."""
    return f"{revision_of(db)} {models}"


def current(db: Connection, at: SentenceKey, cache_key: str) -> Finding | None:
    """`cache_key` is a pattern, in which * stands for anything."""
    rows = db.execute(
        f"SELECT sentence, finding FROM findings WHERE {OF_SENTENCE} AND cache_key GLOB ?",
        (*at, cache_key),
    )
    return _parsed(rows).get(at.sentence)


def was_checked_before(db: Connection, at: SentenceKey) -> bool:
    """Return whether the last search for these words found a check, in whatever library."""
    found = current(db, at, "?*")
    return bool(found and any(not each.later for each in corrected(db, at, found).fact_checks))


def progress(db: Connection, transcript: int, cache_key: str) -> dict[int, bool]:
    """For each position with a finding that is up to date, whether that is complete."""
    rows = db.execute(
        f"SELECT position, complete FROM findings AS its JOIN sentences ON {WITH_SENTENCE} "
        "WHERE its.transcript = ? AND cache_key = ?",
        (transcript, cache_key),
    )
    return {position: bool(complete) for position, complete in rows}


def in_brief(db: Connection, transcript: int, positions: range) -> dict[int, EvidenceInBrief]:
    """By id, only of the sentences that were searched in the library as it is now."""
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
    db: Connection, transcript: int, positions: range, cache_key: str | None = None
) -> dict[int, Finding]:
    """Return them by id. With no `cache_key`, those of the library as it is now, by any models."""
    rows = db.execute(
        f"SELECT sentence, finding FROM sentences CROSS JOIN findings AS its ON {WITH_SENTENCE} "
        "WHERE sentences.transcript = ? AND position >= ? AND position < ? AND cache_key GLOB ?",
        (transcript, positions.start, positions.stop, cache_key or cache_key_of(db, "*")),
    )
    return _parsed(rows)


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


def _parsed(rows: Cursor) -> dict[int, Finding]:
    found = {}
    for sentence, text in rows:
        # One that another version wrote differently is made again when it is opened.
        with suppress(ValidationError):
            found[sentence] = _STORED.validate_json(text)
    return found
