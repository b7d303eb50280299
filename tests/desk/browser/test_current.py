"""An open claim follows the library, whatever happens to the tab, the connection or the desk."""

from playwright.sync_api import expect

CLAIM = "The ferry carried 90,000 passengers last summer."


def test_evidence_and_tags_follow_a_source_that_is_changed_and_removed(page, server, hide):
    def state(figure):
        text = f"The harbour board met in May. The ferry carried {figure} passengers last summer."
        server.client.upload("library", "ferry.txt", text.encode()).raise_for_status()

    page.goto(server.place(server.client.transcript(CLAIM.encode()) + "/0"))
    evidence, row = page.locator(".evidence"), page.locator(".claims .claim")
    expect(evidence.locator(".offers")).to_be_visible()
    state("90,000")
    expect(evidence.locator(".group.supports")).to_contain_text("90,000")
    expect(row).to_contain_text("Supporting: 1")

    hide(page)
    state("41,000")
    hide(page, False)
    expect(evidence.locator(".group.opposes")).to_contain_text("41,000")
    expect(row).not_to_contain_text("Supporting")

    server.stop()
    page.locator(".choice.check").click()
    expect(page.locator(".saving")).to_contain_text("Not saved yet")
    server.run("library", "remove", "uploaded/ferry.txt")
    server.start()
    expect(page.locator(".saving")).to_have_text("Saved")
    expect(evidence).not_to_contain_text("41,000")
    expect(row.locator(".tags")).to_have_text("To check")
