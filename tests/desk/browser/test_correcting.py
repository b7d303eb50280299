"""Correcting a transcript, adding evidence by hand, and publishing."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.desk.browser.steps import confirm, edit

CRIME = "Violent crime in this city has doubled since 2021."


@pytest.fixture
def transcript(server, debate):
    return server.client.transcript(debate)


def test_speakers_are_merged_and_a_passage_is_given_to_another(page, server, transcript):
    page.goto(server.place(server.client.sentence(transcript, CRIME)))
    dialog = edit(page, "Change the speaker")
    dialog.get_by_role("combobox", name="Speaker", exact=True).fill("Caller")
    dialog.get_by_label("up to and including").select_option(index=1)
    confirm(dialog)
    expect(page.locator(".turn", has_text="Caller")).to_have_text(
        f"Caller{CRIME} The mayor closed six public libraries last year."
    )
    page.get_by_label("Speaker", exact=True).select_option("Caller")
    page.locator(".heading").get_by_role("button", name="Speakers").click()
    dialog.get_by_label("New name").fill("HALLORAN")
    expect(dialog).to_contain_text("This merges them")
    confirm(dialog)
    expect(page.locator(".speakers .name")).to_have_count(3)
    expect(page.locator(".claims .claim", has_text=CRIME)).to_contain_text("HALLORAN")


def test_a_decision_and_an_unsent_note_follow_a_join_and_a_split(page, server, transcript):
    page.goto(server.place(server.client.sentence(transcript, CRIME)))
    page.locator(".choice.check").click()
    page.keyboard.press("Shift+K")
    page.get_by_label("Note", exact=True).fill("Not sent")
    confirm(edit(page, "Join with the next"), "Join")
    expect(page.locator(".detail .said")).to_have_text(f"I don't, and I'll tell you why. {CRIME}")
    dialog = edit(page, "Split the sentence")
    dialog.get_by_text("Violent").click()
    dialog.get_by_label("The second part").check()
    confirm(dialog, "Split")
    expect(page.locator(".detail .said")).to_have_text(CRIME)
    expect(page.locator(".transcript [data-mark=check]")).to_have_text(CRIME)
    expect(page.get_by_label("Note", exact=True)).to_have_value("Not sent")
    page.locator(".heading").get_by_role("button", name="Log").click()
    expect(dialog.locator("li")).to_contain_text(["Split a sentence", "Joined two", "To check"])


def test_a_reworded_claim_is_searched_again_beside_its_spoken_words(page, server):
    page.goto(server.place(server.client.transcript(b"It has doubled, you know.") + "/0"))
    expect(page.locator(".evidence .offers")).to_be_visible()
    expect(page.locator(".group.checked")).to_have_count(0)
    dialog = edit(page, "Reword the claim")
    dialog.get_by_role("textbox").fill(CRIME)
    confirm(dialog, "Search again")
    expect(page.locator(".group.checked")).to_contain_text("has tripled")
    expect(page.locator(".context .version")).to_contain_text("It has doubled, you know.")


def test_a_passage_and_a_link_are_pinned_and_exported(page, server, transcript):
    page.goto(server.place(server.client.sentence(transcript, CRIME)))
    page.get_by_role("button", name="Add evidence").click()
    dialog = page.get_by_role("dialog")
    dialog.get_by_role("searchbox").fill("tram passengers")
    page.keyboard.press("Enter")
    dialog.locator(".match", has_text="passengers").first.get_by_role("button", name="Pin").click()
    expect(page.locator(".group.pin")).to_contain_text("passengers")
    dialog.get_by_text("Pin a link instead").click()
    dialog.get_by_label("Address").fill("javascript:alert(1)")
    page.keyboard.press("Enter")
    expect(dialog.get_by_role("alert").filter(has_text="http")).to_be_visible()
    dialog.get_by_label("Address").fill("https://police.example/2025")
    confirm(dialog, "Pin the link")
    expect(page.locator(".group.pin a")).to_have_attribute("href", "https://police.example/2025")
    page.get_by_role("button", name="Unpin").first.click()
    expect(page.locator(".claims .claim", has_text=CRIME)).to_contain_text("Pinned: 1")
    assert "police.example/2025" in server.client.get(f"{transcript}/claims.csv").text


def test_a_draft_says_what_it_lacks_and_a_published_claim_is_caught_again(page, server):
    claim = b"The zoo lost 312 penguins last winter."
    page.goto(server.place(server.client.transcript(claim) + "/0"))
    page.get_by_role("button", name="Your rating").click()
    page.get_by_label("Rating", exact=True).fill("False")
    address = page.get_by_label("Address of your fact-check")
    address.fill("courier.example/penguins")
    page.keyboard.press("Enter")
    expect(page.locator(".outcome")).to_contain_text("Not saved: write the whole address")
    expect(page.locator(".missing .required")).to_contain_text("address of your fact-check")
    address.fill("https://courier.example/penguins")
    page.keyboard.press("Enter")
    expect(page.locator(".outcome")).to_contain_text("now a fact-check in the library")
    expect(page.locator(".missing")).to_contain_text(re.compile("Every field.*the speaker"))
    with page.expect_download() as download:
        page.get_by_role("button", name="ClaimReview draft").click()
    assert json.loads(download.value.path().read_bytes())["url"].endswith("/penguins")

    page.goto(server.place(server.client.transcript(claim, "again.txt") + "/0"))
    expect(page.locator(".group.checked")).to_contain_text("courier.example")
