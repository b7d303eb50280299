import json
import shutil
import subprocess
import sys

import numpy as np
import pytest

from claimsift.checking.loading import load_classifier, load_ranker
from claimsift.errors import InputError, ModelError
from claimsift.lab.papers.distortion.experiment import CHOICES
from claimsift.lab.papers.distortion.experiment import Experiment as DistortionExperiment
from claimsift.lab.papers.distortion.scores import clef_measures
from claimsift.lab.papers.runs import Run, read_results
from claimsift.lab.papers.stancy.experiment import Experiment
from claimsift.lab.papers.stancy.scores import figures
from claimsift.records.documents import Sentence
from claimsift.runtime.cards import FORMAT

CLASSIFIERS = ("lstm", "esim", "mlp", "wordattn", "langfeat", "bert-base-42", "bert-cons-42")
RANKERS = ("char-knn", "word-knn", "svm", "best-of-grid", "arabic")


def test_a_quick_run_prints_every_table(stancy_run, distortion_run):
    for (folder, printed), expected in (
        (stancy_run, ["WordAttn", "79.95", "McNemar", "Supporting chunks", "Default model"]),
        (distortion_run, ["0.234", "0.1130", "word K=5", "without cues", "Model-translated"]),
    ):
        assert printed == (folder / "tables.md").read_text("utf-8")
        assert [text for text in expected if text not in printed] == []


@pytest.mark.parametrize("name", CLASSIFIERS)
def test_a_saved_classifier_repeats_its_figures(name, stancy_run, made_up):
    folder, _ = stancy_run
    classifier = load_classifier(folder / "models" / name)
    experiment = Experiment(Run(folder, quick=True), pytest.fail)
    again = figures(classifier, experiment.test, experiment.train)
    assert again.items() <= read_results(folder / "results")[name].items()
    rows = classifier.probabilities([("", ""), ("قطار 🚋", "trams " * 2000)])
    assert rows[:, :2].sum(axis=1) == pytest.approx(1)
    assert not rows[:, 2].any()
    assert classifier.probabilities([]).shape == (0, 3)


@pytest.mark.parametrize("name", RANKERS)
def test_a_saved_ranker_repeats_its_figures(name, distortion_run, made_up):
    folder, _ = distortion_run
    ranker = load_ranker(folder / "models" / name)
    if name != "arabic":
        test = DistortionExperiment(Run(folder, quick=True)).test
        again = clef_measures(test, [ranker.score(event.sentences) for event in test])
        assert again == read_results(folder / "results")[name]["test"]
    picked = "ضاعفت نورلاند الضرائب." if name == "arabic" else "Norland doubled its tax in 2014."
    texts = [picked, "Thank you all for coming.", "شكراً لكم على الحضور.", "", "🚋 " * 2000]
    scores = ranker.score([Sentence(index=0, text=text) for text in texts])
    assert scores.argmax() == 0
    assert np.all((scores >= 0) & (scores <= 1))
    assert ranker.score([]).shape == (0,)


def test_saved_folders_hold_no_pickles(stancy_run, distortion_run):
    files = [path for run in (stancy_run, distortion_run) for path in run[0].glob("models/**/*.*")]
    assert {path.suffix for path in files} == {".json", ".safetensors", ".npz"}
    for path in (path for path in files if path.suffix == ".npz"):
        with np.load(path, allow_pickle=False) as arrays:
            assert all(array.dtype != object for array in arrays.values())


def edit_card(folder, **changes):
    card = json.loads((folder / "card.json").read_text())
    (folder / "card.json").write_text(json.dumps(card | changes))


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda folder: (folder / "idf.json").unlink(), "idf.json is missing"),
        (lambda folder: (folder / "recogniser/model.safetensors").write_text(""), "has changed"),
        (lambda folder: (folder / "card.json").write_text("{"), "damaged"),
        (lambda folder: edit_card(folder, settings={}), "damaged"),
        (lambda folder: edit_card(folder, files=None), "damaged"),
        (lambda folder: edit_card(folder, system="other"), "Upgrade"),
        (lambda folder: edit_card(folder, format=FORMAT + 1), "Upgrade"),
    ],
)
def test_a_damaged_folder_is_a_model_error(damage, message, distortion_run, tmp_path):
    folder = shutil.copytree(distortion_run[0] / "models/char-knn", tmp_path / "copy")
    damage(folder)
    with pytest.raises(ModelError, match=message):
        load_ranker(folder)


def test_finished_steps_are_kept_and_a_lost_model_is_trained_again(reproduce, tmp_path):
    command = ("stancy", "--quick", "--only", "mlp", "-o", tmp_path)
    card = tmp_path / "models/mlp/card.json"
    assert "LSTM" not in reproduce(*command)
    written, checksums = card.stat().st_mtime_ns, card.read_text()
    reproduce(*command)
    assert card.stat().st_mtime_ns == written
    shutil.rmtree(card.parent)
    reproduce(*command)
    assert card.read_text() == checksums
    with pytest.raises(InputError, match="seed 42, not 7"):
        reproduce(*command, "--seed", 7)


def test_the_grid_is_chosen_on_dev_and_serves_every_seed(
    reproduce, tiny_bert, tmp_path, monkeypatch
):
    scores = iter([0] * 6 + [9, 1, 1, 1, 1])
    monkeypatch.setattr(Experiment, "_dev_f1", lambda *_: next(scores))
    options = ("--grid", "--seed", 1, "--seed", 2, "--bert", tiny_bert, "-o", tmp_path)
    reproduce("stancy", "--quick", "--only", "bert-base", *options)
    results = read_results(tmp_path / "results")
    assert len(results) == 9 + 2
    for name in ("bert-base-1", "bert-base-2"):
        assert {"learning_rate": 5e-5, "batch_size": 24}.items() <= results[name][
            "settings"
        ].items()


def test_the_authors_schedule(reproduce, tmp_path, monkeypatch):
    seen = []
    monkeypatch.setattr(Experiment, "carry_out", lambda self, parts: seen.append(self.schedule))
    reproduce("stancy", "--schedule", "authors", "-o", tmp_path)
    assert [(s.epochs, s.learning_rate, s.batch_size, s.warm_up) for s in seen] == [
        (15, 1e-5, 24, 0.1)
    ]


def test_a_run_records_its_optimiser_its_precision_and_each_epoch(
    reproduce, tiny_bert, tmp_path, monkeypatch
):
    scores = iter([5, 9, 7])
    monkeypatch.setattr(Experiment, "_dev_f1", lambda *_: next(scores))
    monkeypatch.setattr(Experiment, "_shortened", lambda _, schedule: schedule)
    monkeypatch.setattr("claimsift.lab.devices.has_fast_bfloat16", lambda: True)
    command = ("stancy", "--quick", "--only", "bert-cons", "--bert", tiny_bert, "-o", tmp_path)
    command += ("--schedule", "authors", "--epochs", 3)
    assert "| bert-cons-42 | 5.0 | 9.0 | 7.0 |" in reproduce(*command, "--float32")
    result = read_results(tmp_path / "results")["bert-cons-42"]
    expected = {"dev_f1_by_epoch": [5, 9, 7], "dev_f1": 7, "kept_epoch": 3, "precision": "float32"}
    assert expected.items() <= result.items()
    assert result["settings"]["optimiser"] == "BertAdam"
    with pytest.raises(InputError, match="precision float32"):
        reproduce(*command)


def test_the_short_schedule_keeps_the_settings_that_older_folders_hold(stancy_run):
    settings = read_results(stancy_run[0] / "results")["bert-cons-42"]["settings"]
    assert not {"optimiser", "precision"} & set(settings)


def test_missing_vectors_and_data_say_how_to_get_them(reproduce, tmp_path, monkeypatch):
    with pytest.raises(InputError, match=r"glove\.6B\.zip.*--only"):
        reproduce("stancy", "-o", tmp_path)
    monkeypatch.setenv("CLAIMSIFT_DATA", str(tmp_path))
    with pytest.raises(InputError, match="unset it to download"):
        DistortionExperiment(Run(tmp_path))


def test_a_missing_extra_says_how_to_install_it(tmp_path):
    code = "import sys; sys.modules['torch'] = None; from claimsift.cli import main; main()"
    command = [sys.executable, "-c", code, "reproduce", "stancy"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert done.returncode == 2
    assert 'pip install ".[lab]"' in done.stderr


@pytest.mark.parametrize(("counted_in", "expected"), [(None, 4), ("training", 2)])
def test_counting_is_chosen_on_the_training_debates(counted_in, expected, made_up, tmp_path):
    scores = zip(CHOICES, (1, 2, 5, 3, 6, 4), (9, 0, 0, 0, 0, 0), strict=True)
    tried = [
        {"choice": c, "char-knn": {"left_out": left, "test": test}} for c, left, test in scores
    ]
    experiment = DistortionExperiment(Run(tmp_path), "any", counted_in=counted_in)
    experiment.run.step("choices", {"recogniser": "any"}, lambda: {"tried": tried})
    assert experiment.choice == CHOICES[expected]
