"""Every saved system, through the commands that take --model."""

import json

import pytest
from typer.testing import CliRunner

from claimsift.cli import app

CLAIM = "Norland doubled its tax on trams in 2014."


def output(*arguments):
    command = [*map(str, arguments), "--format", "jsonl" if arguments[0] != "check" else "json"]
    result = CliRunner().invoke(app, command, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


@pytest.fixture
def speech(tmp_path):
    (tmp_path / "speech.txt").write_text(f"Thank you all for coming. {CLAIM}", "utf-8")
    return tmp_path / "speech.txt"


def test_rank(distortion_run, speech):
    folders = sorted(distortion_run[0].glob("models/*"))
    assert len(folders) == 5
    for folder in folders:
        rows = list(map(json.loads, output("rank", speech, "--model", folder).splitlines()))
        assert [row["rank"] for row in rows] == [1, 2]
        assert rows[0]["text"] == CLAIM or folder.name == "arabic"


def test_stance(stancy_run):
    folders = sorted(stancy_run[0].glob("models/*"))
    assert len(folders) == 7
    for folder in folders:
        row = json.loads(output("stance", CLAIM, "Trams are good", "--explain", "--model", folder))
        assert row["probabilities"]["neutral"] == 0
        assert row["phrases"]


def test_check(distortion_run, stancy_run, speech, tmp_path):
    source = tmp_path / "budget.txt"
    source.write_text("In 2014 the tax on trams in Norland was doubled.", "utf-8")
    models = distortion_run[0] / "models/char-knn", stancy_run[0] / "models/bert-cons-42"
    options = ("--sources", source, "--model", models[0], "--model", models[1])
    best = json.loads(output("check", speech, *options))["claims"][0]
    assert best["text"] == CLAIM
    assert len(best["passages"]) == 1
    (checked,) = json.loads(output("check", "--claim", CLAIM, *options))["claims"]
    (passage,) = checked["passages"]
    (by_default,) = json.loads(output("check", "--claim", CLAIM, *options[:2]))["claims"]
    (same,) = by_default["passages"]
    assert passage["text"] == same["text"]
    assert passage["probabilities"] != pytest.approx(same["probabilities"], abs=0.01)
