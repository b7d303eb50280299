"""The series that the library keeps, and finding those that a claim may be about."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from sqlite3 import Connection, Row
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from claimsift.languages.places import spelt
from claimsift.languages.terms import terms
from claimsift.languages.tokens import Phrases
from claimsift.library import measures
from claimsift.library.storage import Storage
from claimsift.records.spans import span_of
from claimsift.records.statistics import Measure, Point, Series

MEASURES_FOUND = 60
_SERIES = f"""SELECT series.*, measures.title, measures.name, unit, scale, kind, correction, url,
    sources.name AS source, {measures.OUTDATED} AS outdated
FROM series JOIN measures ON measures.id = measure JOIN sources ON sources.id = measures.source"""
_IDENTITIES = """SELECT name, unit, place_key, frequency, title, key
FROM measures JOIN series ON measure = id WHERE source = ? ORDER BY id"""


class _Catalogue(NamedTuple):
    ids: list[int]
    measures: list[Measure]
    sizes: NDArray[np.int_]
    """Of each measure's terms."""
    by_term: dict[str, NDArray[np.int_]]
    by_place: dict[str, NDArray[np.int_]]
    places: Phrases[str]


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
    """It needs no model. The measures' words stay in memory until the file changes."""

    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self._state: tuple[int, int] | None = None

    def is_empty(self) -> bool:
        return not self._current().ids

    def places(self) -> Phrases[str]:
        """The tables' own names for places, with their keys."""
        return self._current().places

    def measures(self, words: Iterable[str], places: Collection[str]) -> dict[int, Measure]:
        """By their ids: those most made up of these terms, and first those with these places."""
        catalogue = self._current()
        shared = np.zeros(len(catalogue.ids))
        for word in {*words} & catalogue.by_term.keys():
            shared[catalogue.by_term[word]] += 1
        scores = shared + shared / (catalogue.sizes + 1)
        for place in {*places} & catalogue.by_place.keys():
            scores[catalogue.by_place[place]] *= 100
        found = np.flatnonzero(shared)
        best = found[np.argsort(-scores[found], kind="stable")[:MEASURES_FOUND]]
        return {catalogue.ids[place]: catalogue.measures[place] for place in best}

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

    def _current(self) -> _Catalogue:
        with self._storage.reading() as connection:
            if (state := self._storage.state()) != self._state:
                self._catalogue, self._state = _catalogue(connection), state
            return self._catalogue


def _catalogue(connection: Connection) -> _Catalogue:
    rows = connection.execute("SELECT * FROM measures").fetchall()
    numbers = {row["id"]: number for number, row in enumerate(rows)}
    by_term, by_place, sizes = defaultdict(list), defaultdict(list), []
    for number, row in enumerate(rows):
        sizes.append(len(words := set(terms(f"{row['title']} {row['name']}"))))
        for word in words:
            by_term[word].append(number)
    names = {}
    for measure, key, name in connection.execute("SELECT measure, place_key, place FROM series"):
        by_place[key].append(numbers[measure])
        names[name] = key
    return _Catalogue(
        ids=list(numbers),
        measures=[measures.of_row(row) for row in rows],
        sizes=np.array(sizes, int),
        by_term={word: np.array(found) for word, found in by_term.items()},
        by_place={key: np.array(found) for key, found in by_place.items()},
        places=Phrases((spelt(name), key) for name, key in names.items() if name),
    )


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
