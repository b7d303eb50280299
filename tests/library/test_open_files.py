"""What Windows allows for a file that the desk is serving."""

from pathlib import Path

import pytest

from claimsift import disk


@pytest.fixture
def playing(tmp_path, monkeypatch):
    def refuse(*_, **__):
        raise PermissionError("used by another process")

    (tmp_path / "1").write_bytes(b"an old recording")
    monkeypatch.setattr(Path, "replace", refuse)
    monkeypatch.setattr(Path, "unlink", refuse)
    return tmp_path / "1"


def test_an_open_recording_is_written_over(playing, write):
    disk.publish_over(write("upload", "a new one"), playing)
    assert playing.read_bytes() == b"a new one"


def test_an_open_recording_is_emptied(playing):
    disk.remove(playing)
    assert playing.read_bytes() == b""
