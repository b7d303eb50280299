"""A running desk and what it follows. Every address is that of a server of the test's own."""

import socket
import sqlite3
from contextlib import closing

import pytest

from claimsift.checking.models import Models
from claimsift.desk.desk import Desk
from claimsift.fetching import guard, limits
from claimsift.following import Follower
from claimsift.library.collection import Collection
from tests.desk.monitoring.conftest import HOMES, claim_reviews, eventually

WEDNESDAY = "wednesday", "Wed, 08 Oct 2025 10:00:00 GMT", "The ferry carried 2 million people."


def followed(client):
    """Once no update is waiting or running."""

    def idle():
        listed = client.get("/api/v1/following").json()["followed"]
        return all(each["state"] not in ("waiting", "updating") for each in listed) and [listed]

    return eventually(idle)[0]


def titles(client):
    return {each["title"] for each in client.get("/api/v1/transcripts").json()["transcripts"]}


@pytest.fixture
def public(site, monkeypatch):
    """The site, as though it were on the internet."""
    monkeypatch.setattr(guard, "resolve", lambda host, port: ["127.0.0.1"])
    monkeypatch.setattr(guard, "is_public", lambda number: True)
    return site


def test_the_schedule_takes_new_items_and_one_failure_stops_no_other(site, library):
    with Collection(library) as kept:
        Follower(kept).follow(f"{site.address}/gone.xml")
        Follower(kept).follow(site.feed, speech=True)
    with Desk(library, Models(), update_minutes=0.01) as desk:

        def by_name():
            return {each.name: each for each in desk.watch.updater.all()}

        eventually(lambda: by_name()[site.feed].items == 2)
        site.publish(*WEDNESDAY)
        eventually(lambda: by_name()[site.feed].items == 3)
        gone, feed = by_name()[f"{site.address}/gone.xml"], by_name()[site.feed]
    assert "404" in gone.error and gone.succeeded is None
    assert feed.error is None and feed.succeeded


def test_a_server_that_says_nothing_does_not_keep_the_desk_from_stopping(library, monkeypatch):
    monkeypatch.setattr(limits, "SILENT_SECONDS", 600)
    with socket.create_server(("127.0.0.1", 0)) as silent, Collection(library) as kept:
        Follower(kept).follow(f"http://127.0.0.1:{silent.getsockname()[1]}/feed.xml")
        silent.settimeout(240)
        with Desk(library, Models()):
            connection, _ = silent.accept()
        with connection, closing(sqlite3.connect(library)) as db:
            assert db.execute("SELECT error FROM followed").fetchall() == [(None,)]


def test_without_the_flag_only_the_starters_are_fetched(own_client, site, monkeypatch):
    for route, more in (("following", {}), ("fetches", {"kind": "library"})):
        refused = own_client.post(f"/api/v1/{route}", json={"address": site.feed, **more})
        assert refused.status_code == 403 and "--allow-fetch" in refused.json()["detail"]
    assert site.asked == []

    (site.folder / "data.json").write_text(claim_reviews(HOMES))
    monkeypatch.setenv("CLAIMSIFT_FACT_CHECKS_URL", f"{site.address}/data.json")
    own_client.post("/api/v1/following/starters/fact-checks", json={"languages": ["en"]})
    (starter,) = followed(own_client)
    assert (starter["error"], starter["fact_checks"]) == (None, 1)

    (site.folder / "data.json").unlink()
    own_client.post("/api/v1/following/update")
    (failed,) = followed(own_client)
    assert failed["error"] and (failed["succeeded"], failed["fact_checks"]) == (
        starter["succeeded"],
        1,
    )

    assert own_client.delete(f"/api/v1/following/{starter['id']}").status_code == 204
    assert own_client.post(f"/api/v1/following/{starter['id']}/update").status_code == 404
    assert followed(own_client) == []


def test_with_the_flag_no_folder_and_no_private_address_is_reached(serving, library, site):
    with serving(library, allow_fetch=True) as client:
        for address in (str(site.folder), site.folder.as_uri(), ".", "google:example.org"):
            for route, more in (("following", {}), ("fetches", {"kind": "transcript"})):
                answer = client.post(f"/api/v1/{route}", json={"address": address, **more})
                assert answer.status_code == 422
        client.post("/api/v1/following", json={"address": site.feed, "speech": True})
        assert "private address" in followed(client)[0]["error"]
        for kind in ("library", "transcript"):
            assert "private address" in fetch(client, kind, f"{site.address}/monday.txt")["error"]
    assert site.asked == []


def test_a_pages_feed_stays_under_guard_and_needs_the_flag(serving, library, public, monkeypatch):
    with serving(library, allow_fetch=True) as client:
        client.post("/api/v1/following", json={"address": public.feed, "speech": True})
        (feed,) = followed(client)
        assert titles(client) == {"Monday", "Tuesday"}

        address = f"{public.address}/monday.txt"
        assert fetch(client, "library", address)["addition"]["passages"] > 0
        public.publish(*WEDNESDAY)
        number = fetch(client, "transcript", f"{public.address}/wednesday.txt")["transcript"]
        history = client.get(f"/api/v1/transcripts/{number}/sentences/0/history").json()
        assert history["asked"]["url"] == f"{public.address}/wednesday.txt"

        monkeypatch.setattr(guard, "is_public", lambda number: False)
        public.asked.clear()
        client.post(f"/api/v1/following/{feed['id']}/update")
        assert "private address" in followed(client)[0]["error"]
    monkeypatch.setattr(guard, "is_public", lambda number: True)
    with Desk(library, Models(), update_minutes=1e-6) as desk:
        (feed,) = desk.watch.updater.all()
        assert feed.state == "not allowed"
        assert not desk.watch.updater.advance(desk.watch.updater._follower)
    assert public.asked == []


def fetch(client, kind, address):
    job = client.post("/api/v1/fetches", json={"kind": kind, "address": address}).json()

    def ended():
        now = client.get(f"/api/v1/jobs/{job['id']}").json()
        return now["state"] in ("done", "failed") and now

    return eventually(ended)
