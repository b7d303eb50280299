"""A second program beside an update, and a killed one."""

import subprocess
import sys
import threading

import pytest

import claimsift
from claimsift import progress

COMMAND = [sys.executable, "-c", "from claimsift.cli import main; main()"]
TRAM, TAX, PARK = "The tram cost 9 million.", "Taxes have doubled.", "The park was sold."


@pytest.fixture
def stuck(site, make):
    """A feed of three checks, whose second does not answer until `go` is set."""
    pages = [site.fact_check(f"/{n}", claim, "False") for n, claim in enumerate((TRAM, TAX, PARK))]
    reached, go, answer = threading.Event(), threading.Event(), site.pages["/1"]
    site.put("/1", lambda handler: (reached.set(), go.wait(300), answer(handler)))
    yield site.put("/rss", make.rss(*zip(pages, (3, 2, 1), strict=True))), reached, go
    go.set()


def test_a_second_update_stands_back_and_goes_on_after_a_kill(site, stuck, library, ratings):
    feed, reached, go = stuck
    with subprocess.Popen(
        [*COMMAND, "library", "follow", feed, "--library", library.path]
    ) as first:
        try:
            assert reached.wait(300)
            assert [each.status for each in library.update()] == ["busy"]
        finally:
            first.kill()
    assert list(ratings()) == [TRAM]
    go.set()
    assert (library.update()[0].added, len(ratings())) == (2, 3)
    assert [path for path, _ in site.asked()].count("/0") == 1


def test_unfollowing_stops_an_update_and_leaves_nothing_of_it(site, stuck, library):
    def follow():
        with claimsift.Library(library.path) as other:
            other.follow(feed)

    feed, reached, go = stuck
    (updating := threading.Thread(target=follow)).start()
    assert reached.wait(300)
    with progress.shown_by(lambda *task: go.set() or progress.silent(*task)):
        library.unfollow(feed)
    updating.join()
    assert (library.list(), library.following()) == ([], [])
    assert "/2" not in dict(site.asked())
