"""How the time of `check --top 200` grows with the length of the document.

    python benchmarks/growth.py

Needs the public data. The sentences are those of the CLEF-2019 training debates, and there are no
sources, so this is ranking and the search for repeats. Run it on an idle machine.
"""

import time

import claimsift
from claimsift.lab.datasets.worthiness import events

if __name__ == "__main__":
    texts = [sentence.text for event in events("clef2019-train") for sentence in event.sentences]
    with claimsift.Library() as empty:
        claimsift.check(texts[-50:], library=empty)
        for count in (1_500, 15_000):
            started = time.perf_counter()
            claimsift.rank(texts[:count])
            ranked = time.perf_counter()
            claimsift.check(texts[:count], library=empty, top=200)
            rank, check = ranked - started, time.perf_counter() - ranked
            print(f"{count:,} sentences: rank {rank:.1f} s, check {check:.1f} s")
