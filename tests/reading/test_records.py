"""Parliaments, courts, broadcasts and earnings calls as text, read whole and as they arrive."""

import pytest

from claimsift.desk.live.lines import Lines
from claimsift.desk.live.splitter import Splitter
from claimsift.reading import read_text

RECORDS = {
    "westminster": (
        "Q1. Ana Ruiz (Skerry North) (Lab/Co-op): Were 60 wards shut?\n\n"
        "The Parliamentary Under-Secretary of State for Health (Ben Cole): My hon. Friend errs.\n\n"
        "Several hon. Members rose—\n\n3.30 pm\n\n"
        "Madam Deputy Speaker (Dame Ida Moss): Order.\n\n"
        "The Chancellor of the Exchequer (Leo Ruiz): We spent £2 billion.\n\n"
        "Hon. Members: Where?\n\nThe Chancellor of the Exchequer: In Skerry.\n\nBen Cole: Quite.\n",
        [
            ("Ana Ruiz", "Were 60 wards shut?"),
            ("Ben Cole", "My hon. Friend errs."),
            ("Madam Deputy Speaker", "Order."),
            ("Leo Ruiz", "We spent £2 billion."),
            ("Hon. Members", "Where?"),
            ("Leo Ruiz", "In Skerry."),
            ("Ben Cole", "Quite."),
        ],
    ),
    "lords": (
        "Lord Cole of Skerry (CB): Rents rose.\nLord Cole of Wick (Con): They fell.\n",
        [("Lord Cole of Skerry", "Rents rose."), ("Lord Cole of Wick", "They fell.")],
    ),
    "canada": (
        "Right Hon. Ana Ruiz (Prime Minister, Lib.): Mr. Speaker, rents fell.\n[Translation]\n"
        "Some hon. members: Oh, oh!\n• (1405)\nThe Speaker: Order.\n"
        "Mr. Ben Cole (Skerry—Wick, CPC): They rose 9%.\n",
        [
            ("Right Hon. Ana Ruiz", "Mr. Speaker, rents fell."),
            ("Some hon. members", "Oh, oh!"),
            ("The Speaker", "Order."),
            ("Mr. Ben Cole", "They rose 9%."),
        ],
    ),
    "australia": (
        "Mr COLE (Skerry—Treasurer) (09:31): Rents fell.\nOpposition members interjecting—\n"
        "The SPEAKER (09:32): Order!\nMr COLE (Wick) (09:40): They rose.\n"
        "The ACTING DEPUTY PRESIDENT (Senator Moss): Go on.\nMr COLE: By half.\n",
        [
            ("Mr COLE", "Rents fell."),
            ("The SPEAKER", "Order!"),
            ("Mr COLE (Wick)", "They rose."),
            ("The ACTING DEPUTY PRESIDENT", "Go on."),
            ("Mr COLE (Wick)", "By half."),
        ],
    ),
    "congress": (
        "  Mr. COLE of Iowa. Rents rose.\n  The PRESIDING OFFICER (Mr. Ruiz). Without objection.\n"
        "[[Page S12]]\n  Mr. COLE of New York. They fell.\n"
        "  The Clerk read the title of the bill.\n"
        "  Miss VAN DYKE (during the vote). I object.\n  The SPEAKER pro tempore. Noted.\n",
        [
            ("Mr. COLE of Iowa", "Rents rose."),
            ("The PRESIDING OFFICER", "Without objection."),
            ("Mr. COLE of New York", "They fell."),
            ("Miss VAN DYKE", "I object."),
            ("The SPEAKER pro tempore", "Noted."),
        ],
    ),
    "europe": (
        "President. – The sitting is open.\nAna Ruiz (S&D). – (ES) We lost 7 000 farms.\n"
        "Ben Cole, Vice-President of the Commission. – We paid EUR 3 billion.\n",
        [
            ("President", "The sitting is open."),
            ("Ana Ruiz", "We lost 7 000 farms."),
            ("Ben Cole", "We paid EUR 3 billion."),
        ],
    ),
    "earnings": (
        "Prepared Remarks:\nOperator\nGood day. [Operator Instructions]\n"
        "Ana Ruiz -- President and Chief Executive Officer\nSales grew 8%.\n"
        "Questions & Answers:\nBen Cole,  Skerry Bank, Inc. - Analyst   [3]\nAnd costs?\n"
        "Ana Ruiz\nThey fell.\nDuration: 51 minutes\nCall participants:\nAna Ruiz -- CEO\n",
        [
            ("Operator", "Good day."),
            ("Ana Ruiz", "Sales grew 8%."),
            ("Ben Cole", "And costs?"),
            ("Ana Ruiz", "They fell."),
        ],
    ),
    "unsure": (
        "RUIZ: Rents rose.\n(UNIDENTIFIED): By half.\nCOLE: No. [inaudible]: Yes.\n"
        "RUIZ: So.\nCOLE (?): By a third.\nRUIZ: Go on.\nMOSS?: Nobody knows.\n",
        [
            *(("RUIZ", "Rents rose."), (None, "By half."), ("COLE", "No."), (None, "Yes.")),
            *(("RUIZ", "So."), (None, "By a third."), ("RUIZ", "Go on."), (None, "Nobody knows.")),
        ],
    ),
    "namesakes": (
        "ANA RUIZ: One.\nMOSS: Two.\nRUIZ: Three.\nLEO RUIZ: Four.\nMOSS: Five.\nRUIZ: Six.\n",
        [
            *(("ANA RUIZ", "One."), ("MOSS", "Two."), ("ANA RUIZ", "Three.")),
            *(("LEO RUIZ", "Four."), ("MOSS", "Five."), ("RUIZ", "Six.")),
        ],
    ),
    "broadcast": (
        "ANA RUIZ, REPORTER (voice-over): It is quiet.\n(on camera): Two shops shut.\nMOSS: Oh.\n",
        [("ANA RUIZ", "It is quiet."), ("ANA RUIZ", "Two shops shut."), ("MOSS", "Oh.")],
    ),
    "caption dump": (
        ">>> TONIGHT, RENTS ARE UP\n12 PERCENT.\n>> RUIZ: THEY ARE\nNOT.\n"
        ">> HERE IT IS: THEY ARE.\n",
        [
            (None, "TONIGHT, RENTS ARE UP 12 PERCENT."),
            ("RUIZ", "THEY ARE NOT."),
            (None, "HERE IT IS: THEY ARE."),
        ],
    ),
    "caption dump in small letters": (
        ">> ana: rents rose. >> they fell. >> reporter: by 4 percent.\n",
        [("ana", "rents rose."), (None, "they fell."), ("reporter", "by 4 percent.")],
    ),
    "whisper.cpp": (
        "(speaker 0) Rents rose.\n(speaker ?) No.\n(speaker 1) They fell.\n",
        [("speaker 0", "Rents rose."), (None, "No."), ("speaker 1", "They fell.")],
    ),
    "panel": (
        "0:00We built\n0:099 seconds30 schools and\n1:01\n1 minute, 1 second\n2 clinics.\n"
        "Chapter 2: Rents\n1:00:001 hour5 are shut.\n",
        [(None, "We built 30 schools and 2 clinics."), (None, "5 are shut.")],
    ),
    "meet": (
        "00:00:00\nAna Ruiz: Rents rose.\nBen Cole: No.\n00:01:04\nAna Ruiz: Yes.\n"
        "Transcription ended after 00:01:30\nThis editable transcript was computer generated.\n",
        [("Ana Ruiz", "Rents rose."), ("Ben Cole", "No."), ("Ana Ruiz", "Yes.")],
    ),
    "highlighted": (
        "00:01.000 --> 00:02.000\n<u>Rents</u> rose.\n\n00:02.000 --> 00:02.500\nRents rose.\n\n"
        "00:02.500 --> 00:03.000\nRents <u>rose.</u>\n\n00:04.000 --> 00:05.000\n<u>No.</u>\n\n"
        "00:05.000 --> 00:06.000\n<u>No.</u>\n",
        [(None, "Rents rose."), (None, "No."), (None, "No.")],
    ),
    "overlapping": (
        "00:01.000 --> 00:02.000\nWe built two new schools\n\n00:02.000 --> 00:03.000\n"
        "two new schools and a clinic\n\n00:03.000 --> 00:04.000\nand a clinic last year.\n",
        [(None, "We built two new schools and a clinic last year.")],
    ),
    "joined segments": (
        "WEBVTT\n\n00:01.000\t-->\t00:02.000\nRents rose\n\nWEBVTT\nX-TIMESTAMP-MAP=MPEGTS:0\n\n"
        "00:02.000 --> 00:03.000 line:0\n-$4 million.\n",
        [(None, "Rents rose -$4 million.")],
    ),
}


@pytest.mark.parametrize("kind", RECORDS)
def test_read_whole(kind, said):
    text, expected = RECORDS[kind]
    assert said(text) == expected


@pytest.mark.parametrize("kind", RECORDS)
def test_read_as_it_arrives(kind):
    text, expected = RECORDS[kind]
    lines, splitter = Lines(), Splitter(None)
    found = [s for cue in (*lines.feed(text), *lines.end()) for s in splitter.add(cue)]
    assert [(s.speaker, s.text) for s in found + splitter.flush()] == expected


def test_a_time_of_day_is_no_place_in_a_recording():
    assert {s.start for s in read_text(RECORDS["australia"][0]).sentences} == {None}


def test_a_role_beside_a_name_costs_a_recording_none_of_its_times():
    text = (
        "Ana Ruiz - CEO  0:06\nWe grew.\n\nBen Cole - Analyst  0:09\nHow?\n\nAna Ruiz  0:12\nSo.\n"
    )
    assert [s.start for s in read_text(text).sentences] == [6, 9, 12]


def test_a_record_loses_its_page_marks_and_headings(said):
    text = (
        "[Congressional Record Volume 1, Number 2]\n[Pages H7-H8]\n\n          RENTS\n\n"
        "  Ms. RUIZ. Mr. Speaker, we lost\n\n[[Page H8]]\n\n700 homes.\n\n        {time}  1015\n\n"
        "          HONORING A NURSE\n\n  Mr. COLE. She served 40 years.\n"
    )
    assert said(text) == [
        ("Ms. RUIZ", "Mr. Speaker, we lost 700 homes."),
        ("Mr. COLE", "She served 40 years."),
    ]


def test_a_wrapped_line_of_names_is_no_heading(said):
    text = "  Mr. COLE. We paid the\nUnited States Army\n$4 million.\n  Ms. RUIZ. We did not.\n"
    assert said(text)[0] == ("Mr. COLE", "We paid the United States Army $4 million.")


def test_labels_copied_from_hansards_site(said):
    text = (
        "Ana Read\n(Skerry) (Lab)\n\nHow many?\n\nDental Services\n\n"
        "The Minister for Care\n(Ben Cole)\n\nSome 700.\n\nAna Ruiz (Wick) (Con)\n\nGood.\n"
    )
    assert said(text) == [
        ("Ana Read", "How many?"),
        ("Ben Cole", "Some 700."),
        ("Ana Ruiz", "Good."),
    ]


def test_a_name_in_small_letters_among_others(said):
    text = "Sync\nAttendees\nTranscript\n" + "Ana Ruiz: Up.\nben cole: Down.\n" * 2
    assert said(text) == [("Ana Ruiz", "Up."), ("ben cole", "Down.")] * 2


def test_a_court_transcript_loses_only_its_margins(said):
    def page(number, rows):
        numbered = "".join(f"{at:>2}  {row}\n" for at, row in enumerate(rows, 1))
        return f"        {number}\n   Official copy\n{numbered}   Skerry Reporters Ltd\n"

    first = ["    THE COURT: Proceed.", "  EXAMINATION", "BY MS. RUIZ:", "", "    Q.  Was it"]
    second = ["2 years or", "3?", "    A.  It was 12, said Mr.", "Cole.", "    THE COURT: Thanks."]
    assert said(page(7, first) + page(8, second) + "cole 8:4\nyears 8:1\n") == [
        ("THE COURT", "Proceed."),
        ("Q", "Was it 2 years or 3?"),
        ("A", "It was 12, said Mr. Cole."),
        ("THE COURT", "Thanks."),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "".join(f"{rank} Skerry ward has {rank * 70} homes.\n" for rank in range(1, 26)),
        "Ana Ruiz - Director\nBen Cole - Chief Economist\n\nRents rose by a tenth.\n",
        "OFFICE: Housing.\n\nSUMMARY: A rule.\n\nRIDER: None.\n\nCONTACT: The desk.\n\nIt applies.",
        "Washington. – Rents rose.\n\nBoston. – They fell.\n",
        "The Office for Housing (Skerry Branch): it opened.\n\nIt shut in May.\n",
        "Demand >> supply in Skerry.\n",
        "".join(
            f"{topic}: " + "We expect that our plan will be done in time. " * 40 + "\n\n"
            for topic in ("Coal", "Steel", "Ports", "Rail", "Roads", "Mines", "Farms", "Mills")
        ),
    ],
    ids=lambda text: text[:20],
)
def test_what_is_no_conversation_has_no_speakers_and_loses_nothing(text):
    document = read_text(text)
    assert {sentence.speaker for sentence in document.sentences} == {None}
    assert [w for w in document.text.split() if w.isalnum()] == [
        word for word in text.split() if word.isalnum()
    ]


def test_a_shortfall_of_words_is_reported():
    unread = "(The rest of the exchange was not picked up.)\n" * 6
    document = read_text(f"RUIZ: Rents rose.\n{unread}COLE: They fell.")
    assert "only 4 of about 58 words" in document.warnings[0]
