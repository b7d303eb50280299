"""A claim that the desk has rated and published is caught when it is said again."""

import datetime

from claimsift import Library

HOMES = "OKONDE: We have built 4,000 new homes in the city since 2020."
CRIME = "OKONDE: Violent crime in this city has doubled since 2021."
PUBLISHED = {"rating": "Exaggerated", "url": "https://www.example.org/homes"}


def checks(client, path):
    found = client.get(f"{path}/sentences/0/evidence").json()
    return [(check["rating"], check["publisher"]) for check in found["fact_checks"]]


def test_a_published_check_is_found_updated_and_withdrawn(own_client, library):
    client = own_client
    first, again = client.transcript(HOMES), client.transcript(HOMES.replace("have built", "built"))
    decision = f"{first}/sentences/0/decision"
    client.patch(decision, json={"rating": "Exaggerated"})
    assert checks(client, again) == []
    client.patch(decision, json=PUBLISHED)
    assert checks(client, again) == [("Exaggerated", "example.org")]
    assert checks(client, first) == []
    with Library(library) as other_program:
        found = other_program.search("4,000 new homes built")
    assert PUBLISHED["url"] in {each.url for each in found if each.relevance >= 0.5}
    assert client.delete("/api/v1/library", params={"path": "desk/fact-checks"}).status_code == 409

    revision = client.get(first).json()["revision"]
    client.patch(decision, json={"status": "done", "note": "Filed."})
    assert client.get(first).json()["revision"] == revision
    client.patch(decision, json={"rating": "False"})
    assert checks(client, again) == [("False", "example.org")]
    client.patch(decision, json={"url": ""})
    assert checks(client, again) == []
    client.patch(decision, json=PUBLISHED)
    client.delete(first)
    assert checks(client, again) == []


def test_publishing_leaves_a_claim_its_earlier_checks_wherever_it_moves(own_client):
    path = own_client.transcript(f"{CRIME} Thank you.")
    before = checks(own_client, path)
    own_client.patch(f"{path}/sentences/0/decision", json=PUBLISHED)
    assert checks(own_client, path) == before != []
    own_client.post(f"{path}/sentences/0/join")
    own_client.desk.publisher.catch_up()
    assert checks(own_client, path) == before


def test_a_draft_says_what_it_lacks_and_names_no_file(client):
    path = client.transcript(HOMES, name="embargoed notes.txt")
    client.patch(f"{path}/sentences/0/decision", json={"rating": "False", "note": "embargoed"})
    for title in (None, "embargoed notes", "Microsoft Word - embargoed.docx"):
        client.patch(path, json={"title": title})
        answer = client.get(f"{path}/claimreview.json")
        assert "embargoed" not in answer.text and answer.headers["Missing-Fields"] == "url"
    (lacking,) = client.get(f"{path}/claimreview/missing").json()["drafts"]
    assert lacking["required"] == ["url"] and "author" in lacking["recommended"]

    client.patch(path, json={"title": "Mayoral debate", "date": "2024-03-01"})
    client.patch(f"{path}/sentences/0/decision", json=PUBLISHED)
    asked = {"publisher": "The Courier", "index": 0}
    answer = client.get(f"{path}/claimreview.json", params=asked)
    assert "Missing-Fields" not in answer.headers
    assert datetime.date.fromisoformat(answer.json()["datePublished"]) > datetime.date(2024, 3, 1)
    assert client.get(f"{path}/claimreview/missing", params=asked).json()["drafts"] == [
        {"index": 0, "required": [], "recommended": []}
    ]
