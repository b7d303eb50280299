"""From a claim to the stored fact-checks and passages that bear on it."""

from collections.abc import Sequence
from dataclasses import fields
from typing import NamedTuple

from claimsift.languages.detection import language_of
from claimsift.languages.terms import terms
from claimsift.library import relevance
from claimsift.library.differences import differences
from claimsift.library.index import CANDIDATES, Candidate, Index, Query, View
from claimsift.library.storage import Storage
from claimsift.records.evidence import FactCheck, Passage
from claimsift.records.reports import Searched
from claimsift.runtime.embedder import english_embedder, shared_embedder


class PassageHit(NamedTuple):
    passage: Passage
    sentence: str
    """The passage without the sentences that are there for context."""
    spoken: bool
    path: str


def queries(texts: Sequence[str]) -> list[Query]:
    if not texts:
        return []
    vectors = shared_embedder().embed(texts)
    return [
        Query(text, language_of(text), terms(text), vector)
        for text, vector in zip(texts, vectors, strict=True)
    ]


class Search:
    """Gives the best first, however weak, and no text twice."""

    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        shared, english = shared_embedder(), english_embedder()
        views = {
            "passages": [View(shared, ("text",))],
            "fact_checks": [View(shared, ("claim",)), View(english, ("claim", "title"))],
        }
        self.indexes = {table: Index(storage, table, views[table]) for table in views}

    def size(self) -> Searched:
        counts = "SELECT count(*), total(passages), total(fact_checks) FROM sources"
        with self._storage.reading() as connection:
            sources, passages, fact_checks = map(int, connection.execute(counts).fetchone())
        return Searched(sources=sources, passages=passages, fact_checks=fact_checks)

    def fact_checks(self, query: Query, top: int) -> list[FactCheck]:
        found = self.indexes["fact_checks"].search(query, max(top, CANDIDATES))
        scores = relevance.of_fact_checks(query, found)
        return [
            FactCheck(
                **{name: row[name] for name in _STORED_FIELDS},
                source=row["name"],
                relevance=score,
                differences=differences(query.text, row["claim"]),
            )
            for (row, *_), score in _best(found.candidates, scores, _SAME_CHECK, top)
        ]

    def passages(self, query: Query, top: int) -> list[PassageHit]:
        found = self.indexes["passages"].search(query, max(top, CANDIDATES))
        scores = relevance.of_passages(query, found)
        return [
            PassageHit(
                Passage(
                    **{name: row[name] for name in ("text", "page", "start", "speaker")},
                    source=row["name"],
                    title=row["source_title"],
                    date=row["source_date"],
                    language=row["language"],
                    relevance=score,
                ),
                sentence=row["text"][row["context"] :],
                spoken=bool(row["spoken"]),
                path=row["path"],
            )
            for (row, *_), score in _best(found.candidates, scores, _SAME_PASSAGE, top)
        ]


_STORED_FIELDS = {field.name for field in fields(FactCheck)} - {
    *("source", "relevance", "differences", "stance")
}
_SAME_CHECK = ("claim", "url", "publisher", "rating", "speaker", "date")
_SAME_PASSAGE = ("text", "speaker", "source_date")


def _best(
    candidates: list[Candidate], scores: list[float], identity: tuple[str, ...], top: int
) -> list[tuple[Candidate, float]]:
    distinct: dict[tuple[str, ...], tuple[Candidate, float]] = {}
    for candidate, score in sorted(zip(candidates, scores, strict=True), key=lambda c: -c[1]):
        distinct.setdefault(tuple(candidate.row[key] for key in identity), (candidate, score))
    return list(distinct.values())[:top]
