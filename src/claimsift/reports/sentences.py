"""Sentences, ranked or not, in each format."""

from collections.abc import Iterable, Mapping, Sequence

from claimsift.records.claims import RankedSentence
from claimsift.records.documents import Document
from claimsift.reports.data import as_data, record
from claimsift.reports.places import clock
from claimsift.reports.tables import table

COLUMNS = ("index", "text", "speaker", "start", "end", "language")


def document_as(form: str, document: Document) -> str:
    if form != "table":
        return as_data(form, [record(sentence) for sentence in document.sentences], COLUMNS)
    rows = ((s.index, clock(s.start), s.page, s.speaker, s.text) for s in document.sentences)
    return table(("Index", "Time", "Page", "Speaker", "Sentence"), rows, document.title or "")


def rankings_as(form: str, rankings: Mapping[str, Sequence[RankedSentence]]) -> str:
    """`rankings` is by file name."""
    if form == "clef":
        return "".join(map(as_clef, rankings.values()))
    if form != "table":
        records = [record(s, file=name) for name, ranking in rankings.items() for s in ranking]
        return as_data(form, records, ("file", "rank", "score", *COLUMNS))
    return "\n".join(
        table(
            ("Rank", "Score", "Time", "Speaker", "Sentence"),
            ((s.rank, f"{s.score:.2f}", clock(s.start), s.speaker, s.text) for s in ranking),
            name if len(rankings) > 1 else "",
        )
        for name, ranking in rankings.items()
    )


def as_clef(sentences: Iterable[RankedSentence]) -> str:
    """Scores are not rounded, since the scorer would take the ties for real."""
    in_order = sorted(sentences, key=lambda sentence: sentence.index)
    return "".join(f"{s.line or s.index + 1}\t{s.score}\n" for s in in_order)
