"""Rows of CSV, TSV, spreadsheet and JSONL files, found by the columns a caller needs."""

import csv
import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from claimsift.errors import InputError
from claimsift.messages import Message
from claimsift.reading import files, kinds, limits
from claimsift.reading.kinds import Kind

Record = tuple[int, list[str] | None]
"""A line number and its cells, or None where the quotation marks do not close."""
Wanted = Callable[[Sequence[str]], bool]

_HEADER_WITHIN = 50
_DELIMITERS = "\t,;|"
_SURROGATE = re.compile("[\ud800-\udfff]")


@dataclass(frozen=True)
class Row:
    line: int
    """Where the row begins in the file or sheet, from 1."""
    cells: dict[str, str]
    """By lower-cased column name. Empty if there is a problem."""
    problem: str | None = None


def read_rows(source: files.Source, required: Sequence[str]) -> list[Row]:
    """The rows under the header that has all the `required` columns. "-" is standard input."""
    return read_rows_from_bytes(files.load(source), files.name_of(source), required)


def read_rows_from_bytes(content: bytes, name: str, required: Sequence[str]) -> list[Row]:
    needed = [column_key(column) for column in required]
    listed = " and ".join(f"'{column}'" for column in needed)
    return find_rows(
        content,
        name,
        lambda columns: all(column in columns for column in needed),
        f"no header with {listed}",
        "Name the columns so in a row above the data.",
    )


def column_key(column: str) -> str:
    return " ".join(column.replace("\ufeff", "").lower().split())


def find_rows(
    content: bytes | str,
    name: str,
    wanted: Wanted,
    lack: str,
    remedy: str,
    encoding: str | None = None,
) -> list[Row]:
    """The rows under the first header that is `wanted`; `lack` and `remedy` word the refusal."""
    limits.check_size(name, len(content), limits.FILE_BYTES)
    kind = kinds.of_content(content, name) if isinstance(content, bytes) else Kind.TEXT
    seen: list[Sequence[str]] = []

    def accepts(columns: Sequence[str]) -> bool:
        seen.append([column for column in columns if column])
        return wanted(columns)

    if kind is Kind.SPREADSHEET and isinstance(content, bytes):
        from claimsift.reading import spreadsheets

        sheets = [_under_header(sheet, accepts) for sheet in spreadsheets.sheets(content, name)]
        found = [sheet for sheet in sheets if sheet is not None]
        rows = [row for sheet in found for row in sheet] if found else None
    elif kind is not Kind.TEXT:
        raise InputError(Message("not_a_table", name=name, kind=kind.value))
    else:
        text = content if isinstance(content, str) else files.decode(content, name, encoding)
        is_json = kinds.is_json(text) or kinds.suffix_of(name) in (".jsonl", ".ndjson")
        rows = _json(text, name, accepts) if is_json else _delimited(text, accepts)
    if rows is None:
        widest = max(seen, key=len, default=[])
        columns = ", ".join(column[:30] for column in widest[:12]) or "none"
        raise InputError(
            Message("no_text_column", name=name, lack=lack, columns=columns, remedy=remedy)
        )
    return rows


def _under_header(records: Iterable[Record], wanted: Wanted) -> list[Row] | None:
    filled = ((line, cells) for line, cells in records if cells is None or "".join(cells).strip())
    for _, cells in islice(filled, _HEADER_WITHIN):
        header = [column_key(cell) for cell in cells or []]
        if header and wanted(header):
            rows = (_row(line, cells, header) for line, cells in filled)
            # Tables pasted together repeat their header.
            return [row for row in rows if not _repeats_header(row)]
    return None


def _repeats_header(row: Row) -> bool:
    return len(row.cells) > 1 and all(key == cell.lower() for key, cell in row.cells.items())


def _row(line: int, cells: list[str] | None, header: list[str]) -> Row:
    if cells is None:
        return Row(line, {}, "a quotation mark opens a cell and does not close it")
    if "".join(cells[len(header) :]).strip():
        count = f"{len(cells)} cells under {len(header)} columns"
        return Row(line, {}, f"{count}; put quotation marks around text that holds the separator")
    named: dict[str, str] = {}
    for column, cell in zip(header, cells + [""] * len(header), strict=False):
        if column and not named.get(column):
            named[column] = cell.strip()
    return Row(line, named)


def _delimited(text: str, wanted: Wanted) -> list[Row] | None:
    # The default of 128 kB is less than a long article.
    csv.field_size_limit(limits.FILE_BYTES)
    lines = text.split("\n")
    # Those that are not in the text all give each line whole.
    absent = [each for each in _DELIMITERS if each not in text]
    for delimiter in (each for each in _DELIMITERS if each not in absent[1:]):
        if (rows := _under_header(_records(lines, delimiter), wanted)) is not None:
            return rows
    return None


def _records(lines: list[str], delimiter: str) -> Iterator[Record]:
    """Start afresh at each record, so that a stray quotation mark spoils one line only."""
    at = 0
    while at < len(lines):
        cells: list[str] | None = lines[at].split(delimiter)
        used = 1
        if '"' in lines[at]:
            rest = (lines[line] + "\n" for line in range(at, len(lines)))
            reader = csv.reader(rest, delimiter=delimiter, strict=True, skipinitialspace=True)
            try:
                quoted = next(reader)
            except csv.Error:
                # Most TSV writers quote nothing, so there the marks belong to the text.
                cells = cells if delimiter == "\t" else _leniently(lines[at], delimiter)
            else:
                tabs = {line.count("\t") for line in lines[at : at + reader.line_num]}
                separate_rows = reader.line_num > 1 and len(tabs) == 1 and tabs != {0}
                if not (delimiter == "\t" and separate_rows):
                    cells, used = quoted, reader.line_num
        yield at + 1, cells
        at += used


def _leniently(line: str, delimiter: str) -> list[str] | None:
    """Typed files have spaces after a closing mark, or cells that only begin with a quotation."""
    if line.count('"') % 2:
        return None
    return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))


def _json(text: str, name: str, wanted: Wanted) -> list[Row] | None:
    rows = [_json_row(line, value) for line, value in _json_values(text, name)]
    columns = list(dict.fromkeys(column for row in rows for column in row.cells))
    if not columns:
        raise InputError(
            Message(
                "bad_json_lines",
                name=name,
                line=rows[0].line if rows else 1,
                cause=rows[0].problem if rows else "no rows",
            )
        )
    if not wanted(columns):
        return None
    # As in other tables, every row has every column. The bound is for objects keyed by their data.
    blank = dict.fromkeys(columns, "") if len(columns) <= 200 else {}
    return [row if row.problem else Row(row.line, blank | row.cells) for row in rows]


def _json_values(text: str, name: str) -> Iterator[tuple[int, object]]:
    """The items of one JSON array, or the value on each line. A bad line gives its error."""
    try:
        whole = json.loads(text)
    except (ValueError, RecursionError) as error:
        if re.match(r"\s*(?:\[|\{\s*\n)", text):
            raise kinds.broken_json(name, error) from error
    else:
        yield from enumerate(whole if isinstance(whole, list) else [whole], 1)
        return
    # A line at a time, as a second copy of a large table would double the memory.
    for number, match in enumerate(re.finditer(r"(?m)^.*", text), 1):
        if (line := match[0]).strip():
            try:
                yield number, json.loads(line.lstrip("\ufeff"))
            except (ValueError, RecursionError) as error:
                yield number, error


def _json_row(line: int, value: object) -> Row:
    if isinstance(value, Exception):
        return Row(line, {}, f"not valid JSON ({getattr(value, 'msg', 'too large or too deep')})")
    if not isinstance(value, dict) or not value:
        return Row(line, {}, "not a JSON object with fields")
    return Row(line, {column_key(key): _json_cell(cell) for key, cell in value.items()})


def _json_cell(value: object) -> str:
    if value is None:
        return ""
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    # Cut-off tweets end in half an emoji, which no encoder accepts.
    return (text if text.isascii() else _SURROGATE.sub("\ufffd", text)).strip()
