import csv
import io
import json

import lxml.html
import pytest

SPEECH = (
    "HALLORAN: The tram carried 9 million people in 2025. Bus fares rose 4% in 2025. "
    "Our harbour is the deepest in the country."
)
CHECKS = [
    {
        "claim": "Our harbour is the deepest in the country.",
        "rating": "False",
        "date": "2024-06-01",
    },
    {"claim": "The tram carried 9 million people in 2025.", "rating": "True", "date": "2026-04-01"},
    {"claim": "Bus fares rose 4% in 2019.", "rating": "True", "date": "2020-01-20"},
]


@pytest.fixture
def shown(cli, tmp_path):
    (sources := tmp_path / "sources").mkdir()
    (tmp_path / "speech.txt").write_text(SPEECH)
    (sources / "checks.jsonl").write_text("\n".join(map(json.dumps, CHECKS)))
    (sources / "fares.txt").write_text("Bus fares rose by 11% in 2025.")
    given = "check", tmp_path / "speech.txt", "--sources", sources, "--date", "2026-03-10"
    return lambda *more: cli(*given, *more).out


def test_a_terminal_opens_with_what_an_editor_acts_on(shown):
    text = shown()
    order = ["said again", "deepest", "evidence against", "fares rose 4%", "Other claims", "tram"]
    assert sorted(order, key=text.index) == order
    assert "2019" not in text and "read as" not in text and "--all" in text
    assert "2019" in (everything := shown("--all")) and "read as" in everything


def test_so_does_the_page(shown):
    page = lxml.html.fromstring(shown("--format", "html"))
    assert page.xpath("//main/section/@id")[:3] == ["said-again", "opposed", "overview"]
    again, opposed = (page.get_element_by_id(id).text_content() for id in ("said-again", "opposed"))
    assert "deepest" in again and "False" in again and "tram" not in again and "11%" in opposed
    assert [fold.get("open") for fold in page.find_class("weaker")] == [None]


def test_a_check_from_after_the_speech_is_marked_in_every_format(shown):
    claims = json.loads(shown("--format", "json"))["claims"]
    later = {check["date"]: check["later"] for claim in claims for check in claim["fact_checks"]}
    assert later == {"2024-06-01": False, "2026-04-01": True}
    rows = csv.DictReader(io.StringIO(shown("--format", "csv")))
    assert [row["date"] for row in rows if row["later"].lower() == "true"] == ["2026-04-01"]
    assert "later, on 2026-04-01" in " ".join(shown().split())
    assert shown("--format", "html").count("Published later") == 1
