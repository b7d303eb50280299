"""A transcript's decisions as files for other people and programs."""

from dataclasses import replace
from typing import Any

from claimsift.checking.checker import SCREENING
from claimsift.checking.inquiry import FOUND
from claimsift.checking.selection import report_of
from claimsift.checking.wording import Wording
from claimsift.desk.desk import Desk
from claimsift.desk.records import CLAIM_SCORE, DeskSentence, Transcript
from claimsift.desk.refusals import Conflict
from claimsift.desk.store import corrections, findings, transcripts
from claimsift.ranking.ordering import ranked
from claimsift.records.claims import RankedSentence
from claimsift.records.decisions import Decision
from claimsift.records.reports import CheckedClaim
from claimsift.reports.data import as_csv, as_json
from claimsift.reports.hits import described
from claimsift.reports.page import as_html
from claimsift.reports.places import clock

_COLUMNS = (
    *("rank", "score", "index", "speaker", "start", "time", "text"),
    *("status", "promoted", "note", "rating", "url", "changed", "earlier_fact_checks"),
)


def table(desk: Desk, transcript: int) -> str:
    """Every claim, and every other sentence with a decision or a match, best first."""
    _, sentences = _load(desk, transcript)
    rows = []
    for placed in _ranking(sentences):
        sentence = sentences[placed.index]
        checks = sentence.found.fact_checks if sentence.found else ()
        if sentence.decision or checks or sentence.score >= CLAIM_SCORE:
            earlier = ["{} ({})".format(*described(check)) for check in checks]
            more = {"time": clock(sentence.start), "earlier_fact_checks": earlier}
            rows.append(vars(placed) | vars(sentence.decision or Decision()) | more)
    text = as_csv(rows, _COLUMNS)
    # Excel takes a CSV file for UTF-8 only if it starts with a byte order mark.
    return text if text.isascii() else f"\ufeff{text}"


def report(desk: Desk, transcript: int) -> str:
    """The claims that `check` would show and those that people chose, less the dismissed."""
    if others := desk.research.unsearched(transcript):
        desk.research.match(transcript, others, SCREENING)
    with desk.file.reading() as db:
        document, sentences = (
            transcripts.document(db, transcript),
            transcripts.sentences(db, transcript),
        )
    decided = {s.index: s.decision for s in sentences if s.decision}
    best_first = _ranking(sentences)
    plain = report_of(Wording(document), best_first, None)
    shown = {claim.index for claim in plain.claims} | set(decided)
    matched = {s.index for s in sentences if s.found and s.found.fact_checks}
    dismissed = {index for index, decision in decided.items() if decision.status == "dismissed"}
    wanted = (shown | matched) - dismissed
    claims, corrected = [], set()
    for sentence in best_first:
        if sentence.index in wanted:
            place = transcript, sentence.index
            found = desk.research.finding(*place)
            with desk.file.reading() as db:
                said = corrections.of_matches(db, *place, found.matches)
                found = findings.corrected(db, *place, found)
            corrected |= {(sentence.index, m) for k, m in found.by_key().items() if k in said}
            evidence = {name: getattr(found, name) for name in (*FOUND, "context")}
            claims.append(CheckedClaim(**vars(sentence) | evidence))
    others_matched = (claim for claim in claims if claim.index not in shown and claim.fact_checks)
    whole = replace(
        plain,
        claims=tuple(claim for claim in claims if claim.index in shown),
        checked_before=tuple(
            replace(claim, passages=(), closest=())
            for claim in sorted(others_matched, key=lambda claim: claim.index)
        ),
        searched=desk.checker.searched(),
    )
    return as_html(whole, decided, corrected)


def claim_reviews(desk: Desk, transcript: int, index: int | None, publisher: str | None) -> str:
    """schema.org drafts, only of claims that a person has rated. One `index` gives one object."""
    summary, sentences = _load(desk, transcript)
    reviews = [
        _review(summary, sentence, decision, publisher)
        for sentence in sentences
        if (decision := sentence.decision) and decision.rating.strip()
        if decision.status != "dismissed" and index in (None, sentence.index)
    ]
    if not reviews:
        raise Conflict(
            "A ClaimReview needs your own rating, and claimsift never gives one. "
            "Open a claim that is not dismissed and fill in its rating first."
        )
    # The draft gets pasted into a script element, which "</script>" in a claim would end.
    return as_json(reviews if index is None else reviews[0]).replace("<", "\\u003c")


def _review(
    transcript: Transcript, sentence: DeskSentence, decision: Decision, publisher: str | None
) -> dict[str, Any]:
    """The note is left out: it is the newsroom's own, and this is for publication."""
    claim = {
        "@type": "Claim",
        "author": sentence.speaker and {"@type": "Person", "name": sentence.speaker},
        "datePublished": sentence.date or transcript.date,
        "appearance": {"@type": "CreativeWork", "name": transcript.title or transcript.name},
    }
    review = {
        "@context": "https://schema.org",
        "@type": "ClaimReview",
        "url": decision.url.strip(),
        "claimReviewed": sentence.text,
        "inLanguage": sentence.language,
        "dateModified": decision.changed,
        "author": publisher and {"@type": "Organization", "name": publisher},
        "reviewRating": {"@type": "Rating", "alternateName": decision.rating.strip()},
        "itemReviewed": {key: value for key, value in claim.items() if value},
    }
    return {key: value for key, value in review.items() if value}


def _ranking(sentences: list[DeskSentence]) -> list[RankedSentence]:
    return ranked(sentences, [sentence.score for sentence in sentences])


def _load(desk: Desk, transcript: int) -> tuple[Transcript, list[DeskSentence]]:
    with desk.file.reading() as db:
        return transcripts.summary(db, transcript), transcripts.sentences(db, transcript)
