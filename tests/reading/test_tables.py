import csv
import datetime
import io

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from claimsift.errors import InputError
from claimsift.reading import ReadOptions, read_bytes, read_text
from claimsift.reading.tables import read_rows, read_rows_from_bytes

PAIR = {"claim": "Rents rose, a lot", "perspective": "They fell"}


def rows(content, name="pairs.csv"):
    content = content.encode() if isinstance(content, str) else content
    return read_rows_from_bytes(content, name, ["claim", "perspective"])


def xlsx(*sheets, stray=None):
    book = openpyxl.Workbook()
    for lines in sheets:
        sheet = book.create_sheet()
        for line in lines:
            sheet.append(line)
    if stray:
        sheet[stray] = "x"
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        'claim,perspective\n"Rents rose, a lot",They fell\n',
        'claim, perspective\r\n"Rents rose, a lot" , They fell,,\r\n',
        "sep=;\nOur pairs;\n\n Claim ;PERSPECTIVE\n;\nRents rose, a lot;They fell\n",
        "perspective\tclaim\nThey fell\tRents rose, a lot\nperspective\tclaim\n",
        '\n{"Claim": "Rents rose, a lot", "perspective": "They fell"}\n\n',
        '[\n{"claim": "Rents rose, a lot", "perspective": "They fell"}\n]',
        "claim\tperspective\r\nRents rose, a lot\tThey fell".encode("utf-16"),
        xlsx([["Notes"]], [["Our pairs"], [], ["Claim", "Perspective"], [], [*PAIR.values()]]),
    ],
    ids=range(8),
)
def test_the_same_table_saved_in_other_ways(content):
    assert [row.cells for row in rows(content)] == [PAIR]


@pytest.mark.parametrize(
    "text",
    [
        'claim,perspective\na,b\n"open,c\nd,e\n',
        "claim,perspective\na,b\none, two,c\nd,e\n",
        '\n{"claim": "a", "perspective": "b"}\n{"claim": \n{"claim": "d", "perspective": "e"}',
    ],
)
def test_a_bad_line_spoils_only_itself(text):
    assert [(row.line, row.cells.get("claim"), bool(row.problem)) for row in rows(text)] == [
        (2, "a", False),
        (3, None, True),
        (4, "d", False),
    ]


def test_unbalanced_quotation_marks_in_tsv_merge_no_rows():
    found = rows('claim\tperspective\na\t"It rose.\nb\tIt fell."\n"No," he said\tc')
    assert [[*row.cells.values()] for row in found] == [
        ["a", '"It rose.'],
        ["b", 'It fell."'],
        ['"No," he said', "c"],
    ]


@given(
    st.lists(st.lists(st.text('ab ,;"\n', min_size=1).filter(str.strip), min_size=2, max_size=2)),
    st.sampled_from(",;"),
)
def test_whatever_a_csv_writer_writes_is_read_back(table, delimiter):
    saved = io.StringIO()
    csv.writer(saved, delimiter=delimiter).writerows([[*PAIR], *table])
    assert [[*row.cells.values()] for row in rows(saved.getvalue())] == [
        [cell.strip() for cell in row] for row in table
    ]


def test_a_missing_column_is_named_with_those_found():
    with pytest.raises(InputError, match=r"'perspective' \(columns found: claim, view\)"):
        rows("claim,view\na,b")


def test_a_cell_may_hold_a_whole_article(tmp_path):
    path = tmp_path / "checks.csv"
    path.write_text(f'claim,text\na,"{"word " * 50_000}end"')
    assert len(read_rows(path, ["claim"])[0].cells["text"]) == 250_003


def test_spreadsheet_numbers_and_dates_read_as_shown():
    content = xlsx([[], ["claim", "perspective"], [12, datetime.datetime(2031, 5, 4)]])
    [row] = rows(content, "a.xlsx")
    assert (row.line, row.cells) == (3, {"claim": "12", "perspective": "2031-05-04"})


def test_a_stray_far_cell_is_refused(refusal):
    assert "XFD1048576" in refusal(xlsx([["text"], ["a"]], stray="XFD1048576"), "a.xlsx")


def test_a_row_is_one_unit_with_its_speaker_and_times():
    document = read_text("Start,End,Speaker,Text\n1:05,70.5,Ana,It rose. It fell.\n,,,", "a.csv")
    assert [(s.speaker, s.start, s.end, s.text) for s in document.sentences] == [
        ("Ana", 65, 70.5, "It rose. It fell.")
    ]


def test_columns_can_be_named(refusal):
    content = xlsx([["MP", "Words said"], ["Ana", "It rose."]])
    assert "--text-column" in refusal(content, "a.xlsx")
    options = ReadOptions(text_column="words Said", speaker_column="MP")
    [sentence] = read_bytes(content, "a.xlsx", options).sentences
    assert (sentence.speaker, sentence.text) == ("Ana", "It rose.")


def test_skipped_rows_are_reported():
    document = read_text('{"text": "It rose."}\nnot json\n', "a.jsonl")
    assert document.text == "It rose."
    assert "line 2 was skipped" in document.warnings[0]


@pytest.mark.parametrize("name", ["debate.txt", "debate.tsv", "standard input"])
@pytest.mark.parametrize("label", ["", "\t0"])
def test_clef_rows_are_kept_as_they_are(name, label):
    lines = [
        '7\tRUIZ\t"It rose. It fell.',
        "8\tSYSTEM\t(APPLAUSE)",
        "9\tThis row has lost its speaker.",
        '10\tكول\t"قال ""لا"" أمس."',
    ]
    document = read_text("".join(f"{line}{label}\r\n" for line in lines), name)
    assert [(s.line, s.speaker, s.text, s.language) for s in document.sentences] == [
        ("7", "RUIZ", '"It rose. It fell.', "en"),
        ("8", "SYSTEM", "(APPLAUSE)", "en"),
        ("9", None, "This row has lost its speaker.", "en"),
        ("10", "كول", 'قال "لا" أمس.', "ar"),
    ]


@pytest.mark.parametrize(
    "text",
    [
        '"1"\t"RUIZ"\t"Up, a lot."\t"0"\n"2"\t"COLE"\t"No."\t"1"',
        '1,RUIZ,"Up, a lot.",0\n2,COLE,No.,1',
        "1;RUIZ;Up, a lot.;0\n;;;\n2;COLE;No.;1",
    ],
)
def test_clef_files_saved_by_a_spreadsheet(text, said):
    assert said(text) == [("RUIZ", "Up, a lot."), ("COLE", "No.")]


def test_whisper_tsv_counts_milliseconds():
    [sentence] = read_text("start\tend\ttext\n1500\t4000\tIt rose.", "a.tsv").sentences
    assert (sentence.start, sentence.end) == (1.5, 4)


def test_a_title_with_a_comma_is_no_header(said):
    assert said("Transcript, 4 May\nRUIZ: Up, a lot.") == [("RUIZ", "Up, a lot.")]
