"""The inbox in a real browser, with a real mail server and mailbox."""

import sqlite3
from contextlib import closing
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests import dovecot
from tests.browsing import click, log_in, say, settle
from tests.conftest import needs
from tests.fakes.mail import MailServer
from tests.product import Product, until
from tests.shop import SUPPORT

NUMBERS = range(7001, 7020)


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    needs(dovecot.program(), "Dovecot")
    mail = MailServer()
    mail.start()
    with dovecot.server() as new_mailbox:
        mailbox = new_mailbox()
        urls = {"PARCELDESK_SMTP_URL": mail.url, "PARCELDESK_IMAP_URL": mailbox.url}
        product = Product(tmp_path_factory.mktemp("shop"), PARCELDESK_SUPPORT_EMAIL=SUPPORT, **urls)
        product.stock(*(f"{n},b{n}@example.com,2026-01-05,processing,USD,9.50,Kite,1,74103,," for n in NUMBERS))
        product.run("staff", "add", "Kim Park", "--password", "kims own password")
        with product:
            yield SimpleNamespace(product=product, mail=mail, mailbox=mailbox, numbers=iter(NUMBERS))
    mail.stop()


class Cancelling:
    """A shopper who has just asked to cancel an order of their own."""

    def __init__(self, shop):
        self.product, self.number = shop.product, next(shop.numbers)
        self.email = f"b{self.number}@example.com"
        own_address = f"192.0.2.{NUMBERS.index(self.number) + 1}"  # One address may send only 20 messages a minute.
        self.product.http.headers["X-Forwarded-For"] = own_address
        self.chat = self.product.say(f"Please cancel order {self.number}, {self.email}")["conversation"]
        self.reference = self.product.say("yes", self.chat)["tickets"][0]["reference"]
        self.link = f"{self.product.url}/admin-inbox?ticket={self.reference}"

    @property
    def from_staff(self):
        return [turn["reply"] for turn in self.product.turns(self.chat) if turn["responder"] == "staff"]


def as_kim(page):
    page.get_by_label("Name").fill("Kim Park")
    page.get_by_label("Password").fill("kims own password")
    page.keyboard.press("Enter")
    return page


def write(page, text):
    expect(page.locator(".pd-thread")).to_be_visible()
    settle(page)
    page.get_by_label("Your reply").fill(text)


def test_the_second_of_two_staff_is_told_first_and_keeps_their_draft(shop, visit):
    shopper = Cancelling(shop)
    kim, owner = as_kim(visit(shopper.link)), log_in(visit(shopper.link))
    write(kim, "I'll refund you."), write(owner, "I'll send a replacement.")
    click(kim, "Send reply")
    expect(owner.locator(".pd-news")).to_contain_text("Kim Park worked on this ticket")
    click(owner, "Send reply")
    expect(owner.locator(".pd-news")).to_contain_text("Nothing was sent")
    expect(owner.locator(".pd-said-reply")).to_contain_text("I'll refund you.")
    expect(owner.get_by_label("Your reply")).to_have_value("I'll send a replacement.")
    assert shopper.from_staff == ["I'll refund you."]
    expect(kim.locator(".pd-said-reply")).to_contain_text("Seen in the chat")


def test_a_double_click_acts_once(shop, visit):
    shopper = Cancelling(shop)
    page = as_kim(visit(shopper.link))
    for count, pause in enumerate((0, 60, 250), 1):
        write(page, f"After {pause} ms")
        page.get_by_role("button", name="Send reply").dblclick(delay=pause)
        expect(page.locator(".pd-said-reply")).to_have_count(count)
        expect(page.get_by_label("Your reply")).to_have_value("")
        page.keyboard.press("Escape")  # The thread grows under a slow second click, which may then open a menu.
    page.get_by_role("button", name="Close ticket").dblclick()
    expect(page.locator(".pd-change")).to_contain_text(["Closed"])
    until(lambda: len(shop.mail.to(shopper.email)) == 4)  # With the receipt.
    assert shopper.from_staff == ["After 0 ms", "After 60 ms", "After 250 ms"]


def test_a_message_just_before_close_stops_it(shop, visit):
    shopper = Cancelling(shop)
    page = log_in(visit(shopper.link))
    write(page, "")
    shop.product.say("WAIT do not cancel", shopper.chat)
    page.get_by_role("button", name="Close ticket").dblclick()
    expect(page.locator(".pd-thread")).to_contain_text("WAIT do not cancel")
    expect(page.locator(".pd-heading")).to_contain_text("Waiting")
    click(page, "I've read it")
    expect(page.locator(".pd-news")).to_have_count(0)
    click(page, "Close ticket")
    expect(page.locator(".pd-heading")).to_contain_text("Closed")


def test_news_still_stops_a_draft_after_a_reload_and_after_a_look_at_the_list(shop, visit):
    shopper = Cancelling(shop)
    page = log_in(visit(shopper.link))
    write(page, "Cancelled it")
    until(lambda: shopper.reference in page.evaluate("document.cookie"))
    shop.product.say("WAIT do not cancel", shopper.chat)
    page.reload()
    expect(page.get_by_label("Your reply")).to_have_value("Cancelled it")
    click(page, "Send and close")
    expect(page.locator(".pd-news")).to_contain_text("Nothing was sent")
    page.locator(".st-key-ticket_heading").get_by_role("button", name="Inbox").click()
    page.locator("[class*=st-key-row]", has_text=shopper.reference).click()
    click(page, "Send and close")
    expect(page.locator(".pd-news")).to_contain_text("Nothing was sent")
    assert shopper.from_staff == []


def test_a_slow_double_click_presses_no_other_button(shop, visit):
    page = log_in(visit(Cancelling(shop).link))

    def press_twice(name, then):
        settle(page)
        box = page.get_by_role("button", name=name).first.bounding_box()
        for _ in range(2):
            page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            expect(then).to_be_visible()
            page.wait_for_timeout(350)
            settle(page)
        expect(then).to_be_visible()

    write(page, "")
    press_twice("Take over the chat", then=page.get_by_text("With staff"))
    press_twice("Hand back", then=page.get_by_text("With the assistant"))
    click(page, "Close ticket")
    expect(page.get_by_role("button", name="Reopen")).to_be_visible()
    press_twice("Reopen", then=page.locator(".pd-heading", has_text="Waiting"))
    expect(page.locator(".pd-thread")).not_to_contain_text("Taken")


def test_an_empty_or_long_reply_and_an_unsent_draft_are_each_explained(shop, visit):
    shopper = Cancelling(shop)
    page = log_in(visit(shopper.link))
    for text, button, problem in (
        ("", "Send reply", "Write something first"),
        ("x" * 4500, "Send reply", "too long: it has 4,500"),
        ("Half a thought", "Close ticket", "has not been sent"),
    ):
        write(page, text)
        click(page, button)
        expect(page.get_by_role("alert")).to_contain_text(problem)
        expect(page.get_by_label("Your reply")).to_have_value(text)
    page.get_by_role("button", name="Send reply").press("Enter")
    expect(page.locator(".pd-said-reply")).to_be_visible()
    expect(page.get_by_label("Your reply")).to_have_count(1)
    expect(page.get_by_label("Your reply")).to_have_value("")
    expect(page.get_by_label("Your reply")).to_be_focused()
    assert shopper.from_staff == ["Half a thought"]


def test_a_saved_reply_is_added_renamed_and_deleted_only_after_a_question(shop, visit):
    page = as_kim(visit(f"{shop.product.url}/admin-replies"))
    ours = page.locator("[class*=st-key-row]", has_text="Zebras")
    for opener, title in ((page.get_by_role("button", name="Add a reply"), "Zoo"), (ours.get_by_text("Edit"), "Zoos")):
        opener.click()
        page.get_by_label("Title").fill(title)
        page.get_by_label("Text", exact=True).fill("Zebras are sold out.")
        page.get_by_role("dialog").get_by_role("button", name="Save").click()
        expect(ours.locator("strong")).to_have_text([title])
        expect(page.get_by_role("dialog")).to_have_count(0)
    ours.get_by_text("Delete").click()
    click(page, "Delete for everyone")
    expect(ours).to_have_count(0)


def test_a_request_appears_in_the_open_list_and_a_saved_reply_closes_it(shop, visit):
    inbox, number = as_kim(visit(f"{shop.product.url}/admin-inbox")), next(shop.numbers)
    expect(inbox.get_by_label("Search")).to_be_visible()
    chat = visit(shop.product.url)
    say(chat, f"<b>Please</b> cancel order {number}, b{number}@example.com"), say(chat, "yes")

    row = inbox.locator("[class*=st-key-row]", has_text=chat.locator(".pd-ticket strong").inner_text())
    expect(row).to_contain_text("<b>Please</b> cancel")
    row.click()
    write(inbox, "Of course.")
    click(inbox, "Saved replies")
    inbox.locator(".st-key-use-Cancelled button").click()
    text = f"Of course.\n\nI've cancelled order {number}, and your refund is on its way."
    expect(inbox.get_by_label("Your reply")).to_have_value(text)
    click(inbox, "Send and close")
    expect(inbox.locator(".pd-heading")).to_contain_text("Closed")
    expect(chat.locator(".pd-by-staff")).to_contain_text("Kim")
    expect(inbox.locator(".pd-said-reply")).to_contain_text("Seen in the chat · Emailed")


def test_a_chat_is_answered_by_mail_and_the_answer_to_that_joins_the_ticket(shop, visit):
    shopper = Cancelling(shop)
    page = as_kim(visit(shopper.link))
    write(page, "A refund, or a voucher?")
    click(page, "Send reply")
    expect(page.locator(".pd-said-reply")).to_contain_text("Not seen in the chat yet · Emailed")
    answer, question = "A <b>voucher</b>\n\n> A refund, or a voucher?", shop.mail.to(shopper.email)[-1]
    shop.mailbox.deliver(dovecot.written(answer, shopper.email, answering=question))
    expect(page.locator(".pd-said-mail .pd-exact")).to_have_text("A <b>voucher</b>", timeout=60_000)
    expect(page.locator(".pd-heading")).to_contain_text("Waiting")
    click(page, "I've read it")
    expect(page.locator(".pd-news")).to_have_count(0)
    click(page, "Close ticket")
    expect(page.locator(".pd-heading")).to_contain_text("Closed")


def test_staff_step_into_a_chat_that_has_no_ticket(shop, visit):
    chat = visit(shop.product.url)
    say(chat, "Do you sell zeppelins?")
    page = as_kim(visit(f"{shop.product.url}/admin-conversations"))
    page.locator("[class*=st-key-row]", has_text="zeppelins").get_by_role("button").click()
    say(chat, "Or balloons?")
    expect(page.locator(".pd-message").last).to_contain_text("Or balloons?")
    click(page, "Step in")
    expect(page.locator(".pd-thread")).to_contain_text("Do you sell zeppelins?")
    write(page, "Only small ones.")
    click(page, "Send reply")
    expect(chat.locator(".pd-by-staff")).to_contain_text("Only small ones.")


def test_a_draft_outlasts_a_login_that_ends(shop, visit):
    shopper = Cancelling(shop)
    page = log_in(visit(shopper.link))
    write(page, "Half a thought")
    until(lambda: "Half a thought" in page.evaluate("JSON.stringify(sessionStorage)"))
    with closing(sqlite3.connect(shop.product.folder / "data/shop.db")) as database, database:
        database.execute("DELETE FROM logins")
    expect(log_in(page).get_by_label("Your reply")).to_have_value("Half a thought")
    click(page, "Send reply")
    assert until(lambda: shopper.from_staff) == ["Half a thought"]


def test_an_order_is_found_with_its_tickets(shop, visit):
    shopper = Cancelling(shop)
    page = as_kim(visit(f"{shop.product.url}/admin-lookup"))
    page.get_by_label("Order number, email or tracking number").fill(shopper.email.upper())
    page.keyboard.press("Enter")
    click(page, f"Cancellation · {shopper.number}", role="link")
    expect(page.locator(".pd-heading")).to_contain_text(shopper.reference)
