"""A press office on loopback, and a library that has followed it."""

import json
import os
import shutil
import threading
import time
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from xml.sax.saxutils import escape

import pytest

from claimsift import Library

HOMES = "The city built 4,000 affordable homes in the last four years."
CRIME = "Violent crime in Port Averly has tripled since 2021."
SITTINGS = {
    "monday": (
        "Mon, 06 Oct 2025 10:00:00 GMT",
        f"HALLORAN: Good morning to all. {HOMES} Unemployment has fallen to 5 percent.\n\n"
        f"OKONDE: {CRIME} The harbour tram carries 30,000 passengers every day.\n\n"
        f"HALLORAN: Thank you for that. {HOMES}\n",
    ),
    "tuesday": (
        "Tue, 07 Oct 2025 10:00:00 GMT",
        "BRANDT: The city has built 4,000 affordable homes in the last four years. "
        "Unemployment has risen to 5 percent.\n\n"
        "OKONDE: The city built 400 affordable homes in the last four years. "
        "Violent crime in Port Averly has doubled since 2021.\n\n"
        "BRANDT: The harbour tram carries 30,000 passengers every day. That is all.\n",
    ),
}


class Site:
    """Serves a folder, and keeps the paths that were asked for."""

    def __init__(self, folder):
        self.folder, self.asked, self._items = folder, [], {}
        site = self

        class Handler(SimpleHTTPRequestHandler):
            def log_request(self, *_):
                site.asked.append(self.path)

            def log_error(self, *_):
                pass

        self.server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder))
        self.address = f"http://127.0.0.1:{self.server.server_port}"
        self.feed = f"{self.address}/feed.xml"

    def publish(self, name, date, text):
        (self.folder / f"{name}.txt").write_text(text, "utf-8")
        self._items[name] = (
            f"<item><title>{escape(name.title())}</title><link>{self.address}/{name}.txt</link>"
            f"<pubDate>{date}</pubDate></item>"
        )
        items, feed = "".join(self._items.values()), self.folder / "feed.xml"
        feed.write_text(
            f'<rss version="2.0"><channel><title>Council</title>{items}</channel></rss>'
        )
        # Last-Modified counts whole seconds.
        os.utime(feed, (time.time() + len(self._items),) * 2)


@contextmanager
def site_in(folder):
    site = Site(folder)
    for name, (date, text) in SITTINGS.items():
        site.publish(name, date, text)
    threading.Thread(target=site.server.serve_forever, args=(0.02,), daemon=True).start()
    with site.server:
        yield site
        site.server.shutdown()


@pytest.fixture
def site(tmp_path_factory):
    with site_in(tmp_path_factory.mktemp("site")) as site:
        yield site


@pytest.fixture(scope="session")
def monitored(stocked, tmp_path_factory):
    """With both sittings as transcripts. Work on a copy."""
    path = shutil.copy(stocked, tmp_path_factory.mktemp("monitored") / "library.db")
    with site_in(tmp_path_factory.mktemp("site")) as site, Library(path) as library:
        library.follow(site.feed, speech=True)
        library.unfollow(site.feed)
    return path


@pytest.fixture
def sittings(monitored, tmp_path):
    return shutil.copy(monitored, tmp_path / "sittings.db")


def eventually(ask, seconds=240):
    deadline = time.monotonic() + seconds
    while not (answer := ask()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.1)
    return answer


def claim_reviews(*claims):
    reviews = [
        {
            "@type": "ClaimReview",
            "claimReviewed": claim,
            "url": f"https://example.org/checks/{number}",
            "author": {"@type": "Organization", "name": "Averly Courier"},
            "reviewRating": {"@type": "Rating", "alternateName": "Mostly false"},
        }
        for number, claim in enumerate(claims)
    ]
    items = [{"@type": "DataFeedItem", "item": [review]} for review in reviews]
    return json.dumps({"@type": "DataFeed", "dataFeedElement": items})
