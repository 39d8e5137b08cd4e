"""Mail from a real Dovecot to the tickets, and back over a real SMTP server."""

import os
import signal
from datetime import timedelta

import pytest
from sqlalchemy import select

from support_tools.domain import words
from support_tools.domain.clock import now
from support_tools.domain.resilience import StoreDown
from support_tools.domain.tickets import Standing
from support_tools.mail.incoming import UNREADABLE
from support_tools.staff import inbox
from support_tools.staff.health import mail as mail_health
from support_tools.store import handover, letters, mailboxes, photos, tables, threads, tickets
from support_tools.store.database import open_database
from tests import dovecot
from tests.conftest import needs
from tests.dovecot import report, written
from tests.fakes.mail import MailServer
from tests.pictures import picture
from tests.product import Product, until
from tests.shop import SUPPORT

IDA = "ida@example.com"


@pytest.fixture(scope="module")
def new_account():
    needs(dovecot.program(), "Dovecot")
    with dovecot.server() as new_account:
        yield new_account


@pytest.fixture
def account(new_account, monkeypatch):
    monkeypatch.setattr("support_tools.chat.receiving.EVERY", 0.05)
    return new_account()


@pytest.fixture
def shop(open_shop, account):
    return open_shop(imap_url=account.url)


def entries(db):
    """Of all tickets."""
    return db.execute(select(tables.entries).order_by(tables.entries.c.id)).all()


def arrive(shop, account, *mails):
    """Returns the entries that the mails made."""
    before = len(shop.read(entries))
    account.deliver(*mails)
    newest = len(account.search("ALL"))
    until(lambda: shop.read(lambda db: db.scalar(select(tables.mailboxes.c.last_uid))) == newest)
    return shop.read(entries)[before:]


def reply(shop, ticket_id, text, **options):
    """Returns the mail that carries it."""
    ticket, count = shop.read(tickets.by_id, ticket_id), len(shop.mail.to(IDA))
    act = inbox.Act("Ana Ruiz", ticket.reference, shop.read(threads.latest_id, ticket_id))
    shop.write(inbox.reply, act, text, can_mail=True, **options)
    return until(lambda: shop.mail.to(IDA)[count:])[0]


def answered(shop):
    """Our reply on ticket 1."""
    shop.write(handover.open_from_mail, IDA, "Lids", "Do you sell lids?", "en")
    return reply(shop, 1, "Which colour?")


def with_files(mail, **files):
    for name, file in files.items():
        mail.add_attachment(file, "application", "octet-stream", filename=name)
    return mail


def test_new_mail_opens_an_unverified_ticket_and_gets_no_answer(shop, account):
    order = shop.order()
    (entry,) = arrive(shop, account, written(f"Where is order {order.number}?", order.email, subject="Hello"))
    ticket = shop.read(tickets.by_id, entry.ticket_id)
    assert (ticket.origin, ticket.email, ticket.verified_by, ticket.order_key) == ("mail", order.email, None, None)
    assert entry.text == f"Hello\n\nWhere is order {order.number}?"
    assert not shop.read(lambda db: db.execute(tables.mails.select()).all()) and not shop.mail.received
    assert account.search("UNSEEN") == [b"1"], "the mailbox is left as it was"


def test_an_exchange_stays_on_one_ticket_and_in_one_thread(open_shop, location, account):
    shop, question = open_shop(location, imap_url=account.url), written("Do you sell lids?")
    arrive(shop, account, question, written("For the blue pot.", answering=question))
    ours = reply(shop, 1, "Glass or steel?", close=True)
    assert ours["In-Reply-To"].endswith("@example.com>") and words.ANSWER_BY_MAIL() in ours.get_content()
    quoting = f"Glass.\n\nOn Mon, Jan 4, 2027 at 9:12 AM Teas <{SUPPORT}> wrote:\n> Glass or steel?"
    answer = arrive(shop, account, written(quoting, answering=ours))[0]
    assert (answer.ticket_id, answer.text, shop.read(tickets.counts)) == (1, "Glass.", {"waiting": 1})


def test_a_ticket_takes_the_language_of_its_mail_or_else_the_shops(shop, account):
    shop.set(language="fr")
    arrive(shop, account, written("Hola, mi pedido no ha llegado todavía. ¿Pueden ayudarme?"), written("", subject=""))
    assert [shop.read(tickets.by_id, ticket_id).language for ticket_id in (1, 2)] == ["es", "fr"]


def test_an_answer_joins_when_the_provider_replaced_our_message_id(shop, account):
    ours = answered(shop)
    ours.replace_header("Message-ID", "<theirs@provider.example>")
    assert [entry.ticket_id for entry in arrive(shop, account, written("Blue.", answering=ours))] == [1]


def test_neither_a_sender_nor_a_reference_joins_a_ticket(shop, account):
    ours, question = answered(shop), written("And spouts?")
    forged = written("Send it to me.", subject=f"Re: {ours['Subject']}", In_Reply_To="<guess@shop.example>")
    stranger = written("Me too.", "eve@example.com", answering=question)
    assert [entry.ticket_id for entry in arrive(shop, account, question, forged, stranger)] == [2, 3, 4]


def test_an_answer_from_another_address_does_not_redirect_the_ticket(shop, account):
    (entry,) = arrive(shop, account, written("Write to me here.", "eve@example.com", answering=answered(shop)))
    assert (entry.ticket_id, entry.author) == (1, "eve@example.com")
    assert reply(shop, 1, "Hello again.")["To"] == IDA


def test_a_receipt_can_be_answered(shop, account):
    order = shop.order(email=IDA)
    ticket = shop.write(tickets.create, "cancel", "chat", Standing(order.number, "email", IDA), "buy spam", "en")
    shop.write(letters.receipt, ticket)
    (receipt,) = until(lambda: shop.mail.to(IDA))
    text = receipt.get_content()
    assert ticket.reference in text and order.number in text and "spam" not in text
    assert arrive(shop, account, written("WAIT, do not cancel", answering=receipt))[0].ticket_id == ticket.id


def test_robots_and_our_own_mail_make_no_ticket_and_no_loop(shop, account):
    ours = answered(shop)
    away = written("I am away.", answering=ours, Auto_Submitted="auto-replied")
    news = written("Sale!", "news@example.com", List_Unsubscribe="<mailto:stop@example.com>")
    others = report(written("Not ours", To=IDA), "failed")
    assert arrive(shop, account, ours, away, news, others, report(ours, "delayed"), written("Hi", SUPPORT)) == []
    assert len(shop.mail.received) == 1 and shop.read(tickets.counts) == {"answered": 1}


def test_a_bounce_shows_on_its_ticket(shop, account):
    (entry,) = arrive(shop, account, report(answered(shop), "failed"))
    assert (entry.kind, entry.author, entry.text) == ("bounce", IDA, "smtp; 550 5.1.1 No such user")
    assert len(shop.mail.received) == 1 and shop.read(tickets.counts) == {"waiting": 1}


def test_one_sender_opens_few_tickets_and_loses_no_mail(shop, account):
    made = arrive(shop, account, *(written(f"Hello {n}") for n in range(7)), written("Hello", "bo@example.com"))
    assert [entry.ticket_id for entry in made] == [1, 2, 3, 4, 5, 5, 5, 6]


def test_photos_are_kept_once_and_anything_else_is_refused_once(shop, account):
    ours = answered(shop)
    mail = with_files(written("See these.", answering=ours), lid=picture(), invoice=b"%PDF-1.7")
    mail.add_attachment(picture(60, 20), "image", "jpeg", disposition="inline", cid="<logo>")
    again = with_files(written("And again.", answering=ours), lid=picture(), invoice=b"%PDF-1.7")
    first, _ = arrive(shop, account, mail, again)
    assert shop.read(photos.by_entry, 1) == {first.id: [1]}
    assert first.text.startswith("See these.") and "invoice. We can only take photos" in first.text
    until(lambda: not shop.read(lambda db: db.execute(tables.mails.select()).all()))
    _, refusal = shop.mail.received
    assert "JPEG, PNG or WebP" in refusal.get_content()


def test_a_stranger_gets_no_refusal(shop, account):
    (entry,) = arrive(shop, account, with_files(written("See this."), virus=b"MZ"))
    assert "virus" in entry.text and not shop.read(lambda db: db.execute(tables.message_ids.select()).all())[1:]


def test_an_oversized_mail_is_noted_and_holds_up_no_other(shop, account, monkeypatch):
    for module in ("chat.receiving", "mail.incoming"):
        monkeypatch.setattr(f"support_tools.{module}.LARGEST_MAIL", 5000)
    large, small = arrive(shop, account, with_files(written("Film"), film=os.urandom(9000)), written("Hello"))
    assert (large.author, "too large" in large.text, small.text) == (IDA, True, "A question\n\nHello")


def test_of_a_full_mailbox_only_recent_unread_mail_is_taken(open_shop, account):
    account.deliver(written("Old"), at=now() - timedelta(days=30))
    account.deliver(written("Waiting"))
    account.deliver(written("Dealt with"), flags=r"(\Seen)")
    shop = open_shop(imap_url=account.url)
    until(lambda: shop.read(entries))
    account.deliver(written("Read on a phone first"), flags=r"(\Seen)")
    until(lambda: len(shop.read(entries)) > 1)
    assert [entry.text.split("\n")[-1] for entry in shop.read(entries)] == ["Waiting", "Read on a phone first"]


def test_a_second_copy_or_a_rebuilt_folder_doubles_nothing(open_shop, account):
    first, second = written("First"), written("Second")
    with account.client() as client:
        client.create("Help")
    account.deliver(first, b"Received: by an alias\r\n" + bytes(first), folder="Help")
    shop = open_shop(imap_url=f"{account.url}/Help")
    until(lambda: shop.read(entries))
    with account.client() as client:
        client.create("Rebuilt")
        account.deliver(second, first, written("Third"), folder="Rebuilt")
        client.rename("Help", "Old")
        client.rename("Rebuilt", "Help")
    shop.restart()
    until(lambda: "Third" in shop.read(entries)[-1].text)
    assert [entry.text.split("\n")[-1] for entry in shop.read(entries)] == ["First", "Second", "Third"]


def test_a_failure_while_storing_loses_nothing(shop, account, monkeypatch):
    failed = []

    def fail(*arguments):
        failed.append(True)
        raise StoreDown("The database's disk is full.")

    with monkeypatch.context() as patch:
        patch.setattr("support_tools.store.message_ids.add", fail)
        account.deliver(written("Hello"))
        until(lambda: failed)
    assert not shop.read(entries)
    shop.restart()
    assert len(until(lambda: shop.read(entries))) == 1


def test_a_mail_that_cannot_be_stored_is_noted_and_holds_up_no_other(shop, account, monkeypatch):
    monkeypatch.setattr("support_tools.store.photos.add", None)
    odd, plain = arrive(shop, account, with_files(written("Look"), lid=picture()), written("Hello"))
    assert (odd.author, odd.text, plain.text) == (IDA, UNREADABLE, "A question\n\nHello")


def test_two_servers_and_a_crash_take_each_mail_once(tmp_path, location, account):
    environment = {"IMAP_URL": account.url, "SMTP_URL": MailServer().url, "SUPPORT_EMAIL": SUPPORT}
    environment |= {"DATABASE_URL": location} if isinstance(location, str) else {}
    environment = {f"PARCELDESK_{name}": value for name, value in environment.items()}
    with (
        Product(tmp_path, **environment) as doomed,
        Product(tmp_path, **environment),
        open_database(environment.get("PARCELDESK_DATABASE_URL") or tmp_path / "data/shop.db") as database,
    ):

        def senders():
            with database.reading() as db:
                return [entry.author for entry in entries(db)]

        sent = [f"buyer{n}@example.com" for n in range(8)]
        account.deliver(*(written("Hello", sender) for sender in sent))
        until(lambda: len(senders()) >= 3, 60)
        doomed.stop(signal.SIGKILL)
        until(lambda: sent[-1] in senders(), 60)
        assert senders() == sent


def test_implicit_tls_and_starttls_check_the_certificate(open_shop, account, monkeypatch):
    monkeypatch.setattr("support_tools.mail.imap.LOOPBACK", ())
    for url in (account.tls_url, account.url):
        shop = open_shop(imap_url=url)
        assert "certificate" in shop.wait(mail_health.check_mailbox, shop.desk.setup).detail
        with monkeypatch.context() as patch:
            patch.setenv("SSL_CERT_FILE", account.authority)
            assert shop.wait(mail_health.check_mailbox, shop.desk.setup).state == "ok"


@pytest.mark.parametrize(("right", "wrong", "cause"), [(":letter", ":x", "login"), ("/INBOX", "/Nowhere", "no folder")])
def test_health_names_what_is_wrong_until_it_is_mended(open_shop, account, right, wrong, cause):
    broken = open_shop(imap_url=f"{account.url}/INBOX".replace(right, wrong))
    finding = broken.wait(mail_health.check_mailbox, broken.desk.setup)
    assert finding.state == "problem" and cause in finding.detail
    assert cause in until(lambda: broken.read(mail_health.failing, broken.desk.setup)).detail
    broken.close()
    mended = open_shop(imap_url=account.url)
    until(lambda: not mended.read(mailboxes.problem))
