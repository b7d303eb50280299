import gzip
import io
import subprocess
import sys
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from claimsift.errors import InputError
from claimsift.reading import ReadOptions, files_in, limits, read, read_bytes, read_text

WESTERN = [
    "RUIZ: The café’s rent rose by £40 — “a third”.\nCOLE: No.\n",
    "Peña said it’s 5%.",
    "It costs €5.",
]
ARABIC = ["سلمى: ارتفعت الإيجارات بنسبة 5 بالمئة، أليس كذلك؟\nحسن: لا.\n", "ارتفعت الأسعار."]


def zipped(name):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w") as archive:
        archive.writestr(name, "x")
    return saved.getvalue()


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("text", "encoding"),
    [(text, e) for text in WESTERN for e in ("utf-8", "utf-8-sig", "utf-16", "cp1252")]
    + [(text, e) for text in ARABIC for e in ("utf-8", "utf-16", "utf-32", "cp1256")],
)
def test_encodings_and_line_ends(text, encoding, line_end):
    saved = text.replace("\n", line_end).encode(encoding)
    assert read_bytes(saved, "a.txt") == read_text(text, "a.txt")


@pytest.mark.parametrize("name", ["a.txt", "a.csv"])
def test_a_stated_encoding_replaces_detection(name):
    text = "text\nЦены выросли.\n"
    document = read_bytes(text.encode("cp1251"), name, ReadOptions(encoding="cp1251"))
    assert document.sentences[-1].text == "Цены выросли."


def test_a_wrong_encoding_is_named():
    with pytest.raises(InputError, match="not text in utf-8"):
        read_bytes(ARABIC[0].encode("cp1256"), "a.txt", ReadOptions(encoding="utf-8"))
    for unknown in ("klingon", "hex", "idna", ""):
        with pytest.raises(InputError, match="not a text encoding"):
            ReadOptions(encoding=unknown)


def test_one_damaged_letter_spoils_no_other_once_the_encoding_is_given():
    content = f"{ARABIC[1]}\n\n".encode() * 3 + b"\xd8"
    assert "--encoding" in read_bytes(content, "a.txt").warnings[0]
    document = read_bytes(content, "a.txt", ReadOptions(encoding="utf-8"))
    assert [sentence.text for sentence in document.sentences] == [ARABIC[1]] * 3
    assert "line 7 has a damaged letter" in document.warnings[0]


@pytest.mark.parametrize(
    ("content", "name", "cause"),
    [
        (b"", "a.txt", "empty"),
        (b"\xef\xbb\xbf \r\n", "a.txt", "empty"),
        (b"(APPLAUSE)\n---", "a.txt", "no text"),
        (b"WEBVTT\n\n", "a.vtt", "no text"),
        (bytes(range(256)) * 8, "a.txt", "binary"),
        (bytes(500), "a.txt", "binary"),
        (b"\x89PNG\r\n\x1a\n\0", "a.txt", "image"),
        (gzip.compress(b"Rents rose.", mtime=0), "a.txt", "Unpack"),
        (zipped("a.txt"), "a.docx", "ZIP archive"),
        (zipped("[Content_Types].xml"), "a.pptx", "not supported"),
        (b"{\\rtf1 Rents}", "a.doc", "RTF"),
        (b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "a.docx", "encrypted"),
        (b"\xd0\xcf\x11\xe0\0\0", "a.doc", "old"),
        (b"<html><body>Sign in</body></html>", "a.pdf", "web page"),
        (b"Rents rose.", "a.docx", "named as a Word document"),
        (b"Rents rose.", "a.mp3", "named as a recording"),
        (b'{\n"segments": [{"text": "a', "a.json", "cut short"),
        (b'{"segments": [{"text": "a', "a.json", "not valid JSON"),
        (b'<?xml version="1.0"?><svg/>', "a.svg", "XML of a kind that is not supported (<svg>)"),
        (b"<stock><item>Rents rose.</item></stock>", "a.txt", "(<stock>)"),
        (b"<rss><channel><item><title>Rents", "a.rss", "XML is damaged or cut short"),
        (b"<tt>" + b"<div>" * 5000 + b"</div>" * 5000 + b"</tt>", "a.xml", "XML is damaged"),
        (b'{"text": "Up.", "turns": [{"by": "A"}]}', "a.json", "(fields: text, turns)"),
        (b'{"results": {"channels": [3]}}', "a.json", "JSON of a kind that is not supported"),
        (b'["Rents rose.", "Wages fell."]', "a.txt", "JSON list of plain values"),
        (b"[{'text': 'Rents rose.'}]", "a.txt", "Python's printed form"),
        (b'var posts = [{"text": "Up."}];', "a.txt", "a script"),
        (b"[Script Info]\nTitle: Rents", "a.ass", "SSA"),
        (b"<SAMI><BODY><P>Rents rose.</BODY></SAMI>", "a.smi", "SAMI"),
        (b"BEGIN:VCALENDAR\nSUMMARY:Rents", "a.txt", "calendar"),
        (b'<tt><p begin="nan">Up.</p></tt>', "a.ttml", "a time is not a number"),
        (b"claim: Rents rose.", "a.yaml", "YAML"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_the_cause(content, name, cause, refusal):
    assert cause in refusal(content, name)


def test_missing_files_and_folders(tmp_path):
    with pytest.raises(InputError, match=r"gone\.txt: no such file"):
        read(tmp_path / "gone.txt")
    with pytest.raises(InputError, match="folder"):
        read(tmp_path)


def test_an_oversized_file_is_refused_by_its_size(tmp_path):
    path = tmp_path / "huge.txt"
    with path.open("wb") as file:
        file.truncate(limits.TEXT_BYTES + limits.MB)
    with pytest.raises(InputError, match=r"51\.0 MB; the limit is 50 MB"):
        read(path)


def test_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"RUIZ: Rents rose.")))
    document = read("-")
    assert (document.name, document.sentences[0].speaker) == ("standard input", "RUIZ")


def test_a_folder_gives_each_file_once_and_no_hidden_one(tmp_path):
    for name in ("b/c.txt", "a.pdf", "d.md", ".hidden.txt", "~$lock.docx", ".git/config"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("Rents rose.")
    found = files_in([tmp_path, tmp_path / "d.md"])
    assert found == [tmp_path / name for name in ("a.pdf", "b/c.txt", "d.md")]


def test_other_languages_get_a_warning():
    urdu = "حکومت نے کہا ہے کہ مہنگائی میں کمی ہوئی ہے۔"
    assert "Urdu" in read_text(urdu).warnings[0]
    assert read_text("Rents rose. ارتفعت الإيجارات.").warnings == ()
    assert read_text("Rents rose.", options=ReadOptions(language="ar")).language == "ar"
    with pytest.raises(InputError, match="not a language code"):
        ReadOptions(language="Arabic")


def test_plain_text_loads_no_format_library():
    program = (
        "import sys, claimsift.reading as r; r.read_bytes(b'Rents rose.', 'a.txt');"
        "print({'lxml', 'pypdfium2', 'python_calamine', 'markdown_it', 'av'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "set()\n"


FRAGMENTS = [
    *("RUIZ:", "Ana Ruiz", "Q  ", "(00:01)", "0:06", "00:01.000 --> 00:02.000", "<v A>", "<p>"),
    *("\n", "\n", "\n\n", " ", "  ", "\t", ":", ",", '"', ".", "(", ")", "[", "]", "#", "-", ">>"),
    *("text", "1", "Rents rose.", "سلمى", '{"text": ', "}", "PARTICIPANTS:", "\u200b", "\ud83d"),
]


@given(
    st.lists(st.sampled_from(FRAGMENTS), max_size=30).map("".join),
    st.sampled_from(["a.txt", "a.md", "a.csv", "a.html", "a.json"]),
)
def test_any_text_is_read_or_refused(text, name):
    try:
        document = read_text(text, name)
    except InputError as error:
        assert name in str(error)
    else:
        assert document.sentences
        assert all(document.text[s.offset :].startswith(s.text) for s in document.sentences)


@pytest.mark.parametrize("foreign", ["龚口倒临", "工堡篡翟", "الحُرِّيَّةُ", "Сасе"])
def test_utf8_with_a_few_foreign_words_is_not_taken_for_a_code_page(foreign):
    text = "The city built ten schools and two clinics last year. " * 10 + f"It said {foreign}."
    assert read_bytes(text.encode(), "a.txt").text == text


@pytest.mark.parametrize("text", [WESTERN[0], ARABIC[0]])
def test_one_bad_byte_is_named_and_garbles_nothing(refusal, text):
    damaged = text.encode() + b"Caf\xe9."
    assert "line 3 has a damaged letter" in refusal(damaged, "a.txt")
    document = read_bytes(damaged, "a.txt", ReadOptions(encoding="utf-8"))
    assert document.sentences[0].text == read_text(text).sentences[0].text
