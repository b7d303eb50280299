"""What a server may do to a request."""

import gzip
import time
from email.utils import formatdate

import httpx
import pytest

from claimsift.errors import InputError
from claimsift.fetching import checked_address, client, fetched, guard, limits
from claimsift.fetching.failures import TooSoon
from claimsift.fetching.robots import Robot


def content(address, **options):
    with fetched(address, **options) as copy:
        return copy.path.read_bytes()


@pytest.fixture
def waits(monkeypatch):
    waits = []
    monkeypatch.setattr(limits, "BACK_OFF_SECONDS", (1, 2, 4))
    monkeypatch.setattr(client, "wait", lambda _, seconds: waits.append(round(seconds)))
    return waits


def test_it_says_who_asks_and_leaves_no_file(site):
    with fetched(site.put("/a.txt", "Words.") + "#part") as copy:
        assert (copy.path.read_text(), copy.name) == ("Words.", f"{site.url}/a.txt")
    assert not copy.path.parent.exists()
    assert site.requests[0].headers["User-Agent"].startswith("claimsift/0.")


def test_it_backs_off_for_longer_each_time_or_as_long_as_asked(site, waits):
    answers = [(200, None), (500, None), (429, 7), (503, "soon")]

    def busy(handler):
        status, after = answers.pop()
        handler.answer("At last", status=status, Retry_After=after)

    assert content(site.put("/busy", busy)) == b"At last"
    assert waits == [1, 7, 4]
    with pytest.raises(InputError, match="502 Bad Gateway"):
        content(site.put("/down", "", status=502))
    assert len(site.asked()) == 8


@pytest.mark.parametrize("as_date", [False, True])
def test_a_long_wait_is_not_sat_out(site, waits, as_date):
    after = formatdate(time.time() + 7200, usegmt=True) if as_date else 7200
    with pytest.raises(TooSoon) as raised:
        content(site.put("/busy", "", status=429, Retry_After=after))
    assert 6000 < raised.value.seconds <= 7200
    assert (waits, len(site.asked())) == ([], 1)


def test_redirects_are_followed_within_a_limit_and_only_to_the_web(site):
    site.put("/b", "There.")
    with fetched(site.put("/a", "", status=301, Location="/b")) as copy:
        assert (copy.name, copy.url) == (f"{site.url}/a", f"{site.url}/b")
    with pytest.raises(InputError, match="redirects more than 10 times"):
        content(site.put("/round", "", status=302, Location="/round"))
    with pytest.raises(InputError, match="only http"):
        content(site.put("/out", "", status=302, Location=f"ftp://127.0.0.1:{site.port}/a"))


@pytest.mark.parametrize(
    ("address", "cause"),
    [
        ("file:///notes.txt", "only http"),
        ("https://", "not a whole address"),
        ("https://a.example:port/", "not a whole address"),
        ("https://a.example/\x1b[2J", "not a whole address"),
        ("https://me:hunter2@a.example/", "name or password"),
        ("https://a.example/" + "a" * 9000, "the limit is 8,000"),
    ],
)
def test_addresses_that_are_refused_unasked(address, cause):
    with pytest.raises(InputError, match=cause) as raised:
        checked_address(address)
    assert "hunter2" not in str(raised.value)


@pytest.mark.parametrize(
    ("body", "headers", "cause"),
    [
        (b"half", {"Content_Length": 8}, "cut short"),
        (b"4\r\nhalf\r\n", {"Content_Length": None, "Transfer_Encoding": "chunked"}, "cut short"),
        (gzip.compress(b"words " * 99)[:-9], {"Content_Encoding": "gzip"}, "cut short"),
        (b"", {"Content_Length": 10**12}, "it is larger than the limit of 1 MB"),
        (b"a" * 1_000_001, {"Content_Length": None}, "it is larger"),
        (gzip.compress(bytes(2_000_000)), {"Content_Encoding": "gzip"}, "unpacked content"),
        (gzip.compress(gzip.compress(bytes(2_000_000))), {}, "unpacked content"),
    ],
    ids=range(7),
)
def test_bodies_that_are_cut_short_or_too_large(site, monkeypatch, body, headers, cause):
    monkeypatch.setattr(limits, "FILE_BYTES", limits.MB)
    with pytest.raises(InputError, match=cause):
        content(site.put("/file", body, **headers))


@pytest.mark.parametrize("start", [b"HTTP/1.1 200 OK\r\nX-Slow: ", b"HTTP/1.1 200 OK\r\n\r\n"])
def test_a_trickle_of_headers_or_body_is_given_up(site, monkeypatch, start):
    def trickle(handler):
        handler.wfile.write(start)
        while handler.wfile.write(b"a"):
            time.sleep(0.02)

    monkeypatch.setattr(limits, "SECONDS", 0.2)
    with pytest.raises(InputError, match="too slowly"):
        content(site.put("/slow", trickle))


def test_the_servers_name_for_a_file_is_never_a_path(site):
    named = 'attachment; filename="../../up.csv"'
    with fetched(site.put("/get", "a,b", Content_Disposition=named)) as copy:
        assert (copy.path.name, copy.path.parent.name[:10]) == ("_.._up.csv", "claimsift-")


def test_a_secret_goes_to_no_other_site(site, other_site):
    address = site.put("/a", "", status=302, Location=other_site.put("/b", "There."))
    with client.Client() as asking, asking.get(address, secret={"X-Key": "k"}):
        assert [s.requests[0].headers.get("X-Key") for s in (site, other_site)] == ["k", None]


def test_robots_rules_hold_after_a_redirect_with_their_delay(site, waits):
    rules = (
        "User-agent: *\nDisallow: /\n\nUser-agent: claimsift\nDisallow: /*.pdf$\nCrawl-delay: 50"
    )
    site.put("/robots.txt", rules)
    with Robot() as robot:
        with robot.get(site.put("/open", "Words.")):
            pass
        moved = site.put("/moved", "", status=302, Location=site.put("/shut.pdf", "No."))
        with pytest.raises(InputError, match=r"robots\.txt"), robot.get(moved):
            pass
    assert [each.path for each in site.requests] == ["/robots.txt", "/open", "/moved"]
    assert 0 < waits[0] <= 50


def test_nothing_is_fetched_while_robots_rules_cannot_be(site):
    site.put("/robots.txt", "", status=503)
    with Robot() as robot, pytest.raises(InputError, match="503"), robot.get(site.put("/a", "A.")):
        pass
    assert site.asked() == []


@pytest.mark.parametrize(
    "number",
    [
        *("127.0.0.1", "10.1.2.3", "172.16.0.1", "192.168.1.1", "169.254.0.9", "100.64.0.1"),
        *("0.0.0.0", "224.0.0.1", "192.0.0.9", "::1", "::", "fe80::1", "fd00::1", "fec0::1"),
        *("ff0e::1", "::ffff:10.0.0.1", "::10.0.0.1", "64:ff9b::10.0.0.1", "2002:a00:1::"),
    ],
)
def test_the_guard_lets_no_private_number_reach_the_transport(monkeypatch, number):
    reached = []
    transport = guard.GuardedTransport(httpx.MockTransport(reached.append))
    monkeypatch.setattr(guard, "resolve", lambda *_: ["93.184.216.1", number])
    with pytest.raises(InputError, match="private address"):
        transport.handle_request(httpx.Request("GET", "https://news.example/"))
    assert reached == []


@pytest.mark.parametrize("number", ["93.184.216.1", "2a00:1450::1"])
def test_the_guard_connects_to_the_number_that_it_checked(monkeypatch, number):
    def answer(request):
        seen = request.url.host, request.headers["host"], request.extensions["sni_hostname"]
        return httpx.Response(200, json=seen)

    answers = [["127.0.0.1"], [number]]
    monkeypatch.setattr(guard, "resolve", lambda *_: answers.pop())
    with httpx.Client(transport=guard.GuardedTransport(httpx.MockTransport(answer))) as http:
        assert http.get("https://news.example/").json() == [number, "news.example", "news.example"]


def test_the_guard_holds_after_a_redirect(site, other_site, monkeypatch):
    with pytest.raises(InputError, match="private address"):
        content(site.put("/a", "Words."), guarded=True)
    verdicts = [False, True, True]
    monkeypatch.setattr(guard, "is_public", lambda _: verdicts.pop())
    assert content(f"{site.url}/a", guarded=True) == b"Words."
    with pytest.raises(InputError, match="private address"):
        content(site.put("/b", "", status=302, Location=other_site.put("/c", "C.")), guarded=True)
    assert (site.asked(), other_site.asked()) == ([("/a", 200), ("/b", 302)], [])
