"""The digest and a claim's history, on the command line, in Python and on the desk."""

import re
from contextlib import closing
from dataclasses import replace
from datetime import date, timedelta
from html import unescape

import pytest

import claimsift
from claimsift.checking.models import Models
from claimsift.monitoring import comparing
from claimsift.monitoring.inbox import inbox_of
from claimsift.monitoring.scope import Scope
from claimsift.newsroom.store import DeskFile, findings, stamp_of, transcripts
from claimsift.records.digests import FoldedClaim, Saying
from claimsift.records.evidence import FactCheck
from claimsift.reports.digests import digest_as
from tests.desk.monitoring.conftest import CRIME, HOMES, eventually

HOMES_IN_ALL = "the city built 4,000 affordable homes."
TRAM = "The harbour tram carries 30,000 passengers every day."


def folded(digest):
    return {
        frozenset(each.text for each in claim.sayings): len(claim.sayings)
        for claim in digest.claims
    }


def test_repeats_are_folded_and_what_differs_is_not(sittings):
    claims = folded(claimsift.digest(library=sittings))
    assert claims[frozenset({HOMES, HOMES.replace("built", "has built")})] == 3
    assert claims[frozenset({TRAM})] == 2
    for alone in (
        HOMES.replace("4,000", "400"),
        "Unemployment has fallen to 5 percent.",
        "Unemployment has risen to 5 percent.",
    ):
        assert claims[frozenset({alone})] == 1


def test_a_rated_claim_that_was_said_again_is_on_top_with_its_origin(cli, sittings):
    digest = cli("digest", "--library", sittings, "--format", "json").json()
    same, near = digest["rated"]
    check, (saying,) = same["fact_check"], same["sayings"]
    assert (check["rating"], check["publisher"], check["date"]) == (
        *("False", "Averly Courier", "2025-09-14"),
    )
    assert (same["same"], saying["text"], saying["speaker"]) == (True, CRIME, "OKONDE")
    assert (saying["source"], saying["title"], saying["date"]) == (
        "Council",
        "Monday",
        "2025-10-06",
    )
    assert saying["url"].endswith("/monday.txt")
    assert (near["same"], near["fact_check"]["differences"]) == (False, ["figures"])
    others = [claim["text"] for claim in digest["claims"]]
    assert CRIME not in others and near["sayings"][0]["text"] in others

    text = cli("digest", "--library", sittings).out
    order = ["ALREADY RATED", "Rated “False” by Averly Courier", check["url"], "Figures", "BEST"]
    assert sorted(order, key=text.index) == order


def test_it_says_what_has_not_been_searched_and_keeps_what_has(cli, sittings, monkeypatch):
    early = cli("digest", "--library", sittings, "--no-search").out
    assert "Not yet searched for rated claims: 13 of the sentences, in 2" in early
    assert "None found so far" in early
    first = claimsift.digest(library=sittings)
    assert first.unsearched.sentences == 0

    monkeypatch.setattr("claimsift.runtime.model.Model.run", None)
    monkeypatch.setattr(comparing.shared_embedder(), "remembered", None)
    assert claimsift.digest(library=sittings) == first


@pytest.mark.parametrize(
    ("asked", "field", "expected"),
    [
        ({"speaker": "Councillor Brandt"}, "speaker", {"BRANDT"}),
        ({"since": "2025-10-07"}, "date", {"2025-10-07"}),
        ({"until": "2025-10-06"}, "date", {"2025-10-06"}),
        ({"source": "monday"}, "title", {"Monday"}),
        ({"source": "council", "since": "all"}, "title", {"Monday", "Tuesday"}),
        ({"words": "Passenger TRAMS"}, "text", {TRAM}),
        (
            {"words": '" OR %'},
            "text",
            {f"Unemployment has {v} to 5 percent." for v in ("fallen", "risen")},
        ),
        ({"since": "7d"}, "text", set()),
    ],
)
def test_filters(monitored, asked, field, expected):
    digest = claimsift.digest(library=monitored, search=False, **asked)
    assert {getattr(s, field) for claim in digest.claims for s in claim.sayings} == expected


def test_only_a_sure_match_is_called_the_same(sittings):
    check = FactCheck(claim="The harbour tram carries 41,000 passengers every day.", relevance=0.9)
    homes, jobs = replace(check, claim=HOMES), replace(check, claim="Unemployment has fallen.")
    found = {
        1: homes,
        2: replace(jobs, relevance=0.7),
        3: replace(check, claim=CRIME, stance="opposes"),
        4: replace(check, differences=("figures",)),
        6: replace(homes, relevance=0.55),
    }
    with inbox_of(sittings) as inbox, closing(DeskFile(sittings)) as file:
        with file.writing() as db:
            stamp = stamp_of(db, Models().evidence_fingerprint)
            for position, match in found.items():
                sentence = transcripts.sentence(db, 1, position)
                finding = findings.Finding(fact_checks=(match,))
                findings.save(db, sentence, finding, None, stamp, findings.Depth.MATCHED)
        rated = inbox.digest(Scope()).rated
    assert {
        tuple(s.index for s in each.sayings): (
            each.same,
            each.uncertain,
            *each.fact_check.differences,
        )
        for each in rated
    } == {
        (1,): (True, False),
        (2,): (False, True),
        (3,): (False, False),
        (6,): (False, True),
        (4,): (False, False, "figures"),
    }


def test_a_claim_said_on_many_days_takes_few_comparisons(tmp_path, monkeypatch):
    (folder := tmp_path / "said").mkdir()
    for week in range(60):
        day = date(2020, 1, 1) + timedelta(weeks=week)
        (folder / f"{day}.txt").write_text(f"HALLORAN: In 2019 {HOMES_IN_ALL}")
    with claimsift.Library(path := tmp_path / "library.db") as library:
        library.follow(folder, speech=True)
    compared, not_folded = [], comparing.not_folded
    monkeypatch.setattr(
        comparing, "not_folded", lambda *two, least: compared.append(two) or not_folded(*two, least)
    )
    (claim,) = claimsift.digest(library=path, since="all").claims
    assert len(claim.sayings) == 60 and len(compared) < 60


def test_mistakes_are_named(cli, monitored, tmp_path):
    for arguments, said in (
        (["--since", "last week"], "'last week' is not a day"),
        (["--since", "today", "--until", "yesterday"], "before it starts"),
        (["--language", "fr"], "cannot be worded in 'fr'"),
        (["--library", tmp_path / "none.db"], "There is no library"),
    ):
        result = cli("digest", "--library", monitored, *arguments)
        assert result.code == 2 and said in result.err


def test_files_keep_peoples_words_as_text(monitored):
    words = "<script>x</script> *tax* [here](javascript:x) \x1b[2J"
    saying = Saying(text=words, speaker=words, source=words, url="javascript:alert(1)")
    claims = (FoldedClaim(text=words, score=0.9, sayings=(saying,)),)
    digest = replace(claimsift.digest(library=monitored, search=False), claims=claims, words=words)
    page, markdown, plain = (digest_as(form, digest) for form in ("html", "markdown", "table"))
    assert "<script" not in page and "<script>x</script> *tax*" in unescape(page)
    assert not re.search(r"(?<!\\)(<script|\*tax|\[here)", markdown)
    assert not any("\x1b" in each or "alert(1)" in each for each in (page, markdown, plain))
    assert 'dir="rtl"' in (arabic := digest_as("html", digest, "ar")) and "أبرز الادعاءات" in arabic


def test_a_history_tells_who_said_it_when(cli, sittings):
    history = cli("history", HOMES, "--library", sittings, "--format", "json").json()
    assert [(each["speaker"], each["date"]) for each in history["sayings"]] == [
        *[("HALLORAN", "2025-10-06")] * 2,
        ("BRANDT", "2025-10-07"),
    ]
    assert [(s["speaker"], s["differences"]) for s in history["similar"]] == [
        ("OKONDE", ["figures"])
    ]
    assert "Rated “False” by Averly Courier" in cli("history", CRIME, "--library", sittings).out


def test_the_desk_searches_by_itself_and_catches_its_own_ratings(serving, sittings):
    with serving(sittings) as client:

        def searched():
            digest = client.get("/api/v1/inbox").json()
            return not digest["unsearched"]["sentences"] and digest

        def ours():
            return [each for each in eventually(searched)["rated"] if each["rated_here"]]

        tram = client.sentence("/api/v1/transcripts/1", "harbour tram")
        assert not ours()
        for decision in ({"rating": "Misleading"}, {"url": "https://example.org/ours/tram"}):
            client.patch(f"{tram}/decision", json=decision).raise_for_status()
            (entry,) = ours()
            assert (entry["same"], entry["fact_check"]["rating"]) == (True, "Misleading")
            assert [each["speaker"] for each in entry["sayings"]] == ["BRANDT"]
            assert entry["rated_here"]["speaker"] == "OKONDE"
        assert TRAM not in [claim["text"] for claim in searched()["claims"]]
        history = client.get(f"{tram}/history").json()
        assert [each["speaker"] for each in history["sayings"]] == ["OKONDE", "BRANDT"]
        assert [check["rating"] for check in history["fact_checks"]] == ["Misleading"]
        assert "Our rating: “Misleading”" in client.get("/api/v1/inbox/digest.md").text

        for transcript, words in ((2, "harbour tram"), (1, "tripled")):
            sentence = client.sentence(f"/api/v1/transcripts/{transcript}", words)
            for check in client.get(f"{sentence}/evidence").json()["fact_checks"]:
                client.put(f"{sentence}/matches/{check['key']}", json={"rejected": True})
        assert not [each for each in eventually(searched)["rated"] if each["same"]]

        best = searched()["claims"][0]["sayings"][0]
        path = "/api/v1/transcripts/{transcript}/sentences/{index}/decision".format(**best)
        client.patch(path, json={"status": "dismissed"}).raise_for_status()
        assert best["text"] not in [claim["text"] for claim in searched()["claims"]]
