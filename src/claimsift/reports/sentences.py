"""Sentences, ranked or not, in each format."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from claimsift.records.claims import RankedSentence
from claimsift.records.documents import Document
from claimsift.reports.data import as_data, record
from claimsift.reports.places import clock
from claimsift.reports.standings import by_subject, raised
from claimsift.reports.tables import table

COLUMNS = ("index", "text", "speaker", "start", "end", "language")
_STANDING = ("lift", "raised_by", "subject")


def document_as(form: str, document: Document) -> str:
    if form != "table":
        return as_data(form, [record(sentence) for sentence in document.sentences], COLUMNS)
    rows = ((s.index, clock(s.start), s.page, s.speaker, s.text) for s in document.sentences)
    return table(("Index", "Time", "Page", "Speaker", "Sentence"), rows, document.title or "")


def rankings_as(
    form: str,
    rankings: Mapping[str, Sequence[RankedSentence]],
    followed: Sequence[str] | None = None,
) -> str:
    """`rankings` is by file name. With `followed`, which come first, tables go by subject."""
    if form == "clef":
        return "".join(map(as_clef, rankings.values()))
    if form != "table":
        records = [record(s, file=name) for name, ranking in rankings.items() for s in ranking]
        if form == "csv":
            records = [
                {**r, "raised_by": r["raised_by"] and r["raised_by"]["claim"]} for r in records
            ]
        return as_data(form, records, ("file", "rank", "score", *COLUMNS, *_STANDING))
    return "\n".join(
        table(
            ("Rank", "Score", "Time", "Speaker", "Sentence"),
            (row for each in group for row in _rows(each)),
            ": ".join(filter(None, [name * (len(rankings) > 1), heading])),
        )
        for name, ranking in rankings.items()
        for heading, group in (
            {"": ranking} if followed is None else by_subject(ranking, followed)
        ).items()
    )


def _rows(each: RankedSentence) -> Iterator[tuple[object, ...]]:
    yield each.rank, f"{each.score:.2f}", clock(each.start), each.speaker, each.text
    if each.raised_by:
        yield None, None, None, None, f"↑ {raised(each.raised_by)}"


def as_clef(sentences: Iterable[RankedSentence]) -> str:
    """Scores are not rounded, since the scorer would take the ties for real."""
    in_order = sorted(sentences, key=lambda sentence: sentence.index)
    return "".join(f"{s.line or s.index + 1}\t{s.priority}\n" for s in in_order)
