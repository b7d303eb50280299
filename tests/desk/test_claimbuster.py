"""What public clients of ClaimBuster send and read."""

import pytest

CRIME = "Violent crime in this city has doubled since 2021."


@pytest.mark.parametrize("route", ["/api/v2/score/text", "/api/v2/score/text/sentences"])
def test_a_post_needs_no_final_slash(client, route):
    body = {"input_text": f"Good evening. {CRIME}"}
    answer = client.post(route, json=body)
    assert answer.status_code == 200
    assert answer.json() == client.post(f"{route}/", json=body).json()


def test_a_match_says_who_checked_it(client):
    answer = client.get(f"/api/v2/query/fact_matcher/{CRIME}").json()
    assert "Claim Matcher" in answer["origin"]
    assert answer["justification"][0]["search"] == "Averly Courier"


def test_the_knowledge_bases_are_the_sources_and_give_no_verdict(client):
    answer = client.get(f"/api/v2/query/knowledge_bases/{CRIME}").json()
    assert (answer["claim"], answer["origin"]) == (CRIME, "Knowledge Bases")
    first = answer["justification"][0]
    assert "crime" in first["justification"].lower()
    assert "city-statistics.md" in first["source"]
    assert {each["truth_rating"] for each in answer["justification"]} == {"Indeterminable"}
    assert client.get("/api/v2/query/knowledge_bases/Good night.").json()["justification"] == []
