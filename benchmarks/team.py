"""Signed-in people who send a desk what its page sends, for benchmarks/desk.py."""

import json
import random
import threading
import time
from collections import Counter, defaultdict
from contextlib import closing, suppress
from pathlib import Path
from uuid import uuid4

import httpx
import numpy as np

from claimsift.newsroom.store import DeskFile, people

NAMES = [f"Person {number}" for number in range(20)]


def add_people(library: Path) -> list[str]:
    """Gives their secrets."""
    with closing(DeskFile(library)) as file, file.writing() as db:
        return [people.add(db, name)[1] for name in NAMES]


class Tally:
    def __init__(self) -> None:
        self.statuses: dict[str, list[int | str]] = defaultdict(list)
        self.seconds: dict[str, list[float]] = defaultdict(list)

    def report(self) -> None:
        """A 409 is a change refused because a colleague's came first."""
        every = Counter(status for some in self.statuses.values() for status in some)
        print(f"{len(NAMES)} people, {every.total():,} requests, statuses: {dict(every)}")
        for name, taken in sorted(self.seconds.items()):
            median, high = np.percentile(taken, (50, 95))
            print(f"  {name:<12}{len(taken):>6} requests, median {median:.2f} s, 95% {high:.2f} s")


class Person:
    """With a cookie and an event stream of their own, from which they know the sentences."""

    def __init__(self, address: str, secret: str, tally: Tally) -> None:
        unlimited = httpx.Limits(max_connections=None)
        self.client = httpx.Client(base_url=address, timeout=600, limits=unlimited, trust_env=False)
        self.client.post("/session", json={"token": secret}).raise_for_status()
        self.arrivals: dict[str, dict[int, tuple[float, dict]]] = defaultdict(dict)
        """When each sentence's first event of each kind came."""
        self.sentences: dict[tuple[int, int], dict] = {}
        self._tally, self._window, self._listening = tally, uuid4().hex, threading.Event()
        self.stream = threading.Thread(target=self._listen, daemon=True)
        self.stream.start()
        self._listening.wait()

    def ask(self, name: str, method: str, path: str, **more: object) -> dict | None:
        began, answer = time.monotonic(), None
        try:
            version = "v2" if name == "ClaimBuster" else "v1"
            headers = {} if method == "GET" else {"Idempotency-Key": uuid4().hex}
            answer = self.client.request(method, f"/api/{version}{path}", headers=headers, **more)
            status = answer.status_code
        except httpx.TransportError as error:
            status = type(error).__name__
        self._tally.seconds[name].append(time.monotonic() - began)
        self._tally.statuses[name].append(status)
        return answer.json() if answer and answer.is_success else None

    def open_transcript(self, transcript: int) -> None:
        whole = self.ask("transcript", "GET", f"/transcripts/{transcript}")
        self.sentences |= {(transcript, s["index"]): s for s in whole["sentences"]} if whole else {}

    def open_claim(self, claim: dict) -> None:
        place = {name: claim[name] for name in ("transcript", "index")}
        self.ask("presence", "PUT", "/presence", json={"window": self._window, **place})
        self._about(claim, "evidence", "GET", "evidence")
        self.ask("log", "GET", "/log", params=place)

    def decide(self, claim: dict, chance: random.Random) -> None:
        field, values = chance.choice([("status", ["check", "done"]), ("assigned", NAMES)])
        seen = {field: (claim["decision"] or {}).get(field), "text": claim["text"]}
        change = {field: chance.choice(values), "seen": seen}
        self._about(claim, "decision", "PATCH", "decision", json=change)

    def write_note(self, claim: dict, text: str) -> None:
        self._about(claim, "note", "POST", "notes", json={"text": text})

    def look_at_board(self, words: str) -> None:
        self.ask("board", "GET", "/board")
        self.ask("all said", "GET", "/said", params={"text": words})

    def _about(self, claim: dict, name: str, method: str, part: str, **more: object) -> None:
        path = f"/transcripts/{claim['transcript']}/sentences/{claim['index']}/{part}"
        self.ask(name, method, path, params={"sentence": claim["id"]}, **more)

    def _listen(self) -> None:
        with suppress(httpx.TransportError), self.client.stream("GET", "/api/v1/events") as stream:
            for line in stream.iter_lines():
                field, _, value = line.partition(": ")
                if field == "event":
                    kind = value
                    self._listening.set()
                elif field == "data" and kind in ("sentence", "evidence", "decision"):
                    sentence = json.loads(value)
                    self.sentences[sentence["transcript"], sentence["index"]] = sentence
                    self.arrivals[kind].setdefault(sentence["index"], (time.monotonic(), sentence))
