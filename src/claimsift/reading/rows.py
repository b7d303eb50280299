"""A table as a document: one unit a row, with speaker and times where it has such columns."""

import re
from collections.abc import Collection, Sequence

from claimsift.errors import InputError
from claimsift.reading import tables
from claimsift.reading.drafts import Draft, Paragraph, Piece
from claimsift.reading.options import ReadOptions
from claimsift.reading.times import seconds

_TEXT = (
    *("text", "sentence", "statement", "claim", "utterance", "transcript", "speech", "quote"),
    *("tweet text", "tweet", "content", "dialogue", "النص", "نص", "الجملة", "التصريح", "الادعاء"),
)
_SPEAKER = ("speaker", "speaker name", "name", "person", "who", "المتحدث", "القائل", "الاسم")
_START = ("start", "start time", "begin", "timestamp", "time", "timecode", "البداية", "الوقت")
_END = ("end", "end time", "stop", "النهاية")
_TIME = re.compile(r"\d{1,6}(?::\d\d?){0,2}(?:[.,]\d+)?")
_PROBLEMS_SHOWN = 5


def has_header(text: str, options: ReadOptions) -> bool:
    """Whether text that came with no telling name begins with the header of such a table."""
    cells = re.split(r"[\t,;]", text[:2000].lstrip().partition("\n")[0])
    columns = [tables.column_key(cell.strip('" ')) for cell in cells]
    short = all(len(column.split()) <= 3 for column in columns)
    if options.text_column:
        return _first([options.text_column], columns) is not None
    return len(columns) > 1 and short and _first(_TEXT, columns) is not None


def read(content: bytes | str, name: str, options: ReadOptions) -> Draft:
    texts = [options.text_column] if options.text_column else _TEXT
    named = [options.speaker_column] if options.speaker_column else []
    asked = " and ".join(f"'{column}'" for column in (options.text_column, *named) if column)
    rows = tables.find_rows(
        content,
        name,
        lambda columns: bool(_first(texts, columns) and (not named or _first(named, columns))),
        f"no header with {asked if options.text_column else ' and '.join(['text', *named])}",
        "Name the columns with --text-column and --speaker-column, or add a header row.",
    )
    problems = [f"line {row.line} was skipped: {row.problem}." for row in rows if row.problem]
    good = [row.cells for row in rows if not row.problem]
    if problems and not good:
        raise InputError(f"{name}: no row could be read; {problems[0]}")

    paragraphs = []
    chosen: dict[tuple[str, ...], list[str]] = {}
    for cells in good:
        # Each sheet of a workbook has its own header.
        if (columns := tuple(cells)) not in chosen:
            wishes = (texts, named or _SPEAKER, _START, _END)
            chosen[columns] = [_first(wish, columns) or "" for wish in wishes]
        text, speaker, start, end = (cells.get(column, "") for column in chosen[columns])
        if text:
            paragraphs.append(Paragraph([Piece(text, _time(start), _time(end))], speaker or None))
    if len(problems) > _PROBLEMS_SHOWN:
        problems[_PROBLEMS_SHOWN:] = [f"{len(problems) - _PROBLEMS_SHOWN} more lines were skipped."]
    return Draft(paragraphs, warnings=problems, rows=True)


def _first(wishes: Sequence[str], columns: Collection[str]) -> str | None:
    spelt = {column.replace("_", " "): column for column in columns}
    keys = (tables.column_key(wish).replace("_", " ") for wish in wishes)
    return next((spelt[key] for key in keys if key in spelt), None)


def _time(cell: str) -> float | None:
    return seconds(cell) if _TIME.fullmatch(cell) else None
