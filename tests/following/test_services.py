"""The starters and Google's API, against mocks in the shapes that those services answer in."""

import csv
import io
import json
import logging
import zipfile
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import pytest
from hypothesis import given
from hypothesis import strategies as st

import claimsift
from claimsift.following.starters import indicators
from claimsift.lab.statistics import Labelled, worked_out
from claimsift.library.fact_checks import data_feeds

KEY = "AIza-not-a-real-key"
ENGLISH, ARABIC = "The tram cost 9 million.", "ارتفعت الضرائب إلى الضعف في عام واحد."
GERMAN = "Die Miete ist nicht gestiegen, und das ist auch gut."
with Path(__file__).with_name("indicators.tsv").open(encoding="utf-8") as file:
    INDICATORS = list(csv.reader(file, delimiter="\t"))[1:]


def test_the_fact_check_starter_and_its_filters(site, make, library, ratings):
    checks = [
        (ENGLISH, "False", "Averly Facts", "https://www.facts.example/1"),
        (ARABIC, "خطأ", "Tahaqqaq", "https://ar.tahaqqaq.example/2"),
        (GERMAN, "Falsch", "Averly Facts Deutsch", "https://artifacts.example/3"),
    ]
    site.put("/claimreview/latest/data.json", make.data_feed(*checks), "application/json")
    for filters, claims in [
        ({"languages": ["en,AR"]}, {ENGLISH, ARABIC}),
        ({"publishers": ["averly facts"]}, {ENGLISH, GERMAN}),
        ({"publishers": ["facts.example", "https://tahaqqaq.example/"]}, {ENGLISH, ARABIC}),
        ({"publishers": "Averly", "languages": "de"}, {GERMAN}),
        ({}, {ENGLISH, ARABIC, GERMAN}),
    ]:
        assert library.follow("fact-checks", **filters).error is None
        assert set(ratings()) == claims
    assert "none of its 3" in library.follow("fact-checks", publishers=["Aver"]).error
    assert (len(ratings()), library.list()[0].name) == (3, "Data Commons fact-checks (CC BY)")


def test_a_starter_that_moves_is_not_held_twice(site, make, library, monkeypatch):
    site.put("/claimreview/latest/data.json", feed := make.data_feed((ENGLISH, "False")))
    library.follow("fact-checks")
    monkeypatch.setenv("CLAIMSIFT_FACT_CHECKS_URL", f"{site.url}/moved.json")
    assert library.update()[0].fact_checks == 1
    site.put("/moved.json", feed)
    library.update()
    assert [source.url for source in library.list()] == [f"{site.url}/moved.json"]


def world_bank_archive(code, name, value):
    """Kenya has `value` in 2022, and Egypt half of it. The figures are invented."""
    years, table = range(2012, 2023), io.StringIO()
    rows = [
        ["Data Source", "World Development Indicators"],
        [],
        ["Last Updated Date", "2025-01-28"],
    ]
    rows += [[], ["Country Name", "Country Code", "Indicator Name", "Indicator Code", *years]]
    for country, letters, share in [("Kenya", "KEN", 1), ("Egypt, Arab Rep.", "EGY", 0.5)]:
        values = (float(value) * share * (1 - (2022 - year) / 50) for year in years)
        rows.append([country, letters, name, code, *values])
    csv.writer(table, quoting=csv.QUOTE_ALL).writerows(rows)
    rows_with_commas = table.getvalue().replace("\r\n", ",\r\n")
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr(f"Metadata_Indicator_API_{code}_DS2_en_csv_v2_1.csv", "INDICATOR_CODE\n")
        archive.writestr(f"API_{code}_DS2_en_csv_v2_1.csv", "\ufeff" + rows_with_commas)
    return packed.getvalue()


def test_each_indicator_of_the_statistics_starter_settles_a_claim(site, library):
    assert "No indicator could be taken" in library.follow("statistics").error
    for code, name, value, *_ in INDICATORS:
        archive = world_bank_archive(code, name, value)
        site.put(f"/v2/en/indicator/{code}?downloadformat=csv", archive, "application/zip")
    (update,) = library.update()
    assert (update.added, update.problems) == (len(indicators()), ())
    units = {source.name: source.understood[0].unit or "" for source in library.list()}
    for code, _, _, unit, claim, *figures in INDICATORS:
        claims = [Labelled("", claim.format(figure), "2023-03-01", "Kenya") for figure in figures]
        found = [
            (it.source, it.place, it.stance) for (it,) in worked_out(claims, library._collection)
        ]
        source = f"World Bank {code}"
        assert found == [(source, "Kenya", "supports"), (source, "Kenya", "opposes")]
        assert units[source] == unit
    counts = ("There were 2,600 murders in 2022.", "We have 15,000 doctors.")
    found = worked_out(
        [Labelled("", it, "2023-03-01", "Kenya") for it in counts], library._collection
    )
    assert [round(it.found) for (it,) in found] == [2700, 15558]  # From rates and the population.
    refusal = '<wb:error xmlns:wb="http://www.worldbank.org"><wb:message id="175"/></wb:error>'
    site.put("/v2/en/indicator/SP.POP.TOTL?downloadformat=csv", refusal, "text/xml")
    (after,) = library.update()
    assert (after.status, len(after.problems), after.series) == ("unchanged", 1, update.series)


@pytest.fixture
def google(site, monkeypatch):
    """The claims that it lists, two to a page. A None among them is a page that fails."""
    claims = []

    def search(handler):
        query = dict(parse_qsl(urlsplit(handler.path).query))
        if (key := handler.headers["X-Goog-Api-Key"]) != KEY:
            error = {
                "code": 400,
                "message": f"API key {key} not valid",
                "status": "INVALID_ARGUMENT",
            }
            return handler.answer(json.dumps({"error": error}), "application/json", 400)
        assert query["reviewPublisherSiteFilter"] == "facts.example" and "query" not in query
        listed = [c for c in claims if not c or query.get("languageCode", c[2]) == c[2]]
        start = int(query.get("pageToken", 0))
        if None in listed[start : start + 2]:
            return handler.answer(status=503)
        page = {"nextPageToken": str(start + 2)} if listed[start + 2 :] else {}
        for text, rating, language in listed[start : start + 2]:
            review = {"publisher": {"site": "facts.example"}, "textualRating": rating}
            claim = {"text": text, "claimReview": [review | {"languageCode": language}]}
            page.setdefault("claims", []).append(claim)
        handler.answer(json.dumps(page), "application/json; charset=UTF-8")

    monkeypatch.setenv("CLAIMSIFT_GOOGLE_KEY", KEY)
    site.put("/v1alpha1/claims:search", search)
    claims += [(ENGLISH, "False", "en"), (GERMAN, "Falsch", "de"), (ARABIC, "خطأ", "ar")]
    return claims


def test_a_publisher_is_taken_from_all_pages_or_not_at_all(google, library, ratings):
    assert library.follow("google:https://www.Facts.example/").fact_checks == 3
    google.reverse()
    assert library.update("google:facts.example")[0].status == "unchanged"
    google[2:] = [None]
    assert (library.update()[0].status, len(ratings())) == ("failed", 3)
    google[:] = [(ENGLISH, "True", "en"), (ARABIC, "خطأ", "ar"), ("Kodi zimepanda.", "Uongo", "sw")]
    library.follow("google:facts.example", languages=["en", "sw"])
    assert ratings() == {ENGLISH: "True", "Kodi zimepanda.": "Uongo"}
    google.clear()
    assert (library.update()[0].status, len(ratings())) == ("failed", 2)


def test_the_key_is_never_stored_printed_or_logged(google, cli, tmp_path, caplog, monkeypatch):
    caplog.set_level(logging.DEBUG)
    results = [cli("library", "follow", "google:facts.example")]
    for key in (f"{KEY}-revoked", f"{KEY}\nsecond line"):
        monkeypatch.setenv("CLAIMSIFT_GOOGLE_KEY", key)
        results += [cli("library", "update"), cli("library", "following", "--format", "json")]
    assert [result.code for result in results] == [0, 2, 0, 2, 0]
    assert "Check the key in CLAIMSIFT_GOOGLE_KEY" in results[1].err
    stored = b"".join(path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())
    seen = repr(results) + caplog.text + stored.decode(errors="ignore")
    assert ("facts.example" in caplog.text, ENGLISH in seen, KEY in seen) == (True, True, False)


@pytest.mark.parametrize("large", [0, 10**9])
def test_items_as_the_real_feed_has_them(site, make, library, monkeypatch, large):
    review = make.review(ENGLISH, "False", "Ines Halloran", "https://www.facts.example/1")
    del review["datePublished"]
    review["itemReviewed"] = {"author": {"name": "Ines Halloran"}, "datePublished": "2024-05-06"}
    review["reviewRating"]["ratingExplanation"] = "The ledger shows \udc3d twice as much."
    unnamed = make.review("Taxes on bread have doubled.", "False", "", "https://blog.example/2")
    items = [{"item": [each]} for each in (review, unnamed)]
    site.put("/claimreview/latest/data.json", json.dumps({"dataFeedElement": items}))
    monkeypatch.setattr(data_feeds, "LARGE", large)
    assert library.follow("fact-checks").error is None
    with library._collection.storage.reading() as connection:
        rows = connection.execute("SELECT publisher, date, text FROM fact_checks ORDER BY number")
        assert list(map(tuple, rows)) == [
            ("facts.example", "2024-05-06", "The ledger shows ? twice as much."),
            ("blog.example", "2025-03-01", None),
        ]


@given(st.text(st.sampled_from('a\\u"\ud83d\udc3d😀'), max_size=12), st.integers(1, 20))
def test_lone_surrogates_are_mended_wherever_a_block_ends(text, size):
    written = json.dumps(text).encode()
    mended = data_feeds._Mended(io.BytesIO(written))
    read = b"".join(iter(lambda: mended.read(size), b""))
    assert json.loads(read) == json.loads(written).encode(errors="replace").decode()


@pytest.mark.parametrize("status", [400, 403])
def test_the_world_banks_refusals_are_taken_for_an_outage(site, library, status):
    for code in indicators():
        site.put(f"/v2/en/indicator/{code}", "", status=status)
    update = library.follow("statistics")
    assert "Try again later" in update.error and "Check the address" not in repr(update)
    asked = site.asked()
    assert (len(asked), len(set(asked))) == (12, 3)


def test_ipv6_in_no_proxy_is_no_obstacle_and_the_proxy_still_serves(site, other_site, monkeypatch):
    page = site.article("/a", ENGLISH)
    other_site.put(page, ARABIC)
    monkeypatch.setenv("http_proxy", other_site.url)
    for direct, text in [("[::1],fd00::/8,127.0.0.1", ENGLISH), ("[::1],fd00::/8", ARABIC)]:
        monkeypatch.setenv("no_proxy", direct)
        assert claimsift.read(page).text == text


@pytest.mark.parametrize("megabytes", [3, 11])
def test_a_long_robots_txt_still_forbids(site, make, library, megabytes):
    site.put("/robots.txt", f"# {'-' * 997}\n" * 1000 * megabytes + "User-agent: *\nDisallow: /")
    assert "robots.txt" in library.follow(site.put("/rss", make.rss())).error
    assert site.asked() == []
