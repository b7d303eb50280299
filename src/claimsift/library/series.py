"""The series that the library keeps."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from sqlite3 import Connection, Row

from claimsift.library import measures
from claimsift.library.catalogue import Catalogue
from claimsift.library.changes import revisions_of
from claimsift.library.rebuilding import Rebuilder
from claimsift.library.storage import Storage
from claimsift.records.spans import span_of
from claimsift.records.statistics import Point, Series

_SERIES = f"""SELECT series.*, measures.title, measures.name, unit, scale, kind, correction, url,
    sources.name AS source, {measures.OUTDATED} AS outdated
FROM series JOIN measures ON measures.id = measure JOIN sources ON sources.id = measures.source"""
_IDENTITIES = """SELECT name, unit, place_key, frequency, title, key
FROM measures JOIN series ON measure = id WHERE source = ? ORDER BY id"""


def replace(connection: Connection, source: int, address: str, series: Sequence[Series]) -> None:
    """Make these the source's series. Those that it had keep their keys and their corrections."""
    earlier = connection.execute(_IDENTITIES, (source,))
    keys = measures.inherited(earlier, [*map(_identity, series)])
    own = "SELECT id FROM measures WHERE source = ?"
    connection.execute(f"DELETE FROM series WHERE measure IN ({own})", (source,))
    ids = measures.replace_all(connection, source, (each.measure for each in series))
    taken = set(keys.values())

    def row_of(each: Series) -> tuple[object, ...]:
        if not (key := keys.pop(_identity(each), None)):
            key = _key(address, each.measure.name, each.measure.unit, each.place, each.frequency)
            while key in taken:  # Two sheets may differ in their titles alone.
                key = _key(key)
            taken.add(key)
        return (
            *(ids[each.measure], key, each.place, each.place_key, each.frequency),
            *(each.points[0].period, each.points[-1].period),
            json.dumps([(point.period, point.value, point.cell) for point in each.points]),
            json.dumps(sorted(each.projected)),
        )

    connection.executemany(
        "INSERT INTO series VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", map(row_of, series)
    )


def by_key(connection: Connection, key: str) -> tuple[int, Series] | None:
    """Return a series with the id of its measure."""
    row = connection.execute(f"{_SERIES} WHERE key = ?", (key,)).fetchone()
    return row and (row["measure"], _series(row))


def _identity(series: Series) -> measures.Identity:
    measure = series.measure
    return measure.name, measure.unit, series.place_key, series.frequency, measure.title


def _key(*identity: str | None) -> str:
    return hashlib.sha256(json.dumps(identity).encode()).hexdigest()[:16]


class SeriesIndex:
    """The measures' words and vectors stay in memory until the file changes."""

    def __init__(self, storage: Storage, rebuilder: Rebuilder) -> None:
        self._storage, self._rebuilder = storage, rebuilder
        self._state: tuple[int, int] | None = None

    def is_empty(self) -> bool:
        with self._storage.reading() as connection:
            return not connection.execute("SELECT 1 FROM measures").fetchone()

    def catalogue(self) -> Catalogue:
        self._rebuilder.prepare()
        with self._storage.reading() as connection:
            if (
                state := (self._storage.version(), revisions_of(connection).evidence)
            ) != self._state:
                self._catalogue, self._state = Catalogue(connection), state
            return self._catalogue

    def places_of(self, measure: int) -> list[str]:
        with self._storage.reading() as connection:
            distinct = "SELECT DISTINCT place_key FROM series WHERE measure = ?"
            return [key for (key,) in connection.execute(distinct, (measure,))]

    def series(self, measure: int, places: Iterable[str]) -> list[Series]:
        among = "measure = ? AND place_key IN (SELECT value FROM json_each(?))"
        with self._storage.reading() as connection:
            rows = connection.execute(f"{_SERIES} WHERE {among}", (measure, json.dumps([*places])))
            return list(map(_series, rows))

    def by_key(self, key: str) -> tuple[int, Series] | None:
        """With the id of its measure."""
        with self._storage.reading() as connection:
            return by_key(connection, key)


def _series(row: Row) -> Series:
    measure, correction = measures.of_row(row), measures.correction_in(row)
    points = [Point(*point) for point in json.loads(row["points"])]
    if (factor := (measure.scale or 1) / (row["scale"] or 1)) != 1:
        points = [Point(p.period, float(f"{p.value * factor:.15g}"), p.cell) for p in points]
    projected = json.loads(row["projected"])
    if correction and (first := correction.projected_from):
        start = span_of(first)
        spans = ((point.period, span_of(point.period)) for point in points)
        projected = [period for period, span in spans if start and span and span.end > start.first]
    return Series(
        measure=measure,
        points=tuple(points),
        projected=frozenset(projected),
        outdated=bool(row["outdated"]),
        **{name: row[name] for name in ("place", "place_key", "frequency", "source", "key", "url")},
    )
