import json

import pytest

from claimsift.reading import read_text


def timed(text):
    return [(s.speaker, s.start, s.end, s.text) for s in read_text(text).sentences]


def vtt(*cues):
    return "WEBVTT\n\n" + "\n\n".join(f"00:{a:06.3f} --> 00:{b:06.3f}\n{t}" for a, b, t in cues)


def test_srt_sentences_run_across_cues():
    text = (
        "1\n00:00:01,500 --> 00:00:03,000\n{\\an8}<i>Rents rose</i>\nby\n\n"
        "2\n00:00:03,000 --> 00:00:04,000\n40\n\n"
        "3\n00:00:04,000 --> 00:00:06,250\npercent. Q&amp;A is next.\n\n"
        "4\n00:00:07,000 --> 00:00:08,000\n[Music]\n"
    )
    assert timed(text) == [
        (None, 1.5, 6.25, "Rents rose by 40 percent."),
        (None, 4, 6.25, "Q&A is next."),
    ]


def test_srt_that_lost_its_blank_lines():
    text = "1\n00:00:01,000 --> 00:00:02,000\nOne.\n2\n00:00:02,000 --> 00:00:03,000\nTwo.\n"
    assert timed(text) == [(None, 1, 2, "One."), (None, 2, 3, "Two.")]


def test_teams_voices_identifiers_and_notes():
    text = (
        "WEBVTT\n\nNOTE made by\na tool\n\nab12/1-0\n00:01.000 --> 00:02.000\n<v Ruiz, Ana>We built"
        "\nten</v>\n\nab12/2-0\n00:01.500 --> 00:01.900\n<v Ben Cole>Really?</v>\n\n"
        "NOTE again\n\nab12/1-1\n00:02.000 --> 00:03.000\n<v Ruiz, Ana>schools.</v>\n\n"
        "ab12/3-0\n00:04.000 --> 00:05.000\nGood.\n"
    )
    assert timed(text) == [
        ("Ruiz, Ana", 1, 3, "We built ten schools."),
        ("Ben Cole", 1.5, 1.9, "Really?"),
        (None, 4, 5, "Good."),
    ]


def test_zoom_names_as_people_type_them(said):
    text = vtt((1, 2, "dana k: Here is the thing: it"), (2, 3, "dana k: rose."), (3, 4, "Ben: No."))
    assert said(text) == [("dana k", "Here is the thing: it rose."), ("Ben", "No.")]


def test_broadcast_marks_for_a_change_of_speaker(said):
    text = vtt((1, 2, ">> RUIZ: Rents"), (2, 3, "rose. >> They did not."), (3, 4, "- Yes\n- No"))
    assert said(text) == [
        ("RUIZ", "Rents rose."),
        (None, "They did not."),
        (None, "Yes"),
        (None, "No"),
    ]


def test_a_colon_in_captions_is_no_label(said):
    text = vtt((1, 2, "Here is the thing: it rose."), (2, 3, "Remember: vote."))
    assert said(text) == [(None, "Here is the thing: it rose."), (None, "Remember: vote.")]


def test_rolling_lines_collapse_and_real_repetition_stays():
    text = vtt(
        (0, 1, " \nfour<00:00.300><c> more</c><00:00.600><c> years</c>"),
        (1, 1.01, "four more years\n "),
        (1.01, 2, "four more years\nfour<00:01.300><c> more</c><00:01.600><c> years</c>"),
        (2, 2.01, "four more years\n "),
        (2.01, 3, "four more years\nthanks"),
    )
    assert read_text(text).text == "four more years four more years thanks"


def test_repeated_cues_stay_where_nothing_rolls():
    assert read_text(vtt((0, 1, "No."), (1, 2, "No."), (2, 3, "No."))).text == "No. No. No."


def test_unpunctuated_captions_are_cut_at_pauses():
    text = vtt((0, 2, "rents rose by a"), (2, 3, "third last year"), (6, 8, "wages did not move"))
    assert timed(text) == [
        (None, 0, 3, "rents rose by a third last year"),
        (None, 6, 8, "wages did not move"),
    ]


def test_an_unreadable_time_is_reported_and_its_text_kept():
    document = read_text("1\n00:00:01,000 --> 00:00:02,000\nOne.\n\n2\n00:0x --> ?\nTwo.\n")
    assert document.text == "One. Two."
    assert "line 6" in document.warnings[0]


@pytest.mark.parametrize(
    "saved",
    [
        {"text": " It rose.", "segments": [{"start": 1, "end": 2.5, "text": " It rose."}]},
        {"transcription": [{"offsets": {"from": 1000, "to": 2500}, "text": " It rose."}]},
        {"chunks": [{"timestamp": [1, 2.5], "text": " It rose."}]},
        [{"start": 1, "duration": 1.5, "text": "It rose."}],
    ],
)
def test_whisper_dialects(saved):
    assert timed(json.dumps(saved, indent=1)) == [(None, 1, 2.5, "It rose.")]


def test_whisper_word_times_give_sentence_times():
    words = [(" Up", 1, 2), (" 3", 2, 3), (".5.", 3, 4), (" Good.", 5, 6)]
    segment = {
        "start": 1,
        "end": 6,
        "text": " Up 3.5. Good.",
        "speaker": "SPEAKER_00",
        "words": [{"word": word, "start": start, "end": end} for word, start, end in words],
    }
    assert timed(json.dumps({"segments": [segment]})) == [
        ("SPEAKER_00", 1, 4, "Up 3.5."),
        ("SPEAKER_00", 5, 6, "Good."),
    ]


def test_what_whisper_prints():
    text = "[00:01.000 --> 00:02.000]  Rents\n[00:02.000 --> 00:03.500]  rose.\n"
    assert timed(text) == [(None, 1, 3.5, "Rents rose.")]
