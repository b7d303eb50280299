"""Results for other programs: JSON, JSON Lines and CSV."""

import csv
import io
import json
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict
from typing import Any

from claimsift.reports.terminal import printable

Record = Mapping[str, Any]

# JSON escapes the first 32 control characters by itself, but not these.
_RAW_IN_JSON = re.compile("[\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]")


def record(item: Any, **more: Any) -> dict[str, Any]:
    return {**asdict(item), **more}


def as_json(value: object, indent: int | None = 2) -> str:
    text = json.dumps(value, ensure_ascii=False, indent=indent)
    return _RAW_IN_JSON.sub(lambda found: f"\\u{ord(found[0]):04x}", text) + "\n"


def as_json_lines(records: Iterable[Record]) -> str:
    return "".join(as_json(each, indent=None) for each in records)


def as_csv(records: Iterable[Record], columns: Sequence[str]) -> str:
    page = io.StringIO()
    writer = csv.writer(page, lineterminator="\n")
    writer.writerow(columns)
    writer.writerows([_cell(each.get(column)) for column in columns] for each in records)
    return page.getvalue()


def as_data(form: str, records: Sequence[Record], columns: Sequence[str]) -> str:
    """`columns` are for CSV, which cannot hold every field."""
    if form == "csv":
        return as_csv(records, columns)
    return as_json(records) if form == "json" else as_json_lines(records)


def _cell(value: object) -> object:
    """A spreadsheet would run a cell that starts like a formula; an apostrophe keeps it text."""
    if isinstance(value, tuple | list):
        value = "; ".join(value)
    if not isinstance(value, str):
        return value
    return "'" * bool(_FORMULA.match(value)) + printable(value)
