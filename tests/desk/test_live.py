import json
import threading
from contextlib import closing
from itertools import islice, pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from claimsift.desk.live.incoming_text import incoming_text
from claimsift.desk.live.lines import Lines
from claimsift.desk.live.splitter import Splitter
from claimsift.desk.store.transcripts import Unfinished

CRIME = "Violent crime in this city has doubled since 2021."
SAID = [
    "We built 4,000 homes.",
    "Mr. Reyes cut it by 3.5 percent.",
    "Is that so?",
    "لقد زاد الدين.",
]
LAYOUTS = {
    "labels": lambda number, name, text: f"{name}: {text}\n",
    "srt": lambda n, name, text: f"{n}\n00:00:{n:02},000 --> 00:00:{n:02},900\n{name}: {text}\n\n",
    "vtt": lambda n, name, text: f"00:{n:02}.000 --> 00:{n:02}.900\r\n<v {name}>{text}</v>\r\n\r\n",
}


def heard(pieces):
    lines, splitter = Lines(), Splitter(Unfinished(), 0, None)
    cues = [cue for piece in pieces for cue in lines.feed(piece)] + list(lines.end())
    return [sentence for cue in cues for sentence in splitter.add(cue)] + splitter.flush()


@pytest.mark.parametrize("layout", LAYOUTS)
@settings(max_examples=60)
@given(
    turns=st.lists(
        st.tuples(st.sampled_from(["OKONDE", "HALLORAN"]), st.permutations(SAID)),
        min_size=1,
        max_size=5,
    ),
    cuts=st.lists(st.integers(0, 700), max_size=30),
)
def test_however_the_text_is_cut_up_the_sentences_are_the_same(layout, turns, cuts):
    text = "WEBVTT\n\n" * (layout == "vtt") + "".join(
        LAYOUTS[layout](number, name, " ".join(said))
        for number, (name, said) in enumerate(turns, 1)
    )
    sentences = heard(text[a:b] for a, b in pairwise([0, *sorted(cuts), len(text)]))
    assert [(s.speaker, s.text) for s in sentences] == [(n, s) for n, said in turns for s in said]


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


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_growing_file_gives_each_character_once(tmp_path, encoding):
    text, path = "المذيع: مساء الخير.\nGood evening.", tmp_path / "captions.txt"
    content = text.encode(encoding)
    path.touch()

    def grow():
        for size in range(3, len(content) + 3, 3):
            path.write_bytes(content[:size])

    texts, read = incoming_text(str(path)), ""
    writer = threading.Thread(target=grow)
    writer.start()
    for piece in islice(texts, 400):
        if len(read := read + piece) >= len(text):
            break
    writer.join()
    assert read == text


def test_binary_input_is_refused_and_leaves_no_transcript(cli, own_client, library):
    refused = cli("live", "--library", library, stdin=b"\0\1\2\3")
    assert refused.code == 2 and "binary" in refused.err
    assert own_client.get("/api/v1/transcripts").json()["transcripts"] == []
