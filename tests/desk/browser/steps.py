"""What several browser tests do on a page."""

import io
import wave

from playwright.sync_api import expect


def edit(page, how):
    if not page.get_by_role("button", name=how).is_visible():
        page.get_by_role("button", name="Edit", exact=True).click()
    page.get_by_role("button", name=how).click()
    return page.get_by_role("dialog")


def confirm(dialog, action="Save"):
    dialog.get_by_role("button", name=action, exact=True).click()
    expect(dialog).to_have_count(0)


def press(where, name):
    where.get_by_role("button", name=name, exact=True).click()


def listed(page, words=None):
    return page.locator(".claims .claim", has_text=words)


def silence(seconds):
    """Return a WAV file."""
    sound = io.BytesIO()
    with wave.open(sound, "wb") as file:
        file.setparams((1, 1, 8000, 0, "NONE", ""))
        file.writeframes(bytes(8000 * seconds))
    return sound.getvalue()
