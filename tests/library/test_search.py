import pytest
from hypothesis import given
from hypothesis import strategies as st

from claimsift.languages.terms import terms


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("Thirty thousand people ride the harbour tram every day.", "tram"),
        ("ينقل ترام الميناء 30 ألف راكب يومياً.", "tram"),
        ("Wheat prices rose by 20 percent over the last year.", "wheat"),
        ("اِرْتَفَعَتْ اسعار الـقمح بنسبة ٢٠٪ العام الماضى", "wheat"),
    ],
)
def test_a_check_is_matched_in_other_words_and_across_languages(library, checks, query, expected):
    library.add(checks)
    assert [hit.id for hit in library.search(query) if hit.relevance >= 0.5] == [expected]


@pytest.mark.parametrize(
    "query",
    [
        "Our schools hired 400 new teachers last year.",
        "The airport handles 30,000 tonnes of cargo a year.",
        "Thank you, and good night.",
        "وظفت مدارسنا 400 معلم جديد في العام الماضي.",
    ],
)
def test_an_unrelated_claim_is_listed_against_but_not_matched(library, checks, query):
    library.add(checks)
    hits = library.search(query, 3)
    assert len(hits) == 3
    assert max(hit.relevance for hit in hits) < 0.5


@pytest.mark.parametrize(
    "query",
    ['tram" OR "', "NEAR(tram, 2) AND NOT", "head:tram* -x ^y", "tram'; DROP TABLE sources; --"],
)
def test_quotes_and_operators_are_plain_text(library, checks, query):
    library.add(checks)
    hits = library.search(query, 9)
    assert (len(hits), hits[0].id) == (4, "tram")


def test_a_query_without_words_and_a_check_stored_twice(library, checks, write):
    library.add(checks, write("copy.jsonl", checks.read_text()))
    assert len(library.search("?!", 9)) == 4


def test_spellings_of_a_word_give_one_term():
    assert terms("The Nation's 30,000 Cafés rose 5%") == terms("nations 30000 cafe rose 5 percent")
    assert terms("وَالْمَكْتَبَاتُ الأهليـــة ٢٠٢١") == terms("مكتبة اهليه 2021") != []


@given(st.text())
def test_terms_are_safe_inside_a_quoted_query(text):
    assert not any('"' in term or len(term.split()) != 1 for term in terms(text))
