"""What several browser tests do on a page."""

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
