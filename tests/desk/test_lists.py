"""The desk, live mode and the digest rank with the library, and know subjects."""

import csv
import io
import json

import pytest

import claimsift
from tests.checking.test_lists import CHECKED, SAID, TURBINES, library_with


@pytest.fixture
def client(serving, tmp_path):
    with serving(library_with(tmp_path)) as client:
        yield client


def rows(client, transcript):
    exported = client.get(f"{transcript}/claims.csv").text.lstrip("\ufeff")
    return list(csv.DictReader(io.StringIO(exported)))


def test_the_list_follows_the_library_the_date_and_the_words(client):
    transcript = client.transcript(" ".join(SAID).encode())
    listed = rows(client, transcript)
    assert (listed[0]["text"], listed[0]["raised_by"]) == (TURBINES, CHECKED)
    assert {row["text"]: row["subject"] for row in listed}[SAID[3]] == "health"
    client.patch(transcript, json={"date": "2020-01-01"}).raise_for_status()
    assert not any(row["raised_by"] for row in rows(client, transcript))
    client.patch(transcript, json={"date": None}).raise_for_status()
    assert rows(client, transcript)[0]["raised_by"] == CHECKED
    sentence = client.sentence(transcript, TURBINES)
    client.put(f"{sentence}/text", json={"text": "Rents rose by 4%."}).raise_for_status()
    assert not any(row["raised_by"] for row in rows(client, transcript))
    assert client.delete(transcript).is_success


def test_a_published_check_raises_its_repeats_and_not_itself(serving, tmp_path):
    with serving(tmp_path / "desk.db") as client:
        rated = client.transcript(" ".join(SAID).encode())
        decision = {"status": "done", "rating": "False", "url": "https://desk.example/birds"}
        client.patch(f"{client.sentence(rated, TURBINES)}/decision", json=decision)
        assert not any(row["raised_by"] for row in rows(client, rated))
        again = client.transcript(b"Taxes rose by 9% last year. Wind turbines kill all our birds.")
        assert rows(client, again)[0]["raised_by"] == TURBINES


def test_ranking_over_http_uses_the_library_only_when_asked(client):
    def best(**more):
        asked = {"sentences": SAID, "top": 1, **more}
        return client.post("/api/v1/rank", json=asked).json()["sentences"][0]["text"]

    assert best() != best(library=True) == TURBINES
    assert best(mode=["promised"]) == SAID[4]
    assert client.post("/api/v1/rank", json={"text": "Hi.", "kind": ["x"]}).status_code == 422


def test_the_digest_is_raised_grouped_and_filtered(client, cli, tmp_path):
    client.transcript(" ".join([*SAID[:2], "Turbines are bad for wild birds.", *SAID[3:]]).encode())
    followed = client.put("/api/v1/subjects", json={"subjects": ["Fishing: quotas"]}).json()
    assert followed == {"subjects": [{"name": "Fishing", "words": ["quotas"]}]}
    library = tmp_path / "checks.db"
    digest = claimsift.digest(library=library)
    said = [each.sayings[0] for each in (*digest.rated, *digest.claims)]
    assert {each.raised_by.claim for each in said if each.raised_by} == {CHECKED}
    text = cli("digest", "--library", library, "--format", "markdown").out
    assert text.index("### Fishing") < text.index("cod quota") < text.index("### Health")
    only = client.get("/api/v1/inbox", params={"subject": "health"}).json()
    assert [each["text"] for each in only["claims"]] == [SAID[3]] and not only["rated"]
    refused = client.put("/api/v1/subjects", json={"subjects": [": cod"]})
    assert refused.json()["code"] == "subject_without_name"
    assert client.get("/api/v1/subjects").json() == followed


def test_live_mode_says_what_it_raised(cli, tmp_path):
    options = "--library", library_with(tmp_path), "--format", "jsonl"
    printed = cli("live", "-", *options, stdin="\n".join(SAID).encode() + b"\n").out
    (raised,) = (e for e in map(json.loads, printed.splitlines()) if e.get("raised_by"))
    assert (raised["text"], raised["rank"], raised["raised_by"]["claim"]) == (TURBINES, 1, CHECKED)
