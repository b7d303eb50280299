"""What the library takes from a file: its sentences, or its fact-checks."""

import hashlib
from collections.abc import Sequence
from io import BufferedReader
from pathlib import Path
from typing import NamedTuple, cast

from claimsift import progress
from claimsift.errors import InputError
from claimsift.languages.detection import language_of
from claimsift.library.fact_checks import Fields, records_in, refuse_if_rated
from claimsift.reading import ReadOptions, files, kinds, read
from claimsift.records.documents import Sentence


class Contents(NamedTuple):
    problems: list[str]
    title: str | None = None
    sentences: Sequence[Sentence] = ()
    fact_checks: Sequence[Fields] = ()


def digest_of(path: Path, options: ReadOptions) -> str:
    """Changes with the content, and with any option that makes it read differently."""
    with files.opened(path) as file:
        digest = hashlib.file_digest(cast(BufferedReader, file), "sha256")
    digest.update(repr(sorted(item for item in vars(options).items() if item[1])).encode())
    return digest.hexdigest()


def contents_of(path: Path, options: ReadOptions) -> Contents:
    name = str(path)
    with files.opened(path) as file:
        is_document = kinds.is_recording(file.read(kinds.HEAD_BYTES), name)
    notes: list[str] = []
    records = None if is_document else records_in(files.load(path), name, options, notes.append)
    if records is None:
        document = read(path, options)
        if not (is_document or (options.text_column and not document.continuous)):
            refuse_if_rated(document, name)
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
    return Contents(problems + notes, fact_checks=checks)
