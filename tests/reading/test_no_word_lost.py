"""In every layout, each spoken word comes out once, in order, with its own speaker."""

import json
import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from claimsift.reading import read_text

ENGLISH = (
    "we cut taxes by 3.5 percent and Mr. Lee of the U.S. Senate said no, $40 million isn't "
    'enough for Ohio at 10:30 so here is the thing: "jobs" (2031) me A I'
)
ARABIC = "خفضنا الضرائب بنسبة 3.5 بالمئة، وقال د. سامر إن الميزانية لا تكفي المدارس عام 2031"
NAMES = ["Ana Ruiz", "Leo Ruiz", "Ben O'Neill", "Dr. Ida Moss-Grant", "Speaker 2"]
ARABIC_NAMES = ["سلمى علي", "حسن علي", "المذيع", "عبد الله النجار"]


def conversations(names, vocabulary, opener):
    sentence = st.builds(
        lambda words, stop: (
            " ".join([opener, *words, "today" if opener.isascii() else "اليوم"]) + stop
        ),
        st.lists(st.sampled_from(vocabulary.split()), max_size=25),
        st.sampled_from(".?!"),
    )
    speech = st.lists(sentence, min_size=1, max_size=3).map(" ".join)
    return st.lists(st.tuples(st.sampled_from(names), speech), min_size=2, max_size=8)


def clock(second):
    return f"{second // 60:02}:{second % 60:02}"


def lines(template, capitals=False, width=None):
    def write(turns):
        turns = [(name.upper() if capitals else name, text) for name, text in turns]
        written = [
            template.format(name=n, time=clock(9 * at), text=t) for at, (n, t) in enumerate(turns)
        ]
        if width:
            written = [
                textwrap.fill(turn, width, break_on_hyphens=False) + "\n\n" for turn in written
            ]
        return "".join(written), turns

    return write


def briefing(turns):
    turns = [("MS. MOSS", turns[0][1])] + [
        ("Q" if "Ruiz" in n else "MS. MOSS", t) for n, t in turns
    ]
    written = (f"Q    {text}" if name == "Q" else f"{name}:  {text}" for name, text in turns)
    return "\n\n".join(textwrap.fill(turn, 72) for turn in written), turns


def captions(template, header="", mark="."):
    def write(turns):
        cues = [(name, part) for name, text in turns for part in textwrap.wrap(text, 40)]
        return header + "".join(
            f"{at + 1}\n00:{clock(at)}{mark}000 --> 00:{clock(at + 1)}{mark}000\n"
            f"{template.format(name=name, text=text)}\n\n"
            for at, (name, text) in enumerate(cues)
        ), turns

    return write


def rolling(turns):
    cues, above = ["WEBVTT"], " "
    for at, line in enumerate(textwrap.wrap(" ".join(text for _, text in turns), 30)):
        first, *rest = line.split()
        tagged = first + "".join(f"<00:{clock(at)}.500><c> {word}</c>" for word in rest)
        cues.append(f"00:{clock(at)}.000 --> 00:{clock(at)}.990\n{above}\n{tagged}")
        cues.append(f"00:{clock(at)}.990 --> 00:{clock(at + 1)}.000\n{line}\n ")
        above = line
    return "\n\n".join(cues), [(None, text) for _, text in turns]


def whisper(turns):
    segments = [
        {"start": at, "end": at + 1, "speaker": name, "text": text}
        for at, (name, text) in enumerate(turns)
    ]
    return json.dumps({"text": "twice", "segments": segments}), turns


LAYOUTS = {
    "colon": lines("{name}: {text}\n"),
    "capitals": lines("{name}: {text}\n(APPLAUSE)\n", capitals=True),
    "one line": lines("{name}: {text} ", capitals=True),
    "wrapped": lines("{name}: {text}", width=66),
    "rev": lines("{name}: ({time})\n{text} [crosstalk 00:{time}]\n\n"),
    "rev, newer": lines("{name} ({time}):\n{text}\n\n"),
    "otter": lines("{name}  {time}  \n{text}\n\n"),
    "markdown": lines("**{name}:** {text}\n\n"),
    "html": lines("<p><b>{name}:</b> {text}</p>\n"),
    "briefing": briefing,
    "teams": captions("<v {name}>{text}</v>", "WEBVTT\n\n"),
    "teams in word": captions("{name}\n{text}"),
    "zoom": captions("{name}: {text}", "WEBVTT\n\n"),
    "srt": captions("{name}: {text}", mark=","),
    "youtube": rolling,
    "whisper": whisper,
}


def check(layout, turns):
    text, turns = LAYOUTS[layout](turns)
    document = read_text(text)
    got = [(s.speaker, word) for s in document.sentences for word in s.text.split()]
    assert got == [(name, word) for name, speech in turns for word in speech.split()]
    assert all(document.text[s.offset :].startswith(s.text) for s in document.sentences)


@pytest.mark.parametrize("layout", LAYOUTS)
@settings(max_examples=25)
@given(turns=conversations(NAMES, ENGLISH, "Well"))
def test_english(layout, turns):
    check(layout, turns)


@pytest.mark.parametrize("layout", ["colon", "rev", "otter", "teams", "zoom", "youtube"])
@settings(max_examples=25)
@given(turns=conversations(ARABIC_NAMES, ARABIC, "نعم"))
def test_arabic(layout, turns):
    check(layout, turns)
