"""The main flows, in Chromium."""

import re

from playwright.sync_api import expect

CRIME = "Violent crime in this city has doubled since 2021."
MARKUP = "<img src=x onerror=document.title='run'>"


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
    page.keyboard.press("Enter")
    page.keyboard.press("Escape")
    page.keyboard.press("e")
    with page.expect_download() as download:
        page.get_by_role("button", name="Spreadsheet").click()
    assert re.search(r"doubled.*,check,.*Ask the police", download.value.path().read_text("utf-8"))
    page.reload()
    expect(page.locator(".choice.check")).to_have_attribute("aria-pressed", "true")
    expect(page.locator(".group.supports")).to_contain_text("Corrected")

    page.locator(".transcript").get_by_text("People are tired").click()
    page.keyboard.press("p")
    expect(page.locator(".claims .claim", has_text="are tired")).to_contain_text("Promoted")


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
    expect(page.locator(".understood")).to_contain_text(
        "Violent crimes · flow · Port Averly · yearly"
    )
    show(page, own_client, own_client.sentence(own_client.transcript(CRIME.encode()), CRIME))
    expect(page.locator(".statistic.opposes")).to_contain_text("1,180 of 2021")
    expect(page.locator(".statistic img")).to_have_js_property("complete", True)
    assert page.locator(".statistic img").evaluate("picture => picture.naturalWidth")
    page.get_by_role("button", name="Another series or period").click()
    page.get_by_label("Measured from").fill("2018")
    page.get_by_role("button", name="Work it out", exact=True).click()
    expect(page.locator(".statistic")).to_contain_text("1,240 of 2018")
    page.get_by_role("button", name="Undo my choice").click()
    expect(page.locator(".statistic")).to_contain_text("1,180 of 2021")
    show(page, own_client, own_client.transcript(b"It has doubled since 2021.") + "/0")
    page.get_by_role("button", name="Work it out with a table").click()
    page.get_by_label("Measure and place").fill("violent crimes")
    expect(page.get_by_label("Series")).to_contain_text("Violent crimes")
    page.get_by_role("button", name="Work it out", exact=True).click()
    expect(page.locator(".statistic")).to_contain_text("Chosen by hand")


def test_a_reading_is_shown_and_can_be_corrected(page, own_client, examples):
    table = (examples / "statistics/port-averly.csv").read_bytes()
    own_client.upload("library", "port-averly.csv", table)
    show(page, own_client, own_client.sentence(own_client.transcript(CRIME.encode()), CRIME))
    expect(page.locator(".assertion")).to_contain_text("Sincesince 2021")
    page.get_by_role("button", name="Correct this reading").click()
    page.get_by_label("Since").fill("2018")
    page.get_by_role("dialog").get_by_role("button", name="Save").click()
    expect(page.locator(".statistic")).to_contain_text("1,240 of 2018")
    page.get_by_role("button", name="Remove this assertion").click()
    expect(page.locator(".reading")).to_contain_text("No assertion was found")
    page.get_by_role("button", name="Add an assertion").click()
    page.get_by_label("What", exact=True).fill("<b>violent crimes</b>")
    page.get_by_role("dialog").get_by_role("button", name="Save").click()
    expect(page.locator(".assertion")).to_contain_text("<b>violent crimes</b>")
    page.get_by_role("button", name="Undo my reading").click()
    expect(page.locator(".statistic")).to_contain_text("1,180 of 2021")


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
