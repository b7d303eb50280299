import io
import zipfile

import pypdf
import pytest
from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject

from claimsift.reading import limits, read_bytes, read_text


def docx(body):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as archive:
        namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
        xml = f'<w:document xmlns:w="{namespace}"><w:body>{body}</w:body></w:document>'
        archive.writestr("word/document.xml", xml)
    return saved.getvalue()


def run(text):
    return "<w:r><w:t>" + text.replace("\n", "</w:t><w:br/><w:t>") + "</w:t></w:r>"


def paragraphs(*texts):
    return "".join(f"<w:p>{run(text)}</w:p>" for text in texts)


def pdf(*pages, password=None, glyphs=None):
    """`glyphs` says which letters the characters of the pages stand for."""

    def named(**entries):
        return DictionaryObject({NameObject(f"/{key}"): value for key, value in entries.items()})

    def stream(text):
        made = DecodedStreamObject()
        made.set_data(text.encode())
        return made

    writer = pypdf.PdfWriter()
    font = named(Subtype=NameObject("/Type1"), BaseFont=NameObject("/Helvetica"))
    if glyphs:
        pairs = "\n".join(f"<{ord(a):02X}> <{ord(b):04X}>" for a, b in glyphs.items())
        font.update(named(ToUnicode=stream(f"{len(glyphs)} beginbfchar\n{pairs}\nendbfchar")))
    for lines in pages:
        page = writer.add_blank_page(600, 800)
        page.update(named(Resources=named(Font=named(F=font))))
        shown = " ".join(f"({line}) Tj T*" for line in lines)
        page.replace_contents(stream(f"BT /F 10 Tf 14 TL 40 760 Td {shown} ET"))
    if password is not None:
        writer.encrypt(password, "owner", algorithm="AES-128")
    saved = io.BytesIO()
    writer.write(saved)
    return saved.getvalue()


def test_docx_with_tracked_changes():
    body = (
        f'<w:p><w:pPr><w:pStyle w:val="Title"/></w:pPr>{run("Rents")}</w:p>'
        f"<w:p>{run('They rose ')}<w:del><w:r><w:delText>four</w:delText></w:r></w:del>"
        f"<w:ins>{run('five')}</w:ins><w:moveFrom>{run(' here')}</w:moveFrom>"
        f"<w:hyperlink>{run(' percent.')}</w:hyperlink></w:p>"
    )
    document = read_bytes(docx(body), "rents.docx")
    assert (document.title, document.text) == ("Rents", "They rose five percent.")


def test_teams_export_with_cues():
    body = paragraphs(
        "0:0:0.0 --> 0:0:2.90\nAna Ruiz\nWe built it.", "0:1:3.500 --> 0:1:5.0\nBen Cole\nNo."
    )
    sentences = read_bytes(docx(body), "meeting.docx").sentences
    assert [(s.speaker, s.start, s.end) for s in sentences] == [
        ("Ana Ruiz", 0, 2.09),
        ("Ben Cole", 63.5, 65),
    ]


def test_teams_export_with_names_and_times(said):
    body = paragraphs(
        "Budget-Meeting Recording",
        "May 4, 2031, 2:00PM",
        "Ana Ruiz started transcription",
        "\nAna Ruiz   0:03\nWe built it.\nIt works.",
        "\nBen Cole   0:09\nNo.",
        "Ana Ruiz stopped transcription",
    )
    assert said(docx(body), "meeting.docx") == [
        ("Ana Ruiz", "We built it."),
        ("Ana Ruiz", "It works."),
        ("Ben Cole", "No."),
    ]


def test_a_transcript_typed_in_a_word_table(said):
    turns = [("Ana Ruiz:", "We built it."), ("Ben Cole:", "No.")]
    cells = ("".join(f"<w:tc>{paragraphs(cell)}</w:tc>" for cell in turn) for turn in turns)
    body = "<w:tbl>" + "".join(f"<w:tr>{row}</w:tr>" for row in cells) + "</w:tbl>"
    assert said(docx(body), "talk.docx") == [("Ana Ruiz", "We built it."), ("Ben Cole", "No.")]


def test_damaged_and_oversized_docx(refusal, monkeypatch):
    whole = docx(paragraphs("Rents rose. " * 1000))
    assert "corrupt" in refusal(whole[:-40], "a.docx")
    assert "corrupt" in refusal(docx("<w:p>"), "a.docx")
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 5000)
    assert "unpacked content is too large" in refusal(whole, "a.docx")


def test_pdf_sentences_cross_pages_without_the_running_head():
    content = pdf(
        ["City Housing Report", "Rents rose. The rate of unem-", "ployment fell in the", "1"],
        ["City Housing Report", "north of the city.", "Wages held.", "2"],
    )
    assert [(s.page, s.text) for s in read_bytes(content, "report.pdf").sentences] == [
        (1, "Rents rose."),
        (1, "The rate of unemployment fell in the north of the city."),
        (2, "Wages held."),
    ]


def test_pdf_with_numbered_lines(said):
    lines = ["MR. RUIZ: We built", "ten schools.", "MS. COLE: You built", "two.", "MR. RUIZ: Ten."]
    assert said(pdf([f"{n} {line}" for n, line in enumerate(lines, 1)]), "hearing.pdf") == [
        ("MR. RUIZ", "We built ten schools."),
        ("MS. COLE", "You built two."),
        ("MR. RUIZ", "Ten."),
    ]


def test_a_scan_is_named(refusal):
    assert "scan" in refusal(pdf([], []), "scan.pdf")
    assert "page 2" in read_bytes(pdf(["Rents rose."], []), "part.pdf").warnings[0]


@pytest.mark.parametrize("line", ["abcd abdc abcc", "dcba cdba ccba"])
def test_arabic_in_a_pdf_gets_a_warning(line):
    content = pdf([line], glyphs=dict(zip("abcd ", "المد ", strict=True)))
    assert "the Arabic in this PDF" in read_bytes(content, "ar.pdf").warnings[0]


def test_protected_damaged_and_overlong_pdfs(refusal, monkeypatch):
    assert "encrypted" in refusal(pdf(["Rents rose."], password="secret"), "a.pdf")
    assert read_bytes(pdf(["Rents rose."], password=""), "a.pdf").text == "Rents rose."
    assert "corrupt" in refusal(pdf(["Rents rose."])[:200], "a.pdf")
    monkeypatch.setattr(limits, "PAGES", 1)
    assert "2 pages" in refusal(pdf(["One."], ["Two."]), "a.pdf")


def test_the_main_text_of_a_web_page():
    body = [
        f"Rents in district {n} rose by a third last year, the housing office said on Monday."
        for n in range(6)
    ]
    page = (
        "<!doctype html><html><head><title>Rents climb | City Post</title><script>var x;</script>"
        "</head><body><nav><a href='/'>Home</a> <a href='/s'>Sport</a></nav><article>"
        f"<h1>Rents climb</h1><p>4 May 2031</p>{''.join(f'<p>{text}</p>' for text in body)}"
        "</article><footer>Contact us today.</footer></body></html>"
    )
    document = read_text(page, "saved.html")
    assert document.title == "Rents climb"
    assert [sentence.text for sentence in document.sentences] == body


def test_html_saved_as_text(said):
    text = (
        "<div><h1>Debate</h1><p>RUIZ: It&#8217;s\n<b>done</b>. [<em>applause</em>]<br>COLE: No.</p>"
    )
    assert said(text) == [("RUIZ", "It’s done."), ("COLE", "No.")]


def test_a_page_made_only_of_scripts(refusal):
    assert "scripts" in refusal(b"<html><body><script>load()</script></body></html>", "app.html")


def test_a_row_of_figures_has_its_headings_in_a_docx_and_a_pdf(said):
    rows = [("Town", "2022", "2023"), ("Skerry", "$540", "$561"), ("Holm", "$610", "$598")]
    cells = ("".join(f"<w:tc>{paragraphs(cell)}</w:tc>" for cell in row) for row in rows)
    table = "".join(f"<w:tr>{row}</w:tr>" for row in cells)
    word = docx(f"{paragraphs('Monthly rent')}<w:tbl>{table}</w:tbl>")
    for content, name in ((word, "a.docx"), (pdf(["Monthly rent", *map(" ".join, rows)]), "a.pdf")):
        assert said(content, name)[-2:] == [
            (None, "Monthly rent – Town: Skerry; 2022: $540; 2023: $561"),
            (None, "Monthly rent – Town: Holm; 2022: $610; 2023: $598"),
        ]
