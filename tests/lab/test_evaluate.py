"""The commands behind the published figures, on data whose figures can be worked out by hand."""

import json
import lzma
from itertools import product

import numpy as np
import pytest

from claimsift.lab import behaviour, evaluation
from claimsift.lab.datasets import evidence, politifact
from claimsift.lab.datasets.evidence import Page, Sourced
from claimsift.lab.datasets.files import names

CLAIM = "Crime rose by 40 percent."
GREETINGS = ["Thank you all so very much for being here tonight.", "Good evening."]
HOMES = "The council built 4,000 homes."
FOR, AGAINST = "4,000 homes were built by the council.", "The council built no homes at all."
APART = "The choir rehearses on Thursdays."
TOWNS = ("Averly", "Brenn", "Corvale", "Dunmere", "Eskdale", "Farrow")
DEEDS = (
    "built {} affordable homes",
    "hired {} police officers",
    "lost {} factory jobs",
    "closed {} hospital beds",
    "planted {} street trees",
)
TEST_DEBATES = "worthiness/clef2019/test/*"
SMALL_TALK = ("Thank you,", "Good evening,", "Welcome back,", "Please go ahead,", "One moment,")


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Writes rows to each known data file that matches a pattern."""
    monkeypatch.setenv("CLAIMSIFT_DATA", str(tmp_path / "data"))

    def write(pattern, rows):
        content = "".join("\t".join(map(str, row)) + "\n" for row in rows).encode()
        assert names(pattern)
        for name in names(pattern):
            (path := tmp_path / "data" / name).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(lzma.compress(content) if name.endswith(".xz") else content)

    politifact.checks.cache_clear()
    yield write
    politifact.checks.cache_clear()


def debate(texts, picked):
    return [(line, "OKONDE", text, int(text in picked)) for line, text in enumerate(texts, 1)]


def test_map_is_the_mean_over_files_beside_its_baselines(cli, write):
    first, *others = names("worthiness/clef2018/test-en/*")
    write("worthiness/clef2018/test-en/*", debate([*GREETINGS, CLAIM], [CLAIM]))
    write(first, debate([GREETINGS[0], CLAIM], GREETINGS))
    figures = cli("evaluate", "worthiness", "clef2018-test", "--format=json").json()

    def mean(of_first, of_others):
        return pytest.approx(np.mean([of_first, *[of_others] * len(others)]), abs=0.001)

    assert figures["clef2018-test"]["MAP"] == mean(1 / 2, 1)
    assert figures["clef2018-test"]["length"] == mean(1, 1 / 2)
    assert figures["clef2018-test"]["random"] == mean((1 + 1 / 2) / 2, (1 + 1 / 2 + 1 / 3) / 3)


def test_a_pick_below_the_top_40_is_one_that_an_editor_misses(cli, write):
    claims = [f"The council cut the school budget by {n} percent last year." for n in range(40)]
    write(TEST_DEBATES, debate([GREETINGS[0], *claims], [GREETINGS[0], *claims[:3]]))
    figures = cli("evaluate", "worthiness", "clef2019-test", "--format=json").json()
    assert figures["clef2019-test"]["picks in the top 40"] == 0.75


def test_f1_counts_a_missed_pick(cli, write):
    rows = [("Text", "class_label"), (CLAIM, "Yes"), (GREETINGS[0], "Yes"), (GREETINGS[1], "No")]
    write("worthiness/ct24/*english_dev-test*", rows)
    figures = cli("evaluate", "worthiness", "ct24-english", "--format=json").json()
    assert figures["ct24-english"]["F1 at 0.5"] == 0.667


def test_stance_figures_and_the_pairs_that_training_never_saw(cli, write):
    wrongly_labelled = ("The tram is late.", "The tram is not late.", "supports")
    pairs = [(HOMES, FOR, "supports"), (HOMES, AGAINST, "refutes"), wrongly_labelled]
    write("stance/stancy/test.tsv", [(0, *pair) for pair in pairs])
    write("stance/stancy/train.tsv", [(0, wrongly_labelled[0], APART, "supports")])
    figures = cli("evaluate", "stance", "perspectrum", "perspectrum-unseen", "--format=json").json()
    measures = ("pairs", "two-way macro-F1", "two-way accuracy", "called neutral")
    assert [figures["perspectrum"][measure] for measure in measures] == [3, 66.7, 66.7, 0]
    assert [figures["perspectrum-unseen"][measure] for measure in measures] == [2, 100, 100, 0]


def test_behaviour_reports_the_cases_and_both_ways_of_explaining(cli, monkeypatch):
    text = "According to the auditor, only 1,650 homes were built by the council in four years."
    for name in ("perspectrum", "ans"):
        monkeypatch.setitem(evaluation.STANCE_SETS, name, lambda: [(HOMES, text), (HOMES, APART)])
    monkeypatch.setattr(evaluation, "PAIRS_EXPLAINED", 2)
    monkeypatch.setitem(behaviour.CASES, "negation", [(HOMES, AGAINST, FOR), (AGAINST, HOMES, FOR)])
    figures = cli("evaluate", "behaviour", "--format=json").json()
    assert figures["negating the claim flips the stance, English"] == {"cases": 2, "passed": 1}
    for name in ("deleting a phrase, ans", "deleting a phrase, perspectrum, STANCY's weights"):
        assert figures[name]["cases"] == 1
    assert figures["deleting a phrase, ans"]["ratio"] > 1


def test_an_unknown_data_set_is_named(cli):
    assert "Choose from clef2018-test" in cli("evaluate", "worthiness", "clef2081").err


@pytest.fixture
def matching(cli, write, tmp_path, monkeypatch):
    """30 checks, each said again. Of the five test queries, one is paired with a wrong check."""
    monkeypatch.setattr("claimsift.lab.libraries.cache_folder", lambda: tmp_path)
    monkeypatch.setattr("claimsift.lab.matching.UNCHECKED_SENTENCES", 4 * len(names(TEST_DEBATES)))
    claims = [
        f"The city of {town} {deed.format(120 + 37 * number)} last year."
        for number, (town, deed) in enumerate(product(TOWNS, DEEDS))
    ]
    check = {"title": "", "truth_label": "False", "url": "/", "speaker": "Okonde", "text": ""}
    check["date"] = "stated on May 1, 2015"
    folder = "matching/politifact"
    checks = (check | {"vclaim_id": f"c{n}", "vclaim": claim} for n, claim in enumerate(claims))
    write(f"{folder}/vclaims.*", [[json.dumps(each)] for each in checks])
    write(f"{folder}/*ueries.tsv", list(enumerate(claims)))
    write(f"{folder}/*Train_QRELs.tsv", [(n, 0, f"c{n}", 1) for n in range(5, 20)])
    write(f"{folder}/*Dev_QRELs.tsv", [(n, 0, f"c{n}", 1) for n in range(20, 30)])
    write(f"{folder}/task2b-test.tsv", [(n, 0, f"c{n or 'heck elsewhere'}", 1) for n in range(5)])
    talk = [f"{words} {town}." for words, town in product(SMALL_TALK, TOWNS)]
    write("worthiness/clef2019/train/*", debate(talk, []))
    write(TEST_DEBATES, debate([*GREETINGS, APART, claims[9], CLAIM], [CLAIM]))
    return lambda *options: cli("evaluate", "matching", "--format=json", *options).json()


def test_matching_tells_a_right_match_from_any_match(matching):
    assert matching() == {
        "checked sentences, test": {
            "count": 5,
            "MAP@5": 0.8,
            "% shown a match": 100,
            "% shown a right one": 80,
        },
        "unchecked sentences, test": {
            "count": 4 * len(names(TEST_DEBATES)),
            "% shown a match": 25,
        },
    }


def sourced(claim, page, side, evidence=None):
    return Sourced(claim, (Page(None, (page,)),), (evidence or page,), side, "test")


def test_evidence_is_scored_on_what_the_report_shows(cli, tmp_path, monkeypatch):
    """The third claim's own page is of no use, and the second is labelled against its page."""
    tram = "The harbour tram carries 30,000 passengers a day."
    claims = [
        sourced(HOMES, FOR, "supports"),
        sourced(tram, "Each day 30,000 passengers ride the harbour tram.", "opposes"),
        sourced(CLAIM, APART, "supports"),
        sourced("Bread prices tripled.", "Otters are back in the river.", None),
    ]
    monkeypatch.setattr(evidence, "averitec", lambda: claims)
    monkeypatch.setattr("claimsift.lab.libraries.cache_folder", lambda: tmp_path)
    assert cli("evaluate", "evidence", "averitec", "--format=json").json()["averitec, test"] == {
        "claims": 4,
        "% shown their evidence": 50,
        "% with closest too": 50,
        "% of passages their evidence": 100,
        "% lean right": 33.3,
        "% lean wrong": 33.3,
        "% of true ones opposed": 0,
    }
