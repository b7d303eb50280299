import pytest
from hypothesis import given
from hypothesis import strategies as st

from claimsift.checking.differences import differences
from claimsift.checking.quantities.periods import Period
from claimsift.checking.quantities.reading import quantities_in

ARABIC_DIGITS = str.maketrans("0123456789", "٠١٢٣٤٥٦٧٨٩")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It cost $2.5 billion.", [(2.5e9, "dollar")]),
        ("Rs 2 lakh crore went to 81.35 crore people.", [(2e12, "rupee"), (813_500_000, "")]),
        ("1,25,000 homes", [(125_000, "")]),
        ("a million and a half visitors", [(1_500_000, "")]),
        ("two thirds of pupils, or one in five teachers", [(67, "percent"), (20, "percent")]),
        ("It fell by a third last year, in the third quarter of 2020.", [(33, "percent")]),
        ("up 3 percentage points", [(3, "points")]),
        ("COVID-19 and the G20 came up at 10:30 on 4 March 2021, in the 74th session.", []),
        ("One of them left.", []),
        ("خمسة وعشرون مليون دينار", [(25e6, "dinar")]),
        ("مليون و200 ألف زائر", [(1_200_000, "")]),
        ("بنسبة ٤٫٥ في المئة", [(4.5, "percent")]),
    ],
)
def test_values_and_units(text, expected):
    assert [(each.value, each.unit) for each in quantities_in(text)] == expected


@pytest.mark.parametrize(
    ("text", "hedge", "direction", "role", "period"),
    [
        ("Rents rose by about 5% last year.", "about", 1, "change", Period(2023)),
        ("The rate fell to 4% last month.", None, -1, "to", Period(2024, 2)),
        ("The deficit in 2024-25 is over 5%.", "over", 0, "level", Period(2024, None, 2025)),
        ("تراجعت الأسعار بنسبة 5% العام الماضي.", None, -1, "change", Period(2023)),
        ("بلغ العجز نحو 5% في مارس 2021.", "about", 0, "level", Period(2021, 3)),
    ],
)
def test_hedges_directions_and_periods(text, hedge, direction, role, period):
    (found,) = quantities_in(text, "2024-03-10")
    assert (found.hedge, found.direction, found.role) == (hedge, direction, role)
    assert found.periods == (period,)


@pytest.mark.parametrize(
    ("claimed", "found", "agree"),
    [
        ("about 4,000 homes", "4,180 homes", True),
        ("4,000 homes", "4,400 homes", False),
        ("5.1%", "4.9%", False),
        ("5%", "4.9%", True),
        ("nearly 10%", "9.2%", True),
        ("nearly 10%", "11%", False),
        ("more than 100 schools", "340 schools", True),
        ("5,000 schools", "over 100 schools", False),
        ("$5 million", "5 million euros", False),
        ("نحو 4000 مسكن", "4180 مسكناً", True),
    ],
)
def test_rounding_and_hedges(claimed, found, agree):
    (ours,), (theirs,) = quantities_in(claimed), quantities_in(found)
    assert ours.agrees_with(theirs) is agree


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("We built 4,000 homes", "They built 1,650 homes", ("figures",)),
        ("It cost $2.5 million", "It cost 2,500,000 dollars", ()),
        ("It cost $3bn", "It cost three million", ("figures",)),
        ("Crime has tripled", "Crime is three times as high", ()),
        ("Crime has doubled", "Crime rose from 400 to 800 cases", ()),
        ("twenty-five per cent", "25%", ()),
        ("two hundred and fifty thousand jobs", "250,000 jobs", ()),
        ("2,000 jobs were lost in 2010", "2,000 jobs were lost in 2012", ("dates",)),
        ("2,000 jobs were lost", "2,210 jobs were lost", ("figures",)),
        ("Prices rose in March", "Prices rose in June", ("dates",)),
        ("Prices may rise in June", "Prices will rise in June", ()),
        ("Crime rose 5% in 2020", "Crime rose", ()),
        ("Crime rose", "Crime fell", ("direction",)),
        ("Exports from India grew", "Exports from China grew", ("places",)),
        ("Chinese exports to Peru grew", "China sold more", ()),
        ("He voted for it", "He didn’t vote for it", ("negation",)),
        ("No, he voted for it, and not just once", "He voted for it", ()),
        ("بنينا ٤٠٠٠ مسكن", "بنينا أربعة آلاف مسكن", ()),
        ("خمسة وعشرون مستشفى", "26 مستشفى", ("figures",)),
        ("ارتفعت الأسعار عام ٢٠٢٠", "ارتفعت الأسعار عام 2021", ("dates",)),
        ("ارتفعت الأسعار عام ٢٠٢٠", "لم ترتفع الأسعار عام 2020", ("negation",)),
        ("الجيش الجزائري اشترى طائرات من روسيا", "الجزائر اشترت طائرات روسية", ()),
    ],
)
def test_differences(first, second, expected):
    assert differences(first, second) == differences(second, first) == expected


@given(st.integers(2, 999), st.sampled_from([("thousand", 3), ("lakh", 5), ("billion", 9)]))
def test_a_figure_has_one_value_however_it_is_written(number, scale):
    value = number * 10 ** scale[1]
    forms = f"${number} {scale[0]} a year", f"{value:,}", f"{value} مسكن".translate(ARABIC_DIGITS)
    assert [[each.value for each in quantities_in(form)] for form in forms[:2]] == [[value]] * 2
    assert value < 2100 or [each.value for each in quantities_in(forms[2])] == [value]


WORDS = "from to by and a half - . , $ % 0 7 2020 1,000 3.5 million one of March last year من إلى و"


@given(st.text() | st.lists(st.sampled_from(WORDS.split())).map(" ".join))
def test_any_text_can_be_read_and_does_not_differ_from_itself(text):
    found = quantities_in(text, "2024-01-31")
    assert all(0 <= each.start < each.end <= len(text) for each in found)
    assert all(each.agrees_with(each) for each in found)
    assert differences(text, text) == ()
