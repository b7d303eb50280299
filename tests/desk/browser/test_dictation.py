from playwright.sync_api import expect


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
