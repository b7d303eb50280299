"""What people's decisions and names do to the inbox."""

import pytest

from tests.desk.monitoring.conftest import HOMES


def claims(client, **asked):
    return client.get("/api/v1/inbox", params=asked).json()["claims"]


@pytest.mark.parametrize("dismissed", [0, 1])
def test_a_folded_claim_is_dismissed_by_any_saying_unless_another_is_to_check(
    own_client, dismissed
):
    said = HOMES, HOMES.replace("built", "has built")
    decisions = [
        f"{own_client.transcript(f'OKONDE: {text}')}/sentences/0/decision" for text in said
    ]
    assert [len(claim["sayings"]) for claim in claims(own_client)] == [2]
    own_client.patch(decisions[dismissed], json={"status": "dismissed"})
    assert claims(own_client) == []
    own_client.patch(decisions[1 - dismissed], json={"status": "check"})
    assert [claim["text"] for claim in claims(own_client)] == [said[1 - dismissed]]


def test_a_claim_in_the_digest_has_what_the_tables_say(own_client):
    own_client.upload("library", "a.csv", "Country,Year,Murders\nPeru,2020,40\nPeru,2021,50")
    own_client.transcript("OKONDE: There were 90 murders in Peru in 2021.")
    ((found,),) = (claim["sayings"][0]["statistics"] for claim in claims(own_client))
    assert (found["stance"], found["found"]) == ("opposes", 50)
    for extension in ("md", "html"):
        digest = own_client.get(f"/api/v1/inbox/digest.{extension}").text
        assert "The table opposes it" in digest and "The table has 50 for 2021" in digest


def test_a_surname_is_a_persons_only_while_nobody_else_has_it(own_client):
    def speakers(name):
        found = claims(own_client, speaker=name)
        return {saying["speaker"] for claim in found for saying in claim["sayings"]}

    for number, name in enumerate(["Ana Ruiz", "Ruiz", "Luis Ruiz"]):
        own_client.transcript(
            f"speaker,text\n{name},We built {number + 2}000 homes last year.", "a.csv"
        )
        if name == "Ruiz":
            assert speakers("Ana Ruiz") == {"Ana Ruiz", "Ruiz"}
    assert speakers("Ana Ruiz") == {"Ana Ruiz"}
    assert speakers("Ruiz") == {"Ana Ruiz", "Ruiz", "Luis Ruiz"}
