"""What monitoring costs: a day's text, a library that changes, and a speech that is repeated.

    python benchmarks/monitoring.py grow LIBRARY 95000    # needs the public data
    python benchmarks/monitoring.py digest LIBRARY SPEECHES
    python benchmarks/monitoring.py batch LIBRARY SPEECHES    # needs the `ray` extra
    python benchmarks/monitoring.py dates SPEECH

Run it on an idle machine. SPEECHES is a folder. `grow` adds checks to a library of PolitiFact's,
each a sentence of one of its articles, so that they are near misses. The others work on a copy.
"""

import json
import random
import shutil
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from datetime import date, timedelta
from pathlib import Path

from archive import measured

import claimsift
from claimsift.lab.datasets import politifact
from claimsift.reading.sentences import spans
from claimsift.runtime import hardware

A_DAY, NEW_CHECKS = 300_000, 5


def timed[Result](work: Callable[[], Result]) -> tuple[float, Result]:
    started = time.perf_counter()
    result = work()
    return time.perf_counter() - started, result


def near_misses(seed: int) -> Iterator[dict[str, object]]:
    chance, checks = random.Random(seed), [each for each in politifact.checks() if each.text]
    while True:
        check, other = chance.sample(checks, 2)
        claim = check.text[slice(*chance.choice(list(spans(check.text, "en"))))]
        if 8 <= len(claim.split()) <= 40:
            url = f"https://facts.example/{chance.getrandbits(64)}"
            about = {"speaker": other.speaker, "date": other.stated.isoformat()}
            yield {"claim": claim, "rating": "False", "publisher": "Facts", "url": url, **about}


def add_checks(library: Path, count: int, seed: int) -> None:
    rows = (json.dumps(row) for _, row in zip(range(count), near_misses(seed), strict=False))
    with tempfile.TemporaryDirectory() as scratch, claimsift.Library(library) as opened:
        (file := Path(scratch, f"checks-{seed}.jsonl")).write_text("\n".join(rows), "utf-8")
        opened.add(file)


def follow(library: Path, speeches: Path) -> None:
    with claimsift.Library(library) as opened:
        opened.follow(speeches, speech=True)


def core_hours(seconds: float, sentences: int) -> str:
    hours = seconds * hardware.threads() / 3600 * A_DAY / sentences
    return f"{sentences:,} sentences in {seconds:.0f} s; {hours:.2f} core-hours for {A_DAY:,}"


def digests(library: Path, speeches: Path) -> None:
    reading, _ = timed(lambda: follow(library, speeches))
    first, digest = timed(lambda: claimsift.digest(library=library, since="all"))
    print(f"read and ranked in {reading:.1f} s, first digest in {first:.1f} s")
    print(core_hours(reading + first, digest.sentences))
    asking = ("digest", "--library", library, "--since", "all", "-o", library.with_suffix(".json"))
    print(f"a new process, with nothing changed: {measured(*asking)[0]:.1f} s")
    add_checks(library, NEW_CHECKS, seed=1)
    later, _ = measured(*asking)
    print(f"a new process, after {NEW_CHECKS} new checks: {later:.1f} s, {later / first:.0%}")


def batch(library: Path, speeches: Path) -> None:
    seconds, megabytes = measured("batch", speeches, library.with_name("out"), "--library", library)
    sentences = sum(len(claimsift.read(each).sentences) for each in speeches.iterdir())
    print(f"{core_hours(seconds, sentences)}; {megabytes:,.0f} MB at the peak")


def repeated(folder: Path, speech: Path) -> None:
    for count in (1, 10, 100, 300):
        (copies := folder / str(count)).mkdir()
        for number in range(count):
            day = date(2020, 1, 1) + timedelta(number)
            shutil.copy(speech, copies / f"{day}{speech.suffix}")
        follow(library := copies.with_suffix(".db"), copies)
        seconds, digest = timed(lambda: claimsift.digest(library=library, since="all"))
        print(f"{digest.transcripts} dates: {seconds:.1f} s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        match sys.argv[1:]:
            case ["grow", library, count]:
                add_checks(Path(library), int(count) - len(politifact.checks()), seed=0)
            case ["digest" | "batch" as way, library, speeches]:
                copy = Path(shutil.copy(library, Path(scratch, "library.db")))
                (digests if way == "digest" else batch)(copy, Path(speeches))
            case ["dates", speech]:
                repeated(Path(scratch), Path(speech))
            case _:
                sys.exit(__doc__)
