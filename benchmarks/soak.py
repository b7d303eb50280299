"""Whether confirmed work outlasts kills, with several programs on one library.

    python benchmarks/soak.py [--kills N] [--seed N]

A desk, `live` on a pipe and on a file, `library add`, and `library list` and `backup` in turn, all
run side by side and are started again whenever they end. The desk is sent its last live piece or
note again after each restart, as by a client that had no reply. The followed file must become one
transcript with each of its lines once. Most runs get SIGKILL at a random moment, and the others
stop in order. The seed fixes each program's choices, but not how the programs interleave.

At the end the library must be sound and hold every confirmed write exactly once. So must each
finished backup, for the writes confirmed before it began. The exit status says whether they do.
"""

import argparse
import itertools
import json
import random
import re
import shutil
import signal
import sqlite3
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from uuid import uuid4

import httpx

from claimsift.newsroom.store import DeskFile, people

CLAIMSIFT = [sys.executable, "-c", "from claimsift.cli import main; main()"]
PIPES = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
SOUND = b"RIFF\0\0\0\0WAVEfmt " + bytes(100_000)
PASSAGES_IN_A_SOURCE = 40
WORKING_SECONDS = 4
"""The longest that a desk or `live` works, once it is ready, before it is stopped."""
KILLED_WHILE_STARTING, STOPPED_IN_ORDER = 0.1, 0.2

STORED = {
    "sentence": "SELECT text FROM sentences",
    "decision": "SELECT note FROM decisions",
    "note": "SELECT text FROM notes",
    "rewording": "SELECT reworded FROM sentences WHERE reworded IS NOT NULL",
    "pin": "SELECT pin ->> 'note' FROM pins",
    "source": "SELECT text FROM passages WHERE text LIKE '% docked at pier 0.'",
}
TORN = """SELECT (SELECT count(*) FROM sources
        WHERE passages != (SELECT count(*) FROM passages WHERE source = sources.id))
    + (SELECT count(*) FROM transcripts
        WHERE sentences != (SELECT count(*) FROM sentences WHERE transcript = transcripts.id))
    + (SELECT count(*) FROM passages WHERE number NOT IN (SELECT number FROM passages_vectors))"""
FOLLOWED = """SELECT transcript, text FROM sentences JOIN live_origins USING (transcript)
    WHERE path != '-' ORDER BY transcript, position"""

Write = tuple[str, str]
"""Its kind, and a text that no other write of that kind has."""


class Soak:
    def __init__(self, folder: Path, kills: int) -> None:
        self.folder, self.library = folder, folder / "library.db"
        self.confirmed: list[Write] = []
        self.faults: list[str] = []
        self.ends: Counter[tuple[str, str]] = Counter()
        self.kills_left = kills
        self._numbers, self._lock = itertools.count(), threading.Lock()
        self._seconds: dict[str, float] = {}
        """How long each command last took to get ready, or to finish."""
        self._unanswered: tuple[Write, str, dict] | None = None
        self.captions = folder / "captions.txt"
        self.captions.touch()
        with closing(DeskFile(self.library)) as file, file.writing() as db:
            self._secret = people.add(db, "Amal")[1]

    def desk(self, chance: random.Random) -> None:
        with self._running("serve", "--port", 0, chance=chance) as (process, ready):
            found = (re.search(r"http://\S+", line) for line in process.stderr)
            if not (address := next(filter(None, found), None)):
                return
            ready()
            client = httpx.Client(base_url=f"{address[0]}/api/v1", trust_env=False, timeout=120)
            client.headers["x-api-key"] = self._secret
            with client, suppress(httpx.TransportError):
                try:
                    while True:
                        self._work_at(client)
                except httpx.HTTPStatusError as error:
                    if not re.search("shutting down|stopped before", said := error.response.text):
                        self.faults.append(f"the desk answered {said}")

    def live(self, chance: random.Random) -> None:
        with self._running("live", "--format", "jsonl", chance=chance) as (process, ready):
            if not any("Following" in line for line in process.stderr):
                return
            ready()
            with suppress(BrokenPipeError, json.JSONDecodeError):
                while True:
                    print(said := self._sentence(), file=process.stdin, flush=True)
                    while json.loads(process.stdout.readline())["text"] != said:
                        pass
                    self.confirmed.append(("sentence", said))

    def follow(self, chance: random.Random) -> None:
        following = self._running("live", self.captions, "--format", "jsonl", chance=chance)
        with following as (process, ready), self.captions.open("a") as file:
            if not any("Following" in line for line in process.stderr):
                return
            ready()
            with suppress(json.JSONDecodeError):
                while True:
                    print(said := self._sentence(), file=file, flush=True)
                    while json.loads(process.stdout.readline())["text"] != said:
                        pass
                    self.confirmed.append(("sentence", said))

    def faults_of_following(self) -> list[str]:
        """Lines that a killed run never read are read by the next, so only the last may lack."""
        with closing(sqlite3.connect(self.library)) as file:
            rows = file.execute(FOLLOWED).fetchall()
        lines = self.captions.read_text().splitlines()[: len(rows)]
        one = len({transcript for transcript, _ in rows}) <= 1
        whole = one and lines == [text for _, text in rows]
        return [] if whole else ["the followed file is not one transcript with each line once"]

    def add(self, chance: random.Random) -> None:
        first, content = self._source()
        (path := self.folder / f"{next(self._numbers)}.txt").write_text(content)
        if self._finished("library", "add", path, chance=chance, hit=0.6):
            self.confirmed.append(("source", first))

    def visit(self, chance: random.Random) -> None:
        if chance.random() < 0.5:
            self._finished("library", "list", chance=chance, hit=0.1)
            return
        copy, earlier = self.folder / "backups" / "copy.db", list(self.confirmed)
        self._finished("library", "backup", copy, chance=chance, hit=0.3)
        if copy.exists():
            self.faults += (f"a backup: {fault}" for fault in faults_of(copy, earlier))
        shutil.rmtree(copy.parent, ignore_errors=True)

    def _work_at(self, client: httpx.Client) -> None:
        def send(method: str, path: str, **more: object) -> dict:
            return client.request(method, path, **more).raise_for_status().json()

        def post_once(write: Write, path: str, request: dict) -> None:
            self._unanswered = write, path, request
            send("POST", path, **request)
            self._unanswered = None
            self.confirmed.append(write)

        if self._unanswered:
            post_once(*self._unanswered)
        said = self._sentence()
        number = send("POST", "/transcripts", params={"name": "a.txt"}, content=said)["transcript"]
        self.confirmed.append(("sentence", said))
        sound = {"params": {"name": "a.wav"}, "content": SOUND + said.encode()}
        send("PUT", f"/transcripts/{number}/recording", **sound)
        self.confirmed.append(("recording", said))
        number = send("POST", "/live")["id"]
        for index in range(5):
            said, sentence = self._sentence(), f"/transcripts/{number}/sentences/{index}"
            post_once(("sentence", said), f"/live/{number}", {"json": {"text": said, "key": said}})
            send("PATCH", f"{sentence}/decision", json={"note": said, "assigned": "Amal"})
            self.confirmed.append(("decision", said))
            note = {"json": {"text": said}, "headers": {"Idempotency-Key": uuid4().hex}}
            post_once(("note", said), f"{sentence}/notes", note)
        send("PUT", f"{sentence}/wording", json={"text": f"In Averly: {said}"})
        self.confirmed.append(("rewording", f"In Averly: {said}"))
        send(
            "PUT", f"{sentence}/pins/a", json={"link": {"url": "https://example.org"}, "note": said}
        )
        self.confirmed.append(("pin", said))
        first, content = self._source()
        send("POST", "/library", params={"name": f"{next(self._numbers)}.txt"}, content=content)
        self.confirmed.append(("source", first))

    def _sentence(self) -> str:
        return f"The council built {next(self._numbers)} homes last year."

    def _source(self) -> tuple[str, str]:
        """Its first passage, and all of it."""
        ship = next(self._numbers)
        lines = [f"Ship {ship} docked at pier {pier}." for pier in range(PASSAGES_IN_A_SOURCE)]
        return lines[0], "\n\n".join(lines)

    def _finished(self, *arguments: object, chance: random.Random, hit: float) -> bool:
        """For a command that ends by itself. About the share `hit` of kills come before that."""
        name, began = " ".join(map(str, arguments[:2])), time.monotonic()
        with self._started(name, *arguments) as process:
            try:
                process.wait(chance.uniform(0, self._seconds.get(name, 60) / hit))
                self._seconds[name] = time.monotonic() - began
            except subprocess.TimeoutExpired:
                self._kill(process)
        return process.returncode == 0

    @contextmanager
    def _running(
        self, name: str, *arguments: object, chance: random.Random
    ) -> Iterator[tuple[subprocess.Popen[str], Callable[[], None]]]:
        """For a command that runs until it is stopped, with what to call once it is ready."""
        fate, share, began = chance.random(), chance.random(), time.monotonic()
        asked = chance.choice((signal.SIGTERM, signal.SIGHUP))

        def stop() -> None:
            if fate > 1 - STOPPED_IN_ORDER:
                process.send_signal(asked)
            else:
                self._kill(process)

        def ready() -> None:
            self._seconds[name] = time.monotonic() - began
            if fate >= KILLED_WHILE_STARTING:
                threading.Timer(share * WORKING_SECONDS, stop).start()

        with self._started(name, name, *arguments) as process:
            if fate < KILLED_WHILE_STARTING:
                threading.Timer(share * self._seconds.get(name, 5), stop).start()
            yield process, ready

    @contextmanager
    def _started(self, name: str, *arguments: object) -> Iterator[subprocess.Popen[str]]:
        command = [*CLAIMSIFT, *map(str, arguments), "--library", self.library]
        with suppress(BrokenPipeError), subprocess.Popen(command, text=True, **PIPES) as process:
            try:
                yield process
            except BaseException:
                process.kill()
                raise
            said, code = process.stderr.read(), process.wait()
            with self._lock:
                self.ends[name, "killed" if code == -signal.SIGKILL else "ended in order"] += 1
            if code > 0 or "Traceback" in said:
                self.faults.append(f"{name} failed: {said.strip()[-300:]}")

    def _kill(self, process: subprocess.Popen[str]) -> None:
        with self._lock:
            if process.poll() is None and self.kills_left > 0:
                process.kill()
                self.kills_left -= process.wait() == -signal.SIGKILL
            else:
                process.terminate()


def faults_of(library: Path, confirmed: list[Write]) -> list[str]:
    try:
        with closing(sqlite3.connect(library)) as file:
            faults = [v for (v,) in file.execute("PRAGMA integrity_check(3)") if v != "ok"]
            stored = Counter(
                (k, text) for k, ask in STORED.items() for (text,) in file.execute(ask)
            )
            recorded = file.execute("SELECT id FROM transcripts WHERE recording IS NOT NULL")
            for (number,) in recorded.fetchall():
                content = Path(f"{library}-recordings", str(number)).read_bytes()
                stored["recording", content.removeprefix(SOUND).decode()] += 1
            torn = file.execute(TORN).fetchone()[0]
    except (sqlite3.DatabaseError, OSError) as error:
        return [str(error)]
    counts = {
        "confirmed writes are missing": sum(write not in stored for write in confirmed),
        "writes are there twice": sum(count > 1 for count in stored.values()),
        "sources or transcripts are there in part": torn,
    }
    return faults + [f"{count:,} {what}" for what, count in counts.items() if count]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    options, began = parser.parse_args(), time.monotonic()
    with tempfile.TemporaryDirectory() as folder:
        soak = Soak(Path(folder), options.kills)

        def repeat(run: Callable[[random.Random], None]) -> None:
            chance = random.Random(f"{options.seed} {run.__name__}")
            while soak.kills_left > 0:
                run(chance)

        with ThreadPoolExecutor(5) as pool:
            list(pool.map(repeat, (soak.desk, soak.live, soak.follow, soak.add, soak.visit)))
        faults = soak.faults + soak.faults_of_following() + faults_of(soak.library, soak.confirmed)
    print(f"{options.kills} kills in {(time.monotonic() - began) / 60:.0f} minutes")
    for (name, end), count in sorted(soak.ends.items()):
        print(f"  {name}, {end}: {count}")
    kinds = Counter(kind for kind, _ in soak.confirmed)
    print(f"{len(soak.confirmed):,} confirmed writes: {dict(kinds)}")
    for fault, count in Counter(faults).items():
        print(f"FAULT ({count} times): {fault}")
    if faults:
        sys.exit(1)
    print("The library and every backup are sound, and hold each of them exactly once.")


if __name__ == "__main__":
    main()
