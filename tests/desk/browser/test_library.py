"""Adding sources and finding them again, in Chromium."""

import json

import pytest
from playwright.sync_api import expect


@pytest.fixture
def page(page, server):
    page.goto(server.place("/library"))
    return page


def add(page, *files):
    chosen = [{"name": name, "mimeType": "text/plain", "buffer": t.encode()} for name, t in files]
    page.locator("input[type=file]").set_input_files(chosen)


def stored(server, words):
    sources = server.client.get("/api/v1/library", params={"words": words}).json()["sources"]
    return {source["name"]: (source["passages"], source["date"]) for source in sources}


def search(page, text):
    page.get_by_label("Search the library").fill(text)
    page.keyboard.press("Enter")
    return page.locator(".results")


def test_two_files_of_one_name_in_a_batch_are_a_question(page, server):
    add(page, ("twin.txt", "The mill shut in 1998."), ("twin.txt", "The mill opened in 1902."))
    page.get_by_role("button", name="Keep both").click()
    expect(page.locator(".listing .title", has_text="twin")).to_have_count(2)
    assert set(stored(server, "twin")) == {"twin.txt", "twin (2).txt"}


def test_a_name_that_somebody_takes_during_the_upload_is_a_question(page, server):
    def overtake(route):
        server.client.upload("library", "race.txt", b"The dam holds 4 million litres.")
        route.continue_()

    page.route("**/release", overtake, times=1)
    add(page, ("race.txt", "The dam is empty."))
    page.get_by_role("dialog").get_by_role("button", name="Cancel").click()
    expect(page.locator(".uploads li")).to_have_count(0)
    expect(search(page, "The dam holds 4 million litres.")).to_contain_text("race.txt")


def test_replacing_asks_for_the_date_and_options_do_not_carry_over(page, server):
    page.get_by_text("Reading options").click()
    page.get_by_label("Date said or published").fill("2021-03-01")
    add(page, ("dated.txt", "The tram carried 2 million people."))
    expect(page.locator(".listing tr", has_text="dated.txt")).to_contain_text("2021-03-01")
    add(page, ("dated.txt", "The tram carried 3 million people."))
    expect(page.get_by_role("dialog")).to_contain_text("What is the date of the new file?")
    page.get_by_role("button", name="The same date").click()
    date = page.get_by_role("dialog").get_by_label("Date said or published")
    expect(date).to_have_value("2021-03-01")
    date.fill("")
    page.get_by_role("button", name="Replace").click()
    expect(page.locator("#notices")).to_contain_text("was replaced")
    assert stored(server, "dated") == {"dated.txt": (1, None)}


def test_a_file_that_arrives_after_cancel_is_not_stored(page, server):
    on_the_way = []
    page.route("**/library?name=*", lambda route: on_the_way.append(route.request))
    with page.expect_request("**/library?name=*") as sent:
        add(page, ("late.txt", "The lock was rebuilt in 2011."))
    page.get_by_role("button", name="Cancel").click()
    expect(page.locator(".uploads li")).to_have_count(0)
    assert server.client.post(sent.value.url, content=b"The lock is old.").status_code == 202
    server.client.upload("library", "later.txt", b"The weir was rebuilt in 2012.")
    assert set(stored(server, "late")) == {"later.txt"}


def test_cancelling_a_running_upload_shows_at_once_and_stores_nothing(page, server):
    add(page, ("long.txt", " ".join(f"Ward {n} planted {n * 7} trees." for n in range(4000))))
    expect(page.locator(".uploads")).to_contain_text("Indexing")
    held = []
    page.route("**/jobs/*", lambda route: held.append(route))
    page.get_by_role("button", name="Cancel").click()
    expect(page.locator(".uploads")).to_contain_text("Stopping")
    page.unroute("**/jobs/*")
    expect(page.locator(".uploads li")).to_have_count(0)
    assert server.client.get("/api/v1/jobs").json()["jobs"][-1]["state"] == "cancelled"
    assert not stored(server, "long.txt")


def test_warnings_stay_on_the_row_of_their_source(page, server):
    server.client.upload("library", "unrated.csv", b"claim,speaker\nThe sea is rising.,A mayor")
    page.reload()
    expect(page.locator("tr", has_text="unrated.csv")).to_contain_text("No ratings were found")


def test_results_follow_the_library_and_nonsense_finds_nothing(page, server):
    server.client.upload("library", "kiln.txt", b"The kiln fired 9,000 bricks in May.")
    expect(search(page, "How many bricks did the kiln fire?")).to_contain_text("9,000 bricks")
    server.client.delete("/api/v1/library", params={"path": "uploaded/kiln.txt"})
    expect(page.locator("main")).not_to_contain_text("kiln.txt")
    expect(search(page, "violent crime")).to_contain_text("crime")
    expect(search(page, "xqzv blorp wug")).to_have_text("Nothing was found")


def test_a_saved_fact_check_is_found_by_a_sentence_of_its_article(page, server):
    sentence = "The harbour master's ledger lists only eleven dredgers for that winter."
    review = {
        "@type": "ClaimReview",
        "claimReviewed": "The council doubled its fleet.",
        "reviewRating": {"alternateName": "False"},
    }
    markup = f'<script type="application/ld+json">{json.dumps(review)}</script>'
    body = f"<p>We asked the council for its records, and it sent them.</p><p>{sentence}</p>"
    saved = f"<html><head>{markup}</head><body><article>{body}</article></body></html>"
    server.client.upload("library", "check.html", saved.encode()).raise_for_status()
    found = search(page, sentence).locator(".match", has_text=sentence)
    expect(found).to_contain_text("The council doubled its fleet.")


def test_many_sources_come_a_page_at_a_time_and_can_be_found_by_name(page, server):
    for n in range(52):
        server.client.upload("library", f"minutes {n}.txt", b"The meeting was adjourned.")
    page.get_by_label("Find a source").fill("MINUTES")
    expect(page.locator(".pager")).to_contain_text("1 to 50 of 52")
    page.get_by_role("button", name="Next").click()
    expect(page.locator(".listing tbody tr")).to_have_count(2)
    for n in range(51):
        server.client.delete("/api/v1/library", params={"path": f"uploaded/minutes {n}.txt"})
    expect(page.locator(".listing .title")).to_have_text(["minutes 51.txt"])


def test_a_measure_is_corrected_where_it_is_listed_and_claims_follow(page, server):
    def stance():
        claim = {"sentences": ["Sprockets in Skerry numbered 46,000 in 2021."]}
        report = server.client.post("/api/v1/check", json=claim).json()
        return report["claims"][0]["statistics"][0]["stance"]

    others = "".join(f",Part {n}x" for n in range(52))
    rows = "".join(f"Skerry,2021-Q{n},{9 + n}{',1' * 52}\n" for n in range(1, 5))
    add(page, ("sprockets.csv", f"Country,Quarter,Sprockets{others}\n{rows}"))
    row = page.locator(".listing tr", has_text="sprockets.csv")
    row.get_by_text("How it was read").click()
    first, last = row.locator(".understood li").first, row.locator(".understood li").last
    expect(first).to_contain_text("kind unknown")
    row.get_by_role("button", name="Show all measures: 53").click()
    expect(row.locator(".understood li")).to_have_count(53)
    assert stance() == "neutral"

    first.get_by_text("Change", exact=True).click()
    page.get_by_label("What it is").select_option("flow")
    page.get_by_label("Its cells are").select_option("1000")
    page.get_by_label("Unit", exact=True).fill("furlongs")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("alert")).to_contain_text("is not a unit that the desk knows")
    page.get_by_label("Unit", exact=True).fill("")
    page.get_by_role("button", name="Save").click()
    expect(first).to_contain_text("flow · × 1,000")
    assert stance() == "supports"

    first.get_by_text("Change", exact=True).click()
    page.get_by_label("First period that is a projection").fill("2021-Q4")
    page.get_by_label("every measure of the table").check()
    page.get_by_role("button", name="Save").click()
    expect(last).to_contain_text("Part 51x · kind unknown")
    expect(last).to_contain_text("projections from")
    assert stance() == "neutral"
    first.get_by_role("button", name="Undo the correction").click()
    expect(first).not_to_contain_text("Corrected")
    expect(last).to_contain_text("Corrected")
