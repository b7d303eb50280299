"""What the library takes from a file: its sentences, its fact-checks or its series."""

import hashlib
from collections.abc import Sequence
from io import BufferedReader
from pathlib import Path
from typing import NamedTuple, cast

from claimsift import progress
from claimsift.errors import InputError
from claimsift.languages.detection import language_of
from claimsift.library.fact_checks import Fields, records_in
from claimsift.reading import ReadOptions, files, kinds, read, statistics
from claimsift.reading.statistics import Given
from claimsift.records.documents import Sentence
from claimsift.records.statistics import Series


class Contents(NamedTuple):
    problems: list[str]
    title: str | None = None
    sentences: Sequence[Sentence] = ()
    fact_checks: Sequence[Fields] = ()
    series: Sequence[Series] = ()


def digest_of(path: Path, options: ReadOptions) -> str:
    """Changes with the content, and with any option that makes it read differently."""
    with files.opened(path) as file:
        digest = hashlib.file_digest(cast(BufferedReader, file), "sha256")
    digest.update(repr(sorted(item for item in vars(options).items() if item[1])).encode())
    return digest.hexdigest()


def contents_of(path: Path, options: ReadOptions, given: Given) -> Contents:
    """A table of statistics is one that has no text to read."""
    try:
        contents = _words_of(path, options)
    except InputError:
        if options.text_column or not (
            table := statistics.read(files.load(path), str(path), given)
        ):
            raise
        titles = {series.measure.title for series in table.series}
        title = titles.pop() if len(titles) == 1 else None
        return Contents(table.problems, title or None, series=table.series)
    return contents._replace(title=given.title or contents.title)


def _words_of(path: Path, options: ReadOptions) -> Contents:
    name = str(path)
    with files.opened(path) as file:
        is_document = options.text_column or kinds.is_recording(file.read(kinds.HEAD_BYTES), name)
    records = None if is_document else records_in(files.load(path), name)
    if records is None:
        document = read(path, options)
        problems = [f"{name}: {warning.removeprefix(f'{name}: ')}" for warning in document.warnings]
        return Contents(problems, document.title, document.sentences)
    problems = [f"{name}, {place}: skipped, as {why}." for place, _, why in records if why]
    checks = []
    with progress.task(f"Reading {path.name}", len(records)) as advance:
        for _, fields, problem in records:
            if not problem:
                language = options.language or language_of(fields["claim"] or "")
                checks.append({**fields, "language": language})
            advance(1)
    if not checks:
        raise InputError(f"{name}: it holds no usable fact-check. {' '.join(problems[:3])}")
    return Contents(problems, fact_checks=checks)
