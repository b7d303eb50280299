import pyarrow.parquet
import pytest

from claimsift.batch.output import Folder
from claimsift.batch.parts import parts_of
from claimsift.batch.settings import Settings
from claimsift.batch.worker import Worker
from claimsift.reading import ReadOptions
from claimsift.runtime import hardware


@pytest.fixture
def archive(tmp_path):
    (tmp_path / "archive").mkdir()
    return tmp_path / "archive"


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


@pytest.fixture
def written(out):
    """The output as any reader of Parquet sees it."""

    def rows():
        found = pyarrow.parquet.read_table(out).to_pylist()
        return sorted(found, key=lambda row: (row["file"], row["row"] or 0, row["index"]))

    return rows


@pytest.fixture
def work(out, monkeypatch):
    """What a worker does with one file, without Ray."""
    monkeypatch.setattr(hardware, "chosen", {})

    def run(path, reading=None, **options):
        settings = Settings(input=path.parent, reading=reading or ReadOptions(), **options)
        with Folder(out).claimed(settings):
            parts = parts_of(path, settings)
            Folder(out).drop_outdated(parts)
            return Worker(settings, Folder(out)).work_on(parts)

    return run
