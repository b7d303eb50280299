"""From text in any portions, through any mishap of its file, to the sentences of one pass."""

import itertools
import random
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from claimsift import read
from claimsift.desk.live.growing_file import GrowingFile
from claimsift.desk.live.hearing import Hearing
from claimsift.desk.live.incoming_text import without_replay
from claimsift.desk.live.rewriting import resumption
from claimsift.newsroom.store.live_steps import Step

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
TURNS = st.lists(
    st.tuples(st.sampled_from(["OKONDE", "HALLORAN"]), st.permutations(SAID)),
    min_size=1,
    max_size=5,
)
DEBATE = (
    "Halloran: We built 4,000 homes in the last three years.\n"
    "Okonde: Crime has doubled since 2021 and the ferry has closed.\n"
    "Halloran: The debt has grown to 301 million.\n"
)
MORE = "Okonde: Rents are up by a fifth.\n"


def laid_out(layout, turns):
    return "WEBVTT\n\n" * (layout == "vtt") + "".join(
        LAYOUTS[layout](number, name, " ".join(said))
        for number, (name, said) in enumerate(turns, 1)
    )


def heard(steps):
    hearing = Hearing()
    taken = (hearing.take(step) for step in [*steps, Step("end")])
    return [(each.sentence.speaker, each.sentence.text) for some in taken for each in some]


def drained(file):
    """All that it has, with time enough for it to settle."""
    steps, idle = [], 0
    while idle < 3:
        steps += (news := list(file.news()))
        idle = 0 if news else idle + 1
    return steps


def following(path, read=""):
    return GrowingFile(path, read, clock=itertools.count(step=2).__next__)


@pytest.mark.parametrize("layout", LAYOUTS)
@settings(max_examples=60)
@given(turns=TURNS, cuts=st.lists(st.integers(0, 700), max_size=30))
def test_however_the_text_is_cut_up_the_sentences_are_the_same(layout, turns, cuts):
    text = laid_out(layout, turns)
    pieces = [Step("text", text[a:b]) for a, b in pairwise([0, *sorted(cuts), len(text)])]
    assert heard(pieces) == [(name, each) for name, said in turns for each in said]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@settings(max_examples=60)
@given(
    layout=st.sampled_from(list(LAYOUTS)),
    turns=TURNS,
    mishaps=st.lists(
        st.tuples(st.floats(0, 1), st.sampled_from(["", "away", "rewritten", "restart"])),
        max_size=12,
    ),
)
def test_a_file_that_blinks_gives_each_character_once(
    tmp_path_factory, encoding, layout, turns, mishaps
):
    text, path = laid_out(layout, turns), tmp_path_factory.getbasetemp() / "blinking.txt"
    content, file, steps = text.encode(encoding), following(path), []
    for share, mishap in [*sorted(mishaps), (1, "")]:
        size = round(share * len(content))
        if mishap == "away":
            path.unlink(missing_ok=True)
            steps += drained(file)
        elif mishap == "rewritten":
            for part in (0, size // 3, size // 2):
                path.write_bytes(content[:part])
                steps += drained(file)
        elif mishap == "restart":
            file = following(path, "".join(step.text for step in steps))
        path.write_bytes(content[:size])
        steps += drained(file)
    assert {step.kind for step in steps} == {"text"}
    assert "".join(step.text for step in steps) == text.replace("\r\n", "\n")


@pytest.mark.parametrize("language", ["en", "ar"])
def test_corrections_anywhere_in_a_debate_repeat_and_lose_nothing(examples, language):
    lines = (examples / language / "debate.txt").read_text().splitlines(keepends=True)
    chance = random.Random(17)
    for _ in range(150):
        count = chance.randrange(8, len(lines))
        old, new = "".join(lines[:count]), "".join(lines[count:])
        words = old.split(" ")
        for _ in range(chance.randint(1, 3)):
            at = chance.randrange(len(words) - 5)
            words[at : at + 1] = chance.choice([[], ["other"], [words[at], "and", "more"]])
        corrected = " ".join(words)
        assert resumption(old, corrected + new) == (len(corrected), True, True)
        # Nor does a corrected file that is only half written again.
        assert resumption(old, corrected[: chance.randrange(len(corrected) - 60)].rstrip()) is None


@pytest.mark.parametrize(
    ("read", "kept"),
    [
        (DEBATE, DEBATE.replace("4,000", "40,000")),
        (DEBATE, DEBATE.replace("301", "310")),
        (DEBATE, DEBATE.replace("million", "dollars")),
        (DEBATE, f"Moderator: Good evening and welcome to the town hall.\n{DEBATE}"),
        (DEBATE, DEBATE.split("\n", 1)[1]),
        (DEBATE.lower().replace(".", ""), DEBATE),
        ("We built 400 homes.\n", "We built 4,000 homes.\n"),
        (f"{DEBATE}And the fer", f"{DEBATE.replace('We', 'They')}And the fer"),
    ],
)
def test_only_what_follows_a_corrected_file_is_new(read, kept):
    more = MORE if kept.endswith("\n") else "ry closed."
    assert resumption(read, kept + more)[:2] == (len(kept), True)


def test_words_in_the_place_of_a_last_line_that_was_taken_away_are_new():
    text = "".join(DEBATE.splitlines(keepends=True)[:2]) + MORE
    assert text[resumption(DEBATE, text).start :].strip() == MORE.strip()


@pytest.mark.parametrize(
    "other",
    [MORE, "Hello there.", "Halloran: We built a tram line.\n", "المذيع: مساء الخير.\n", MORE * 30],
)
def test_another_file_under_the_old_name_is_read_from_its_start(tmp_path, other):
    (path := tmp_path / "captions.txt").write_text(DEBATE + "And the ferry")
    steps = drained(file := following(path))
    path.write_text(other)
    steps += (later := drained(file))
    assert later == [Step("another file"), Step("text", other)]
    assert heard(steps)[3] == ("Halloran", "And the ferry")


@pytest.mark.parametrize(
    ("piped", "new"),
    [
        (DEBATE + MORE, MORE),
        (DEBATE.split("\n", 2)[2] + MORE, MORE),
        (DEBATE[:70], ""),
        (MORE, MORE),
        ("Halloran: We built a tram.\n", "Halloran: We built a tram.\n"),
        ("Crime has", "Crime has"),
    ],
)
def test_a_pipe_that_is_started_again_may_repeat_itself(piped, new):
    for size in (1, 7, 2000):
        texts = (piped[at : at + size] for at in range(0, len(piped), size))
        assert "".join(without_replay(texts, DEBATE)) == new


@pytest.mark.parametrize(
    ("text", "voices"),
    [
        ("Halloran: We built 4,000 homes\nOkonde: Crime has doubled\n", 2),
        ("Ann Halloran: We built homes in the\nRuth Okonde: Crime has doubled.\nReyes: No\n", 3),
        ("هالوران: بنينا 4000 منزل\nأوكوندي: تضاعفت الجريمة\n", 2),
        ("سامي الحلبي: بنينا 4000 منزل\nليلى منصور: تضاعفت الجريمة\nسامي الحلبي: غير صحيح\n", 2),
        ("HALLORAN: I said it in Leeds,\nYorkshire: We built 4,000 homes.\n", 1),
    ],
)
def test_a_new_speaker_ends_an_unfinished_sentence_as_in_a_whole_file(tmp_path, text, voices):
    (path := tmp_path / "debate.txt").write_text(text)
    whole = [(each.speaker, each.text) for each in read(path).sentences]
    assert heard(Step("text", letter) for letter in text) == whole
    assert len({speaker for speaker, _ in whole}) == voices


@pytest.mark.parametrize("layout", ["labels", "srt"])
def test_a_newcomer_may_begin_in_small_letters_and_a_subject_is_no_speaker(layout):
    turns = [
        ("Okonde", ["We all fear crime."]),
        ("Crime", ["it has doubled."]),
        ("China", ["they took our jobs."]),
        ("Garcia", ["taxes went up 9 percent."]),
    ]
    assert heard([Step("text", laid_out(layout, turns))])[1:] == [
        ("Okonde", "Crime: it has doubled."),
        ("Okonde", "China: they took our jobs."),
        ("Garcia", "taxes went up 9 percent."),
    ]
