"""Two signed-in people at one claim."""

import re

import pytest
from playwright.sync_api import expect

CRIME = "Violent crime in this city has doubled since 2021."


@pytest.fixture
def claim(team, debate):
    return team.client.sentence(team.client.transcript(debate), CRIME)


@pytest.fixture
def both(team, signed_in, claim):
    pages = [signed_in(name) for name in ("Amal", "Ben")]
    for page in pages:
        page.goto(team.place(claim))
        expect(page.locator(".group.opposes")).to_be_visible()
    return pages


def note_box(page):
    return page.get_by_label("Note", exact=True)


def saved(page):
    expect(page.locator(".saving")).to_have_text("Saved")


def test_each_sees_the_other_and_their_work_and_loses_none_of_their_own(both):
    amal, ben = both
    expect(amal.locator(".company")).to_contain_text("Ben")
    note_box(ben).fill("The 2021 figure")
    note_box(amal).fill("I have asked the police")
    note_box(amal).press("Enter")
    expect(ben.locator(".notes li")).to_have_text([re.compile("Amal.*asked the police")])
    expect(ben.get_by_role("button", name="Remove this note")).to_have_count(0)
    ben.keyboard.type(" is revised\n")
    expect(amal.locator(".notes .words")).to_have_text(
        ["I have asked the police", "The 2021 figure is revised"]
    )

    amal.locator(".group.checked").get_by_role("button", name="Not relevant").click()
    expect(ben.locator(".group.dismissed")).to_contain_text("has tripled")
    amal.get_by_label("Assigned to").select_option("Ben")
    ben.get_by_label("Whose claims").select_option(label="Mine")
    expect(ben.locator(".claims .claim")).to_have_text([re.compile(f"Amal.*{CRIME}.*Ben")])

    ben.locator(".detail").get_by_role("button", name="Log").click()
    latest = ben.locator(".log li").first
    expect(latest).to_contain_text(re.compile("Amal.*Assigned to.*Ben.*Nobody"))
    latest.get_by_role("button", name="Undo").click()
    expect(amal.get_by_label("Assigned to")).to_have_value("")
    amal.locator(".detail .said").press("u")
    expect(ben.locator(".group.checked")).to_contain_text("has tripled")
    ben.get_by_role("link", name="Library", exact=True).click()
    expect(amal.locator(".company")).to_be_empty()


def test_a_change_based_on_an_old_state_is_merged_or_asked_about(both, hide):
    amal, ben = both
    hide(ben)
    amal.locator(".group.opposes").first.get_by_role("button", name="Not relevant").first.click()
    amal.locator(".choice.done").click()
    amal.keyboard.press("g")
    amal.keyboard.type("False\n")
    saved(amal)

    ben.locator(".group.opposes").get_by_label("Stance").first.select_option("neutral")
    saved(ben)
    expect(ben.locator(".group.dismissed .match")).to_have_count(1)
    ben.get_by_role("button", name="Your rating").click()
    ben.get_by_label("Rating", exact=True).fill("Misleading")
    ben.keyboard.press("Enter")
    question = ben.get_by_role("dialog")
    expect(question).to_contain_text(re.compile("Amal.*first.*Rating.*False.*Misleading"))
    ben.keyboard.press("Escape")
    expect(ben.get_by_label("Rating", exact=True)).to_have_value("Misleading")
    expect(amal.get_by_label("Rating", exact=True)).to_have_value("False")
    ben.get_by_role("button", name="Save", exact=True).click()
    question.get_by_role("button", name="Use mine").click()
    expect(amal.get_by_label("Rating", exact=True)).to_have_value("Misleading")
    expect(ben.locator(".choice.done")).to_have_attribute("aria-pressed", "true")


def test_work_done_without_a_connection_arrives_once_and_on_its_own_sentence(both, team, claim):
    amal, ben = both
    answers = []

    def lose_the_answer(route):
        answers.append(route.fetch().status)
        route.abort()

    ben.route("**/notes?*", lose_the_answer, times=1)
    note_box(ben).fill("Sent twice")
    note_box(ben).press("Enter")
    saved(ben)
    assert answers == [201]

    ben.context.set_offline(True)
    ben.locator(".choice.check").click()
    note_box(ben).fill("Written in the lift")
    note_box(ben).press("Enter")
    expect(ben.locator(".saving")).to_contain_text("Not saved yet")
    transcript = claim.partition("/sentences")[0]
    team.client.post(f"{transcript}/sentences/0/join", json={}).raise_for_status()
    ben.context.set_offline(False)
    saved(ben)
    sentences = team.client.get(transcript).json()["sentences"]
    ((text, decision),) = [(s["text"], s["decision"]) for s in sentences if s["decision"]]
    assert (text, decision["status"]) == (CRIME, "check")
    assert [note["text"] for note in decision["notes"]] == ["Sent twice", "Written in the lift"]
    expect(amal.locator(".detail .said")).to_have_text(CRIME)
    expect(amal).to_have_url(team.place(team.client.sentence(transcript, CRIME)))


def test_words_fixed_by_two_at_once_are_both_shown(both):
    amal, ben = both
    for page, year in [(ben, "2020"), (amal, "2022")]:
        page.keyboard.press("f")
        page.get_by_role("dialog").get_by_role("textbox").fill(CRIME.replace("2021", year))
    amal.keyboard.press("Enter")
    expect(amal.locator(".detail .said")).to_contain_text("2022")
    ben.keyboard.press("Enter")
    expect(ben.get_by_role("dialog")).to_contain_text(re.compile("now reads.*2022.*meanwhile"))
    ben.keyboard.press("Enter")
    expect(amal.locator(".detail .said")).to_contain_text("2020")
    expect(amal.locator(".context .version")).to_contain_text(CRIME)
