"""One person at an open transcript: finding, the keys, the address and a phone."""

import io
import re
import wave

import pytest
from playwright.sync_api import expect

from claimsift.languages.terms import folded

CRIME = "Violent crime in this city has doubled since 2021."
ARABIC = "ارتفعت البطالة في المدينة إلى ٩ في المئة عام ٢٠٢١."


def listed(page, words=None):
    return page.locator(".claims .claim", has_text=words)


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
    fold = "texts => import('/page/workbench/finding.js').then(({ folded }) => texts.map(folded))"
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
    sound = io.BytesIO()
    with wave.open(sound, "wb") as file:
        file.setparams((1, 1, 8000, 0, "NONE", ""))
        file.writeframes(bytes(8000 * 300))
    page = new_page(phone=True)
    page.goto(server.place(transcript))
    file = {"name": "a.wav", "mimeType": "audio/wav", "buffer": sound.getvalue()}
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
