"""Finding the measures whose names are closest to some words, in either language."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection
from sqlite3 import Connection
from typing import NamedTuple

import numpy as np

from claimsift.languages.places import spelt
from claimsift.languages.terms import terms
from claimsift.languages.tokens import Phrases
from claimsift.library import measures
from claimsift.library.vectors import Floats, Vectors, highest
from claimsift.records.statistics import Measure

WORDS_WEIGHT = 0.35
"""Of a name that is wholly made of the query's words, beside a cosine."""
CROWDING = 0.012
"""What a measure loses for each closer one of its own table, which may have hundreds alike."""


class Near(NamedTuple):
    number: int
    measure: Measure
    closeness: float


class Catalogue:
    def __init__(self, connection: Connection) -> None:
        rows = connection.execute("SELECT * FROM measures ORDER BY id").fetchall()
        self.measures = {row["id"]: measures.of_row(row) for row in rows}
        self._numbers = np.array([*self.measures], int)
        self._sources = [row["source"] for row in rows]
        stored = connection.execute(f"SELECT * FROM {measures.VECTORS} ORDER BY number")
        self._vectors = Vectors(stored, 1)
        self._embedded = np.searchsorted(self._numbers, self._vectors.numbers)
        by_term, by_place, names = defaultdict(list), defaultdict(set), {}
        for position, measure in enumerate(self.measures.values()):
            for term in set(terms(measure.described)):
                by_term[term].append(position)
        self._by_term = {term: np.array(found) for term, found in by_term.items()}
        self._sizes = self._weights_of(by_term)
        for number, key, name in connection.execute("SELECT measure, place_key, place FROM series"):
            by_place[key].add(number)
            names[name] = key
        self._by_place = {
            key: np.searchsorted(self._numbers, [*found]) for key, found in by_place.items()
        }
        self.places: Phrases[str] = Phrases((spelt(n), key) for n, key in names.items() if n)
        """The tables' own names for places, with their keys."""

    def closest(
        self, text: str, vectors: Floats, places: Collection[str] | None, top: int
    ) -> list[Near]:
        """Return them among those that have one of these places, or with None among all.

        `vectors` stand for the text. A measure that has no vector yet is found by its words.
        """
        scores = WORDS_WEIGHT * np.sqrt(self._weights_of(terms(text)) / (self._sizes + 1e-6))
        waiting = np.ones(len(scores), bool)
        waiting[self._embedded] = False
        scores[waiting] /= WORDS_WEIGHT
        scores[self._embedded] += self._vectors.cosines(vectors).mean(0)
        if places is not None:
            there = np.zeros(len(scores), bool)
            for place in {*places} & self._by_place.keys():
                there[self._by_place[place]] = True
            scores[~there] = 0
        crowded, closer = {}, Counter[int]()
        for position in sorted(
            highest(scores.astype(np.float32), 20 * top), key=lambda each: (-scores[each], each)
        ):
            crowded[position] = scores[position] - CROWDING * closer[self._sources[position]]
            closer[self._sources[position]] += 1
        return [
            Near(number := int(self._numbers[each]), self.measures[number], float(scores[each]))
            for each in sorted(crowded, key=lambda each: -crowded[each])[:top]
            if scores[each] > 0
        ]

    def _weights_of(self, words: Collection[str]) -> Floats:
        """Return for each measure how much these words weigh in it. A rare word weighs more."""
        weights = np.zeros(len(self._numbers), np.float32)
        for word in sorted({*words} & self._by_term.keys()):
            found = self._by_term[word]
            weights[found] += math.log(1 + len(weights) / len(found))
        return weights
