"""Following one file of fact-checks or statistics, and what holds for all that is followed."""

import json
import sqlite3

import pytest

from claimsift.errors import InputError
from claimsift.following import Follower

TRAM, TAX, PARK = "The tram cost 9 million.", "Taxes have doubled.", "The park was sold."


def test_only_what_changed_is_stored_again(site, make, library, ratings):
    def numbers():
        with library._collection.storage.reading() as connection:
            return dict(map(tuple, connection.execute("SELECT claim, number FROM fact_checks")))

    feed = site.put("/feed", make.data_feed((PARK, "True"), (TRAM, "False"), (TAX, "True")))
    assert library.follow(feed).fact_checks == 3
    first = numbers()
    assert [each.status for each in library.update()] == ["unchanged"]
    assert site.asked() == [("/feed", 200), ("/feed", 304)]
    site.put("/feed", make.data_feed((TAX, "True"), (TRAM, "Half true")))
    assert library.update(feed)[0].changed == 1
    assert ratings() == {TRAM: "Half true", TAX: "True"}
    assert numbers()[TAX] == first[TAX]
    library.remove(feed)
    assert library.update()[0].fact_checks == 2


def test_a_bad_answer_removes_nothing_and_stops_no_other(site, make, library, ratings):
    whole = make.data_feed((TRAM, "False"), (TAX, "True"))
    library.follow(site.put("/feed.json", whole))
    library.follow(site.put("/other.csv", f"claim,rating\n{PARK},True\n"))
    site.put("/other.csv", f"claim,rating\n{PARK},False\n")
    for body, status in [
        *(("", 200), ("{}", 200), ("[]", 200), (make.data_feed(), 200), ("Try later.", 200)),
        *((whole[: whole.index(TAX)], 200), (whole[:-3], 200), (make.ERROR_PAGE, 200)),
        *(('{"error": "quota"}', 200), (make.rss(), 200), ("", 204), ("", 410), ("", 500)),
    ]:
        site.put("/feed.json", body, status=status)
        failed, other = library.update()
        assert (failed.status, other.error) == ("failed", None), body
        assert ratings() == {TRAM: "False", TAX: "True", PARK: "False"}, body
    followed = library.following()[0]
    assert (bool(followed.succeeded), "500" in followed.error) == (True, True)
    site.put("/feed.json", whole)
    assert library.update()[0].status == "unchanged"
    assert library.following()[0].error is None


@pytest.mark.parametrize("suffix", ["csv", "jsonl"])
def test_a_table_that_ends_early_is_taken_only_when_followed_again(site, library, suffix):
    rows = [{"claim": f"Street {n} was paved.", "rating": "False"} for n in range(100)]
    lines = [json.dumps(row) if suffix == "jsonl" else ",".join(row.values()) for row in rows]
    whole = "claim,rating\n" * (suffix == "csv") + "\n".join(lines) + "\n"
    table = site.put(f"/checks.{suffix}", whole)
    library.follow(table)
    for part in (whole[:-60], whole[: whole.index("\n", len(whole) // 10) + 1]):
        site.put(f"/checks.{suffix}", part)
        (update,) = library.update()
        assert ("cut short" in update.error, update.fact_checks) == (True, 100)
    assert 5 < library.follow(table).fact_checks < 15


def test_a_table_keeps_its_title_and_place(site, library):
    table = site.put("/series?id=JOBLESS", "DATE,JOBLESS\n2021,5\n2022,4\n", "text/csv")
    library.follow(table, title="Unemployment rate (%)", place="Peru")
    site.put("/series?id=JOBLESS", "DATE,JOBLESS\n2021,5\n2022,4\n2023,3\n", "text/csv")
    library.update()
    (read,) = library.list()[0].understood
    assert (read.series, read.place, read.last) == ("Unemployment rate (%)", "Peru", "2023")


def test_a_home_page_is_answered_with_its_feed(site, library):
    link = '<link rel="alternate" type="application/rss+xml" href="/rss?a=1&amp;b=2">'
    home = site.put("/", f"<html><head>{link}</head><body><p>Welcome to us.</p></body></html>")
    assert f"It names the feed {site.url}/rss?a=1&b=2" in library.follow(home).error
    assert library.list() == []


def test_a_server_that_asks_for_a_rest_gets_it(site, library):
    library.follow(site.put("/feed", "", status=429, Retry_After=3600))
    assert "asked for no requests until" in library.update()[0].error
    assert (len(site.asked()), Follower(library._collection).due(0)) == (1, [])


def test_a_schedule_is_told_what_is_due(site, make, library):
    follower = Follower(library._collection)
    feed = follower.follow(site.put("/feed", make.data_feed((TAX, "True")))).name
    assert follower.due(3600) == [feed]
    follower.update()
    assert (follower.due(3600), follower.due(0)) == ([], [feed])


def test_what_a_page_of_the_desk_gave_stays_guarded(site, make, library, tmp_path):
    follower = Follower(library._collection)
    follower.follow(site.put("/feed", make.data_feed((TAX, "True"))), guarded=True)
    assert "private address" in library.update()[0].error
    assert site.requests == []
    with pytest.raises(InputError, match="from the command line"):
        follower.follow(str(tmp_path), guarded=True)


def test_an_update_that_breaks_while_writing_leaves_the_earlier_checks(
    site, make, library, ratings, monkeypatch
):
    def full(*_):
        raise sqlite3.OperationalError("database or disk is full")

    library.follow(site.put("/feed", make.data_feed((TAX, "True"))))
    site.put("/feed", make.data_feed((TAX, "False")))
    with monkeypatch.context() as patch:
        patch.setattr("claimsift.library.adding._write", full)
        assert "disk is full" in library.update()[0].error
    assert ratings() == {TAX: "True"}
    library.update()
    assert ratings() == {TAX: "False"}


def test_the_commands(site, make, cli):
    assert "library follow fact-checks" in cli("check", "--claim", TAX).err
    assert "library follow" in cli("library", "update").err
    feed, lost = site.put("/feed", make.data_feed((TAX, "True"))), f"{site.url}/lost"
    assert cli("library", "follow", feed).out == f"{feed}: 1 new. Fact-checks: 1.\n"
    code, _, said = cli("library", "follow", lost)
    assert (code, "404" in said, "stays followed" in said) == (2, True, True)
    code, out, _ = cli("library", "update", "--format", "json")
    assert (code, [each["status"] for each in json.loads(out)]) == (2, ["unchanged", "failed"])
    listed = cli("library", "following").out
    assert ("never" in listed, f"{lost} failed at" in listed, "404" in listed) == (True,) * 3
    assert cli("library", "unfollow", lost, feed).code == 0
    assert "is not followed" in cli("library", "unfollow", feed).err
    assert "library follow statistics" in cli("library", "list").err
    for words, cause in [
        (["factchecks"], "no such folder"),
        ([__file__], "is a file"),
        (["statistics", "--as", "speech"], "is no speech"),
        (["fact-checks", "--language", "english"], "such as en or ar"),
        (["google:facts.example"], "CLAIMSIFT_GOOGLE_KEY"),
    ]:
        assert cause in cli("library", "follow", *words).err
    assert cli("library", "following", "--format", "json").json() == []
