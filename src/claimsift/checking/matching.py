"""The stage that finds earlier fact-checks."""

from dataclasses import fields

from claimsift.checking import relevance, selection
from claimsift.checking.differences import differences
from claimsift.checking.inquiry import Dossier, Inquiry
from claimsift.library.collection import Collection
from claimsift.library.index import CANDIDATES, Query
from claimsift.records.evidence import FactCheck

FACT_CHECKS_CONSIDERED = 5
FACT_CHECKS_SHOWN = 3

_STORED = {f.name for f in fields(FactCheck)} - {"source", "relevance", "differences", "stance"}
_SAME_CHECK = ("claim", "url", "publisher", "rating", "speaker", "date")


def find_fact_checks(inquiry: Inquiry) -> None:
    def find(dossier: Dossier) -> None:
        checks = [
            check
            for library in inquiry.libraries
            for check in closest(library, dossier.query, FACT_CHECKS_CONSIDERED)
        ]
        dossier.closest_checks = sorted(checks, key=lambda check: -check.relevance)
        dossier.fact_checks = tuple(selection.matches(checks)[:FACT_CHECKS_SHOWN])

    inquiry.for_each("Looking for earlier fact-checks", find)


def closest(library: Collection, query: Query, top: int) -> list[FactCheck]:
    """The best first, however weak, and none twice."""
    shortlist = library.fact_checks.search(query, max(top, CANDIDATES))
    scored = zip(shortlist.candidates, relevance.of_fact_checks(query, shortlist), strict=True)
    return [
        FactCheck(
            **{name: row[name] for name in _STORED},
            source=row["name"],
            relevance=score,
            differences=differences(query.text, row["claim"]),
        )
        for (row, *_), score in selection.best_first(scored, _SAME_CHECK)[:top]
    ]
