"""What the library holds, and what a search of it finds, in each format."""

from collections.abc import Mapping, Sequence
from dataclasses import fields

from claimsift.records.evidence import FactCheck, Passage, Source
from claimsift.reports.data import as_data, record
from claimsift.reports.places import place_of
from claimsift.reports.tables import table
from claimsift.reports.terminal import printable

Hit = FactCheck | Passage

_COLUMNS = (
    *("query", "rank", "relevance", "kind", "id", "claim", "text", "title", "rating", "publisher"),
    *("url", "speaker", "date", "page", "start", "differences", "source"),
)


def hits_as(form: str, results: Mapping[str, Sequence[Hit]]) -> str:
    """`results` is by the id of the query."""
    hits = [(q, rank, hit) for q, found in results.items() for rank, hit in enumerate(found, 1)]
    if form == "trec":
        return "".join(
            f"{_token(query)}\tQ0\t{_token(_id(hit, rank))}\t{rank}\t{hit.relevance}\tclaimsift\n"
            for query, rank, hit in hits
        )
    if form == "table":
        several = len(results) > 1
        rows = (
            (query if several else None, rank, f"{hit.relevance:.2f}", *described(hit))
            for query, rank, hit in hits
        )
        return table(("Query", "Rank", "Relevance", "Text", "From"), rows)
    records = [record(hit, query=query, rank=rank, kind=_kind(hit)) for query, rank, hit in hits]
    return as_data(form, records, _COLUMNS)


def sources_as(form: str, sources: Sequence[Source]) -> str:
    if form != "table":
        columns = [field.name for field in fields(Source) if field.name != "understood"]
        return as_data(form, [record(source) for source in sources], columns)
    rows = (
        (
            s.name,
            s.title,
            s.date,
            s.passages or None,
            s.fact_checks or None,
            s.series or None,
            s.added[:10],
        )
        for s in sources
    )
    files = table(("File", "Title", "Date", "Passages", "Fact-checks", "Series", "Added"), rows)
    return "\n".join([files, *(understanding_of(source) for source in sources if source.series)])


def understanding_of(source: Source) -> str:
    rows = (
        (
            *(each.number, each.series, each.kind or "unknown", each.unit),
            each.scale and f"× {each.scale:,.15g}",
            f"{each.places:,} places" if each.places > 1 else each.place or "not given",
            *(each.frequency, each.first, each.last, each.projected_from),
            ", ".join(name for name, part in vars(each.correction).items() if part is not None)
            if each.correction
            else None,
        )
        for each in source.understood
    )
    headings = "No.", "Measure", "Kind", "Unit", "Cells", "Place", "By", "From", "To"
    by = " by an earlier version, and has to be added again" if source.outdated else " as"
    drawn = table((*headings, "Projected from", "Corrected"), rows, f"{source.name} was read{by}:")
    notes = [problem.removeprefix(f"{source.name}: ") for problem in source.problems]
    if (more := source.measures - source.understood[-1].number) > 0:
        notes.append(f"{more:,} more measures are shown if you name the file after `library list`.")
    return drawn + "".join(f"{printable(note[0].upper() + note[1:])}\n" for note in notes)


def described(hit: Hit) -> tuple[str, str]:
    """Return its text, and where that is from."""
    differs = f"differs in {', '.join(hit.differences)}" if hit.differences else None
    why = f" [{hit.reason or differs}]" if hit.reason or differs else ""
    if isinstance(hit, Passage):
        return hit.text + why, ", ".join(dict.fromkeys(filter(None, (*place_of(hit), hit.url))))
    rating = f"rated “{hit.rating}”" if hit.rating else "checked"
    by = f"{rating} by {hit.publisher}" if hit.publisher else rating
    said = f"{hit.speaker}: {hit.claim}" if hit.speaker else hit.claim
    day = f"later, on {hit.date}" if hit.later else hit.date
    return said + why, ", ".join(filter(None, (by, day, hit.url)))


def _kind(hit: Hit) -> str:
    return "passage" if isinstance(hit, Passage) else "fact-check"


def _id(hit: Hit, rank: int) -> str:
    known = (hit.id or hit.url) if isinstance(hit, FactCheck) else None
    return known or f"{hit.source}#{rank}"


def _token(text: str) -> str:
    """The fields of a TREC run are split at white space."""
    return printable("_".join(text.split()))
