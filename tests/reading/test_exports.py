"""What tools and platforms export as JSON, XML or text."""

import json

import pytest

from claimsift.reading import read_text


def timed(content):
    text = content if isinstance(content, str) else json.dumps(content)
    return [(s.speaker, s.start, s.end, s.text) for s in read_text(text).sentences]


def dated(content):
    text = content if isinstance(content, str) else json.dumps(content)
    return [(s.speaker, s.date, s.text) for s in read_text(text).sentences]


def test_aws_speakers_are_found_by_time():
    def word(text, at=None):
        times = {} if at is None else {"start_time": f"{at}.0", "end_time": f"{at + 1}.0"}
        return {"alternatives": [{"content": text}], **times}

    turns = [{"start_time": f"{at}.0", "speaker_label": f"spk_{n}"} for n, at in enumerate((0, 2))]
    items = [word("Up", 0), word("4.5%", 1), word("."), word("No", 2), word("!")]
    results = {"transcripts": [], "speaker_labels": {"segments": turns}, "items": items}
    assert timed({"results": results}) == [("spk_0", 0, 2, "Up 4.5%."), ("spk_1", 2, 3, "No!")]


def test_deepgram_channels_are_interleaved():
    def channel(*words):
        listed = [{"word": word, "start": at, "end": at + 1} for word, at in words]
        return {"alternatives": [{"transcript": "", "words": listed}]}

    channels = [channel(("Up?", 0), ("Good.", 4)), channel(("Yes.", 2))]
    assert timed({"results": {"channels": channels}}) == [
        ("channel 0", 0, 1, "Up?"),
        ("channel 1", 2, 3, "Yes."),
        ("channel 0", 4, 5, "Good."),
    ]


@pytest.mark.parametrize(
    "saved",
    [
        {"results": {"utterances": [{"start": 1, "end": 2.5, "speaker": 0, "transcript": "Up."}]}},
        {"text": "Up.", "utterances": [{"start": 1000, "end": 2500, "speaker": 0, "text": "Up."}]},
        {"words": [{"time": 1000, "duration": 1500, "speaker": "0", "value": "Up."}]},
        {"text": "Up.", "words": [{"start": 1, "end": 2.5, "speaker_id": "0", "text": "Up."}]},
    ],
)
def test_services_and_their_units_of_time(saved):
    assert timed(saved) == [("0", 1, 2.5, "Up.")]


@pytest.mark.parametrize(
    "saved",
    [
        {
            "wireMagic": "pb3",
            "events": [{"tStartMs": 1000, "dDurationMs": 1500, "segs": [{"utf8": "It's up."}]}],
        },
        '<transcript><text start="1" dur="1.5">It&amp;#39;s up.</text></transcript>',
        '<timedtext><body><p t="1000" d="1500"><s>It\'s</s><s> up.</s></p></body></timedtext>',
        '<tt frameRate="24"><p begin="00:00:01:00" end="00:00:02:12">It\'s up.</p></tt>',
        '<tt tickRate="10"><body><p begin="10t" dur="1500ms">It\'s<br/>up.</p></body></tt>',
        '<tt><body><div begin="1s"><p end="1.5s"><span>It\'s</span>\n up.</p></div></body></tt>',
    ],
)
def test_captions_as_json_and_xml(saved):
    assert timed(saved) == [(None, 1, 2.5, "It's up.")]


def test_ttml_agents_are_speakers():
    text = (
        '<t:tt xmlns:t="urn:t" xmlns:m="urn:m"><t:head><m:agent xml:id="a">'
        "<m:name>Ana Ruiz</m:name></m:agent></t:head><t:body>"
        '<t:p m:agent="a" begin="1s" end="2s">Up &lt;5%.</t:p></t:body></t:tt>'
    )
    assert timed(text) == [("Ana Ruiz", 1, 2, "Up <5%.")]


def test_tokens_in_captions_are_joined_into_words():
    parts = [" Re", "nts", " rose", " 4", ".", "5", "%", "."]
    text = "".join(f"00:0{at}.000 --> 00:0{at + 1}.000\n{t}\n\n" for at, t in enumerate(parts))
    assert timed(text) == [(None, 0, 8, "Rents rose 4.5%.")]


def test_webvtt_markup_and_signs():
    text = (
        "WEBVTT - a title\nKind: captions\n\nSTYLE\n::cue { color: red }\n\nREGION\nid:a\n\n"
        "100:00:01.000 --> 100:00:02.000 region:a\n<c.red><lang en>Pay</lang></c> is <mean and\n"
        "-.5 or >half <ruby>now<rt>nau</rt></ruby>.\n"
    )
    assert timed(text) == [(None, 360_001, 360_002, "Pay is <mean and -.5 or >half now.")]


def test_segments_that_fall_short_of_the_whole_text_are_reported():
    saved = {"text": "Rents rose. " * 40, "segments": [{"start": 0, "text": "Rents rose."}]}
    assert "only 2 of about 80 words" in read_text(json.dumps(saved)).warnings[0]


PARLIAMENTS = {
    "theyworkforyou": """<publicwhip><major-heading nospeaker="true">Rents</major-heading>
        <speech speakername="Ana Ruiz"><p>Rents rose &pound;40.</p>
        <p class="italic">Agreed.</p></speech>
        <speech nospeaker="true"><p>The House divided.</p></speech>
        <speech speakername="Ben Cole"><p>They <phrase>fell</phrase>.</p></speech></publicwhip>""",
    "tei": """<TEI xmlns="urn:tei"><teiHeader><person xml:id="r"><persName><forename>Ana</forename>
        <surname>Ruiz</surname></persName></person></teiHeader><text><head>Rents</head>
        <u who="#r"><seg>Rents <vocal><desc>Shame</desc></vocal>rose £40.</seg></u><note>Vote</note>
        <u who="#Ben Cole"><seg><s><w>They</w>\n<w join="right">fell</w>\n<pc>.</pc></s></seg></u>
        </text></TEI>""",
    "canada": """<Hansard><Intervention><PersonSpeaking>
        <Affiliation>Ana Ruiz (Skerry, NDP)</Affiliation>:
        </PersonSpeaking><Content><Timestamp>(1405)</Timestamp><ParaText>Rents rose £40.</ParaText>
        </Content></Intervention><Intervention><PersonSpeaking>Ben Cole:</PersonSpeaking><Content>
        <ParaText>They fell.</ParaText><ProceduralText>Agreed</ProceduralText></Content>
        </Intervention></Hansard>""",
    "europe": """<HTML><DEBATS><INTERVENTION><ORATEUR LIB="Ana | Ruiz">Ana Ruiz (NI).</ORATEUR>
        <PARA><EMPHAS>in writing.</EMPHAS> – Rents rose £40.</PARA>
        <PARA>(Applause)</PARA></INTERVENTION>
        <INTERVENTION><ORATEUR><LG>EN</LG>Ben Cole (NI). –</ORATEUR><PARA>They fell.</PARA>
        </INTERVENTION></DEBATS></HTML>""",
    "australia before 2011": """<hansard><speech><talk.start><talker>
        <name role="metadata">Ruiz, Ana</name>
        <name role="display">Ana Ruiz</name></talker><para>—Rents rose £40.</para></talk.start>
        <interjection><talk.start><talker><name role="display">Ben Cole</name></talker>
        <para>—They fell.</para></talk.start></interjection></speech></hansard>""",
    "westminster": """<House><hs_Para><Member><B>Ana\nRuiz</B> (Skerry) (Lab):</Member>
        Rents rose £40.
        <Uin>[9001]</Uin></hs_Para><hs_Para><Member>The Minister for Homes (Ben Cole):</Member> They
        fell.</hs_Para></House>""",
    "akoma ntoso": """<akomaNtoso><debateBody><speech><from>Ana Ruiz</from>
        <p>Rents rose £40.</p></speech>
        <speech><from>Ben Cole</from><p>They fell.</p></speech></debateBody></akomaNtoso>""",
}


@pytest.mark.parametrize("kind", PARLIAMENTS)
def test_parliaments_as_xml(kind, said):
    assert said(PARLIAMENTS[kind]) == [("Ana Ruiz", "Rents rose £40."), ("Ben Cole", "They fell.")]


def test_entities_are_never_resolved(tmp_path):
    (private := tmp_path / "private.txt").write_text("hidden")
    document = read_text(
        f'<!DOCTYPE a [<!ENTITY file SYSTEM "{private.as_uri()}"><!ENTITY own "grown">'
        '<!ENTITY pound "$">]><a><speech speakername="Ana">'
        "<p>See &file; &own; &pound;4 & 10<sup>6</sup>.</p></speech></a>",
        "a.xml",
    )
    assert document.text == "See &file; &own; £4 & 10⁶."
    assert "&file; &own; stands as written" in document.warnings[0]


@pytest.mark.parametrize(
    "feed",
    [
        "<rss xmlns:c='urn:c'><channel><title>Post</title><item><title>Rents up</title>"
        "<pubDate>Tue, 04 Mar 2031 09:00:00 GMT</pubDate><description>They rose…</description>"
        "<c:encoded><![CDATA[<p>They rose &pound;40.</p>]]></c:encoded></item></channel></rss>",
        "<feed xmlns='urn:a'><title>Post</title><entry><title>Rents up</title>"
        "<published>2031-03-04T09:00:00Z</published><content type='xhtml'><div><p>They rose "
        "<b>£40</b>.</p></div></content></entry></feed>",
    ],
)
def test_feeds(feed):
    assert read_text(feed).title == "Post"
    assert dated(feed) == [(None, "2031-03-04", "Rents up"), (None, "2031-03-04", "They rose £40.")]


@pytest.mark.parametrize(
    ("head", "day"),
    [
        ("13/02/2031, 09:15 - ", "2031-02-13"),
        ("2/13/31, 9:15\u202fAM - ", "2031-02-13"),
        ("\u200e[13.02.31, 09:15:07] ", "2031-02-13"),
        ("\u200f١٣\u200f/٢\u200f/٢٠٣١، ٩:١٥ ص - ", "2031-02-13"),
        ("13/02/2031,\xa009:15\xa0-\xa0", "2031-02-13"),
        ("03/02/2031, 09:15 - ", None),
    ],
)
def test_whatsapp(head, day):
    messages = [
        "Ana Ruiz created this group",
        "Ana Ruiz: Rents rose\nNote: by 9%",
        "+44 7700 900123: <Media omitted>",
        "Ben: \u200eimage omitted",
        "+44 7700 900123: They fell <This message was edited>",
    ]
    assert dated("".join(f"{head}{message}\n" for message in messages)) == [
        ("Ana Ruiz", day, "Rents rose"),
        ("Ana Ruiz", day, "Note: by 9%"),
        ("+44 7700 900123", day, "They fell"),
    ]


def test_telegram_credits_a_forwarded_post_to_its_author():
    post = {"type": "message", "date": "2031-03-04T09:00:00", "from": "Post"}
    messages = [
        {"type": "service", "text": "Pinned."},
        {**post, "text": ["Up ", {"type": "bold", "text": "9%"}, "."]},
        {**post, "forwarded_from": "Ben Cole", "text": "Down."},
    ]
    assert dated({"chats": {"list": [{"type": "public_channel", "messages": messages}]}}) == [
        ("Post", "2031-03-04", "Up 9%."),
        ("Ben Cole", "2031-03-04", "Down."),
    ]


def test_x_credits_a_repost_to_its_author():
    when = "Tue Mar 04 09:00:00 +0000 2031"
    texts = ["Rents &amp; rates rose. A lot.", "RT @cole: They fell."]
    posts = [{"tweet": {"full_text": text, "created_at": when}} for text in texts]
    assert dated(f"window.YTD.tweets.part0 = {json.dumps(posts)}") == [
        (None, "2031-03-04", "Rents & rates rose. A lot."),
        ("@cole", "2031-03-04", "They fell."),
    ]
    users = [{"id": "7", "username": "ruiz"}]
    answer = {"data": [{"author_id": "7", "text": "Up."}], "includes": {"users": users}}
    assert dated(answer) == [("@ruiz", None, "Up.")]
