import json
from contextlib import closing
from itertools import islice, pairwise
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from claimsift import Library
from claimsift.desk.live import open_transcripts
from claimsift.desk.live.following_lock import following_lock
from claimsift.desk.live.open_transcripts import OpenTranscripts
from claimsift.desk.live.transcript import LiveTranscript
from claimsift.errors import ModelError
from claimsift.newsroom.store import DeskFile, live_steps, transcripts
from claimsift.newsroom.store.live_steps import Step
from claimsift.records.documents import Document
from tests.desk.test_live_text import LAYOUTS, TURNS, laid_out

CRIME = "Violent crime in this city has doubled since 2021."
UNRANKED = SimpleNamespace(scores=lambda said, so_far: np.zeros(len(said)), ranking_fingerprint="")


def fail(*_, **__):
    raise ModelError("Out of memory.")


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    with closing(DeskFile(tmp_path_factory.mktemp("live") / "desk.db")) as file:
        yield file


def started(file):
    with file.writing() as db:
        return transcripts.create(db, Document(name="Live", sentences=()), live=True)


def stored(file, transcript):
    with file.reading() as db:
        return [(each.speaker, each.text) for each in transcripts.sentences(db, transcript)]


def is_live(file, transcript):
    with file.reading() as db:
        return transcripts.summary(db, transcript).live


@settings(max_examples=40)
@given(
    layout=st.sampled_from(list(LAYOUTS)),
    turns=TURNS,
    cuts=st.dictionaries(
        st.integers(0, 500), st.sampled_from(["", "killed", "stopped", "failed"]), max_size=8
    ),
)
def test_kills_stops_and_failures_anywhere_leave_the_sentences_of_one_pass(
    file, layout, turns, cuts
):
    text, transcript, models = laid_out(layout, turns), started(file), SimpleNamespace()
    vars(models).update(vars(UNRANKED))
    live = LiveTranscript(file, models, transcript, "followed")
    for start, end in pairwise([0, *sorted(cuts), len(text)]):
        step = Step("text", text[start:end])
        if cuts.get(end) == "failed":
            models.scores = fail
            with pytest.raises(ModelError):
                live.hear(step)
            models.scores = UNRANKED.scores
        live.hear(step)
        if cuts.get(end) == "stopped":
            live.end(on_purpose=False)
            with file.writing() as db:
                transcripts.change(db, transcript, live=True)
        if cuts.get(end) in ("killed", "stopped"):
            live = LiveTranscript(file, models, transcript, "followed")
    live.end(on_purpose=True)
    assert stored(file, transcript) == [(name, each) for name, said in turns for each in said]


@settings(max_examples=25)
@given(turns=TURNS, chance=st.randoms(use_true_random=False))
def test_pieces_that_are_sent_again_count_once_also_after_a_restart(file, turns, chance):
    transcript, sent = started(file), []
    desk = OpenTranscripts(file, UNRANKED, lambda _: None)
    for name, said in turns:
        words = f"{name}: {' '.join(said)}".split()
        for start, end in pairwise([0, *sorted(chance.sample(range(1, len(words)), 2)), None]):
            piece = Step("text", " ".join(words[start:end]) + "\n", key=str(len(sent)))
            sent.append((piece, desk.hear(transcript, piece)))
            if chance.random() < 0.3:
                desk = OpenTranscripts(file, UNRANKED, lambda _: None)
            again, answer = chance.choice(sent)
            assert desk.hear(transcript, again) == answer
    desk.end(transcript)
    assert stored(file, transcript) == [(name, each) for name, said in turns for each in said]


@pytest.mark.parametrize(
    ("first", "then", "sentences"),
    [
        ("We built 4,0", "00 homes.", ["We built 4,000 homes."]),
        ("It fell by 3.", "5 percent.", ["It fell by 3.5 percent."]),
        ("It fell in 2021.", "\n5 percent.", ["It fell in 2021.", "5 percent."]),
        ("we built homes", " crime fell", ["we built homes", "crime fell"]),
    ],
)
def test_silence_ends_a_sentence_but_not_in_the_middle_of_a_word(file, first, then, sentences):
    live = LiveTranscript(file, UNRANKED, transcript := started(file), "followed")
    for step in (Step("text", first), *[Step("pause")] * 2, *[Step("silence")] * 2):
        live.hear(step)
    assert stored(file, transcript) == [(None, first)]
    live = LiveTranscript(file, UNRANKED, transcript, "followed")
    live.hear(Step("text", then))
    live.end(on_purpose=True)
    assert [text for _, text in stored(file, transcript)] == sentences


@pytest.mark.parametrize("feed", ["followed", "pieces"])
def test_a_typed_line_is_not_mixed_into_an_unfinished_sentence(file, feed):
    live = LiveTranscript(file, UNRANKED, transcript := started(file), feed)
    desk = OpenTranscripts(file, UNRANKED, lambda _: None)
    live.hear(Step("text", "OKONDE: Hello.\nHALLORAN: The debt has grown to\n"))
    desk.hear(transcript, Step("text", "And rents too\n"), separate=True)
    desk.hear(transcript, Step("text", "Okonde: That is wrong.\n"), separate=True)
    live.hear(Step("text", "310 million dollars.\n"))
    assert stored(file, transcript)[1:] == [
        ("HALLORAN", "And rents too"),
        ("OKONDE", "That is wrong."),
        ("HALLORAN", "The debt has grown to 310 million dollars."),
    ]


def test_a_transcript_that_everybody_has_left_is_ended_with_its_last_words(file, monkeypatch):
    followed, killed, forgotten = numbers = [started(file) for _ in range(3)]
    for transcript in (followed, killed):
        with file.writing() as db:
            live_steps.set_origin(db, transcript, "-", None)
        LiveTranscript(file, UNRANKED, transcript, "followed").hear(Step("text", "The ferry"))
    desk = OpenTranscripts(file, UNRANKED, lambda _: None)
    desk.hear(forgotten, Step("text", "The ferry\n"))
    monkeypatch.setattr(open_transcripts, "LOOK_SECONDS", -1)
    with following_lock(file, followed):
        for wait, still_live in (
            ("IDLE_SECONDS", [True, True, True]),
            ("RESTART_SECONDS", [True, False, True]),
            ("FORGOTTEN_SECONDS", [True, False, False]),
        ):
            monkeypatch.setattr(open_transcripts, wait, -1)
            desk.notice_pauses()
            assert [is_live(file, number) for number in numbers] == still_live
    assert stored(file, killed) == stored(file, forgotten) == [(None, "The ferry")]
    desk.hear(forgotten, Step("text", "has closed.\n"))
    assert stored(file, forgotten) == [(None, "The ferry has closed.")]
    assert is_live(file, forgotten)


def test_a_key_stands_for_one_piece_even_after_the_end(client):
    path = f"/api/v1/live/{client.post('/api/v1/live').json()['id']}"
    piece = {"text": "Good evening to you.", "key": "first"}
    (first,) = client.post(path, json=piece).json()["sentences"]
    assert client.post(path, json=piece | {"text": "Good night."}).status_code == 409
    client.post(f"{path}/end")
    (again,) = client.post(path, json=piece).json()["sentences"]
    assert (again["index"], again["text"]) == (first["index"], piece["text"])


def test_a_live_transcript_can_be_corrected_while_it_goes_on(client):
    number = client.post("/api/v1/live").json()["id"]
    path, transcript = f"/api/v1/live/{number}", f"/api/v1/transcripts/{number}"
    client.post(path, json={"text": "SPEAKER 1: Good evening. To you all. The debt has"})
    client.post(f"{transcript}/sentences/0/join", json={}).raise_for_status()
    renaming = {"old": "SPEAKER 1", "new": "Okonde"}
    client.post(f"{transcript}/speakers", json=renaming).raise_for_status()
    (last,) = client.post(path, json={"text": "doubled."}).json()["sentences"]
    assert (last["index"], last["speaker"], last["text"]) == (1, "Okonde", "The debt has doubled.")


def test_a_sentence_is_scored_by_the_piece_that_ends_it(client):
    path = f"/api/v1/live/{client.post('/api/v1/live').json()['id']}"
    start = {"text": "Violent crime in this city", "speaker": "Okonde", "start": 61}
    assert client.post(path, json=start).json()["sentences"] == []
    (claim,) = client.post(path, json={"text": "has doubled since 2021. And"}).json()["sentences"]
    assert (claim["text"], claim["speaker"], claim["start"]) == (CRIME, "Okonde", 61)
    assert claim["score"] > 0.5
    assert client.post(f"{path}/end").json()["sentences"][0]["text"] == "And"
    assert client.post(path, json={"text": "Too late."}).status_code == 409


def test_a_listener_that_comes_back_misses_nothing_and_gets_the_matches(own_client):
    client = own_client
    path = f"/api/v1/live/{client.post('/api/v1/live').json()['id']}"
    with closing(client.events()) as events:
        next(events)
        client.post(path, json={"text": "Good evening to you."})
        last = next(event for event in events if event["event"] == "sentence")
    client.post(path, json={"text": f"Thank you for coming. {CRIME}"})
    with closing(client.events(headers={"Last-Event-ID": last["id"]})) as events:
        missed = (event for event in events if event["event"] in ("sentence", "evidence"))
        thanks, claim, match = (event["data"] for event in islice(missed, 3))
    assert (thanks["index"], claim["text"]) == (1, CRIME)
    assert match["found"]["fact_checks"][0]["rating"] == "False"
    assert next(client.events(params={"after": 10**6}))["event"] == "reset"


def test_the_command_follows_standard_input_into_a_running_desk(cli, own_client, library):
    said = f"OKONDE: Good evening. {CRIME}\n".encode()
    result = cli(
        "live", "--library", library, "--format", "jsonl", "--title", "Tonight", stdin=said
    )
    _, claim, match = map(json.loads, result.out.splitlines())
    assert (claim["text"], claim["speaker"], claim["rank"]) == (CRIME, "OKONDE", 1)
    assert match["fact_checks"][0]["publisher"] == "Averly Courier"
    (stored,) = own_client.get("/api/v1/transcripts").json()["transcripts"]
    assert (stored["title"], stored["sentences"], stored["live"]) == ("Tonight", 2, False)


def test_the_command_prints_what_the_statistics_say(cli, examples, tmp_path):
    with Library(path := tmp_path / "tables.db") as library:
        library.add(examples / "statistics")
    said = b"The unemployment rate in Port Averly was 9.8 percent in 2020.\n"
    table = cli("live", "--library", path, stdin=said).out.splitlines()[1]
    checked = " ".join(cli("check", "-", "--library", path, stdin=said).out.split())
    assert table.removeprefix("    0 table: ") in checked
    last = cli("live", "--library", path, "--format", "jsonl", stdin=said).out.splitlines()[-1]
    assert json.loads(last)["statistics"][0]["found"] == 9.8


def test_binary_input_is_refused_and_leaves_no_transcript(cli, own_client, library):
    refused = cli("live", "--library", library, stdin=b"\0\1\2\3")
    assert refused.code == 2 and "binary" in refused.err
    assert own_client.get("/api/v1/transcripts").json()["transcripts"] == []
