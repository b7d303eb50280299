"""axe-core over every page in both languages and themes, and each page's fit on a phone."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

PHONE = {"width": 390, "height": 844}
CRIME = "Violent crime in this city has doubled since 2021."
VIOLATIONS = "async (options) => (await axe.run({ ...options, preload: false })).violations"
GO = """(hash) => new Promise((gone) => {
    addEventListener("hashchange", () => gone());
    document.querySelector("dialog")?.close();
    location.hash = hash;
})"""
MISFITS = """() => {
    const seen = { opacityProperty: true, visibilityProperty: true };
    const scope = document.querySelector("dialog[open]") ?? document.body;
    const controls = `button:not(.link), select, textarea, summary, nav a,
        input:not([type=checkbox], [type=radio])`;
    const small = [...scope.querySelectorAll(controls)]
        .filter((each) => each.checkVisibility(seen) && each.offsetHeight < 36);
    const wide = [...document.querySelectorAll("html, main, dialog")]
        .filter((each) => each.scrollWidth > each.clientWidth);
    return [...small, ...wide].map((each) => each.outerHTML.slice(0, 100));
}"""


@pytest.fixture(scope="module")
def places(team, debate, examples):
    """Each page's address, what shows that it is whole, and what to press to see more of it."""
    client = team.client
    client.upload("library", "crime.csv", (examples / "statistics/port-averly.csv").read_bytes())
    transcript = client.transcript(debate, "accessible.txt")
    claim = client.sentence(transcript, CRIME)
    client.patch(f"{claim}/decision", json={"status": "check", "assigned": "Amal", "rating": "No"})
    client.post(f"{claim}/notes", json={"text": "Ask the police."})
    live = client.post("/api/v1/live").json()["id"]
    client.post(f"/api/v1/live/{live}", json={"text": f"OKONDE: {CRIME}"})
    yield [
        ("/", ".listing table"),
        ("/inbox", "h1"),
        ("/board", ".entry"),
        ("/library", ".listing table", ".options summary", ".listing .end button"),
        ("/following", "h1"),
        ("/try", "h1"),
        (claim, ".detail .match"),
        (claim.replace("transcripts", "history"), "h1"),
        (f"/transcripts/{live}", ".claims .claim"),
        ("/transcripts/999999", ".failed"),
    ]
    for path in (transcript, f"/api/v1/transcripts/{live}"):
        client.delete(path)
    client.delete("/api/v1/library", params={"path": "uploaded/crime.csv"})


def faults_of(page):
    """Only contrast depends on the theme."""
    desktop, found = page.viewport_size, []
    for theme, options in [("light", {}), ("dark", {"runOnly": ["color-contrast"]})]:
        page.emulate_media(color_scheme=theme)
        for rule in page.evaluate(VIOLATIONS, {"resultTypes": ["violations"], **options}):
            found += [f"{theme}, {rule['id']}: {node['html'][:150]}" for node in rule["nodes"]]
    page.set_viewport_size(PHONE)
    found += [f"phone: {element}" for element in page.evaluate(MISFITS)]
    page.set_viewport_size(desktop)
    return found


@pytest.mark.parametrize("language", ["en", "ar"])
def test_every_page_is_accessible_and_fits_a_phone(new_page, team, places, language):
    page = new_page(language)
    page.goto(team.address)
    expect(page.locator(".sign-in")).to_be_visible()
    page.evaluate(Axe().axe_script)
    faults = [f"sign-in, {fault}" for fault in faults_of(page)]
    page.locator("[type=password]").fill(team.secrets["Amal"])
    page.keyboard.press("Enter")
    expect(page.locator(".me")).to_be_visible()
    for path, whole, *presses in places:
        page.evaluate(GO, team.place(path).partition("#")[2])
        expect(page.locator(whole).first).to_be_visible()
        expect(page.locator(".loading")).to_have_count(0)
        for press in [None, *presses]:
            if press:
                page.locator(press).first.click()
            faults += [f"{path}, {fault}" for fault in faults_of(page)]
    assert not faults, "\n".join(dict.fromkeys(faults))

    page.locator(".failed").evaluate("each => each.innerHTML += '<button class=unseen></button>'")
    assert "button-name" in " ".join(faults_of(page))
