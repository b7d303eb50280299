"""What a search keeps in memory of one state of a table."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from sqlite3 import Connection
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from claimsift.library.postings import Numbers, Postings
from claimsift.library.tables import Table
from claimsift.library.vectors import Vectors
from claimsift.reading.speakers import surname_of


class Column(NamedTuple):
    values: list[str | None]
    """Each value that any record has."""
    codes: NDArray[np.int32]
    """By number, the position of a record's value among those."""

    def of(self, numbers: Numbers) -> list[str | None]:
        return list(map(self.values.__getitem__, self.codes[numbers].tolist()))


class Origins:
    """Who made the claim of each fact-check, when, and in what language."""

    def __init__(self, connection: Connection) -> None:
        rows = connection.execute("SELECT number, date, language, speaker FROM fact_checks")
        numbers, *columns = zip(*rows, strict=True)
        self._numbers = np.array(numbers)
        self.dates, self.languages, self.speakers = map(self._column, columns)
        self._spoken: dict[str, Numbers] = {}

    def spoken_by(self, speaker: str | None) -> Numbers:
        """Return the numbers of those whose speaker has the same surname, in order."""
        if (surname := surname_of(speaker or "")) not in self._spoken:
            theirs = np.isin(self.speakers.codes, self._by_surname[surname] if surname else [])
            self._spoken[surname] = np.flatnonzero(theirs)
        return self._spoken[surname]

    @cached_property
    def _by_surname(self) -> dict[str, list[int]]:
        codes = defaultdict(list)
        for code, speaker in enumerate(self.speakers.values):
            codes[surname_of(speaker or "")].append(code)
        return codes

    def _column(self, values: Iterable[Any]) -> Column:
        seen: dict[str | None, int] = {None: 0}
        codes = np.zeros(self._numbers.max() + 1, np.int32)
        codes[self._numbers] = [seen.setdefault(value, len(seen)) for value in values]
        return Column(list(seen), codes)


class Snapshot:
    """Its parts are read when first used, which has to be while the file is in that state."""

    def __init__(self, connection: Connection, table: Table) -> None:
        self._connection, self.table = connection, table
        counting = f"SELECT total({table.name}) FROM sources"
        self.size = int(connection.execute(counting).fetchone()[0])

    @cached_property
    def vectors(self) -> Vectors:
        rows = self._connection.execute(f"SELECT * FROM {self.table.name}_vectors ORDER BY number")
        return Vectors(rows, len(self.table.views))

    @cached_property
    def postings(self) -> Postings:
        return Postings(self._connection, self.table.name, self.size)

    @cached_property
    def origins(self) -> Origins:
        return Origins(self._connection)
