"""Who may use the desk, and how much they may ask of it."""

import socket
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from claimsift.desk.web.access import Access, listening
from claimsift.newsroom import limits

TOKEN = "a-long-enough-secret"


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "rebound.example"},
        {"Host": "localhost.example:8000"},
        {"Origin": "https://other.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_another_website_can_neither_read_nor_change(client, headers):
    before = client.get("/api/v1/transcripts").json()["transcripts"]
    assert client.get("/api/v1/library", headers=headers).status_code == 403
    assert client.post("/api/v1/live", headers=headers).status_code == 403
    assert client.get("/api/v1/transcripts").json()["transcripts"] == before


def test_the_desks_own_page_and_a_link_to_it_are_let_in(client):
    assert client.get("/api/v1/library", headers={"Origin": client.address}).status_code == 200
    link = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}
    page = client.get("/", headers=link)
    assert page.status_code == 200
    assert "frame-ancestors 'none'" in page.headers["content-security-policy"]


def test_an_address_beyond_loopback_needs_a_token(cli, monkeypatch):
    monkeypatch.delenv("CLAIMSIFT_TOKEN", raising=False)
    refused = cli("serve", "--host", "0.0.0.0")
    assert refused.code == 2 and "needs a token" in refused.err
    access = Access.for_address("0.0.0.0", TOKEN, ["desk.example"])
    assert access.knows("192.0.2.7:8000") and access.knows("DESK.example")
    assert not access.knows("other.example")


def test_a_taken_port_is_explained(cli, client):
    refused = cli("serve", "--port", client.base_url.port)
    assert refused.code == 2 and "another --port" in refused.err


def test_the_end_of_an_answer_does_not_wait_for_the_client():
    with listening("127.0.0.1", 0) as listener, socket.socket() as client:
        client.connect(listener.getsockname())
        with listener.accept()[0] as connection:
            assert connection.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


def test_the_token_is_taken_as_bearer_key_or_cookie(serving, library):
    with serving(library, TOKEN) as client:
        for path in ("/api/v1/library", "/api/v2/score/text/Hello"):
            assert client.get(path).status_code == 401
            assert client.get(path, headers={"x-api-key": TOKEN[:-1]}).status_code == 401
            assert client.get(path, headers={"x-api-key": TOKEN}).status_code == 200
            assert client.get(path, headers={"Authorization": f"Bearer {TOKEN}"}).status_code == 200
        assert client.get("/api/v1/events").status_code == 401
        assert client.post("/session", json={"token": "guess"}).status_code == 401
        assert TOKEN not in client.post("/session", json={"token": TOKEN}).headers["set-cookie"]
        assert client.get("/api/v1/library").status_code == 200


def test_a_path_in_a_request_is_only_text(client, tmp_path):
    secret = tmp_path / "secret.txt"
    secret.write_text("The vault holds 900 bars.")
    (sentence,) = client.post("/api/v1/rank", json={"text": str(secret)}).json()["sentences"]
    assert sentence["text"] == str(secret)
    path = client.transcript(b"Good evening.", name=str(secret))
    assert client.get(path).json()["transcript"]["name"] == "secret.txt"
    assert client.delete("/api/v1/library", params={"path": str(secret)}).status_code == 404
    assert secret.read_text() == "The vault holds 900 bars."


@pytest.mark.parametrize(
    ("route", "limit"),
    [
        ("rank", limits.JSON_BYTES),
        ("transcripts?name=a.txt", limits.PLAIN_UPLOAD_BYTES),
        ("library?name=a.pdf", limits.DOCUMENT_UPLOAD_BYTES),
        ("transcripts?name=a.mp4", limits.RECORDING_UPLOAD_BYTES),
    ],
)
def test_too_much_is_refused_before_any_of_it_is_sent(client, route, limit):
    head = (
        f"POST /api/v1/{route} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {limit + 1}\r\n\r\n"
    )
    with socket.create_connection(("127.0.0.1", client.base_url.port), 30) as connection:
        connection.sendall(head.encode())
        assert connection.recv(100).startswith(b"HTTP/1.1 413")


def test_a_body_of_no_stated_length_is_cut_off_at_the_limit(client):
    answer = client.post("/api/v1/rank", content=(b" " * 1_000_000 for _ in range(5)))
    assert answer.status_code == 413 and "4 MB" in answer.json()["detail"]


def test_long_work_blocks_nothing_else_and_overload_is_refused(client):
    released = threading.Event()
    try:
        for lane in (client.desk.lanes.long, client.desk.lanes.uploads):
            while lane.load < 24:
                lane.submit(released.wait)
        for refused in (
            client.post("/api/v1/check", json={"text": "Hello."}),
            client.upload("transcripts", "a.txt", b"Hello."),
        ):
            assert refused.status_code == 429 and "Retry-After" in refused.headers
        assert client.post("/api/v1/rank", json={"text": "Hello."}).status_code == 200
        assert client.post("/api/v1/live").status_code == 201
    finally:
        released.set()


def test_twenty_clients_at_once_all_get_their_answers(client):
    path = client.transcript("\n".join(f"Street {n} has {n} lamps." for n in range(20)).encode())

    def work(number):
        client.patch(f"{path}/sentences/{number}/decision", json={"note": str(number)})
        answers = (
            client.post("/api/v1/rank", json={"text": f"We built {number} homes."}),
            client.get("/api/v1/library/search", params={"text": f"{number} homes"}),
            client.get("/api/v1/transcripts"),
        )
        return {answer.status_code for answer in answers}

    with ThreadPoolExecutor(20) as pool:
        assert list(pool.map(work, range(20))) == [{200}] * 20
    notes = [sentence["decision"]["note"] for sentence in client.get(path).json()["sentences"]]
    assert notes == list(map(str, range(20)))
