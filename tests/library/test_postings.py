"""The index of words, against counting by hand and against SQLite's own BM25."""

import random
from contextlib import closing

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from claimsift.library import postings
from claimsift.library.postings import BLOCK, Postings, Terms
from claimsift.library.storage import Storage
from claimsift.library.vectors import highest

WORDS = ["dam", "3.5", "مكتب", "tram"]
texts = st.lists(st.sampled_from(WORDS), max_size=5).map(" ".join)
numbers = st.sampled_from([1, 2, 256, BLOCK - 1, BLOCK, 3 * BLOCK + 7])
changes = st.lists(st.dictionaries(numbers, st.none() | st.builds(Terms, texts, texts)), max_size=4)


@settings(max_examples=60)
@given(changes)
def test_any_changes_leave_the_counts_of_the_last_texts(batches):
    now = {}
    with closing(Storage(None)) as storage, storage.writing() as db:
        for batch in batches:
            postings.remove(db, "passages", [n for n, terms in batch.items() if terms is None])
            postings.store(db, "passages", {n: terms for n, terms in batch.items() if terms})
            now = {number: terms for number, terms in (now | batch).items() if terms}
        index = Postings(db, "passages", len(now))
        index.read(db, WORDS)
    counts = index.counts(WORDS, np.array(list(now), int))
    assert counts.tolist() == [
        [[terms[part].split().count(word) for terms in now.values()] for word in WORDS]
        for part in (0, 1)
    ]
    having = [sum(word in " ".join(terms).split() for terms in now.values()) for word in WORDS]
    assert list(map(index.frequency, WORDS)) == having
    assert index.sizes["body"].sum() == sum(len(terms.body.split()) for terms in now.values())


@pytest.mark.parametrize("seed", range(3))
def test_the_best_are_those_of_sqlites_bm25(seed):
    chance, words = random.Random(seed), [f"w{number}" for number in range(300)]

    def text(most):
        return " ".join(chance.choices(words, range(300, 0, -1), k=chance.randint(1, most)))

    records = {number: Terms(text(10), text(80)) for number in range(1, 400)}
    asked = chance.sample(words, 8)
    with closing(Storage(None)) as storage, storage.writing() as db:
        postings.store(db, "passages", records)
        index = Postings(db, "passages", len(records))
        index.read(db, asked)
        db.execute("CREATE VIRTUAL TABLE peer USING fts5(head, body)")
        db.executemany("INSERT INTO peer VALUES (?, ?)", records.values())
        best = "SELECT rowid FROM peer(?) ORDER BY bm25(peer, 4, 1) LIMIT 10"
        expected = [number for (number,) in db.execute(best, (" OR ".join(asked),))]
    assert index.best(asked, 10).tolist() == expected


@pytest.mark.parametrize("size", [0, 3, 100, 5001])
def test_the_highest_values_are_those_that_a_sort_gives(size):
    values = np.random.default_rng(size).integers(0, 900, size).astype(np.float32)
    assert sorted(highest(values, 5)) == sorted(np.argsort(-values, kind="stable")[:5])
