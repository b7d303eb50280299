"""The series that the library keeps, and finding those that a claim may be about."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import astuple
from sqlite3 import Connection, Row
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from claimsift.languages.places import spelt
from claimsift.languages.terms import terms
from claimsift.languages.tokens import Phrases
from claimsift.library.storage import Storage
from claimsift.records.statistics import Measure, Point, Series, Understood

MEASURES_FOUND, MEASURES_LISTED = 60, 50
_SERIES = """SELECT series.*, measures.title, measures.name, unit, scale, url,
    sources.name AS source
FROM series JOIN measures ON measures.id = measure JOIN sources ON sources.id = measures.source"""


class _Catalogue(NamedTuple):
    ids: list[int]
    measures: list[Measure]
    sizes: NDArray[np.int_]
    """Of each measure's terms."""
    by_term: dict[str, NDArray[np.int_]]
    by_place: dict[str, NDArray[np.int_]]
    places: Phrases[str]


def replace(connection: Connection, source: int, address: str, series: Sequence[Series]) -> None:
    own = "SELECT id FROM measures WHERE source = ?"
    connection.execute(f"DELETE FROM series WHERE measure IN ({own})", (source,))
    connection.execute("DELETE FROM measures WHERE source = ?", (source,))
    ids: dict[Measure, int | None] = {}
    for each in series:
        if (measure := each.measure) not in ids:
            ids[measure] = connection.execute(
                "INSERT INTO measures VALUES (NULL, ?, ?, ?, ?, ?)", (source, *astuple(measure))
            ).lastrowid
        identity = json.dumps([address, measure.name, measure.unit, each.place, each.frequency])
        connection.execute(
            "INSERT INTO series VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            (
                *(ids[measure], hashlib.sha256(identity.encode()).hexdigest()[:16]),
                *(each.place, each.place_key, each.frequency),
                *(each.points[0].period, each.points[-1].period),
                json.dumps([(point.period, point.value, point.cell) for point in each.points]),
            ),
        )


def understood(connection: Connection, source: int) -> tuple[Understood, ...]:
    rows = connection.execute(
        """SELECT iif(name = '', title, name) AS series, unit, scale, count(place) AS places,
            min(place) AS place, frequency, min(first) AS first, max(last) AS last
        FROM measures JOIN series ON measure = id WHERE source = ?
        GROUP BY id, frequency ORDER BY id LIMIT ?""",
        (source, MEASURES_LISTED),
    )
    return tuple(Understood(**row) for row in rows)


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
            row = connection.execute(f"{_SERIES} WHERE key = ?", (key,)).fetchone()
        return row and (row["measure"], _series(row))

    def _current(self) -> _Catalogue:
        with self._storage.reading() as connection:
            if (state := self._storage.state()) != self._state:
                self._catalogue, self._state = _catalogue(connection), state
            return self._catalogue


def _catalogue(connection: Connection) -> _Catalogue:
    rows = connection.execute("SELECT id, title, name, unit, scale FROM measures").fetchall()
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
        measures=[_measure(row) for row in rows],
        sizes=np.array(sizes, int),
        by_term={word: np.array(found) for word, found in by_term.items()},
        by_place={key: np.array(found) for key, found in by_place.items()},
        places=Phrases((spelt(name), key) for name, key in names.items() if name),
    )


def _measure(row: Row) -> Measure:
    return Measure(**{name: row[name] for name in ("title", "name", "unit", "scale")})


def _series(row: Row) -> Series:
    return Series(
        measure=_measure(row),
        points=tuple(Point(*point) for point in json.loads(row["points"])),
        **{name: row[name] for name in ("place", "place_key", "frequency", "source", "key", "url")},
    )
