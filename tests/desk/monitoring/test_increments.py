"""After a change of the library, only what it could alter is searched again."""

import json
import random
import shutil
import sqlite3
from contextlib import closing
from dataclasses import asdict
from itertools import product

import pytest

import claimsift
from claimsift import Library
from claimsift.checking.checker import Checker
from claimsift.checking.models import Models
from claimsift.library.collection import Collection
from claimsift.newsroom import holding
from claimsift.newsroom.research import Research
from claimsift.newsroom.store import DeskFile, findings, transcripts
from claimsift.newsroom.store.findings import Depth
from tests.desk.monitoring.conftest import CRIME, HOMES, eventually

THINGS = ("Bus fares", "School meals", "Water bills", "Hospital waits", "Car thefts", "Rents")
CHANGES = ("rose by 12 percent in 2023", "fell by a third under the last mayor")
CLAIMS = [f"{thing} {change}." for thing, change in product(THINGS, CHANGES)]
OTHER = "A photograph shows a shark swimming along a flooded motorway."


def put(library, checks, name="checks.jsonl"):
    """`checks` gives each claim's rating."""
    rows = (
        {"claim": claim, "rating": rating, "url": f"https://example.org/{claim[:30]}"}
        for claim, rating in checks.items()
    )
    (file := library.with_name(name)).write_text("\n".join(map(json.dumps, rows)))
    with Library(library) as opened:
        opened.add(file)


def stored(library):
    """Search what is left, and return each sentence's checks and lift."""
    digest = claimsift.digest(library=library, since="all")
    assert digest.unsearched.sentences == 0
    with closing(DeskFile(library)) as file, file.reading() as db:
        said = [s for n in (1, 2) for s in transcripts.sentences(db, n)]
        found = [findings.latest(db, sentence.key) for sentence in said]
    return [
        (
            sentence.text,
            pytest.approx(sentence.standing and sentence.standing.lift, abs=1e-3),
            [
                asdict(check) | {"relevance": pytest.approx(check.relevance, abs=1e-4)}
                for check in finding.fact_checks
            ],
        )
        for sentence, finding in zip(said, found, strict=True)
    ]


def from_nothing(library):
    copy = shutil.copy(library, library.with_name("fresh.db"))
    with closing(sqlite3.connect(copy)) as db:
        db.executescript("DELETE FROM findings; DELETE FROM standings")
    return [
        (text, lift.expected, [each | {"relevance": each["relevance"].expected} for each in checks])
        for text, lift, checks in stored(copy)
    ]


@pytest.fixture
def searched(monkeypatch):
    """The sentences that are searched for fact-checks."""
    positions, match = [], Research.match

    def counted(research, transcript, some, depth):
        positions.extend(some)
        return match(research, transcript, some, depth)

    monkeypatch.setattr(Research, "match", counted)
    return positions


@pytest.mark.parametrize("most_held", [holding.MOST_HELD, 1])
def test_the_result_equals_a_search_from_nothing(tmp_path, monkeypatch, most_held):
    monkeypatch.setattr(holding, "MOST_HELD", most_held)
    monkeypatch.setattr("claimsift.newsroom.planning.USUAL_TOP", 4)
    (folder := tmp_path / "said").mkdir()
    (folder / "2024-03-01.txt").write_text(f"HALLORAN: Good day. {' '.join(CLAIMS[:8])}")
    (folder / "undated.txt").write_text(f"OKONDE: {' '.join(CLAIMS[6:])} That is all.")
    with Library(library := tmp_path / "library.db") as opened:
        opened.follow(folder, speech=True)
    chance, checks, shown = random.Random(most_held), {OTHER: "False"}, set()
    for _ in range(5):
        for claim in chance.sample(CLAIMS, 3):
            checks[claim] = chance.choice(["True", "False", "Misleading"])
        del checks[chance.choice(list(checks)[1:])]
        put(library, checks)
        now = stored(library)
        assert now == from_nothing(library)
        shown |= {check["claim"] for _, _, its in now for check in its}
    assert len(shown) > 5


def test_a_check_on_something_else_has_hardly_anything_searched_again(sittings, searched):
    before, count = from_nothing(sittings), len(searched)
    stored(sittings), searched.clear()
    put(sittings, {OTHER: "False"})
    assert [text for text, _, _ in stored(sittings)] == [text for text, _, _ in before]
    assert len(searched) < count


def rated(library, search):
    digest = claimsift.digest(library=library, since="all", search=search)
    return {each.fact_check.claim: each.fact_check.rating for each in digest.rated}


def test_until_then_only_the_match_whose_record_changed_is_hidden(sittings):
    put(sittings, {HOMES: "True"})
    assert rated(sittings, search=True) == {CRIME: "False", HOMES: "True"}
    put(sittings, {HOMES: "Half true"})
    assert rated(sittings, search=False) == {CRIME: "False"}
    assert claimsift.digest(library=sittings, since="all", search=False).unsearched.sentences
    assert rated(sittings, search=True) == {CRIME: "False", HOMES: "Half true"}


def test_a_new_document_has_no_fact_check_searched_again(sittings, searched, tmp_path):
    before = rated(sittings, search=True)
    (report := tmp_path / "report.txt").write_text("The dam was finished in 1987.")
    with Library(sittings) as library:
        library.add(report)
    searched.clear()
    assert before == rated(sittings, search=False) == rated(sittings, search=True) != {}
    assert searched == []


def test_a_screening_never_replaces_a_fuller_search(sittings):
    with Collection(sittings) as library, closing(DeskFile(sittings)) as file:
        research = Research(file, Checker(Models(), [library]))
        whole = research.evidence(1, 1)
        research.match(1, [1], Depth.SCREENED)
        assert whole.passages and research.known(1, 1) == whole


def test_an_open_desk_takes_up_what_another_program_adds(serving, sittings):
    def ratings(client):
        inbox = client.get("/api/v1/inbox", params={"since": "all"}).json()
        return {each["fact_check"]["claim"] for each in inbox["rated"]}

    with serving(sittings) as client:
        eventually(lambda: CRIME in ratings(client))
        put(sittings, {HOMES: "True"})
        assert CRIME in ratings(client)
        eventually(lambda: ratings(client) == {CRIME, HOMES})
