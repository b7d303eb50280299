"""`batch` against plain `rank` on the same cores, and its memory as the archive grows.

    python benchmarks/archive.py 50000 500000

Needs the `ray` extra and the public data. Run it on an idle machine. An archive is files of 1,000
sentences drawn from real debates; `rank` runs on the first size only.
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


def fill(folder: Path, count: int) -> None:
    texts = sorted({s.text for event in events("clef2019-train") for s in event.sentences})
    chance = random.Random(0)
    folder.mkdir()
    for number in range(count // SENTENCES_IN_A_FILE):
        drawn = enumerate(chance.sample(texts, SENTENCES_IN_A_FILE), 1)
        rows = "".join(f"{line}\tSPEAKER\t{text}\n" for line, text in drawn)
        (folder / f"{number}.tsv").write_text(rows, "utf-8")


if __name__ == "__main__":
    for place, count in enumerate(map(int, sys.argv[1:])):
        with tempfile.TemporaryDirectory() as scratch:
            archive = Path(scratch, "archive")
            fill(archive, count)
            seconds, megabytes = measured("batch", archive, Path(scratch, "out"))
            hours = 1e9 / count * seconds * hardware.threads() / 3600
            print(
                f"batch, {count:,} sentences: {count / seconds:.0f} a second, {megabytes:,.0f} MB "
                f"at the peak, {hours:,.0f} core-hours for a billion"
            )
            if not place:
                plain, _ = measured("rank", archive, "-o", Path(scratch, "out.jsonl"))
                print(f"rank: {count / plain:.0f} a second; batch has {plain / seconds:.0%} of it")
