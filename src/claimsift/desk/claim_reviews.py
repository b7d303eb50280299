"""schema.org drafts of the claims that a person has rated."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import PurePath
from sqlite3 import Connection
from typing import Any

from claimsift.languages.detection import language_of
from claimsift.newsroom.addresses import is_web_address
from claimsift.newsroom.records import DeskSentence, Transcript
from claimsift.newsroom.store import pins, publications, transcripts
from claimsift.records.decisions import Decision
from claimsift.records.pins import PinnedEvidence
from claimsift.reports.data import as_json
from claimsift.reports.pins import OUTDATED, address_of, latest_value

Draft = dict[str, Any]

REQUIRED = ("claimReviewed", "reviewRating.alternateName", "url")
RECOMMENDED = (
    *("author", "itemReviewed.author", "itemReviewed.datePublished", "itemReviewed.appearance"),
)
"""By Google. It also recommends a rating as a number, which the desk does not keep."""
_ENDING_OF_A_FILE = re.compile(r"\w\.[a-z][a-z0-9]{1,4}$", re.IGNORECASE)


@dataclass(frozen=True)
class Lacking:
    """The fields that a sentence's draft has no value for."""

    index: int
    required: list[str]
    recommended: list[str]


def drafts(
    db: Connection, transcript: int, index: int | None, publisher: str | None
) -> dict[int, Draft]:
    """By position, of one sentence or all. A rating that needs review has one if published."""
    about, published = transcripts.summary(db, transcript), publications.published(db)
    address = transcripts.web_address(db, transcript)
    today = datetime.now(UTC).date().isoformat()
    return {
        each.index: _draft(
            about, address, each, decision, publisher, pins.of_sentence(db, each.key)
        )
        | {"datePublished": published[each.key].date if decision.published else today}
        for each in transcripts.sentences(db, transcript)
        if (decision := each.decision) and decision.rating.strip()
        if decision.status != "dismissed" and index in (None, each.index)
        if decision.published or not decision.needs_review
    }


def lacking(index: int, draft: Draft) -> Lacking:
    def lacks(path: str) -> bool:
        outer, _, inner = path.partition(".")
        return not (draft[outer].get(inner) if inner else draft.get(outer))

    return Lacking(index, list(filter(lacks, REQUIRED)), list(filter(lacks, RECOMMENDED)))


def as_markup(value: Draft | list[Draft]) -> str:
    # The draft gets pasted into a script element, which "</script>" in a claim would end.
    return as_json(value).replace("<", "\\u003c")


def _draft(
    about: Transcript,
    address: str | None,
    sentence: DeskSentence,
    decision: Decision,
    publisher: str | None,
    pinned: tuple[PinnedEvidence, ...],
) -> Draft:
    """Notes and the names of files are left out: they are the newsroom's own."""
    claim = _thing(
        "Claim",
        text=sentence.reworded and not decision.needs_review and sentence.text,
        author=_thing("Person", name=sentence.speaker),
        datePublished=sentence.date or about.date,
        appearance=_thing("CreativeWork", name=_public(about.title, about.name), url=address),
    )
    review = _thing(
        "ClaimReview",
        claimReviewed=decision.rated_words,
        inLanguage=language_of(decision.rated_words or "", sentence.language),
        dateModified=decision.changed,
        author=_thing("Organization", name=publisher and publisher.strip()),
        reviewRating=_thing("Rating", alternateName=decision.rating.strip()),
        itemReviewed=claim or {"@type": "Claim"},
        citation=list(map(_citation, pinned)),
    )
    url = decision.url.strip()
    return {"@context": "https://schema.org", **review, "url": url if is_web_address(url) else ""}


def _citation(pin: PinnedEvidence) -> Draft:
    held = pin.passage or pin.fact_check or pin.link
    name = _public(held.title if held else pin.text, pin.source or "")
    return _thing(
        "CreativeWork",
        name=name,
        text=latest_value(pin.series) if pin.series else None if pin.link else pin.text,
        url=address_of(pin),
        creativeWorkStatus=OUTDATED.get(pin.state),
    )


def _thing(kind: str, **properties: object) -> Draft:
    """Empty if nothing is known of it."""
    known = {name: value for name, value in properties.items() if value}
    return {"@type": kind, **known} if known else {}


def _public(title: str | None, file: str) -> str | None:
    """Word processors and cameras put the file's name in its title."""
    private = title == PurePath(file).stem or _ENDING_OF_A_FILE.search(title or "")
    return None if private else title
