"""Real files of each kind, where they are at hand."""

from collections import Counter
from itertools import groupby

import pytest

from claimsift.reading import read


@pytest.fixture
def sample(shared):
    return lambda name: read(shared / "samples" / name)


def turns(document):
    return Counter(speaker for speaker, _ in groupby(s.speaker for s in document.sentences))


@pytest.mark.parametrize(
    ("name", "speakers"),
    [
        ("cpd_2016_html_in.txt", "CLINTON|HOLT|TRUMP"),
        ("cnn_2016_gop_miami.txt", "BASH|CRUZ|CUBA|DINAN|HEWITT|KASICH|RUBIO|TAPPER|TRUMP"),
        ("rev_2020_debate.txt", "Chris Wallace|President Donald J. Trump|Vice President Joe Biden"),
        ("whitehouse_gaggle.md", "MS. JEAN-PIERRE|Q"),
        ("teams.docx", "Jane Doe|John Doe"),
    ],
)
def test_speakers(name, speakers, sample):
    document = sample(name)
    assert sorted(turns(document)) == speakers.split("|")
    unspoken = ("(APPLAUSE)", "[applause]", "crosstalk", "(ph)", "Laughter", "P.M. EDT", "<p>")
    assert not [mark for mark in unspoken if mark in document.text]
    assert not [speaker for speaker in turns(document) if f"{speaker}:" in document.text]


def test_otter_turns(sample):
    assert [count for _, count in turns(sample("otter_2016_dem_debate.txt")).most_common(4)] == [
        53,
        49,
        37,
        24,
    ]


def test_captions(sample):
    # Three of the 2,905 words left after collapsing are [Applause].
    assert len(sample("youtube_auto.vtt").text.split()) == 2902
    first = sample("arabic_community.srt").sentences[0]
    assert (first.start, first.end, first.language) == (3.33, 11.63, "ar")
    assert turns(sample("teams.vtt")).keys() == {"Speaker A", "Speaker B", None}
    assert len(sample("whisper_arabic.json").text.split()) == 26


def test_web_pages(sample):
    assert sample("article_bbc.html").text.startswith("President Barack Obama")
    assert sample("article_arabic.html").text.startswith("دمشق")


def test_every_published_clef_row_is_kept(shared):
    paths = sorted((shared / "data" / "worthiness").glob("clef201[89]/t*[tr]*/*"))
    assert len(paths) > 10
    for path in paths:
        numbers = [line.split("\t")[0] for line in path.read_text("utf-8-sig").split("\n") if line]
        assert [sentence.line for sentence in read(path).sentences] == numbers
