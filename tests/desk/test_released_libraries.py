"""Files that released versions wrote, from the project's examples. They are never made again."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from claimsift import FactCheck, Library, read
from claimsift.library.schema import MIGRATIONS

CRIME = "Violent crime in this city has doubled since 2021."


@pytest.fixture
def frozen(tmp_path):
    return lambda name: shutil.copy(Path(__file__).parents[1] / "released" / name, tmp_path / name)


@pytest.mark.parametrize("opened_by_8a86a90", [False, True])
def test_format_1_opens_whole_and_searches_like_a_new_library(frozen, examples, opened_by_8a86a90):
    """Written by feffb17, with one embedder. 8a86a90 gave it the desk's tables and refused it."""
    path = frozen("library-1.db")
    if opened_by_8a86a90:
        with closing(sqlite3.connect(path)) as file:
            file.executescript(f"{MIGRATIONS[1]} PRAGMA user_version = 2")
    with Library(path) as old, Library() as new:
        assert [(s.name, s.date, s.passages, s.fact_checks) for s in old.list()] == [
            ("sources/audit-report.txt", "2025-06-01", 7, 0),
            ("sources/city-statistics.md", "2025-06-01", 11, 0),
            ("sources/fact-checks.csv", "2025-06-01", 0, 2),
            ("sources/tram.txt", "2025-06-01", 2, 0),
        ]
        new.add(examples / "en/sources/fact-checks.csv")
        check = next(hit for hit in old.search(CRIME) if isinstance(hit, FactCheck))
        assert check.rating == "False"
        assert check.relevance == pytest.approx(new.search(CRIME)[0].relevance)
        arabic = read(examples / "ar/sources/tram.txt").sentences[0].text
        assert old.search(arabic)[0].text == arabic


def test_format_2_opens_with_its_transcripts_decisions_and_corrections(frozen, serving):
    """Written by the desk at 8a86a90."""
    with serving(frozen("library-2.db")) as client:
        sources = client.get("/api/v1/library").json()["sources"]
        transcripts = client.get("/api/v1/transcripts").json()["transcripts"]
        sentences = client.get("/api/v1/transcripts/1").json()["sentences"]
        # A new source makes the desk search again, and the corrections have to outlast that.
        client.upload("library", "otters.txt", "Otters are back in the river.").raise_for_status()
        passages = client.get("/api/v1/transcripts/1/sentences/5/evidence").json()["passages"]
    assert [s["passages"] + s["fact_checks"] for s in sources] == [6, 2, 7, 11, 2]
    assert [(t["title"], t["language"], t["sentences"]) for t in transcripts] == [
        (None, "ar", 17),
        ("Mayoral", "en", 25),
    ]
    assert sentences[0]["decision"]["promoted"]
    assert sentences[5]["decision"] == {
        "status": "check",
        "promoted": False,
        "note": "Ask the auditor",
        "rating": "False",
        "url": "https://example.org/homes",
        "changed": "2026-12-27T05:39:03+00:00",
    }
    said = {passage["text"]: passage["correction"] for passage in passages}
    built = "Only 1,650 affordable homes were built in the last four years."
    assert said[built] == {"rejected": False, "stance": "neutral"}
    assert said["The council promised 4,000 affordable homes."]["rejected"]
