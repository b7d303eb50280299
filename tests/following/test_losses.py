"""An update is judged by the records that it yields, and drops nothing whole on one look."""

import json
import os
import sqlite3
from contextlib import closing
from urllib.parse import parse_qsl, urlsplit

import pytest

import claimsift
from claimsift.fetching import without_secrets
from claimsift.following import addresses
from tests.desk.conftest import running

SAID = "MAYOR: We built 4,000 homes last year."
LONG = " ".join(f"The council paved {n} streets in the northern ward." for n in range(2, 12))
NOTICE = "The site is down for maintenance."


def checks(count, publisher="Averly Facts"):
    return [(f"Street {n} was paved by {publisher}.", "False", publisher) for n in range(count)]


def rss(*items):
    """Each is a title, a guid, and a link or else its own text."""
    entries = (
        f"<item><title>{title}</title><guid>{guid}</guid><{tag}>{it}</{tag}></item>"
        for title, guid, it in items
        for tag in ["link" if it.startswith("http") else "description"]
    )
    return f"<rss><channel>{''.join(entries)}</channel></rss>"


def transcripts(library):
    """Return each one's title and number of sentences."""
    with closing(sqlite3.connect(library.path)) as db:
        return sorted(db.execute("SELECT title, sentences FROM transcripts"))


def test_a_damaged_file_of_speech_is_unread_until_it_is_whole(library, tmp_path, cli):
    (folder := tmp_path / "in").mkdir()
    (file := folder / "speech.txt").write_bytes(bytes(len(SAID)))
    os.utime(file, (1e9, 1e9))
    library.follow(folder, speech=True)
    assert [library.update()[0].unread for _ in range(4)] == [1] * 4
    assert "speech.txt" in cli("library", "following", "--library", library.path).out
    file.write_text(SAID)
    os.utime(file, (1e9, 1e9))
    assert (library.update()[0].added, library.following()[0].problems) == (1, ())


def test_a_page_that_fills_up_gains_its_sentences_and_keeps_them(site, library):
    def publish(title, text):
        site.put("/rss", rss((title, "a", site.article("/a", text))))

    publish("Transcript to follow", SAID)
    library.follow(f"{site.url}/rss", speech=True)
    publish("Budget speech", f"{SAID} {LONG}")
    library.update()
    assert transcripts(library) == [("Budget speech", 11)]
    for text in (NOTICE, "Sorry, not now."):
        publish(text, text)
        assert library.update()[0].unread == 1
        assert transcripts(library) == [("Budget speech", 11)]


@pytest.mark.parametrize("at_once", [True, False])
@pytest.mark.parametrize(
    ("first", "second", "count"),
    [
        (("One", "1", "/a"), ("Two", "2", "/a"), 2),
        (("One", "", "/a#morning"), ("Two", "", "/a#evening"), 2),
        (("One", "1", SAID), ("Two", "1", LONG), 2),
        (("One", "1", "/a"), ("Two", "1", "/b"), 2),
        (("One", "1", "/a"), ("One", "1", "/a?utm_campaign=x"), 1),
        (("One", "", "/a"), ("One", "", "/a?utm_campaign=x"), 1),
        (("One", "1", "/a"), ("One", "2", "/a"), 1),
    ],
)
def test_each_item_of_speech_is_one_transcript(site, library, first, second, count, at_once):
    site.article("/a", SAID), site.article("/b", LONG)
    first, second = (
        (*item[:2], site.url * (item[2][0] == "/") + item[2]) for item in (first, second)
    )
    library.follow(site.put("/rss", rss(first, *[second] * at_once)), speech=True)
    for items in ([second], [second, first], [first]):
        site.put("/rss", rss(*items))
        library.update()
    assert len(transcripts(library)) == count


def test_a_feeds_key_is_in_no_digest_report_or_listing_of_the_desk(site, make, library, cli):
    site.put("/feed.rss", rss(("", "1", SAID), ("Lost", "2", f"{site.url}/lost?token=SECRET")))
    site.put("/checks.json", make.data_feed(("We built 4,000 homes last year.", "False")))
    library.follow(f"{site.url}/feed.rss?api_key=SECRET&amp;x=1", speech=True)
    library.follow(f"{site.url}/checks.json?key=SECRET")
    kept = "--library", library.path
    shown = [cli("digest", *kept, "--format", form).out for form in ("json", "html", "markdown")]
    shown.append(cli("check", "--claim", SAID, *kept, "--format", "json").out)
    with running(library.path, update_minutes=0) as client:
        routes = "following", "transcripts", "inbox", "transcripts/1/report.html"
        shown += [client.get(f"/api/v1/{route}").text for route in routes]
    assert all("127.0.0.1" in text or "4,000" in text or "feed.rss" in text for text in shown)
    assert [text for text in shown if "SECRET" in text] == []


def test_only_the_values_of_secrets_are_hidden():
    hidden = without_secrets("https://a.example/f?id=5&apiKey=a.b-c&design=x&sig=Z%3D: it failed.")
    assert hidden == "https://a.example/f?id=5&apiKey=…&design=x&sig=…: it failed."


@pytest.mark.parametrize("change", ["filtered", "renamed", "cut"])
def test_a_feed_that_yields_far_fewer_checks_is_refused(site, make, library, change):
    ours, others = checks(50), checks(60, "Other Desk")
    feed = site.put("/feed.json", whole := make.data_feed(*ours, *others))
    library.follow(feed, publishers=["Averly Facts"])
    sent = {
        "filtered": make.data_feed(ours[0], *others, *others),
        "renamed": whole.replace("claimReviewed", "claimText").replace(
            "claimText", "claimReviewed", 1
        ),
        "cut": make.data_feed(*ours[:20]),
    }
    site.put("/feed.json", sent[change])
    for _ in range(4):
        (update,) = library.update()
        assert (update.status, update.fact_checks) == ("failed", 50)
    site.put("/feed.json", make.data_feed(*ours[:45]))
    assert library.update()[0].fact_checks == 45


def test_an_empty_later_page_of_google_loses_no_check(site, library, monkeypatch):
    def search(handler):
        page = int(dict(parse_qsl(urlsplit(handler.path).query)).get("pageToken", 0))
        claims = [
            {"text": f"Claim {page} {n}.", "claimReview": [{"textualRating": "No"}]}
            for n in range(5)
        ]
        answer = {"claims": claims, "nextPageToken": str(page + 1)} if page < pages else {}
        handler.answer(json.dumps(answer), "application/json")

    monkeypatch.setenv("CLAIMSIFT_GOOGLE_KEY", "a-key")
    site.put("/v1alpha1/claims:search", search)
    pages = 3
    assert library.follow("google:facts.example").fact_checks == 15
    pages = 2
    assert (library.update()[0].status, library.following()[0].fact_checks) == ("failed", 15)
    pages = 4
    assert library.update()[0].fact_checks == 20


BIRTHS = "Year,Births in Peru\n" + "".join(f"{1926 + n},{1100 + n}\n" for n in range(99))
RATED = "claim,rating\nThe tram is free.,True\nTaxes doubled.,Mostly False\n"


@pytest.mark.parametrize(
    ("whole", "sent"),
    [
        (RATED, RATED[:-7]),
        (BIRTHS, f"{BIRTHS}2025,11"),
        (BIRTHS, f"{BIRTHS}2"),
        (BIRTHS, BIRTHS[: BIRTHS.index("1930")]),
    ],
)
def test_a_table_that_is_cut_changes_nothing_whatever_its_media_type(site, library, whole, sent):
    library.follow(site.put("/table", whole, "text/plain"))
    before = library.list()
    site.put("/table", sent, "text/plain")
    assert "cut short" in library.update()[0].error and library.list() == before


@pytest.mark.parametrize("was_whole", [True, False])
def test_a_notice_does_not_stay_in_an_articles_place(site, make, library, was_whole):
    if was_whole:
        library.follow(site.put("/rss", make.rss((site.article("/a", LONG), 1))))
    before = library.list()
    library.follow(site.put("/rss", make.rss((site.article("/a", NOTICE), 2))))
    assert [library.update()[0].unread for _ in range(3)] == [1] * 3 and library.list() == before
    site.article("/a", f"{LONG} It also opened a school.")
    library.update()
    assert "school" in library.search("opened a school")[0].text


def test_a_stub_in_unknown_words_is_looked_at_again(site, make, library, monkeypatch):
    library.follow(site.put("/rss", make.rss((site.article("/a", "Whoops, we broke it."), 1))))
    site.article("/a", LONG)
    monkeypatch.setattr(addresses, "STUB_SECONDS", -5)
    assert library.update()[0].changed == 1


def test_what_format_6_gave_up_on_is_taken_and_what_it_took_is_not_again(
    site, make, library, to_format_7
):
    pages = [(site.article(f"/{day}", f"{SAID} Day {day}."), day) for day in (1, 2)]
    del site.pages["/2"]
    library.follow(site.put("/rss?key=SECRET", make.rss(*pages)), speech=True)
    library.close()
    with closing(sqlite3.connect(library.path)) as db:
        db.executescript(
            f"""UPDATE followed_items SET due = 0, stamp = NULL, etag = NULL;
            ALTER TABLE followed_items DROP COLUMN mark;
            ALTER TABLE followed_items DROP COLUMN error;
            UPDATE followed SET error = 'rss?key=SECRET: it failed.';
            {to_format_7}
            PRAGMA user_version = 6;"""
        )
    site.article("/2", LONG), site.asked()
    with claimsift.Library(library.path) as migrated:
        assert migrated.following()[0].error == "rss?key=…: it failed."
        migrated.update()
    assert [path for path, _ in site.asked()] == ["/rss?key=SECRET", "/2"]
    assert len(transcripts(library)) == 2


def test_an_outage_is_no_look_at_a_page(site, make, library):
    library.follow(site.put("/rss", make.rss((site.article("/a", LONG), 1))))
    before = library.list()
    site.put("/rss", make.rss((site.put("/a", "", status=503), 2)))
    library.update(), library.update()
    site.article("/a", "Whoops, we broke it.")
    assert library.update()[0].unread == 1 and library.list() == before
