"""Using the pages as a person does."""

from playwright.sync_api import expect

from tests.product import PASSWORD


def settle(page):
    expect(page.locator('[data-testid="stApp"]')).to_have_attribute("data-test-script-state", "notRunning")


def send(page, message):
    box = page.get_by_placeholder("Ask about your order")
    box.fill(message)
    box.press("Enter")


def say(page, message):
    """Returns the turn, once it has its reply."""
    expect(page.get_by_placeholder("Ask about your order")).to_be_enabled()
    settle(page)
    send(page, message)
    turn = page.locator(".pd-turn").last
    expect(turn.locator(".pd-message")).to_contain_text(message)
    expect(turn.locator(".pd-reply")).to_be_visible()
    return turn


def log_in(page):
    page.get_by_label("Password").fill(PASSWORD)
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Log out")).to_be_attached()
    return page


def click(page, name, role="button"):
    page.get_by_role(role, name=name).first.click()
