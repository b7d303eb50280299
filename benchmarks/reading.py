"""Show that reading is linear: time and memory for a text, and for ten times as much.

python benchmarks/reading.py [--megabytes 5] [LAYOUT ...]
"""

import argparse
import gc
import json
import random
import textwrap
import time
import tracemalloc
from collections.abc import Callable, Iterator
from itertools import count

from claimsift.reading import read_bytes

NAMES = ["Ana Ruiz", "Ben Cole", "Ida Moss"]
ENGLISH = "we cut taxes by 3.5 percent and Mr. Lee said the budget for schools rose again in 2031"
ARABIC = "خفضنا الضرائب بنسبة 3.5 بالمئة، وقال الوزير إن ميزانية المدارس ارتفعت عام 2031"
THREE_HOURS = 160_000
"""Bytes: 150 words a minute."""


def clock(second: int) -> str:
    return f"{second // 3600:02}:{second // 60 % 60:02}:{second % 60:02}"


def cue(at: int, text: str) -> str:
    return f"{clock(at)}.000 --> {clock(at + 1)}.000\n{text}\n\n"


LAYOUTS: dict[str, tuple[str, Callable[[int, str, str], str]]] = {
    "labels": ("a.txt", lambda at, name, text: f"{name.upper()}: {text}\n"),
    "arabic": ("a.txt", lambda at, name, text: f"{['سلمى', 'حسن'][at % 2]}: {text}\n"),
    "timed": ("a.txt", lambda at, name, text: f"{name}: ({clock(at)})\n{text}\n\n"),
    "wrapped": ("a.md", lambda at, name, text: textwrap.fill(f"**{name}:** {text}") + "\n\n"),
    "one-line": ("a.txt", lambda at, name, text: f"{text} "),
    "one-line-labels": ("a.txt", lambda at, name, text: f"{name.upper()}: {text} "),
    "one-line-unpunctuated": ("a.txt", lambda at, name, text: text.replace(".", "") + " "),
    "captions": ("a.vtt", lambda at, name, text: cue(at, f"<v {name}>{text}</v>")),
    "html": ("a.html", lambda at, name, text: f"<p>{name}: {text}</p>\n"),
    "jsonl": ("a.jsonl", lambda at, name, text: json.dumps({"name": name, "text": text}) + "\n"),
}


def turns(layout: str) -> Iterator[bytes]:
    chance = random.Random(0)
    words = (ARABIC if layout == "arabic" else ENGLISH).split()
    for at in count():
        sentences = (chance.choices(words, k=chance.randint(5, 25)) for _ in range(3))
        text = " ".join(" ".join(sentence).capitalize() + "." for sentence in sentences)
        yield LAYOUTS[layout][1](at, NAMES[at % 3], text).encode()


def content_of(layout: str, size: int) -> bytes:
    content = bytearray()
    source = turns(layout)
    while len(content) < size:
        content += next(source)
    return bytes(content)


def seconds(content: bytes, name: str, runs: int) -> float:
    """The least processor time of several runs."""
    times = []
    for _ in range(runs):
        gc.collect()
        start = time.process_time()
        read_bytes(content, name)
        times.append(time.process_time() - start)
    return min(times)


def peak_megabytes(content: bytes, name: str) -> float:
    """What Python allocates. The tree that lxml builds for HTML is not seen."""
    tracemalloc.start()
    read_bytes(content, name)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("layouts", nargs="*", metavar="LAYOUT", help=", ".join(LAYOUTS))
    parser.add_argument("--megabytes", type=float, default=5)
    parser.add_argument("--runs", type=int, default=3)
    arguments = parser.parse_args()
    size = int(arguments.megabytes * 1e6)

    print(f"| Layout | {size / 1e6:g} MB, s | against a tenth | peak MB | against a tenth |")
    print("|---|---|---|---|---|")
    for layout in arguments.layouts or LAYOUTS:
        name = LAYOUTS[layout][0]
        small, large = content_of(layout, size // 10), content_of(layout, size)
        read_bytes(small, name)  # Imports are not what is measured.
        quick, slow = (seconds(content, name, arguments.runs) for content in (small, large))
        little, much = (peak_megabytes(content, name) for content in (small, large))
        print(
            f"| {layout} | {slow:.2f} | {slow / quick:.1f}× | {much:.0f} | {much / little:.1f}× |"
        )
    three_hours = seconds(content_of("timed", THREE_HOURS), "a.txt", arguments.runs)
    print(f"\nA three-hour transcript: {three_hours:.2f} s")


if __name__ == "__main__":
    main()
