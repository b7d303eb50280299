"""Finding fact-checks in a file: ClaimReview, replies of Google's claims:search, and tables."""

import html
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from claimsift.errors import InputError
from claimsift.reading import files, kinds, read_text, tables

Fields = dict[str, str | None]
FIELDS = ("claim", "id", "title", "rating", "url", "speaker", "date", "publisher", "text")

_OTHER_COLUMN_NAMES = {
    "claim": ("claimreviewed", "claim reviewed", "vclaim"),
    "id": ("vclaim_id",),
    "title": ("headline",),
    "rating": ("verdict", "truth_label", "textualrating"),
    "url": ("link",),
    "speaker": ("claimant",),
    "text": ("article",),
}
_MARK = re.compile(r'ClaimReview\\?"|"claimReview"')
_SCRIPT = re.compile(r"<script\b[^<>]*ld\+json[^<>]*>", re.IGNORECASE)
_SCRIPT_END = re.compile(r"</script|\Z", re.IGNORECASE)
_TIME_OF_DAY = re.compile(r"(?<=^\d{4}-\d\d-\d\d)[T ]\d\d:.*")


class Record(NamedTuple):
    place: str
    fields: Fields
    problem: str | None = None


def records_in(content: bytes, name: str) -> list[Record] | None:
    """None if this is not a file of fact-checks."""
    kind = kinds.of_content(content, name)
    is_table = kind is kinds.Kind.SPREADSHEET
    if kind is kinds.Kind.TEXT:
        text = files.decode(content, name)
        is_table = kinds.is_json(text) or kinds.suffix_of(name) in kinds.TABLE_SUFFIXES
        if _MARK.search(text):
            marked = _in_json(text, name) if kinds.is_json(text) else _in_page(text)
            if records := list(marked):
                return [_checked(record) for record in records]
    if is_table:
        # Any other table is left to the document reader, which has its own refusals.
        with suppress(InputError):
            return [_checked(record) for record in _in_table(content, name)]
    return None


def _checked(record: Record) -> Record:
    fields = {field: _plain(record.fields.get(field)) for field in FIELDS}
    if fields["date"]:
        fields["date"] = _TIME_OF_DAY.sub("", fields["date"])
    problem = record.problem or (None if fields["claim"] else "it has no claim")
    return Record(record.place, fields, problem)


def _plain(text: str | None) -> str | None:
    # JSON can spell half of a surrogate pair, which SQLite cannot store.
    return (text or "").encode(errors="replace").decode().strip() or None


def _in_table(content: bytes, name: str) -> Iterator[Record]:
    spellings = {field: (field, *_OTHER_COLUMN_NAMES.get(field, ())) for field in FIELDS}
    rows = tables.find_rows(
        content, name, lambda columns: any(c in columns for c in spellings["claim"]), "", ""
    )
    for row in rows:
        fields = {
            field: next(filter(None, map(row.cells.get, columns)), None)
            for field, columns in spellings.items()
        }
        yield Record(f"line {row.line}", fields, row.problem)


def _in_json(text: str, name: str) -> Iterator[Record]:
    try:
        whole = json.loads(text, strict=False)
    except (ValueError, RecursionError) as error:
        if re.match(r"\s*(?:\[|\{\s*\n)", text) or "\n" not in text.strip():
            raise kinds.broken_json(name, error) from error
        for number, line in enumerate(text.split("\n"), 1):
            if line.strip():
                found = list(_in_snippet(line, f"line {number}"))
                yield from found or [Record(f"line {number}", {})]
    else:
        for number, record in enumerate(_under(whole, ""), 1):
            yield record._replace(place=f"record {number}")


def _in_page(page: str) -> Iterator[Record]:
    records: list[Record] = []
    line, counted = 1, 0
    while tag := _SCRIPT.search(page, counted):
        end = next(_SCRIPT_END.finditer(page, tag.end())).start()
        line += page.count("\n", counted, tag.end())
        if "ClaimReview" in (script := page[tag.end() : end]):
            records += _in_snippet(script, f"line {line}")
        line, counted = line + script.count("\n"), end
    if len(records) == 1 and not records[0].problem:
        with suppress(InputError):
            article = read_text(page, "page.html")
            fields = records[0].fields
            fields.update(text=article.text, title=fields["title"] or article.title)
    return iter(records)


def _in_snippet(source: str, place: str) -> Iterator[Record]:
    try:
        yield from _under(json.loads(source, strict=False), place)
    except (ValueError, RecursionError) as error:
        yield Record(place, {}, f"not valid JSON ({getattr(error, 'msg', 'nested too deeply')})")


def _under(root: Any, place: str) -> Iterator[Record]:
    """Reviews at any depth, which covers lists, `@graph`, DataFeeds and scrapers' wrappers."""
    nodes = list(_nodes(root))
    named = {
        node["@id"]: node
        for node in nodes
        if isinstance(node, dict) and isinstance(node.get("@id"), str) and len(node) > 1
    }
    for node in nodes:
        if isinstance(node, str):
            if "ClaimReview" in node:
                yield from _in_page(node)
        elif "ClaimReview" in str(node.get("@type")):
            yield Record(place, _claim_review(node, named))
        elif "claimReview" in node:
            for review in _listed(node["claimReview"]):
                yield Record(place, _google_review(node, review))


def _nodes(root: Any) -> Iterator[dict[str, Any] | str]:
    stack = [root]
    while stack:
        node = stack.pop()
        if isinstance(node, dict | str):
            yield node
        if isinstance(node, dict | list):
            stack += reversed(node.values() if isinstance(node, dict) else node)


def _claim_review(review: dict[str, Any], named: dict[str, Any]) -> Fields:
    def first(*paths: str) -> str | None:
        return next(filter(None, (_at(review, path, named) for path in paths)), None)

    value, best = first("reviewRating.ratingValue"), first("reviewRating.bestRating")
    return {
        "claim": first("claimReviewed", "itemReviewed.text"),
        "id": first("identifier"),
        "title": first("headline", "name"),
        "rating": first("reviewRating.alternateName", "reviewRating.name")
        or (f"{value} of {best}" if value and best else value),
        "url": first("url", "mainEntityOfPage.url", "mainEntityOfPage"),
        "speaker": first("itemReviewed.author.name", "itemReviewed.author"),
        "date": first("datePublished", "dateCreated"),
        "publisher": first("publisher.name", "author.name", "author", "author.url"),
        "text": first("reviewBody", "text", "description"),
    }


def _google_review(claim: dict[str, Any], review: Any) -> Fields:
    return {
        "claim": _at(claim, "text", {}),
        "speaker": _at(claim, "claimant", {}),
        "title": _at(review, "title", {}),
        "rating": _at(review, "textualRating", {}),
        "url": _at(review, "url", {}),
        "date": _at(review, "reviewDate", {}),
        "publisher": _at(review, "publisher.name", {}) or _at(review, "publisher.site", {}),
    }


def _at(node: Any, path: str, named: dict[str, Any]) -> str | None:
    """Follow a dotted path. In JSON-LD any value may be a list, a reference or a `@value`."""
    for key in path.split("."):
        node = next(iter(_listed(node.get(key))), None) if isinstance(node, dict) else None
        if isinstance(node, dict):
            node = named.get(str(node.get("@id")), node.get("@value", node))
    # Publishing systems often leave HTML entities in these strings.
    return html.unescape(str(node)).strip() if isinstance(node, str | int | float) else None


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]
