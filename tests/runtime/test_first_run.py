"""Whatever goes wrong on a first run ends in a working model or a clear message."""

import hashlib
import json
import os
import shutil
import signal
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from claimsift.errors import ModelError
from claimsift.runtime.cards import CARD, read_card
from claimsift.runtime.model import Model, built_folder

REVISION = "a" * 40


def start(card, prelude="", **environment):
    program = f"{prelude}\nfrom claimsift.cli import main; main()"
    arguments = ["stance", "Rents rose", "Rents fell", "--model", str(card.folder), "--format=json"]
    return subprocess.Popen(
        [sys.executable, "-c", program, *arguments],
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


@pytest.mark.parametrize("file", ["exact.onnx", "exact.weights", "words.npy"])
def test_a_damaged_built_model_is_built_again(adapted, file):
    card, _ = adapted("stance")
    expected = Model(card).run([[[1, 9, 2]]], "")[0].tolist()
    os.truncate(built_folder(card) / file, 200)
    assert Model(card).run([[[1, 9, 2]]], "")[0].tolist() == expected


def test_a_changed_adapter_is_never_run_stale_and_a_damaged_one_is_named(adapted):
    card, _ = adapted("stance")
    Model(card)
    card.adapter.write_bytes(b"not tensors")
    with pytest.raises(ModelError, match="damaged or do not fit"):
        Model(card)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": 2}, "Upgrade claimsift"),
        ({"window": None}, "damaged"),
        ({"base": {}}, "no 'name'"),
    ],
)
def test_a_card_that_cannot_be_used_is_explained(adapted, change, message):
    folder = adapted("stance")[0].folder
    (folder / CARD).write_text(json.dumps(json.loads((folder / CARD).read_text()) | change))
    with pytest.raises(ModelError, match=message):
        read_card(folder)
