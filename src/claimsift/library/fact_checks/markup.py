"""Reviews that are marked up, in a file of JSON or in a saved page."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from claimsift.errors import InputError
from claimsift.library.fact_checks import loose_json, microdata, pages, reviews
from claimsift.library.fact_checks.records import Found, Record
from claimsift.messages import Message
from claimsift.reading import kinds, read_text

_MENTION = re.compile("claimreview", re.IGNORECASE)
_PROPERTY = re.compile(
    r"""["':;/<={](?:claimReviewed|textualRating)\b|\bclaimReviewed["'\\]*\s*:"""
)
_TAG = re.compile(r"<script\b|\b(?:itemtype|typeof)=", re.IGNORECASE)
_OBJECT_LINE = re.compile(r'^\{"', re.MULTILINE)
_SPREAD_OUT = re.compile(r"\s*(?:\[|\{\s*\n)")
_BAD_JSON = (ValueError, RecursionError)


def in_text(text: str, name: str) -> Found | None:
    if not _MENTION.search(text):
        return None
    if kinds.is_json(text) or (_OBJECT_LINE.search(text) and not text.lstrip().startswith("<")):
        records = _in_json(text, name)
    else:
        records = [] if kinds.suffix_of(name) in kinds.TABLE_SUFFIXES else _in_page(text)
    return Found(records) if records else None


def refuse_if_marked(text: str, name: str) -> None:
    """For a file in which no review was found."""
    if ("claimReviewed" in text or "textualRating" in text) and _PROPERTY.search(text):
        raise InputError(Message("unreadable_claim_review", name=name))


def _in_json(text: str, name: str) -> list[Record]:
    try:
        whole = loose_json.strictly(text)
    except _BAD_JSON as error:
        if not _SPREAD_OUT.match(text) and "\n" in text.strip():
            return _in_lines(text)
        try:
            whole = loose_json.values_in(text)
        except _BAD_JSON:
            raise kinds.broken_json(name, error) from error
    return [r._replace(place=f"record {n}") for n, r in enumerate(records_under(whole, ""), 1)]


def _in_lines(text: str) -> list[Record]:
    records = [
        record
        for number, line in enumerate(text.split("\n"), 1)
        if line.strip()
        for record in _in_snippet(line, f"line {number}") or [Record(f"line {number}", {})]
    ]
    return records if any(record.fields for record in records) else []


def _in_page(source: str) -> list[Record]:
    if not _TAG.search(source) or (page := pages.parsed(source)) is None:
        return []
    records = [
        record
        for script in page.iter("script")
        if "ld+json" in script.get("type", "").lower() and _MENTION.search(script.text or "")
        for record in _in_snippet(script.text, f"line {script.sourceline}")
    ]
    # A page that has both kinds of markup says the same in each.
    if not any(record.fields.get("claim") for record in records):
        records = list(records_under(microdata.items_in(page), "its microdata")) or records
    if len(records) == 1 and not records[0].problem:
        with suppress(InputError):
            article = read_text(source, "page.html")
            fields = records[0].fields
            fields.update(text=article.text, title=fields["title"] or article.title)
    return records


def _in_snippet(source: str, place: str) -> list[Record]:
    try:
        return list(records_under(loose_json.values_in(source), place))
    except _BAD_JSON as error:
        return [Record(place, {}, f"not valid JSON ({getattr(error, 'msg', 'nested too deeply')})")]


def records_under(root: Any, place: str) -> Iterator[Record]:
    for found in reviews.under(root):
        if not isinstance(found, str):
            yield Record(place, found)
        else:
            yield from _in_snippet(found, place) if kinds.is_json(found) else _in_page(found)
