"""The inbox, a claim's history and what is followed, as an editor uses them."""

from playwright.sync_api import expect

from claimsift import Library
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
