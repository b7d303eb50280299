import pytest
from hypothesis import given
from hypothesis import strategies as st

from claimsift.reading.sentences import spans


def split(text, language="en"):
    return [text[start:end] for start, end in spans(text, language)]


@pytest.mark.parametrize(
    ("language", "sentences"),
    [
        ("en", ["Mr. Lee met J. R. Moss on Jan. 5.", "Gov. Ruiz of the U.S. Senate paid $3.5 bn."]),
        ("en", ["It was good for me.", "I said no.", "I meant it!", "Did you?"]),
        ("en", ["See example.org/a.b for Amb. Cole's note, e.g. page 4.", "It is short."]),
        ("en", ['She said "No. Never."', "Then she left."]),
        ("ar", ["قال د. سامر إن النسبة 1.15 بالمئة، وهذا جيد.", "هل هذا صحيح؟", "نعم؛ تماما!"]),
        ("ar", ["حضر أ.د. سامر قاسم.", "ثم غادر."]),
    ],
)
def test_boundaries(language, sentences):
    assert split(" ".join(sentences), language) == sentences


def test_arabic_with_no_space_after_the_full_stop():
    assert split("جاء الوزير.ثم غادر.", "ar") == ["جاء الوزير.", "ثم غادر."]


def test_a_long_quotation_is_split():
    inside = "Rents rose by a third in the north of the city while wages stood still."
    assert split(f'She said, "{inside} {inside} {inside}" We checked.') == [
        f'She said, "{inside}',
        inside,
        f'{inside}"',
        "We checked.",
    ]


def test_a_huge_paragraph_is_split_like_a_small_one():
    sentence = "Dr. Moss paid 3.5 percent."
    assert split(" ".join([sentence] * 2000)) == [sentence] * 2000


def test_endless_text_is_cut_into_units():
    sizes = [len(unit.split()) for unit in split("rents rose and wages fell " * 200)]
    assert sum(sizes) == 1000
    assert min(sizes) >= 6
    assert max(sizes) <= 32


@given(
    st.lists(st.sampled_from([*"ab A.!?\"'()“”\n😀د؟،\xa0", "Mr. ", "... ", "word " * 50])).map(
        "".join
    ),
    st.sampled_from(["en", "ar", "und"]),
)
def test_spans_cover_the_text_once(text, language):
    found = split(text, language)
    assert "".join("".join(found).split()) == "".join(text.split())
    assert all(part and part == part.strip() for part in found)
