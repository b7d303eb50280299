"""What a person who searches the library by hand needs beyond the search for a claim."""

from collections.abc import Iterator
from dataclasses import dataclass, fields
from sqlite3 import Row
from typing import Any

from claimsift.languages.detection import language_of
from claimsift.languages.terms import terms
from claimsift.library.collection import Collection
from claimsift.library.index import Rows
from claimsift.library.shortlists import Query, Shortlist
from claimsift.reading.sentences import spans
from claimsift.records.evidence import FactCheck, Passage

WORDS_SHARED = 0.8
FAINTEST = 0.1


@dataclass(frozen=True)
class Article:
    """A sentence of the article is no match for a claim, so its check has no relevance."""

    fact_check: FactCheck
    sentence: str


def bears_on(hit: FactCheck | Passage, text: str) -> bool:
    """A word or two is never the same claim as anything, and should still find what has them."""
    own = hit.text if isinstance(hit, Passage) else f"{hit.claim} {hit.title or ''}"
    wanted = set(terms(text))
    return hit.relevance >= FAINTEST or 2 * len(wanted.intersection(terms(own))) > len(wanted)


def articles_saying(library: Collection, text: str) -> Iterator[Article]:
    if not (wanted := set(terms(text))):
        return
    least = WORDS_SHARED * len(wanted)

    def take(_: int, shortlist: Shortlist, rows: Rows) -> list[Row]:
        return rows(shortlist.numbers)

    (found,) = library.fact_checks.search([Query(text, language_of(text))], take)
    for row in map(dict, found or ()):
        if len(wanted.intersection(row["body"].split())) >= least:
            shared = {s: len(wanted.intersection(terms(s))) for s in _sentences(library, row)}
            if shared and shared[best := max(shared, key=shared.__getitem__)] >= least:
                stored = {f.name: row[f.name] for f in fields(FactCheck) if f.name in row}
                yield Article(FactCheck(**stored | {"source": row["name"]}), best)


def _sentences(library: Collection, check: dict[str, Any]) -> list[str]:
    with library.storage.reading() as connection:
        query = "SELECT text FROM fact_checks WHERE number = ? AND claim = ? AND text IS NOT NULL"
        found = connection.execute(query, (check["number"], check["claim"])).fetchall()
    return [text[start:end] for (text,) in found for start, end in spans(text, check["language"])]
