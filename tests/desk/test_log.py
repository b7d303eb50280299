"""Two people on one claim: nothing is overwritten unseen, and all is logged and can be undone."""

import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from claimsift.newsroom import limits
from claimsift.newsroom.addresses import is_web_address
from claimsift.newsroom.store import people
from tests.desk.conftest import Client, add_person

CRIME = "Violent crime in this city has doubled since 2021."


@pytest.fixture(scope="module")
def amal(serving, stocked, tmp_path_factory):
    library = shutil.copy(stocked, tmp_path_factory.mktemp("log") / "desk.db")
    with serving(library) as client:
        client.library, client.headers["x-api-key"] = library, add_person(library, "Amal")
        yield client


@pytest.fixture(scope="module")
def ben(amal):
    secret = add_person(amal.library, "Ben")
    with Client(amal.address, amal.description, headers={"x-api-key": secret}) as client:
        yield client


@pytest.fixture
def path(amal):
    return amal.transcript(f"{CRIME} Thank you.".encode())


@pytest.fixture
def claim(path):
    return f"{path}/sentences/0"


def decide(client, claim, headers=None, **fields):
    return client.patch(f"{claim}/decision", json=fields, headers=headers)


def decision(client, path, index=0):
    return client.get(path).json()["sentences"][index]["decision"]


def entries(client, path, **asked):
    asked["transcript"] = path.rpartition("/")[2]
    return client.get("/api/v1/log", params=asked).json()["entries"]


def undo(client, entry, **options):
    return client.post(f"/api/v1/log/{entry['id']}/undo", **options)


def test_old_writes_to_other_fields_are_merged_and_to_the_same_refused(amal, ben, claim, path):
    blank = {"status": None, "rating": "", "assigned": None, "text": CRIME}
    decide(amal, claim, status="check", seen=blank).raise_for_status()
    decide(ben, claim, rating="False", seen=blank).raise_for_status()
    refused = decide(ben, claim, status="dismissed", assigned="Ben", seen=blank)
    assert refused.status_code == 409
    said = refused.json()
    assert (said["fields"], said["by"]) == (["status"], "Amal")
    assert said["present"]["decision"] == (kept := decision(amal, path))
    assert (kept["status"], kept["rating"], kept["assigned"]) == ("check", "False", None)
    # The same change twice is no quarrel, and a client that saw nothing works as it always has.
    assert decide(ben, claim, status="check", seen=blank).status_code == 200
    assert decide(ben, claim, status="done").json()["decision"]["status"] == "done"
    assert [(e["by"], e["before"], e["after"]) for e in entries(amal, path)] == [
        ("Ben", {"status": "check"}, {"status": "done"}),
        ("Ben", {"rating": ""}, {"rating": "False"}),
        ("Amal", {"status": None}, {"status": "check"}),
    ]


def test_of_many_who_rate_at_once_one_succeeds(amal, claim, path):
    def rate(number):
        return decide(amal, claim, rating=str(number), seen={"rating": ""}).status_code

    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(rate, range(8)))
    assert sorted(answers) == [200] + [409] * 7
    assert decision(amal, path)["rating"] == str(answers.index(200))


def test_a_write_about_other_words_is_refused(amal, claim, path):
    seen = {"text": "Violent crime has halved."}
    assert decide(amal, claim, rating="True", seen=seen).json()["fields"] == ["text"]
    assert amal.post(f"{claim}/notes", json={"text": "So?", "seen": seen}).status_code == 409
    assert amal.patch(f"{claim}/decision?sentence=1", json={"status": "done"}).status_code == 409
    assert decision(amal, path) is None


def test_a_write_that_is_sent_again_counts_once(amal, ben, claim, path):
    decide(amal, claim, {"Idempotency-Key": "a"}, status="check")
    decide(ben, claim, {"Idempotency-Key": "a"}, status="done")
    again = decide(amal, claim, {"Idempotency-Key": "a"}, status="check", seen={"status": None})
    assert again.json()["decision"]["status"] == "done"
    for _ in range(2):
        noted = amal.post(f"{claim}/notes", json={"text": "Ok"}, headers={"Idempotency-Key": "b"})
    assert len(noted.json()["decision"]["notes"]) == 1
    last = entries(amal, path)[0]
    first, second = (undo(amal, last, headers={"Idempotency-Key": "c"}).json() for _ in range(2))
    assert first == second and len(entries(amal, path)) == 4


def test_undo_adds_the_opposite_and_never_takes_a_later_change_with_it(amal, ben, claim, path):
    decide(amal, claim, status="check", assigned="ben")
    decide(ben, claim, status="done")
    done, assigned = entries(amal, path)
    assert assigned["after"] == {"status": "check", "assigned": "Ben"}
    assert undo(amal, assigned).status_code == 409
    undone = undo(amal, done).json()
    assert (undone["undoes"], undone["by"], undone["after"]) == (done["id"], "Amal", done["before"])
    assert undo(amal, done).status_code == 409
    again = undo(amal, assigned).json()
    assert decision(amal, path) is None
    undo(ben, again)
    assert decision(amal, path)["assigned"] == "Ben"
    assert [e["undone"] for e in entries(amal, path)] == [False, True, False, True, True]
    assert len(entries(ben, path, mine=True)) == len(entries(amal, path, by="Ben")) == 2
    assert [e["id"] for e in entries(amal, path, before=undone["id"], limit=1)] == [done["id"]]
    assert entries(amal, path, index=1) == []
    assert undo(amal, {"id": 10**6}).status_code == 404


def test_the_log_cannot_be_rewritten_and_goes_with_its_transcript(amal, claim, path):
    amal.post(f"{claim}/notes", json={"text": "A confidential source."})
    with closing(sqlite3.connect(amal.library)) as file:
        with file, pytest.raises(sqlite3.IntegrityError, match="append-only"):
            file.execute("UPDATE log SET person = 'Ben'")
        amal.delete(path)
        assert not file.execute("SELECT 1 FROM notes WHERE text LIKE '%confid%'").fetchall()
    assert entries(amal, path) == []


def test_notes_are_a_thread_that_includes_the_released_field(amal, ben, claim, path, monkeypatch):
    def thread():
        return [(note["by"], note["text"]) for note in decision(amal, path)["notes"]]

    decide(ben, claim, note="From a script.")
    amal.post(f"{claim}/notes", json={"text": " Ask the police.\n"})
    mine = ben.post(f"{claim}/notes", json={"text": "Asked."}).json()["decision"]["notes"][-1]
    whole = [("Ben", "From a script."), ("Amal", "Ask the police."), ("Ben", "Asked.")]
    assert thread() == whole and decision(amal, path)["note"] == "From a script."
    assert amal.delete(f"{claim}/notes/{mine['id']}").status_code == 403
    assert undo(amal, entries(amal, path)[0]).status_code == 403
    ben.delete(f"{claim}/notes/{mine['id']}").raise_for_status()
    assert thread() == whole[:2]
    assert ben.delete(f"{claim}/notes/{mine['id']}").status_code == 404
    undo(ben, entries(ben, path)[0]).raise_for_status()
    assert decision(amal, path)["notes"][-1] == mine
    assert ben.delete(f"{claim}/notes/0").json()["decision"]["note"] == ""
    assert thread() == whole[1:]
    for text in (" ", "a" * (limits.NOTE_CHARACTERS + 1)):
        assert amal.post(f"{claim}/notes", json={"text": text}).status_code == 422
    monkeypatch.setattr(limits, "NOTES", 2)
    assert amal.post(f"{claim}/notes", json={"text": "More."}).status_code == 413


def test_a_stance_leaves_anothers_rejection_standing(amal, ben, claim, path):
    key = amal.get(f"{claim}/evidence").json()["passages"][0]["key"]
    match = f"{claim}/matches/{key}"

    def said(evidence):
        return next(p["correction"] for p in evidence["passages"] if p["key"] == key)

    amal.patch(match, json={"rejected": True, "seen": {"rejected": False}})
    both = ben.patch(match, json={"stance": "opposes", "seen": {"rejected": False, "stance": None}})
    assert said(both.json()) == {"rejected": True, "stance": "opposes"}
    refused = amal.patch(match, json={"stance": "neutral", "seen": {"stance": None}}).json()
    assert (refused["by"], said(refused["present"])) == ("Ben", said(both.json()))
    stance, rejection = entries(amal, path)
    assert rejection["kind"] == "correction" and "crime" in rejection["subject"]
    undo(amal, rejection).raise_for_status()
    assert said(amal.get(f"{claim}/evidence").json()) == {"rejected": False, "stance": "opposes"}
    assert said(amal.put(match, json={}).json()) == {"rejected": False, "stance": None}
    assert undo(ben, stance).status_code == 409


def test_a_join_keeps_the_work_on_both_sentences_and_its_undoing_parts_it_again(amal, ben):
    path = amal.transcript(f"{CRIME} Violent crime has doubled since 2021. Thank you.".encode())
    first, second, last = (f"{path}/sentences/{index}" for index in range(3))
    for client, claim, status, stance in (
        (amal, first, "done", "supports"),
        (ben, second, "check", "neutral"),
    ):
        decide(client, claim, status=status, rating=status, note=status)
        client.post(f"{claim}/notes", json={"text": stance})
        key = client.get(f"{claim}/evidence").json()["passages"][0]["key"]
        client.patch(f"{claim}/matches/{key}", json={"stance": stance})
    decide(ben, last, status="dismissed")
    assert amal.post(f"{first}/join").json()["fields"] == ["rating"]
    decide(amal, first, rating="")

    def work():
        stances = amal.get("/api/v1/training/stance.jsonl", params={"transcript": path[20:]}).text
        decided = [sentence["decision"] for sentence in amal.get(path).json()["sentences"]]
        notes = [[(note["by"], note["text"]) for note in each["notes"]] for each in decided]
        places = [(e["id"], e["index"]) for e in entries(amal, path) if e["kind"] == "note"]
        return [(each["status"], each["rating"]) for each in decided], notes, places, stances

    apart = work()
    amal.post(f"{first}/join").raise_for_status()
    fields, (notes, _), places, stances = work()
    assert fields == [("check", "check"), ("dismissed", "")]
    merged = {"done\n\ncheck", "check\n\ndone"}
    assert [text for _, text in notes if text not in merged] == ["supports", "neutral"]
    assert len(notes) == 3 and [index for _, index in places] == [0, 0] and not stances
    join = entries(amal, path)[0]
    decide(ben, first, status="done")
    assert undo(amal, join).status_code == 409
    undo(ben, entries(amal, path)[0])
    undo(amal, join).raise_for_status()
    assert work() == apart


def test_only_somebody_who_can_sign_in_is_assigned(amal, claim):
    add_person(amal.library, "Cleo")
    decide(amal, claim, assigned="Cleo").raise_for_status()
    with amal.desk.file.writing() as db:
        people.revoke(db, "Cleo")
    assert decide(amal, claim, assigned="Cleo", status="done").status_code == 200
    assert decide(amal, claim, assigned="").json()["decision"]["assigned"] is None
    assert [decide(amal, claim, assigned=name).status_code for name in ("Cleo", "X")] == [422] * 2


@pytest.mark.parametrize(
    ("fields", "is_claim"),
    [
        ({"note": "Odd."}, False),
        ({"status": "dismissed"}, False),
        ({"status": "dismissed", "rating": "True"}, False),
        ({"rating": "True"}, True),
        ({"status": "check"}, True),
        ({"assigned": "Amal"}, True),
        ({"promoted": True}, True),
    ],
)
def test_a_decision_on_a_low_score_shows_and_only_some_make_a_claim(amal, path, fields, is_claim):
    sentence = decide(amal, f"{path}/sentences/1", **fields).json()
    assert sentence["score"] < 0.5 and sentence["is_claim"] == is_claim
    assert fields.items() <= sentence["decision"].items()


def test_a_malformed_address_is_refused_and_a_pasted_one_trimmed(amal, claim, path):
    refused = decide(amal, claim, url="example.org/1", rating="False")
    assert refused.status_code == 422 and decision(amal, path) is None
    pasted = decide(amal, claim, url=" https://example.org/1\n").json()
    assert pasted["decision"]["url"] == "https://example.org/1"


def test_what_is_a_web_address():
    whole = (
        *("https://example.org", "HTTP://Example.org:8080/a?b=1#c", "https://مثال.مصر/تحقق"),
        *("http://192.0.2.7/1", "http://[2001:db8::1]/", "https://example.org/@desk/1"),
    )
    malformed = (
        *("example.org", "htps://example.org", "https:/example.org", "https://", "https://example"),
        *("https://exa mple.org", "https://example.org/a b", "https://example..org", "ftp://a.org"),
        *("javascript:alert(1)", "https://a@example.org", "https://example.org:99999"),
        *("https://https://example.org", "https://example,org", "https://example.org/\u202e"),
    )
    assert tuple(filter(is_web_address, whole + malformed)) == whole
