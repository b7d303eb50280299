"""The library as programs use it."""

import builtins
import datetime
import os
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from dataclasses import fields
from pathlib import Path
from typing import Self, Unpack

from claimsift import progress
from claimsift.arguments import Reading, checked_text, checked_top, refuse_if_essential
from claimsift.errors import InputError
from claimsift.library import embedders
from claimsift.library.adding import Adder, key_of
from claimsift.library.backup import back_up
from claimsift.library.search import Search, queries
from claimsift.library.storage import Storage
from claimsift.reading import ReadOptions, files_in
from claimsift.records.evidence import Addition, Backup, FactCheck, Passage, Source

PathLike = str | os.PathLike[str]
Paths = PathLike | Iterable[PathLike]


class Library:
    """Sources and earlier fact-checks, kept in the file at `path` or, with none, in memory."""

    def __init__(self, path: PathLike | None = None, *, create: bool = True) -> None:
        self.path = None if path is None else Path(path)
        if self.path and not create and not self.path.exists():
            raise InputError(
                f"There is no library at {path}. Make one with `claimsift library add`."
            )
        self._storage = Storage(self.path)
        self._search = Search(self._storage)
        self._adder = Adder(self._storage, self._search.indexes)
        with ExitStack() as on_failure:
            on_failure.callback(self.close)
            embedders.bring_up_to_date(self._storage, self._search.indexes.values())
            on_failure.pop_all()

    def add(
        self, *paths: Paths, date: str | None = None, **reading: Unpack[Reading]
    ) -> builtins.list[Addition]:
        """Add files and folders. `date` (YYYY-MM-DD) is when they were said or published.

        A file that cannot be read is reported as "failed", and the others are still added.
        """
        options, found = ReadOptions(**reading), files_in(_flat(paths))
        day = _checked_date(date) if date is not None else None
        additions = []
        with progress.task("Adding files", len(found)) as advance:
            for path in found:
                additions.append(self._adder.add(path, options, day))
                advance(1)
        return additions

    def list(self) -> builtins.list[Source]:
        columns = ", ".join(field.name for field in fields(Source))
        with self._storage.reading() as connection:
            rows = connection.execute(f"SELECT {columns} FROM sources ORDER BY path")
            return [Source(**row) for row in rows]

    def remove(self, *paths: Paths) -> builtins.list[Source]:
        """Forget files, or all under a folder. The files themselves are not touched."""
        stored = self.list()
        removed = {source: None for path in _flat(paths) for source in _named(path, stored)}
        with self._storage.writing() as connection:
            for source in removed:
                rows = connection.execute("SELECT id FROM sources WHERE path = ?", (source.path,))
                for (number,) in rows.fetchall():
                    self._adder.delete(connection, number)
        return [*removed]

    def search(self, text: str, top: int = 5) -> builtins.list[FactCheck | Passage]:
        """The best `top` fact-checks and passages, however weak. See their `relevance`."""
        checked_top(top)
        (query,) = queries([checked_text(text, "The query")])
        hits: builtins.list[FactCheck | Passage] = [
            *self._search.fact_checks(query, top),
            *(hit.passage for hit in self._search.passages(query, top)),
        ]
        return sorted(hits, key=lambda hit: -hit.relevance)[:top]

    def backup(self, destination: PathLike) -> Backup:
        """Copy it, with the desk's work and recordings, to a new file or into a folder by date."""
        return back_up(self._storage, self.path, os.fspath(destination))

    def close(self) -> None:
        self._storage.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def search_of(library: Library) -> Search:
    """The finer-grained search that a check needs, which is no part of the public interface."""
    return library._search


def adder_of(library: Library) -> Adder:
    """For the desk, whose sources are uploads and not paths."""
    return library._adder


def problems_of(additions: list[Addition], paths: Sequence[PathLike]) -> list[str]:
    """What is worth a warning. Raises where `refuse_if_essential` does."""
    failed = {a.name: " ".join(a.problems) for a in additions if a.status == "failed"}
    refuse_if_essential(failed, paths, len(additions))
    return [problem for addition in additions for problem in addition.problems]


def _flat(paths: Iterable[Paths]) -> list[PathLike]:
    groups = ([path] if isinstance(path, str | os.PathLike) else path for path in paths)
    return [path for group in groups for path in group]


def _checked_date(text: str) -> str:
    try:
        return datetime.date.fromisoformat(text).isoformat()
    except ValueError as error:
        raise InputError(f"'{text}' is not a date. Write it as YYYY-MM-DD.") from error


def _named(path: PathLike, stored: list[Source]) -> list[Source]:
    """By its path from here, or else by the name that `list` shows or its bare file name."""
    given = os.fspath(path)
    if given and (under := [s for s in stored if Path(s.path).is_relative_to(key_of(given))]):
        return under
    named = [s for s in stored if given in (s.path, s.name, Path(s.path).name)]
    if len(named) != 1:
        cause = f"{len(named)} sources are called {given}" if named else f"{given} is not stored"
        raise InputError(f"{cause}, so nothing was removed. Give a path from `library list`.")
    return named
