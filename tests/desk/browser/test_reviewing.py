"""What the page asks when words that somebody rated or judged are changed, and undoing."""

import re

from playwright.sync_api import expect

from tests.desk.browser.steps import confirm, edit, listed, press
from tests.sounds import silence

PUBLISHED = {"rating": "False", "url": "https://example.org/fares"}


def published(server, path):
    answer = server.client.get(f"{path}/claimreview.json")
    return [draft["claimReviewed"] for draft in answer.json()] if answer.is_success else []


def test_a_split_asks_which_part_is_rated_and_publishes_it_only_when_told(page, server, new_page):
    whole = "Fares are up and the quay lost 900 jobs in 2023."
    path = server.client.transcript(f"Look. {whole}".encode())
    server.client.patch(f"{path}/sentences/1/decision", json=PUBLISHED)
    page.goto(server.place(f"{path}/1"))
    dialog = edit(page, "Split the sentence")
    dialog.locator(".cuts").get_by_text("and").click()
    press(dialog, "Split")
    expect(dialog).to_be_visible()
    dialog.get_by_label("The first part").check()
    confirm(dialog, "Split")
    expect(page.locator(".decision .to-review")).to_contain_text(whole)
    page.get_by_label("Status").select_option("review")
    expect(listed(page)).to_have_text([re.compile("Fares are up.*Needs review")])
    assert published(server, path) == [whole]

    press(page, "It holds for the new words")
    expect(page.locator(".saving")).to_have_text("Saved")
    assert published(server, path) == ["Fares are up"]
    arabic = new_page("ar")
    arabic.goto(server.place("/library"))
    expect(arabic.locator("tr", has_text="تحقيقاتنا").get_by_role("button")).to_have_count(0)
    expect(arabic.locator("tr", has_text="تحقيقاتنا")).to_be_visible()

    confirm(edit(page, "Join with the sentence before"), "Join")
    press(page, "Take the rating back")
    expect(page.locator(".decision .to-review")).to_be_hidden()
    expect(page.locator(".saving")).to_have_text("Saved")
    assert published(server, path) == []


def test_a_stance_is_asked_about_again_once_the_figure_is_fixed(page, server):
    def fix(words):
        dialog = edit(page, "Fix a word")
        dialog.get_by_role("textbox").fill(words)
        confirm(dialog)

    page.goto(server.place(server.client.transcript(b"We built 4,000 affordable homes.") + "/0"))
    passage = page.locator(".match", has_text="1,650")
    passage.get_by_label("Stance").select_option("neutral")
    fix("We built 1,650 affordable homes.")
    expect(passage.locator(".to-review")).to_contain_text("We built 4,000 affordable homes.")
    press(passage, "It holds for the new words")
    expect(passage).to_contain_text("Corrected")
    fix("We built 1,700 affordable homes.")
    press(passage, "Take the correction back")
    expect(page.locator(".saving")).to_have_text("Saved")
    expect(passage).not_to_contain_text(re.compile("Corrected|have changed"))


def test_two_speakers_are_not_offered_a_join_and_a_dialog_can_be_left(page, server):
    page.goto(
        server.place(server.client.transcript(b"LINDO: Rents rose.\nPARK: They fell.") + "/0")
    )
    expect(edit(page, "Join with the next")).to_have_count(0)
    expect(page.locator("#notices")).to_contain_text("Two people said these sentences")
    confirm(edit(page, "Reword the claim"), "Cancel")
    press(page, "Title, date and place")
    page.get_by_role("dialog").get_by_label("Title").fill("On rents")
    confirm(page.get_by_role("dialog"))
    expect(page.locator("h1")).to_have_text("On rents")


def test_each_quick_press_of_u_undoes_one_change(page, server):
    path = server.client.transcript(b"Rents rose by 9 percent.")
    for change in ({"promoted": True}, {"status": "check"}, {"rating": "False"}):
        server.client.patch(f"{path}/sentences/0/decision", json=change)
    page.goto(server.place(f"{path}/0"))
    expect(listed(page)).to_contain_text("Rated")
    page.keyboard.type("uu")
    expect(listed(page).locator(".tag.check, .tag.rated")).to_have_count(0)
    expect(listed(page)).to_contain_text("Promoted")


def test_a_save_that_gets_no_answer_is_sent_again(page, server):
    path = server.client.transcript(b"Rents rose by 9 percent.")
    page.add_init_script(
        "const wait = AbortSignal.timeout; AbortSignal.timeout = (ms) => wait(ms / 5);"
    )
    page.route("**/decision?*", lambda route: None, times=1)
    page.goto(server.place(f"{path}/0"))
    page.locator(".choice.check").click()
    page.locator(".choice.done").click()
    expect(page.locator(".saving")).to_have_text("Saved")
    assert server.client.get(path).json()["sentences"][0]["decision"]["status"] == "done"


def test_a_colleagues_rating_can_be_left_as_it_is_and_their_name_hides_no_speaker(signed_in, team):
    path = team.client.transcript(
        b"WEBVTT\n\n00:40.000 --> 00:44.000\n<v Ines Halloran>Rents rose by 9 percent.\n", "a.vtt"
    )
    team.client.put(f"{path}/recording", params={"name": "a.wav"}, content=silence(60))
    amal, ben = signed_in("Amal"), signed_in("Ben")
    amal.set_viewport_size({"width": 1280, "height": 720})
    for page in (amal, ben):
        page.goto(team.place(f"{path}/0"))
    expect(amal.locator(".company")).to_have_attribute("title", "Ben")
    assert amal.locator(".detail > header .who").evaluate(
        "name => name.scrollWidth <= name.clientWidth"
    )
    press(amal, "Your rating")
    amal.get_by_label("Rating", exact=True).fill("False")
    team.client.patch(f"{path}/sentences/0/decision", json={"rating": "True"})
    amal.keyboard.press("Enter")
    press(amal, "Leave it as it is")
    expect(amal.get_by_label("Rating", exact=True)).to_have_value("True")
    team.client.delete(path)
