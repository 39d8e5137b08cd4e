"""Finding email addresses in a message, and removing payment cards from it."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support_tools.domain.payment_cards import CARD_REMOVED, CODE_REMOVED
from support_tools.domain.text import email_key, emails_in, is_email, safe_message


@given(
    address=st.sampled_from(
        [
            "zed@example.com",
            "a.b+c@mail.example.co.uk",
            "d’Arcy@example.ie",
            "tom&jo@x-y.org",
            "ÅSA@münchen.de",
            "7@7.io",
        ]
    ),
    before=st.sampled_from(["", "'", "“", "<", "ok...", "email:", "4521/", "mailto:", "邮箱是", "メールは", "\n-"]),
    after=st.sampled_from(["", "'", "”", ">", ".", "...", ".Thanks", ",4521", "-thanks", "?", "谢谢", "です"]),
)
def test_an_address_is_found_whatever_touches_it(address, before, after):
    assert emails_in(before + address + after) == [email_key(address)] and is_email(address)


def test_an_address_has_one_key():
    assert email_key(" D’Arcy@XN--MNCHEN-3YA.de") == email_key("d'arcy@München.de") == "d'arcy@münchen.de"


@pytest.mark.parametrize("text", ["", "@shop", "ben@example,com", "3@4.50", "a@b.com and c@d.com", "a@b.com\nBcc: c"])
def test_what_is_not_one_address(text):
    assert not is_email(text)


@given(st.text("ab.@-'字 ", max_size=600))
def test_no_address_is_longer_than_mail_allows(text):
    assert all(len(address) <= 254 for address in emails_in(f"{text}@example.com{text}"))


@given(
    groups=st.sampled_from(
        ["4242 4242 4242 4242", "5555 5555 5555 4444", "3782 822463 10005", "3782 8224 6310 005", "60111111 11111117"]
    ),
    gap=st.sampled_from(["", " ", "-", ".", "*", "  ", " - ", ", ", "\u00a0", "\n", "\u200b"]),
    before=st.sampled_from(["", "card:", "order 8812 "]),
    after=st.sampled_from(["", " 12/29", " 737", " 12/29 737", "."]),
)
def test_card_numbers_are_removed_however_they_are_typed(groups, gap, before, after):
    safe = safe_message(before + groups.replace(" ", gap) + after)
    assert CARD_REMOVED in safe and not any(digits in safe for digits in (*groups.split(), "737"))


@pytest.mark.parametrize(
    "text",
    [
        "CVV code 737",
        "cvv737",
        "CVC2: 7370",
        "the security code on the back is 737",
        "737 is the cvv",
        "el código de seguridad es 737",
        "cryptogramme : 737",
        "die Prüfnummer lautet 737",
    ],
)
def test_security_codes_are_removed(text):
    assert CODE_REMOVED in safe_message(text) and "737" not in safe_message(text)


@given(st.integers(1000, 9000), st.integers(2_000_000_000, 9_999_999_999))
def test_order_numbers_stay_beside_a_phone_number_and_each_other(number, phone):
    digits = str(phone)
    for text in (
        f"order {number}, {digits[:3]}-{digits[3:6]}-{digits[6:]}",
        f"order {number} {phone}",
        f"order 114-{digits[:7]}-{digits[3:]}",
        f"orders {number}, {number + 7}, {number + 30}, {number + phone % 300 + 31}",
        f"it never asked for my CVV on order {number}",
    ):
        assert safe_message(text) == text


@pytest.mark.parametrize(
    "text", ["9400 1000 0000 0000 0000 17", "1Z999AA10123456784", "610472990059324", "my security code is 48219312"]
)
def test_tracking_numbers_and_emailed_codes_stay(text):
    assert safe_message(text) == text
