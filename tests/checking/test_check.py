import csv
import dataclasses
import io
import json

import lxml.html
import pytest

import claimsift
from claimsift.reports.checks import report_as


@pytest.fixture(scope="module")
def reports(examples):
    return {
        name: claimsift.check(examples / name / "debate.txt", sources=examples / name / "sources")
        for name in ("en", "ar")
    }


def claim_with(report, words):
    return next(claim for claim in report.claims if words in claim.text)


@pytest.mark.parametrize(
    ("language", "claim", "stance", "evidence"),
    [
        ("en", "Unemployment", "supports", "fell from 9 percent"),
        ("en", "have built 4,000", "opposes", "1,650"),
        ("en", "doubled", "opposes", "fallen by about 8 percent"),
        ("en", "under budget", "opposes", "over budget"),
        ("ar", "البطالة", "supports", "انخفض معدل البطالة"),
        ("ar", "تضاعفت", "opposes", "تراجعت جرائم العنف"),
        ("ar", "الترام", "supports", "30,000 passengers"),
    ],
)
def test_the_evidence_is_found_judged_and_explained(reports, language, claim, stance, evidence):
    (passage,) = (p for p in claim_with(reports[language], claim).passages if evidence in p.text)
    assert passage.stance == stance
    top = passage.phrases[0]
    assert passage.text[top.start : top.end] == top.text


@pytest.mark.parametrize(("language", "words"), [("en", "water bills"), ("ar", "فواتير المياه")])
def test_a_claim_without_evidence_gets_none(reports, language, words):
    claim = claim_with(reports[language], words)
    assert claim.passages == claim.fact_checks == ()


def test_an_earlier_check_is_shown_only_beside_its_claim(reports):
    (claim,) = (claim for claim in reports["en"].claims if claim.fact_checks)
    (check,) = claim.fact_checks
    assert "doubled" in claim.text
    assert (check.rating, check.publisher, check.date) == ("False", "Averly Courier", "2025-09-14")


def test_a_check_of_the_opposite_claim_is_flagged(tmp_path):
    (tmp_path / "c.csv").write_text("claim\nThe mayor did not close any libraries in 2023.")
    report = claimsift.check(["The mayor closed six libraries in 2024."], sources=tmp_path)
    assert report.claims[0].related_checks[0].differences == ("dates", "negation")
    report = claimsift.check(["The mayor closed six libraries in 2023."], sources=tmp_path)
    assert report.claims[0].fact_checks[0].stance == "opposes"


def test_repeats_are_grouped_and_are_no_evidence_for_themselves(examples, tmp_path):
    debate, rally = examples / "en" / "debate.txt", tmp_path / "rally-2025-06-01.txt"
    rally.write_text(
        "INES HALLORAN: In the last four years we have built 4,000 affordable homes.\n"
        "TOMAS OKONDE: We have built 900 affordable homes in the last four years.\n"
        "INES HALLORAN: Thank you all."
    )
    claim = claim_with(claimsift.check(debate, sources=[rally, debate]), "have built 4,000")
    assert [(r.speaker, r.date, r.index is None) for r in claim.repeats] == [
        ("HALLORAN", None, False),
        ("INES HALLORAN", "2025-06-01", True),
    ]
    assert [(p.speaker, p.stance) for p in claim.passages] == [("TOMAS OKONDE", "opposes")]


def test_a_quotation_of_the_claim_is_not_shown_as_support(tmp_path):
    claim = "We have built 4,000 affordable homes in the last four years"
    (tmp_path / "news.txt").write_text(f'The mayor told the crowd: "{claim}."')
    report = claimsift.check([claim], sources=tmp_path)
    assert [passage.quotes_claim for passage in report.claims[0].passages] == [True]
    assert not lxml.html.fromstring(report_as("html", report)).find_class("supports")


def test_the_page_is_self_contained_and_marks_the_phrases(reports):
    for language, direction in (("en", "ltr"), ("ar", "rtl")):
        report = reports[language]
        page = lxml.html.fromstring(report_as("html", report))
        assert page.get("dir") == direction
        assert not page.xpath("//script | //link | //*[@src]")
        assert set(page.xpath("//a[starts-with(@href, '#')]/@href")) <= {
            f"#{name}" for name in page.xpath("//@id")
        }
        assert page.xpath("//h3/text()") == [claim.text for claim in report.claims]
        shaded = page.xpath("//*[@id='transcript']//span[@id]/text()")
        assert shaded == [sentence.text for sentence in report.sentences]
        assert page.xpath("//div[@class='opposes']//mark")
    assert "Nothing relevant was found" in report_as("html", reports["en"])


def test_markup_in_any_input_stays_text(tmp_path):
    tag = "<img src=x onerror=alert(1)>"
    text = f"The mayor closed six public libraries in 2024 {tag}"
    fields = dict.fromkeys(("title", "rating", "speaker", "publisher", "date"), tag)
    check = {"claim": text, "url": "javascript:alert(1)", **fields}
    (tmp_path / "c.jsonl").write_text(json.dumps(check))
    (tmp_path / f"{tag}.jsonl").write_text(json.dumps({"text": text, "speaker": tag}))
    report = claimsift.check([text.replace("six", "nine")], sources=tmp_path)
    assert report.claims[0].fact_checks and report.claims[0].passages
    page = lxml.html.fromstring(report_as("html", dataclasses.replace(report, title=tag)))
    assert not page.xpath("//img | //a[not(starts-with(@href, '#'))]")
    assert str(tmp_path) not in page.text_content()


def test_the_data_formats_agree(reports):
    report = reports["en"]
    claims = json.loads(report_as("json", report))["claims"]
    assert claims == [json.loads(line) for line in report_as("jsonl", report).splitlines()]
    passage = next(passage for claim in claims for passage in claim["passages"])
    assert set(passage) >= {"text", "source", "stance", "probabilities", "phrases"}
    rows = list(csv.DictReader(io.StringIO(report_as("csv", report))))
    assert {row["text"] for row in rows} == {claim["text"] for claim in claims}
    assert passage["text"] in {row["evidence"] for row in rows}
    assert len(report_as("clef", report).splitlines()) == len(report.sentences)


def test_sources_that_cannot_be_read(examples, tmp_path):
    debate = examples / "en" / "debate.txt"
    for sources, message in ((tmp_path / "typo", "no such file"), (tmp_path, "no readable file")):
        with pytest.raises(claimsift.ClaimsiftError, match=message):
            claimsift.check(debate, sources=sources)
    (tmp_path / "empty.txt").touch()
    (tmp_path / "good.txt").write_text("Otters are back in the river.")
    report = claimsift.check(debate, sources=tmp_path, top=2)
    assert (len(report.claims), report.searched.sources) == (2, 1)
    assert "empty.txt" in report.warnings[0]
    assert "<li>empty.txt: " in report_as("html", report)


def test_the_public_names_and_their_frozen_records():
    assert all(getattr(claimsift, name) for name in claimsift.__all__)
    (sentence,) = claimsift.rank(claimsift.read_text("Rents rose by 12% in a year."))
    with pytest.raises(dataclasses.FrozenInstanceError):
        sentence.score = 0
    assert claimsift.stance("Rents rose.", "Rents fell.").stance == "opposes"
    assert claimsift.rank([]) == claimsift.stance("Rents rose.", []) == []
    with pytest.raises(claimsift.ClaimsiftError, match="read_text"):
        claimsift.rank("Rents rose.\nWages fell.")
