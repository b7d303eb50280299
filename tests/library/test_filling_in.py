"""A long source is searched by its words at once, and by its meaning as its vectors are made."""

import json
import signal
import subprocess
import sys

import pytest

from claimsift import Library
from claimsift.checking.checker import Checker
from claimsift.library import rebuilding, tables
from claimsift.library.collection import Collection
from claimsift.library.contents import Expected
from claimsift.library.fact_checks import data_feeds
from claimsift.library.origins import Origin
from claimsift.reading import read_text

TRAM = "The harbour tram carries 30,000 passengers a day."
IN_ARABIC = "ينقل ترام الميناء ثلاثين ألف راكب يوميا."
FEED = Origin("https://checks.example/feed.json", "feed.json", "https://checks.example/feed.json")
DIE_WHEN_EMBEDDING = """
import os
from claimsift.library import tables
tables.WORTH_WAITING_FOR = 2
tables.Table.vectors = lambda *_: os.kill(os.getpid(), 9)
from claimsift.cli import main; main()
"""


@pytest.fixture
def unfinished(tmp_path, checks, monkeypatch):
    for module in (tables, rebuilding):
        monkeypatch.setattr(module, "WORTH_WAITING_FOR", 2)
    with Collection(tmp_path / "desk.db") as library:
        library.add_copy(checks, FEED)
        yield library


def feed_of(claims, rating="False"):
    reviews = (
        {"@type": "ClaimReview", "claimReviewed": claim, "reviewRating": {"alternateName": rating}}
        for claim in claims
    )
    items = [{"@type": "DataFeedItem", "item": [review]} for review in reviews]
    return {"@type": "DataFeed", "dataFeedElement": [*items, {"item": None}]}


def test_a_check_found_by_its_words_has_the_relevance_that_it_will_keep(unfinished):
    checker = Checker(libraries=[unfinished])
    early = checker.search(TRAM, 1)
    assert unfinished.size().by_words_only == 4
    assert checker.search(IN_ARABIC, 1)[:1] != early
    unfinished.fill_in()
    assert unfinished.size().by_words_only == 0
    (late,) = checker.search(TRAM, 1)
    assert (late.id, late.relevance) == ("tram", pytest.approx(early[0].relevance, abs=0.01))
    assert checker.search(IN_ARABIC, 1)[0].id == "tram"


def test_a_report_finds_checks_meanwhile_and_says_what_it_may_miss(unfinished):
    speech = read_text(f"Taxes rose by 40 percent in 2020 and by 12 percent in 2021. {TRAM}")
    report = Checker(libraries=[unfinished]).check(speech, top=1)
    found = [c.id for each in (*report.claims, *report.checked_before) for c in each.fact_checks]
    assert found == ["tram"]
    assert "4 of the library's records are searched by their words alone" in report.warnings[-1]
    unfinished.fill_in()
    assert Checker(libraries=[unfinished]).check(speech, top=1).warnings == ()


def test_filling_in_stops_when_asked_and_a_removed_source_leaves_nothing_to_do(unfinished):
    unfinished.fill_in(stop=lambda: True)
    assert unfinished.size().by_words_only == 4
    unfinished.remove([FEED.address])
    assert unfinished.size().by_words_only == 0


def test_a_kill_keeps_the_words_and_the_same_command_finishes(tmp_path, checks, cli):
    command = ("library", "add", str(checks), "--library", str(tmp_path / "desk.db"))
    killed = subprocess.run([sys.executable, "-c", DIE_WHEN_EMBEDDING, *command])
    assert killed.returncode == -signal.SIGKILL
    with Collection(tmp_path / "desk.db") as library:
        assert (library.size().fact_checks, library.size().by_words_only) == (4, 4)
        cli(*command)
        assert library.size().by_words_only == 0


def test_an_update_embeds_only_new_claims(tmp_path, write, monkeypatch):
    claims, embedded, vectors = [TRAM, "The ferry is the oldest."], [], tables.Table.vectors
    with Collection() as library:
        library.add_copy(write("feed.json", feed_of(claims)), FEED)
        monkeypatch.setattr(
            tables.Table, "vectors", lambda t, x: embedded.extend(x) or vectors(t, x)
        )
        library.add_copy(write("feed.json", feed_of([TRAM, "Rents fell."], "True")), FEED)
        assert [texts[0] for texts in embedded] == ["Rents fell."]
        found = Checker(libraries=[library]).search(TRAM, 5)
    assert [(each.claim, each.rating) for each in found] == [
        (TRAM, "True"),
        ("Rents fell.", "True"),
    ]


@pytest.mark.parametrize("mark", ["", "\ufeff"])
def test_a_large_feed_is_read_like_a_small_one(write, monkeypatch, mark):
    feed = write("feed.json", mark + json.dumps(feed_of([TRAM, IN_ARABIC, "Fish &amp; chips 🐟"])))
    with Library() as whole, Library() as streamed:
        whole.add(feed)
        monkeypatch.setattr(data_feeds, "LARGE", 0)
        assert len(data_feeds.records_in_large_feed(feed)) == 3
        streamed.add(feed)
        assert streamed.search(TRAM, 5) == whole.search(TRAM, 5)


@pytest.mark.parametrize("large", [0, 10**9])
@pytest.mark.parametrize(
    "sent",
    [
        "",
        json.dumps(feed_of([])),
        json.dumps(feed_of(["Rents fell.", "Wages rose."]))[:-150],
        "<html><body><p>The service is down for maintenance until noon today.</p></body></html>",
    ],
)
def test_a_feed_that_is_empty_cut_short_or_an_error_page_removes_nothing(
    write, monkeypatch, large, sent
):
    monkeypatch.setattr(data_feeds, "LARGE", large)
    with Collection() as library:
        library.add_copy(write("feed.json", feed_of([TRAM])), FEED)
        before = library.sources()
        addition = library.add_copy(
            write("copy.json", sent), FEED, expected=Expected("fact_checks")
        )
        assert (addition.status, library.sources()) == ("failed", before)
        assert addition.problems[0].startswith("feed.json")
