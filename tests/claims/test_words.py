"""Turning the words of a part into numbers, dates and places."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from claimsift.claims.figures import ordinal_of, quantity_of
from claimsift.claims.labels import as_row, label_in, placed
from claimsift.claims.periods import completed, period_of
from claimsift.claims.places import place_of
from claimsift.claims.statements import Utterance, resolved
from claimsift.claims.tagging import marked
from claimsift.claims.tolerances import Likeness, borne_out, borne_out_by, is_restated
from claimsift.errors import InputError
from claimsift.records.assertions import Parts
from claimsift.records.spans import span_of

ARABIC_DIGITS = str.maketrans("0123456789", "٠١٢٣٤٥٦٧٨٩")
TODAY = span_of("2024-03")


@pytest.mark.parametrize(
    ("words", "value", "unit", "hedge"),
    [
        ("$2.5 billion", 2.5e9, "dollar", None),
        ("US$ 420 billion", 420e9, "dollar", None),
        ("Rs 2 lakh crore", 2e12, "rupee", None),
        ("1,25,000", 125_000, "", None),
        ("a million and a half", 1_500_000, "", None),
        ("half a million", 500_000, "", None),
        ("two hundred and fifty thousand", 250_000, "", None),
        ("two thirds", 67, "percent", "about"),
        ("one in five", 20, "percent", "about"),
        ("more than a third", 33, "percent", "over"),
        ("3 percentage points", 3, "points", None),
        ("nearly twenty-five per cent", 25, "percent", "nearly"),
        ("-3%", -3, "percent", None),
        ("400 or more", 400, "", "over"),
        ("more than doubled", 2, "times", "over"),
        ("in half", 0.5, "times", "about"),
        ("three times", 3, "times", "about"),
        ("خمسة وعشرون مليون دينار", 25e6, "dinar", None),
        ("مليون و200 ألف", 1_200_000, "", None),
        ("مليون ونصف", 1_500_000, "", None),
        ("مليونا ونصف المليون", 1_500_000, "", None),
        ("مائتي ألف", 200_000, "", None),
        ("1 861 000", 1_861_000, "", None),
        ("7 1/2 million", 7_500_000, "", None),
        ("نحو ٤٫٥ في المئة", 4.5, "percent", "about"),
    ],
)
def test_figures(words, value, unit, hedge):
    found = quantity_of(words)
    assert (found.value, found.unit, found.hedge) == (value, unit, hedge)


def test_an_ordinal_has_its_tens():
    assert [ordinal_of(each) for each in ("third", "forty-third", "48th")] == [3, 43, 48]


def test_ranges_bases_and_borrowed_units():
    between = quantity_of("between 2 and 3 million dollars")
    assert (between.value, between.highest, between.unit) == (2e6, 3e6, "dollar")
    assert quantity_of("5% of GDP").per == "of GDP"
    assert (quantity_of("9", "6 percent").unit, quantity_of("2", "3 million").value) == (
        "percent",
        2e6,
    )
    assert quantity_of("800", "1.2 million").value == 800
    assert [quantity_of(words) for words in ("millions", "double-digit", "")] == [None] * 3
    assert [ordinal_of(words) for words in ("48th", "second", "top 15")] == [48, 2, None]


@given(st.integers(2, 999), st.sampled_from([("thousand", 3), ("lakh", 5), ("billion", 9)]))
def test_a_figure_has_one_value_however_it_is_written(number, scale):
    value = number * 10 ** scale[1]
    forms = f"${number} {scale[0]} a year", f"{value:,}", str(value).translate(ARABIC_DIGITS)
    assert [quantity_of(form).value for form in forms] == [value] * 3


@pytest.mark.parametrize(
    ("claimed", "found", "likeness", "restated"),
    [
        ("about 4,000", "4,180", "SAME", True),
        ("4,000", "4,400", "DIFFERENT", False),
        ("5%", "4.9%", "SAME", True),
        ("5.1%", "4.9%", "UNKNOWN", False),
        ("50 percent", "52%", "SAME", False),
        ("nearly 10%", "9.2%", "SAME", True),
        ("nearly 10%", "11%", "DIFFERENT", False),
        ("more than 100", "340", "SAME", False),
        ("5,000", "over 100", "UNKNOWN", False),
        ("over 100", "under 100", "DIFFERENT", False),
    ],
)
def test_tolerances(claimed, found, likeness, restated):
    ours, theirs = quantity_of(claimed), quantity_of(found)
    assert borne_out_by(ours, theirs) is Likeness[likeness]
    assert is_restated(ours, theirs) is is_restated(theirs, ours) is restated


@given(
    st.sampled_from(["", "about ", "nearly ", "over "]), st.integers(1, 500), st.integers(1, 50_000)
)
def test_a_table_and_a_passage_with_one_exact_value_agree(hedge, claimed, found):
    ours, theirs = quantity_of(f"{hedge}{claimed}"), quantity_of(f"{found / 100 + 0.001:.3f}")
    assert borne_out_by(ours, theirs) is borne_out(ours, theirs.value)


@pytest.mark.parametrize(
    ("words", "kind", "dates", "months", "part"),
    [
        ("in 2022", "dated", "2022", 0, "whole"),
        ("last year", "dated", "2023", 0, "whole"),
        ("last month", "dated", "2024-02", 0, "whole"),
        ("last quarter", "dated", "2023-Q4", 0, "whole"),
        ("in June", "dated", "2023-06", 0, "whole"),
        ("in March of last year", "dated", "2023-03", 0, "whole"),
        ("on 4 July 2021", "dated", "2021-07", 0, "whole"),
        ("in the third quarter of 2020", "dated", "2020-Q3", 0, "whole"),
        ("Q2 2021", "dated", "2021-Q2", 0, "whole"),
        ("in the first half of 2015", "dated", "2015-01/2015-06", 0, "whole"),
        ("at the end of 2022", "dated", "2022", 0, "end"),
        ("in early 2020", "dated", "2020", 0, "some"),
        ("before 2019", "dated", "2019", 0, "some"),
        ("in 2024-25", "dated", "2024-04/2025-03", 0, "whole"),
        ("in the 1990s", "dated", "1990–1999", 0, "whole"),
        ("ten years ago", "dated", "2014", 120, "whole"),
        ("in more than 40 years", "length", "", 480, "whole"),
        ("over the past year", "length", "", 12, "whole"),
        ("in the last year", "length", "", 12, "whole"),
        ("for 41 months in a row", "length", "", 41, "whole"),
        ("in history", "ever", "", 0, "whole"),
        ("right now", "now", "", 0, "whole"),
        ("during the pandemic", "unknown", "", 0, "some"),
        ("العام الماضي", "dated", "2023", 0, "whole"),
        ("في الربع الثاني من عام ٢٠١٥", "dated", "2015-Q2", 0, "whole"),
        ("في جويلية 2017", "dated", "2017-07", 0, "whole"),
        ("خلال السنوات العشر الأخيرة", "length", "", 120, "whole"),
    ],
)
def test_periods(words, kind, dates, months, part):
    found = period_of(words, TODAY)
    assert (found.kind, found.dates, found.months, found.part) == (kind, dates, months, part)


def test_a_relative_time_needs_the_day():
    assert {period_of(words).kind for words in ("last year", "in June", "a year ago")} == {
        "undated"
    }


@pytest.mark.parametrize(
    ("words", "home", "key"),
    [
        ("American", None, "US"),
        ("Japan's", "France", "JP"),
        ("في مصر", None, "EG"),
        ("northern India", "India", "northern_india"),
        ("Selwick", "Veloria", "selwick"),
        ("this country", "France", "FR"),
        ("this city", "France", None),
        ("this city", "Selwick", "selwick"),
        ("here", None, None),
    ],
)
def test_places(words, home, key):
    assert place_of(words, home, "en").key == key


def dates_of(words, speaker=None, date="2024-03-07", place="United States"):
    return resolved(Parts(period=words), Utterance(words, "en", speaker, date, place)).period.dates


@pytest.mark.parametrize(
    ("words", "said", "dates"),
    [
        ("since I took office", {"speaker": "President Biden"}, "2021-01"),
        ("since I took office", {"speaker": "Donald Trump", "date": "2019-02-05"}, "2017-01"),
        ("since I took office", {"speaker": "Donald Trump", "date": "2025-03-04"}, "2025-01"),
        ("since I took office", {"speaker": "Mara Quill"}, ""),
        ("since I took office", {}, ""),
        ("under Obama", {}, "2009-01/2017-01"),
        ("under President Obama", {"place": None}, "2009-01/2017-01"),
        ("when Obama left office", {}, "2017-01"),
        ("under the last administration", {}, "2017-01/2021-01"),
        ("under this government", {"place": "UK", "date": "2020-12-16"}, "2019-07/2020-12"),
        ("under Trump", {"date": "2025-06-01"}, ""),
        ("since I took office", {"speaker": "HARPER", "place": None}, ""),
        ("under Johnson", {"place": None}, ""),
        ("before I took office", {"speaker": "Joe Biden"}, ""),
        ("in Obama's first term", {}, ""),
        ("في عهد مرسي", {"place": "مصر"}, "2012-06/2013-07"),
    ],
)
def test_terms_of_office(words, said, dates):
    assert dates_of(words, **said) == dates


TERMS = (
    "Place,Name,Start,End\nVeloria,Tobias Wren,2019-05-02,2027-01\nVeloria,Mara Quill,2027-01,\n"
)


@pytest.mark.parametrize(
    "content", [TERMS.encode(), f"{TERMS},,,\n".replace(",", ";").encode("utf-16")]
)
def test_a_users_own_terms(tmp_path, monkeypatch, content):
    monkeypatch.setenv("CLAIMSIFT_OFFICES", str(table := tmp_path / "offices.csv"))
    table.write_bytes(content)
    said = {"speaker": "QUILL", "date": "2031-03-04", "place": "Veloria"}
    assert dates_of("since I took office", **said) == "2027-01"
    assert dates_of("under Wren", **said) == dates_of("under the previous government", **said) != ""
    for broken, cause in (
        ("who,when\n", "columns"),
        ("place,name,start,end\nVeloria,Wren,soon,", "Wren"),
    ):
        table.write_text(broken)
        with pytest.raises(InputError, match=cause):
            dates_of("under Wren", **said)


def test_we_is_the_speaker():
    said = Utterance("We built 400 homes.", speaker="Ines Halloran")
    assert resolved(Parts(actor="We"), said).actor == "Ines Halloran"
    assert resolved(Parts(actor="We"), said._replace(speaker=None)).actor == "We"


def test_a_correction_becomes_a_label():
    text = "Youth unemployment fell to 6% in Ohio."
    words = {"figure": "6%", "measure": "unemployment", "group": "Youth", "place": "Ohio"}
    parts = placed(text, Parts(kind="level", direction="down", **words))
    _, _, same, column = as_row(text, [parts]).rstrip("\n").split("\t")
    marks, classes = label_in(column)
    assert marked(same, marks, **classes) == parts
    assert as_row(text, [Parts(figure="7%")]) is None


WORDS = """from to and a half - . , $ % 0 7 2020 1,000 3.5 million one of March last year ago Q s
under I من إلى و"""
ANYTHING = st.text(max_size=30) | st.lists(st.sampled_from(WORDS.split()), max_size=6).map(" ".join)


@given(ANYTHING, ANYTHING, st.sampled_from([None, "2024-01-31", "0001-01-01", "9999-12-31"]))
def test_any_words_can_be_resolved(first, second, date):
    words = dict.fromkeys(("figure", "period", "place", "actor"), first)
    words |= dict.fromkeys(("baseline", "since", "against", "measure"), second)
    found = resolved(Parts(kind="level", **words), Utterance(f"{first} {second}", date=date))
    assert not found.figure or is_restated(found.figure, found.figure)
    assert not found.span or found.span.months > 0


@pytest.mark.parametrize(
    ("marked", "text", "whole"),
    [
        ("since May", "It rose since May 2006, by half.", "since May 2006"),
        ("for, record 36", "It rose for a record 36 months.", "for, record 36 months"),
        ("in 2019", "We hired in 2019 2000 nurses.", "in 2019"),
        ("", "It rose.", ""),
    ],
)
def test_a_time_that_was_marked_short_is_completed(marked, text, whole):
    assert completed(marked, text) == whole
