import hashlib
import io
import lzma
import threading
import zipfile
import zlib
from fnmatch import fnmatch
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from claimsift.errors import InputError
from claimsift.lab.datasets import (
    assignments,
    files,
    model_labelled,
    politifact,
    stance,
    worthiness,
)
from claimsift.lab.datasets.held_out import holds_test_event
from claimsift.lab.evaluation import STANCE_SETS
from claimsift.lab.training.recipe import RECIPES, read_recipe
from claimsift.lab.training.stance_examples import stance_examples
from claimsift.lab.training.worthiness_examples import worthiness_examples
from claimsift.languages.terms import folded_words

LINES = b'{"a": 1, "b": 2}\n{"a": 3}\n'


def zipped(members):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return content.getvalue()


@pytest.fixture
def host(tmp_path, monkeypatch):
    served = {
        "o/r/c/a b.txt": b"plain",
        "o/r/c/all.zip": zipped({"in/x.txt": "member"}),
        "o/r/zip/c": zipped({"r-c/d/2.json": '{"a":3}', "r-c/d/1.json": '{"b": 2,\n"a": 1}'}),
    }
    for name, content in served.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content)
    known = {
        name: files.Address("o/r/c", path, hashlib.sha256(content).hexdigest())
        for name, path, content in [
            ("plain", "a b.txt", b"plain"),
            ("member", "all.zip!in/x.txt", b"member"),
            ("folder.xz", "d/", LINES),
            ("changed", "a b.txt", b"something else"),
            ("gone", "gone.txt", b""),
        ]
    }
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        for name in ("FILE_HOST", "ARCHIVE_HOST"):
            monkeypatch.setattr(files, name, f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setattr(files, "addresses", lambda: known)
        monkeypatch.setenv("CLAIMSIFT_CACHE", str(tmp_path / "cache"))
        monkeypatch.delenv("CLAIMSIFT_DATA", raising=False)
        yield tmp_path
        server.shutdown()


def test_files_members_and_folders_are_downloaded_once(host):
    assert files.fetch("plain").read_bytes() == b"plain"
    assert files.fetch("member").read_bytes() == b"member"
    assert lzma.decompress(files.fetch("folder.xz").read_bytes()) == LINES
    (host / "o/r/c/a b.txt").unlink()
    assert files.fetch("plain").read_bytes() == b"plain"


@pytest.mark.parametrize(("name", "message"), [("changed", "checksum"), ("gone", "CLAIMSIFT_DATA")])
def test_a_wrong_or_failed_download_is_not_kept(host, name, message):
    with pytest.raises(InputError, match=message):
        files.fetch(name)
    assert not (host / "cache").exists()


def test_the_pinned_checksums_are_those_of_the_data(data):
    for name, address in files.addresses().items():
        # The local copy of TSVer's test claims has only the open half.
        if not (address.part or address.path.endswith(("/", "tsver_test.jsonl"))):
            content = (data / name).read_bytes()
            content = lzma.decompress(content) if name.endswith(".xz") else content
            assert hashlib.sha256(content).hexdigest() == address.sha256


def test_row_counts(data):
    counts = {
        name: (sum(len(e.labels) for e in events), sum(sum(e.labels) for e in events))
        for name in ("clef2018-test", "clef2018-arabic", "clef2019-test", "clef2020-train")
        for events in [worthiness.events(name)]
    }
    assert list(counts.values()) == [(4882, 192), (4064, 94), (7080, 136), (42776, 487)]
    assert [len(pairs()) for pairs in STANCE_SETS.values()] == [2773, 2041, 2773, 1520, 708, 379]
    assert [len(politifact.queries(split)) for split in ("train", "dev", "test")] == [472, 119, 79]


def test_every_file_on_the_never_train_list_is_held_out(data):
    lines = (data / "worthiness" / "never-train.txt").read_text().splitlines()
    for pattern in (line for line in lines if not line.startswith("#")):
        listed = [name for name in files.addresses() if fnmatch(name, f"worthiness/{pattern}")]
        assert listed
        assert all(map(holds_test_event, listed))


def runs_of_words(text):
    words = folded_words(text)
    return {tuple(words[start : start + 10]) for start in range(len(words) - 9)}


def test_each_grade_has_its_sentence(data):
    """Grades go by place, so a change to how the sentences are read would shift them all."""
    pool = [*worthiness.claimbuster(), *worthiness.events("clef2019-train")]
    events = {event.name: event for event in [*pool, *worthiness.events("clef2020-train")]}
    for name, grades in model_labelled.grades().items():
        assert len(grades) == len(events[name].sentences) and not holds_test_event(name)
    texts = "\n".join(text for text, _ in model_labelled.graded_quotations())
    assert zlib.crc32(texts.encode()) == 3333456394


def test_no_graded_or_translated_training_text_is_of_a_held_out_speech(data):
    trained = {assignments.key_of(text) for text, _ in model_labelled.graded_speeches("en")}
    for name, grades in model_labelled.graded_assignments().items():
        assert len(grades) > 10 and trained.isdisjoint(grades), name
    assert not any(holds_test_event(event) for event, _ in model_labelled.translations())


@pytest.mark.parametrize("name", ["worthiness", "worthiness-english"])
def test_the_rankers_training_text_holds_none_of_the_test_events(data, name):
    """By content, which also catches another transcription under another name.

    Speakers reuse some lines from event to event. An event that leaked would share most of them.
    """
    recipe = read_recipe(RECIPES / f"{name}.toml", "worthiness")
    examples, *_ = worthiness_examples(recipe.data | {"share_of_unpicked": 1}, recipe.schedule.seed)
    trained = set().union(*(runs_of_words(example.text) for example in examples))
    sets = ("clef2018-test", "clef2018-train", "clef2018-arabic", "clef2019-test")
    tests = [event for name in sets for event in worthiness.events(name)]
    for event in [*tests, worthiness.ct24("english_dev-test")]:
        runs = set().union(*(runs_of_words(sentence.text) for sentence in event.sentences))
        assert len(runs & trained) < 0.02 * len(runs), event.name


@pytest.mark.parametrize(("name", "fewest"), [("stance", 12_000), ("stance-multilingual", 7_000)])
def test_the_stance_models_train_on_no_test_or_development_pair(data, name, fewest):
    recipe = read_recipe(RECIPES / f"{name}.toml", "stance")
    trained = {pair[:2] for pair in stance_examples(recipe.data, recipe.schedule.seed)}
    held_out = [pair for pairs in STANCE_SETS.values() for pair in pairs()]
    held_out += stance.climate_fever("dev") + stance.ans("dev")
    assert len(trained) > fewest
    assert trained.isdisjoint(pair[:2] for pair in held_out)
