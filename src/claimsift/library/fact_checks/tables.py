"""Fact-checks in the rows of CSV, TSV, a spreadsheet or JSON."""

import ast
import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any

from claimsift.errors import InputError
from claimsift.languages import ratings
from claimsift.library.fact_checks import columns, dumps, headings, pages
from claimsift.library.fact_checks.headings import among
from claimsift.library.fact_checks.records import Found, Record, on_its_scale
from claimsift.library.fact_checks.verdicts import is_verdict
from claimsift.messages import Message
from claimsift.reading import kinds, tables
from claimsift.reading.options import ReadOptions
from claimsift.reading.statistics.cells import purpose_of
from claimsift.reading.tables import Row

_HEAD = 50_000
_SAMPLE = 500
_TEXTS = (*headings.CLAIMS, *headings.TEXTS)
_KNOWN = (*_TEXTS, *ratings.LABELS, *(n for names in ratings.OTHER_COLUMNS.values() for n in names))
_WORTH_HAVING = ("rating", "url", "speaker", "date")
_NAME_KEYS = (
    "alternateName",
    "textualRating",
    "name",
    "label",
    "rating",
    "ruling",
    "text",
    "value",
)
_HTML_TABLE = re.compile(r"<table[\s>]", re.IGNORECASE)
_OBJECT = re.compile(r"""(?:\[?\{|\[)(["'])""")
_RULE = re.compile(r"[-:`]{3,}")


def in_text(text: str, name: str, options: ReadOptions) -> Found | None:
    if header := dumps.missing_header(text):
        rows = _rows(header + text, name, options)
        return _found([Row(row.line - 1, row.cells, row.problem) for row in rows], name, options)
    if kinds.is_json(text):
        return in_table(_unwrapped(text), name, options)
    if kinds.suffix_of(name) in kinds.TABLE_SUFFIXES or _opens_as_a_table(text, name, options):
        found = in_table(text, name, options)
    elif _HTML_TABLE.search(text):
        return _in_page(text, name, options)
    else:
        found = None
    if not (found or _rows(text[:_HEAD], name, options)):
        _refuse_rated_rows(text, name)
    return found


def in_table(content: bytes | str, name: str, options: ReadOptions) -> Found | None:
    if _names_columns(options):
        named = columns.named_in(options).values()
        lack = "no header with " + " and ".join(f"'{column}'" for column in named)
        rows = tables.find_rows(content, name, _has_named(options), lack, "Check the names.")
    else:
        rows = _rows(content, name, options)
    return _found(rows, name, options)


def _in_page(page: str, name: str, options: ReadOptions) -> Found | None:
    """Only tables with verdicts: an article may well have one of insurance claims or ratings."""
    records, warnings = list[Record](), list[str]()
    for number, table in enumerate(pages.tables_in(page), 1):
        rows = _rows(table, name, options)
        cells = (cell for row in rows for cell in row.cells.values())
        if not (_names_columns(options) or any(map(is_verdict, cells))):
            continue
        if found := _found(rows, name, options):
            records += (r._replace(place=f"table {number}, {r.place}") for r in found.records)
            warnings += found.warnings
    return Found(records, warnings[:3]) if records else None


def _rows(content: bytes | str, name: str, options: ReadOptions) -> list[Row]:
    texts = (*_TEXTS, *filter(None, [options.text_column, options.claim_column]))

    def is_plain(header: Sequence[str]) -> bool:
        rated = headings.of_ratings(header) or among(ratings.LABELS, header)
        return bool(among(ratings.CLAIMS, header) or (rated and among(texts, header)))

    def is_possible(header: Sequence[str]) -> bool:
        known = among((*texts, *ratings.LABELS), header) or headings.of_ratings(header)
        return bool(known or dumps.columns_of(header))

    # The plain header first, so that a title above it is not taken for one.
    for wanted in [_has_named(options)] if _names_columns(options) else [is_plain, is_possible]:
        with suppress(InputError):
            return tables.find_rows(content, name, wanted, "", "")
    return []


def _names_columns(options: ReadOptions) -> bool:
    return bool(options.claim_column or options.rating_column)


def _has_named(options: ReadOptions) -> tables.Wanted:
    return lambda header: all(among([c], header) for c in columns.named_in(options).values())


def _opens_as_a_table(text: str, name: str, options: ReadOptions) -> bool:
    """Excel saves tables as .txt. One known heading could be a line of prose, so it takes two."""
    names = (*_KNOWN, *columns.named_in(options).values())
    for row in _rows(text[:_HEAD], name, options)[:5]:
        known = {*among(names, row.cells), *headings.of_ratings(row.cells)}
        if len(known) > 1 or (known and any(map(is_verdict, row.cells.values()))):
            return True
    return False


def _refuse_rated_rows(text: str, name: str) -> None:
    lines = [line for line in text[:_HEAD].split("\n") if line.strip()][:50]
    # Statistics may have a column of true and false.
    purposes = {purpose_of(cell) for line in lines[:1] for cell in re.split(r"[\t,;|]", line)}
    if {"period", "value"} <= purposes and kinds.suffix_of(name) in kinds.TABLE_SUFFIXES:
        return
    rated = 0
    for line in lines:
        cells = [cell.strip('" ') for cell in re.split(r"[\t,;|]", line)]
        # "That is what he said, true." is speech.
        verdict = any(is_verdict(cell) and cell[-1].isalpha() for cell in cells)
        rated += verdict and any(len(cell.split()) > 3 for cell in cells)
    if rated and 2 * rated >= len(lines):
        raise InputError(Message("no_claim_column", name=name))


def _unwrapped(text: str) -> str:
    """The rows of an export such as {"count": 2, "results": [...]}."""
    if text.lstrip().startswith("{"):
        with suppress(ValueError, RecursionError):
            whole = json.loads(text)
            lists = [v for v in whole.values() if v and isinstance(v, list) and _is_row(v[0])]
            if lists and not among(headings.CLAIMS, whole):
                return json.dumps([row for rows in lists for row in rows])
    return text


def _is_row(value: object) -> bool:
    return isinstance(value, dict) and bool(among(_TEXTS, value))


def _found(rows: list[Row], name: str, options: ReadOptions) -> Found | None:
    # Each sheet of a workbook has its own header.
    sheets: dict[tuple[str, ...], list[Row]] = {}
    for row in (row for row in rows if not row.problem):
        sheets.setdefault(tuple(row.cells), []).append(row)
    chosen = {
        header: columns.of_fact_checks(_sample(header, sheet), name, options)
        for header, sheet in sheets.items()
    }
    if not any(chosen.values()):
        return None
    records = [_record(row, chosen.get(tuple(row.cells)) or {}) for row in rows]
    warnings = (warning for header, of in chosen.items() if of for warning in _unused(header, of))
    # A Markdown table has a rule under its header, and may be fenced.
    records = [r for r in records if not _RULE.fullmatch(r.fields.get("claim") or "")]
    return Found(records, list(dict.fromkeys(warnings))[:3])


def _sample(header: Sequence[str], rows: list[Row]) -> columns.Cells:
    return {
        column: list(islice(filter(None, (_text(row.cells[column]) for row in rows)), _SAMPLE))
        for column in header
    }


def _record(row: Row, chosen: columns.Columns) -> Record:
    fields = {
        field: next(filter(None, (_text(row.cells[column]) for column in tried)), None)
        for field, tried in chosen.items()
    }
    if not fields.get("rating"):
        fields["rating"] = on_its_scale(*map(fields.get, ("value", "best", "worst")))
    return Record(f"line {row.line}", fields, row.problem)


def _text(cell: str) -> str:
    """Of a cell that holds an object, as in "speaker": {"name": ...}, the name."""
    if opening := _OBJECT.match(cell):
        with suppress(ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
            # pandas writes a nested value as Python prints it.
            value: Any = json.loads(cell) if opening[1] == '"' else ast.literal_eval(cell)
            if isinstance(value, list):
                value = value[0]
            if isinstance(value, dict):
                value = next((value[key] for key in _NAME_KEYS if value.get(key) is not None), "")
            return cell if isinstance(value, dict | list) else str(value)
    return cell


def _unused(header: Sequence[str], chosen: columns.Columns) -> Iterator[str]:
    used = {column for tried in chosen.values() for column in tried}
    unused = [column[:30] for column in header if column not in used]
    rated = chosen["rating"] or chosen["value"]
    missing = [f for f in _WORTH_HAVING if not (rated if f == "rating" else chosen[f])]
    if unused and missing:
        yield (
            Message("unused_columns", missing=", ".join(missing), columns=", ".join(unused[:12]))
        )
