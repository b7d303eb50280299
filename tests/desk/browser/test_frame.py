"""The frame around every view: sign-in, the connection, themes and messages."""

import re

import pytest
from playwright.sync_api import expect

LIGHT, DARK = "rgb(246, 245, 241)", "rgb(20, 23, 28)"
ENGLISH = re.compile("[a-z]{4}")


def sign_in(page, secret):
    page.get_by_label("Secret").fill(secret)
    page.keyboard.press("Enter")


def test_the_theme_follows_the_system_until_it_is_switched(new_page, server):
    page = new_page(theme="dark")
    page.goto(server.address)
    body = page.locator("body")
    expect(body).to_have_css("background-color", DARK)
    page.get_by_role("button", name="Light theme").click()
    page.reload()
    expect(body).to_have_css("background-color", LIGHT)
    page.get_by_role("button", name="Dark theme").click()
    page.emulate_media(color_scheme="light")
    expect(body).to_have_css("background-color", LIGHT)


def test_signing_out_locks_every_window_and_no_other_person(page, signed_in, team, hide):
    ben = signed_in("Ben")
    ben.goto(team.address)
    page.goto(team.place("/library"))
    sign_in(page, "a guess")
    expect(page.get_by_role("alert")).to_contain_text("not known here")
    sign_in(page, team.secrets["Amal"])
    expect(page.locator(".me")).to_have_text("Amal")
    others = [page.context.new_page() for _ in range(2)]
    for other in others:
        other.goto(team.place("/try"))
        other.get_by_label("Claim", exact=True).fill("Not sent yet")
    hide(others[1])

    page.get_by_role("button", name="Sign out").click()
    for window in (page, *others):
        expect(window.get_by_label("Secret")).to_be_visible()
        expect(window.locator("main")).to_be_hidden()
    expect(ben.locator(".me")).to_have_text("Ben")

    sign_in(page, team.secrets["Amal"])
    expect(others[1].get_by_role("textbox", name="Claim")).to_have_value("Not sent yet")
    page.get_by_role("button", name="Sign out").click()
    sign_in(page, team.secrets["Ben"])
    expect(others[1].locator(".me")).to_have_text("Ben")
    expect(others[1].get_by_role("textbox", name="Claim")).to_have_value("")


def test_a_revoked_person_is_locked_out_of_an_open_page(page, team):
    page.goto(team.address)
    sign_in(page, team.add_person("Cleo"))
    expect(page.locator(".me")).to_have_text("Cleo")
    team.run("people", "revoke", "Cleo")
    expect(page.get_by_label("Secret")).to_be_visible()


def test_a_stream_that_passes_nothing_is_noticed_and_nothing_is_missed(page, server):
    stalled = []
    page.clock.install()
    page.route("**/events*", lambda route: stalled.append(route))
    with page.expect_request("**/events*"):
        page.goto(server.address)
    server.client.transcript(b"The ferry fare rose by 9 percent.", "while stalled.txt")
    expect(page.locator("#offline")).to_be_hidden()
    page.clock.fast_forward(16_000)
    expect(page.locator("#offline")).to_be_visible()
    page.unroute("**/events*")
    page.clock.fast_forward(16_000)
    expect(page.locator(".listing")).to_contain_text("while stalled.txt")
    expect(page.locator("#offline")).to_be_hidden()


def test_a_hidden_tab_catches_up_over_a_restart(page, server, hide):
    page.goto(server.place("/library"))
    expect(page.locator(".listing tbody")).to_be_visible()
    hide(page)
    server.client.upload("library", "while hidden.txt", b"The pier is 80 metres long.")
    server.stop()
    hide(page, False)
    expect(page.locator("#offline")).to_be_visible()
    server.start()
    expect(page.locator(".listing")).to_contain_text("while hidden.txt")
    expect(page.locator("#offline")).to_be_hidden()


def test_a_stance_does_not_stay_beside_an_edited_claim(page, server):
    page.goto(server.place("/try"))
    page.get_by_label("Claim", exact=True).fill("Violent crime has doubled.")
    page.get_by_label("Perspectives").fill("Violent crime has fallen.")
    page.get_by_role("button", name="Judge the stances").click()
    expect(page.locator(".match .tag")).to_have_text("Opposes")
    page.get_by_label("Claim", exact=True).fill("Violent crime has halved.")
    expect(page.locator(".match")).to_have_count(0)


@pytest.mark.parametrize("language", ["en", "ar"])
def test_refusals_are_in_plain_words_and_the_pages_language(new_page, server, language):
    page = new_page(language)

    def said(words):
        message = page.get_by_role("alert").locator(".explained").last
        expect(message).to_contain_text(words[language == "ar"])
        assert language == "en" or not ENGLISH.search(message.inner_text())

    page.goto(server.place("/try"))
    page.locator("textarea").first.fill("Rents rose.")
    page.locator("textarea").last.fill("Rents fell. " * 500)
    page.locator("button.primary").click()
    said(["too long: the limit is 5,000 characters", "طويل جداً"])
    page.goto(server.place("/transcripts/abc"))
    said(["nothing with that number", "بهذا الرقم"])
    page.goto(server.place("/library"))
    for name, content, *words in [
        ("a.txt", b"\0\1\2\3" * 99, "under Reading options", "خيارات القراءة"),
        ("b.pdf", b"%PDF-1.4 and no more", "damaged or cut short", "تالف"),
        ("c.png", b"\x89PNG\r\n", "This is a picture", "صورة"),
    ]:
        file = {"name": name, "mimeType": "text/plain", "buffer": content}
        page.locator("input[type=file]").set_input_files(file)
        said(words)


def test_an_unknown_message_keeps_its_english_apart_and_loses_its_jargon(new_page, server):
    page = new_page("ar")
    detail = "It broke ([Errno 27] File too large). Give --force."
    page.route("**/api/v1/library?*", lambda r: r.fulfill(status=503, json={"detail": detail}))
    page.goto(server.place("/library"))
    expect(page.get_by_role("alert")).to_contain_text("تعذّر على المكتب")
    expect(page.locator(".explained small")).to_have_text("It broke (File too large).")
    expect(page.locator(".explained small")).to_have_css("direction", "ltr")


def test_a_page_that_failed_to_load_is_tried_again(page, server):
    page.route("**/api/v1/library?*", lambda route: route.abort(), times=1)
    page.goto(server.place("/library"))
    page.get_by_role("button", name="Try again").click()
    expect(page.locator(".listing tbody")).to_be_visible()
