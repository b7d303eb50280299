"""Parquet files as documents, a stretch of rows at a time."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import groupby, pairwise
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow
import pyarrow.parquet

from claimsift import reading
from claimsift.batch.settings import Settings
from claimsift.errors import InputError
from claimsift.reading import rows, tables
from claimsift.reading.assembly import assemble
from claimsift.reading.dates import day_in
from claimsift.records.documents import Document

SUFFIXES = (".parquet", ".pq")
LONGEST_DOCUMENT = 10_000
ROWS_IN_A_STRETCH = 2_000
TEXTS_IN_A_STRETCH = 100
"""With --split, where a row is a whole speech or article."""


class ArchivedDocument(NamedTuple):
    document: Document
    key: str | None = None
    """Its value in the document column."""
    rows: list[int] | None = None
    """For each sentence, its row in the Parquet file."""


def stretches(path: Path, settings: Settings) -> list[tuple[int, int]]:
    """Ranges of rows that cover the file. Only a very long document is in more than one."""
    with _opened(path, settings) as (file, columns):
        count = file.metadata.num_rows
        if not count:
            raise InputError(f"{path}: it has no rows. Check that it is the right file.")
        if settings.split:
            return list(pairwise([*range(0, count, TEXTS_IN_A_STRETCH), count]))
        lengths = [count]
        if settings.document_column:
            keys = (row[0] for row in _cells(file, columns[-1:], 0, count))
            lengths = [sum(1 for _ in run) for _, run in groupby(keys)]
    cuts, start = [0], 0
    for length in lengths:
        step = length if length <= LONGEST_DOCUMENT else ROWS_IN_A_STRETCH
        for place in range(start, start + length, step):
            if place - cuts[-1] >= ROWS_IN_A_STRETCH or (place > cuts[-1] and step < length):
                cuts.append(place)
        start += length
    return list(pairwise([*cuts, count]))


def documents(
    path: Path, start: int, stop: int, settings: Settings
) -> list[ArchivedDocument | InputError]:
    """Rows with no text are passed over."""
    with _opened(path, settings) as (file, columns):
        cells = enumerate(_cells(file, columns, start, stop), start)
        filled = [(number, row) for number, row in cells if any(map(str.isalnum, row[0]))]
    if settings.split:
        return [_text(f"{path}, row {number}", number, row, settings) for number, row in filled]
    options = reading.ReadOptions(text_column="text")
    found: list[ArchivedDocument | InputError] = []
    for key, run in groupby(filled, lambda each: each[1][-1]):
        table = [
            tables.Row(number, dict(zip(rows.COLUMNS, row, strict=False))) for number, row in run
        ]
        draft = rows.from_rows(table, str(path), options)
        draft.continuous |= bool(key)
        document = assemble(draft, str(path), settings.reading.language)
        found.append(ArchivedDocument(document, key or None, [row.line for row in table]))
    return found


def _text(
    name: str, number: int, row: list[str], settings: Settings
) -> ArchivedDocument | InputError:
    text, speaker, *_, date, key = row
    try:
        document = reading.read_text(text, name, settings.reading)
    except InputError as error:
        return error
    named = (replace(each, speaker=each.speaker or speaker or None) for each in document.sentences)
    document = replace(document, sentences=tuple(named), date=day_in(date))
    return ArchivedDocument(document, key or None, [number] * len(document.sentences))


@contextmanager
def _opened(path: Path, settings: Settings) -> Iterator[tuple[Any, list[str | None]]]:
    """With its name for each of rows.COLUMNS and for the document's, or None."""
    try:
        with pyarrow.parquet.ParquetFile(path, buffer_size=1 << 20, pre_buffer=False) as file:
            names = {tables.column_key(name): name for name in file.schema_arrow.names}
            options = settings.reading
            for asked in (options.text_column, options.speaker_column, settings.document_column):
                if asked and not rows.first_of([asked], names):
                    raise InputError(f"{path}: it has no column '{asked}', only {_listed(names)}.")
            key = rows.first_of([settings.document_column or ""], names)
            columns = [names.get(c or "") for c in (*rows.columns_among(names, options), key)]
            if not columns[0]:
                raise InputError(
                    f"{path}: it has no text column. Give --text-column with one of "
                    f"{_listed(names)}."
                )
            yield file, columns
    except (pyarrow.ArrowException, OSError, UnicodeError) as error:
        raise InputError(f"{path}: cannot be read as Parquet ({error}). Copy it again.") from error


def _listed(names: dict[str, str]) -> str:
    return ", ".join(names.values())


def _cells(file: Any, columns: list[str | None], start: int, stop: int) -> Iterator[list[str]]:
    wanted, first = list({name: None for name in columns if name}), 0
    for group in range(file.num_row_groups):
        after = first + file.metadata.row_group(group).num_rows
        if first < stop and start < after:
            for batch in file.iter_batches(1000, [group], wanted, use_threads=False):
                low, high = max(start - first, 0), stop - first
                for row in batch[low:high].to_pylist():
                    yield [_as_text(row.get(name)) for name in columns]
                if (first := first + len(batch)) >= stop:
                    return
        first = after


def _as_text(cell: object) -> str:
    if isinstance(cell, bytes):
        cell = cell.decode()
    return "" if cell is None else str(cell).strip()
