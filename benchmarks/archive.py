"""`batch` against plain `rank` on the same cores, and its memory as the archive grows.

    python benchmarks/archive.py rate 50000
    python benchmarks/archive.py memory 500000

Needs the `ray` extra and the public data. Run it on an idle machine. An archive is files of 1,000
sentences drawn from real debates. For `memory` only 50 in each file differ, which spares the model
most of its work while every row is still read and written.
"""

import random
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

from claimsift.lab.datasets.worthiness import events
from claimsift.runtime import hardware

SENTENCES_IN_A_FILE = 1000


def measured(*arguments: object) -> tuple[float, float]:
    """Seconds, and the peak megabytes of all its processes, with shared pages counted once."""
    program = [sys.executable, "-c", "from claimsift.cli import main; main()"]
    started, peak = time.perf_counter(), 0
    process = psutil.Popen([*program, *map(str, arguments)], stderr=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(each.memory_full_info().pss for each in family))
        with suppress(psutil.TimeoutExpired):
            process.wait(5)
    if process.returncode:
        sys.exit(f"{arguments[0]} failed")
    return time.perf_counter() - started, peak / 1e6


def archive_in(scratch: str, count: int, different: int) -> Path:
    texts = sorted({s.text for event in events("clef2019-train") for s in event.sentences})
    folder, chance = Path(scratch, "archive"), random.Random(0)
    folder.mkdir()
    for number in range(count // SENTENCES_IN_A_FILE):
        drawn = chance.sample(texts, different) * (SENTENCES_IN_A_FILE // different)
        rows = "".join(f"{line}\tSPEAKER\t{text}\n" for line, text in enumerate(drawn, 1))
        (folder / f"{number}.tsv").write_text(rows, "utf-8")
    return folder


def compare_rates(count: int) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        archive = archive_in(scratch, count, SENTENCES_IN_A_FILE)
        seconds, megabytes = measured("batch", archive, Path(scratch, "out"))
        plain, _ = measured("rank", archive, "-o", Path(scratch, "out.jsonl"))
    print(
        f"batch: {count / seconds:.0f} sentences/s, {megabytes:,.0f} MB at the peak; "
        f"rank: {count / plain:.0f}; {plain / seconds:.0%}; "
        f"{1e9 / count * seconds * hardware.threads() / 3600:,.0f} core-hours for a billion"
    )


def show_memory(count: int) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        _, megabytes = measured("batch", archive_in(scratch, count, 50), Path(scratch, "out"))
    print(f"{count:,} sentences: {megabytes:,.0f} MB at the peak")


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["rate", count]:
            compare_rates(int(count))
        case ["memory", count]:
            show_memory(int(count))
        case _:
            sys.exit(__doc__)
