"""For each term, the records that have it and how often. These are arrays, kept in blocks of
record numbers, so that a change rewrites little and a search reads only its own terms."""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, count, groupby
from sqlite3 import Connection
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

BLOCK = 8192
HEAD_WEIGHT, SATURATION, LENGTH_WEIGHT = 4, 1.2, 0.75
"""The last two are BM25's k1 and b."""

_POSTING = np.dtype([("offset", "<u2"), ("head", "u1"), ("body", "u1")])
_SIZE = np.dtype([("distinct", "<u4"), ("head", "<u4"), ("body", "<u4"), ("characters", "<u4")])

Numbers = NDArray[np.intp]
Sizes = NDArray[Any]
"""Of each record: its head's `distinct` terms, the terms of its `head` and of its `body`, and the
`characters` of all those."""


class Terms(NamedTuple):
    """A record's terms in order, with a space between each two."""

    head: str
    body: str


class Posting(NamedTuple):
    numbers: NDArray[np.int32]
    head: NDArray[np.uint8]
    body: NDArray[np.uint8]


def store(connection: Connection, table: str, records: Mapping[int, Terms]) -> None:
    """Index these records, in place of whatever was indexed under their numbers."""
    remove(connection, table, list(records))
    rows = ((number, *terms) for number, terms in records.items())
    connection.executemany(f"INSERT INTO {table}_terms VALUES (?, ?, ?)", rows)
    for block, numbers in _by_block(records):
        connection.executemany(
            f"INSERT INTO {table}_postings VALUES ({block}, ?, ?) ON CONFLICT (block, term) "
            "DO UPDATE SET postings = CAST(postings || excluded.postings AS BLOB)",
            _inverted({number % BLOCK: records[number] for number in numbers}),
        )
        _resize(connection, table, block, {number: _size(records[number]) for number in numbers})


def remove(connection: Connection, table: str, numbers: Sequence[int]) -> None:
    for block, its in _by_block(numbers):
        those = f"FROM {table}_terms WHERE number IN (SELECT value FROM json_each(?))"
        texts = connection.execute(f"SELECT head || ' ' || body {those}", (json.dumps(its),))
        words = {word for (text,) in texts for word in text.split()}
        if not connection.execute(f"DELETE {those}", (json.dumps(its),)).rowcount:
            continue
        stays = np.ones(BLOCK, bool)
        stays[np.array(its) % BLOCK] = False
        left = [
            (postings[stays[postings["offset"]]].tobytes(), term)
            for _, term, postings in _stored(connection, table, [block], words)
        ]
        one = f"block = {block} AND term = ?"
        connection.executemany(
            f"UPDATE {table}_postings SET postings = ? WHERE {one}", (e for e in left if e[0])
        )
        connection.executemany(
            f"DELETE FROM {table}_postings WHERE {one}", (e[1:] for e in left if not e[0])
        )
        _resize(connection, table, block, dict.fromkeys(its, (0, 0, 0, 0)))


class Postings:
    """Those of one state of a table. A term's are read when it is first asked for."""

    def __init__(self, connection: Connection, table: str, records: int) -> None:
        self._table, self._records = table, records
        blocks = dict(connection.execute(f"SELECT * FROM {table}_sizes").fetchall())
        self._blocks = sorted(blocks)
        empty = bytes(BLOCK * _SIZE.itemsize)
        every = (blocks.get(block, empty) for block in range(max(blocks, default=0) + 1))
        self.sizes: Sizes = np.frombuffer(b"".join(every), _SIZE)
        """By number."""
        lengths = (self.sizes["head"] + self.sizes["body"]).astype(np.float32)
        usual = max(lengths.sum(dtype=np.float64), 1) / max(records, 1)
        self._damping = SATURATION * (1 - LENGTH_WEIGHT + LENGTH_WEIGHT * lengths / float(usual))
        self._read: dict[str, Posting] = {}

    def read(self, connection: Connection, terms: Iterable[str]) -> None:
        """Call it for all the terms that the other methods will be given."""
        parts: dict[str, list[tuple[int, Any]]] = {t: [] for t in terms if t not in self._read}
        for block, term, postings in _stored(connection, self._table, self._blocks, parts):
            parts[term].append((block, postings))
        for term, its in parts.items():
            whole = np.frombuffer(b"".join(postings for _, postings in its), _POSTING)
            firsts = np.array([block * BLOCK for block, _ in its], np.int32)
            numbers = firsts.repeat([len(postings) for _, postings in its]) + whole["offset"]
            self._read[term] = Posting(numbers, whole["head"].copy(), whole["body"].copy())

    def frequency(self, term: str) -> int:
        return len(self._read[term].numbers)

    def best(self, terms: Sequence[str], most: int) -> Numbers:
        """Return the numbers of the records that BM25 ranks first."""
        found = [self._read[term] for term in terms]
        numbers, head, body = map(np.concatenate, zip(*found, strict=True))
        having = np.array([len(each.numbers) for each in found])
        rarity = np.log((np.maximum(self._records - having, 0) + 0.5) / (having + 0.5)).clip(1e-6)
        times = HEAD_WEIGHT * head.astype(np.float32) + body
        weights = rarity.repeat(having) * times / (times + self._damping[numbers])
        scores = np.bincount(numbers, weights)[numbers]
        # A record is here once for each term that it has.
        enough = max(len(scores) - most * len(terms), 0)
        leading = scores >= np.partition(scores, enough)[enough]
        distinct, firsts = np.unique(numbers[leading], return_index=True)
        return np.asarray(distinct[np.argsort(-scores[leading][firsts], kind="stable")[:most]])

    def counts(self, terms: Sequence[str], numbers: Numbers) -> NDArray[np.uint8]:
        """Return how often each record has each term, as [head or body, term, record]."""
        columns = np.full(len(self.sizes), -1, np.int32)
        columns[numbers] = np.arange(len(numbers))
        counts = np.zeros((2, len(terms), len(numbers)), np.uint8)
        for row, term in enumerate(terms):
            posting = self._read[term]
            its = columns.take(posting.numbers)
            if len(asked := np.flatnonzero(its >= 0)):
                counts[:, row, its[asked]] = posting.head[asked], posting.body[asked]
        return counts


def _by_block(numbers: Iterable[int]) -> list[tuple[int, list[int]]]:
    return [(block, list(its)) for block, its in groupby(sorted(numbers), lambda n: n // BLOCK)]


def _stored(
    connection: Connection, table: str, blocks: Sequence[int], terms: Iterable[str]
) -> list[tuple[int, str, Any]]:
    rows = connection.execute(
        f"SELECT * FROM {table}_postings WHERE block IN (SELECT value FROM json_each(?)) "
        "AND term IN (SELECT value FROM json_each(?))",
        (json.dumps(blocks), json.dumps(list(terms))),
    )
    return [(block, term, np.frombuffer(postings, _POSTING)) for block, term, postings in rows]


def _inverted(records: Mapping[int, Terms]) -> list[tuple[str, bytes]]:
    """Return each term's postings, from the records of one block by their offsets."""
    ids: dict[str, int] = defaultdict(count().__next__)
    texts = [np.fromiter(map(ids.__getitem__, t.split()), int) for t in chain(*records.values())]
    # A key is a term, a record, and whether it stands in the body.
    parts = np.add.outer(2 * np.array(list(records)), (0, 1)).repeat(list(map(len, texts)))
    keys, times = np.unique(np.concatenate(texts) * 2 * BLOCK + parts, return_counts=True)
    pairs, positions = np.unique(keys // 2, return_inverse=True)
    postings = np.zeros(len(pairs), _POSTING)
    postings["offset"] = pairs % BLOCK
    for part, name in enumerate(Terms._fields):
        postings[name][positions[keys % 2 == part]] = times[keys % 2 == part].clip(max=255)
    starts = np.searchsorted(pairs, np.arange(len(ids) + 1) * BLOCK).tolist()
    return sorted((term, postings[starts[i] : starts[i + 1]].tobytes()) for term, i in ids.items())


def _size(terms: Terms) -> tuple[int, ...]:
    head = terms.head.split()
    return len(set(head)), len(head), len(terms.body.split()), len(terms.head) + len(terms.body)


def _resize(
    connection: Connection, table: str, block: int, sizes: Mapping[int, tuple[int, ...]]
) -> None:
    row = connection.execute(f"SELECT sizes FROM {table}_sizes WHERE block = {block}").fetchone()
    stored = np.frombuffer(row[0], _SIZE).copy() if row else np.zeros(BLOCK, _SIZE)
    stored[np.array(list(sizes)) % BLOCK] = np.array(list(sizes.values()), _SIZE)
    connection.execute(f"REPLACE INTO {table}_sizes VALUES ({block}, ?)", (stored.tobytes(),))
