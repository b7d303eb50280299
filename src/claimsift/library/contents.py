"""What the library takes from a file: its sentences, its fact-checks or its series."""

import hashlib
from collections.abc import Callable, Sequence
from io import BufferedReader
from pathlib import Path
from typing import Literal, NamedTuple, cast

from claimsift import progress
from claimsift.errors import InputError
from claimsift.languages.detection import language_of
from claimsift.library.fact_checks import (
    Fields,
    Record,
    records_in,
    records_in_large_feed,
    refuse_if_rated,
)
from claimsift.messages import Message, about
from claimsift.reading import ReadOptions, files, kinds, read, statistics
from claimsift.reading.dates import days_in
from claimsift.reading.soft_errors import refuse_if_notice, words_in
from claimsift.reading.statistics import NOTHING_GIVEN, Given
from claimsift.records.documents import Sentence
from claimsift.records.statistics import Series


class Contents(NamedTuple):
    problems: list[str]
    title: str | None = None
    sentences: Sequence[Sentence] = ()
    fact_checks: Sequence[Fields] = ()
    series: Sequence[Series] = ()
    published: str | None = None

    @property
    def size(self) -> int:
        """Its fact-checks, figures or words."""
        figures = sum(len(each.points) for each in self.series)
        return len(self.fact_checks) + figures + words_in(self.sentences)


Holding = Literal["fact_checks", "series", "sentences"]
Keep = Callable[[Fields], bool]
"""Its `repr` is part of a source's digest, so that must say what it keeps."""
PROBLEMS_LISTED = 100
_WORDS = {"fact_checks": "fact-checks", "series": "statistics", "sentences": "document"}


class Expected(NamedTuple):
    """What a new copy of a source is held to."""

    holding: Holding | None = None
    keep: Keep | None = None
    fetched: bool = False
    """A server may have sent a notice in its place."""
    least: int = 0
    """The smallest `size` that is believed."""


ANYTHING = Expected()


def digest_of(path: Path, options: ReadOptions, keep: Keep | None = None) -> str:
    """Changes with the content, and with any option that makes it read differently."""
    with files.opened(path) as file:
        digest = hashlib.file_digest(cast(BufferedReader, file), "sha256")
    digest.update(repr(sorted(item for item in vars(options).items() if item[1])).encode())
    digest.update(repr(keep).encode() if keep else b"")
    return digest.hexdigest()


def narrowed(contents: Contents, name: str, expected: Expected) -> Contents:
    """Return what is wanted of it. Refuse what is not as expected, such as an error page."""
    holding, keep = expected.holding, expected.keep
    if holding and not getattr(contents, holding):
        raise InputError(Message("holds_something_else", name=name, kind=_WORDS[holding]))
    if expected.fetched:
        refuse_if_notice(contents.sentences, name)
    if not (keep and contents.fact_checks):
        return contents
    if not (kept := list(filter(keep, contents.fact_checks))):
        raise InputError(Message("none_wanted", name=name, count=len(contents.fact_checks)))
    return contents._replace(fact_checks=kept)


def contents_of(path: Path, options: ReadOptions, given: Given = NOTHING_GIVEN) -> Contents:
    """A table of statistics is one that has neither ratings nor text to read."""
    name, notes = str(path), list[str]()
    if feed := records_in_large_feed(path):
        return of_fact_checks(path, feed, options, notes)
    with files.opened(path) as file:
        is_recording = kinds.is_recording(file.read(kinds.HEAD_BYTES), name)
    content = b"" if is_recording else files.load(path)
    may_be_rated = not (is_recording or statistics.is_archive(content, name))
    if may_be_rated and (records := records_in(content, name, options, notes.append)) is not None:
        return of_fact_checks(path, records, options, notes)
    may_be_figures = content and not options.text_column
    if may_be_figures and (table := statistics.read_if_like_prose(content, name, given, options)):
        return _of_figures(table)
    try:
        document = read(path, options)
    except InputError:
        if may_be_figures and (table := statistics.read(content, name, given, options.encoding)):
            return _of_figures(table)
        raise
    if may_be_rated and not (options.text_column and not document.continuous):
        refuse_if_rated(document, name)
    problems = [about(name, warning) for warning in document.warnings]
    return Contents(
        problems, given.title or document.title, document.sentences, published=document.published
    )


def _of_figures(table: statistics.Statistics) -> Contents:
    titles = {series.measure.title for series in table.series}
    title = titles.pop() if len(titles) == 1 else None
    return Contents(table.problems, title or None, series=table.series)


def of_fact_checks(
    path: Path, records: list[Record], options: ReadOptions, notes: list[str]
) -> Contents:
    problems = [
        Message("fact_check_skipped", name=path, place=place, cause=why)
        for place, _, why in records
        if why
    ]
    if (more := len(problems) - PROBLEMS_LISTED) > 1:
        problems[PROBLEMS_LISTED:] = [Message("more_records_skipped", name=path, count=more)]
    checks, days = [], days_in({day for record in records if (day := record.fields["date"])})
    with progress.task(f"Reading {path.name}", len(records)) as advance:
        for _, fields, problem in records:
            if not problem:
                language = options.language or language_of(fields["claim"] or "", None)
                day = days.get(fields["date"] or "", fields["date"])
                checks.append({**fields, "date": day, "language": language})
            advance(1)
    if not checks:
        raise InputError(Message("no_usable_fact_check", name=path, cause=" ".join(problems[:3])))
    return Contents(problems + notes, fact_checks=checks)
