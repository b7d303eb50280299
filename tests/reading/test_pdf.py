import io
import random
import re
import textwrap
from concurrent.futures import ThreadPoolExecutor

import pypdf
import pytest
from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject

from claimsift.reading import limits, read_bytes


class Drawn(str):
    """Drawing commands, as against a line of text."""


def at(x, y, text, size=10, font="F", setup=""):
    """Text `y` points down the page, in which ^{...} is raised. A letter is 0.6 sizes wide."""
    parts = re.split(r"\^\{(.*?)\}", re.sub(r"[()]", r"\\\g<0>", text))
    looks = (f"/{font} {size} Tf 0 Ts", f"/{font} {size * 0.65} Tf {size * 0.35} Ts")
    shown = " ".join(f"{looks[n % 2]} ({part}) Tj" for n, part in enumerate(parts) if part)
    return Drawn(f"q {setup} BT {x} {800 - y} Td {shown} ET Q")


def block(x, y, lines, size=10, step=14):
    return [at(x, y + step * n, line, size) for n, line in enumerate(lines)]


def pdf(*pages, password=None, glyphs=None, title=None):
    """`glyphs` says which letters the characters of the pages stand for."""

    def named(**entries):
        return DictionaryObject({NameObject(f"/{key}"): value for key, value in entries.items()})

    def stream(text):
        made = DecodedStreamObject()
        made.set_data(text.encode("latin-1"))
        return writer._add_object(made)

    def font(name):
        made = named(Subtype=NameObject("/Type1"), BaseFont=NameObject(name))
        made.update(named(Type=NameObject("/Font")))
        if glyphs:
            pairs = "\n".join(f"<{ord(a):02X}> <{ord(b):04X}>" for a, b in glyphs.items())
            made.update(named(ToUnicode=stream(f"{len(glyphs)} beginbfchar\n{pairs}\nendbfchar")))
        return made

    writer = pypdf.PdfWriter()
    for lines in pages:
        page = writer.add_blank_page(600, 800)
        page.update(named(Resources=named(Font=named(F=font("/Courier"), S=font("/Symbol")))))
        drawn = (t if isinstance(t, Drawn) else at(40, 60 + 14 * n, t) for n, t in enumerate(lines))
        page.update(named(Contents=stream("\n".join(drawn))))
    if title:
        writer.add_metadata({"/Title": title})
    if password is not None:
        writer.encrypt(password, "owner", algorithm="AES-128")
    saved = io.BytesIO()
    writer.write(saved)
    return saved.getvalue()


def texts(*pages, **options):
    return [sentence.text for sentence in read_bytes(pdf(*pages, **options), "a.pdf").sentences]


def table(y, rows, columns=(40, 200, 280, 360, 440)):
    return [
        at(x, y + 16 * n, cell)
        for n, row in enumerate(rows)
        for x, cell in zip(columns, row, strict=False)
        if cell
    ]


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


def test_protected_damaged_and_overlong_pdfs(refusal, monkeypatch):
    assert "encrypted" in refusal(pdf(["Rents rose."], password="secret"), "a.pdf")
    assert read_bytes(pdf(["Rents rose."], password=""), "a.pdf").text == "Rents rose."
    assert "corrupt" in refusal(pdf(["Rents rose."])[:200], "a.pdf")
    monkeypatch.setattr(limits, "PAGES", 1)
    assert "2 pages" in refusal(pdf(["One."], ["Two."]), "a.pdf")


def test_marks_and_powers():
    page = ["A fare was $75^{4} for 10^{9} trips in 2018.^{11} Few", "knew of the 61^{7} boats."]
    assert texts(page) == ["A fare was $75 for 10⁹ trips in 2018.", "Few knew of the 61 boats."]


def test_a_stacked_fraction():
    page = [
        at(40, 60, "It grew 2"),
        at(95, 56, "1", 7),
        at(95, 63.4, "4", 7),
        at(105, 60, "times."),
    ]
    assert texts(page) == ["It grew 2 1/4 times."]


@pytest.mark.parametrize("glyphs", [None, {"-": "\uf02d"}])
def test_a_minus_in_the_symbol_font(glyphs):
    page = [at(40, 60, "It was"), at(82, 60, "-", font="S"), at(87.5, 60, "8% then.")]
    assert texts(page, glyphs=glyphs) == ["It was −8% then."]


def test_a_sign_with_no_meaning_is_shown_and_warned_of():
    document = read_bytes(pdf(["It was #8 then."], glyphs={"#": "\x01"}), "a.pdf")
    assert document.text == "It was \ufffd8 then."
    assert "page 1" in document.warnings[0]


def test_unseen_and_struck_out_text():
    page = [
        at(40, 60, "We lost 90090 boats."),
        Drawn("88 742.5 18 0.6 re f"),
        at(40, 90, "Fares doubled.", setup="3 Tr"),
        at(40, 120, "Fares tripled.", setup="1 g"),
        at(700, 120, "Fares vanished."),
        Drawn("30 640 200 30 re f"),
        at(40, 150, "Fares fell.", setup="1 g"),
        Drawn("10 622.5 580 0.6 re f"),
        at(40, 180, "A grid line is no deletion."),
        at(300, 300, "DRAFT", 60, setup="0.87 0.5 -0.5 0.87 200 -200 cm"),
    ]
    assert texts(page) == ["We lost 90 boats.", "Fares fell.", "A grid line is no deletion."]


@pytest.mark.parametrize(
    ("words", "text"),
    [
        (["زاد", "العدد", "١٩٨٧", "مرة"], "زاد العدد ١٩٨٧ مرة"),
        (["من", "12", "إلى", "3,400.5", "في", "UN Women"], "من 12 إلى 3,400.5 في UN Women"),
        (["كان", "النمو", "7-", "ثم", "%4.5"], "كان النمو -7 ثم 4.5%"),
    ],
)
def test_arabic_is_read_from_the_right_and_its_figures_from_the_left(words, text):
    shown = " ".join(word[::-1] if "ء" <= word[0] <= "ي" else word for word in reversed(words))
    letters = sorted({letter for letter in shown if not letter.isascii()})
    codes = dict(zip(letters, "abcdfghijklpqrstuvwxyz", strict=False))
    line = "".join(codes.get(letter, letter) for letter in shown)
    document = read_bytes(pdf([line], glyphs={b: a for a, b in codes.items()}), "a.pdf")
    assert document.text == text
    assert "the Arabic in this PDF" in document.warnings[0]


def test_footnotes_and_captions_stay_out_of_a_sentence():
    first = [
        *block(
            40,
            60,
            [
                "The board counted the boats^{1} in every port and",
                "found that the island had lost a fleet of some",
            ],
        ),
        at(40, 700, "1 The count was made in May.", 8),
    ]
    second = [at(40, 200, "Figure 2: Boats by port"), at(40, 240, "340 trawlers since the war.")]
    assert texts(first, second) == [
        "The board counted the boats in every port and found that the island had lost a fleet of "
        "some 340 trawlers since the war.",
        "The count was made in May.",
        "Figure 2: Boats by port",
    ]


@pytest.mark.parametrize("every", [1, 5])
def test_numbers_in_the_margin_go_and_figures_that_open_a_line_stay(every):
    lines = [f"{n * 3} boats sank in the storm of that year." for n in range(1, 26)]
    numbers = [at(20, 60 + 24 * (n - 1), f"{n:2}") for n in range(every, 26, every)]
    assert texts([*numbers, *block(70, 60, lines, step=24)]) == lines


def test_a_court_transcript(said):
    speech = [
        [
            "     MS. RUIZ:  How many?",
            "     MR. COLE:  4,000.",
            "     MS. RUIZ:  And they paid the U.S.",
        ],
        ["Navy a fee of", "12 dollars each?", "     MR. COLE:  Yes."],
    ]
    pages = [
        [
            at(500, 50, str(number)),
            at(200, 74, "Subject to Review"),
            *block(40, 98, [f"{n:2}" for n in range(1, 26)], step=24),
            *block(80, 98, lines, step=24),
            at(200, 698, "Island Reporters"),
        ]
        for number, lines in enumerate(speech, 7)
    ]
    assert said(pdf(*pages), "a.pdf") == [
        ("MS. RUIZ", "How many?"),
        ("MR. COLE", "4,000."),
        ("MS. RUIZ", "And they paid the U.S. Navy a fee of 12 dollars each?"),
        ("MR. COLE", "Yes."),
    ]


def test_running_heads_that_change_with_the_chapter():
    names = ["Ports", "Rents", "Wages", "Fares"]
    pages = [
        [at(40, 50, name), at(500, 50, str(n)), at(40, 100, f"{name} rose.")]
        for n, name in enumerate(names, 41)
    ]
    assert texts(*pages) == [f"{name} rose." for name in names]


def test_a_table_with_spans_gaps_and_wrapped_labels():
    rows = [
        ("Town", "2022", "2023", "2022", "2023"),
        ("Skerry and the", "$540", "$561^{a}", "12", "-4.5"),
        ("outer isles",),
        ("Holm", "", "$598", "1,200", "7"),
    ]
    page = [
        at(40, 60, "Table 4. Rent"),
        at(237, 84, "Flats"),
        at(394, 84, "Houses"),
        *table(100, rows),
    ]
    assert texts([*page, at(40, 180, "Rents rose.")])[-3:] == [
        "Table 4: Rent – Town: Skerry and the outer isles; Flats 2022: $540; Flats 2023: $561; "
        "Houses 2022: 12; Houses 2023: -4.5",
        "Table 4: Rent – Town: Holm; Flats 2023: $598; Houses 2022: 1,200; Houses 2023: 7",
        "Rents rose.",
    ]


@pytest.mark.parametrize("repeated", [False, True])
def test_ranks_are_no_line_numbers_and_headings_reach_the_next_page(repeated):
    header, rows = ("Rank", "Port", "Ships"), [(f"{n}", "Ness", f"{900 - n}") for n in range(1, 51)]
    pages = table(60, [header, *rows[:25]]), table(60, [header] * repeated + rows[25:])
    assert texts(*pages) == [f"Rank: {n}; Port: Ness; Ships: {ships}" for n, _, ships in rows]


def test_a_list_of_contents_goes():
    contents = [f"{name} {'. ' * 12}{n}" for n, name in enumerate(["Ports", "Rents", "Fares"], 1)]
    assert texts([*contents, "Ports grew."], ["Rents rose."], ["Fares fell."]) == [
        "Ports grew.",
        "Rents rose.",
        "Fares fell.",
    ]


@pytest.mark.parametrize("stated", [None, "Microsoft Word - v3.docx", "Ministry template"])
def test_the_title_is_the_largest_text(stated):
    page = [
        at(40, 60, "Paper 12"),
        *block(40, 120, ["The State of the Islands", "in 2031"], 24, 28),
        at(40, 200, "Rents rose in every town on the islands, and fares rose with them."),
    ]
    assert read_bytes(pdf(page, title=stated), "a.pdf").title == "The State of the Islands in 2031"


@pytest.mark.parametrize(("stated", "title"), [("untitled", None), ("On rents", "On rents")])
def test_a_stated_title_is_used_if_it_is_one(stated, title):
    assert read_bytes(pdf(["Rents rose."], title=stated), "a.pdf").title == title


def test_an_abstract_above_two_columns():
    abstract = [
        "We counted every boat in every port of the islands and found that they came to",
        "Nine.",
    ]
    left = ["The first count was made in the spring", "of the year, and it found that there"]
    right = ["were 340 boats in the northern ports", "and 12 in the south."]
    page = [*block(40, 60, abstract), *block(40, 110, left), *block(300, 110, right)]
    assert texts(page) == [" ".join(abstract), " ".join(left + right)]


def test_a_large_initial():
    lines = ["he port lost 40 boats in the storm", "that came over the sea wall in the", "spring."]
    assert texts([at(40, 88, "T", 48), *block(70, 60, lines)]) == [f"T{' '.join(lines)}"]


def test_words_said_twice_on_one_page_are_no_running_head():
    assert texts(["Order.", "Order.", "We begin."], ["Fares fell."]).count("Order.") == 2


def test_a_page_on_its_side():
    turned = [
        at(40, 700 + 14 * n, line, setup="0 1 -1 0 400 0 cm")
        for n, line in enumerate(["Rents rose by", "a third."])
    ]
    assert texts(turned) == ["Rents rose by a third."]


def test_reading_in_threads():
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(lambda n: texts([f"We built {n} homes."]), range(12)))
    assert found == [[f"We built {n} homes."] for n in range(12)]


@pytest.mark.parametrize("columns", [1, 2, 3])
@pytest.mark.parametrize("seed", range(6))
def test_each_figure_comes_out_unchanged_and_in_order(seed, columns):
    rng = random.Random(seed)
    forms = ["{:,}", "${}", "-{}.5%", "{}/7", "{}", "1990-{}"]
    words = ["the", "port", "lost", "boats", "in", "all", "of", "a", "year"]

    def sentence():
        parts = [
            rng.choice(forms).format(rng.randint(11, 9999)) + rng.choice(["", "", "^{3}"])
            if rng.random() < 0.25
            else rng.choice(words)
            for _ in range(rng.randint(4, 20))
        ]
        return f"Then {' '.join(parts)} again."

    sentences = [sentence() for _ in range(40)]
    lines = textwrap.wrap(" ".join(sentences), 84 // columns - 3, break_on_hyphens=False)
    pages = []
    for number, start in enumerate(range(0, len(lines), 20 * columns), 1):
        page = [at(40, 45, "Island Survey", 8), at(290, 760, str(number))]
        for column in range(columns):
            part = lines[start + 20 * column :][:20]
            page += block(40 + column * 504 / columns, 90, part)
        rng.shuffle(page)
        pages.append(page)
    assert texts(*pages) == [text.replace("^{3}", "") for text in sentences]


def test_a_stretched_arabic_word_stays_whole():
    shown = "الأســـعار ترتفـــع"[::-1]
    codes = dict(zip(sorted(set(shown) - {" "}), "abcdfghijklpqrstuvwxyz", strict=False))
    line = "".join(codes.get(letter, letter) for letter in shown)
    document = read_bytes(pdf([line], glyphs={b: a for a, b in codes.items()}), "a.pdf")
    assert document.text == "الأسعار ترتفع"


@pytest.mark.parametrize("words_above", [False, True])
def test_key_figures_side_by_side_keep_their_own_words(words_above):
    tiles = [("40%", "of the boats", "are new"), ("12", "piers were", "rebuilt")]
    tiles += [("$3m", "went on", "dredging"), ("950", "people work", "at the port")]
    page = block(40, 60, ["The board has counted what the port did in the year."] * 3)
    for number, (figure, *words) in enumerate(tiles):
        x, y = 60 + 250 * (number % 2), 240 + 130 * (number // 2)
        page += [at(x, y, figure, 32), *block(x, y + (-46 if words_above else 18), words)]
    texts = [sentence.text for sentence in read_bytes(pdf(page), "a.pdf").sentences]
    order = [(*words, figure) if words_above else (figure, *words) for figure, *words in tiles]
    assert texts[3:] == [" ".join(tile) for tile in order]
