"""How fast live mode keeps up with a debate, and how the desk bears 20 signed-in people.

    python benchmarks/desk.py live DEBATE LIBRARY [--minutes N] [--through file]
    python benchmarks/desk.py load DEBATE LIBRARY [--minutes N]

Run it on an idle machine. Both start a real server on a copy of LIBRARY. `live` needs a DEBATE
with times; it is sent at ten times its speed in caption-sized pieces that ignore sentence ends, and
delays run from when a sentence's last piece was due until the event reaches a client. Meanwhile
each person opens a recent claim every 15 seconds or so and acts on it. In `load` nobody pauses.
"""

import argparse
import random
import re
import sqlite3
import subprocess
import sys
import tempfile
import threading
import time
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from itertools import accumulate, groupby
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

import httpx
import numpy as np
import psutil
from team import Person, Tally, add_people

import claimsift

SPEED, WORDS_IN_A_PIECE, WORDS_A_SECOND = 10, 7, 2.7
SECONDS_FOR_A_CLAIM, LATEST_CLAIMS = 15, 5
BURST = 150


class Piece(NamedTuple):
    text: str
    speaker: str | None
    start: float
    end: float


@contextmanager
def command(*arguments: object, ready: str) -> Iterator[tuple[subprocess.Popen[str], str]]:
    program = [sys.executable, "-c", "from claimsift.cli import main; main()"]
    pipes = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    with subprocess.Popen([*program, *map(str, arguments)], **pipes, text=True) as process:
        try:
            for line in process.stderr:
                if found := re.search(ready, line):
                    break
                print(line, end="", file=sys.stderr)
            else:
                sys.exit(f"claimsift {arguments[0]} did not start.")
            threading.Thread(target=sys.stderr.writelines, args=[process.stderr]).start()
            yield process, found[0]
        finally:
            process.terminate()


def pieces_of(debate: Path) -> list[Piece]:
    """A turn's words are spread evenly up to the next turn's time."""
    turns = groupby(claimsift.read(debate).sentences, lambda s: (s.speaker, s.start, s.end))
    pieces, clock = [], 0.0
    for (speaker, start, end), sentences in turns:
        words = " ".join(sentence.text for sentence in sentences).split()
        timed = start is not None and end is not None and end > start
        pace = (end - start) / len(words) if timed else 1 / WORDS_A_SECOND
        for at in range(0, len(words), WORDS_IN_A_PIECE):
            part = words[at : at + WORDS_IN_A_PIECE]
            pieces.append(Piece(" ".join(part), speaker, clock, clock := clock + pace * len(part)))
    return pieces


def letters(text: str) -> int:
    return sum(map(str.isalnum, text))


def follow_along(person: Person, transcript: int, seed: int, over: threading.Event) -> None:
    """Opens one of the latest claims now and then, and mostly does something about it."""
    chance = random.Random(seed)
    person.open_transcript(transcript)
    while not over.wait(chance.uniform(0, 2 * SECONDS_FOR_A_CLAIM)):
        claims = [s for s in list(person.sentences.values()) if s["score"] >= 0.5]
        if not claims:
            continue
        person.open_claim(claim := chance.choice(claims[-LATEST_CLAIMS:]))
        if (action := chance.random()) < 0.5:
            person.decide(claim, chance)
        elif action < 0.8:
            person.write_note(claim, "Asked the press office for the source.")
        else:
            person.look_at_board(max(claim["text"].split(), key=len))


@contextmanager
def through_route(client: httpx.Client, _: Path) -> Iterator[Callable[[Piece], object]]:
    path = f"/api/v1/live/{client.post('/api/v1/live').json()['id']}"
    yield lambda piece: client.post(path, json=piece._asdict()).raise_for_status()
    client.post(f"{path}/end").raise_for_status()


@contextmanager
def through_file(_: httpx.Client, library: Path) -> Iterator[Callable[[Piece], object]]:
    def stamp(seconds: float) -> str:
        return f"{seconds // 3600:02.0f}:{seconds // 60 % 60:02.0f}:{seconds % 60:06.3f}"

    def cue(piece: Piece) -> str:
        return f"{stamp(piece.start)} --> {stamp(piece.end)}\n<v {piece.speaker}>{piece.text}\n"

    path = library.with_name("captions.vtt")
    with path.open("w", encoding="utf-8") as file:
        print("WEBVTT\n", file=file, flush=True)
        with command("live", path, "--library", library, ready="Following"):
            yield lambda piece: print(cue(piece), file=file, flush=True)
            time.sleep(10)


def live(team: list[Person], library: Path, tally: Tally, options: argparse.Namespace) -> None:
    pieces = [p for p in pieces_of(options.debate) if p.end <= 60 * (options.minutes or np.inf)]
    while not pieces[-1].text.endswith((".", "?", "!", "؟")):
        pieces.pop()
    client, arrivals, over = team[0].client, team[0].arrivals, threading.Event()
    way = through_file if options.through == "file" else through_route
    with ThreadPoolExecutor(len(team)) as pool, ExitStack() as going, way(client, library) as send:
        going.callback(over.set)
        while not any(t["live"] for t in client.get("/api/v1/transcripts").json()["transcripts"]):
            time.sleep(0.1)
        newest = client.get("/api/v1/transcripts").json()["transcripts"][0]["id"]
        working = [pool.submit(follow_along, p, newest, n, over) for n, p in enumerate(team)]
        began = time.monotonic()
        for piece in pieces:
            time.sleep(max(0, began + piece.end / SPEED - time.monotonic()))
            send(piece)
    for each in working:
        each.result()
    time.sleep(10)

    heard = [arrivals["sentence"][index] for index in range(len(arrivals["sentence"]))]
    sent = list(accumulate(letters(piece.text) for piece in pieces))
    ends = list(accumulate(letters(sentence["text"]) for _, sentence in heard))
    if ends[-1] != sent[-1]:
        sys.exit(f"{sent[-1]:,} letters were sent and {ends[-1]:,} came back, so times are unsure.")
    due = [began + pieces[bisect_left(sent, end)].end / SPEED for end in ends]
    claims = [sentence["index"] for _, sentence in heard if sentence["score"] >= 0.5]
    matches = [arrivals["evidence"].get(index, (np.inf, None)) for index in claims]
    found = sum(
        bool(claim and claim["found"] and claim["found"]["fact_checks"]) for _, claim in matches
    )
    print(f"{pieces[-1].end / 60:.0f} minutes at {SPEED} times their speed, through the", end=" ")
    print(f"{options.through}: {len(heard):,} sentences, {len(claims)} claims, {found} matched")
    report("scored", np.array([at for at, _ in heard]) - due, 1)
    report("claims matched", np.array([at for at, _ in matches]) - np.take(due, claims), 5)
    tally.report()


def report(what: str, delays: np.ndarray, goal: float) -> None:
    median, high, longest = np.percentile(delays, (50, 95, 100), method="higher")
    print(
        f"{what} within {goal} s: {np.mean(delays <= goal):.1%} "
        f"(median {median:.2f} s, 95th percentile {high:.2f} s, longest {longest:.2f} s)"
    )


def load(
    team: list[Person], server: psutil.Process, tally: Tally, options: argparse.Namespace
) -> None:
    texts = [s.text for s in claimsift.read(options.debate).sentences if len(s.text) > 40]
    upload = {"params": {"name": options.debate.name}, "content": options.debate.read_bytes()}
    stored = team[0].client.post("/api/v1/transcripts", **upload).json()["transcript"]
    growing = f"/live/{team[0].client.post('/api/v1/live').json()['id']}"
    deadline = time.monotonic() + 60 * (options.minutes or 5)

    def any_request(person: Person, chance: random.Random) -> None:
        some = chance.sample(texts, 10)
        claim = person.sentences[stored, chance.randrange(len(texts))]
        pair = {"claim": some[0], "perspectives": some[1:3]}
        piece = {"text": some[0], "key": str(chance.random())}
        chance.choice([
            lambda: person.ask("rank", "POST", "/rank", json={"sentences": some}),
            lambda: person.ask("stance", "POST", "/stance", json=pair),
            lambda: person.ask("check", "POST", "/check", json={"sentences": some, "top": 2}),
            lambda: person.ask("search", "GET", "/library/search", params={"text": some[0]}),
            lambda: person.ask("ClaimBuster", "GET", f"/score/text/{quote(some[0], safe='')}"),
            lambda: person.ask("live piece", "POST", growing, json=piece),
            lambda: person.open_transcript(stored),
            lambda: person.open_claim(claim),
            lambda: person.decide(claim, chance),
            lambda: person.write_note(claim, some[0]),
            lambda: person.look_at_board(max(some[0].split(), key=len)),
        ])()  # fmt: skip

    def keep_asking(seed: int) -> None:
        """Person 0 uploads the whole debate again and again, so a long job is always running."""
        person, chance = team[seed], random.Random(seed)
        person.open_transcript(stored)
        while time.monotonic() < deadline:
            if seed:
                any_request(person, chance)
            else:
                person.ask("upload", "POST", "/transcripts", **upload)

    with ThreadPoolExecutor(BURST) as pool:
        clients, memory = [pool.submit(keep_asking, seed) for seed in range(len(team))], []
        interval = (deadline - time.monotonic()) / 10
        for _ in range(10):
            time.sleep(interval)
            memory.append(f"{server.memory_info().rss / 1e6:,.0f}")
        for each in clients:
            each.result()
        tally.report()
        print(f"server memory in MB, every {interval:.0f} s: {' '.join(memory)}")
        heavy = {"claim": texts[0], "perspectives": texts[1:9]}
        list(pool.map(lambda _: team[0].ask("burst", "POST", "/stance", json=heavy), range(BURST)))
        print(
            f"{BURST} stance requests at once, statuses: {dict(Counter(tally.statuses['burst']))}"
        )
        print(f"server memory in MB afterwards: {server.memory_info().rss / 1e6:,.0f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("mode", choices=("live", "load"))
    parser.add_argument("debate", type=Path)
    parser.add_argument("library", type=Path)
    parser.add_argument("--minutes", type=float, help="of the debate (all), or of load (5)")
    parser.add_argument("--through", choices=("route", "file"), default="route")
    options = parser.parse_args()
    with ExitStack() as opened:
        library = Path(opened.enter_context(tempfile.TemporaryDirectory()), "library.db")
        original = sqlite3.connect(f"{options.library.resolve().as_uri()}?mode=ro", uri=True)
        with closing(original), closing(sqlite3.connect(library)) as copy:
            original.backup(copy)
        secrets, tally = add_people(library), Tally()
        serving = command("serve", "--port", 0, "--library", library, ready=r"http://\S+")
        server, address = opened.enter_context(serving)
        team = [Person(address, secret, tally) for secret in secrets]
        if options.mode == "live":
            live(team, library, tally, options)
        else:
            load(team, psutil.Process(server.pid), tally, options)
        print(f"event streams still open: {sum(person.stream.is_alive() for person in team)}")


if __name__ == "__main__":
    main()
