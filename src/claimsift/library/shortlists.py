"""The records that are put forward for a query, with what they share with it as arrays."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from claimsift.languages.terms import terms
from claimsift.library.postings import Numbers, Postings, Sizes
from claimsift.library.snapshot import Snapshot
from claimsift.library.vectors import Floats, Vectors, highest
from claimsift.reading.speakers import surname_of

CANDIDATES = 20
"""How many rows each way of searching puts forward. The context and speaker get half as many."""
MOST_TERMS = 24
MOST_ROWS_BY_WORDS = 8000
"""Words are searched from the rarest on, until they lead to this many rows. Commoner ones would
take most of the time and hardly change which rows are put forward."""


@dataclass(frozen=True)
class Query:
    text: str
    language: str
    context: tuple[str, ...] = ()
    speaker: str | None = None

    @property
    def texts(self) -> tuple[str, ...]:
        return self.text, *self.context

    @cached_property
    def own(self) -> list[str]:
        return terms(self.text)

    @cached_property
    def around(self) -> list[str]:
        return terms(" ".join(self.context))

    @cached_property
    def surname(self) -> str:
        return "".join(terms(surname_of(self.speaker or ""))[-1:])

    @property
    def terms(self) -> tuple[str, ...]:
        return *self.own, *self.around, self.surname

    def vectors(self, of: Mapping[str, Floats]) -> Floats:
        """Return its unit vectors alone and in its context, from the vector of each text."""
        both = np.array([of[self.text], sum(map(of.__getitem__, self.context), of[self.text])])
        return np.asarray(both / np.sqrt(np.vecdot(both, both))[..., None])


@dataclass(frozen=True)
class Shortlist:
    query: Query
    numbers: Numbers
    similarities: Floats
    """As [alone or in context, view, record]."""
    counts: NDArray[np.uint8]
    """As [head or body, term, record]. The head is a checked claim with its title, or a passage.
    The body is the article, or the title of the passage's source."""
    rarity: dict[str, float]
    """For each term of the query and of its context, in the order of `counts`. After those,
    `counts` has the speaker's surname."""
    snapshot: Snapshot

    @property
    def sizes(self) -> Sizes:
        return self.snapshot.postings.sizes[self.numbers]

    def only(self, kept: NDArray[np.bool_]) -> Self:
        arrays = {name: getattr(self, name) for name in ("numbers", "similarities", "counts")}
        return replace(self, **{name: array[..., kept] for name, array in arrays.items()})


def put_forward(
    snapshot: Snapshot, queries: Sequence[Query], vectors: Floats, count: int, rough: bool
) -> Iterator[Numbers]:
    """Yield the numbers of each query's best records by each way of searching.

    A `rough` search goes by the meaning of the query alone, in the one view that suits it best.
    """
    stored, postings, views = snapshot.vectors, snapshot.postings, range(vectors.shape[2])
    if rough:
        views = views[-1:] if all(query.language == "en" for query in queries) else views[:1]
    alone = [stored.cosines(vectors[:, 0, view], view) for view in views]
    in_context = [] if rough else [stored.cosines(vectors[:, 1, view], view) for view in views]
    for at, query in enumerate(queries):
        positions = [highest(cosines[at], count) for cosines in alone]
        numbers = [_by_words(postings, query.own, count)]
        if query.around:
            numbers.append(_by_words(postings, [*query.own, *query.around], count // 2))
        if query.around and in_context:
            positions.append(highest(np.sum([each[at] for each in in_context], 0), count // 2))
        if snapshot.table.by_speaker and query.speaker:
            theirs = stored.positions(snapshot.origins.spoken_by(query.speaker))
            theirs = theirs[theirs >= 0]
            sums = np.sum([each[at, theirs] for each in (*alone, *in_context)], 0)
            positions.append(theirs[highest(sums, count // 2)])
        yield np.unique(np.concatenate([*numbers, stored.numbers[np.concatenate(positions)]]))


def shortlists(
    snapshot: Snapshot,
    queries: Sequence[Query],
    vectors: Floats,
    chosen: Sequence[Numbers],
    stores: Sequence[Vectors],
) -> Iterator[Shortlist]:
    """Each chosen record has its vectors in one of the `stores`."""
    every, postings = np.unique(np.concatenate(chosen)), snapshot.postings
    rows = {term: row for row, term in enumerate({t for query in queries for t in query.terms})}
    counts = postings.counts(list(rows), every)
    rarity = {term: _rarity(postings.frequency(term), snapshot.size) for term in rows}
    for query, its, numbers in zip(queries, vectors, chosen, strict=True):
        similarities = np.empty((*its.shape[:2], len(numbers)), np.float32)
        for store in stores:
            if (here := store.positions(numbers) >= 0).any():
                similarities[..., here] = np.vecdot(its[:, :, None], store.of(numbers[here]))
        weights = {term: rarity[term] for term in (*query.own, *query.around)}
        own_rows = np.array([rows[term] for term in (*weights, query.surname)])
        shared = counts[:, own_rows[:, None], every.searchsorted(numbers)]
        yield Shortlist(query, numbers, similarities, shared, weights, snapshot)


def _rarity(having: int, records: int) -> float:
    """Both counts go in steps, so that most changes to a library change no term's weight.

    It is as if among a thousand more records, so that a small library gives no wild weights.
    """
    halvings = round(16 * math.log2(records + 1000)) / 16 - round(4 * math.log2(having + 1)) / 4
    return max(halvings, 0) * math.log(2)


def _by_words(postings: Postings, words: Sequence[str], count: int) -> Numbers:
    known = filter(postings.frequency, dict.fromkeys(words))
    rarest = sorted(known, key=postings.frequency)[:MOST_TERMS]
    rows = np.cumsum(list(map(postings.frequency, rarest)))
    rarest = rarest[: rows.searchsorted(MOST_ROWS_BY_WORDS) + 1]
    return postings.best(rarest, count) if rarest else np.zeros(0, np.intp)
