"""A team's desk in a process of its own, whose people are added and revoked by another."""

import asyncio
import json
import re
import shutil
import sqlite3
import ssl
import threading
from contextlib import ExitStack, closing, contextmanager
from datetime import UTC, datetime, timedelta

import httpx
import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from fastapi.routing import iter_route_contexts

from claimsift.desk.web.access import Access
from claimsift.desk.web.app import create_app
from claimsift.newsroom import limits
from tests.desk.browser.conftest import Server
from tests.desk.conftest import Client, add_person
from tests.lab.test_own_labels import train  # noqa: F401

PROXY = "desk.example"
TOKEN = "a-long-enough-secret"
OPEN_TO_ALL = {"/page/wording/{language}.json", "/", "/session", "/docs", "/openapi.json"}


@pytest.fixture(scope="module")
def team(stocked, tmp_path_factory):
    """It has people and no token."""
    library = shutil.copy(stocked, tmp_path_factory.mktemp("team") / "desk.db")
    secret = add_person(library, "Amal")
    with Server(library, "--allow-host", PROXY) as server:
        server.secret = server.client.headers["x-api-key"] = secret
        yield server


@pytest.fixture
def people(cli, team):
    return lambda *arguments: cli("people", *arguments, "--library", team.library)


@pytest.fixture
def window(team):
    """A client with a cookie: a new one for a secret, or that of another window."""
    with ExitStack() as opened:

        def window(secret=None, like=None):
            client = opened.enter_context(Client(team.address, team.client.description))
            if like:
                client.cookies.update(like.cookies)
            else:
                client.post("/session", json={"token": secret}).raise_for_status()
            return client

        yield window


def test_people_are_added_listed_revoked_and_added_again(people, window):
    secret = people("add", " Noor   Haddad\u200f").out.strip()
    assert window(secret).get("/session").json()["person"] == "Noor Haddad"
    assert "can sign in already" in people("add", "noor haddad").err
    assert "Give a name" in people("add", " \t").err
    assert "Nobody at this desk" in people("revoke", "Nur").err
    assert people("revoke", "NOOR HADDAD").code == 0
    assert re.search(r"^Amal\tadded \d{4}.*^Noor Haddad\trevoked", people("list").out, re.M | re.S)
    again = people("add", "noor haddad").out.strip()
    assert window(again).get("/session").json()["person"] == "Noor Haddad"
    with pytest.raises(httpx.HTTPStatusError, match="401"):
        window(secret)


def test_neither_a_secret_nor_a_cookie_is_stored_and_a_backup_keeps_both_working(
    team, window, cli, serving, tmp_path
):
    amal = window(team.secret)
    claim = f"{amal.transcript(b'Crime fell by 8%.')}/sentences/0"
    amal.patch(f"{claim}/decision", json={"assigned": "Amal"})
    amal.post(f"{claim}/notes", json={"text": "Ask the police."})
    assert cli("library", "backup", tmp_path / "copy.db", "--library", team.library).code == 0
    (cookie,), stored = amal.cookies.values(), (tmp_path / "copy.db").read_bytes()
    assert cookie != team.secret
    assert cookie.encode() not in stored and team.secret.encode() not in stored
    with serving(tmp_path / "copy.db") as copy:
        assert copy.get("/api/v1/log").status_code == 401
        copy.cookies[f"claimsift-{copy.base_url.port}"] = cookie
        for path in ("/api/v1/log", "/api/v1/people"):
            assert copy.get(path).json() == amal.get(path).json()
        (sentence,) = copy.get(claim.partition("/sentences")[0]).json()["sentences"]
    assert sentence["decision"]["assigned"] == sentence["decision"]["notes"][0]["by"] == "Amal"


def test_every_route_refuses_a_revoked_person(team, people, window):
    secret = people("add", "Ben").out.strip()
    ben, path = window(secret), team.client.transcript(b"Crime fell by 8%.")
    assert ben.get(path).status_code == 200
    stream = ben.events()
    assert next(stream)["event"] == "ready"
    people("revoke", "Ben")
    team.client.patch(f"{path}/sentences/0/decision", json={"note": "Not for Ben."})
    rest = list(stream)
    assert rest[-1]["event"] == "signed-out" and "Not for Ben" not in str(rest)

    app = create_app(None, Access())
    routes = {
        (method, re.sub(r"\{.+?\}", "1", route.path))
        for route in iter_route_contexts(app.routes)
        if route.path not in OPEN_TO_ALL
        for method in route.methods or ()
    }
    described = team.client.description["paths"].values()
    assert len(routes) >= sum(map(len, described)) > 40
    ways = (
        {"Cookie": "{}={}".format(*next(iter(ben.cookies.items())))},
        {"x-api-key": secret},
        {"Authorization": f"Bearer {secret}"},
        {},
    )
    with httpx.Client(base_url=team.address, trust_env=False) as client:
        let_in = [
            (method, address, way)
            for method, address in sorted(routes)
            for way in ways
            if client.request(method, address, headers=way).status_code != 401
        ]
    assert not let_in
    assert not ben.get("/session").json()["signed_in"]


def test_an_upload_that_outlasts_its_sign_in_is_refused(team, people, window):
    cleo = window(people("add", "Cleo").out.strip())

    def slowly():
        yield b"Crime fell "
        team.client.get("/api/v1/people")
        people("revoke", "Cleo")
        yield b"by 8%."

    assert cleo.upload("transcripts", "late.txt", slowly()).status_code == 401
    assert "late.txt" not in team.client.get("/api/v1/transcripts").text


def test_signing_out_locks_the_windows_of_that_sign_in_and_no_other(team, window):
    first, phone = window(team.secret), window(team.secret)
    second = window(like=first)
    stream = second.events()
    next(stream)
    first.delete("/session")
    assert list(stream)[-1]["event"] == "signed-out"
    assert second.get("/api/v1/transcripts").status_code == 401
    assert phone.get("/api/v1/transcripts").status_code == 200


def test_a_cookie_holds_beside_a_proxys_own_header_but_makes_no_guess_right(team, window):
    amal = window(team.secret)
    assert amal.get("/api/v1/people", headers={"Authorization": "Bearer proxy"}).status_code == 200
    assert amal.post("/session", json={"token": "guess"}).status_code == 401


def test_a_session_lapses(team, window):
    amal = window(team.secret)
    with closing(sqlite3.connect(team.library)) as file, file:
        (expires,) = file.execute("SELECT max(expires) FROM sessions").fetchone()
        file.execute("UPDATE sessions SET expires = '2020-01-01T00:00:00+00:00'")
    left = datetime.fromisoformat(expires) - datetime.now(UTC)
    assert left.total_seconds() == pytest.approx(limits.SESSION_SECONDS, rel=0.01)
    assert amal.get("/api/v1/transcripts").status_code == 401


def test_the_shared_tokens_cookie_is_void_after_signing_out_or_a_new_token(serving, library):
    secret = add_person(library, "Amal")
    with serving(library, TOKEN) as client:
        name, cookies = f"claimsift-{client.base_url.port}", []
        for token in (TOKEN, TOKEN, secret):
            cookies.append(client.post("/session", json={"token": token}).cookies[name])
            client.cookies.clear()
        client.delete("/session", headers={"Cookie": f"{name}={cookies[0]}"})
        assert signed_in(client, cookies) == [False, True, True]
    with serving(library, TOKEN[::-1]) as client:
        assert signed_in(client, cookies) == [False, False, True]


def signed_in(client, cookies):
    headers = ({"Cookie": f"claimsift-{client.base_url.port}={each}"} for each in cookies)
    return [client.get("/session", headers=each).json()["signed_in"] for each in headers]


def test_loopback_needs_no_sign_in_until_there_are_people(own_client, library, cli):
    def status_after(command):
        assert cli("people", command, "Amal", "--library", library).code == 0
        return own_client.get("/api/v1/transcripts").status_code

    session = own_client.get("/session").json()
    assert (session["signed_in"], session["has_token"], session["person"]) == (True, False, None)
    assert list(map(status_after, ("add", "revoke", "remove"))) == [401, 401, 200]


def test_a_desk_that_others_can_reach_stays_locked_whoever_is_removed():
    assert Access.for_address("127.0.0.1", None, [PROXY], lambda: True).locked
    assert Access.for_address("0.0.0.0", None, [], lambda: True).locked


def test_the_stream_says_who_has_a_claim_open_and_that_the_library_changed(
    team, window, cli, tmp_path
):
    amal, stream = window(team.secret), team.client.events()
    opened = next(stream)

    def next_of(kind):
        return next(event["data"] for event in stream if event["event"] == kind)

    at = {"window": "w", "transcript": 1, "index": 0}
    amal.put("/api/v1/presence", json=at)
    assert next_of("presence") == {"viewers": [at | {"by": "Amal"}]}
    amal.put("/api/v1/presence", json={"window": "w"})
    assert next_of("presence") == amal.get("/api/v1/presence").json() == {"viewers": []}

    (tmp_path / "otters.txt").write_text("Otters are back in the river.")
    assert cli("library", "add", tmp_path / "otters.txt", "--library", team.library).code == 0
    assert next_of("library")["revision"] > 1
    stream = amal.events(params={"after": opened["id"]})
    assert next_of("library")["revision"] > 1


def test_presence_lapses(client, monkeypatch):
    monkeypatch.setattr(limits, "PRESENCE_SECONDS", 0)
    at = {"window": "w", "transcript": 1, "index": 0}
    assert client.put("/api/v1/presence", json=at).json() == {"viewers": []}


def test_a_quiet_stream_pings(client, monkeypatch):
    monkeypatch.setattr("claimsift.desk.web.routes.events.PING_SECONDS", 0)
    stream = client.events()
    assert [next(stream)["event"] for _ in range(2)] == ["ready", "ping"]


def test_exported_decisions_go_into_train(team, train, tmp_path):  # noqa: F811
    client, wards = team.client, range(20)
    claims = [f"Violent crime in this city has doubled since 2021, says ward {n}." for n in wards]
    path = client.transcript(" ".join(claims).encode())
    for index in range(20):
        claim, even = f"{path}/sentences/{index}", index % 2 == 0
        client.patch(f"{claim}/decision", json={"status": "check" if even else "dismissed"})
        key = client.get(f"{claim}/evidence").json()["passages"][0]["key"]
        said = {"stance": "opposes"} if even else {"rejected": True}
        client.patch(f"{claim}/matches/{key}", json=said).raise_for_status()
    for task in ("worthiness", "stance"):
        only = {"transcript": path.rpartition("/")[2]}
        exported = client.get(f"/api/v1/training/{task}.jsonl", params=only).text
        assert len(exported.splitlines()) == 20
        trained = train(task, exported, name=f"our-{task}")
        assert trained.code == 0 and "left out" not in trained.err, trained.err
        card = json.loads((tmp_path / f"our-{task}/card.json").read_text())
        assert card["task"] == task and card["development"]["after"]["rows"] == 4


def certificate_for(name, folder):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    subject = x509.Name.from_rfc4514_string(f"CN={name}")
    days = now - timedelta(1), now + timedelta(1)
    made = x509.CertificateBuilder(subject, subject, key.public_key(), 1, *days)
    made = made.add_extension(x509.SubjectAlternativeName([x509.DNSName(name)]), critical=False)
    pem, plain = serialization.Encoding.PEM, serialization.NoEncryption()
    (path := folder / "proxy.pem").write_bytes(
        key.private_bytes(pem, serialization.PrivateFormat.PKCS8, plain)
        + made.sign(key, hashes.SHA256()).public_bytes(pem)
    )
    return path


@contextmanager
def tls_proxy(port, certificate, host):
    """It ends TLS, gives the desk `host` as the Host if there is one, and adds no header."""
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(certificate)

    async def pass_on(reader, writer, host=None):
        with closing(writer):
            while sent := await reader.read(65536):
                writer.write(
                    re.sub(rb"\nHost: .+\r", b"\nHost: %b\r" % host, sent) if host else sent
                )

    async def connect(reader, writer):
        from_desk, to_desk = await asyncio.open_connection("127.0.0.1", port)
        ways = pass_on(reader, to_desk, host), pass_on(from_desk, writer)
        await asyncio.gather(*ways, return_exceptions=True)

    with asyncio.Runner() as runner:
        proxy = runner.run(asyncio.start_server(connect, "127.0.0.1", 0, ssl=context))
        loop = runner.get_loop()
        (thread := threading.Thread(target=loop.run_forever)).start()
        try:
            yield proxy.sockets[0].getsockname()[1]
        finally:
            loop.call_soon_threadsafe(loop.stop)
            thread.join()
            proxy.close()


@pytest.mark.parametrize("host", [None, PROXY.encode(), b"127.0.0.1:8000"])
def test_a_desk_behind_a_tls_proxy(team, tmp_path, host):
    certificate = certificate_for(PROXY, tmp_path)
    with tls_proxy(team.port, certificate, host) as port:
        # The connection goes to loopback, and the name only into the handshake and the headers.
        client = Client(
            f"https://127.0.0.1:{port}",
            team.client.description,
            verify=ssl.create_default_context(cafile=certificate),
            headers={"Host": f"{PROXY}:{port}", "Origin": f"https://{PROXY}:{port}"},
        )
        client.event_hooks["request"].append(lambda r: r.extensions.update(sni_hostname=PROXY))
        with client:
            assert client.get("/").status_code == 200
            assert client.get("/api/v1/transcripts").status_code == 401
            cookie = client.post("/session", json={"token": team.secret}).headers["set-cookie"]
            assert {"Secure", "HttpOnly", "SameSite=strict"} <= set(cookie.split("; "))
            client.headers["Cookie"] = cookie.partition(";")[0]
            path, stream = client.transcript(b"Crime fell by 8%."), client.events()
            next(stream)
            client.patch(f"{path}/sentences/0/decision", json={"status": "done"})
            decided = next(event["data"] for event in stream if event["event"] == "decision")
            assert decided["decision"]["by"] == "Amal"
            for foreign in (
                {"Origin": "https://other.example"},
                {"Origin": f"http://{PROXY}:1"},
                {"Origin": f"https://{PROXY}:1", "Sec-Fetch-Site": "same-site"},
            ):
                assert client.get(path, headers=foreign).status_code == 403
            client.delete("/session")
            assert list(stream)[-1]["event"] == "signed-out"
    assert team.client.get(path, headers={"Host": "other.example"}).status_code == 403


@pytest.mark.parametrize("given", ["Desk.Example", "desk.example:8443", "https://desk.example/"])
def test_the_proxy_may_be_given_by_its_address(given):
    assert Access.for_address("127.0.0.1", TOKEN, [given]).knows("desk.example:8443")
