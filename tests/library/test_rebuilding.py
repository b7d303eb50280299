"""Passages, terms and vectors are made again from what is kept, without the original files."""

import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from claimsift import ClaimsiftError, Library, Sentence
from claimsift.languages import terms
from claimsift.library import format_2, passages
from claimsift.library.tables import Table
from claimsift.records.evidence import Reindexing

FREIGHT = "Rail freight through the port was the one weak spot last year. It fell by 3%."
QUERY = "Rail freight fell by 3 percent"
DIE_IN_THE_SECOND_BATCH = """
import os
from claimsift.library.tables import Table
store = Table.store_vectors
def store_or_die(self, connection, vectors):
    return os.kill(os.getpid(), 9) if 580 in vectors else store(self, connection, vectors)
Table.store_vectors = store_or_die
from claimsift.cli import main; main()
"""


@pytest.fixture
def stocked(library, write, checks):
    """A closed library whose files are gone, with what it gave for the query."""
    library.add(report := write("report.txt", FREIGHT), checks)
    hits = library.search(QUERY, 9)
    library.close()
    report.unlink(), checks.unlink()
    return library.path, hits


def test_another_embedder_gives_the_same_answers_after_a_rebuild(stocked, change_embedder):
    path, before = stocked
    change_embedder()
    with Library(path) as library:
        after = library.search(QUERY, 9)
        assert after == [replace(h, relevance=pytest.approx(h.relevance, abs=1e-3)) for h in before]
        assert library.reindex() == Reindexing(sources=0, passages=0, fact_checks=0)


def test_listing_removing_and_backing_up_wait_for_no_rebuild(stocked, change_embedder, embedded):
    change_embedder()
    embedded.clear()
    with Library(stocked[0]) as library:
        library.remove("checks.jsonl")
        assert library.backup(stocked[0].with_name("copy.db")).sources == len(library.list()) == 1
    assert embedded == []


def test_other_stems_are_indexed_without_embedding(stocked, embedded, monkeypatch):
    monkeypatch.setattr(terms, "VERSION", 99)
    monkeypatch.setattr(terms, "_stem", lambda word: word[:3])
    monkeypatch.setattr(terms, "_STEMS", terms._Stems())
    embedded.clear()
    with Library(stocked[0]) as library:
        assert library.reindex() == Reindexing(sources=0, passages=2, fact_checks=4)
    with closing(sqlite3.connect(stocked[0])) as file:
        indexed = {term for (term,) in file.execute("SELECT term FROM passages_postings")}
    assert "fre" in indexed and "freight" not in indexed
    assert embedded == []


def test_another_cut_embeds_only_the_passages_that_it_changes(stocked, embedded, monkeypatch):
    monkeypatch.setattr(passages, "CONTEXT_WORDS", 0)
    embedded.clear()
    with Library(stocked[0]) as library:
        assert library.reindex().sources == 2
        assert embedded == ["It fell by 3%."]
        assert library.search("It fell by 3%.")[0].text == "It fell by 3%."


def test_a_killed_rebuild_goes_on_where_it_stopped(library, write, embedded, cli):
    library.add(write("log.txt", "\n\n".join(f"Ship {number} docked." for number in range(600))))
    before = library.search("Ship 290 docked.")
    library.close()
    with closing(sqlite3.connect(library.path)) as file, file:
        file.execute("UPDATE derived SET fingerprint = 'old' WHERE name = 'passages_vectors'")
        file.execute("UPDATE passages_vectors SET vector = randomblob(384)")
    command = ("library", "reindex", "--library", library.path)
    killed = subprocess.run([sys.executable, "-c", DIE_IN_THE_SECOND_BATCH, *command])
    assert killed.returncode == -signal.SIGKILL
    embedded.clear()
    assert cli(*command).out == "Passages indexed: 88.\n"
    assert len(embedded) == 88
    with Library(library.path) as again:
        assert again.search("Ship 290 docked.") == before


def test_a_record_that_changes_during_a_rebuild_gets_its_own_vector(library, write, monkeypatch):
    library.add(write("log.txt", "Otters are back in the river."))
    vectors, new = Table.vectors, "The dam was finished in 1987."

    def while_another_writes(table, texts):
        monkeypatch.setattr(Table, "vectors", vectors)
        library.add(write("log.txt", new))
        return vectors(table, texts)

    with Library(library.path) as other, Library() as fresh:
        monkeypatch.setattr(Table, "vectors", while_another_writes)
        other.reindex(everything=True)
        fresh.add(write("log.txt", new))
        assert other.search(new) == fresh.search(new)


def test_a_program_that_another_version_overtook_says_so(library, checks, change_embedder, write):
    library.add(checks)
    change_embedder()
    with Library(library.path) as newer:
        newer.reindex()
    for use in (lambda: library.search("tram"), lambda: library.add(write("a.txt", FREIGHT))):
        with pytest.raises(ClaimsiftError, match="another version"):
            use()
    assert len(library.list()) == 1


SENTENCES = st.sampled_from(
    [
        "The dam was finished in 1987 after nine years of work.",
        "They closed the mill when the river ran dry that summer.",
        "Costs doubled.",
        "It was.",
        " ".join(f"word{number}" for number in range(250)),
    ]
)


@given(st.lists(st.tuples(SENTENCES, st.sampled_from(["Ada", "Ben"])), max_size=8))
def test_format_2s_passages_give_back_every_word_that_they_hold_in_order(said):
    sentences = [Sentence(index=0, text=text, speaker=speaker) for text, speaker in said]
    cut = list(passages.cut(sentences))
    recovered = format_2._sentences(each._asdict() for each in cut)

    def meant(all_of_them):
        return [(s.text, s.speaker) for s in all_of_them if terms.terms(s.text)]

    assert meant(recovered) == meant(sentences)
    whole = " ".join(sentence.text for sentence in recovered)
    assert all(each.text[: each.context] in whole for each in cut)
