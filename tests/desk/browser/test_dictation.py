from playwright.sync_api import expect

from tests.desk.browser.steps import press


def test_a_typed_line_whose_reply_is_lost_is_added_once(server, page):
    number = server.client.post("/api/v1/live").json()["id"]
    server.client.post(f"/api/v1/live/{number}", json={"text": "OKONDE: Good evening."})
    page.goto(server.place(f"/transcripts/{number}"))

    def lose_reply(route):
        route.fetch()
        route.abort()

    page.route(f"**/live/{number}", lose_reply, times=2)
    box = page.get_by_label("What was said")
    box.fill("Halloran: We built 4,000 homes")
    box.press("Enter")
    expect(page.get_by_text("Not added yet")).to_be_visible()
    expect(box).to_have_value("")
    said = server.client.get(f"/api/v1/transcripts/{number}").json()["sentences"]
    assert [(s["speaker"], s["text"]) for s in said[1:]] == [("Halloran", "We built 4,000 homes")]


def test_a_typed_line_outlasts_leaving_a_reload_and_the_end_of_the_transcript(server, page):
    page.goto(server.address)
    press(page, "Start a live transcript")
    press(page, "Start")
    press(page, "Send captions from a program")
    expect(page.get_by_role("dialog")).to_contain_text("curl")
    page.keyboard.press("Escape")
    box = page.get_by_label("What was said")
    box.fill("Garcia: taxes went up 9 percent")
    page.get_by_role("link", name="Board").click()
    expect(page.locator(".workbench")).to_have_count(0)
    page.go_back()
    page.route("**/live/*", lambda route: route.abort())
    box.press("Enter")
    expect(page.get_by_text("Not added yet")).to_be_visible()
    page.on("dialog", lambda dialog: dialog.accept())
    page.reload()
    expect(box).to_have_value("Garcia: taxes went up 9 percent")
    page.unroute("**/live/*")
    expect(page.locator(".turn")).to_have_text("Garciataxes went up 9 percent")
    expect(box).to_have_value("")

    box.fill("And rents too")
    press(page, "End live")
    press(page.get_by_role("dialog"), "End live")
    expect(page.get_by_text("this line was not added")).to_be_visible()
    expect(box).to_have_value("And rents too")
    press(page, "Discard")
    expect(box).to_be_hidden()
