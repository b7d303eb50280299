"""Whatever goes wrong on a first run ends in a working model or a clear message."""

import errno
import hashlib
import json
import os
import shutil
import signal
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from unittest.mock import patch

import pytest

from claimsift.errors import ModelError
from claimsift.runtime.cards import CARD, read_card
from claimsift.runtime.checksums import RECORD
from claimsift.runtime.model import Model, built, built_folder

REVISION = "a" * 40


def start(card, prelude="", before=(), **environment):
    program = f"{prelude}\nfrom claimsift.cli import main; main()"
    arguments = ["stance", "Rents rose", "Rents fell", "--model", str(card.folder), "--format=json"]
    return subprocess.Popen(
        [*before, sys.executable, "-c", program, *arguments],
        env=os.environ | environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    )


def finish(process):
    out, err = process.communicate(timeout=200)
    assert "Traceback" not in err
    return process.returncode, out, err


@pytest.fixture
def hub(tiny_bases, tmp_path):
    """A model hub on loopback that can be made to fail part of the way through the weights."""

    class Files(BaseHTTPRequestHandler):
        def do_HEAD(self):
            server.requests += 1
            path = tiny_bases["stance"] / self.path.rpartition("/")[2]
            if not path.is_file():
                return self.send_error(404)
            self.content = path.read_bytes()
            self.send_response(200)
            self.send_header("X-Repo-Commit", REVISION)
            self.send_header("ETag", hashlib.sha256(self.content).hexdigest())
            self.send_header("Content-Length", str(len(self.content)))
            self.end_headers()

        def do_GET(self):
            self.content = b""
            self.do_HEAD()
            if server.midway and self.path.endswith("safetensors"):
                self.wfile.write(self.content[:1000])
                server.midway()
            else:
                self.wfile.write(self.content)

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Files) as server:
        server.midway, server.requests = None, 0
        server.environment = {
            "HF_ENDPOINT": f"http://127.0.0.1:{server.server_port}",
            "HF_HOME": str(tmp_path / "hub"),
            "HF_HUB_CACHE": str(tmp_path / "hub" / "cache"),
        }
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def remote(adapted):
    return adapted("stance", base={"name": "tests/tiny", "revision": REVISION})[0]


def test_a_killed_download_is_finished_and_later_runs_need_no_network(remote, hub):
    first = start(remote, **hub.environment)
    hub.midway = first.kill
    assert finish(first)[0] == -signal.SIGKILL
    hub.midway = None
    code, out, _ = finish(start(remote, **hub.environment))
    assert code == 0
    shutil.rmtree(hub.environment["HF_HOME"])
    hub.requests = 0
    assert finish(start(remote, **hub.environment)) == (0, out, "")
    assert hub.requests == 0


def test_no_network_on_the_first_run_says_what_to_do(remote, hub):
    code, _, err = finish(start(remote, **hub.environment, HF_HUB_OFFLINE="1"))
    assert code == 2
    assert "claimsift models fetch" in err
    assert not built_folder(remote).exists()


def test_two_first_runs_at_once_build_one_model(remote, hub):
    results = [finish(p) for p in [start(remote, **hub.environment) for _ in range(2)]]
    assert [code for code, _, _ in results] == [0, 0]
    assert results[0][1] == results[1][1]
    assert sum("Building" in err for _, _, err in results) == 1


def test_a_killed_build_leaves_nothing_that_is_taken_for_a_model(adapted, cache):
    card, _ = adapted("stance")
    die = "import os, onnx; onnx.save = lambda *a, **k: os.kill(os.getpid(), 9)"
    assert finish(start(card, die))[0] == -signal.SIGKILL
    assert list(cache.glob("models/*.partial/*"))
    assert not built_folder(card).exists()
    assert finish(start(card))[0] == 0
    assert not list(cache.glob("models/*.partial"))


def test_a_full_disk_during_the_build_is_explained(adapted):
    full = "import resource as r; r.setrlimit(r.RLIMIT_FSIZE, (20_000, 20_000))"
    code, _, err = finish(start(adapted("stance")[0], full))
    assert code == 2
    assert "CLAIMSIFT_CACHE" in err


def outputs(card):
    return Model(card).run([[[1, 9, 2]]], "")[0].tolist()


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def flip_a_bit(path):
    """Keeping the size and the date, as a failing disk does."""
    before, content = path.stat(), bytearray(path.read_bytes())
    content[len(content) // 2] ^= 0x40
    path.write_bytes(content)
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


@pytest.mark.parametrize("spoil", [flip_a_bit, lambda path: os.truncate(path, 20), os.unlink])
@pytest.mark.parametrize("file", ["exact.onnx", "exact.weights", "words.npy", "tokenizer.json"])
def test_a_damaged_built_model_is_built_again(adapted, file, spoil):
    card, _ = adapted("stance")
    expected, whole = outputs(card), contents(built_folder(card))
    spoil(built_folder(card) / file)
    assert not built(card).is_ready()
    assert outputs(card) == expected
    assert contents(built_folder(card)) == whole


@pytest.fixture
def offline(adapted, tiny_bases, tmp_path):
    """The card of a built model whose base has been deleted since."""
    base = shutil.copytree(tiny_bases["stance"], tmp_path / "base")
    card, _ = adapted("stance", base={"name": str(base)})
    Model(card)
    shutil.rmtree(base)
    return card


def test_a_damaged_model_is_never_run_and_stays_until_it_has_a_replacement(offline):
    flip_a_bit(built_folder(offline) / "exact.weights")
    before = contents(built_folder(offline))
    with pytest.raises(ModelError, match="lacks config"):
        Model(offline)
    assert contents(built_folder(offline)) == before


@pytest.mark.parametrize(
    "error",
    [MemoryError(), OSError(errno.ENOMEM, "Cannot allocate memory"), Exception("std::bad_alloc")],
)
def test_short_memory_is_not_taken_for_damage(offline, error):
    before = contents(built_folder(offline))
    with (
        patch("onnxruntime.InferenceSession", side_effect=error),
        pytest.raises(ModelError, match="not enough memory"),
    ):
        Model(offline)
    assert contents(built_folder(offline)) == before


def test_a_whole_model_that_fails_to_load_is_kept(offline):
    with (
        patch("onnxruntime.InferenceSession", side_effect=Exception("no such operator")),
        pytest.raises(ModelError, match=r"no such operator.*files are whole"),
    ):
        Model(offline)
    assert outputs(offline)


def test_whoever_may_read_the_cache_may_read_the_weights(adapted):
    card, _ = adapted("stance")
    assert finish(start(card, "import os; os.umask(0o022)"))[0] == 0
    assert {path.stat().st_mode & 0o777 for path in built_folder(card).iterdir()} == {0o644}


def test_weights_that_one_may_not_read_are_left_to_their_owner(offline):
    if os.geteuid() == 0 and not shutil.which("setpriv"):
        pytest.skip("needs setpriv to make root obey permissions")
    obeying = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] * (os.geteuid() == 0)
    (weights := built_folder(offline) / "exact.weights").chmod(0)
    code, _, err = finish(start(offline, before=obeying))
    assert code == 2 and "You may not read" in err
    weights.chmod(0o600)
    assert outputs(offline)


def test_a_model_without_its_checksums_is_built_again(adapted):
    card, _ = adapted("stance")
    Model(card)
    whole = contents(built_folder(card))
    (built_folder(card) / RECORD).unlink()
    flip_a_bit(built_folder(card) / "exact.weights")
    Model(card)
    assert contents(built_folder(card)) == whole


def test_a_damaged_base_is_downloaded_again_and_not_built_into_the_model(remote, hub):
    assert finish(start(remote, **hub.environment))[0] == 0
    whole = contents(built_folder(remote))
    shutil.rmtree(built_folder(remote))
    flip_a_bit(next(Path(hub.environment["HF_HOME"]).rglob("model.safetensors")))
    code, _, err = finish(start(remote, **hub.environment))
    assert code == 0 and "Downloading model.safetensors" in err
    assert contents(built_folder(remote)) == whole


def test_a_changed_adapter_is_never_run_stale_and_a_damaged_one_is_named(adapted):
    card, _ = adapted("stance")
    Model(card)
    card.adapter.write_bytes(b"not tensors")
    with pytest.raises(ModelError, match="damaged or do not fit"):
        Model(card)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": 3}, "Upgrade claimsift"),
        ({"window": None}, "damaged"),
        ({"base": {}}, "no 'name'"),
    ],
)
def test_a_card_that_cannot_be_used_is_explained(adapted, change, message):
    folder = adapted("stance")[0].folder
    (folder / CARD).write_text(json.dumps(json.loads((folder / CARD).read_text()) | change))
    with pytest.raises(ModelError, match=message):
        read_card(folder)
