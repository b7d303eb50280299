"""A rating, a stance or a rejection belongs to the words that the person saw."""

import csv
import io
import random

import pytest

from tests.desk.conftest import add_person, running

CRIME = "Violent crime in this city has doubled since 2021."
HOMES = "We built 4,000 affordable homes."
PUBLISHED = {"rating": "False", "url": "https://example.org/check"}


class Speech:
    def __init__(self, client, text):
        self.client, self.path = client, client.transcript(f"OKONDE: {text}")
        self.number = int(self.path.rpartition("/")[2])

    def send(self, method, index, route, **body):
        return self.client.request(method, f"{self.path}/sentences/{index}/{route}", json=body)

    def decide(self, index, **fields):
        return self.send("PATCH", index, "decision", **fields).raise_for_status().json()["decision"]

    def sentences(self):
        return self.client.get(self.path).json()["sentences"]

    def log(self):
        return self.client.get("/api/v1/log", params={"transcript": self.number}).json()["entries"]

    def undo(self, entry=None):
        return self.client.post(f"/api/v1/log/{(entry or self.log()[0])['id']}/undo")

    def published(self):
        """Return the claim, rating and address of each of its checks in the library."""
        self.client.desk.publisher.catch_up()
        with self.client.desk.file.reading() as db:
            asked = "SELECT claim, rating, url FROM fact_checks WHERE id GLOB ?"
            return sorted(map(tuple, db.execute(asked, (f"desk/{self.number}/*",))))

    def labels(self, task):
        asked = {"transcript": self.number}
        return self.client.get(f"/api/v1/training/{task}.jsonl", params=asked).text

    def rows(self):
        table = self.client.get(f"{self.path}/claims.csv").text
        return list(csv.DictReader(io.StringIO(table)))


def check_of(words):
    return [(words, *PUBLISHED.values())]


def test_a_split_asks_which_half_keeps_a_rating_and_publishes_neither(client):
    whole = "Taxes are up and we built 4,000 homes in 2023."
    speech = Speech(client, whole)
    speech.decide(0, **PUBLISHED)
    refused = speech.send("POST", 0, "split", before="Taxes are up")
    assert (refused.status_code, refused.json()["code"]) == (409, "choose_half")

    speech.send("POST", 0, "split", before="Taxes are up", keep="first")
    first, second = (each["decision"] for each in speech.sentences())
    assert first["needs_review"] and first["rated_words"] == whole and second is None
    assert speech.published() == check_of(whole)
    assert client.get(f"{speech.path}/claimreview.json").json()[0]["claimReviewed"] == whole
    assert {(row["rating"], row["to_review"]) for row in speech.rows()} <= {
        ("", ""),
        ("", f"False: {whole}"),
    }
    assert "Our rating" not in client.get(f"{speech.path}/report.html").text
    assert speech.labels("worthiness") == ""

    assert not speech.decide(0, rating="False")["needs_review"]
    assert speech.published() == check_of("Taxes are up")
    speech.undo().raise_for_status()
    assert speech.published() == check_of(whole)


def test_after_a_join_a_split_gives_the_rating_back_to_its_words(client):
    speech = Speech(client, f"Taxes are up. {CRIME}")
    speech.decide(0, **PUBLISHED)
    speech.send("POST", 0, "join").raise_for_status()
    assert speech.published() == check_of("Taxes are up.")
    first, second = speech.send("POST", 0, "split", before="Taxes are up.").json()["sentences"]
    assert second["score"] > first["score"] and second["decision"] is None
    assert not first["decision"]["needs_review"] and speech.published() == check_of("Taxes are up.")


@pytest.mark.parametrize("route", ["text", "wording"])
def test_nothing_is_published_while_a_rating_needs_review(client, route):
    speech = Speech(client, HOMES)
    speech.decide(0, rating="False")
    speech.send("PUT", 0, route, text="We built 1,650 homes.")
    assert not speech.decide(0, url=PUBLISHED["url"])["published"] and speech.published() == []
    assert client.get(f"{speech.path}/claimreview.json").json()["code"] == "rating_needs_review"
    unaware = speech.send(
        "PATCH", 0, "decision", rating="False", seen={"text": HOMES, "reworded": None}
    )
    assert unaware.status_code == 409
    speech.undo(speech.log()[1]).raise_for_status()
    assert speech.published() == check_of(HOMES)


def test_a_rated_sentence_is_not_joined_to_a_rewording_or_to_another_check(client):
    speech = Speech(client, f"{HOMES} It got worse. {CRIME}")
    speech.decide(0, **PUBLISHED)
    speech.send("PUT", 1, "wording", text="The mayor took bribes.")
    assert speech.send("POST", 0, "join").json()["code"] == "join_replaces_rated"
    speech.undo()
    speech.decide(1, **PUBLISHED)
    assert speech.send("POST", 0, "join").json()["code"] == "join_changes_published"
    assert len(speech.published()) == 2


@pytest.mark.parametrize("decided", [PUBLISHED, {}])
def test_a_claim_outlasts_a_join_with_a_dismissed_fragment(client, decided):
    speech = Speech(client, f"Look. {CRIME}")
    speech.decide(0, status="dismissed")
    speech.decide(1, **decided)
    (whole,) = speech.send("POST", 0, "join").json()["sentences"]
    assert whole["is_claim"] and not (whole["decision"] or {}).get("status")
    assert speech.published() == check_of(CRIME) * bool(decided)
    assert '"label": 0' not in speech.labels("worthiness")
    speech.undo().raise_for_status()
    assert speech.sentences()[0]["decision"]["status"] == "dismissed"


def test_undoing_the_split_of_a_dismissed_sentence_leaves_it_dismissed(client):
    speech = Speech(client, "Thank you and good night.")
    speech.decide(0, status="dismissed")
    speech.send("POST", 0, "split", before="Thank you")
    speech.undo().raise_for_status()
    assert speech.sentences()[0]["decision"]["status"] == "dismissed"


@pytest.mark.parametrize("said", [{"stance": "opposes"}, {"rejected": True}])
def test_a_correction_made_on_other_words_waits_for_review(client, said):
    def passage():
        found = client.get(f"{speech.path}/sentences/0/evidence").json()["passages"]
        return next(each for each in found if "1,650" in each["text"])

    speech, blank = Speech(client, HOMES), {"rejected": False, "stance": None}

    def correct(method, **fields):
        speech.send(method, 0, f"matches/{passage()['key']}", **fields).raise_for_status()

    correct("PATCH", **said)
    speech.send("PUT", 0, "text", text="We built 1,650 affordable homes.")
    assert (passage()["correction"], passage()["review"]) == (
        blank,
        blank | said | {"words": HOMES},
    )
    assert speech.labels("stance") == "" and speech.sentences()[0]["reviews"] == 1

    correct("PATCH", **said)
    assert passage()["review"] is None and "1,650 affordable homes." in speech.labels("stance")
    speech.undo().raise_for_status()
    assert passage()["review"] and speech.labels("stance") == ""
    correct("PUT")
    assert (passage()["correction"], passage()["review"]) == (blank, None)


def test_a_merge_of_speakers_is_undone_only_after_a_later_split(client):
    speech = Speech(client, "Good evening.\nHALLORAN: We built a tram and it was lovely.")
    client.post(f"{speech.path}/speakers", json={"old": "HALLORAN", "new": "OKONDE"})
    speech.send("POST", 1, "split", before="We built a tram")
    split, merge = speech.log()
    assert speech.undo(merge).status_code == 409
    speech.undo(split).raise_for_status()
    speech.undo(merge).raise_for_status()
    assert [each["speaker"] for each in speech.sentences()] == ["OKONDE", "HALLORAN"]


def test_a_claim_stays_with_whoever_marked_it_done(library):
    amal, ben = (add_person(library, name) for name in ("Amal", "Ben"))
    with running(library) as client:
        client.headers["x-api-key"] = amal
        speech = Speech(client, CRIME)
        speech.decide(0, status="done")
        client.headers["x-api-key"] = ben
        speech.send("POST", 0, "notes", text="Well done.")
        speech.decide(0, rating="False")
        speech.decide(0, status="check")
        speech.undo()
        assert client.get("/api/v1/board").json()["people"] == [
            {"name": "Amal", "assigned": 0, "done": 1}
        ]
        assert speech.rows()[0]["by"] == "Amal"


@pytest.mark.parametrize("seed", range(4))
def test_a_published_checks_words_are_always_words_that_a_person_rated(client, seed):
    chance, rated = random.Random(seed), set()
    speech = Speech(
        client, "Rents rose by a third. Buses are free now. We built six schools. Thank you all."
    )
    for step in range(70):
        before, sentences = speech.published(), speech.sentences()
        each = chance.choice(sentences)
        index, words = each["index"], each["text"].split()
        action = chance.choice(["rate", "decide", "join", "split", "text", "wording", "undo"])
        if action == "rate":
            rating = chance.choice(["False", "False", "True", ""])
            address = chance.choice([{}, {"url": PUBLISHED["url"]}])
            speech.decide(index, rating=rating, **address)
            rated.add((each["reworded"] or each["text"], rating))
        elif action == "decide":
            speech.decide(
                index,
                **chance.choice(
                    [
                        {"status": "dismissed"},
                        {"status": None},
                        {"url": ""},
                        {"url": PUBLISHED["url"]},
                    ]
                ),
            )
        elif action == "undo":
            answer = speech.undo(chance.choice(speech.log()[:4] or [{"id": 10**6}]))
            assert answer.status_code in (200, 404, 409)
        else:
            method, body = {
                "join": ("POST", {}),
                "split": (
                    "POST",
                    {
                        "before": " ".join(words[: chance.randint(1, len(words))]),
                        "keep": chance.choice(["first", "second", None]),
                    },
                ),
                "text": ("PUT", {"text": f"{each['text']} Fix {step}."}),
                "wording": ("PUT", {"text": chance.choice(["", f"Claim {step} stands alone."])}),
            }[action]
            assert speech.send(method, index, action, **body).status_code in (200, 409, 422)
            assert all(check in speech.published() for check in before), "an edit withdrew a check"
        checks = {check[:2] for check in speech.published()}
        drafts = client.get(f"{speech.path}/claimreview.json")
        for draft in drafts.json() if drafts.is_success else ():
            checks.add((draft["claimReviewed"], draft["reviewRating"]["alternateName"]))
        assert checks <= rated, (step, action)
