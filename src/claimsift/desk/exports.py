"""A transcript's claims, with the evidence and people's work, as a table and as a report."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import wraps
from typing import NamedTuple

from claimsift.checking import selection
from claimsift.checking.checker import unfinished
from claimsift.checking.term_index import TermIndex
from claimsift.desk.desk import Desk
from claimsift.messages import Message
from claimsift.newsroom.planning import FOR_AN_EXPORT, WHEN_WAITED_FOR
from claimsift.newsroom.records import DeskSentence
from claimsift.newsroom.refusals import Conflict, Missing
from claimsift.newsroom.store import corrections, findings, pins, transcripts
from claimsift.ranking.ordering import ranked
from claimsift.records.claims import RankedSentence, Standing
from claimsift.records.decisions import Decision
from claimsift.records.evidence import FactCheck
from claimsift.records.reports import FOUND, CheckedClaim, Searched
from claimsift.reports.data import as_csv
from claimsift.reports.hits import described
from claimsift.reports.page import Work, as_html
from claimsift.reports.pins import cited
from claimsift.reports.places import clock

ATTEMPTS = 3
_COLUMNS = (
    *("rank", "score", "index", "speaker", "start", "time", "text"),
    *("status", "promoted", "note", "rating", "url", "changed", "earlier_fact_checks"),
    *("fact_checks_searched", "by", "assigned", "reworded", "as_read", "pinned", "to_review"),
    *("subject", "raised_by"),
)

NOT_SEARCHED = "not searched yet"

Export = Callable[[Desk, int, bool], str]


class _Searched(NamedTuple):
    sentences: list[DeskSentence]
    worked_on: set[int]
    checks: dict[int, tuple[FactCheck, ...]]
    """By position, the earlier checks that nobody rejected."""
    unsearched: set[int]
    library: Searched


def _of_one_edition(export: Export) -> Export:
    """Searching takes time, in which sentences may be corrected and renumbered."""

    def edition(desk: Desk, transcript: int) -> int:
        with desk.file.reading() as db:
            return transcripts.summary(db, transcript).edition

    @wraps(export)
    def steady(desk: Desk, transcript: int, wait: bool) -> str:
        for _ in range(ATTEMPTS):
            before = edition(desk, transcript)
            with suppress(Missing):  # A join leaves no sentence at the last position.
                text = export(desk, transcript, wait)
                if edition(desk, transcript) == before:
                    return text
        raise Conflict(Message("transcript_being_corrected"))

    return steady


@_of_one_edition
def table(desk: Desk, transcript: int, wait: bool) -> str:
    """Every claim, and every other sentence that was worked on or has a match, best first."""
    found, rows = _searched(desk, transcript, wait), []
    for placed in _ranking(found.sentences):
        sentence, checks = found.sentences[placed.index], found.checks.get(placed.index, ())
        if sentence.is_claim or checks or placed.index in found.worked_on:
            work = _work(desk, sentence)
            decision = work.decision or Decision()
            notes = (f"{note.by}: {note.text}" if note.by else note.text for note in decision.notes)
            more = {
                "time": clock(sentence.start),
                "note": "\n".join(notes),
                "earlier_fact_checks": ["{} ({})".format(*described(each)) for each in checks],
                "fact_checks_searched": found.library.fact_checks,
                "pinned": list(map(cited, work.pins)),
                "raised_by": placed.raised_by and placed.raised_by.claim,
                "to_review": _to_review(sentence.decision),
            }
            if placed.index in found.unsearched:
                more |= {"earlier_fact_checks": NOT_SEARCHED, "fact_checks_searched": 0}
            rows.append(vars(placed) | vars(decision) | vars(work) | more)
    text = as_csv(rows, _COLUMNS)
    # Excel takes a CSV file for UTF-8 only if it starts with a byte order mark.
    return text if text.isascii() else f"\ufeff{text}"


@_of_one_edition
def report(desk: Desk, transcript: int, wait: bool) -> str:
    """The claims that `check` would show and those that people worked on, less the dismissed."""
    sentences, worked_on, checks, unsearched, searched = _searched(desk, transcript, wait)
    with desk.file.reading() as db:
        document = transcripts.document(db, transcript, range(0))
    term_index = TermIndex(replace(document, sentences=tuple(sentences)))
    followed = [each.name for each in desk.checker.followed()]
    best_first = _ranking(sentences, with_subjects=bool(followed))
    plain = selection.report_of(term_index, best_first, None)
    shown = {claim.index for claim in plain.claims} | worked_on
    listed = [each for each in best_first if each.index in shown]
    others = selection.unlisted(
        term_index, listed, (s for s in plain.sentences if s.index in checks)
    )
    work, checked = {}, {}
    for placed in (*listed, *others):
        sentence = sentences[placed.index]
        if not (sentence.decision and sentence.decision.status == "dismissed"):
            checked[placed.index], work[placed.index] = _checked(desk, sentence, placed)
    whole = replace(
        plain,
        claims=tuple(claim for claim in checked.values() if claim.index in shown),
        checked_before=tuple(
            replace(claim, passages=(), closest=())
            for claim in checked.values()
            if claim.index not in shown and claim.fact_checks
        ),
        searched=searched,
        warnings=(*plain.warnings, *unfinished(searched)),
    )
    return as_html(whole, work, len(unsearched - shown), followed)


def _searched(desk: Desk, transcript: int, wait: bool) -> _Searched:
    desk.publisher.catch_up()
    library, models = desk.checker.searched(), desk.models.evidence_fingerprint
    with desk.file.reading() as db:
        # First, so that a live transcript's newest sentences are searched if they are listed.
        count = transcripts.summary(db, transcript).sentences
    for step in desk.planner.steps(transcript, FOR_AN_EXPORT, WHEN_WAITED_FOR) if wait else ():
        step.take()
    with desk.file.reading() as db:
        sentences = transcripts.sentences(db, transcript, range(count))
        worked_on = transcripts.worked_on(db, transcript)
        current = findings.depths(db, transcript, models)
    checks = {s.index: s.found.fact_checks for s in sentences if s.found and s.found.fact_checks}
    # Whoever waited gets what was found, even if the library has changed again meanwhile.
    searched = {s.index for s in sentences if s.found} if wait else {*current, *checks}
    unsearched = set(range(len(sentences) if library.fact_checks else 0)) - searched
    return _Searched(sentences, worked_on, checks, unsearched, library)


def _checked(
    desk: Desk, sentence: DeskSentence, placed: RankedSentence
) -> tuple[CheckedClaim, Work]:
    found = desk.research.finding(sentence.transcript, sentence.index)
    with desk.file.reading() as db:
        said = corrections.of_matches(db, sentence.key, found.matches)
        found = findings.corrected(db, sentence.key, found)
    corrected = [match for key, match in found.by_key().items() if key in said]
    evidence = {name: getattr(found, name) for name in (*FOUND, "context")}
    return CheckedClaim(**vars(placed) | evidence), replace(
        _work(desk, sentence), corrected=corrected
    )


def _work(desk: Desk, sentence: DeskSentence) -> Work:
    with desk.file.reading() as db:
        pinned = pins.of_sentence(db, sentence.key)
    decision = sentence.decision
    if decision and decision.needs_review:
        decision = replace(decision, rating="", url="")
    return Work(decision, sentence.reworded, sentence.as_read, pinned)


def _to_review(decision: Decision | None) -> str:
    """Return a rating of other words, together with those words."""
    return (
        f"{decision.rating}: {decision.rated_words}" if decision and decision.needs_review else ""
    )


def _ranking(sentences: list[DeskSentence], with_subjects: bool = True) -> list[RankedSentence]:
    standings = [each.standing or Standing() for each in sentences]
    ranking = ranked(sentences, [each.score for each in sentences], standings)
    return ranking if with_subjects else [replace(each, subject=None) for each in ranking]
