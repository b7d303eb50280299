"""RSS, Atom and sitemaps, whose pages become sources."""

import gzip

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from claimsift.errors import InputError
from claimsift.fetching import Copy
from claimsift.following import Follower, addresses
from claimsift.following.listings import listing_in
from claimsift.library import format_5

TRAM, TAX = "The tram cost 9 million.", "Taxes have doubled."
NEWS = "The council opened three new schools this spring."
ATOM = """<?xml version="1.0"?><!-- <html> -->
<feed xmlns="http://www.w3.org/2005/Atom" xml:base="/checks/"><title>Facts</title>
<entry><id>tag:1</id><title type="html">A &lt;b&gt;tram&lt;/b&gt;</title>
<link rel="replies" href="comments"/><link href="tram"/><updated>{}T10:00:00Z</updated></entry>
<entry><id>tag:2</id><title>A note</title><updated>2025-01-01T10:00:00Z</updated>
<content type="html">&lt;p&gt;Rents rose 4&amp;nbsp;percent.&lt;/p&gt;</content></entry>
<entry><id>tag:3</id><link href="file:///notes.txt"/></entry></feed>"""


def test_new_pages_become_sources_or_fact_checks(site, make, library, ratings):
    news, check = site.article("/news", NEWS), site.fact_check("/check", TRAM, "False")
    update = library.follow(site.put("/rss", make.rss((check, 2), (news, 1))))
    assert (update.added, ratings()) == (2, {TRAM: "False"})
    (source,) = (each for each in library.list() if each.passages)
    assert (source.url, source.date) == (news, "2025-03-01")
    assert (library.following()[0].kind, library.following()[0].title) == ("feed", "Town hall")
    site.asked()
    library.update()
    site.put("/rss", make.rss((site.fact_check("/tax", TAX, "True"), 3), (check, 2)))
    library.update()
    assert site.asked() == [("/rss", 304), ("/rss", 200), ("/tax", 200)]
    assert len(library.list()) == 3


def test_atom_with_a_changed_page_and_an_entry_that_has_none(site, library, ratings):
    site.fact_check("/checks/tram", TRAM, "False")
    update = library.follow(site.put("/atom", ATOM.format("2025-03-01")))
    assert "1 of its entries have no address" in update.problems[0]
    (hit,) = (hit for hit in library.search("Rents rose") if "Rents" in getattr(hit, "text", ""))
    assert (hit.source, hit.url, hit.date) == ("A note", f"{site.url}/atom", "2025-01-01")
    site.fact_check("/checks/tram", TRAM, "True")
    site.put("/atom", ATOM.format("2025-03-02"))
    assert (library.update()[0].changed, ratings()) == (1, {TRAM: "True"})


def test_a_feed_that_is_empty_cut_or_an_error_page_removes_nothing(site, make, library, ratings):
    whole = make.rss((site.fact_check("/check", TRAM, "False"), 1))
    library.follow(site.put("/rss", whole))
    del site.pages["/check"]
    statuses = []
    for body in (make.rss(), "", whole[:-20], make.ERROR_PAGE, "Too many requests."):
        site.put("/rss", body)
        statuses.append(library.update()[0].status)
        assert (ratings(), len(library.list())) == ({TRAM: "False"}, 1)
    assert statuses == ["unchanged", *["failed"] * 4]


def test_a_check_is_withdrawn_when_both_its_page_and_its_entry_go(site, make, library, ratings):
    tram, tax = site.fact_check("/tram", TRAM, "False"), site.fact_check("/tax", TAX, "True")
    library.follow(site.put("/rss", make.rss((tram, 2), (tax, 1))))
    del site.pages["/tram"], site.pages["/tax"]
    site.put("/rss", make.rss((tax, 1, "<updated>2025-03-05</updated>")))
    (update,) = library.update()
    assert (update.removed, "404" in update.problems[0], ratings()) == (1, True, {TAX: "True"})


def test_a_changed_page_that_keeps_lacking_its_check_has_withdrawn_it(site, make, library):
    tram = site.fact_check("/tram", TRAM, "False")
    library.follow(site.put("/map", make.sitemap((tram, "2025-03-01"))))
    site.article("/tram", "We have withdrawn this article.")
    site.put("/map", make.sitemap((tram, "2025-03-02")))
    assert [library.update()[0].fact_checks for _ in range(3)] == [1, 1, 0]


def test_fact_checks_are_looked_at_again_in_time(site, make, library, ratings, monkeypatch):
    tram, tax = site.fact_check("/tram", TRAM, "False"), site.fact_check("/tax", TAX, "True")
    library.follow(site.put("/rss", make.rss((tram, 2), (tax, 1), (site.article("/a", NEWS), 1))))
    site.fact_check("/tram", TRAM, "True")
    site.put("/tax", make.ERROR_PAGE, "text/html")
    site.asked()
    monkeypatch.setattr(addresses, "REVISIT_SECONDS", -5)
    library.update()
    assert ratings() == {TRAM: "True", TAX: "True"}
    assert sorted(site.asked()) == [("/rss", 304), ("/tax", 200), ("/tram", 200)]


def test_a_sitemap_index_is_taken_newest_first_within_the_limit(site, make, library, ratings):
    def publish(*entries, day):
        site.put("/2025.xml.gz", gzip.compress(make.sitemap(*entries).encode()), "application/gzip")
        lists = [(f"{site.url}/2025.xml.gz", day), (old, "2024-12-31"), (f"{site.url}/map", None)]
        return site.put("/map", make.sitemap(*lists, index=True))

    old = site.put("/2024.xml", make.sitemap((site.article("/news", NEWS), "2024-05-01")))
    tram, tax = site.fact_check("/tram", TRAM, "False"), site.fact_check("/tax", TAX, "True")
    index = publish((tram, "2025-01-01"), (tax, "2025-02-01T10:00+03:00"), day="2025-02-01")
    update = library.follow(index, limit=1)
    assert (update.waiting, ratings()) == (2, {TAX: "True"})
    site.asked()
    assert library.update()[0].waiting == 0
    assert site.asked() == [("/map", 304), ("/2025.xml.gz", 304), ("/tram", 200), ("/news", 200)]
    site.fact_check("/tram", TRAM, "True")
    del site.pages["/tax"]
    publish((tram, "2025-03-01"), day="2025-03-01")
    library.update()
    assert ratings() == {TRAM: "True"}
    assert [path for path, _ in site.asked()] == ["/map", "/2025.xml.gz", "/tram", "/tax"]


def test_a_bad_page_is_unread_until_it_is_read_and_a_forbidden_one_never_asked_for(
    site, make, library
):
    site.put("/robots.txt", "User-agent: *\nDisallow: /members/")
    pages = f"{site.url}/lost", site.article("/members/a", NEWS), site.article("/news", NEWS)
    update = library.follow(site.put("/rss", make.rss(*((page, 1) for page in pages))))
    assert (update.added, len(update.problems), len(library.following()[0].problems)) == (1, 2, 2)
    assert [library.update()[0].unread for _ in range(4)] == [2] * 4
    assert "/members/a" not in dict(site.asked())
    site.article("/lost", NEWS)
    (resting,) = Follower(library._collection).update(scheduled=True)
    assert (resting.unread, site.asked()) == (2, [("/rss", 304)])
    assert any("404" in problem for problem in library.following()[0].problems)
    (update,) = library.update()
    assert (update.added, update.unread, len(library.following()[0].problems)) == (1, 1, 1)


def test_pages_wait_while_their_server_is_down(site, make, library):
    pages = [(site.put(f"/{n}", "", status=503), n) for n in range(1, 7)]
    update = library.follow(site.put("/rss", make.rss(*pages)))
    assert (update.status, update.waiting, len(set(site.asked()))) == ("failed", 6, 4)
    for n in range(1, 7):
        site.article(f"/{n}", NEWS)
    assert library.update()[0].added == 6


def test_unfollowing_takes_out_only_what_nothing_else_brought(site, make, library):
    mine, both, only = (site.article(path, NEWS) for path in ("/mine", "/both", "/only"))
    library.add(mine)
    first = site.put("/first", make.rss((mine, 1), (both, 1), (only, 1)))
    second = site.put("/second", make.rss((both, 1)))
    for feed in (first, second):
        library.follow(feed)
    library.unfollow(first)
    assert [source.url for source in library.list()] == [both, mine]
    library.unfollow(second)
    library.follow(first)
    library.unfollow(first, keep=True)
    assert (len(library.list()), library.following()) == (3, [])


@settings(max_examples=150)
@given(st.integers(0, len(ATOM)), st.integers(0, 40), st.text('<>&/"=:[] a\x00é', max_size=4))
def test_a_damaged_feed_is_read_or_refused(tmp_path_factory, at, lost, put):
    path = tmp_path_factory.getbasetemp() / "damaged.xml"
    path.write_text(ATOM[:at] + put + ATOM[at + lost :], "utf-8")
    try:
        listing = listing_in(Copy(path=path, name="feed", url="http://a.example/", fetched=""))
    except InputError as error:
        assert str(error).startswith("feed: ")
    else:
        pages = [item.address for item in listing.items if not item.body] if listing else []
        assert all(page.startswith("http://") for page in pages)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "windows-1256"])
def test_a_feed_in_another_encoding(site, library, encoding):
    feed = f'<?xml version="1.0" encoding="{encoding}"?><rss><channel><title>أخبار المدينة</title>'
    library.follow(site.put("/rss", f"\r\n{feed}</channel></rss>".encode(encoding), "text/xml"))
    assert library.following()[0].title == "أخبار المدينة"


@pytest.mark.parametrize("form", ["nested", "comment after gzip", "two members", "text"])
def test_sitemaps_as_sites_really_serve_them(site, make, library, ratings, form):
    pages = site.fact_check("/tram", TRAM, "False"), site.fact_check("/tax", TAX, "True")
    xml = make.sitemap(*((page, None) for page in pages))
    served = {
        "nested": xml.replace("<url>", "<urlset><url>", 1) + "</urlset>",
        "comment after gzip": gzip.compress(xml.encode()) + b"\n<!-- from a cache -->\n",
        "two members": gzip.compress(xml[:90].encode()) + gzip.compress(xml[90:].encode()),
        "text": "\r\n".join(pages) + "\r\n",
    }
    assert library.follow(site.put("/map", served[form])).error is None
    assert ratings() == {TRAM: "False", TAX: "True"}


def test_a_followed_table_that_an_earlier_version_read_is_fetched_again(site, library):
    library.follow(site.put("/a.csv", "Year,Births in Peru\n2021,4\n", "text/csv"))
    with library._collection.storage.writing() as connection:
        connection.execute("UPDATE sources SET reader = 3")
        connection.execute(format_5.FETCH_TABLES_AGAIN)
    assert library.list()[0].outdated
    assert library.update()[0].changed == 1 and not library.list()[0].outdated
