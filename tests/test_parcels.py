"""The Parcels page: what it lists, exports and sends."""

import csv
from dataclasses import replace
from datetime import timedelta
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from playwright.sync_api import expect

from support_tools.domain import words
from support_tools.domain.clock import now
from support_tools.domain.parcels import Parcel, ParcelStatus
from support_tools.domain.records import Shipment
from support_tools.domain.shop import Profile
from support_tools.domain.tickets import Standing
from support_tools.staff.parcels import board, export, notes
from support_tools.store import conversations, orders, outbox, scans, tables, threads, tickets
from support_tools.store.database import open_database
from support_tools.tracking.recording import record
from support_tools.tracking.replies import TrackerReply
from support_tools.tracking.situations import BY_DETAIL, tracked
from tests.browsing import click, log_in, settle
from tests.fakes.carrier import day, tracker
from tests.product import until


def report(shop, order, *, days_ago=0, **story):
    code = order.shipments[0].tracking_number
    tracking = TrackerReply(**tracker(code, **story)).tracking(now() - timedelta(days=days_ago))
    shop.write(record, [(code, tracking)])
    return tracking


def order_with(shop, fields=None, **story):
    report(shop, order := shop.order(**fields or {}), **story)
    return order


def listed(shop, profile=None, **wanted):
    return shop.read(board.page, profile or Profile(), board.Filter(**wanted), 0, 99)


def drafts(shop, language=None, has_mailbox=False):
    return shop.read(lambda db: notes.prepare(db, listed(shop), language, has_mailbox=has_mailbox))


def test_the_worst_come_first_and_filters_narrow_them(either_shop):
    shop = either_shop
    late, stuck, longer, lost = (
        order_with(shop, **story) for story in ({"due": -1}, {"scanned": -6}, {"scanned": -9}, {"detail": "lost"})
    )
    order_with(shop), order_with(shop, status="delivered"), order_with(shop, {"status": "refunded"}, detail="lost")
    order_with(shop, days_ago=10, scanned=-11, due=-8)  # It was on time when we last heard.

    def numbers(**wanted):
        return [parcel.order_number for parcel in listed(shop, **wanted)]

    assert numbers() == numbers(carrier="UPS") == [lost.number, longer.number, stuck.number, late.number]
    assert (numbers(trouble="stuck"), numbers(carrier="DPD")) == ([longer.number, stuck.number], [])
    for text in (f"#{late.number}", late.email.upper(), late.shipments[0].tracking_number.lower()):
        assert numbers(text=text) == [late.number]
    second_page = shop.read(board.page, Profile(), board.Filter(), 2, 2)
    assert [parcel.order_number for parcel in second_page] == [stuck.number, late.number]
    counts = shop.read(board.counts, Profile(), board.Filter())
    assert sorted(counts) == [("late", "UPS", 1), ("lost", "UPS", 1), ("stuck", "UPS", 2)]


@settings(max_examples=60)
@given(
    st.fixed_dictionaries(
        {
            "status": st.sampled_from(get_args(ParcelStatus)) | st.just("in_transit"),
            "detail": st.none() | st.sampled_from(list(BY_DETAIL)),
            "scanned": st.integers(-12, 0),
            "due": st.none() | st.integers(-3, 3),
        }
    ),
    st.integers(1, 9),
    st.integers(0, 20),
)
def test_staff_and_the_shopper_are_told_the_same(shop, story, stuck_after_days, age):
    order, profile = shop.order(placed_on=day(-age)), Profile(stuck_after_days=stuck_after_days)
    told = tracked(Parcel(tracking_number="1"), report(shop, order, **story), profile, placed_on=order.placed_on)
    troubles = [parcel.trouble for parcel in listed(shop, profile, text=order.number)]
    assert troubles == [told.situation] * (told.situation in board.TROUBLES)


def test_text_stays_text_in_the_export(shop):
    fields = {"number": "0042", "shipments": [Shipment("9400100000000000000017", "USPS")]}
    order_with(shop, fields, detail="held", message='=HYPERLINK("x"),\nété')
    (row,) = csv.DictReader(shop.read(export.as_csv, Profile(), board.Filter()).decode("utf-8-sig").splitlines(True))
    cells = row["Trouble"], row["Order"], row["Tracking number"], row["Last scan"]
    assert cells == ("Held", "'0042", "'9400100000000000000017", '\'=HYPERLINK("x"),\nété')


def test_a_carrier_is_on_time_by_its_first_estimate(either_shop):
    for first_due in (-1, -1, 0, -3):
        order = order_with(either_shop, days_ago=4, scanned=-4, due=first_due)
        reply = tracker("", "delivered", due=-1)
        reply["tracking_details"] += tracker("", scanned=-4)["tracking_details"]
        either_shop.write(record, [(order.shipments[0].tracking_number, TrackerReply(**reply).tracking(now()))])
    assert either_shop.read(board.records, day(0)) == [("UPS", 4, 0.75, 3)]


def test_a_note_goes_as_edited_and_once_for_each_trouble(either_shop):
    shop = either_shop
    order = order_with(shop, due=-1)
    (note,) = drafts(shop)
    assert "past the estimate" in note.text and order.number in note.subject
    assert shop.write(notes.send, "Kim", [replace(note, text="10½ days, sorry")]) == []
    assert "already been emailed" in shop.write(notes.send, "Lee", [note])[0]
    (mail,) = until(lambda: shop.mail.received)
    assert (mail["To"], mail.get_content().splitlines()[0]) == (order.email, "10½ days, sorry")
    assert not listed(shop, not_emailed=True) and not listed(shop)[0].can_be_emailed
    report(shop, order, detail="lost")
    assert listed(shop, not_emailed=True)[0].can_be_emailed


@pytest.mark.parametrize("change", ["delivered", "new address"])
def test_a_note_is_held_back_if_things_changed_since_its_preview(shop, change):
    order = order_with(shop, scanned=-9)
    prepared = drafts(shop)
    if change == "delivered":
        report(shop, order, status="delivered")
    else:
        shop.write(orders.save, [replace(order, email="new@example.com")])
    assert len(shop.write(notes.send, "Kim", prepared)) == 1
    assert not shop.read(lambda db: db.execute(tables.parcel_notes.select()).all())


def test_a_note_goes_whatever_its_tracking_number_looks_like(shop):
    order_with(shop, {"shipments": [Shipment("Rr 123 456 GB", "Royal Mail")]}, detail="lost")
    assert shop.write(notes.send, "Kim", drafts(shop)) == []


def test_a_note_is_in_the_language_of_the_latest_chat_and_tells_old_news_as_old(shop):
    order = order_with(shop, days_ago=3, scanned=-4, detail="held")
    chat = shop.write(conversations.start)
    chat.memory.language = words.LANGUAGES[-1]
    shop.write(conversations.remember, chat), shop.write(conversations.mention, chat.id, {order.number})
    assert drafts(shop)[0].language == words.LANGUAGES[-1]
    assert "last known status" in drafts(shop, "en")[0].text


def test_a_note_invites_a_reply_only_where_one_would_be_read(shop):
    order_with(shop, detail="lost")
    assert words.ANSWER_IN_CHAT() in drafts(shop)[0].text
    assert words.ANSWER_BY_MAIL() in drafts(shop, has_mailbox=True)[0].text


def test_notes_from_before_and_after_its_opening_are_on_the_ticket_once(either_shop):
    shop = either_shop
    order = order_with(shop, due=-1)
    shop.write(notes.send, "Kim", [replace(drafts(shop)[0], text="It is late.")])
    reference = shop.write(notes.open_ticket, "Lee", listed(shop)[0])
    report(shop, order, detail="lost")
    shop.write(notes.send, "Lee", [replace(drafts(shop)[0], text="We will send another.")])
    entries = shop.read(threads.entries, shop.read(tickets.find, reference).id)
    emailed = [(entry.author, entry.text.splitlines()[-1]) for entry in entries if entry.text.startswith("Emailed")]
    assert emailed == [("Kim", "It is late."), ("Lee", "We will send another.")]


def test_a_parcel_gets_one_ticket_and_its_shopper_no_mail(shop):
    order = order_with(shop, detail="lost")
    shop.write(tickets.create, "missing", "chat", Standing(order.number, None, "stranger@example.com"), "Mine!", "en")
    (parcel,) = listed(shop)
    (reference,) = {shop.write(notes.open_ticket, "Kim", parcel) for _ in range(2)}
    ticket = shop.read(tickets.find, reference)
    assert (ticket.kind, ticket.email, listed(shop)[0].ticket) == ("missing", order.email, reference)
    assert not shop.mail.received and not shop.read(lambda db: db.execute(tables.mails.select()).all())


def test_staff_filter_export_email_several_and_open_a_ticket(demo, visit):
    with open_database(demo.folder / "data/demo.db") as database, database.reading() as db:
        until(lambda: not scans.unfollowed(db, day(-60), 1), 60)
        stuck = board.page(db, Profile(), board.Filter("stuck"), 0, 15)
        page = log_in(visit(f"{demo.url}/admin-parcels"))
        expect(page.locator(".pd-carriers tbody tr")).to_have_count(3)
        page.locator('[data-testid="stCheckbox"]', has=page.get_by_label("Select this parcel")).first.click()
        for step in ("Next", "Previous"):
            expect(page.get_by_role("button", name="Email the 1 selected")).to_be_visible()
            settle(page), click(page, step)
        expect(page.get_by_label("Select this parcel").first).to_be_checked()
        settle(page), click(page, "Clear")
        expect(page.get_by_label("Select this parcel").first).not_to_be_checked()

        page.locator(".st-key-parcels_trouble").get_by_text("Stuck").click()
        expect(page.locator(".pd-troubled", has_text="Stuck")).to_have_count(len(stuck))
        expect(page.locator(".pd-troubled")).to_have_count(len(stuck))
        settle(page)
        with page.expect_download() as download:
            click(page, "as CSV")
        assert stuck[0].tracking_number in download.value.path().read_text("utf-8-sig")

        click(page, "Select this page")
        click(page, f"Email the {len(stuck)} selected")
        page.get_by_role("dialog").get_by_label("Note").first.fill("We are on it.")
        click(page, f"Send {len(stuck)} emails")
        expect(page.locator(".pd-troubled", has_text="Emailed")).to_have_count(len(stuck))
        until(lambda: (stuck[0].email, "We are on it.") in {(m.recipient, m.body) for m in outbox.latest(db, 99)})

        settle(page)
        click(page, "Ticket")
        expect(page.get_by_text(stuck[0].tracking_number).first).to_be_visible()
        page.wait_for_url("**/admin-inbox?ticket=PD-*")
        expect(page.get_by_text("We are on it.").first).to_be_visible()
        page.go_back()
        expect(page.get_by_role("button", name=f"Export {len(stuck)} as CSV")).to_be_visible()
