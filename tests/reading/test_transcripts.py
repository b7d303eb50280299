import pytest

from claimsift.reading import read_text


def speakers(text):
    return [sentence.speaker for sentence in read_text(text).sentences]


def timed(text):
    return [(s.speaker, s.start, s.end, s.text) for s in read_text(text).sentences]


def test_labels_at_the_start_and_in_the_middle_of_a_line(said):
    assert said("RUIZ: Rents rose. Did they? COLE: They fell.\nBy a third.\nMcKAY: No.") == [
        ("RUIZ", "Rents rose."),
        ("RUIZ", "Did they?"),
        ("COLE", "They fell."),
        ("COLE", "By a third."),
        ("McKAY", "No."),
    ]


@pytest.mark.parametrize(
    "layout",
    [
        "{name}: ({time})\n{text}\n\n",
        "{name} ({time}):\n{text}\n\n",
        "{name} ({time}): {text}\n",
        "{name}  {time}  \n{text}\n\n",
        "[{time}] {name}: {text}\n",
        "{name} [{time}]: {text}\n",
        "{time} {name}\n{text}\n",
        "[{name}] {time}\n{text}\n\n",
    ],
)
def test_timed_layouts(layout):
    turns = [
        ("Ana Ruiz", "0:06", "We built it."),
        ("Ben Cole", "59:10", "It leaks."),
        ("Ana Ruiz", "1:02:03", "Not now."),
    ]
    assert timed("".join(layout.format(name=n, time=t, text=x) for n, t, x in turns)) == [
        ("Ana Ruiz", 6, 3550, "We built it."),
        ("Ben Cole", 3550, 3723, "It leaks."),
        ("Ana Ruiz", 3723, None, "Not now."),
    ]


def test_a_bare_time_continues_the_speaker():
    text = "Ana Ruiz (00:01):\nWe built it.\n\n(00:15)\nIt cost\n\n(00:25):\nless than planned.\n"
    assert timed(text) == [
        ("Ana Ruiz", 1, 15, "We built it."),
        ("Ana Ruiz", 15, None, "It cost less than planned."),
    ]


def test_a_briefing_with_wrapped_lines(said):
    text = (
        "---\ntitle: Daily briefing\n---\nPress Room\n\n1:05 P.M. EST\n\n"
        "MS. OKAFOR:\xa0 Good afternoon.\xa0 The agency repaired four hundred bridges in\n"
        "Ohio last year, and I have one thing to say about it to the people of\n"
        "America: there is a good deal more of this to come in the months ahead.\n\n"
        "Q\xa0\xa0\xa0 How many are left?\xa0 (Laughter.)\n\n"
        "MS. OKAFOR:\xa0 Nine.\n\nEND   1:20 P.M. EST\n"
    )
    assert read_text(text).title == "Daily briefing"
    assert said(text) == [
        ("MS. OKAFOR", "Good afternoon."),
        (
            "MS. OKAFOR",
            "The agency repaired four hundred bridges in Ohio last year, and I have one thing to "
            "say about it to the people of America: there is a good deal more of this to come in "
            "the months ahead.",
        ),
        ("Q", "How many are left?"),
        ("MS. OKAFOR", "Nine."),
    ]


def test_a_hearing_with_full_stops_for_colons():
    text = "Mr. Ruiz. Thank you.\nSenator Cole. Go on.\nMr. Ruiz. Why?\nSenator Cole. Because."
    assert speakers(text) == ["Mr. Ruiz", "Senator Cole"] * 2


def test_arabic_labels(said):
    text = (
        "مناظرة الميزانية\n\nالمذيع: مساء الخير، أهلا بكم.\n"
        "د. سامر قاسم (وزير المالية): بلغت النسبة 3.5 بالمئة.\nوقال الوزير: هذا جيد.\n"
        "سلمى علي: هذا غير صحيح. (تصفيق)\nسامر قاسم [مقاطعاً]: بل صحيح."
    )
    assert said(text) == [
        ("المذيع", "مساء الخير، أهلا بكم."),
        ("د. سامر قاسم", "بلغت النسبة 3.5 بالمئة."),
        ("د. سامر قاسم", "وقال الوزير: هذا جيد."),
        ("سلمى علي", "هذا غير صحيح."),
        ("د. سامر قاسم", "بل صحيح."),
    ]


@pytest.mark.parametrize(
    "front",
    [
        "Mayoral debate\nMay 4, 2031\nPARTICIPANTS:\nAna Ruiz (D) and\nBen Cole Jr.\n",
        "Mayoral debate\nMODERATOR:\nIda Moss (City Radio)\n",
        "Mayoral debate\nParticipants:\nAna Ruiz: Mayor\nBen Cole: Councillor\n\n",
        "Mayoral debate\nDate: 4 May 2031\nThis is a rush transcript and may hold errors.\n",
    ],
)
def test_front_matter_is_not_speech(front, said):
    text = front + "RUIZ: Hello.\nCOLE: Good evening."
    assert said(text) == [("RUIZ", "Hello."), ("COLE", "Good evening.")]
    assert read_text(text).title == "Mayoral debate"


def test_sentences_before_the_first_label_are_kept(said):
    assert said("and so rents have doubled.\nRUIZ: No.\nCOLE: Yes.")[0] == (
        None,
        "and so rents have doubled.",
    )


def test_moderator_above_a_sentence_is_a_label():
    text = "MODERATOR:\nWelcome to you both.\nRUIZ:\nThanks.\nMODERATOR:\nGo on\nRUIZ:\nI will."
    assert speakers(text) == ["MODERATOR", "RUIZ"] * 2


def test_directions_go_and_asides_stay(said):
    text = (
        "RUIZ: Your 401(k) grew (by a lot) [crosstalk 00:01:02] under the pact (NATO).\n"
        "(APPLAUSE)\n(The lights go out.)\nCOLE: [The] Mayor met Olsen (ph). (BELL RINGS)"
    )
    assert said(text) == [
        ("RUIZ", "Your 401(k) grew (by a lot) under the pact (NATO)."),
        ("COLE", "[The] Mayor met Olsen."),
    ]


def test_the_speaker_resumes_after_a_clip():
    text = "MOSS: Listen.\n(BEGIN VIDEO CLIP)\nRUIZ: Rents fell.\n(END VIDEO CLIP)\nThey did not."
    assert speakers(text) == ["MOSS", "RUIZ", "MOSS"]


@pytest.mark.parametrize(
    ("labels", "people"),
    [
        (["SEN. ANA RUIZ (D-NM), CANDIDATE", "MOSS", "RUIZ"], [0, 1, 0]),
        (["IDA MOSS, HOST", "RUIZ", "MOSS"], [0, 1, 0]),
        (["SENATOR RUIZ", "MS. MOSS", "MR. RUIZ"], [0, 1, 0]),
        (["Vice President Ana M. Ruiz", "Ida Moss", "Ana Ruiz", "Moss"], [0, 1, 0, 1]),
        (["MR. RUIZ", "MRS. RUIZ"], [0, 1]),
        (["ANA RUIZ", "LEO RUIZ", "MOSS", "L. RUIZ", "A. RUIZ"], [0, 1, 2, 1, 0]),
        (["ANA RUIZ", "MOSS", "RUIZ", "LEO RUIZ", "MOSS", "RUIZ"], [0, 1, 0, 2, 1, 3]),
        (["PRESIDENT RUIZ", "MOSS", "SECRETARY RUIZ"], [0, 1, 2]),
        (["Leo Ruiz", "Leo Ruiz Jr."], [0, 1]),
        (["THE PRESIDENT", "THE VICE PRESIDENT"], [0, 1]),
        (["GRANT COLE", "MOSS", "GRANT"], [0, 1, 2]),
        (["Speaker 1", "Speaker 2", "Speaker 1"], [0, 1, 0]),
        (["HANSEN"] * 5 + ["HANSON"], [0] * 5 + [1]),
    ],
)
def test_who_is_the_same_person(labels, people):
    found = speakers("\n".join(f"{label}: Rents rose." for label in labels))
    assert None not in found
    assert [list(dict.fromkeys(found)).index(speaker) for speaker in found] == people


def test_swapped_letters_in_a_label_are_put_right_with_a_warning():
    document = read_text("OKAFOR: Yes.\nCOLE: No.\n" * 5 + "OKFAOR: Maybe.")
    assert document.sentences[-1].speaker == "OKAFOR"
    assert "OKFAOR was read as OKAFOR" in document.warnings[0]


@pytest.mark.parametrize("first", ["RUIZ", "Ana Ruiz"])
@pytest.mark.parametrize(
    "line",
    [
        "10:30 Meeting: it was short.",
        "Here is the thing: rents rose.",
        "Remember: Rents rose.",
        "NOTE: Rents rose.",
        "Bottom line: Rents rose.",
        "Ida, listen to this: rents rose.",
        "See https://example.org/rents for it.",
    ],
)
def test_a_colon_in_speech_is_no_label(first, line, said):
    assert said(f"{first}: Hello.\n{line}\n{first}: Bye.")[1] == (first, line)


@pytest.mark.parametrize(
    "article",
    [
        "Budget passes\n\nWASHINGTON: It passed on Monday.\n\nIt was close.\n\nAll left.\n\nWhy?",
        "The plan has parts.\n\nEconomy: Growth.\n\nHealth: Two clinics.\n\nSchools: Ten more.",
        "CLAIM: Rents rose.\n\nTHE FACTS: They fell.\n\nCLAIM: Jobs went.\n\nTHE FACTS: Some did.",
        "09:00 Welcome: coffee\n10:30 Meeting: budget\n12:00 Lunch: canteen",
        "وقال الوزير: ارتفعت النسبة.\nوأضاف: هذا جيد.\nالمصدر: وكالات",
        "The mayor was asked about rents on the radio on Monday, and her answer surprised many of "
        "those listening.\nMoss: Did they rise?\nRuiz: No.\nMoss: Sure?\nRuiz: Yes.\n"
        + "The city's own records show a rise.\n"
        * 8,
    ],
)
def test_articles_have_no_speakers_and_lose_no_words(article):
    document = read_text(article)
    assert {sentence.speaker for sentence in document.sentences} == {None}
    assert document.text.split() == article.split()


def test_a_list_of_claims_is_not_taken_for_wrapped_prose(said):
    claims = [
        "Unemployment fell to three percent in the last year alone",
        "Crime is up by twenty percent across the whole of the city",
        "Taxes have doubled under this government since it came in",
    ]
    assert said("\n".join(claims)) == [(None, claim) for claim in claims]


def test_markdown_markup_is_stripped():
    document = read_text(
        "# Rent report\n\nRents *rose* by **5%**, see [the table](http://x.test/a_b) "
        "![chart](c.png).\n\n```\ncode()\n```\n\n- One `item` &amp; more\n- Two\n\n"
        "> Said so.[^1]\n",
        "report.md",
    )
    assert document.title == "Rent report"
    assert [(s.paragraph, s.text) for s in document.sentences] == [
        (0, "Rents rose by 5%, see the table ."),
        (1, "One item & more"),
        (2, "Two"),
        (3, "Said so."),
    ]


def test_markdown_labels_in_bold(said):
    text = "**Ana Ruiz:** We built it.\n\n## Part two\n\n**Ben Cole**: It leaks."
    assert said(text, "talk.md") == [("Ana Ruiz", "We built it."), ("Ben Cole", "It leaks.")]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Mark: Please mark it.\nAna: Done.", ["Mark", "Ana"]),
        ("ana: hello\nben: hi\nana: rents rose\nben: no", ["ana", "ben"] * 2),
        (
            "Q: Why?\nAna Ruiz: Money.\nQ: Whose?\nAna Ruiz: Ours.\nQ: Oh.",
            ["Q", "Ana Ruiz"] * 2 + ["Q"],
        ),
        (
            "Q. Why?\nThe President. Money.\nQ. Whose?\nThe President. Ours.",
            ["Q", "The President"] * 2,
        ),
        ("Ana Ruiz (\n00:01\n):\nHello.\nBen Cole (\n00:05\n):\nHi.", ["Ana Ruiz", "Ben Cole"]),
        ("RUIZ\nHello.\n\nCOLE\nHi.\n\n" * 3, ["RUIZ", "COLE"] * 3),
        ("سلمى علي: مرحبا.\nالنقطة المهمة: الأسعار.\nسلمى علي: شكرا.", ["سلمى علي"] * 3),
    ],
)
def test_less_usual_labels(text, expected):
    assert speakers(text) == expected


def test_a_wrapped_line_that_begins_with_a_word_and_a_colon():
    turn = "Ana Ruiz: All of us in this city should be told one more\nthing: rents rose.\n\n"
    assert speakers(turn * 2) == ["Ana Ruiz"] * 2


def test_terminal_colours_do_not_hide_a_label():
    assert speakers("RUIZ: Rents rose.\n\x1b[32mCOLE: They fell.\x1b[0m") == ["RUIZ", "COLE"]


def test_a_surname_of_two_words_is_one_speaker(said):
    text = "ANA RUIZ: Why?\nLUIS DIAZ SOTO, REPORTER: Rents rose.\nRUIZ: And?\nDIAZ SOTO: Pay fell."
    assert [speaker for speaker, _ in said(text)] == ["ANA RUIZ", "LUIS DIAZ SOTO"] * 2


@pytest.mark.parametrize(
    "above",
    ["Recording: https://meet.example/a", "Recording (00:06:02)", "Agenda: Rents\nVideo: a.mp4"],
)
def test_a_field_above_a_meeting_is_no_speaker(said, above):
    text = f"Weekly sync\n{above}\nTranscript\n" + "Ana Ruiz: Up.\nBen Cole: Down.\n" * 2
    assert said(text) == [("Ana Ruiz", "Up."), ("Ben Cole", "Down.")] * 2


@pytest.mark.parametrize(
    "text",
    [
        "Mr. President:\n\nWe built 400 homes.\n\nMr. President:\n\nRents fell.",
        "السيد الرئيس:\nبنينا ألف منزل.\nأصحاب المعالي:\nانخفضت الأسعار.\nالسيد الرئيس:\nشكرا لكم.",
    ],
)
def test_those_whom_a_speech_addresses_are_not_its_speakers(said, text):
    assert {speaker for speaker, _ in said(text)} == {None}
