"""The board across transcripts, and the search of all that was said."""

import pytest

from claimsift.newsroom.store import people
from tests.desk.monitoring.conftest import eventually

ENGLISH = """OKONDE: We don’t have 4,000 homes. The mayor's café is shut.
HALLORAN: I don't agree. Homes have been built. We have them."""
ARABIC = "المذيع: ارتفعت الأسعار في عام ٢٠٢١."


@pytest.fixture(scope="module")
def paths(client):
    return client.transcript(ENGLISH), client.transcript(ARABIC, name="arabic.txt")


def search(client, text, **more):
    return client.get("/api/v1/said", params={"text": text, **more}).json()


def starts(client, text, **more):
    return [each["sentence"]["text"][:5] for each in search(client, text, **more)["sentences"]]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("don't", ["I don", "We do"]),
        ("DON’T", ["I don", "We do"]),
        ("4000 home", ["We do"]),
        ("mayor cafe", ["The m"]),
        ("2021", ["ارتفع"]),
        ("اسعار", ["ارتفع"]),
        ("we have", ["We ha", "We do"]),
        ("“we have”", ["We ha"]),
        ('homes "', ["Homes", "We do"]),
        ('NEAR(homes, built) OR * "', []),
        ("?!", []),
    ],
)
def test_words_are_found_however_they_are_written(client, paths, text, expected):
    assert starts(client, text) == expected


def test_a_search_is_counted_paged_marked_and_narrowed(client, paths):
    answer = search(client, "home", top=1, skip=1)
    assert (answer["count"], answer["sentences"][0]["words"]) == (2, ["homes"])
    assert starts(client, "home", speaker="halloran") == ["Homes"]
    assert starts(client, "home", transcript=paths[1].rpartition("/")[2]) == []


def test_a_search_follows_corrections_deletions_and_a_new_way_of_folding(client, monkeypatch):
    path = client.transcript("Otters swim. Badgers dig.")
    client.put(f"{path}/sentences/0/text", json={"text": "Beavers swim."})
    client.post(f"{path}/sentences/0/join")
    assert (starts(client, "otters"), starts(client, "beaver badger")) == ([], ["Beave"])
    with client.desk.file.writing() as db:
        db.execute("DELETE FROM said")
    monkeypatch.setattr("claimsift.newsroom.store.said.RECIPE", "another")
    assert search(client, "badgers")["count"] == 1
    client.delete(path)
    assert search(client, "badgers")["count"] == 0


def test_each_claim_in_hand_is_in_one_column(own_client):
    client = own_client
    english, arabic = client.transcript(ENGLISH), client.transcript(ARABIC, name="arabic.txt")
    with client.desk.file.writing() as db:
        secrets = dict(people.add(db, name) for name in ("Amal", "Ben"))
    client.headers["x-api-key"] = secrets["Ben"]
    for path, index, decision in (
        (english, 0, {"status": "check"}),
        (english, 1, {"status": "check", "assigned": "Amal"}),
        (english, 2, {"status": "done"}),
        (english, 3, {"status": "dismissed", "assigned": "Amal"}),
        (arabic, 0, {"assigned": "Ben"}),
    ):
        client.patch(f"{path}/sentences/{index}/decision", json=decision).raise_for_status()

    def board(**asked):
        answer = client.get("/api/v1/board", params=asked).json()
        return [
            [(each["title"], each["sentence"]["index"]) for each in answer[name]["claims"]]
            for name in ("to_check", "assigned", "done")
        ]

    name = "debate.txt"
    assert board() == [[(name, 0)], [("arabic.txt", 0), (name, 1)], [(name, 2)]]
    assert board(person="Amal") == [[], [(name, 1)], []]
    assert board(mine=True) == [[], [("arabic.txt", 0)], [(name, 2)]]
    assert client.get("/api/v1/board").json()["people"] == [
        {"name": "Amal", "assigned": 1, "done": 0},
        {"name": "Ben", "assigned": 1, "done": 1},
    ]


def test_a_card_keeps_its_earlier_check_when_the_library_changes(own_client):
    def card():
        return own_client.get("/api/v1/board").json()["to_check"]["claims"][0]

    claim = (
        own_client.transcript("Violent crime in this city has doubled since 2021.") + "/sentences/0"
    )
    own_client.patch(f"{claim}/decision", json={"status": "check"})
    eventually(lambda: card()["checked_before"])
    own_client.upload("library", "otters.txt", "Otters are back in the river.")
    assert card()["checked_before"] and eventually(lambda: card()["sentence"]["found"])
    (source,) = own_client.get("/api/v1/library", params={"words": "fact-checks"}).json()["sources"]
    own_client.delete("/api/v1/library", params={"path": source["path"]})
    eventually(lambda: not card()["checked_before"])
