"""Outgoing mail, sent to a real SMTP server."""

import asyncio
import ssl
from contextlib import ExitStack
from datetime import timedelta

import pytest
import trustme
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import AnyUrl
from sqlalchemy import update

from support_tools.chat.sending import AT_ONCE
from support_tools.domain import words
from support_tools.domain.clock import now
from support_tools.mail.readiness import IN_A_ROW, check_code_can_go
from support_tools.mail.smtp import Letter, MailDown, Smtp
from support_tools.staff import inbox
from support_tools.staff.health import mail as mail_health
from support_tools.store import handover, letters, mails, tables, threads, tickets
from support_tools.store.database import open_database
from tests.fakes.mail import MailServer
from tests.product import until
from tests.released import restored
from tests.shop import SUPPORT

LOGIN = ("shop@example.com", "p@ss/word")
IN_URL = "shop%40example.com:p%40ss%2Fword"
VALID = timedelta(minutes=10)


@pytest.fixture
def smtp():
    """Starts a server, and returns it with a client."""
    with ExitStack() as servers:

        def smtp(url="smtp://127.0.0.1", **options):
            server = MailServer(**options)
            server.start()
            servers.callback(server.stop)
            return server, Smtp(AnyUrl(f"{url}:{server.port}"), SUPPORT)

        yield smtp


@pytest.fixture
def tls(tmp_path, monkeypatch):
    """A server's context, whose authority this process trusts."""
    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
    return context


def send(client, recipient="ida@example.com", subject="Hello", body="Hello", shop="Teas"):
    asyncio.run(client.send(Letter(recipient, subject, body, "abc", shop)))


def queue(shop, *recipients):
    for recipient in recipients:
        shop.write(mails.queue_mail, recipient, "Hello", "Hello")


def rows(shop, table):
    return shop.read(lambda db: db.execute(table.select()).all())


def answered_ticket(shop, language="en"):
    ticket, entry_id = shop.write(handover.open_from_mail, "ida@example.com", "Lids", "Do you sell lids?", language)
    shop.write(inbox.reply, inbox.Act("Ana Ruiz", ticket.reference, entry_id), "We do.", can_mail=True)
    return ticket


def code_problem(shop, recipient="ida@example.com"):
    services, _ = shop.wait(shop.desk.setup.parts)
    try:
        return shop.wait(check_code_can_go, shop.database, services.mailer, recipient)
    except MailDown as down:
        return str(down)


def health(shop):
    finding = shop.wait(mail_health.check_sending, shop.desk.setup)
    return finding.state, finding.detail


def test_starttls_with_a_login(smtp, tls):
    server, client = smtp(f"smtp://{IN_URL}@127.0.0.1", login=LOGIN, tls_context=tls, require_starttls=True)
    send(client)
    assert server.to("ida@example.com")


def test_implicit_tls_with_a_login(smtp, tls):
    server, client = smtp(f"smtps://{IN_URL}@127.0.0.1", login=LOGIN, ssl_context=tls, auth_require_tls=False)
    send(client)
    assert server.to("ida@example.com")


@pytest.mark.parametrize(
    ("login", "cause"), [("shop:wrong@", "did not accept the shop's login"), ("", "wants a login")]
)
def test_a_wrong_or_missing_login_is_named_and_not_final(smtp, tls, login, cause):
    _, client = smtp(f"smtp://{login}127.0.0.1", login=LOGIN, tls_context=tls)
    with pytest.raises(MailDown, match=cause) as down:
        asyncio.run(client.probe())
    assert not down.value.final


@pytest.mark.parametrize(("scheme", "option"), [("smtp", "tls_context"), ("smtps", "ssl_context")])
def test_an_untrusted_certificate_is_refused(smtp, tls, monkeypatch, scheme, option):
    monkeypatch.delenv("SSL_CERT_FILE")
    _, client = smtp(f"{scheme}://127.0.0.1", **{option: tls})
    with pytest.raises(MailDown, match="certificate"):
        send(client)


def test_a_password_never_goes_to_another_machine_in_the_clear(smtp, monkeypatch):
    monkeypatch.setattr("support_tools.mail.smtp.LOOPBACK", ())
    _, client = smtp(f"smtp://{IN_URL}@127.0.0.1", login=LOGIN, auth_require_tls=False)
    with pytest.raises(MailDown, match="does not offer the encryption"):
        send(client)


def test_an_international_address_goes_where_the_server_can_take_it(smtp):
    modern, client = smtp(enable_SMTPUTF8=True)
    send(client, "zoë@bücher.example")
    assert modern.offered == ["zoë@xn--bcher-kva.example"] and modern.to(modern.offered[0])

    old, client = smtp(enable_SMTPUTF8=False)
    send(client, "zoe@straße.example")
    assert old.to("zoe@xn--strae-oqa.example")
    with pytest.raises(MailDown, match="characters") as down:
        send(client, "zoë@example.com")
    assert down.value.final


def test_any_text_arrives_as_text_and_adds_no_header(smtp):
    server, client = smtp()
    pieces = st.sampled_from(
        ["\r\n", "\n.\n", "Bcc: x@example.com", '"', "<a@b>", ",", "é", "茶", " ", "a" * 1100, "."]
    )
    texts = st.lists(pieces, max_size=6).map("".join)

    @settings(max_examples=40)
    @given(texts, texts)
    def check(title, body):
        send(client, subject=title[:150], body=body, shop=title[:60])
        mail = server.received[-1]
        assert set(server.offered) == {"ida@example.com"} and "Bcc" not in mail
        assert [address.addr_spec for address in mail["From"].addresses] == [SUPPORT]
        assert mail.get_content().rstrip().splitlines() == body.rstrip().splitlines()

    check()


def test_a_long_message_id_is_answered_unchanged(smtp):
    server, client = smtp()
    theirs = f"{'A' * 60}@{'b' * 40}.example.com"
    asyncio.run(client.send(Letter("ida@example.com", "Hello", "Hello", "abc", in_reply_to=theirs)))
    assert dict(server.received[0].raw_items())["References"] == f"<{theirs}> <abc@shop.example>"


def test_a_reply_is_signed_marked_as_automatic_and_invites_no_answer_without_a_mailbox(shop):
    shop.set(name="Thé & Co")
    ticket = answered_ticket(shop)
    (mail,) = until(lambda: shop.mail.to("ida@example.com"))
    assert (mail["From"], mail["Auto-Submitted"]) == (f"Thé & Co <{SUPPORT}>", "auto-generated")
    assert mail.get_content().splitlines() == ["We do.", "", "Ana, Thé & Co", "", words.ANSWER_IN_CHAT()]
    until(lambda: shop.read(threads.latest_reply, ticket.id).mailed_at)


def test_hanging_recipients_hold_up_nobody(shop):
    shop.mail.answers["slow@example.com"] = "silence"
    queue(shop, *["slow@example.com"] * 2 * AT_ONCE)
    until(lambda: shop.mail.offered)
    queue(shop, "ida@example.com")
    until(lambda: shop.mail.to("ida@example.com"))
    assert shop.mail.offered == ["slow@example.com", "ida@example.com"] and not shop.read(mails.count_failing_mails)


def test_a_code_passes_a_queue_that_is_stuck(either_shop):
    shop, slow = either_shop, [f"slow{n}@example.com" for n in range(3 * AT_ONCE)]
    shop.mail.answers |= dict.fromkeys(slow, "silence")
    queue(shop, *slow)
    until(lambda: len(shop.mail.offered) == AT_ONCE)
    shop.write(letters.code, "ida@example.com", "123456", VALID)
    (mail,) = until(lambda: shop.mail.received)
    assert "123456" in mail.get_content() and len(shop.mail.offered) == AT_ONCE + 1


@pytest.mark.parametrize("step", ["ida@example.com", "DATA"])
def test_a_550_is_final_and_shows_on_the_ticket(shop, step):
    shop.mail.answers[step] = "550 No"
    ticket = answered_ticket(shop)
    queue(shop, "ida@example.com")
    until(lambda: [mail.due_at for mail in rows(shop, tables.mails)] == [None])
    bounce = shop.read(threads.entries, ticket.id)[-1]
    assert (bounce.kind, bounce.author, "550" in bounce.text) == ("bounce", "ida@example.com", True)
    assert shop.read(tickets.by_id, ticket.id).state == "waiting" and len(shop.mail.offered) == 2


@pytest.mark.parametrize(("step", "answer"), [("ida@example.com", "450 Later"), (f"from {SUPPORT}", "550 Not yours")])
def test_mail_outlasts_a_delay_or_bad_settings(shop, step, answer):
    shop.mail.answers[step] = answer
    queue(shop, "ida@example.com")
    until(lambda: shop.read(mails.count_failing_mails))
    assert shop.read(mail_health.failing, shop.desk.setup)
    shop.mail.answers.clear()
    until(lambda: not rows(shop, tables.mails))
    assert len(shop.mail.received) == 1 and not shop.read(mail_health.failing, shop.desk.setup)


def test_a_late_code_is_dropped(shop):
    shop.write(letters.code, "ida@example.com", "123456", -VALID)
    until(lambda: not rows(shop, tables.mails))
    assert not shop.mail.offered


def test_one_process_claims_a_mail_and_its_death_only_delays_it(database):
    with database.writing() as db:
        mails.queue_mail(db, "a@example.com", "Hello", "Hello")
        (mail,) = mails.due_mails(db, 5)
        assert (mails.claim_mail(db, mail), mails.claim_mail(db, mail), mails.due_mails(db, 5)) == (True, False, [])
        db.execute(update(tables.mails).values(due_at=now()))
        assert mails.due_mails(db, 5)[0].message_id == mail.message_id


def test_mail_that_waited_in_the_first_format_knows_its_purpose(tmp_path, location):
    with open_database(restored("0001", tmp_path, location)) as database, database.reading() as db:
        waiting = db.execute(tables.mails.select().order_by(tables.mails.c.id)).all()
    assert [mail.purpose for mail in waiting] == ["notice", "reply"] and "this email" not in waiting[1].body


def test_an_address_gets_a_small_share_of_updates_and_still_its_code(shop):
    order = shop.order()
    queued = [shop.write(letters.update, order.email, "News", "News", order.number) for _ in range(30)]
    shop.write(letters.code, order.email, "123456", VALID)
    until(lambda: not rows(shop, tables.mails))
    assert sum(queued) == letters.UNASKED_MAILS == len(shop.mail.received) - 1
    assert shop.write(letters.update, "other@example.com", "News", "News", order.number)


def test_the_record_of_attempts_is_bounded(database):
    with database.writing() as db:
        for _ in range(3 * mails.ATTEMPTS_KEPT):
            mails.note_attempt(db, mails.Attempt())
        assert len(mails.latest_attempts(db, VALID)) == mails.ATTEMPTS_KEPT


def test_health_and_codes_try_the_envelope_and_send_nothing(shop):
    shop.mail.answers[f"from {SUPPORT}"] = "553 Not yours"
    cause = "The mail server refused the shop's address as the sender (553)."
    assert (health(shop), code_problem(shop)) == (("problem", cause), cause)
    shop.mail.answers = {"gone@example.com": "550 No such user"}
    assert (health(shop)[0], code_problem(shop)) == ("ok", None)
    assert "550" in code_problem(shop, "gone@example.com") and not shop.mail.received


def test_health_and_codes_heed_what_real_sends_met_until_one_works(shop):
    shop.mail.answers["DATA"] = "554 Sender not verified"
    queue(shop, "a@example.com")
    until(lambda: not rows(shop, tables.mails))
    assert health(shop) == ("problem", "The latest mail was not sent. The mail server refused the message (554).")
    assert code_problem(shop) is None, "one refused mail must not stop everyone's codes"
    queue(shop, *["a@example.com"] * (IN_A_ROW - 1))
    until(lambda: not rows(shop, tables.mails))
    assert "554" in code_problem(shop)
    shop.mail.answers.clear()
    queue(shop, "a@example.com")
    until(lambda: not rows(shop, tables.mails))
    assert (health(shop)[0], code_problem(shop)) == ("ok", None) and "3 in 4 failed" in health(shop)[1]


def test_health_sees_a_server_that_takes_only_the_shops_own_mail(shop):
    outside = [f"buyer{n}@example.com" for n in range(IN_A_ROW)]
    shop.mail.answers |= dict.fromkeys(outside, "554 Relay access denied")
    queue(shop, *outside)
    until(lambda: not rows(shop, tables.mails))
    assert health(shop)[0] == "problem" and shop.read(mail_health.failing, shop.desk.setup)
