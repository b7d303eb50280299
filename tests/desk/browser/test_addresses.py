"""Adding and following by address, with a site on loopback that stands in for a public one."""

import pytest
from playwright.sync_api import expect

from claimsift.fetching import guard
from claimsift.following import starters
from tests.desk.browser.steps import press
from tests.desk.monitoring.conftest import site_in


@pytest.fixture
def site(tmp_path_factory, monkeypatch):
    monkeypatch.setattr(guard, "resolve", lambda host, port: ["127.0.0.1"])
    monkeypatch.setattr(guard, "is_public", lambda number: True)
    with site_in(tmp_path_factory.mktemp("site")) as site:
        monkeypatch.setenv("CLAIMSIFT_WORLD_BANK_URL", site.address)
        monkeypatch.setattr(starters, "indicators", lambda: {"FP.CPI": ""})
        (folder := site.folder / "en/indicator").mkdir(parents=True)
        (folder / "FP.CPI").write_text(
            "Country,Year,Inflation (%),Births\nPeru,2021,4,7\nPeru,2022,8,9\n"
        )
        yield site


def test_sources_transcripts_and_feeds_are_added_by_address(page, serving, library, site):
    def add(address):
        page.get_by_label("Address of a page").fill(address)
        press(page, "Add by address")

    with serving(library, allow_fetch=True) as client:
        page.goto(f"{client.address}/#/library")
        add(f"{site.address}/nothing.txt")
        expect(page.locator(".uploads")).to_contain_text("There is nothing at that address")
        press(page.locator(".uploads"), "Close")
        page.get_by_text("Reading options").click()
        page.get_by_label("Text encoding").select_option("utf-8")
        page.get_by_label("Date said or published").fill("2025-10-06")
        add(f"{site.address}/monday.txt")
        expect(page.locator(".listing tr", has_text="monday.txt")).to_contain_text("2025-10-06")

        press(page, "Get statistics")
        expect(page.locator(".listing")).to_contain_text("World Bank FP.CPI")
        page.get_by_label("Find a source").fill("inflation")
        expect(page.locator(".listing .title")).to_have_text(["World Bank FP.CPI"])
        page.get_by_label("Search the library").fill("inflation in Peru")
        page.keyboard.press("Enter")
        expect(page.locator(".results .series").first).to_contain_text("Inflation")
        expect(page.get_by_role("button", name="Get fact-checks")).to_be_visible()

        page.goto(f"{client.address}/#/")
        expect(page.get_by_label("Text to rank")).to_be_visible()
        add(f"{site.address}/tuesday.txt")
        expect(page.locator(".transcript")).to_contain_text("Unemployment has risen")

        page.get_by_role("link", name="Following").click()
        page.get_by_role("textbox", name="Address of a feed").fill(f"{site.feed}?api_key=SECRET")
        press(page, "Follow")
        council = page.locator(".followed", has_text="Council")
        expect(council).to_contain_text("Items: 2")
        site.publish("late", "Wed, 08 Oct 2025 10:00:00 GMT", "")
        press(page, "Update all now")
        expect(council).to_contain_text("Not read yet: 1")
        assert "SECRET" not in page.content()
