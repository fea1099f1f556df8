"""A thumb on the four rows of the rules."""

from playwright.sync_api import expect


def row(page, title):
    return page.locator(".rule-screen > summary > b").get_by_text(title, exact=True)


def open_screens(page, *titles):
    page.wait_for_selector(".as-screens")
    for title in titles:
        row(page, title).click()


def close_screens(page, leaving=0):
    screens = page.locator(".rule-screen[open]")
    for left in reversed(range(leaving, screens.count())):
        page.get_by_role("button", name="Done").click()
        expect(screens).to_have_count(left)
