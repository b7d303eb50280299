"""One person at an open transcript: finding, the keys, the address and a phone."""

import re

import pytest
from playwright.sync_api import expect

from claimsift.languages.terms import folded
from tests.desk.browser.steps import listed, press
from tests.sounds import silence

CRIME = "Violent crime in this city has doubled since 2021."
ARABIC = "ارتفعت البطالة في المدينة إلى ٩ في المئة عام ٢٠٢١."


@pytest.fixture
def transcript(server, debate):
    return server.client.transcript(debate)


def test_letters_typed_in_a_list_decide_nothing(page, server, transcript):
    page.goto(server.place(server.client.sentence(transcript, CRIME)))
    page.get_by_label("Status").press("d")
    expect(page.get_by_label("Status")).to_have_value("done")
    page.get_by_label("Speaker", exact=True).press("c")
    for key in ("Escape", "x"):
        page.keyboard.press(key)
    expect(page.locator(".saving")).to_have_text("Saved")
    log = server.client.get("/api/v1/log", params={"transcript": transcript.split("/")[-1]})
    assert [entry["after"] for entry in log.json()["entries"]] == [{"status": "dismissed"}]


def test_words_are_found_however_they_are_typed(page, server):
    rows = ["text", "We don’t spend 4000 dollars a year.", '"It isn\'t 30,000 or 5%."', ARABIC]
    page.goto(server.place(server.client.transcript("\n".join(rows).encode(), "words.csv")))
    typed = {
        "DON'T": "spend",
        "isn’t": "30,000",
        "4,000": "spend",
        "٣٠٠٠٠": "30,000",
        "5 percent": "30,000",
        "2021": ARABIC,
        "البطاله  في المدينه الي": ARABIC,
    }
    for words, sentence in typed.items():
        page.get_by_label("Find words").fill(words)
        expect(listed(page)).to_have_text([re.compile(sentence)])

    letters = [chr(code) for code in (*range(0x621, 0x66D), *range(0x670, 0x6FA))]
    texts = [f"x{letter}x" for letter in letters if letter != "٪"]
    fold = "texts => import('/page/folding.js').then(({ folded }) => texts.map(folded))"
    on_page = page.evaluate(fold, texts)
    assert on_page == page.evaluate(fold, [folded(text) for text in texts])


def test_a_low_sentence_is_found_apart_and_listed_once_it_is_worked_on(page, server, transcript):
    page.goto(server.place(transcript))
    page.get_by_label("Find words").fill("mayor")
    expect(page.locator(".claims .lower")).to_contain_text(re.compile("score under.*0.50"))
    expect(page.locator(".lower ~ li", has_text="Good evening")).to_be_visible()
    expect(page.locator(".lower ~ li", has_text="six public libraries")).to_have_count(0)
    page.get_by_label("Find words").fill("")

    text = page.locator(".transcript")
    for words, keys in [("not fair", "n"), ("People are tired", "g")]:
        text.get_by_text(words).click()
        page.keyboard.press(keys)
        page.keyboard.type("True\n")
    text.get_by_text("so much better").click()
    page.keyboard.press("x")
    expect(listed(page, "not fair")).to_contain_text("Notes: 1")
    expect(text.get_by_text("not fair")).to_have_attribute("data-mark", "noted")
    expect(text.get_by_text("People are tired")).to_have_attribute("data-mark", "rated")
    expect(text.get_by_text("so much better")).to_have_attribute("data-mark", "dismissed")
    expect(listed(page, "so much better")).to_have_count(0)
    page.get_by_label("Status").select_option("rated")
    expect(listed(page)).to_have_text([re.compile("People are tired.*Rated")])
    expect(listed(page).locator(".tag.done")).to_have_count(0)


def test_the_filter_and_an_unsent_note_survive_leaving(page, server, transcript):
    page.goto(server.place(server.client.sentence(transcript, CRIME)))
    page.get_by_label("Speaker", exact=True).select_option("OKONDE")
    page.get_by_label("Note", exact=True).fill("Half a thou")
    page.get_by_role("link", name="Library", exact=True).click()
    expect(page.locator(".workbench")).to_have_count(0)
    page.go_back()
    expect(page.get_by_label("Speaker", exact=True)).to_have_value("OKONDE")
    page.reload()
    expect(page.get_by_label("Note", exact=True)).to_have_value("Half a thou")
    expect(listed(page, CRIME)).to_contain_text("Typed, not saved")


def test_on_a_phone_the_claim_hides_nothing_and_back_closes_it(new_page, server):
    captions = f"WEBVTT\n\n00:40.000 --> 00:44.000\n{CRIME}\n"
    transcript = server.client.transcript(captions.encode(), "a.vtt")
    page = new_page(phone=True)
    page.goto(server.place(transcript))
    file = {"name": "a.wav", "mimeType": "audio/wav", "buffer": silence(300)}
    page.locator(".heading input[type=file]").set_input_files(file)
    targets = page.locator(".workbench :is(button, select, .button, summary):visible")
    small = "all => all.filter((each) => Math.min(each.offsetWidth, each.offsetHeight) < 36).length"
    listed(page).wait_for()
    assert targets.evaluate_all(small) == 0
    listed(page).tap()
    page.get_by_role("button", name=re.compile("Play from.*0:40")).tap()
    expect(page.get_by_role("button", name="Pause")).to_be_visible()
    assert page.locator("video").evaluate("video => video.currentTime") >= 40
    expect(page.locator(".group.opposes")).to_be_visible()
    assert targets.evaluate_all(small) == 0

    page.route("**/decision?*", lambda route: route.abort())
    page.locator(".choice.check").tap()
    expect(page.locator(".saving")).to_contain_text("Not saved yet")
    for part in (".saving", "video"):
        page.locator(part).hover(trial=True)
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    page.unroute("**/decision?*")
    page.go_back()
    expect(listed(page)).to_be_visible()
    expect(listed(page)).to_be_focused()
    expect(page.locator(".detail")).to_be_hidden()
    expect(page.locator("video")).to_have_js_property("paused", False)
    expect(page.locator(".saving")).to_have_text("Saved")
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_a_passage_links_only_to_an_address_on_the_web(page, server, transcript):
    def with_addresses(route):
        evidence = route.fetch().json()
        evidence["passages"] = [
            evidence["passages"][0] | {"url": url, "key": str(number)}
            for number, url in enumerate(["https://city.example/2025", "javascript:1", None])
        ]
        route.fulfill(json=evidence)

    page.route("**/evidence?*", with_addresses)
    page.goto(server.place(server.client.sentence(transcript, CRIME)))
    expect(page.locator(".group.opposes .match")).to_have_count(3)
    expect(page.locator(".group.opposes a")).to_have_attribute("href", "https://city.example/2025")
    page.unroute_all(behavior="ignoreErrors")


def test_whole_words_and_phrases_are_found_and_marked(page, server):
    said = "We have closed 50 schools. The war cost 9 billion. The cost of the war grew."
    page.goto(server.place(server.client.transcript(said.encode())))
    for words, count in [("war", 2), ('"war cost"', 1), ("cost war", 2)]:
        page.get_by_label("Find words").fill(words)
        expect(listed(page)).to_have_count(count)
    expect(page.locator(".claims mark")).to_have_count(4)
    page.locator(".transcript mark").last.click()
    expect(page.locator(".detail .said")).to_have_text("The cost of the war grew.")
    page.get_by_label("Find words").fill("otters")
    press(page, "Widen the filter")
    expect(listed(page, "schools")).to_be_visible()
    expect(page.locator(".transcript mark")).to_have_count(0)


def test_a_claim_to_check_is_listed_under_any_score_and_a_repeat_has_its_tags(
    page, server, transcript
):
    for words in ("six public libraries", "People are tired", "We have built"):
        server.client.patch(
            f"{server.client.sentence(transcript, words)}/decision", json={"status": "check"}
        )
    page.goto(server.place(transcript))
    expect(listed(page, "say it again")).to_contain_text(
        re.compile("Opposing.*When first said:To check")
    )
    page.get_by_label("Lowest score").fill("0.95")
    expect(listed(page, "six public libraries")).to_be_visible()
    expect(listed(page, "People are tired")).to_be_visible()
    page.locator(".speakers button", has_text="OKONDE").click()
    expect(listed(page, "We have built")).to_have_count(0)


def test_the_open_claims_buttons(page, server, transcript):
    path = server.client.sentence(transcript, "say it again")
    for number in range(31):
        server.client.post(f"{path}/notes", json={"text": f"Note {number}"})
    page.goto(server.place(path))
    page.get_by_role("button", name="Earlier notes").click()
    page.get_by_label("Remove this note").first.click()
    page.get_by_label("Note", exact=True).fill("The last")
    press(page, "Add")
    expect(page.locator(".notes .words").first).to_have_text("Note 1")
    expect(page.locator(".notes .words").last).to_have_text("The last")
    press(page.locator(".detail"), "Log")
    press(page.locator(".log"), "Show more")
    expect(page.locator(".log li")).to_have_count(33)

    page.get_by_role("button", name="in this transcript").click()
    expect(page.locator(".detail .said")).to_contain_text("We have built")
    press(page.locator(".group.opposes"), "Not relevant")
    press(page, "Restore")
    expect(page.locator(".group.opposes")).to_be_visible()
    page.locator(".choice.dismissed").click()
    page.locator(".transcript").get_by_text("People are tired").click()
    page.locator(".choice.promoted").click()
    expect(listed(page, "People are tired")).to_contain_text("Promoted")
    expect(listed(page, "We have built")).to_contain_text("Dismissed")
    press(page, "Keys")
    press(page.get_by_role("dialog"), "Close")
    press(page, "Try this claim against other texts")
    expect(page.get_by_role("textbox", name="Claim")).to_have_value(re.compile("^People are tired"))


def test_a_phones_tabs_filters_and_menu(new_page, server):
    page = new_page(phone=True)
    rows = "".join(f"A,The city spent {n} million on ward {n} in 2021.\n" for n in range(1, 106))
    page.goto(server.place(server.client.transcript(f"speaker,text\n{rows}", "wards.csv")))
    press(page, "Show more")
    expect(listed(page)).to_have_count(105)
    for name, pane in [("Transcript", ".transcript"), ("Timeline", ".bars"), ("Claims", ".claims")]:
        press(page, name)
        expect(page.locator(pane)).to_be_visible()
    press(page, "Filters")
    expect(page.get_by_label("Status")).to_be_visible()
    listed(page).first.tap()
    press(page.locator(".detail"), "Close")
    expect(page.locator(".detail")).to_be_hidden()
    press(page, "Menu")
    expect(page.locator("#menu").get_by_role("link", name="Following")).to_be_visible()


def test_a_replaced_recording_reaches_an_open_page_and_a_short_one_says_so(page, server):
    path = server.client.transcript(
        f"WEBVTT\n\n00:40.000 --> 00:44.000\n{CRIME}\n".encode(), "a.vtt"
    )
    server.client.put(f"{path}/recording", params={"name": "a.wav"}, content=silence(5))
    page.goto(server.place(f"{path}/0"))
    expect(page.locator("video")).to_have_js_property("duration", 5)
    page.get_by_role("button", name="Play from").click()
    expect(page.locator("#notices")).to_contain_text("before this was said")
    server.client.put(f"{path}/recording", params={"name": "b.wav"}, content=silence(60))
    expect(page.locator("video")).to_have_js_property("duration", 60)


def test_every_export_is_saved_and_none_moves_while_the_dialog_fills(page, server, transcript):
    path = server.client.sentence(transcript, CRIME)
    server.client.patch(f"{path}/decision", json={"rating": "False"})
    key = server.client.get(f"{path}/evidence").json()["passages"][0]["key"]
    server.client.patch(f"{path}/matches/{key}", json={"stance": "supports"})
    seen = [each["parts"] for each in server.client.get(f"{path}/evidence").json()["assertions"]]
    corrected = {"parts": [seen[0] | {"group": ""}], "seen": seen}
    server.client.put(f"{path}/assertions", json=corrected).raise_for_status()
    held = []
    page.goto(server.place(transcript))
    page.route("**/claimreview/missing*", lambda route: held.append(route))
    with page.expect_request("**/claimreview/missing*"):
        press(page, "Export")
    tops = "all => all.map((each) => each.getBoundingClientRect().top)"
    before = page.locator(".offer").evaluate_all(tops)
    page.unroute("**/claimreview/missing*")
    expect(page.locator("dialog .missing .required")).to_be_visible()
    assert page.locator(".offer").evaluate_all(tops) == before
    for name in ("Report", "Check-worthiness", "Stance", "Readings", "ClaimReview drafts"):
        with page.expect_download() as saved:
            page.locator(".offer", has=page.get_by_text(name, exact=True)).click()
        assert CRIME in saved.value.path().read_text("utf-8")
