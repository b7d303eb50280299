"""A Report in each format."""

import textwrap
from collections.abc import Iterator
from typing import Any

from claimsift.records.reports import CheckedClaim, Report
from claimsift.reports.data import as_csv, as_json, as_json_lines, record
from claimsift.reports.hits import described
from claimsift.reports.places import clock, place_of
from claimsift.reports.sentences import as_clef
from claimsift.reports.stances import deciding_text
from claimsift.reports.tables import page_width
from claimsift.reports.terminal import printable

_COLUMNS = (
    *("rank", "score", "index", "speaker", "start", "text", "kind", "stance", "probability"),
    *("evidence", "phrases", "differences", "rating", "publisher", "date", "url", "source"),
)
_SAYS = {"supports": "says the same", "opposes": "says otherwise"}


def report_as(form: str, report: Report) -> str:
    match form:
        case "html":
            from claimsift.reports.page import as_html

            return as_html(report)
        case "json":
            return as_json(record(report))
        case "jsonl":
            return as_json_lines(map(record, report.claims))
        case "csv":
            return as_csv((row for claim in report.claims for row in _rows(claim)), _COLUMNS)
        case "clef":
            return as_clef(report.sentences)
    searched = report.searched.sources > 0
    blocks = ("\n".join(_lines(claim, searched)) for claim in report.claims)
    return printable("\n\n".join(blocks)) + "\n"


def _rows(claim: CheckedClaim) -> list[dict[str, Any]]:
    """A row for each thing found, or one for the claim alone."""
    found: list[dict[str, Any]] = [
        *({**vars(c), "kind": "fact-check", "evidence": c.claim} for c in claim.fact_checks),
        *(
            {
                "kind": "quotation" if passage.quotes_claim else "passage",
                "stance": passage.stance,
                "probability": getattr(passage.probabilities, passage.stance),
                "evidence": passage.text,
                "phrases": deciding_text(passage.phrases),
                "source": ", ".join(place_of(passage)),
            }
            for passage in claim.passages
        ),
        *(
            {"kind": "repeat", "evidence": repeat.text, "source": ", ".join(place_of(repeat))}
            for repeat in claim.repeats
        ),
    ]
    return [row | vars(claim) for row in found or [{}]]


def _lines(claim: CheckedClaim, searched: bool) -> Iterator[str]:
    who = " ".join(filter(None, (claim.speaker, clock(claim.start))))
    yield _wrapped(f"{claim.rank:>2}. [{claim.score:.2f}] ", f"{who}: " * bool(who) + claim.text)
    for check in claim.fact_checks:
        text, origin = described(check)
        says = _SAYS.get(check.stance or "", "related")
        yield _wrapped("    checked   ", f"{text} ({says}; {origin})")
    for passage in sorted(claim.passages, key=lambda p: p.stance, reverse=True):
        text, origin = described(passage)
        notes = [origin]
        if phrases := deciding_text(passage.phrases):
            notes.append(f"decided by: {phrases}")
        label = "quotes it" if passage.quotes_claim else passage.stance
        yield _wrapped(f"    {label:<10}", f"{text} ({'; '.join(notes)})")
    for repeat in claim.repeats:
        yield _wrapped("    also said ", f"{repeat.text} ({', '.join(place_of(repeat))})")
    if searched and not claim.fact_checks and not claim.passages:
        yield "    Nothing relevant was found."


def _wrapped(label: str, text: str) -> str:
    return textwrap.fill(
        text,
        page_width(),
        initial_indent=label,
        subsequent_indent=" " * len(label),
        break_long_words=False,
        break_on_hyphens=False,
    )
