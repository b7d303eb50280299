import json

import openpyxl
import pytest

REVIEW = {
    "@context": "https://schema.org",
    "@type": "ClaimReview",
    "claimReviewed": "Rents &amp; rates doubled",
    "url": "https://example.org/rents",
    "datePublished": "2025-02-03T10:00:00Z",
    "author": {"@type": "Organization", "name": "Averly Courier"},
    "itemReviewed": {"@type": "Claim", "author": [{"name": "Tomas Okonde"}]},
    "reviewRating": {"ratingValue": 2, "bestRating": 5, "alternateName": "Mostly false"},
}
EXPECTED = {
    "claim": "Rents & rates doubled",
    "url": "https://example.org/rents",
    "date": "2025-02-03",
    "publisher": "Averly Courier",
    "speaker": "Tomas Okonde",
    "rating": "Mostly false",
}
GOOGLE = {
    "text": "Rents & rates doubled",
    "claimant": "Tomas Okonde",
    "claimReview": [
        {
            "publisher": {"name": "Averly Courier", "site": "example.org"},
            "url": "https://example.org/rents",
            "reviewDate": "2025-02-03T10:00:00Z",
            "textualRating": "Mostly false",
        }
    ],
}
PAGE = (
    '<html><head><script type="application/ld+json">{"@type": "WebSite"}</script>\n'
    f"<SCRIPT type='application/ld+json'>{json.dumps([REVIEW])}</SCRIPT></head>"
    "<body><article><p>We looked at ten years of rent records.</p></article></body></html>"
)
FILES = {
    "single.json": REVIEW,
    "list.json": [REVIEW],
    "lines.jsonl": json.dumps(REVIEW) + "\n\n" + json.dumps(REVIEW),
    "graph.json": {
        "@graph": [
            {"@id": "#paper", "@type": "Organization", "name": "Averly Courier"},
            REVIEW | {"author": {"@id": "#paper"}, "@type": ["Article", "ClaimReview"]},
        ]
    },
    "feed.json": {"@type": "DataFeed", "dataFeedElement": [{"item": None}, {"item": [REVIEW]}]},
    "page.html": PAGE,
    "scraped.json": {"url": "https://example.org/rents", "page": PAGE},
    "google.json": {"claims": [GOOGLE], "nextPageToken": "x"},
    "table.jsonl": json.dumps(EXPECTED),
    "table.csv": f"Our checks\n\n{';'.join(EXPECTED).title()}\n{';'.join(EXPECTED.values())}\n",
}


def only_check(library):
    (check,) = library.search("anything")
    return {field: getattr(check, field) for field in EXPECTED}


@pytest.mark.parametrize("name", FILES)
def test_every_wrapping_gives_the_same_check(library, write, name):
    assert library.add(write(name, FILES[name]))[0].problems == ()
    assert only_check(library) == EXPECTED


def test_a_spreadsheet(library, tmp_path):
    book = openpyxl.Workbook()
    book.active.append(list(EXPECTED))
    book.active.append(list(EXPECTED.values()))
    book.save(tmp_path / "checks.xlsx")
    library.add(tmp_path / "checks.xlsx")
    assert only_check(library) == EXPECTED


def test_a_rating_that_is_only_a_number_keeps_its_scale(library, write):
    library.add(write("a.json", REVIEW | {"reviewRating": {"ratingValue": 2, "bestRating": 5}}))
    assert only_check(library)["rating"] == "2 of 5"


@pytest.mark.parametrize(
    ("name", "lines"),
    [
        ("a.jsonl", ['{"claim": "Rents doubled"}', '{"claim": ', '{"rating": "True"}']),
        ("b.jsonl", [json.dumps(REVIEW), '{"@type": ', '{"@type": "ClaimReview"}']),
        ("c.csv", ["claim,rating", "a,b,c,d", ",True", "Rents doubled,False"]),
    ],
)
def test_bad_records_are_named_by_line_and_the_rest_are_kept(library, write, name, lines):
    (addition,) = library.add(write(name, "\n".join(lines)))
    assert addition.fact_checks == 1
    assert [f"{name}, line {n}:" in p for n, p in enumerate(addition.problems, 2)] == [True, True]


def test_documents_are_not_taken_for_fact_checks(library, write):
    article = write("a.txt", 'Claim\n\nThe markup is called "ClaimReview" and is widely used.')
    table = write("b.csv", "speaker,text\nAda,Rents doubled in ten years.")
    assert [(a.fact_checks, a.passages > 0) for a in library.add(article, table)] == [(0, True)] * 2


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("datacommons_item", ("Deutsche Presse-Agentur", "2019-09-20", "de")),
        ("google_claim", ("vishvasnews.com", "2019-06-20", "ur")),
        ("fatabyyano", ("Fatabyyano Platform", "2022-08-24", "ar")),
    ],
)
def test_real_records(library, shared, name, expected):
    library.add(shared / "samples" / f"claimreview_{name}.json")
    (check,) = library.search("anything")
    assert (check.publisher, check.date, check.language) == expected
    assert check.rating and check.url.startswith("https://")
