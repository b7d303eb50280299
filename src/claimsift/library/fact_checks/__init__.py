"""Finding the fact-checks in a file. What has ratings is read here or refused, never a source."""

from collections.abc import Callable

from claimsift.library.fact_checks import markup, tables
from claimsift.library.fact_checks.data_feeds import records_in_large_feed
from claimsift.library.fact_checks.prose import refuse_if_rated
from claimsift.library.fact_checks.records import FIELDS, Fields, Record, cleaned
from claimsift.messages import Message, about
from claimsift.reading import files, kinds
from claimsift.reading.options import DEFAULTS, ReadOptions

__all__ = [
    "FIELDS",
    "Fields",
    "Record",
    "cleaned",
    "records_in",
    "records_in_large_feed",
    "refuse_if_rated",
]


def records_in(
    content: bytes,
    name: str,
    options: ReadOptions = DEFAULTS,
    warn: Callable[[str], object] = lambda _: None,
) -> list[Record] | None:
    """None if this is not a file of fact-checks."""
    match kinds.of_content(content, name):
        case kinds.Kind.SPREADSHEET:
            found = tables.in_table(content, name, options)
        case kinds.Kind.TEXT:
            text = files.decode(content, name, options.encoding)
            found = markup.in_text(text, name) or tables.in_text(text, name, options)
            is_table = kinds.is_json(text) or kinds.suffix_of(name) in kinds.TABLE_SUFFIXES
            if not (found or (options.text_column and is_table)):
                markup.refuse_if_marked(text, name)
        case _:
            return None
    if not found:
        return None
    records = [cleaned(record) for record in found.records]
    if not any(record.fields["rating"] for record in records):
        warn(Message("no_ratings", name=name))
    for warning in found.warnings:
        warn(about(name, warning))
    return records
