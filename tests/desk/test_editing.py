"""Correcting a transcript, with people's work following its sentence."""

import random

import pytest

from claimsift.newsroom.store import DERIVED, joining, transcripts

CRIME = "Violent crime in this city has doubled since 2021."
SPEECH = f"""HALLORAN: Good evening. We built a tram. It was lovely.
OKONDE: {CRIME} People are tired.
MR OKONDE: Thank you."""


@pytest.fixture
def path(client):
    return client.transcript(SPEECH)


def said(client, path, *names):
    return [
        tuple(each[name] for name in names) if names[1:] else each[names[0]]
        for each in client.get(path).json()["sentences"]
    ]


def undo_last(client, path):
    number = path.rpartition("/")[2]
    last = client.get("/api/v1/log", params={"transcript": number}).json()["entries"][0]
    return client.post(f"/api/v1/log/{last['id']}/undo")


def test_every_table_of_sentences_rows_is_known_to_a_join(client):
    with client.desk.file.reading() as db:
        tables = db.execute(
            """SELECT each.name FROM sqlite_schema AS each, pragma_table_info(each.name) AS columns
            WHERE columns.name IN ('transcript', 'sentence') GROUP BY 1 HAVING count(*) = 2"""
        )
        assert {name for (name,) in tables} == {*joining.TABLES, *DERIVED, "events"}


def test_a_misheard_word_is_scored_and_searched_again(client):
    path = client.transcript("OKONDE: Violets climb, I think.")
    sentence = f"{path}/sentences/0"
    assert client.get(f"{sentence}/evidence").json()["fact_checks"] == []
    fix = {"text": f" {CRIME}\n", "was": "Violets climb, I think."}
    answer = client.put(f"{sentence}/text", json=fix).json()
    (now,) = answer["sentences"]
    assert (now["text"], now["as_read"], now["found"]) == (CRIME, fix["was"], None)
    assert now["score"] > 0.5 and answer["transcript"]["claims"] == 1
    assert client.get(f"{sentence}/evidence").json()["fact_checks"]
    assert all(fix["was"] in client.get(f"{path}/{f}").text for f in ("claims.csv", "report.html"))

    stale = client.put(f"{sentence}/text", json=fix | {"text": "Violins chime."})
    assert (stale.status_code, stale.json()["present"]["text"]) == (409, CRIME)
    undo_last(client, path)
    assert said(client, path, "text", "as_read", "is_claim") == [(fix["was"], None, False)]


def test_speakers_are_merged_and_a_run_is_given_to_another(client, path):
    client.post(f"{path}/speakers", json={"old": "MR OKONDE", "new": "OKONDE"})
    client.put(f"{path}/sentences/1/speaker", json={"speaker": " Ines  Vale", "last": 2})
    assert said(client, path, "speaker") == ["HALLORAN", *["Ines Vale"] * 2, *["OKONDE"] * 3]
    assert "Ines Vale" in client.get(f"{path}/report.html").text.partition('id="transcript"')[2]
    assert client.post(f"{path}/sentences/0/join").status_code == 409
    assert client.post(f"{path}/speakers", json={"old": "MR OKONDE", "new": "X"}).status_code == 404
    backwards = {"speaker": "X", "last": 0}
    assert client.put(f"{path}/sentences/1/speaker", json=backwards).status_code == 422


def test_scores_after_a_change_of_speakers_are_those_of_a_fresh_reading(client, debate):
    path = client.transcript(debate)
    before, (host, *_, guest) = (
        said(client, path, "score"),
        dict.fromkeys(said(client, path, "speaker")),
    )
    client.post(f"{path}/speakers", json={"old": host, "new": guest})
    with client.desk.file.reading() as db:
        sentences = transcripts.sentences(db, int(path.rpartition("/")[2]))
    fresh = pytest.approx(list(client.desk.models.scores(sentences)), abs=0.02)
    assert before != fresh and said(client, path, "score") == fresh


def test_a_new_name_holds_for_what_a_live_transcript_hears_next(client):
    number = client.post("/api/v1/live").json()["id"]
    path, line = f"/api/v1/transcripts/{number}", {"speaker": "S1", "final": True}
    client.post(f"/api/v1/live/{number}", json=line | {"text": "Good evening."})
    for old, new in (("S1", "Okonde"), ("Okonde", "Tomas Okonde")):
        client.post(f"{path}/speakers", json={"old": old, "new": new})
    client.post(f"{path}/sentences/0/split", json={"before": "Good"})
    client.post(f"/api/v1/live/{number}", json=line | {"text": "Thank you."})
    client.post(f"/api/v1/live/{number}/end")
    assert said(client, path, "speaker") == ["Tomas Okonde"] * 3
    assert len(set(said(client, path, "id"))) == 3


def test_work_follows_its_sentence_and_the_old_numbering_is_refused(client, path):
    crime = f"{path}/sentences/3"
    client.patch(f"{crime}/decision", json={"status": "check"})
    client.post(f"{crime}/notes", json={"text": "Ask the police."})
    client.put(f"{crime}/pins/a", json={"link": {"url": "https://example.org/crime"}})
    key = client.get(f"{crime}/evidence").json()["fact_checks"][0]["key"]
    client.put(f"{crime}/matches/{key}", json={"rejected": True})

    client.post(f"{path}/sentences/1/join")
    before = client.get(path).json()["sentences"]
    for method, route, body in (
        ("PATCH", "decision", {"status": "done"}),
        ("POST", "notes", {"text": "Late."}),
        ("PUT", f"matches/{key}", {}),
        ("PUT", "pins/b", {"link": {"url": "https://example.org"}}),
        ("DELETE", "pins/a", None),
        ("DELETE", "series", None),
        ("PUT", "text", {"text": "Other words."}),
        ("PUT", "wording", {"text": "Other words."}),
        ("PUT", "speaker", {"speaker": "X"}),
        ("POST", "split", {"before": "People"}),
        ("POST", "join", None),
        ("GET", "evidence", None),
    ):
        late = client.request(method, f"{crime}/{route}", params={"sentence": 3}, json=body)
        assert late.status_code == 409, route
    moved = before[2]
    assert (moved["id"], moved["text"], moved["pins"]) == (3, CRIME, 1)
    assert [note["text"] for note in moved["decision"]["notes"]] == ["Ask the police."]
    assert said(client, path, "decision") == [None, None, moved["decision"], None, None]
    evidence = client.get(f"{path}/sentences/2/evidence", params={"sentence": 3}).json()
    assert evidence["fact_checks"][0]["correction"]["rejected"]


def test_the_half_that_is_the_claim_keeps_the_decision(client):
    path = client.transcript(f"Well thank you, {CRIME.lower()}")
    client.patch(f"{path}/sentences/0/decision", json={"status": "check"})
    for before, status in (("Well thank yew,", 409), ("", 422), ("Well thank you, ", 200)):
        answer = client.post(f"{path}/sentences/0/split", json={"before": before})
        assert answer.status_code == status
    first, second = answer.json()["sentences"]
    assert (first["text"], first["decision"]) == ("Well thank you,", None)
    assert (second["id"], second["decision"]["status"]) == (0, "check")


def test_a_split_is_not_undone_once_its_halves_have_two_speakers(client, path):
    client.post(f"{path}/sentences/0/split", json={"before": "Good", "keep": "first"})
    split = client.get("/api/v1/log").json()["entries"][0]["id"]
    client.put(f"{path}/sentences/0/speaker", json={"speaker": "OKONDE"})
    assert client.post(f"/api/v1/log/{split}/undo").status_code == 409
    undo_last(client, path)
    client.post(f"/api/v1/log/{split}/undo")
    assert said(client, path, "text")[0] == "Good evening."


def test_a_join_keeps_both_decisions_or_is_refused_and_can_be_undone(client, path):
    for index, rating in ((3, "False"), (4, "True")):
        client.patch(f"{path}/sentences/{index}/decision", json={"rating": rating})
    assert client.post(f"{path}/sentences/3/join").status_code == 409
    assert client.post(f"{path}/sentences/5/join").status_code == 409
    client.patch(f"{path}/sentences/4/decision", json={"rating": "", "status": "check"})
    client.put(f"{path}/sentences/4/pins/a", json={"link": {"url": "https://example.org"}})
    before = said(client, path, "id", "text", "score", "pins")
    (whole,) = client.post(f"{path}/sentences/3/join").json()["sentences"]
    assert (whole["decision"]["rating"], whole["decision"]["status"]) == ("False", "check")
    assert whole["pins"] == 1
    undo_last(client, path).raise_for_status()
    assert said(client, path, "id", "text", "score", "pins") == before
    assert [d and d["status"] for d in said(client, path, "decision")[3:5]] == [None, "check"]


def test_no_run_of_joins_splits_and_undoing_loses_a_word_or_a_note(client, path):
    chance, words = random.Random(17), " ".join(said(client, path, "text"))
    for index in range(6):
        client.post(f"{path}/sentences/{index}/notes", json={"text": str(index)})
    for _ in range(20):
        before = said(client, path, "id", "text")
        index = chance.randrange(len(before))
        half = {"before": before[index][1].split()[0], "keep": chance.choice(["first", "second"])}
        route, body = chance.choice([("join", None), ("split", half)])
        done = client.post(f"{path}/sentences/{index}/{route}", json=body).is_success
        if done and chance.random() < 0.4:
            undo_last(client, path).raise_for_status()
            assert said(client, path, "id", "text") == before
        indexes, texts, decisions = zip(
            *said(client, path, "index", "text", "decision"), strict=True
        )
        assert list(indexes) == list(range(len(indexes))) and " ".join(texts) == words
        assert sorted(n["text"] for d in decisions if d for n in d["notes"]) == list("012345")


def test_an_edit_sent_twice_counts_once(client, path):
    for _ in range(2):
        client.post(
            f"{path}/sentences/0/join", headers={"Idempotency-Key": path}
        ).raise_for_status()
    assert len(said(client, path, "id")) == 5


def test_a_reworded_claim_is_searched_alone_and_exported_beside_the_spoken_words(client):
    path = client.transcript("OKONDE: You all know what happened to it.")
    sentence = f"{path}/sentences/0"
    client.put(f"{sentence}/wording", json={"text": CRIME, "was": None})
    evidence = client.get(f"{sentence}/evidence").json()
    assert evidence["reworded"] == CRIME and evidence["fact_checks"] and evidence["passages"]
    assert client.put(f"{sentence}/wording", json={"text": "No.", "was": None}).status_code == 409
    client.patch(f"{sentence}/decision", json={"rating": "False"})
    for export in ("claims.csv", "report.html", "claimreview.json"):
        text = client.get(f"{path}/{export}").text
        assert CRIME in text and "what happened to it" in text
    client.put(f"{sentence}/wording", json={"text": ""})
    assert client.get(f"{sentence}/evidence").json()["fact_checks"] == []


def test_a_date_is_logged_undone_and_not_set_over_a_newer_one(client, path):
    assert client.patch(path, json={"date": "2024-03-01", "seen": {"date": None}}).json()["edition"]
    assert (
        client.patch(path, json={"date": "2023-03-01", "seen": {"date": None}}).status_code == 409
    )
    undo_last(client, path)
    assert client.get(path).json()["transcript"]["date"] is None
