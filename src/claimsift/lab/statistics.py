"""Model-labelled claims, worked out with six real tables in one library."""

from collections.abc import Iterator
from typing import NamedTuple

from claimsift.checking.checker import STATISTICS, Checker
from claimsift.checking.term_index import TermIndex
from claimsift.lab.datasets import politifact
from claimsift.lab.datasets.files import fetch
from claimsift.lab.datasets.model_labelled import STANCE_OF, rows
from claimsift.lab.metrics import percent
from claimsift.languages.detection import language_of
from claimsift.library.collection import Collection
from claimsift.reading.statistics import Given
from claimsift.records.documents import Document, Sentence
from claimsift.records.statistics import Statistic

TABLES = {
    "FP.CPI.TOTL.ZG.csv": Given(),
    "gdp.csv": Given("GDP (current US$)"),
    "UNRATE.csv": Given("Unemployment rate (%)", "United States"),
    "aat1.csv": Given("Labor force (thousands)", "United States"),
    "uk_gdp.csv": Given(None, "United Kingdom"),
    "us_crime.xlsx": Given(),
}
"""With what a user would add to each."""


class Labelled(NamedTuple):
    stance: str
    text: str
    date: str | None
    place: str | None


def claims(split: str) -> dict[str, list[Labelled]]:
    checks = {check.id: check for check in politifact.checks()}
    written = [
        Labelled(STANCE_OF[label], text, date or None, place or None)
        for label, _, date, place, text in rows(f"statistics-{split}")
    ]
    real = [
        Labelled(
            STANCE_OF[label], checks[number].claim, str(checks[number].stated), "United States"
        )
        for label, part, number in rows("statistics-politifact")
        if part == split
    ]
    return {f"written claims, {split}": written, f"PolitiFact's claims, {split}": real}


def table_library() -> Collection:
    library = Collection()
    for name, given in TABLES.items():
        library.add([fetch(f"statistics/{name}")], given=given)
    return library


def statistics_figures(split: str) -> dict[str, dict[str, float]]:
    """A side on a claim that no table settles is a wrong one, and so is one wrong among several."""
    figures = {}
    with table_library() as library:
        for name, labelled in claims(split).items():
            shown = [
                {each.stance for each in found} - {"neutral"}
                for found in worked_out(labelled, library)
            ]
            pairs = list(zip((each.stance for each in labelled), shown, strict=True))
            figures[name] = {
                "claims": len(pairs),
                "settled": sum(stance != "neutral" for stance, _ in pairs),
                "% of those right": percent(
                    [{stance} == sides for stance, sides in pairs if stance != "neutral"]
                ),
                "% of all wrong": percent([bool(sides - {stance}) for stance, sides in pairs]),
            }
    return figures


def worked_out(labelled: list[Labelled], library: Collection) -> Iterator[tuple[Statistic, ...]]:
    for _, text, date, place in labelled:
        sentence = Sentence(index=0, text=text, language=language_of(text))
        document = Document(name="claim", sentences=(sentence,), date=date, place=place)
        yield (
            Checker(libraries=[library])
            .examine(TermIndex(document), [sentence], STATISTICS)[0]
            .statistics
        )
