import os
import sqlite3
from contextlib import closing

import pytest

from claimsift import ClaimsiftError, Library

REPORT = (
    "The dam was finished in 1987 after nine years of work.\n\n"
    "Otters returned to the river in 2004 after the mill closed."
)


def texts(library, query):
    return [hit.text for hit in library.search(query, 50)]


def test_adding_again_changes_and_computes_nothing(library, write, embedded, monkeypatch):
    path = write("report.txt", REPORT)
    assert [(a.status, a.passages) for a in library.add(path)] == [("added", 2)]
    before = library.list()
    embedded.clear()
    monkeypatch.chdir(path.parent)
    assert [a.status for a in library.add("report.txt", [path])] == ["unchanged"] * 2
    assert (library.list(), embedded) == (before, [])


def test_a_changed_file_replaces_its_passages_and_embeds_only_new_ones(library, write, embedded):
    library.add(write("report.txt", REPORT))
    assert "1987" in texts(library, "dam")[0]
    embedded.clear()
    assert library.add(write("report.txt", REPORT.replace("1987", "1988")))[0].status == "updated"
    assert embedded == ["The dam was finished in 1988 after nine years of work."]
    assert sorted(texts(library, "dam 1987")) == sorted(
        REPORT.replace("1987", "1988").split("\n\n")
    )


def test_a_changed_record_is_replaced_and_the_others_are_not_touched(library, checks, embedded):
    def stored():
        with closing(sqlite3.connect(library.path)) as file:
            return set(file.execute("SELECT number, id, rating FROM fact_checks"))

    library.add(checks)
    before, _ = stored(), embedded.clear()
    checks.write_text(checks.read_text().replace('"True"', '"Half true"'))
    assert library.add(checks)[0].fact_checks == 4
    assert [row[1:] for row in before - stored()] == [("tram", "True")]
    assert [row[1:] for row in stored() - before] == [("tram", "Half true")]
    assert embedded == []


def test_a_new_title_is_searched_and_the_old_one_is_not(library, write):
    for title in ("Weirs", "Locks"):
        library.add(write("report.md", f"---\ntitle: {title}\n---\n\n{REPORT}"))
    with closing(sqlite3.connect(library.path)) as file:
        assert set(file.execute("SELECT body FROM passages_terms")) == {("lock",)}


def test_a_renamed_copy_is_not_embedded_again(library, write, embedded):
    library.add(write("report.txt", REPORT))
    embedded.clear()
    assert (library.add(write("final.txt", REPORT))[0].passages, embedded) == (2, [])


def test_a_new_reader_reads_an_unchanged_file_again(library, write, embedded, monkeypatch):
    library.add(path := write("report.txt", REPORT))
    embedded.clear()
    monkeypatch.setattr("claimsift.reading.VERSION", 99)
    assert [library.add(path)[0].status for _ in range(2)] == ["updated", "unchanged"]
    assert embedded == []


def test_a_file_that_went_bad_keeps_its_stored_version(library, write):
    library.add(write("report.txt", REPORT))
    assert library.add(write("report.txt", ""))[0].status == "failed"
    assert len(texts(library, "dam")) == 2


def test_one_bad_file_does_not_lose_the_rest_of_a_folder(library, write):
    folder = write("in/report.txt", REPORT).parent
    (folder / "photo.png").write_bytes(b"\x89PNG\r\n" + bytes(50))
    photo, report = library.add(folder)
    assert (photo.status, report.status) == ("failed", "added")
    assert "photo.png" in photo.problems[0]


@pytest.mark.skipif(os.uname().sysname != "Linux", reason="needs file names that are not UTF-8")
def test_a_file_name_that_is_not_text_is_stored(library, write):
    path = write(os.fsdecode(b"caf\xe9.txt"), REPORT)
    assert [library.add(path)[0].status for _ in range(2)] == ["added", "unchanged"]


def test_removing_by_folder_or_name_leaves_no_rows(library, write, checks):
    folder = write("in/report.txt", REPORT).parent
    library.add(folder, write("in2/report.txt", REPORT), checks)
    with pytest.raises(ClaimsiftError, match=r"2 sources are called report\.txt"):
        library.remove("checks.jsonl", "report.txt")
    assert len(library.list()) == 3
    assert len(library.remove(folder)) == 1
    library.remove("checks.jsonl", "report.txt")
    assert library.list() == library.search("dam") == []
    with closing(sqlite3.connect(library.path)) as file:
        assert file.execute("SELECT count(*) FROM source_sentences").fetchone() == (0,)
        for table in ("passages", "fact_checks"):
            for part in ("", "_terms", "_vectors"):
                assert file.execute(f"SELECT count(*) FROM {table}{part}").fetchone() == (0,)


def test_a_passage_keeps_its_place_and_the_sentence_it_leans_on(library, write):
    captions = (
        "WEBVTT\n\n00:01:05.000 --> 00:01:09.000\n<v Ada Reyes>Rail freight through the port "
        "was the one weak spot last year.\n\n00:01:09.000 --> 00:01:11.000\n"
        "<v Ada Reyes>It fell by 3%.\n"
    )
    library.add(write("hearing-2025-03-04.vtt", captions))
    best = library.search("Rail freight fell by 3 percent")[0]
    assert best.text.startswith("Rail freight") and best.text.endswith("It fell by 3%.")
    assert (best.speaker, best.start, best.date) == ("Ada Reyes", 69.0, "2025-03-04")


def test_a_given_date_is_checked_and_kept(library, write):
    path = write("report.txt", REPORT)
    with pytest.raises(ClaimsiftError, match="YYYY-MM-DD"):
        library.add(path, date="03/04/2025")
    library.add(path, date="2025-03-04")
    library.add(write("report.txt", REPORT + " The weir came later."))
    assert library.list()[0].date == "2025-03-04"


def test_it_opens_again_and_sees_what_another_connection_wrote(library, write):
    assert library.search("dam") == []
    with Library(library.path) as other:
        other.add(write("report.txt", REPORT))
    assert "dam" in texts(library, "dam")[0]
