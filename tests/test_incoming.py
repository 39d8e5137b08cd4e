"""Reading one mail, as mail programs and servers write them."""

import asyncio

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support_tools.mail import incoming
from support_tools.mail.plain_text import from_html, without_quotes
from tests.dovecot import report, written
from tests.shop import SUPPORT

WROTE = "On Mon, Jan 4, 2027 at 9:12 AM Teas <help@shop.example> wrote:"
OUTLOOK = "From: Teas <help@shop.example>\nSent: Monday, January 4, 2027 9:12 AM\nTo: Ida\nSubject: Teas replied"


def read(mail):
    return incoming.read(bytes(mail), SUPPORT)


@pytest.mark.parametrize(
    ("text", "new"),
    [
        (f"Blue, please.\n\n{WROTE}\n> Which colour?\n", "Blue, please."),
        (f"Blue, please.\n\n{WROTE.replace('<help', chr(10) + '<help')}\n\n> Which colour?\n", "Blue, please."),
        (f"Blue, please.\n\n{'_' * 32}\n{OUTLOOK}\n\nWhich colour?\n", "Blue, please."),
        ("Blau.\n\nAm 04.01.2027 um 09:12 schrieb Teas <help@shop.example>:\n> Welche Farbe?\n", "Blau."),
        ("Bleu.\n\nLe 4 janv. 2027 à 09:12, Teas <help@shop.example> a écrit :\n\n> Quelle couleur ?\n", "Bleu."),
        ("Azul.\n\nEl lun, 4 ene 2027 a las 9:12, Teas (<help@shop.example>) escribió:\n> ¿Qué color?\n", "Azul."),
        (f"{WROTE}\n> Which colour?\n\nBlue, please.", "Blue, please."),
        (f"See below.\n\n{WROTE}\n> Which colour?\nBlue.\n> Which size?\nLarge.", "See below.\nBlue.\nLarge."),
        (f"Yes.\n\n{WROTE}\n> Blue?\n>\n> {WROTE}\n>> Which colour?\n\nAnd quickly.", "Yes.\n\nAnd quickly."),
        ("Thanks,\nbut WAIT, do not cancel.\n\nIda", "Thanks,\nbut WAIT, do not cancel.\n\nIda"),
        ("On Monday your driver wrote:\nleft with neighbour\nBut they have nothing.", None),
        ("From: my old flat\nTo: 9 Elm Road\nPlease change it.", None),
        ("Change it.\nFrom: 1 Oak Road\nTo: 9 Elm Road\nThank you.", None),
        ("Look.\nOn Monday your driver wrote:\nleft with neighbour\nBut they have nothing.", None),
        ("Hello.\nI wrote to <help@shop.example> and asked:\nwhere is it?", None),
        ("> only a quote", None),
    ],
)
def test_quotes_go_and_the_shoppers_own_words_stay(text, new):
    assert without_quotes(text, SUPPORT) == (new or text)


@given(st.lists(st.tuples(st.booleans(), st.integers(0, 99)), min_size=1, max_size=8))
def test_every_unquoted_line_is_kept(lines):
    text = "\n".join(["Hello", "", WROTE, "> Hi", *(f"> old {n}" if quoted else f"new {n}" for quoted, n in lines)])
    assert without_quotes(text, SUPPORT).splitlines() == ["Hello", *(f"new {n}" for quoted, n in lines if not quoted)]


def test_a_links_address_is_written_once():
    assert from_html('<a href="https://example.com">See</a></a></a>') == "See (https://example.com)"


def test_html_becomes_text():
    html = f"""<html><head><title>x</title><style>p {{ color: red }}</style></head><body><script>alert(1)</script>
    <div>The <b>lid</b> is
      cracked &amp; &lt;b&gt;sharp.</div><div><br></div><div>See <a href="https://example.com/p">this</a>.<br>Ida</div>
    <!-- unseen --><img src="https://example.com/pixel.gif"><div>{WROTE.replace("<", "&lt;")}</div>
    <blockquote><p>Which colour?</p></blockquote></body></html>"""
    assert from_html(html).endswith("wrote:\n> Which colour?")
    new = read(written(html, subtype="html")).new_text
    assert new == "The lid is cracked & <b>sharp.\n\nSee this (https://example.com/p).\nIda"


@pytest.mark.parametrize(
    "raw",
    [
        b"Subject: =?iso-8859-1?q?K=E4nnchen?=\r\nContent-Type: text/plain; charset=iso-8859-1\r\n\r\nGr\xfc\xdfe",
        "Subject: Kännchen\r\n\r\nGrüße".encode(),
        "Subject: Kännchen\r\nContent-Type: text/plain; charset=no-such\r\n\r\nGrü\0ße".encode(),
    ],
)
def test_each_encoding_gives_the_same_words(raw):
    mail = read(b"From: Ida <IDA@Example.com>\r\n" + raw)
    assert (mail.sender, mail.subject, mail.text) == ("ida@example.com", "Kännchen", "Grüße")


def test_a_contact_form_names_the_shopper_in_reply_to():
    assert (
        read(written("Hello", "forms@platform.example", Reply_To="Ida <ida@example.com>")).sender == "ida@example.com"
    )


def test_a_shoppers_mail_is_not_mistaken_for_a_robots_or_our_own():
    for headers in ({"Reply_To": SUPPORT}, {"Auto_Submitted": "no (a person wrote this)"}):
        mail = read(written("Hello", "ida@example.com", **headers))
        assert (mail.kind, mail.sender) == ("written", "ida@example.com")
    assert read(written("Hello", SUPPORT, Reply_To=SUPPORT)).kind == "automatic"


def test_cards_are_removed_and_long_mail_is_cut_with_a_note():
    mail = read(written("My card is 4111 1111 1111 1111.\n" + "more words\n" * 9000))
    assert "4111" not in mail.text and mail.text.endswith(incoming.CUT_SHORT) and len(mail.text) < 21_000


@pytest.mark.parametrize(
    "headers",
    [
        {"Auto_Submitted": "auto-replied"},
        {"Precedence": "Bulk"},
        {"List_Id": "<news.example.com>"},
        {"Return_Path": "<>"},
        {"X_Autoreply": "yes"},
        {"sender": "MAILER-DAEMON@example.com"},
    ],
)
def test_robots_are_known_by_their_headers(headers):
    assert (read(written("Hi", **headers)).kind, read(written("Hi", Auto_Submitted="no")).kind) == (
        "automatic",
        "written",
    )


def test_only_a_failure_is_a_bounce():
    ours = written("We do.")
    bounce = read(report(ours, "failed"))
    assert (bounce.kind, bounce.text) == ("bounce", "smtp; 550 5.1.1 No such user")
    assert ours["Message-ID"].strip("<>") in bounce.answers
    assert read(report(ours, "delayed")).kind == "automatic"


def test_a_mail_that_breaks_the_parser_still_reaches_staff():
    nested = "".join(f"--{n}\r\nContent-Type: multipart/mixed; boundary={n + 1}\r\n\r\n" for n in range(3000))
    raw = f"From: ida@example.com\r\nSubject: Help\r\nContent-Type: multipart/mixed; boundary=0\r\n\r\n{nested}"
    mail = asyncio.run(incoming.understand(raw.encode(), SUPPORT))
    assert (mail.sender, mail.subject, mail.text) == ("ida@example.com", "Help", incoming.UNREADABLE)
