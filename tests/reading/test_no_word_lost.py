"""In every layout, each spoken word comes out once, in order, with its own speaker, and each
figure as it was written."""

import json
import re
import textwrap
from xml.sax.saxutils import escape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from claimsift.reading import read_text

ENGLISH = (
    "we cut taxes by 3.5 percent and Mr. Lee of the U.S. Senate said no, $40 million isn't "
    'enough for Ohio at 10:30 so here is the thing: "jobs" (2031) me A I '
    "-2.5% -$40 −7 .5 4,000 £1.2bn 1/3 2019–20 <5% 12 1"
)
ARABIC = "خفضنا الضرائب بنسبة 3.5 بالمئة، وقال د. سامر إن الميزانية لا تكفي المدارس عام 2031"
FIGURE = re.compile(r"[-−<]?[$£]?\.?\d(?:[\d.,:/–]*\d)?(?:%|bn)?")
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


def record(template, surnames=False, width=None):
    """Official records know no Speaker 2, and some give only a title and a surname."""

    def write(turns):
        people = {name: name.replace("Speaker 2", "Sam Oduya") for name in NAMES}
        if surnames:
            formal = ["Ms. RUIZ", "Mr. RUIZ", "Mr. O'NEILL", "Dr. MOSS-GRANT", "Mr. McKAY"]
            people = dict(zip(NAMES, formal, strict=True))
        return lines(template, width=width)([(people[name], text) for name, text in turns])

    return write


def court(turns):
    turns = [(name.upper(), text) for name, text in turns * 3]
    wrapped = [row for n, t in turns for row in textwrap.wrap(f"        {n}: {t}", 45, **WHOLE)]
    pages = (wrapped[at : at + 5] for at in range(0, len(wrapped), 5))
    return "".join(
        "\f          Uncorrected copy\n\n"
        + "".join(f"{at:2}   {row}\n\n" for at, row in enumerate(page, 1))
        + f"              Page {number}\n"
        for number, page in enumerate(pages, 1)
    ), turns


def dump(turns):
    said = (textwrap.fill(f">> {name}: {text}", 32, **WHOLE) for name, text in turns)
    return "\n".join(said), turns


def panel(turns):
    rows = textwrap.wrap(" ".join(text for _, text in turns), 150, **WHOLE)
    written = (f"0:{at:02}{at} seconds{row}\n" for at, row in enumerate(rows, 2))
    return "0:00Well.\n" + "".join(written), [(None, "Well."), *((None, t) for _, t in turns)]


def markup(around, template, named=True):
    def write(turns):
        body = "\n".join(
            template.format(name=name, text=escape(text), at=at, next=at + 1)
            for at, (name, text) in enumerate(turns)
        )
        return around.format(body), [(name if named else None, text) for name, text in turns]

    return write


def by_word(around, word):
    def write(turns):
        words = [(name, each) for name, text in turns for each in text.split()]
        return json.dumps(around([word(at, *each) for at, each in enumerate(words)])), turns

    return write


def tokens(turns):
    parts = re.findall(r" ?(?:[^\W\d]{1,4}|\S)", " " + " ".join(text for _, text in turns))
    chunks = [{"text": part, "timestamp": [at, at + 1]} for at, part in enumerate(parts)]
    return json.dumps({"chunks": chunks}), [(None, text) for _, text in turns]


def telegram(turns):
    messages = [{"type": "message", "from": name, "text": [text]} for name, text in turns]
    return json.dumps({"type": "private_group", "messages": messages}), turns


def archive(turns):
    posts = [{"tweet": {"full_text": escape(text)}} for _, text in turns]
    return f"window.YTD.tweets.part0 = {json.dumps(posts)}", [(None, text) for _, text in turns]


WHOLE = {"break_on_hyphens": False, "break_long_words": False}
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
    "trint": lines("{name} [00:{time}] {text}\n\n"),
    "meet": lines("00:{time}\n\n{name}: {text}\n\n"),
    "whatsapp": lines("[14/02/2031, 09:{time}] {name}: {text}\n"),
    "westminster": record("{name} (Skerry) (Lab): {text}\n\n"),
    "westminster's site": record("{name}\n(Skerry) (Lab)\n{text}\n\n"),
    "canada": record("{name} (Skerry—North, Lib.): {text}\n\n", surnames=True),
    "australia": record("{name} (Skerry—Minister for Ports) (14:02): {text}\n", surnames=True),
    "congress": record("  {name}. {text}", surnames=True, width=70),
    "europe": record("{name} (Renew), rapporteur. – {text}\n\n"),
    "earnings": record("{name} -- Skerry Bank -- Analyst\n\n{text}\n\n"),
    "court": court,
    "caption dump": dump,
    "panel": panel,
    "theyworkforyou": markup(
        "<publicwhip>{}</publicwhip>", '<speech speakername="{name}"><p>{text}</p></speech>'
    ),
    "tei": markup("<TEI><text>{}</text></TEI>", '<u who="#{name}"><seg>{text}</seg></u>'),
    "canada's xml": markup(
        "<Hansard>{}</Hansard>",
        "<Intervention><PersonSpeaking>{name}: </PersonSpeaking><ParaText>{text}</ParaText>"
        "</Intervention>",
    ),
    "australia's xml": markup(
        "<hansard>{}</hansard>", "<talk.text><body><p><a>{name}:</a> {text}</p></body></talk.text>"
    ),
    "europe's xml": markup(
        "<DEBATS>{}</DEBATS>",
        '<INTERVENTION><ORATEUR LIB="{name}"/><PARA> – {text}</PARA></INTERVENTION>',
    ),
    "ttml": markup(
        "<tt><body>{}</body></tt>", '<p begin="{at}s" end="{next}s">{name}:<br/>{text}</p>'
    ),
    "rss": markup("<rss>{}</rss>", "<item><description>{text}</description></item>", named=False),
    "aws": by_word(
        lambda items: {"results": {"transcripts": [], "items": items}},
        lambda at, name, word: {
            "start_time": str(at),
            "end_time": str(at + 1),
            "speaker_label": name,
            "alternatives": [{"content": word}],
        },
    ),
    "deepgram": by_word(
        lambda words: {"results": {"channels": [{"alternatives": [{"words": words}]}]}},
        lambda at, name, word: {
            "start": at,
            "end": at + 1,
            "speaker": name,
            "punctuated_word": word,
        },
    ),
    "assemblyai": by_word(
        lambda words: {"status": "completed", "utterances": None, "words": words},
        lambda at, name, word: {"start": at, "end": at + 1, "speaker": name, "text": word},
    ),
    "whisperx": by_word(
        lambda words: {"segments": [{"text": " ".join(w["word"] for w in words), "words": words}]},
        lambda at, name, word: {"start": at, "end": at + 1, "speaker": name, "word": word},
    ),
    "tokens": tokens,
    "telegram": telegram,
    "x": archive,
}


EXPORTS = ["whatsapp", "telegram", "ttml", "tei", "deepgram", "whisperx"]


def check(layout, turns):
    text, turns = LAYOUTS[layout](turns)
    document = read_text(text)
    got = [(s.speaker, word) for s in document.sentences for word in s.text.split()]
    assert got == [(name, word) for name, speech in turns for word in speech.split()]
    figures = [figure for s in document.sentences for figure in FIGURE.findall(s.text)]
    assert figures == [figure for _, speech in turns for figure in FIGURE.findall(speech)]
    assert all(document.text[s.offset :].startswith(s.text) for s in document.sentences)


@pytest.mark.parametrize("layout", LAYOUTS)
@settings(max_examples=25)
@given(turns=conversations(NAMES, ENGLISH, "Well"))
def test_english(layout, turns):
    check(layout, turns)


@pytest.mark.parametrize("layout", ["colon", "rev", "otter", "teams", "zoom", "youtube", *EXPORTS])
@settings(max_examples=25)
@given(turns=conversations(ARABIC_NAMES, ARABIC, "نعم"))
def test_arabic(layout, turns):
    check(layout, turns)
