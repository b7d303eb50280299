"""A list that earlier checks order, and that an editor groups and narrows."""

from playwright.sync_api import expect

from tests.checking.test_lists import CHECKED, SAID, TURBINES, library_with
from tests.desk.browser.steps import confirm, listed, press


def test_raising_grouping_and_filtering(start_server, page, tmp_path):
    server = start_server(library_with(tmp_path))
    transcript = server.client.transcript(" ".join(SAID).encode())
    page.goto(server.place("/inbox"))
    press(page, "Subjects we follow")
    dialog = page.get_by_role("dialog")
    dialog.get_by_role("textbox").fill(": cod")
    press(dialog, "Save")
    expect(dialog.get_by_role("alert")).to_contain_text("has no name")
    dialog.get_by_role("textbox").fill("Fishing: quotas\n\nHealth")
    confirm(dialog)
    expect(page.locator(".subject-heading").first).to_have_text("Fishing")
    press(page, "Subjects we follow")
    expect(dialog.get_by_role("textbox")).to_have_value("Fishing: quotas\nHealth")
    confirm(dialog, "Cancel")
    page.get_by_label("Subject").select_option(label="Health")
    expect(page.locator(".entries blockquote")).to_have_text([SAID[3]])

    page.goto(server.place(transcript))
    expect(listed(page).first).to_contain_text(TURBINES)
    expect(listed(page).first.locator(".raised", has_text=CHECKED)).to_be_visible()
    expect(listed(page).first.locator(".rank")).to_have_text("1")
    page.get_by_label("Order").select_option(label="By subject")
    expect(page.locator(".claims h3").nth(1)).to_have_text("Health")
    expect(page.locator(".claims li").nth(1)).to_contain_text(SAID[5])
    page.get_by_label("Subject", exact=True).select_option(label="Fishing")
    expect(listed(page).locator(".said")).to_have_text([SAID[5]])
    page.get_by_label("Kind", exact=True).select_option("record")
    press(page, "Widen the filter")
    page.get_by_label("Lowest score").fill("0")
    page.get_by_label("Mode", exact=True).select_option("promised")
    expect(listed(page).locator(".said")).to_have_text([SAID[4]])
