"""Whole jobs on real Ray processes, all on loopback."""

import csv
import os
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import psutil

import claimsift
from claimsift.batch.cluster import LOOPBACK_ONLY
from claimsift.records.claims import Standing

ENVIRONMENT = {**LOOPBACK_ONLY, "RAY_USAGE_STATS_ENABLED": "0"}
BATCH = "from claimsift.cli import main; main()"
HEAD_AND_WORKER_NODE = """
import sys
from ray.cluster_utils import Cluster
from claimsift.batch.cluster import without_dashboard

cluster, small = Cluster(), {"object_store_memory": 80 * 2**20}
with without_dashboard():
    cluster.add_node(num_cpus=0, include_dashboard=False, **small)
cluster.add_node(num_cpus=2, **small)
print("address", cluster.address, flush=True)
sys.stdin.read()
"""
FILES, SENTENCES = 24, 120


@contextmanager
def started(program, *arguments, **pipes):
    command = [sys.executable, "-c", program, *map(str, arguments)]
    with subprocess.Popen(command, env=os.environ | ENVIRONMENT, text=True, **pipes) as process:
        try:
            yield process
        finally:
            for each in family(process):
                with suppress(psutil.Error):
                    each.kill()


def family(process):
    with suppress(psutil.Error):
        return [*psutil.Process(process.pid).children(recursive=True), process]
    return []


def titled(process, words):
    with suppress(psutil.Error, AttributeError):
        return words in " ".join(process.cmdline())


def wait_for_files(out, count, job):
    deadline = time.monotonic() + 240
    while len(list(out.glob("*.parquet"))) < count:
        assert job.poll() is None and time.monotonic() < deadline
        time.sleep(0.02)


def test_a_local_job_equals_rank_and_lists_what_it_could_not_read(archive, out, examples, written):
    for language in ("en", "ar"):
        (archive / language).mkdir()
        shutil.copy(examples / language / "debate.txt", archive / language)
    (archive / "empty.txt").touch()
    (archive / "=cut.parquet").write_bytes(b"PAR1")
    with started(BATCH, "batch", archive, out, "--workers", 1, stderr=subprocess.PIPE) as job:
        wait_for_files(out, 1, job)
        assert not any(titled(each, "dashboard.py") for each in family(job))
        assert "Failures: 2" in job.stderr.read()
        assert job.wait() == 0
    expected = [
        {"file": file} | {k: v for k, v in vars(sentence).items() if k not in vars(Standing())}
        for file in ("ar/debate.txt", "en/debate.txt")
        for sentence in sorted(claimsift.rank(archive / file), key=lambda s: s.index)
    ]
    assert [{name: row[name] for name in expected[0]} for row in written()] == expected
    with (out / "_failures.csv").open(encoding="utf-8") as file:
        failures = dict(csv.reader(file))
    assert "as Parquet" in failures["'=cut.parquet"]
    assert "empty" in failures["empty.txt"]


def test_each_sentence_is_there_once_after_a_killed_worker_and_a_killed_job(archive, out, written):
    said = [
        [f"District {file} built {number} homes last year." for number in range(SENTENCES)]
        for file in range(FILES)
    ]
    for file, sentences in enumerate(said):
        (archive / f"{file:02}.txt").write_text(" ".join(sentences))
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with started(HEAD_AND_WORKER_NODE, **pipes) as cluster:
        address = next(line for line in cluster.stdout if line.startswith("address")).split()[1]
        assert address.startswith("127.0.0.1:")
        arguments = (BATCH, "batch", archive, out, "--address", address)
        with started(*arguments) as job:
            wait_for_files(out, 1, job)
        kept = {path: path.stat().st_mtime_ns for path in out.glob("*.parquet")}
        assert len(kept) < FILES
        with started(*arguments) as job:
            wait_for_files(out, len(kept) + 4, job)
            workers = [each for each in family(cluster) if titled(each, "MapWorker")]
            for worker in workers:
                with suppress(psutil.NoSuchProcess):
                    worker.kill()
            assert workers and len(list(out.glob("*.parquet"))) < FILES
            assert job.wait(240) == 0
    assert [row["text"] for row in written()] == [text for file in said for text in file]
    assert {path: path.stat().st_mtime_ns for path in kept} == kept
