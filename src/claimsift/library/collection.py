"""All that one library file holds for searching. `claimsift.Library` is its public face."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Self

from claimsift import progress
from claimsift.arguments import checked_date, refuse_if_essential
from claimsift.errors import InputError
from claimsift.library import sentences
from claimsift.library.adding import Adder, address_of
from claimsift.library.derived import derived
from claimsift.library.index import Index
from claimsift.library.rebuilding import Rebuilder
from claimsift.library.series import SeriesIndex, understood
from claimsift.library.storage import Storage
from claimsift.library.tables import fact_check_table, passage_table
from claimsift.reading import ReadOptions, files_in
from claimsift.reading.options import DEFAULTS
from claimsift.reading.statistics import NOTHING_GIVEN, Given
from claimsift.records.documents import Sentence
from claimsift.records.evidence import Addition, Reindexing, Source
from claimsift.records.reports import Searched

PathLike = str | os.PathLike[str]


class Collection:
    """Opening needs no model. What is out of date is rebuilt by the first search or addition."""

    def __init__(self, path: Path | None = None, *, create: bool = True) -> None:
        if path and not create and not path.exists():
            raise InputError(
                f"There is no library at {path}. Make one with `claimsift library add`."
            )
        tables = passage_table(), fact_check_table()
        self.storage = Storage(path)
        self._rebuilder = Rebuilder(self.storage, derived(*tables))
        self._adder = Adder(self.storage, self._rebuilder, *tables)
        self.passages, self.fact_checks = (Index(self.storage, self._rebuilder, t) for t in tables)
        self.series = SeriesIndex(self.storage)

    def add(
        self,
        paths: Sequence[PathLike],
        options: ReadOptions = DEFAULTS,
        date: str | None = None,
        given: Given = NOTHING_GIVEN,
    ) -> list[Addition]:
        found, day = files_in(paths), checked_date(date)
        additions = []
        with progress.task("Adding files", len(found)) as advance:
            for path in found:
                additions.append(self._adder.add(path, options, day, given))
                advance(1)
        return additions

    def add_upload(
        self, path: Path, name: str, options: ReadOptions, day: str | None, given: Given
    ) -> Addition:
        return self._adder.add(path, options, day, given, sent_as=name)

    def sources(self) -> list[Source]:
        with self.storage.reading() as connection:
            rows = connection.execute(
                "SELECT name, address AS path, title, date, passages, fact_checks, added, series, "
                "id FROM sources ORDER BY address"
            ).fetchall()
            return [
                Source(
                    **{name: row[name] for name in row.keys()[:-1]},
                    understood=understood(connection, row["id"]) if row["series"] else (),
                )
                for row in rows
            ]

    def size(self) -> Searched:
        counts = "SELECT count(*), total(passages), total(fact_checks), total(series) FROM sources"
        with self.storage.reading() as connection:
            totals = map(int, connection.execute(counts).fetchone())
            return Searched(**dict(zip(vars(Searched()), totals, strict=True)))

    def sentences(self, source: int) -> list[Sentence]:
        with self.storage.reading() as connection:
            return sentences.of_source(connection, source)

    def around(self, source: int, text: str, reach: int) -> list[Sentence]:
        with self.storage.reading() as connection:
            return sentences.around(connection, source, text, reach)

    def named(self, paths: Iterable[PathLike]) -> list[Source]:
        stored = self.sources()
        return list({source: None for path in paths for source in _named(path, stored)})

    def remove(self, addresses: Iterable[str]) -> int:
        """Gives how many of them were there."""
        with self.storage.writing() as connection:
            return sum(self._adder.remove(connection, address) for address in addresses)

    def reindex(self, everything: bool = False) -> Reindexing:
        return self._rebuilder.run(everything)

    def close(self) -> None:
        self.storage.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def problems_of(additions: list[Addition], paths: Sequence[PathLike]) -> list[str]:
    """What is worth a warning. Raises where `refuse_if_essential` does."""
    failed = {a.name: " ".join(a.problems) for a in additions if a.status == "failed"}
    refuse_if_essential(failed, paths, len(additions))
    return [problem for addition in additions for problem in addition.problems]


def _named(path: PathLike, stored: list[Source]) -> list[Source]:
    """By its path from here, or else by the name that `list` shows or its bare file name."""
    given = os.fspath(path)
    if given and (under := [s for s in stored if Path(s.path).is_relative_to(address_of(given))]):
        return under
    named = [s for s in stored if given in (s.path, s.name, Path(s.path).name)]
    if len(named) != 1:
        cause = f"{len(named)} sources are called {given}" if named else f"{given} is not stored"
        raise InputError(f"{cause}, so nothing was removed. Give a path from `library list`.")
    return named
