"""A site on loopback that tests fill, and that stands in for every service."""

import hashlib
import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

import pytest

import claimsift
from claimsift.fetching import limits


class Request(NamedTuple):
    path: str
    headers: dict
    status: int | None


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_GET(self):
        site = self.server.site
        page = site.pages.get(self.path) or site.pages.get(self.path.partition("?")[0])
        self.request_number = len(site.requests)
        site.requests.append(Request(self.path, dict(self.headers), None))
        self.close_connection = True
        with suppress(OSError):  # The client gives up in some tests.
            page(self) if page else self.answer("Not here", status=404)

    def answer(self, body=b"", kind="text/plain", status=200, **headers):
        body = body.encode() if isinstance(body, str) else body
        requests = self.server.site.requests
        requests[self.request_number] = requests[self.request_number]._replace(status=status)
        self.send_response(status)
        for name, value in ({"Content_Type": kind, "Content_Length": len(body)} | headers).items():
            if value is not None:
                self.send_header(name.replace("_", "-"), str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


class Site:
    def __init__(self):
        self.pages, self.requests = {}, []
        self.server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.server.site, self.port = self, self.server.server_port
        self.url = f"http://127.0.0.1:{self.port}"
        threading.Thread(target=self.server.serve_forever, args=(0.01,), daemon=True).start()

    def put(self, path, body, kind="text/plain", status=200, **headers):
        """`body` may be a function of the handler. Any other is served with an ETag."""

        def static(handler):
            tag = f'"{hashlib.sha256(repr(body).encode()).hexdigest()[:12]}"'
            if status == 200 and handler.headers["If-None-Match"] == tag:
                handler.answer(status=304)
            else:
                handler.answer(body, kind, status, ETag=tag, **headers)

        self.pages[path] = body if callable(body) else static
        return self.url + path

    def asked(self):
        """The paths and statuses since the last call, without robots.txt."""
        requests, self.requests = self.requests, []
        return [(each.path, each.status) for each in requests if each.path != "/robots.txt"]

    def article(self, path, text):
        return self.put(path, f"<html><body><article><p>{text}</p></article></body></html>", HTML)

    def fact_check(self, path, claim, rating):
        markup = json.dumps(Publishing.review(claim, rating, url=self.url + path))
        return self.put(
            path,
            f'<html><head><script type="application/ld+json">{markup}</script></head>'
            f"<body><article><p>We found it {rating}.</p></article></body></html>",
            HTML,
        )

    def close(self):
        self.server.shutdown()
        self.server.server_close()


HTML = "text/html; charset=utf-8"


class Publishing:
    """Feeds and sitemaps in the shapes that their specifications give."""

    ERROR_PAGE = (
        "<!doctype html><html><body><p>We are back soon. Please try again.</p></body></html>"
    )

    @staticmethod
    def review(claim, rating, publisher="Averly Facts", url="https://facts.example/1"):
        return {
            "@context": "http://schema.org",
            "@type": "ClaimReview",
            "author": {"@type": "Organization", "name": publisher},
            "claimReviewed": claim,
            "datePublished": "2025-03-01",
            "reviewRating": {"@type": "Rating", "alternateName": rating},
            "url": url,
        }

    @classmethod
    def data_feed(cls, *checks):
        items = [{"@type": "DataFeedItem", "item": [cls.review(*check)]} for check in checks]
        feed = {"@context": "http://schema.org", "@type": "DataFeed", "dataFeedElement": items}
        return json.dumps(feed, indent=1)

    @staticmethod
    def rss(*items):
        """Each is a link, a day of March 2025 and any more XML."""
        entries = "".join(
            f"<item><title>Item of {day} March</title><link>{link}</link>"
            f"<pubDate>{day:02} Mar 2025 22:00:00 -0500</pubDate>{''.join(more)}</item>"
            for link, day, *more in items
        )
        return f'<rss version="2.0"><channel><title>Town hall</title>{entries}</channel></rss>'

    @staticmethod
    def sitemap(*entries, index=False):
        root, tag = ("sitemapindex", "sitemap") if index else ("urlset", "url")
        listed = "".join(
            f"<{tag}><loc>{link}</loc>{f'<lastmod>{day}</lastmod>' if day else ''}</{tag}>"
            for link, day in entries
        )
        namespace = "http://www.sitemaps.org/schemas/sitemap/0.9"
        return f'<?xml version="1.0"?>\n<{root} xmlns="{namespace}">{listed}</{root}>'


@pytest.fixture
def make():
    return Publishing


@pytest.fixture
def other_site():
    site = Site()
    yield site
    site.close()


@pytest.fixture(autouse=True)
def site(monkeypatch):
    site = Site()
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.setenv("CLAIMSIFT_FACT_CHECKS_URL", f"{site.url}/claimreview/latest/data.json")
    monkeypatch.setenv("CLAIMSIFT_WORLD_BANK_URL", f"{site.url}/v2")
    monkeypatch.setenv("CLAIMSIFT_GOOGLE_URL", f"{site.url}/v1alpha1")
    monkeypatch.delenv("CLAIMSIFT_GOOGLE_KEY", raising=False)
    monkeypatch.setattr(limits, "BACK_OFF_SECONDS", (0, 0, 0))
    yield site
    site.close()


@pytest.fixture
def library(tmp_path):
    with claimsift.Library(tmp_path / "library.db") as library:
        yield library


@pytest.fixture
def ratings(library):
    def ratings():
        with library._collection.storage.reading() as connection:
            return dict(map(tuple, connection.execute("SELECT claim, rating FROM fact_checks")))

    return ratings
