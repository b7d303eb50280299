"""A table as a document: one unit a row, with speaker and times where it has such columns."""

import re
from collections.abc import Collection, Sequence
from statistics import median

from claimsift.errors import InputError
from claimsift.languages import DOCUMENTS
from claimsift.messages import Message
from claimsift.reading import tables
from claimsift.reading.dates import day_in
from claimsift.reading.drafts import Draft, Paragraph, Piece
from claimsift.reading.options import ReadOptions
from claimsift.reading.times import seconds

COLUMNS = ("text", "speaker", "start", "end", "context", "date")

_TIME = re.compile(r"\d{1,9}(?::\d\d?){0,2}(?:[.,]\d+)?")
_PROBLEMS_SHOWN = 5


def has_header(text: str, options: ReadOptions) -> bool:
    """Whether text that came with no telling name has the header of such a table near its top."""
    for line in text[:2000].split("\n")[:10]:
        columns = [tables.column_key(cell.strip('" ')) for cell in re.split(r"[\t,;]", line)]
        if options.text_column and first_of([options.text_column], columns):
            return True
        # "Transcript, 4 May" is a title, so a rarer name for the text needs a second known one.
        second = first_of((*DOCUMENTS.speaker_columns, *DOCUMENTS.start_columns, "id"), columns)
        short = len(columns) > 1 and all(len(column.split()) <= 3 for column in columns)
        if short and first_of(DOCUMENTS.text_columns if second else ["text", "sentence"], columns):
            return True
    return False


def read(content: bytes | str, name: str, options: ReadOptions) -> Draft:
    texts = [options.text_column] if options.text_column else DOCUMENTS.text_columns
    named = [options.speaker_column] if options.speaker_column else []
    asked = " and ".join(f"'{column}'" for column in (options.text_column, *named) if column)
    rows = tables.find_rows(
        content,
        name,
        lambda columns: bool(first_of(texts, columns) and (not named or first_of(named, columns))),
        f"no header with {asked if options.text_column else ' and '.join(['text', *named])}",
        "Name the columns with --text-column and --speaker-column, or add a header row.",
        options.encoding,
    )
    return from_rows(rows, name, options)


def columns_among(header: Collection[str], options: ReadOptions) -> list[str]:
    """One for each of COLUMNS, with "" for one that is missing."""
    texts = [options.text_column] if options.text_column else DOCUMENTS.text_columns
    speakers = [options.speaker_column] if options.speaker_column else DOCUMENTS.speaker_columns
    times = DOCUMENTS.start_columns, DOCUMENTS.end_columns
    wishes = (texts, speakers, *times, DOCUMENTS.context_columns, DOCUMENTS.date_columns)
    text, *others = (first_of(wish, header) or "" for wish in wishes)
    return [text, *(column if column != text else "" for column in others)]


def from_rows(rows: Sequence[tables.Row], name: str, options: ReadOptions) -> Draft:
    problems: list[str] = [
        Message("line_skipped", line=row.line, cause=row.problem) for row in rows if row.problem
    ]
    paragraphs = []
    chosen: dict[tuple[str, ...], list[str]] = {}
    for row in (row for row in rows if not row.problem):
        # Each sheet of a workbook has its own header.
        if (columns := tuple(row.cells)) not in chosen:
            chosen[columns] = columns_among(columns, options)
        text, speaker, *times, context, date = (
            row.cells.get(column, "") for column in chosen[columns]
        )
        if not text:
            problems.append(Message("line_without_text", line=row.line))
            continue
        start, end = (seconds(cell) if _TIME.fullmatch(cell) else None for cell in times)
        if times[0] and start is None and chosen[columns][2].startswith("start"):
            problems.append(Message("start_not_a_time", line=row.line, start=times[0][:30]))
        if (day := day_in(date) if date else None) is None and date:
            problems.append(Message("line_date_unclear", line=row.line, date=date[:30]))
        who = " ".join(speaker.split()) or None
        paragraphs.append(Paragraph([Piece(text, start, end)], who, context=context, date=day))
    if not paragraphs:
        cause = problems[0] if problems else "there are no rows under the header."
        raise InputError(Message("no_readable_row", name=name, cause=cause))
    if len(problems) > _PROBLEMS_SHOWN:
        problems[_PROBLEMS_SHOWN:] = [
            Message("more_problems", count=len(problems) - _PROBLEMS_SHOWN)
        ]
    if list(chosen) == [("start", "end", "text")]:
        _from_milliseconds(paragraphs)
    # Rows with times are a transcript. Any others are claims, each from wherever it was found.
    timed = all(each.pieces[0].start is not None and not each.context for each in paragraphs)
    return Draft(paragraphs, warnings=problems, rows=True, continuous=timed)


def _from_milliseconds(paragraphs: list[Paragraph]) -> None:
    """Whisper's TSV counts milliseconds, which shows in rows that would last many minutes."""
    pieces = [paragraph.pieces[0] for paragraph in paragraphs]
    if median((piece.end or 0) - (piece.start or 0) for piece in pieces) >= 500:
        for paragraph, piece in zip(paragraphs, pieces, strict=True):
            start, end = (time and time / 1000 for time in (piece.start, piece.end))
            paragraph.pieces = [Piece(piece.text, start, end)]


def first_of(wishes: Sequence[str], columns: Collection[str]) -> str | None:
    spelt = {column.replace("_", " "): column for column in columns}
    keys = (tables.column_key(wish).replace("_", " ") for wish in wishes)
    return next((spelt[key] for key in keys if key in spelt), None)
