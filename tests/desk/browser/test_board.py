"""The board and the list of transcripts, in Chromium."""

import re

from playwright.sync_api import expect

from tests.desk.browser.steps import press

SAID = "LINDO: The viaduct cost 14 million.\nPARK: Our nurses earn <b>less</b> than in 2015."


def test_the_board_follows_the_teams_decisions_and_keeps_mine_on_back(signed_in, team):
    transcript = team.client.transcript(SAID.encode(), "board.txt")
    viaduct, nurses = (team.client.sentence(transcript, word) for word in ("viaduct", "nurses"))
    amal = signed_in("Amal")
    amal.goto(team.place("/board"))

    def column(name):
        return amal.locator(f"[data-column={name}] .entry", has_text="board.txt")

    for sentence in (viaduct, nurses):
        team.client.patch(f"{sentence}/decision", json={"status": "check"})
    expect(column("to_check")).to_have_count(2)
    team.client.patch(f"{viaduct}/decision", json={"assigned": "Amal"})
    team.client.patch(f"{nurses}/decision", json={"assigned": "Ben", "status": "done"})
    expect(column("done")).to_contain_text("<b>less</b>")
    expect(column("to_check")).to_have_count(0)

    amal.get_by_role("button", name="Mine").click()
    expect(column("done")).to_have_count(0)
    column("assigned").click()
    expect(amal.locator(".detail")).to_contain_text("The viaduct cost")
    amal.go_back()
    expect(amal.get_by_role("button", name="Mine")).to_have_attribute("aria-pressed", "true")

    amal.get_by_label("Search all that was said").fill("viaducts")
    amal.keyboard.press("Enter")
    expect(amal.locator(".results mark")).to_have_text("viaduct")
    team.client.delete(transcript)
    expect(amal.locator(".entry", has_text="viaduct")).to_have_count(0)


def test_many_transcripts_come_a_page_at_a_time_and_can_be_found_by_title(page, server):
    made = [server.client.post("/api/v1/live", json={"title": f"Séance {n}"}) for n in range(32)]
    page.goto(server.address)
    page.get_by_label("Find a transcript").fill("seance")
    expect(page.locator(".listing tbody tr")).to_have_count(30)
    page.get_by_role("button", name="Next").click()
    expect(page.locator(".listing .title")).to_have_text(["Séance 1", "Séance 0"])
    press(page, "Previous")
    page.get_by_role("button", name="Delete").first.click()
    press(page.get_by_role("dialog"), "Delete")
    expect(page.locator(".pager")).to_contain_text("of 31")
    for each in made:
        server.client.delete(f"/api/v1/transcripts/{each.json()['id']}")
    expect(page.get_by_text("Séance")).to_have_count(0)


def test_a_phone_shows_one_column_and_a_done_card_says_whose_it_is(signed_in, team):
    transcript = team.client.transcript(SAID.encode(), "done.txt")
    amal = signed_in("Amal", phone=True)
    address = f"{team.address}{transcript}/sentences/0/decision"
    assert amal.request.patch(address, data={"status": "done"}).ok
    amal.goto(team.place("/board"))
    for column in ("assigned", "to_check", "done"):
        amal.locator(f".column-tabs [data-control={column}]").tap()
        expect(amal.locator(f"[data-column={column}]")).to_be_visible()
    expect(amal.locator(".entry", has_text="done.txt")).to_contain_text(
        re.compile("Done by .?Amal")
    )
    team.client.delete(transcript)
