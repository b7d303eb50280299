"""The main flows, in Chromium."""

import io
import os
import re
import shutil
import wave

import pytest
from playwright.sync_api import expect, sync_playwright

from claimsift.desk.web.routes.page import FOLDER

CRIME = "Violent crime in this city has doubled since 2021."
MARKUP = "<img src=x onerror=document.title='run'>"
expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium") or shutil.which("google-chrome")
    if not program:
        pytest.skip("needs chromium or google-chrome on the PATH")
    quiet = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
    with sync_playwright() as playwright:
        # Chromium's sandbox does not start as root.
        sandboxed = not hasattr(os, "geteuid") or os.geteuid() != 0
        yield playwright.chromium.launch(
            executable_path=program, args=quiet, chromium_sandbox=sandboxed
        )


@pytest.fixture
def page(browser):
    with browser.new_context(viewport={"width": 1440, "height": 900}, locale="en") as context:
        page, faults = context.new_page(), []
        page.on("pageerror", lambda error: faults.append(error))
        page.on(
            "request", lambda r: re.match("https?://(?!127.0.0.1:)", r.url) and faults.append(r)
        )
        yield page
        assert not faults


def show(page, client, path):
    page.goto(f"{client.address}/#{path.removeprefix('/api/v1').replace('/sentences', '')}")


def test_from_pasting_to_a_decision_by_keyboard_and_its_export(page, own_client, debate):
    page.goto(own_client.address)
    expect(page.get_by_text("No transcripts yet")).to_be_visible()
    page.get_by_label("Text to rank").fill(debate.decode())
    page.get_by_role("button", name="Find the claims").click()
    page.locator("[name=speaker]").select_option("OKONDE")
    expect(page.locator(".claims .claim", has_text="HALLORAN")).to_have_count(0)
    page.locator(".claims .claim", has_text=CRIME).click()
    expect(page.locator(".group.checked")).to_contain_text("has tripled")
    expect(page.locator(".group.opposes mark").first).to_be_visible()

    for key in "cmr":
        page.keyboard.press(key)
    expect(page.locator(".group.dismissed")).to_contain_text("has tripled")
    for key in "m1n":
        page.keyboard.press(key)
    page.keyboard.type("Ask the police")
    page.keyboard.press("Escape")
    page.keyboard.press("e")
    with page.expect_download() as download:
        page.get_by_role("button", name="Spreadsheet").click()
    assert re.search(r"doubled.*,check,.*Ask the police", download.value.path().read_text("utf-8"))
    page.reload()
    expect(page.locator(".choice.check")).to_have_attribute("aria-pressed", "true")
    expect(page.locator(".group.supports")).to_contain_text("Corrected")

    page.locator(".transcript").get_by_text("That is not fair").click()
    page.keyboard.press("p")
    expect(page.locator(".claims .claim", has_text="not fair")).to_contain_text("Promoted")


def test_markup_in_a_file_its_name_or_a_link_stays_text(page, own_client):
    table = f'claim,url,rating\n{CRIME},javascript:document.title=1,"{MARKUP}"'
    show(page, own_client, "/library")
    file = {"name": f"{MARKUP}.csv", "mimeType": "text/csv", "buffer": table.encode()}
    page.locator("input[type=file]").set_input_files(file)
    expect(page.locator(".listing")).to_contain_text(MARKUP)
    rows = f'speaker,text\n"{MARKUP}",{CRIME}\nB,"{MARKUP}"'.encode()
    show(page, own_client, own_client.sentence(own_client.transcript(rows, f"{MARKUP}.csv"), CRIME))
    expect(page.locator(".group.checked")).to_contain_text("javascript:")
    expect(page.locator(".transcript")).to_contain_text(MARKUP)
    assert page.locator("main img, a[href^=javascript]").count() == 0

    show(page, own_client, "/library")
    page.get_by_role("button", name=re.compile("Remove.*img")).click()
    page.get_by_role("dialog").get_by_role("button", name="Remove").click()
    expect(page.locator(".listing")).not_to_contain_text(MARKUP)


def test_a_table_is_charted_and_another_period_can_be_chosen(page, own_client, examples):
    show(page, own_client, "/library")
    page.locator("input[type=file]").set_input_files(examples / "statistics/port-averly.csv")
    expect(page.locator(".understood")).to_contain_text("Violent crimes · Port Averly · yearly")
    show(page, own_client, own_client.sentence(own_client.transcript(CRIME.encode()), CRIME))
    expect(page.locator(".statistic.opposes")).to_contain_text("1,180 of 2021")
    expect(page.locator(".statistic img")).to_have_js_property("complete", True)
    assert page.locator(".statistic img").evaluate("picture => picture.naturalWidth")
    page.get_by_role("button", name="Another series or period").click()
    page.get_by_label("Measured from").fill("2018")
    page.get_by_role("button", name="Work it out", exact=True).click()
    expect(page.locator(".statistic")).to_contain_text("1,240 of 2018")


def test_a_file_that_cannot_be_read_says_why(page, client):
    page.goto(client.address)
    file = {"name": "empty.txt", "mimeType": "text/plain", "buffer": b" "}
    page.locator("input[type=file]").set_input_files(file)
    expect(page.get_by_role("alert")).to_contain_text(re.compile("empty.txt.*(empty|no text)"))


def test_an_open_page_misses_no_claim_over_a_restart(page, serving, library):
    with serving(library) as client:
        client.post("/api/v1/live")
        show(page, client, "/transcripts/1")
        page.get_by_label("What was said").fill("HALLORAN: We built 4,000 homes last year.")
        page.keyboard.press("Enter")
        expect(page.locator(".claims .claim")).to_have_count(1)
    expect(page.locator("#offline")).to_be_visible()
    with serving(library) as elsewhere:
        elsewhere.post("/api/v1/live/1", json={"text": f"OKONDE: {CRIME}"})
    with serving(library, port=client.base_url.port):
        expect(page.locator(".claims .claim")).to_have_count(2)
        expect(page.locator("#offline")).to_be_hidden()


def test_a_recording_plays_from_the_claims_time(page, client):
    path = client.transcript(f"WEBVTT\n\n00:40.000 --> 00:44.000\n{CRIME}\n".encode(), "a.vtt")
    sound = io.BytesIO()
    with wave.open(sound, "wb") as file:
        file.setparams((1, 2, 8000, 0, "NONE", ""))
        file.writeframes(bytes(2 * 8000 * 60))
    show(page, client, path)
    file = {"name": "a.wav", "mimeType": "audio/wav", "buffer": sound.getvalue()}
    page.locator(".heading input[type=file]").set_input_files(file)
    page.get_by_role("button", name=re.compile("Play from.*0:40")).click()
    expect(page.locator("video")).to_have_js_property("paused", False)
    assert page.locator("video").evaluate("video => video.currentTime") >= 40


def test_signing_in_and_trying_a_claim(page, serving, library):
    with serving(library, "a-long-enough-secret") as client:
        show(page, client, "/try")
        page.get_by_label("Token").fill("a-long-enough-secret")
        page.keyboard.press("Enter")
        page.get_by_label("Claim", exact=True).fill(CRIME)
        page.get_by_label("Perspectives").fill("Violent crime has fallen.\nThe museum is busy.")
        page.get_by_role("button", name="Judge the stances").click()
        expect(page.locator(".match .tag")).to_have_text(["Opposes", "Neutral"])


def test_arabic_runs_right_to_left_beside_english(page, client):
    rows = f"text,speaker\nNATO أنفق 30 مليار دولار في العام الماضي.,A\n{CRIME},B"
    show(page, client, client.transcript(rows.encode(), "mixed.csv"))
    expect(page.locator(".claims .said", has_text="NATO")).to_have_css("direction", "rtl")
    page.get_by_role("button", name="العربية").click()
    expect(page.locator("html")).to_have_attribute("dir", "rtl")
    expect(page.locator(".claims .said", has_text="Violent")).to_have_css("direction", "ltr")


def test_the_api_documentation_needs_no_other_server(page, client):
    page.goto(f"{client.address}/docs")
    expect(page.get_by_text("/api/v1/rank").first).to_be_visible()


def test_every_phrase_of_the_page_has_its_arabic():
    scripts = "".join(path.read_text("utf-8") for path in FOLDER.rglob("*.js"))
    translated = re.findall(r'^  "(.+?)":', (FOLDER / "arabic.js").read_text("utf-8"), re.M)
    assert set(re.findall(r'\bt\("(.+?)"[,)]', scripts)) == set(translated)
