"""What following a long ClaimReview feed costs: by words, in full, and in a later update.

    python benchmarks/feed.py 95000    # needs the public data

Run it on an idle machine. The feed is served on loopback. Its items have the shape and the size of
those of Data Commons, and their claims are PolitiFact's, each made different by a number.
"""

import json
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from itertools import cycle
from pathlib import Path

from library import peak_megabytes

from claimsift import Library
from claimsift.lab.datasets import politifact

APPEARANCES, RE_RATED = 14, 100


def item(number: int, check: politifact.Check, rating: str) -> object:
    url = f"https://facts.example/checks/{number}"
    seen = [f"https://posts.example/{number}/{place:040}" for place in range(APPEARANCES)]
    review = {
        "@context": "http://schema.org",
        "@type": "ClaimReview",
        "author": {"@type": "Organization", "name": "Facts"},
        "claimReviewed": f"{check.claim} ({number})",
        "datePublished": check.stated.isoformat(),
        "itemReviewed": {
            "@type": "Claim",
            "author": {"@type": "Person", "name": check.speaker},
            "appearance": [{"@type": "CreativeWork", "url": each} for each in seen],
        },
        "reviewRating": {"@type": "Rating", "alternateName": rating},
        "url": url,
    }
    return {"@type": "DataFeedItem", "item": [review], "url": url}


def write_feed(path: Path, count: int, re_rated: int = 0) -> None:
    with path.open("w") as file:
        file.write('{"@context": "http://schema.org", "@type": "DataFeed", "dataFeedElement": [')
        for number, check in zip(range(count), cycle(politifact.checks())):
            rating = "Corrected" if number < re_rated else check.rating
            file.write("," * bool(number) + json.dumps(item(number, check, rating)))
        file.write("]}")


def timed(name: str, work: Callable[[], object]) -> None:
    started = time.perf_counter()
    work()
    print(f"{name}: {time.perf_counter() - started:.1f} s, {peak_megabytes():.0f} MB at the peak")


def main(folder: Path, count: int) -> None:
    write_feed(feed := folder / "data.json", count)
    print(f"{count:,} items, {feed.stat().st_size / 1e6:.0f} MB")
    handler = partial(SimpleHTTPRequestHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}/{feed.name}"
        with Library(folder / "library.db") as library:
            timed("by words", lambda: library.follow(address, words_only=True))
            assert library.without_vectors() == count
            timed("the vectors", library.reindex)
            timed("an update, nothing changed", library.update)
            write_feed(feed, count, RE_RATED)
            timed(f"an update, {RE_RATED} re-rated", library.update)
        server.shutdown()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch), int(sys.argv[1]))
