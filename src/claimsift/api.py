"""The Python interface: it checks its arguments and calls the Checker."""

import builtins
import os
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Literal, Self, Unpack, overload

from claimsift import reading
from claimsift.arguments import Reading, checked_date, checked_label, checked_text, checked_top
from claimsift.checking.checker import Checker
from claimsift.checking.loading import ModelName
from claimsift.checking.models import Models
from claimsift.desk.backup import back_up
from claimsift.errors import InputError
from claimsift.library.collection import Collection, PathLike, problems_of
from claimsift.library.storage import default_path
from claimsift.reading.statistics import Given
from claimsift.records.claims import RankedSentence, Stance
from claimsift.records.documents import Document
from claimsift.records.evidence import Addition, Backup, FactCheck, Passage, Reindexing, Source
from claimsift.records.reports import Report
from claimsift.stances import phrases
from claimsift.stances.judging import Method

Paths = PathLike | Iterable[PathLike]
Text = PathLike | Document | Sequence[str]
"""The path of a file, a Document, or a list of sentences."""
Units = Literal["chunks", "words"]


class Library:
    """Sources and earlier fact-checks, kept in the file at `path` or, with none, in memory."""

    def __init__(self, path: PathLike | None = None, *, create: bool = True) -> None:
        self.path = None if path is None else Path(path)
        self._collection = Collection(self.path, create=create)

    def add(
        self,
        *paths: Paths,
        date: str | None = None,
        title: str | None = None,
        place: str | None = None,
        **options: Unpack[Reading],
    ) -> builtins.list[Addition]:
        """Add files and folders. `date` (YYYY-MM-DD) is when they were said or published.

        `title` and `place` are for a table of statistics that does not say what it counts or where.
        A file that cannot be read is reported as "failed", and the others are still added.
        """
        given = Given(checked_label(title, "The title"), checked_label(place, "The place"))
        return self._collection.add(_flat(*paths), reading.ReadOptions(**options), date, given)

    def list(self) -> builtins.list[Source]:
        return self._collection.sources()

    def remove(self, *paths: Paths) -> builtins.list[Source]:
        """Forget files, or all under a folder. The files themselves are not touched."""
        named = self._collection.named(_flat(*paths))
        self._collection.remove(source.path for source in named)
        return named

    def search(self, text: str, top: int = 5) -> builtins.list[FactCheck | Passage]:
        """The best `top` fact-checks and passages, however weak. See their `relevance`."""
        checked_top(top)
        return Checker(libraries=[self._collection]).search(checked_text(text, "The query"), top)

    def reindex(self, *, everything: bool = False) -> Reindexing:
        """Rebuild the passages and indexes that are out of date. It needs no original file."""
        return self._collection.reindex(everything)

    def backup(self, destination: PathLike) -> Backup:
        """Copy it, with the desk's work and recordings, to a new file or into a folder by date."""
        return back_up(self._collection.storage, self.path, os.fspath(destination))

    def close(self) -> None:
        self._collection.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def read(path: PathLike, **options: Unpack[Reading]) -> Document:
    """Read a transcript, captions, a document, a table or a recording. "-" is standard input."""
    return reading.read(path, reading.ReadOptions(**options))


def read_text(text: str, *, name: str = "text", **options: Unpack[Reading]) -> Document:
    """Read a string as if it were a file's content."""
    return reading.read_text(text, name, reading.ReadOptions(**options))


def rank(
    source: Text, *, top: int | None = None, model: ModelName | None = None
) -> list[RankedSentence]:
    """The sentences from most to least worth checking."""
    checked_top(top)
    return Checker(Models(ranker=model)).rank(_document(source).sentences)[:top]


@overload
def stance(
    claim: str,
    perspective: str,
    *,
    explain: bool = ...,
    units: Units = ...,
    method: Method = ...,
    model: ModelName | None = ...,
) -> Stance: ...


@overload
def stance(
    claim: str,
    perspective: list[str] | tuple[str, ...],
    *,
    explain: bool = ...,
    units: Units = ...,
    method: Method = ...,
    model: ModelName | None = ...,
) -> list[Stance]: ...


def stance(
    claim: str,
    perspective: str | Sequence[str],
    *,
    explain: bool = False,
    units: Units = "chunks",
    method: Method = "deletion",
    model: ModelName | None = None,
) -> Stance | list[Stance]:
    """Whether a perspective, or each of a list, supports the claim, opposes it or is neutral."""
    texts = [perspective] if isinstance(perspective, str) else perspective
    pairs = [(claim, text) for text in texts]
    stances = stance_pairs(pairs, explain=explain, units=units, method=method, model=model)
    return stances[0] if isinstance(perspective, str) else stances


def stance_pairs(
    pairs: Iterable[tuple[str, str]],
    *,
    explain: bool = False,
    units: Units = "chunks",
    method: Method = "deletion",
    model: ModelName | None = None,
) -> list[Stance]:
    """The stance of each (claim, perspective), in the order given."""
    if units not in ("chunks", "words"):
        raise InputError(f"units is {units!r}. Give 'chunks' or 'words'.")
    if method not in ("deletion", "stancy"):
        raise InputError(f"method is {method!r}. Give 'deletion' or 'stancy'.")
    checked = [
        (checked_text(claim, "A claim"), checked_text(perspective, "A perspective"))
        for claim, perspective in pairs
    ]
    checker = Checker(Models(stance=model))
    return checker.stances(checked, getattr(phrases, units) if explain else None, method)


def check(
    source: Text,
    *,
    sources: Paths = (),
    library: Library | PathLike | None = None,
    top: int | None = None,
    model: ModelName | None = None,
    stance_model: ModelName | None = None,
    date: str | None = None,
    place: str | None = None,
) -> Report:
    """Rank, then find the earlier fact-checks and the passages for and against the best claims.

    `sources` are files and folders to search this once. With neither those nor a `library`, the
    user's default library is searched if there is one. `date` (YYYY-MM-DD) is when the words
    were spoken, and `place` what "we" and "this country" mean.
    """
    checked_top(top)
    day = checked_date(date)
    document, models, paths = _document(source), Models(model, stance_model), _flat(sources)
    where = checked_label(place, "The place") or document.place
    document = replace(document, date=day or document.date, place=where)
    if library is None and not paths and default_path().exists():
        library = default_path()
    with ExitStack() as opened:
        if isinstance(library, str | os.PathLike):
            library = opened.enter_context(Library(library, create=False))
        libraries = [library._collection] if library else []
        if paths:
            libraries.append(opened.enter_context(Collection()))
            problems = problems_of(libraries[-1].add(paths), paths)
            document = replace(document, warnings=(*document.warnings, *problems))
        return Checker(models, libraries).check(document, top)


def _flat(*paths: Paths) -> list[PathLike]:
    groups = ([path] if isinstance(path, str | os.PathLike) else path for path in paths)
    return [path for group in groups for path in group]


def _document(source: Text) -> Document:
    if isinstance(source, Document):
        return source
    if isinstance(source, str) and ("\n" in source or len(source) > 1000):
        raise InputError("A string is taken as a path. For text, pass claimsift.read_text(text).")
    if isinstance(source, str | os.PathLike):
        return read(source)
    return reading.of_sentences([checked_text(text, "A sentence") for text in source])
