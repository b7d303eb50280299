import csv
import json
import tempfile
from itertools import accumulate, pairwise
from pathlib import Path
from unittest.mock import patch

import pyarrow
import pyarrow.parquet
import pytest
from hypothesis import given
from hypothesis import strategies as st

import claimsift
from claimsift.batch import parquet
from claimsift.batch.output import FORMAT, MANIFEST, Folder
from claimsift.batch.parts import Part, parts_of
from claimsift.batch.settings import Settings
from claimsift.batch.worker import ATTEMPTS, Worker
from claimsift.errors import InputError
from claimsift.reading import ReadOptions
from claimsift.records.claims import Standing
from claimsift.runtime.cards import SHIPPED


def saved(path, group=None, **columns):
    pyarrow.parquet.write_table(pyarrow.table(columns), path, row_group_size=group)
    return path


def test_a_parquet_file_ranks_like_the_same_table_as_csv(archive, examples, work, written):
    said = claimsift.read(examples / "en" / "debate.txt").sentences
    columns = {"Speaker": [s.speaker for s in said], "Text": [s.text for s in said]}
    with (archive / "a.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([list(columns), *zip(*columns.values(), strict=True)])
    work(saved(archive / "a.parquet", 4, **columns))
    expected = sorted(claimsift.rank(archive / "a.csv"), key=lambda sentence: sentence.index)
    names = vars(expected[0]).keys() - vars(Standing())
    assert [{name: row[name] for name in names} for row in written()] == [
        {name: getattr(sentence, name) for name in names} for sentence in expected
    ]


@given(st.lists(st.integers(1, 25), min_size=1, max_size=8), st.integers(1, 40))
def test_stretches_hold_each_row_once_and_keep_short_documents_whole(lengths, group):
    keys = [f"d{number}" for number, length in enumerate(lengths) for _ in range(length)]
    with (
        tempfile.TemporaryDirectory() as folder,
        patch.multiple(parquet, LONGEST_DOCUMENT=12, ROWS_IN_A_STRETCH=5),
    ):
        texts = [f"Row {number}." for number in range(len(keys))]
        path = saved(Path(folder, "a.parquet"), group, text=texts, sitting=keys)
        settings = Settings(input=path, reading=ReadOptions(), document_column="Sitting")
        found = [each for part in parts_of(path, settings) for each in part.documents(settings)]
    assert [s.text for each in found for s in each.document.sentences] == texts
    assert [each.key for each in found for _ in each.rows] == keys
    for start, stop in pairwise(accumulate(lengths, initial=0)):
        assert stop - start > 12 or list(range(start, stop)) in [each.rows for each in found]


def test_split_reads_each_row_as_a_text_and_empty_rows_keep_their_numbers(archive, work, written):
    texts = ["Thank you. Crime fell by 8 percent.", None, " ", "We built 40 homes."]
    work(saved(archive / "a.parquet", speech=texts, speaker=["A", "B", "C", "D"]), split=True)
    assert [(row["row"], row["index"], row["speaker"], row["rank"]) for row in written()] == [
        (0, 0, "A", 2),
        (0, 1, "A", 1),
        (3, 0, "D", 1),
    ]


def test_a_missing_column_is_named_with_those_that_there_are(archive, work):
    path = saved(archive / "a.parquet", words=["Crime fell."], year=[2020])
    with pytest.raises(InputError, match="--text-column with one of words, year"):
        work(path)


def test_the_top_claims_are_matched(archive, examples, tmp_path, work, written):
    debate = examples / "en" / "debate.txt"
    with claimsift.Library(tmp_path / "library.db") as library:
        library.add(examples / "en" / "sources")
    work(debate, library=library.path, top=4)
    report = claimsift.check(debate, library=library.path, top=4)
    claims = (*report.claims, *report.checked_before)
    matched = {row["index"]: row for row in written() if row["fact_checks"] is not None}
    assert {i: [check["claim"] for check in row["fact_checks"]] for i, row in matched.items()} == {
        claim.index: [check.claim for check in claim.fact_checks] for claim in claims
    }
    assert any(row["passages"] for row in matched.values())


def test_the_top_claims_have_the_statistics_that_check_gives(
    archive, examples, tmp_path, work, written
):
    (speech := archive / "a.txt").write_text("Violent crime here doubled from 2021 to 2025.")
    with claimsift.Library(tmp_path / "library.db") as library:
        library.add(examples / "statistics")
    work(speech, library=library.path, place="Port Averly")
    (claim,) = claimsift.check(speech, library=library.path, place="Port Averly").claims
    ((found,),) = (row["statistics"] for row in written())
    assert (found["stance"], found["text"]) == ("opposes", claim.statistics[0].text)


def test_a_sentence_outside_the_top_is_marked_as_checked_before(examples, tmp_path, work, written):
    with claimsift.Library(tmp_path / "library.db") as library:
        library.add(examples / "en" / "sources")
    work(examples / "en" / "debate.txt", library=library.path, top=1)
    (row,) = (row for row in written() if row["checked_before"])
    assert row["rank"] > 1 and "doubled" in row["text"] and row["fact_checks"][0]["rating"]


@pytest.mark.parametrize("earlier", [{"format": 1}, {"model": "7e35dc9127bb6901"}])
def test_another_formats_or_rankers_output_is_set_aside_whole_and_scored_again(
    archive, out, work, caplog, earlier
):
    for name in "ab":
        (archive / f"{name}.txt").write_text("Crime fell.")
    work(archive / "a.txt")
    (part,) = out.glob("*.parquet")
    content, manifest = part.read_bytes(), json.loads((out / MANIFEST).read_text())
    released = {name: value for name, value in manifest.items() if name != "own_model"} | earlier
    (out / MANIFEST).write_text(json.dumps(released))
    work(archive / "b.txt")
    assert pyarrow.parquet.read_table(out)["file"].to_pylist() == ["b.txt"] and not part.exists()
    (aside,) = out.glob("_earlier-*")
    assert (aside / part.name).read_bytes() == content and aside.name in caplog.text
    assert json.loads((aside / MANIFEST).read_text()) == released
    assert json.loads((out / MANIFEST).read_text()) == manifest


def test_a_job_begun_with_ones_own_model_is_refused_without_it(archive, out):
    shipped = Settings(input=archive, reading=ReadOptions())
    with Folder(out).claimed(
        Settings(input=archive, reading=ReadOptions(), model=SHIPPED / "ranker-english")
    ):
        pass
    with pytest.raises(InputError, match="begun with model"), Folder(out).claimed(shipped):
        pass


def test_a_changed_file_replaces_its_rows(archive, work, written):
    for text in ("Crime fell. Taxes rose.", "Rents doubled."):
        (archive / "a.txt").write_text(text)
        work(archive / "a.txt")
    assert [row["text"] for row in written()] == ["Rents doubled."]


def test_a_file_that_keeps_killing_its_worker_is_given_up(archive, out, work, monkeypatch):
    def die(*_):
        raise SystemExit

    monkeypatch.setattr(Part, "documents", die)
    (archive / "a.txt").write_text("Crime fell.")
    settings = Settings(input=archive, reading=ReadOptions())
    with Folder(out).claimed(settings):
        worker, parts = Worker(settings, Folder(out)), parts_of(archive / "a.txt", settings)
        for _ in range(ATTEMPTS):
            with pytest.raises(SystemExit):
                worker.work_on(parts)
        ((file, cause),) = worker.work_on(parts).failures
    assert (file, "died 3 times" in cause) == ("a.txt", True)


def test_a_folder_that_is_not_this_jobs_is_refused_and_untouched(archive, out, work, cli):
    (archive / "a.txt").write_text("Crime fell.")
    out.mkdir()
    (out / "notes.txt").write_text("mine")
    assert "not an empty folder" in cli("batch", archive, out).err
    assert [path.name for path in out.iterdir()] == ["notes.txt"]
    (out / "notes.txt").unlink()
    work(archive / "a.txt")
    assert "begun with language None, not ar" in cli("batch", archive, out, "--language", "ar").err
    with Folder(out).claimed(Settings(input=archive, reading=ReadOptions())):
        assert "Another job" in cli("batch", archive, out).err
    (out / MANIFEST).write_text(json.dumps({"format": FORMAT + 1}))
    assert "newer claimsift" in cli("batch", archive, out).err
