import io
import random
import re
import zipfile

import pytest

from claimsift.reading import limits, read_bytes, read_text


def docx(body, styles="", prologue=""):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as archive:
        office = "http://schemas.openxmlformats.org"
        spaces = (
            f'xmlns:w="{office}/wordprocessingml/2006/main" '
            f'xmlns:m="{office}/officeDocument/2006/math"'
        )
        xml = f"{prologue}<w:document {spaces}><w:body>{body}</w:body></w:document>"
        archive.writestr("word/document.xml", xml)
        archive.writestr("word/styles.xml", f"<w:styles {spaces}>{styles}</w:styles>")
    return saved.getvalue()


def run(text, look=""):
    text = text.replace("\n", "</w:t><w:br/><w:t>")
    return f"<w:r><w:rPr>{look}</w:rPr><w:t>{text}</w:t></w:r>"


def paragraphs(*texts):
    return "".join(f"<w:p>{run(text)}</w:p>" for text in texts)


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


LOOKS = {
    "sup": '<w:vertAlign w:val="superscript"/>',
    "sub": '<w:vertAlign w:val="subscript"/>',
    "s": "<w:strike/>",
    "hide": "<w:vanish/>",
}


def read_as(kind, marked):
    """A paragraph with <sup>, <sub>, <s> and <hide>, saved in one format and read again."""
    if kind == "docx":
        parts = re.findall(r"<(\w+)>(.*?)</\1>|([^<]+)", marked)
        runs = "".join(run(inner or plain, LOOKS.get(tag, "")) for tag, inner, plain in parts)
        return read_bytes(docx(f"<w:p>{runs}</w:p>"), "a.docx").text
    marked = marked.replace("<hide>", '<span style="display: none">').replace("</hide>", "</span>")
    if kind == "markdown":
        return read_text(re.sub("</?s>", "~~", marked), "a.md").text
    if kind == "page":
        filler = "<p>The council met on Monday to hear what the housing office had found.</p>" * 12
        page = f"<html><body><article>{filler}<p>{marked}</p></article></body></html>"
        return read_text(page, "a.html").text.rpartition("\n")[2]
    return read_text(f"<p>{marked}</p>", "a.html").text


KINDS = ["docx", "html", "page", "markdown"]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(
    ("marked", "text"),
    [
        ("A fare was $75<sup>4</sup> in May.", "A fare was $75 in May."),
        ("It shut in 2018.<sup>11,12</sup>Few knew.", "It shut in 2018. Few knew."),
        ("Debt is £4m<sup>2</sup> or 7<sup>[a]</sup>%.", "Debt is £4m or 7%."),
        ("It is 10<sup>9</sup> km<sup>2</sup> or 5<sup>-3</sup>.", "It is 10⁹ km² or 5⁻³."),
        ("It is 10<sup>−</sup><sup>3</sup> or 7<sup>1</sup><sup>,2</sup>.", "It is 10⁻³ or 7."),
        ("It grew by 1.05<sup>10</sup> or (1+r)<sup>n</sup>.", "It grew by 1.05¹⁰ or (1+r)ⁿ."),
        ("On the 21<sup>st</sup> CO<sub>2</sub> fell.", "On the 21st CO2 fell."),
        ("It grew 2<sup>1</sup>/<sub>4</sub> times.", "It grew 2 1/4 times."),
        ("We lost <s>900</s>90 boats.", "We lost 90 boats."),
        ("Fares have <hide>never </hide>risen.", "Fares have risen."),
    ],
)
def test_marks_powers_and_unseen_text(kind, marked, text):
    assert read_as(kind, marked) == text


@pytest.mark.parametrize("kind", KINDS)
def test_each_figure_comes_out_unchanged(kind):
    rng = random.Random(16)
    forms = ["{:,}", "${}", "−{}.5%", "-{}", "{}/7", "1990–{}", "£{}.25bn"]
    for _ in range(15):
        figures = [rng.choice(forms).format(rng.randint(11, 99999)) for _ in range(8)]
        tags = [rng.choice(["sup", "s", "hide"]) for _ in figures]
        pairs = zip(figures, tags, strict=True)
        marked = " or ".join(f"{f}<{tag}>{rng.randint(1, 99)}</{tag}>" for f, tag in pairs)
        assert read_as(kind, f"It was {marked} then.") == f"It was {' or '.join(figures)} then."


def formula(text):
    return f"<m:r><m:t>{text}</m:t></m:r>"


@pytest.mark.parametrize(
    ("middle", "text"),
    [
        ('<w:r><w:sym w:font="Symbol" w:char="F02D"/></w:r>' + run("8"), "−8"),
        (run("\uf0b3", '<w:rFonts w:ascii="Symbol"/>') + run("8"), "≥8"),
        (run("8") + run("1", '<w:rStyle w:val="Mine"/>'), "8"),
        (run("8") + run("1", '<w:position w:val="8"/>'), "8"),
        (run("8", '<w:strike w:val="0"/>') + run("1", "<w:dstrike/>"), "8"),
        (run("8") + '<w:r><w:footnoteReference w:id="3"/></w:r>', "8"),
        (
            f"{run('4')}<m:oMath><m:f><m:num>{formula(2)}</m:num><m:den>{formula(5)}</m:den>"
            "</m:f></m:oMath>",
            "4 2/5",
        ),
        (
            f"<m:oMath><m:sSup><m:e>{formula(7)}</m:e><m:sup>{formula(12)}</m:sup></m:sSup></m:oMath>",
            "7¹²",
        ),
        (
            f"{run('8')}</w:p><w:p>{run('')}".replace(
                "</w:p>", "<w:pPr><w:rPr><w:del/></w:rPr></w:pPr></w:p>"
            ),
            "8",
        ),
    ],
)
def test_figures_as_word_stores_them(middle, text):
    styles = (
        f'<w:style w:styleId="Mark"><w:rPr>{LOOKS["sup"]}</w:rPr></w:style>'
        '<w:style w:styleId="Mine"><w:basedOn w:val="Mark"/></w:style>'
    )
    content = docx(f"<w:p>{run('It was ')}{middle}{run(' then.')}</w:p>", styles)
    assert read_bytes(content, "a.docx").text == f"It was {text} then."


def test_contents_text_boxes_and_content_controls_in_word(said):
    box = f"<w:r><w:pict><w:txbxContent>{paragraphs('See the map.')}</w:txbxContent></w:pict></w:r>"
    cell = f"<w:sdt><w:sdtContent><w:tc>{paragraphs('Fares fell.')}</w:tc></w:sdtContent></w:sdt>"
    body = (
        f'<w:p><w:pPr><w:pStyle w:val="Verz1"/></w:pPr>{run("Fares doubled 7")}</w:p>'
        f"<w:p>{run('We sold 1')}{box}{run('2 boats.')}</w:p><w:tbl><w:tr>{cell}</w:tr>"
        f"<w:tr><w:trPr><w:del/></w:trPr><w:tc>{paragraphs('Fares rose.')}</w:tc></w:tr></w:tbl>"
    )
    styles = '<w:style w:styleId="Verz1"><w:name w:val="toc 1"/></w:style>'
    texts = [text for _, text in said(docx(body, styles), "a.docx")]
    assert texts == ["We sold 12 boats.", "See the map.", "Fares fell."]


def test_entities_in_a_docx_are_not_resolved(refusal):
    content = docx(paragraphs("&x;"), prologue='<!DOCTYPE d [<!ENTITY x "Rents rose.">]>')
    assert "DTD" in refusal(content, "a.docx")


SPANNED = [
    "Rent – Town: Skerry; Kind: Flat; Weekly 2022: $540; Weekly 2023: $561",
    "Rent – Town: Skerry; Kind: House; Weekly 2023: −7.5%",
]


def test_spanned_cells_in_word(said):
    def cell(text, setting=""):
        return f"<w:tc><w:tcPr>{setting}</w:tcPr>{paragraphs(text)}</w:tc>"

    top, below = '<w:vMerge w:val="restart"/>', cell("", "<w:vMerge/>")
    rows = [
        cell("Town", top) + cell("Kind", top) + cell("Weekly", '<w:gridSpan w:val="2"/>'),
        below + below + cell("2022") + cell("2023"),
        cell("Skerry", top) + cell("Flat") + cell("$540") + cell("$561"),
        below + cell("House") + cell("") + cell("−7.5%"),
    ]
    table = "".join(f"<w:tr>{row}</w:tr>" for row in rows)
    content = docx(f"{paragraphs('Rent')}<w:tbl>{table}</w:tbl>")
    assert said(content, "a.docx")[1:] == [(None, text) for text in SPANNED]


@pytest.mark.parametrize("paragraphs_before", [0, 20])
def test_spanned_cells_in_a_web_page(said, paragraphs_before):
    filler = "<p>The council met on Monday to hear what the housing office had found.</p>"
    page = (
        f"<html><body><article>{filler * paragraphs_before}<table><caption>Rent</caption>"
        "<tr><th rowspan=2>Town<th rowspan=2>Kind<th colspan=2>Weekly<tr><th>2022<th>2023"
        "<tr><td rowspan=2>Skerry<td>Flat<td>$540<sup>1</sup><td><p>$561</p>"
        "<tr><td>House<td><td>−7.5%</table></article></body></html>"
    )
    assert said(page, "a.html")[-2:] == [(None, text) for text in SPANNED]


def test_a_second_table_has_its_own_headings(said):
    text = "|Town|Rent|\n|-|-|\n|Holm|540|\n\n"
    text += "|Port|Ships|\n|-|-|\n|Ness<br />Bay|12[^1]|\n|Wick|n/a|\n"
    texts = [text for _, text in said(text, "a.md")]
    assert texts == ["Town: Holm; Rent: 540", "Port: Ness Bay; Ships: 12", "Port: Wick; Ships: n/a"]


def test_figures_with_no_headings_stay_apart():
    assert read_text("<table><tr><td>Holm<td>12<td>400<tr><td>Ness<td>7<td>950", "a.html").text == (
        "Holm: 12; 400\n\nNess: 7; 950"
    )


@pytest.mark.parametrize(
    ("middle", "text"),
    [
        ('8<span class="up">1</span><span class="gone">2</span><i hidden>3</i>', "8"),
        ('<span class="wide">8</span><del>1</del>', "8"),
        ("8<sup>1&#11;</sup>\x01", "8"),
        ('10<a href="#note-4">4</a>', "10"),
        ("4<math><mfrac><mn>2</mn><mn>5</mn></mfrac></math>", "4 2/5"),
    ],
)
def test_figures_as_web_pages_store_them(middle, text):
    sheet = (
        ".up{vertical-align:super} .gone,.wide{display:none}"
        "@media (min-width:9px){.wide{display:inline}}"
    )
    html = f"<p>It was {middle} then.</p><style>{sheet}</style>"
    assert read_text(html, "a.html").text == f"It was {text} then."


def test_a_body_that_opens_on_a_click_is_read():
    html = f"<p>Show all.</p><div hidden>{'<p>Fares rose by a third last year.</p>' * 50}</div>"
    assert len(read_text(html, "a.html").sentences) == 51


def test_a_small_page_loses_nothing():
    html = "<html><body><main><p>Boats</p>Sales fell by 9<div><h3>Tugs</h3><p>We own two.</p></div>"
    assert read_text(html, "a.html").text == "Boats\n\nSales fell by 9\n\nTugs\n\nWe own two."


def test_figures_in_markdown():
    text = "It is 2*3*4 & <5, or $75[^n] or 8[1](#fn1) in **all**.\n"
    assert read_text(text, "a.md").text == "It is 2*3*4 & <5, or $75 or 8 in all."


def test_markdown_that_is_wrapped_around_links_keeps_its_sentences_whole():
    link = "https://example.org/" + "statistics/" * 9
    text = (
        f"The harbour took on 900 [dockers]({link}), and\nits debt is at a\n"
        f"12-year [low]({link}). Fares [fell]({link}) by\n$1.20 in the\nSkerry ferries.\n"
    )
    assert [each.text for each in read_bytes(text.encode(), "notes.md").sentences] == [
        "The harbour took on 900 dockers, and its debt is at a 12-year low.",
        "Fares fell by $1.20 in the Skerry ferries.",
    ]
