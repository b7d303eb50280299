"""The inbox, a claim's history and what is followed, as an editor uses them."""

from playwright.sync_api import expect

from claimsift import Library
from tests.desk.browser.steps import press
from tests.desk.monitoring.conftest import CRIME, HOMES, claim_reviews, site_in


def test_from_an_empty_library_to_a_claim_to_check(start_server, page, tmp_path):
    (folder := tmp_path / "site").mkdir()
    (folder / "data.json").write_text(claim_reviews(CRIME))
    with site_in(folder) as site:
        with Library(tmp_path / "desk.db") as library:
            library.follow(site.feed, speech=True)
            library.follow(f"{site.address}/gone.xml", speech=True)
        starter = {"CLAIMSIFT_FACT_CHECKS_URL": f"{site.address}/data.json"}
        server = start_server(library.path, environment=starter)

        page.goto(server.place("/inbox"))
        homes = page.locator(".entries > .saying", has_text="4,000 affordable homes")
        expect(homes).to_contain_text("Times said: 3")
        expect(page.get_by_text("The library has no fact-checks")).to_be_visible()

        page.goto(server.place("/library"))
        page.get_by_role("button", name="Get fact-checks").click()
        page.get_by_role("link", name="Following").click()
        row = page.locator(".followed")
        expect(row.filter(has_text="Published fact-checks")).to_contain_text("Fact-checks: 1")
        expect(row.filter(has_text="Council")).to_contain_text("Last success")
        expect(page.get_by_text("claimsift serve --allow-fetch")).to_be_visible()
        gone = row.filter(has_text="gone.xml")
        expect(gone).to_contain_text("There is nothing at that address.")
        gone.get_by_role("button", name="Unfollow").click()
        page.get_by_role("dialog").get_by_role("button", name="Unfollow").click()
        expect(gone).to_have_count(0)

        site.publish("wednesday", "Wed, 08 Oct 2025 10:00:00 GMT", "The ferry cost $2 million.")
        row.filter(has_text="Council").get_by_role("button", name="Update now").click()
        expect(row.filter(has_text="Council")).to_contain_text("Items: 3")

    page.get_by_role("link", name="Inbox").click()
    rated = page.locator(".rated-entry").first
    for words in (CRIME, "OKONDE", "Mostly false", "Averly Courier"):
        expect(rated).to_contain_text(words)
    homes.get_by_role("button", name="To check").click()
    expect(homes.locator(".tag.check").first).to_be_visible()
    assert server.client.get("/api/v1/board").json()["to_check"]["count"] == 1

    page.get_by_label("Speaker").select_option("HALLORAN")
    expect(homes).to_contain_text("Times said: 2")
    page.reload()
    expect(page.get_by_label("Speaker")).to_have_value("HALLORAN")
    with page.expect_download() as saved:
        page.get_by_role("button", name="Markdown").click()
    text = saved.value.path().read_text("utf-8")
    assert HOMES in text and "OKONDE" not in text

    homes.get_by_role("link", name="History").click()
    said, similar = page.locator(".chronicle").first, page.locator(".chronicle").last
    expect(said.locator("strong")).to_have_text(["HALLORAN", "HALLORAN", "BRANDT"])
    expect(similar).to_contain_text("Figures differ")


def test_long_lists_are_unfolded_and_a_claim_is_dismissed_and_looked_up(page, own_client):
    things = ["trams", "buses", "ferries", "parks", "schools", "clinics", "bridges"]
    claims = [f"The city built {n + 2}00 {things[n % 7]} in {1980 + n}." for n in range(34)]
    first, _ = (own_client.transcript("\n".join(["text", *claims]), "a.csv") for _ in range(2))
    for index in range(6):
        own_client.patch(f"{first}/sentences/{index}/decision", json={"rating": "False"})
    page.goto(f"{own_client.address}/#/inbox/until=2001-01-01&source=none")
    press(page, "All that was said")
    same = page.locator("section", has=page.get_by_role("heading", name="Already rated"))
    press(same, "Show all")
    expect(same.locator(".rated-entry")).to_have_count(6)
    press(page, "Show more claims")
    best = page.locator(".entries > .saying")
    expect(best).to_have_count(28)
    press(best.first, "Dismiss")
    expect(best).to_have_count(27)
    page.get_by_label("Words").fill("2013")
    page.locator("form.fields").evaluate("form => form.requestSubmit()")
    expect(best).to_have_count(1)

    page.get_by_role("link", name="Look up a claim").click()
    page.get_by_label("A claim, in").fill(claims[-1])
    press(page, "Search")
    expect(page.locator(".chronicle").first.locator("li")).to_have_count(2)
